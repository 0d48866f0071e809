use std::time::Duration;

use sower_protocol::{Declaration, Dialect, Score};
use sower_rules::Move;

use crate::Failure;

/// Tells the requests of one [`crate::Engine`] apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RequestId(pub(crate) u64);

/// What an engine has to tell. One may still be in the channel when its request is replaced, so compare the ids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A process has shaken hands. It comes again after each restart.
    Ready(Identity),
    /// The latest line of every rank, best first. Quick reports are merged into one.
    Progress {
        request: RequestId,
        lines: Vec<Line>,
    },
    Answered {
        request: RequestId,
        answer: Answer,
    },
    /// The process is gone, and so is the open request, if there was one. The next request starts another process.
    Failed {
        request: Option<RequestId>,
        failure: Failure,
    },
}

/// What an engine says of itself in the handshake.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// One short line. For an engine that gives no name, that of its file.
    pub name: String,
    pub dialect: Dialect,
    pub options: Vec<Declaration>,
}

impl Identity {
    /// Ignores case.
    pub fn option(&self, name: &str) -> Option<&Declaration> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Whether it is `sower-engine`, which can be held to the whole protocol.
    pub(crate) fn is_sower(&self) -> bool {
        self.name.split(' ').next() == Some("Sower") && self.option("iq").is_some()
    }
}

/// A move with its value, and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// For the side to move.
    pub score: Score,
    pub depth: Option<u32>,
    /// Legal moves, and at least one.
    pub pv: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// A legal move.
    pub best: Move,
    /// The last line of every rank, best first. An engine need not give any.
    pub lines: Vec<Line>,
    /// The last count that the engine gave.
    pub nodes: Option<u64>,
    /// From `go` to `bestmove`.
    pub elapsed: Duration,
}
