//! Finds puzzles in games between the levels. What makes a position a puzzle is up to `sower_coach`.

mod difficulty;

use std::collections::HashMap;
use std::io::{self, Write};
use std::iter;
use std::sync::Arc;

use clap::{Args, value_parser};
use fastrand::Rng;
use sower_board::Ruleset;
use sower_coach::puzzles::{CLEAR_MARGIN, OWARE_TABLEBASE_BYTES, Puzzle};
use sower_platform::Cpu;
use sower_protocol::{MoveList, Notation};
use sower_rules::{Bounds, Fen, Game, MAX_MOVES, Margin, Move, Position, Setup, Side};
use sower_search::{Control, Limits, Report, SearchParams, Searcher, bounds_by_tablebase};
use sower_solver::Solver;
use sower_tablebase::{Tablebase, reach_within};

use super::machine::{Machine, resource_flags};
use super::team::{Desk, Team};
use crate::Failure;
use crate::flags::{self, OptionFlags};
use crate::interrupt::Interrupt;

/// The players look this many sowings ahead, and make this percentage of their moves at random.
const PLAYER_IQS: std::ops::RangeInclusive<u32> = 2..=6;
const PLAYER_RANDOMNESS: u32 = 10;
/// A position is tried if the solver expects to prove it in this many nodes. A time limit would make the puzzles of a
/// seed depend on the machine.
const MAX_EFFORT: f64 = 1e5;
/// In a game that the solver doesn't take, the full-width search is tried on endings up to this size, and given this many
/// nodes.
const MAX_UNSOLVABLE_STONES: u16 = 14;
const MAX_FULL_WIDTH_NODES: u64 = 300_000;
/// At most this many positions of a game are tried, and only one puzzle is taken, because two would often be nearly the
/// same.
const TRIES_PER_GAME: usize = 12;
/// A quick estimate spares most positions their proof. It is allowed an error of `SIEVE_SLACK` hundredths of a stone.
const SIEVE_DEPTH: u32 = 12;
const SIEVE_NODES: u64 = 10_000;
const SIEVE_SLACK: i32 = 100;
/// No pit is the answer to much more than this percentage of the puzzles, or players would soon guess it.
const MAX_PERCENT_PER_PIT: usize = 40;
/// The hunt is given up after this many games in a row have brought no puzzle.
const MAX_MISSES: usize = 20_000;
const LEVEL_HASH_MEBIBYTES: usize = 4;

#[derive(Args)]
#[command(args = flags::only(&flags::BOARD), args = resource_flags())]
pub(crate) struct Puzzles {
    /// How many puzzles to find
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// Another seed gives other puzzles
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: OptionFlags,
}

impl Puzzles {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let (start, mut dice) = (self.flags.options().start(), Rng::with_seed(self.seed));
        let machine = Machine::new(&self.flags, None, None);
        let build = |ruleset| {
            Tablebase::built(ruleset, reach_within(ruleset, OWARE_TABLEBASE_BYTES), Cpu::detect(), machine.threads)
        };
        let tablebase = Arc::new(Ruleset::of_oware(&start).map(build).transpose()?);
        let games = iter::repeat_with(move || (Ruleset::of(&start), dice.fork()));
        let mut hunt = Team::start(machine, &Interrupt::default(), games, || {
            let (mut levels, tablebase) = (Searcher::new(LEVEL_HASH_MEBIBYTES)?, Arc::clone(&tablebase));
            Ok(move |mut dice: Rng, desk: Desk<Option<Puzzle>>| {
                let _ = desk.results.send(puzzle_of_a_game(
                    start,
                    &mut dice,
                    &mut levels,
                    desk.searcher,
                    Option::as_ref(&tablebase),
                ));
            })
        })?;
        let mut found = Found::default();
        for count in 0..self.count {
            let too_few = || format!("found only {count} of {} puzzles; try a board of 4 to 8 pits", self.count);
            let puzzle =
                hunt.by_ref().take(MAX_MISSES).flatten().find(|puzzle| found.admit(puzzle)).ok_or_else(too_few)?;
            writeln!(io::stdout(), "{}", if self.json { puzzle.to_json() } else { describe(&puzzle) })?;
        }
        hunt.dismiss();
        Ok(())
    }
}

/// Each puzzle so far and its answer. South is to move and the stores are empty, since other stores or sides don't make a
/// new puzzle.
#[derive(Default)]
struct Found(HashMap<Setup, Move>);

impl Found {
    /// Adds `puzzle`, unless it is known or its answer has come too often.
    fn admit(&mut self, Puzzle { start, solution, .. }: &Puzzle) -> bool {
        let as_south = if start.side() == Side::South { *start.setup() } else { start.setup().swapped() };
        let most = self.0.len() * MAX_PERCENT_PER_PIT / 100 + 2;
        self.0.values().filter(|&&known| known == solution[0]).count() <= most
            && self.0.insert(Setup { stores: [0; 2], ..as_south }, solution[0]).is_none()
    }
}

/// The `dice` alone decide it, whatever the searchers have done before.
fn puzzle_of_a_game(
    start: Position,
    dice: &mut Rng,
    levels: &mut Searcher,
    prover: &mut Searcher,
    oware: Option<&Tablebase>,
) -> Option<Puzzle> {
    levels.forget();
    let game = play_game(start, dice, levels);
    let mut positions: Vec<_> = game.positions().iter().filter(|position| is_in_reach(position, oware)).collect();
    dice.shuffle(&mut positions);
    let puzzle = positions.into_iter().take(TRIES_PER_GAME).find_map(|position| {
        // A proof that is limited by nodes must not depend on what is in the team's hash.
        is_promising(levels, position).then(|| {
            Puzzle::find(position, &mut |at| match oware {
                Some(tablebase) => bounds_by_tablebase(tablebase, at),
                None => prove(if start.rules().is_solvable() { prover } else { levels }, at),
            })
        })?
    })?;
    Some(Puzzle { difficulty: difficulty::measure(&puzzle, levels), ..puzzle })
}

fn play_game(start: Position, dice: &mut Rng, levels: &mut Searcher) -> Game {
    let (mut game, iq) = (Game::new(start), dice.u32(PLAYER_IQS));
    levels.set_seed(dice.u64(1..));
    loop {
        let params = SearchParams { iq, randomness: PLAYER_RANDOMNESS, ..SearchParams::new(&game) };
        if search(levels, params).chosen_move().is_none_or(|best| game.play(best).is_err()) {
            return game;
        }
    }
}

fn is_in_reach(position: &Position, oware: Option<&Tablebase>) -> bool {
    if let Some(tablebase) = oware {
        return usize::from(position.stones_in_play()) < tablebase.layers().len();
    }
    let is_short_ending = || !position.can_repeat() && position.stones_in_play() <= MAX_UNSOLVABLE_STONES;
    Solver::effort(position).map_or_else(is_short_ending, |nodes| nodes <= MAX_EFFORT)
}

/// Searches with no time limit, so that the result is the same on every machine.
fn search(searcher: &mut Searcher, params: SearchParams) -> Report {
    let limits = Limits { infinite: true, ..params.limits };
    searcher.search(&SearchParams { limits, ..params }, &Control::default(), &mut |_| {})
}

/// Whether the best move seems to be well ahead of the second, and to get another result.
fn is_promising(searcher: &mut Searcher, position: &Position) -> bool {
    let (game, limits) =
        (Game::new(*position), Limits { depth: Some(SIEVE_DEPTH), nodes: Some(SIEVE_NODES), ..Limits::default() });
    let report = search(searcher, SearchParams { multipv: 2, limits, own_book: false, ..SearchParams::new(&game) });
    let [best, second] = &report.lines[..] else { return false };
    let (best, second) = (best.score.centistones, second.score.centistones);
    let is_clear = best - second >= 100 * CLEAR_MARGIN as i32 - SIEVE_SLACK;
    is_clear && best >= -SIEVE_SLACK && second <= SIEVE_SLACK
}

fn prove(prover: &mut Searcher, position: &Position) -> Option<Vec<(Move, Bounds)>> {
    let game = Game::new(*position);
    let nodes = (!position.rules().is_solvable()).then_some(MAX_FULL_WIDTH_NODES);
    let params = SearchParams { solve: true, multipv: MAX_MOVES, ..SearchParams::new(&game) };
    let report = search(prover, SearchParams { limits: Limits { nodes, ..Limits::default() }, ..params });
    let values = report.lines.iter().map(|line| (line.moves[0], Bounds::exactly(Margin(line.score.centistones / 100))));
    (report.is_exact() && report.lines.len() == position.legal_moves().len()).then(|| values.collect())
}

fn describe(puzzle: &Puzzle) -> String {
    let solution = MoveList(&Notation::Auto.write_line(&puzzle.start, &puzzle.solution)).to_string();
    let themes: Vec<_> = puzzle.themes.iter().map(|theme| theme.name()).collect();
    let Puzzle { value, margin, difficulty, .. } = puzzle;
    let least = if puzzle.is_exact { "" } else { "at least " };
    let (fen, themes) = (Fen::from(&puzzle.start), themes.join(", "));
    format!(
        "{fen}  {solution} is worth {least}{value}, {least}{margin} more than any other; difficulty {difficulty}; {themes}"
    )
}
