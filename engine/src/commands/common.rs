//! What the subcommands have in common.

use std::env;
use std::time::Duration;

use sower_client::EngineCommand;
use sower_protocol::{ParseError, Setting};

use super::Failure;

/// Thirty days.
const MAX_MILLISECONDS: u64 = 30 * 24 * 3_600_000;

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
