//! The rules of Kalah and Oware, stated plainly: one stone at a time. Every fast path is tested against them.
//!
//! This crate is internal to Sower, and its interface may change in any release.
//!
//! ```
//! use sower_rules::{BoardSize, Game, Pit, Position, Rules, Side};
//!
//! let mut game = Game::new(Position::start(Rules::default(), BoardSize::default(), Side::South));
//! game.play(Pit::from_number(3).unwrap())?;
//! assert_eq!(game.position().store(Side::South), 1);
//! assert_eq!(game.position().side(), Side::South, "a free turn");
//! # Ok::<(), sower_rules::IllegalMove>(())
//! ```

#[cfg(any(test, feature = "arbitrary"))]
pub mod arbitrary;
mod error;
mod game;
mod kalah;
mod margin;
mod oware;
mod pit;
mod position;
mod side;
mod size;
mod sowing;
#[cfg(test)]
mod tests;
mod variant;

pub use error::{BoardError, IllegalMove};
pub use game::{Game, Turn};
pub use margin::{Margin, Outcome};
pub use pit::{Pit, PitSet};
pub use position::Position;
pub use side::Side;
pub use size::{BoardSize, MAX_PITS, MAX_STONES, MAX_STONES_PER_PIT};
pub use sowing::{Hole, Sowing, Step};
pub use variant::{Capture, Rules, Variant};
