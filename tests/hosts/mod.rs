//! Stand-ins for the programs that host `sower-engine`. Each says what its original says, and is as easily upset.
//!
//! They run with the tests in `tests/engine`. Those in `kgp` are for another program, and run by themselves.

mod auale;
mod cutegames;
mod mankalah;
mod script;

use std::path::PathBuf;

use crate::harness::{Folder, Process, project_file};

fn example(name: &str) -> PathBuf {
    project_file("docs/examples").join(name)
}

/// An engine as a host holds it.
struct Hosted {
    process: Process,
    _folder: Folder,
}

impl Hosted {
    fn start(flags: &str) -> Self {
        let folder = Folder::new();
        Self { process: folder.start(flags), _folder: folder }
    }

    fn send(&self, line: &str) {
        self.process.send(line);
    }

    /// No host shows an error to its user, and Aualé takes a blank line for the engine's end.
    fn read(&self) -> String {
        let line = self.process.read().expect("the host would hang");
        assert!(!line.trim().is_empty() && !line.starts_with("info string error"), "{line:?}");
        line
    }

    /// Sends `command`, and gives the lines that come before `reply`.
    fn exchange(&self, command: &str, reply: &str) -> Vec<String> {
        self.send(command);
        std::iter::repeat_with(|| self.read()).take_while(|line| line != reply).collect()
    }

    fn quit(self) {
        self.send("quit");
        assert_eq!(self.process.wait().code, Some(0));
    }
}
