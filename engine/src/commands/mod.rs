//! The subcommands, one module each.

pub(crate) mod bench;
pub(crate) mod check;
mod common;
mod computer;
mod machine;
pub(crate) mod mankalah;
pub(crate) mod matches;
pub(crate) mod openings;
pub(crate) mod play;
mod progress;
pub(crate) mod puzzles;
pub(crate) mod review;
pub(crate) mod solve;
pub(crate) mod tablebase;
mod team;
pub(crate) mod verify;
