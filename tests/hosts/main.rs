//! Stand-ins for the programs that host `sower-engine`. Each says what its original says, and is as easily upset.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod auale;
mod cutegames;
mod openings;
mod pipe;
mod script;
