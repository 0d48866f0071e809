use std::io::{self, BufReader, Read, Write};
use std::process::ExitStatus;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use sower_protocol::{LineError, LineReader};

use crate::journal::Journal;
use crate::platform::Subprocess;
use crate::timer::HostTimer;
use crate::{EngineCommand, Failure, Fault, Stream};

/// An engine floods once it is this many lines ahead of [`STEADY_LINES_PER_SECOND`] since it was last sent one.
const BURST_LINES: f64 = 100_000.0;
const STEADY_LINES_PER_SECOND: f64 = 1000.0;
/// A long line counts once more for each this many bytes.
const BYTES_PER_LINE: f64 = 200.0;
/// How long the last lines of standard error may take to arrive after the process has gone.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// A line of standard output, and when it was read.
pub(crate) type Output = (Result<String, LineError>, Instant);

/// A running engine. Each of its pipes has a thread, so none of them can block the owner. Dropping it kills it.
#[derive(Debug)]
pub(crate) struct Process {
    /// It is `None` once the engine is killed.
    child: Option<Subprocess>,
    input: Option<Sender<String>>,
    /// It is disconnected once the engine closes its output.
    pub(crate) output: Receiver<Output>,
    stderr_reader: JoinHandle<()>,
    journal: Journal,
    printed_lines: f64,
    last_sent: Instant,
}

impl Process {
    /// The process lives no longer than the calling thread.
    pub(crate) fn spawn(command: &EngineCommand, journal: Journal, timer: HostTimer) -> io::Result<Self> {
        let ((stdin, to_engine), (from_engine, stdout), (errors, stderr)) = (io::pipe()?, io::pipe()?, io::pipe()?);
        let (input, to_write) = crossbeam_channel::unbounded();
        // The channel is short, so that a flood waits in the pipe and not in our memory.
        let (read, output) = crossbeam_channel::bounded(16);
        let stderr_journal = journal.clone();
        thread::Builder::new().name("engine stdin".into()).spawn(move || write_all(to_engine, &to_write))?;
        thread::Builder::new().name("engine stdout".into()).spawn(move || read_all(from_engine, &read, &timer))?;
        let stderr_reader =
            thread::Builder::new().name("engine stderr".into()).spawn(move || drain(errors, &stderr_journal))?;

        let child = Some(Subprocess::spawn(command.to_process().stdin(stdin).stdout(stdout).stderr(stderr))?);
        let input = Some(input);
        Ok(Self { child, input, output, stderr_reader, journal, printed_lines: 0.0, last_sent: Instant::now() })
    }

    pub(crate) fn send(&mut self, lines: &[String]) {
        let Some(input) = self.input.as_ref().filter(|_| !lines.is_empty()) else { return };
        for line in lines {
            self.journal.note(Stream::Sent, line);
        }
        // An engine that has closed its input is found out by its silence or its exit.
        input.send(lines.join("\n") + "\n").ok();
        (self.printed_lines, self.last_sent) = (0.0, Instant::now());
    }

    /// The text of a line from [`Self::output`], unless the engine is flooding.
    pub(crate) fn accept(&mut self, line: Result<String, LineError>) -> Result<String, Fault> {
        let line = match line {
            Ok(line) | Err(LineError::NotUtf8 { lossy: line }) => line,
            Err(LineError::TooLong { .. }) => return Err(Fault::Flooding),
            Err(LineError::Io(_)) => return Err(Fault::Exited(None)),
        };
        self.journal.note(Stream::Received, &line);
        self.printed_lines += 1.0 + line.len() as f64 / BYTES_PER_LINE;
        let allowed = BURST_LINES + STEADY_LINES_PER_SECOND * self.last_sent.elapsed().as_secs_f64();
        if self.printed_lines > allowed { Err(Fault::Flooding) } else { Ok(line) }
    }

    /// Closes the engine's input, and gives its status if it ends by itself within `patience`.
    pub(crate) fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        self.input = None;
        self.exit_status(patience)
    }

    pub(crate) fn exit_status(&mut self, patience: Duration) -> Option<ExitStatus> {
        poll(patience, || {
            self.output.try_iter().take(1000).for_each(drop);
            self.child.as_mut()?.exit_status()
        })
    }

    /// Kills the engine, and reports `fault` once all that it wrote to standard error has arrived.
    pub(crate) fn fail(&mut self, engine: &str, fault: Fault) -> Failure {
        self.child = None;
        poll(LAST_WORDS, || self.stderr_reader.is_finished().then_some(()));
        self.journal.failure(engine, fault)
    }
}

/// std can't wait for a child or a thread with a deadline. This runs only while a process is ending.
fn poll<T>(patience: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + patience;
    loop {
        let seen = look();
        if seen.is_some() || Instant::now() >= deadline {
            return seen;
        }
        thread::sleep(Duration::from_millis(2));
    }
}

fn write_all(mut pipe: impl Write, texts: &Receiver<String>) {
    texts.iter().try_for_each(|text| pipe.write_all(text.as_bytes())).ok();
}

fn read_all(pipe: impl Read, lines: &Sender<Output>, timer: &HostTimer) {
    LineReader::new(BufReader::new(pipe)).try_for_each(|line| lines.send((line, timer.now()))).ok();
}

fn drain(pipe: impl Read, journal: &Journal) {
    for line in LineReader::new(BufReader::new(pipe)) {
        match line {
            Ok(line) | Err(LineError::NotUtf8 { lossy: line }) => journal.note(Stream::Stderr, &line),
            Err(error) => journal.note(Stream::Stderr, &format!("({error})")),
        }
    }
}
