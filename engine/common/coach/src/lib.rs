//! What a teacher adds to the engine's numbers: why a move is good or bad, what a game has to teach, and puzzles.
//! It searches nothing. Lines of play are handed in, and all that it says of them comes from replaying them.
//! `docs/coach.md` describes the method.
//!
//! ```
//! use sower_rules::{Move, Pit, Position};
//!
//! let line = [3, 6].map(|number| Move::Sow(Pit::from_number(number).unwrap()));
//! assert_eq!(sower_coach::explain_hint(&Position::default(), &line).to_string(), "Pit 3 earns a free turn.");
//! ```

mod annotation;
mod explanation;
pub mod lessons;
pub mod puzzles;
mod summary;
#[cfg(test)]
mod tests;
mod turn;
mod verdict;
mod words;

pub use annotation::annotate;
pub use explanation::{Explanation, explain_best, explain_hint, explain_mistake, explain_try};
pub use summary::{Accuracy, Praise, Summary, accuracy};
pub use turn::threats;
pub use verdict::{LEAST_MISTAKE, Sight, Verdict, describe_change, describe_sure_win, is_mistake, line_from};
