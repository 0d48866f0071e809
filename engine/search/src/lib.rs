//! The playing search for Kalah and Oware. `docs/search.md` describes its method.
//!
//! This crate is internal to Sower, and its interface may change in any release.
//!
//! ```
//! use sower_rules::Game;
//! use sower_search::{Control, Request, Searcher};
//!
//! let game = Game::default();
//! let request = Request { iq: 2, ..Request::new(&game) };
//! let report = Searcher::new(16)?.search(&request, &Control::default(), &mut |_| {});
//! assert_eq!(report.best_move().unwrap().number(), 3);
//! assert_eq!(report.lines[0].score.centistones, 200);
//! # Ok::<(), sower_search::OutOfMemory>(())
//! ```

mod bench;
mod board;
mod budget;
mod control;
mod deepening;
mod evaluation;
pub mod learning;
mod perft;
mod plan;
mod proof;
mod report;
mod request;
mod searcher;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod watch;

pub use bench::{BenchCase, bench_cases};
pub use control::Control;
pub use perft::perft;
pub use report::{Certainty, Line, Report, Score};
pub use request::{Clock, Limits, Request};
pub use searcher::Searcher;
pub use table::OutOfMemory;
