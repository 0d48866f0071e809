//! The subcommands, one module each.

pub(crate) mod bench;
mod common;
pub(crate) mod matches;
pub(crate) mod openings;
mod progress;
pub(crate) mod review;
pub(crate) mod solve;
pub(crate) mod tablebase;
