//! The subcommands, one module each.

pub(crate) mod bench;
mod common;
pub(crate) mod matches;
pub(crate) mod openings;
mod progress;
pub(crate) mod review;
pub(crate) mod solve;
pub(crate) mod tablebase;

/// Why a command gave up. It is printed as one line on standard error, and the exit status is 1.
pub(crate) type Failure = Box<dyn std::error::Error + Send + Sync>;
