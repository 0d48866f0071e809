/// Names one wait or one search. None is used twice, so whatever comes back late is known to be stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(pub(crate) u64);
