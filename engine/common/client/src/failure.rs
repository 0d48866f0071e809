use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use sower_text::{decimal, tr};

use crate::LogLine;

/// What an engine did wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    CannotStart(String),
    /// With no status, it closed its output and had to be killed.
    Exited(Option<ExitStatus>),
    Silent {
        command: &'static str,
        waited: Duration,
    },
    /// The client never reports this fault. It is for a caller that keeps a clock over a whole game.
    OutOfTime(Duration),
    Flooding,
    IllegalMove(String),
    Refused(String),
    GameOver,
}

impl Fault {
    /// Words the fault as a sentence about `engine`, with no full stop.
    pub fn of(&self, engine: &str) -> String {
        match self {
            Self::CannotStart(cause) => tr!("{engine} could not be started: {cause}", engine, cause),
            Self::Exited(None) => tr!("{engine} closed its output", engine),
            Self::Exited(Some(status)) => {
                let status = status.code().map_or_else(|| status.to_string(), |code| tr!("exit status: {code}", code));
                tr!("{engine} ended unexpectedly ({status})", engine, status)
            }
            Self::Silent { command, waited } => tr!(
                "{engine} did not answer '{command}' within {seconds} s. An engine must flush its output after each line \
                 (in Python, print with flush=True)",
                engine,
                command,
                seconds = decimal(waited.as_secs_f64(), 2)
            ),
            Self::OutOfTime(over) => tr!("{engine} overran its clock by {time} ms", engine, time = over.as_millis()),
            Self::Flooding => tr!("{engine} printed far more than any search calls for", engine),
            Self::IllegalMove(cause) => tr!("{engine} played an illegal move: {cause}", engine, cause),
            Self::Refused(cause) => tr!("{engine} refused a command: {cause}", engine, cause),
            Self::GameOver => tr!("{engine} was asked for a move in a finished game", engine),
        }
    }
}

/// A fault with its evidence. It prints as a sentence, followed by the last lines of standard error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Failure {
    /// The engine's name.
    pub engine: String,
    pub fault: Fault,
    /// What the engine could not be told about the game, if that may be the cause.
    pub missing_options: Option<Box<str>>,
    /// The last lines of its standard error.
    pub stderr: Vec<String>,
    /// The last lines sent and received.
    pub exchange: Vec<LogLine>,
}

impl Failure {
    /// A failure with no lines as evidence.
    pub const fn new(engine: String, fault: Fault) -> Self {
        Self { engine, fault, missing_options: None, stderr: Vec::new(), exchange: Vec::new() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.fault.of(&self.engine))?;
        self.missing_options.iter().try_for_each(|missing_options| write!(f, " {missing_options}"))?;
        if !self.stderr.is_empty() {
            write!(f, "\n{}", tr!("Its standard error ended with:"))?;
        }
        self.stderr.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}
