use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use crate::LogLine;

/// What an engine did wrong. Each reads as the rest of a sentence that starts with the engine's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("could not be started: {0}")]
    CannotStart(String),
    /// With no status, it closed its output and had to be killed.
    #[error("{}", .0.map_or("closed its output".to_owned(), |status| format!("ended unexpectedly ({status})")))]
    Exited(Option<ExitStatus>),
    #[error(
        "did not answer '{command}' within {:.2} s. An engine must flush its output after each line \
         (in Python, print with flush=True)",
        waited.as_secs_f64()
    )]
    Silent { command: &'static str, waited: Duration },
    /// The keeper of a clock finds this one, over a whole game.
    #[error("overran its clock by {} ms", .0.as_millis())]
    OutOfTime(Duration),
    #[error("printed far more than any search calls for")]
    Flooding,
    #[error("played an illegal move: {0}")]
    IllegalMove(String),
    #[error("refused a command: {0}")]
    Refused(String),
    #[error("was asked for a move in a finished game")]
    GameOver,
}

/// A fault with its evidence. It prints as a sentence, followed by the last lines of standard error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Failure {
    /// The engine's name.
    pub engine: String,
    pub fault: Fault,
    /// What it was not told of the game, if that may be the cause.
    pub excuse: Option<Box<str>>,
    /// The last lines of its standard error.
    pub stderr: Vec<String>,
    /// The last lines sent and received.
    pub exchange: Vec<LogLine>,
}

impl Failure {
    /// With no evidence.
    pub const fn new(engine: String, fault: Fault) -> Self {
        Self { engine, fault, excuse: None, stderr: Vec::new(), exchange: Vec::new() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}.", self.engine, self.fault)?;
        self.excuse.iter().try_for_each(|excuse| write!(f, " {excuse}"))?;
        if !self.stderr.is_empty() {
            f.write_str("\nIts standard error ended with:")?;
        }
        self.stderr.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}
