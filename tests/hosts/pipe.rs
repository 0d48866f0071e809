use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

pub(crate) const ENGINE: &str = env!("CARGO_BIN_EXE_sower-engine");

pub(crate) fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/examples").join(name)
}

/// Runs a program to its end, with a cache of its own.
pub(crate) fn run(program: &str, arguments: &[&str]) -> Output {
    let cache = tempfile::tempdir().unwrap();
    Command::new(program).args(arguments).env("XDG_CACHE_HOME", cache.path()).output().unwrap()
}

/// An engine as a host holds it.
pub(crate) struct Pipe {
    process: Child,
    lines: Receiver<String>,
    _cache: TempDir,
}

impl Pipe {
    pub(crate) fn open(flags: &[&str]) -> Self {
        let cache = tempfile::tempdir().unwrap();
        let mut command = Command::new(ENGINE);
        command.args(flags).env("XDG_CACHE_HOME", cache.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { process, lines, _cache: cache }
    }

    pub(crate) fn send(&mut self, line: &str) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// No host shows an error to its user, and Aualé takes a blank line for the engine's end.
    pub(crate) fn read(&mut self) -> String {
        let line = self.lines.recv_timeout(Duration::from_secs(60)).expect("the host would hang");
        assert!(!line.trim().is_empty() && !line.starts_with("info string error"), "{line:?}");
        line
    }

    /// Sends `command`, and gives the lines that come before `reply`.
    pub(crate) fn exchange(&mut self, command: &str, reply: &str) -> Vec<String> {
        self.send(command);
        std::iter::repeat_with(|| self.read()).take_while(|line| line != reply).collect()
    }

    pub(crate) fn quit(mut self) {
        self.send("quit");
        assert!(self.process.wait().unwrap().success());
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
