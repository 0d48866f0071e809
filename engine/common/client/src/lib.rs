//! Runs any engine as a subprocess, and never lets it block, flood or mislead its caller.
//!
//! ```no_run
//! use sower_client::{Engine, EngineCommand};
//! use sower_protocol::{Level, Request};
//! use sower_rules::Game;
//!
//! let mut engine = Engine::start(EngineCommand::parse("python3 bot.py")?);
//! let mut game = Game::default();
//! let answer = engine.ask(Request::play(game.clone(), Level::Iq(3)))?;
//! game.play(answer.best)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Engine`] is a handle on a supervisor thread, which owns the process and keeps the deadlines. What to say to the
//! process, and what its replies mean, is decided by a `Conversation`, which does no I/O.

mod command;
mod conversation;
mod direct;
mod engine;
mod event;
mod failure;
mod journal;
mod platform;
mod process;
mod search;
mod supervisor;
mod timer;

pub use command::{CommandError, EngineCommand};
pub use direct::DirectEngine;
pub use engine::{Deadlines, Engine};
pub use event::{Event, RequestId};
pub use failure::{Failure, Fault};
pub use journal::{LogLine, Stream};
