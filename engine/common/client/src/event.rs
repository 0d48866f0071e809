use sower_protocol::{Answer, Identity, RankedLine};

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
        lines: Vec<RankedLine>,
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
