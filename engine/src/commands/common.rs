//! What the subcommands have in common.

use std::env;
use std::time::Duration;

use clap::Args;
use sower_client::EngineCommand;
use sower_protocol::{ParseError, Setting};

use super::Failure;

/// Thirty days.
const MAX_MILLISECONDS: u64 = 30 * 24 * 3_600_000;

#[derive(Args, Clone, Copy)]
pub(super) struct Resources {
    /// Threads to search with [default: 1]
    #[arg(long, value_parser = setting("threads"))]
    threads: Option<Setting>,
    /// Memory for the hash table [default: 256]
    #[arg(long, value_name = "MIB", value_parser = setting("hash"))]
    hash: Option<Setting>,
    /// Room for the endgame tables that may be built and cached [default: 256]
    #[arg(long, value_name = "MB", value_parser = setting("tablecache"))]
    tablecache: Option<Setting>,
}

impl Resources {
    pub(super) fn settings(self) -> impl Iterator<Item = Setting> {
        [self.threads, self.hash, self.tablecache].into_iter().flatten()
    }
}

/// Parses a flag's time.
pub(super) fn milliseconds(text: &str) -> Result<Duration, String> {
    let millis = text.parse().ok().filter(|millis| *millis <= MAX_MILLISECONDS);
    millis.map(Duration::from_millis).ok_or_else(|| format!("give whole milliseconds, from 0 to {MAX_MILLISECONDS}"))
}

/// Parses a flag as the engine's option of that name.
pub(super) fn setting(name: &'static str) -> impl Fn(&str) -> Result<Setting, ParseError> + Clone {
    move |value| Setting::parse(name, value)
}

/// Another `sower-engine`, of the same build as this one.
pub(super) fn this_program() -> Result<EngineCommand, Failure> {
    env::current_exe()
        .map(EngineCommand::new)
        .map_err(|error| format!("cannot find this program's file: {error}").into())
}
