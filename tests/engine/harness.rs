//! Runs the real `sower-engine` in a folder of its own, which also holds its cache.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tempfile::TempDir;

pub(crate) const ENGINE: &str = env!("CARGO_BIN_EXE_sower-engine");
/// Only a hang takes this long, however busy the machine is.
const PATIENCE: Duration = Duration::from_secs(120);

/// A file of the repository.
pub(crate) fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

/// Runs the engine to its end in a fresh folder. `arguments` are split as a shell would split them.
pub(crate) fn run(arguments: &str, input: impl AsRef<[u8]>) -> Finished {
    Folder::new().run(arguments, input)
}

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("XDG_DATA_HOME", self.path("data"));
        command.env("XDG_CACHE_HOME", self.path("cache")).env_remove("SOWER_TABLE_DIR").env_remove("RUST_LOG");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn start(&self, arguments: &str) -> Process {
        Process::start(&mut self.command(ENGINE, arguments))
    }

    pub(crate) fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Finished {
        self.start(arguments).finish_with(input)
    }
}

/// A running program. Each pipe has a thread, so a test never blocks but to wait for a line.
pub(crate) struct Process {
    child: Child,
    input: Option<Sender<Vec<u8>>>,
    lines: Receiver<String>,
    stderr: Option<JoinHandle<io::Result<String>>>,
}

impl Process {
    /// `command` must pipe standard input and standard error.
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut stdin, stderr) = (child.stdin.take().unwrap(), child.stderr.take().unwrap());
        let ((input, to_write), (read, lines)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        let stdout: Box<dyn Read + Send> = child.stdout.take().map_or(Box::new(io::empty()), |pipe| Box::new(pipe));
        thread::spawn(move || to_write.iter().try_for_each(|bytes| stdin.write_all(&bytes)));
        thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| read.send(line.unwrap())));
        Self { child, input: Some(input), lines, stderr: Some(thread::spawn(|| io::read_to_string(stderr))) }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends one or more lines, and ends the last.
    pub(crate) fn send(&self, lines: &str) {
        self.write(format!("{lines}\n").as_bytes());
    }

    fn write(&self, bytes: &[u8]) {
        // A program that has ended is found out by its output.
        self.input.as_ref().unwrap().send(bytes.to_vec()).ok();
    }

    /// `None` once the output has ended.
    pub(crate) fn read(&self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("the program hangs"),
            line => line.ok(),
        }
    }

    /// The next line that is no report on a search.
    pub(crate) fn reply(&self) -> String {
        std::iter::from_fn(|| self.read()).find(|line| !is_report(line)).expect("the output has ended")
    }

    /// Sends the last of the input, closes it, and waits for the program to end.
    pub(crate) fn finish_with(mut self, input: impl AsRef<[u8]>) -> Finished {
        self.write(input.as_ref());
        self.input = None;
        self.wait()
    }

    /// Waits for the program to end by itself.
    pub(crate) fn wait(mut self) -> Finished {
        let lines = std::iter::from_fn(|| self.read()).collect();
        let deadline = std::time::Instant::now() + PATIENCE;
        while self.child.try_wait().unwrap().is_none() {
            assert!(std::time::Instant::now() < deadline, "the program never ends");
            thread::sleep(Duration::from_millis(1));
        }
        let code = self.child.wait().unwrap().code();
        Finished { code, lines, stderr: self.stderr.take().unwrap().join().unwrap().unwrap() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[derive(Debug)]
pub(crate) struct Finished {
    pub(crate) code: Option<i32>,
    /// What was still unread of standard output.
    pub(crate) lines: Vec<String>,
    pub(crate) stderr: String,
}

impl Finished {
    /// The output of a run that ended well.
    #[track_caller]
    pub(crate) fn output(self) -> Vec<String> {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.lines
    }

    /// The output of a session that ended well and quietly, without the reports on its searches.
    #[track_caller]
    pub(crate) fn replies(self) -> Vec<String> {
        assert_eq!(self.stderr, "");
        self.output().into_iter().filter(|line| !is_report(line)).collect()
    }

    /// The only line of a run that ended well.
    #[track_caller]
    pub(crate) fn json(self) -> serde_json::Value {
        let lines = self.output();
        assert_eq!(lines.len(), 1, "{lines:?}");
        serde_json::from_str(&lines[0]).unwrap()
    }

    /// Checks that the run failed, did nothing else, and gave this cause.
    #[track_caller]
    pub(crate) fn assert_refused(&self, cause: &str) {
        assert!(matches!(self.code, Some(1 | 2)) && self.lines.is_empty(), "{self:?}");
        assert!(self.stderr.contains(cause), "{cause:?} is not in {:?}", self.stderr);
    }
}

pub(crate) fn is_report(line: &str) -> bool {
    line.starts_with("info depth ")
}
