//! The games so far from which each pair starts. All are different, and there are at most as many as were asked for.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use fastrand::Rng;
use sower_protocol::{LineReader, OneLine, Options};
use sower_rules::Game;

use crate::Failure;
use crate::commands::common::parse_game;

/// A longer match goes round again.
const MAX_OPENINGS: usize = 100_000;
/// The hunt for new openings ends after this many random lines in a row have brought none.
const MAX_MISSES: usize = 1000;

pub(super) fn random(options: &Options, sowings: u32, wanted: usize) -> Result<Vec<Game>, Failure> {
    let mut dice = Rng::with_seed(options.seed);
    let mut wander = || {
        let mut game = Game::new(options.start());
        for _ in 0..sowings {
            game.play(dice.choice(game.position().legal_moves().iter().collect::<Vec<_>>())?).ok()?;
        }
        Some(game).filter(|game| !game.position().is_over())
    };
    let mut seen = HashSet::new();
    let next_new = || (0..MAX_MISSES).filter_map(|_| wander()).find(|game| seen.insert(*game.position()));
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
    let name = OneLine(&path.to_string_lossy()).to_string();
    let file = open_input(path).map_err(|error| format!("{name}: {error}"))?;
    let (mut openings, mut seen) = (Vec::new(), HashSet::new());
    for (line, number) in LineReader::new(BufReader::new(file)).zip(1u64..) {
        let opening = line.map_err(Failure::from).and_then(|line| parse(&line, options));
        let opening = opening.map_err(|cause| format!("{name}: line {number}: {cause}"))?;
        openings.extend(opening.filter(|game| seen.insert(*game.position())));
        if openings.len() == wanted.min(MAX_OPENINGS) {
            break;
        }
    }
    if openings.is_empty() { Err(format!("{name}: it holds no openings").into()) } else { Ok(openings) }
}

fn open_input(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

fn parse(line: &str, options: &Options) -> Result<Option<Game>, Failure> {
    match parse_game(line, options)? {
        Some(game) if game.position().is_over() => Err("that game is already over".into()),
        game => Ok(game),
    }
}
