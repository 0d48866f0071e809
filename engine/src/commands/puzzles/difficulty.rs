//! How hard a puzzle is, by how often the levels solve it.

use sower_coach::puzzles::{Puzzle, PuzzleProgress};
use sower_rules::{Game, MAX_MOVES};
use sower_search::{SearchParams, Searcher};

use super::search;

const IQS: std::ops::RangeInclusive<u32> = 1..=10;
/// A level picks a move that looks this many hundredths of a stone worse e times less often, as a person might.
const TEMPERATURE: f64 = 100.0;
const ROUNDING: f64 = 10.0;

pub(super) fn measure(puzzle: &Puzzle, levels: &mut Searcher) -> u32 {
    let solved: f64 = IQS.map(|iq| chance(puzzle, &Game::new(puzzle.start), iq, levels)).sum();
    let span = f64::from(Puzzle::HARDEST - Puzzle::EASIEST);
    let failed = 1.0 - solved / IQS.count() as f64;
    Puzzle::EASIEST + ((failed * span / ROUNDING).round() * ROUNDING) as u32
}

/// The chance that a level gets from `game` to the end of a solution.
fn chance(puzzle: &Puzzle, game: &Game, iq: u32, levels: &mut Searcher) -> f64 {
    match puzzle.judge(game.moves()) {
        PuzzleProgress::Solved => return 1.0,
        PuzzleProgress::Wrong => return 0.0,
        PuzzleProgress::GoOn => {}
    }
    let lines = search(levels, SearchParams { iq, multipv: MAX_MOVES, ..SearchParams::new(game) }).lines;
    let (mut solved, mut all) = (0.0, 0.0);
    for line in &lines {
        let liking = (f64::from(line.score.centistones - lines[0].score.centistones) / TEMPERATURE).exp();
        let mut after = game.clone();
        if after.play(line.moves[0]).is_ok() {
            solved += liking * chance(puzzle, &after, iq, levels);
        }
        all += liking;
    }
    solved / all
}
