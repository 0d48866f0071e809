//! The whole game as players see it, with no toolkit, process, file or clock in it. An [`Event`] goes into the
//! [`Model`], and [`Effect`]s come out for a runtime to carry out. [`view`] then says what to show.
//!
//! Each module imports only those that stand below it here:
//!
//! | Modules | Job |
//! | --- | --- |
//! | `view`, `stored` | What is shown, and what is kept between launches, as plain data |
//! | `model` | Routes each event to a part |
//! | `play`, `stopwatch`, `tools` | The course of a move; the running clock; hints, analysis, review and set-up |
//! | `open_file`, `my_games` | The file that is open beside the board; the list of the player's games |
//! | `friends`, `link` | Games with someone far away; games as links |
//! | `practice`, `achievements`, `games`, `engines` | Lessons and puzzles; progress; the open game; the engines |
//! | `phase`, `outbox` | Where a move has got to; what the parts have to tell the runtime |
//! | `game`, `progress`, `preferences`, `board`, `commands`, `store`, `words`, `language` | Values, geometry and sentences |

mod achievements;
pub mod board;
pub mod commands;
mod engines;
mod friends;
pub mod game;
mod games;
pub mod language;
pub mod link;
mod model;
mod my_games;
mod open_file;
mod outbox;
mod phase;
mod play;
pub mod practice;
pub mod preferences;
pub mod progress;
mod stopwatch;
pub mod store;
pub mod stored;
#[cfg(test)]
mod tests;
mod ticket;
pub mod tools;
pub mod view;
pub mod words;

pub use engines::EngineNamer;
pub use friends::{FriendEvent, Invitation, SocketNews};
pub use games::{Annotation, Games, Session};
pub use model::{EngineNews, Event, Launch, Model};
pub use my_games::{Browse, List, MyGames};
pub use open_file::OpenFile;
pub use outbox::{Dialog, Effect, LearnPage, Role, SocketOrder};
pub use ticket::Ticket;
