use std::fmt::Display;
use std::io::{self, Write};
use std::process;

/// Writes and flushes one line of the protocol. With no one to read it, the engine has nothing left to do, and exits.
pub(super) fn send(line: impl Display) {
    let line = format!("{line}\n");
    log::debug!("> {}", line.trim_end());
    let mut out = io::stdout().lock();
    match out.write_all(line.as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => {
            aside(format_args!("sower-engine: cannot write to standard output: {error}"));
            process::exit(1);
        }
    }
}

/// Writes a line for a person, on standard error.
pub(super) fn aside(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
