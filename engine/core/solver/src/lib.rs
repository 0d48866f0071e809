//! Exact values for Kalah, Avalanche and Mangala: the solver, its book and its certificates. `docs/solver.md` describes
//! the method.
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
mod book;
mod certificate;
mod certify;
mod data;
mod effort;
mod free_turns;
mod hash;
mod mtdf;
mod null_window;
pub mod ordering;
mod oware;
mod precomputed;
mod problem;
mod prover;
mod solver;
mod state;
#[cfg(test)]
mod tests;
mod transposition;

pub use book::{Book, Opening};
pub use certificate::{CertificateError, StoredProof};
pub use certify::certificate_reach;
pub use problem::{Footprint, Monitor, NewBound, Problem, RootMove, Solution, Stopped};
pub use solver::Solver;
pub use state::STACK_BYTES;
