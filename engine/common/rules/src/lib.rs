//! The rules of every variant, stated plainly: one stone at a time. Every fast path is tested against them.
//!
//! ```
//! use sower_rules::{Game, Pit, Rules, Side};
//!
//! let mut game = Game::new(Rules::default().start());
//! game.play(Pit::from_number(3).unwrap())?;
//! assert_eq!(game.position().store(Side::South), 1);
//! assert_eq!(game.position().side(), Side::South, "a free turn");
//! # Ok::<(), sower_rules::IllegalMove>(())
//! ```

#[macro_use]
mod named_enum;

#[cfg(any(test, feature = "arbitrary"))]
pub mod arbitrary;
mod bounds;
mod capture;
mod end;
mod error;
mod fen;
mod game;
mod margin;
mod moves;
mod names;
mod pit;
mod position;
mod rules;
mod setup;
mod side;
mod size;
mod sowing;
pub mod starts;
#[cfg(test)]
mod tests;
mod variant;

pub use bounds::{Bounds, Goal};
pub use end::{End, EndCause};
pub use error::{BoardError, IllegalMove};
pub use fen::{Fen, FenError, TUZDYK_MARKS, is_tuzdyk_mark};
pub use game::{Game, Turn};
pub use margin::{Margin, Outcome};
pub use moves::{MAX_MOVES, Move, MoveSet};
pub use names::{Vocabulary, with_names, with_words_of};
pub use pit::{Pit, PitSet};
pub use position::Position;
pub use rules::{Capture, Ending, HouseRules, Leftovers, Repetition, Rules, SowingRule};
pub use setup::{PieStage, Row, Setup};
pub use side::Side;
pub use size::{BoardSize, MAX_PITS, MAX_STONES, MAX_STONES_PER_PIT};
pub use sowing::{Hole, Sowing, Step};
pub use variant::{MoveStyle, RecordFormat, Variant, VariantSpec};
