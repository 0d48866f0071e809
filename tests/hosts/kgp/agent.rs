use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::server::PATIENCE;

/// A running `sower-kgp`, which ends with the test.
pub(crate) struct Agent {
    process: Child,
    home: TempDir,
}

impl Agent {
    pub(crate) fn start(arguments: &[&str]) -> Self {
        Self::with_variables(arguments, &[])
    }

    pub(crate) fn with_variables(arguments: &[&str], variables: &[(&str, &str)]) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_sower-kgp"));
        for inherited in ["KGP_HOST", "KGP_PORT", "KGP_TOKEN", "RUST_LOG", "SSL_CERT_DIR"] {
            command.env_remove(inherited);
        }
        let output = File::create(home.path().join("output")).unwrap();
        command.args(arguments).envs(variables.iter().copied()).env("XDG_CACHE_HOME", home.path());
        command.stdin(Stdio::null()).stdout(output.try_clone().unwrap()).stderr(output);
        Self { process: command.spawn().unwrap(), home }
    }

    /// Its exit status, and all that it printed.
    pub(crate) fn end(mut self) -> (i32, String) {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let status = self.process.try_wait().unwrap();
            let output = fs::read_to_string(self.home.path().join("output")).unwrap();
            match status {
                Some(status) => return (status.code().expect("it was killed by a signal"), output),
                None => assert!(Instant::now() < deadline, "it did not exit, and printed:\n{output}"),
            }
            thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    pub(crate) fn succeeds(self) -> String {
        let (status, output) = self.end();
        assert_eq!(status, 0, "{output}");
        output
    }

    #[track_caller]
    pub(crate) fn fails_with(self, cause: &str) {
        let (status, output) = self.end();
        assert!(status == 1 && output.contains(cause), "status {status}, and no {cause:?} in:\n{output}");
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The command for an engine in `folder` that shakes hands, and runs the shell code `on_go` for each search.
pub(crate) fn scripted_engine(folder: &Path, on_go: &str) -> String {
    let path = folder.join("engine.sh");
    let script = format!(
        "cd \"$(dirname \"$0\")\"
        while read -r word rest; do case $word in
            uci) echo uciok ;;
            isready) echo readyok ;;
            go) {on_go} ;;
            quit) exit ;;
        esac; done"
    );
    fs::write(&path, script).unwrap();
    format!("sh {}", path.display())
}
