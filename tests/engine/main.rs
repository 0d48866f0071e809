//! `sower-engine` as its users meet it: the real binary, over real pipes.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod batches;
mod check;
mod claims;
mod errors;
mod flags;
mod harness;
#[path = "../hosts/mod.rs"]
mod hosts;
mod lines;
mod long_solves;
mod matches;
mod openings;
mod order;
mod play;
mod promises;
mod proofs;
mod puzzles;
mod review;
mod search;
mod setting_up;
mod solve;
mod tables;
mod transcript;
mod turns;
