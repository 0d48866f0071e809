//! Move ordering. A small network estimates whether the mover can take what is asked, and how big the proof or the
//! refutation will be. It only orders moves, so it can slow a proof but never change a value.

mod estimate;
mod network;
mod training;
mod vector;

pub(crate) use estimate::rough_exp;
pub use estimate::{MoveEstimate, OUTPUTS, ProofEstimate, UNIT};
pub(crate) use network::OrderingNetwork;
pub use network::{LEVELS, OUTPUT_UNIT, SUMMARIES, Subproblem, to_file};
pub use training::{MoveResult, TrainingGame};

pub use vector::HIDDEN;
