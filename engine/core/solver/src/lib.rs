//! Exact values for Kalah and Avalanche: the solver, its endgame tablebases and its book. `docs/solver.md` describes the method.
//!
//! This crate is internal to Sower, and its interface may change in any release.
//!
//! ```
//! use sower_rules::{BoardSize, Margin, Position, Rules, Side};
//! use sower_solver::{Solver, Problem};
//!
//! let position = Position::start(Rules::default(), BoardSize::new(6, 2)?, Side::South);
//! let moves: Vec<_> = position.legal_moves().iter().collect();
//! let solution = Solver::new(1 << 24, 1 << 24).solve(&Problem::new(&position, &moves), &mut |_| true).unwrap();
//! assert_eq!(solution.root_moves[0].bounds.exact(), Some(Margin(6)));
//! # Ok::<(), sower_rules::BoardError>(())
//! ```
#![expect(clippy::inline_always, reason = "only inlined code gets the vector instructions of its caller")]
#![expect(clippy::needless_bitwise_bool, reason = "a branch on a position can't be predicted")]

mod beam;
mod board;
mod book;
mod certificate;
mod cpu;
mod data;
mod effort;
mod hash;
pub mod memory;
mod mtdf;
mod null_window;
pub mod ordering;
pub mod platform;
mod precomputed;
mod prover;
mod rank;
mod relay;
mod row;
mod ruleset;
mod solver;
mod sowing;
mod state;
mod tablebase;
#[cfg(test)]
mod tests;
mod transposition;
mod vector;

pub use book::{Book, Opening};
pub use certificate::{CertificateError, StoredProof};
pub use cpu::Cpu;
pub use mtdf::{NewBound, RootMove, Solution};
pub use prover::Stopped;
pub use ruleset::{MAX_IN_PLAY, Ruleset};
pub use solver::{Footprint, Monitor, Problem, Solver};
pub use tablebase::{BuildError, DEFAULT_TABLEBASE_BYTES, Damage, Folder, LayerFile, Owner, TablebaseBuild};
