//! The real `sower-kgp` and `sower-engine` against a stand-in server on loopback.
//!
//! The engine belongs to another package, so without `--workspace` build it first: `cargo build -p sower-engine`.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod agent;
mod engines;
mod faults;
mod identity;
mod play;
mod server;
