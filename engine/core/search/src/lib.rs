//! The playing search for every variant. `docs/search.md` describes its method.
//!
//! ```
//! use sower_rules::Game;
//! use sower_search::{Control, SearchParams, Searcher};
//!
//! let game = Game::default();
//! let params = SearchParams { iq: 2, ..SearchParams::new(&game) };
//! let report = Searcher::new(16)?.search(&params, &Control::default(), &mut |_| {});
//! assert_eq!(report.best_move().unwrap().number(), 3);
//! assert_eq!(report.lines[0].score.centistones, 200);
//! # Ok::<(), sower_search::OutOfMemory>(())
//! ```

mod alpha_beta;
mod bench;
mod board;
mod book;
mod budget;
mod control;
mod endings;
mod evaluation;
mod iterative_deepening;
mod known;
mod lazy_smp;
pub mod learning;
mod params;
mod perft;
mod plan;
mod proof;
mod report;
mod searcher;
mod searches;
#[cfg(test)]
mod tests;
mod time_manager;
mod transposition;
mod tree;
mod turn;

pub use bench::{BenchCase, bench_cases};
pub use control::Control;
pub use endings::bounds_by_tablebase;
pub use params::{Clock, Limits, SearchParams};
pub use perft::perft;
pub use report::{Certainty, Line, Report, Score};
pub use searcher::Searcher;
pub use sower_solver::STACK_BYTES;
pub use transposition::OutOfMemory;
