//! A game that is being played: its record, who plays each side, the clocks, offers, resignation and take-back. Every
//! program of ours keeps its games in it. Where a player is looking is no part of it.
//!
//! ```
//! use sower_live::LiveGame;
//! use sower_rules::Pit;
//!
//! let [first, second] = [1, 2].map(|number| Pit::from_number(number).unwrap().into());
//! let mut game = LiveGame::default();
//! game.play(first)?;
//! game.take_back_to(0);
//! game.play(second)?;
//! assert!(game.record().to_string().ends_with("1. 2 (1. 1)\n"));
//! # Ok::<(), sower_live::Refusal>(())
//! ```

mod clocks;
mod game;
mod players;
#[cfg(test)]
mod tests;

pub use clocks::{Clocks, TENTH};
pub use game::{LiveGame, Refusal, Timing};
pub use players::{EngineChoice, MAX_THINKING_TIME, Players, Seat, TOP_NUMBERED_IQ, USUAL_THINKING_TIME};
