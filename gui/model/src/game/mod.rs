//! One game as a value: a live game, where the player is looking in it, and how it began.

mod cursor;
mod setup;
mod state;

pub use cursor::Cursor;
pub use setup::{Deal, GameSetup, PRESETS, Preset, Starter, USUAL_CLOCKS};
pub use state::{GameState, OwnGame, Series, Source};
