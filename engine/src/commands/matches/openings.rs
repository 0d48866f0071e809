//! The openings from which the pairs of games start. All are different, and there are at most as many as were asked for.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use sower_protocol::Options;
use sower_rules::Game;

use crate::Failure;
use crate::commands::common::{display_name, listed_games, open_input, parse_game, random_openings};

/// A longer match repeats its openings.
const MAX_OPENINGS: usize = 100_000;
/// The hunt for new openings ends after this many random lines in a row have brought none.
const MAX_MISSES: usize = 1000;

pub(super) fn random(options: &Options, sowings: u32, wanted: usize) -> Result<Vec<Game>, Failure> {
    let mut tries = random_openings(options.start(), sowings, options.seed);
    let next_new = || tries.by_ref().take(MAX_MISSES).flatten().next();
    let openings: Vec<_> = std::iter::from_fn(next_new).take(wanted.min(MAX_OPENINGS)).collect();
    if openings.is_empty() {
        return Err(
            format!("no game on this board outlasts {sowings} random sowings; give fewer with --sowings").into()
        );
    }
    Ok(openings)
}

/// Each line is a FEN, or `startpos`, and then perhaps `moves …`.
pub(super) fn read(path: &Path, options: &Options, wanted: usize) -> Result<Vec<Game>, Failure> {
    let name = display_name(path);
    let unreadable = |error: io::Error| format!("{name}: {error}");
    let lines =
        open_input(path).and_then(|file| listed_games(file, |line| parse(line, options))).map_err(unreadable)?;
    let (mut openings, mut seen) = (Vec::new(), HashSet::new());
    for line in lines {
        let (number, opening) = line.map_err(unreadable)?;
        let opening = opening.map_err(|cause| format!("{name}: line {number}: {cause}"))?;
        openings.extend(seen.insert(*opening.position()).then_some(opening));
        if openings.len() == wanted.min(MAX_OPENINGS) {
            break;
        }
    }
    if openings.is_empty() { Err(format!("{name}: it holds no openings").into()) } else { Ok(openings) }
}

fn parse(line: &str, options: &Options) -> Result<Option<Game>, Failure> {
    match parse_game(line, options)? {
        Some(game) if game.position().is_over() => Err("that game is already over".into()),
        game => Ok(game),
    }
}
