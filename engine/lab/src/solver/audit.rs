//! Checks that full strength gives nothing away on the usual boards.

use std::time::Duration;

use clap::Args;
use fastrand::Rng;
use sower_board::Ruleset;
use sower_protocol::Options;
use sower_rules::{BoardSize, Fen, Game, Margin, Position, Side, starts};
use sower_search::{Control, Limits, SearchParams, Searcher};
use sower_solver::Solver;
use sower_tablebase::DEFAULT_TABLEBASE_BYTES;

use super::{ruleset, solve};
use crate::Failure;

/// The opponents' look-ahead and their percentage of random moves. The last never errs.
const OPPONENTS: [(u32, u32); 4] = [(1, 100), (4, 10), (12, 0), (0, 0)];
const JUDGE_HASH_BYTES: usize = 1 << 30;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The rulesets to play
    #[arg(value_parser = ruleset, default_values = ["kalah-6-standard", "kalah-6-opposite", "kalah-6-empty"])]
    rulesets: Vec<Ruleset>,
    /// The stones a pit
    #[arg(long, num_args = 1.., default_values_t = [3, 4])]
    stones: Vec<usize>,
    /// Deal each start at random
    #[arg(long)]
    random: bool,
    /// For each board, side and opponent
    #[arg(long, default_value_t = 2)]
    games: u32,
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Debug, Default)]
struct AuditCounts {
    games: u32,
    moves: u32,
    unproven: u32,
    mistakes: u32,
    slowest: Duration,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (mut dice, mut tally) = (Rng::with_seed(arguments.seed), AuditCounts::default());
    let limits = Limits { move_time: Some(Duration::from_millis(arguments.movetime)), ..Limits::default() };
    for ruleset in &arguments.rulesets {
        let mut judge = Solver::new(JUDGE_HASH_BYTES, DEFAULT_TABLEBASE_BYTES);
        let mut opponent = Searcher::new(Options::default().hash)?;
        for (stones, side) in arguments.stones.iter().flat_map(|&stones| Side::BOTH.map(|side| (stones, side))) {
            let (rules, size) = (ruleset.rules(), BoardSize::new(ruleset.width(), stones)?);
            for (iq, randomness) in OPPONENTS.repeat(arguments.games as usize) {
                let deal = arguments.random.then(|| starts::random(rules, size, Side::South, &mut dice));
                let mut game = Game::new(deal.unwrap_or(Position::start(rules, size, Side::South)));
                // A new searcher has no table, as an engine with an empty cache has none.
                let mut player = Searcher::new(Options::default().hash)?;
                opponent.set_seed(dice.u64(1..));
                while !game.position().is_over() {
                    let (params, before) = (SearchParams { limits, ..SearchParams::new(&game) }, *game.position());
                    let (searcher, params) = if before.side() == side {
                        (&mut player, params)
                    } else {
                        (&mut opponent, SearchParams { iq, randomness, ..params })
                    };
                    let report = searcher.search(&params, &Control::default(), &mut |_| {});
                    game.play(report.chosen_move().ok_or("a search gave no move")?)?;
                    if before.side() == side {
                        let lost = value(&mut judge, &before, side)? - value(&mut judge, game.position(), side)?;
                        if lost != Margin(0) || !report.is_exact() {
                            println!("{ruleset} {}: lost {lost} in {:.0?}", Fen::from(&before), report.elapsed);
                        }
                        tally.moves += 1;
                        tally.unproven += u32::from(!report.is_exact());
                        tally.mistakes += u32::from(lost != Margin(0));
                        tally.slowest = tally.slowest.max(report.elapsed);
                    }
                }
                tally.games += 1;
            }
        }
        println!("after {ruleset}: {tally:.0?}");
    }
    if tally.mistakes == 0 { Ok(()) } else { Err("some moves lost value".into()) }
}

/// The value for `side`, by the solver alone and without the book.
fn value(judge: &mut Solver, position: &Position, side: Side) -> Result<Margin, Failure> {
    if position.is_over() {
        return Ok(position.lead(side));
    }
    let (opening, _) = solve(judge, position, u64::MAX).ok_or("there is no memory for the solver")?;
    Ok(if position.side() == side { opening.value } else { -opening.value })
}
