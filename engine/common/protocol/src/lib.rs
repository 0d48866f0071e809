//! The engine protocol as types. Each has a parser and a `Display`, and what is printed parses back. A [`Request`]
//! and its [`Answer`] are a whole search as a host sees it, however it reaches the engine.
//!
//! ```
//! use sower_protocol::{Command, play_all};
//! use sower_rules::{Fen, Game};
//!
//! let Ok(Some(Command::Moves(moves))) = Command::parse("move 3 6") else { unreachable!() };
//! let mut game = Game::default();
//! play_all(&mut game, &moves)?;
//! assert_eq!(Fen::from(game.position()).to_string(), "4-4-0-5-5-0-5-5-5-5-4-4-2-0-N");
//! # Ok::<(), sower_protocol::MoveListError>(())
//! ```

mod answer;
mod command;
mod declaration;
mod identity;
mod info;
mod level;
mod limits;
mod lines;
mod notation;
mod options;
mod reply;
mod request;
mod setting;
#[cfg(test)]
mod tests;
mod words;

pub use answer::{Answer, RankedLine};
pub use command::{Command, Dialect, Query};
pub use declaration::{Declaration, OptionKind};
pub use identity::Identity;
pub use info::{Info, Score};
pub use level::Level;
pub use limits::{Clock, Limits, parse_target};
pub use lines::{LineError, LineReader, MAX_LINE_BYTES};
pub use notation::{MoveError, MoveList, MoveListError, Notation, WrittenMove, play_all};
pub use options::{GameError, Options};
pub use reply::Reply;
pub use request::{Request, set_option};
pub use setting::{OPTIONS, OptionSpec, Setting};
pub use words::{ParseError, whole};
