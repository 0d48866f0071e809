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

mod conversation;
mod failure;
mod log_line;
mod search;

pub use conversation::{Conversation, Deadlines, News};
pub use failure::{Failure, Fault};
pub use log_line::{LogLine, Stream};

// A page has no processes, and holds its own `Conversation` with a worker.
#[cfg(not(target_family = "wasm"))]
mod command;
#[cfg(not(target_family = "wasm"))]
mod direct;
#[cfg(not(target_family = "wasm"))]
mod engine;
#[cfg(not(target_family = "wasm"))]
mod event;
#[cfg(not(target_family = "wasm"))]
mod journal;
#[cfg(not(target_family = "wasm"))]
mod platform;
#[cfg(not(target_family = "wasm"))]
mod process;
#[cfg(not(target_family = "wasm"))]
mod supervisor;
#[cfg(not(target_family = "wasm"))]
mod timer;

#[cfg(not(target_family = "wasm"))]
pub use {
    command::CommandError, command::EngineCommand, direct::DirectEngine, engine::Engine, event::Event, event::RequestId,
};
