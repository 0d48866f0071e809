//! The lines of the Kalah Game Protocol: `[id][@reference] command arguments`.

mod incoming;
mod outgoing;
#[cfg(test)]
mod tests;

pub(crate) use incoming::{Incoming, Malformed, ServerCommand};
pub(crate) use outgoing::{Outgoing, quoted};

/// The longest line that the protocol allows, in characters.
pub(crate) const MAX_LINE: usize = 16_384;

/// The number that the sender gave a line, if it gave one.
pub(crate) type Id = Option<u64>;
