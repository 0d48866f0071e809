//! Oware's tablebases in a search: when they grow, what they say of a board, and what they prove of the root's moves.

mod choice;
mod growth;
mod probe;
mod root;

pub(crate) use choice::keeping_moves;
pub(crate) use growth::with_tablebase;
pub(crate) use probe::Probe;
pub use root::bounds_by_tablebase;
#[cfg(test)]
pub(crate) use root::bounds_of_move;
pub(crate) use root::judge_moves;
