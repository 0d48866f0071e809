//! The real `sower-server`, through its sockets.

#![allow(clippy::unwrap_used, reason = "these are tests")]

mod durability;
mod games;
mod harness;
mod limits;
