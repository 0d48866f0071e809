//! What the subcommands have in common.

use std::env;
use std::time::Duration;

use crate::Failure;
use sower_client::EngineCommand;
use sower_protocol::{Command, Options};
use sower_rules::Game;

/// Thirty days.
const MAX_MILLISECONDS: u64 = 30 * 24 * 3_600_000;

/// Parses a flag's time.
pub(super) fn milliseconds(text: &str) -> Result<Duration, String> {
    let millis = text.parse().ok().filter(|millis| *millis <= MAX_MILLISECONDS);
    millis.map(Duration::from_millis).ok_or_else(|| format!("give whole milliseconds, from 0 to {MAX_MILLISECONDS}"))
}

/// Reads a FEN or `startpos`, and then perhaps `moves …`, with or without the protocol's words before them.
/// A blank line or a comment is `None`.
pub(super) fn parse_game(line: &str, options: &Options) -> Result<Option<Game>, Failure> {
    let is_lead = |word: &&str| ["position", "fen", "response"].iter().any(|lead| lead.eq_ignore_ascii_case(word));
    let mut words = line.split_whitespace().peekable();
    if words.peek().is_none_or(|word| word.starts_with('#')) {
        return Ok(None);
    }
    let words: Vec<_> = words.skip_while(is_lead).collect();
    let kind = if words.first().is_some_and(|word| word.eq_ignore_ascii_case("startpos")) { "" } else { "fen" };
    match Command::parse(&format!("position {kind} {}", words.join(" ")))? {
        Some(Command::Position { fen, moves }) => Ok(Some(options.game(fen.as_ref(), &moves)?)),
        _ => Ok(None),
    }
}

/// Another `sower-engine`, of the same build as this one.
pub(super) fn this_program() -> Result<EngineCommand, Failure> {
    env::current_exe()
        .map(EngineCommand::new)
        .map_err(|error| format!("cannot find this program's file: {error}").into())
}
