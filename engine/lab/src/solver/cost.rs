//! What a board that is too big to solve would cost, by Knuth's estimate of the size of a tree.
//!
//! A sample follows one random line of the likely proof. The side that proves a bound makes the playing search's move,
//! and the other makes any, which multiplies the line's weight by its number of moves. Once few stones are left, the
//! solver proves the rest. The mean of weight times nodes ignores transpositions and moves that the solver would try in
//! vain, so check it on a board whose cost is known.

use clap::Args;
use fastrand::Rng;
use sower_board::Ruleset;
use sower_rules::{Game, Goal, Margin, Position, Side};
use sower_search::{Control, Limits, SearchParams, Searcher};
use sower_solver::{Problem, Solver};
use sower_tablebase::reach_within;

use super::{all_moves, count_nodes, ruleset};
use crate::Failure;

const HASH_MEBIBYTES: usize = 64;
const NODES_A_MOVE: u64 = 20_000;
/// The solver takes over when this many more stones are in play than its table holds.
const STONES_BEYOND_TABLE: usize = 22;

#[derive(Args)]
pub(crate) struct Arguments {
    /// Such as kalah-7-standard
    #[arg(value_parser = ruleset)]
    ruleset: Ruleset,
    /// The stones a pit
    stones: usize,
    /// The value to prove
    #[arg(allow_negative_numbers = true)]
    value: i32,
    /// For each of the two bounds
    #[arg(long, default_value_t = 150)]
    samples: usize,
    /// The size of the table, in MB
    #[arg(long, default_value_t = 256)]
    table: u64,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { ruleset, stones, value, samples, table } = *arguments;
    let start = super::start(ruleset, stones)?;
    let (mut solver, reach) =
        (Solver::new(HASH_MEBIBYTES << 20, table * 1_000_000), reach_within(ruleset, table * 1_000_000));
    super::solve(&mut solver, &start, super::book::WARM_UP_NODES);
    let mut sampler = Sampler { solver, searcher: Searcher::new(HASH_MEBIBYTES)?, dice: Rng::with_seed(1), reach };

    let mut both =
        || Ok(sampler.sample(start, Side::South, Margin(value))? + sampler.sample(start, Side::North, Margin(-value))?);
    let totals = (0..samples).map(|_| both()).collect::<Result<Vec<f64>, Failure>>()?;
    let mean = totals.iter().sum::<f64>() / samples as f64;
    let error = totals.iter().map(|total| (total - mean).powi(2)).sum::<f64>().sqrt() / samples as f64;
    println!(
        "{ruleset}, {stones} stones, table of {reach}: about {mean:.1e} nodes, with a standard error of {error:.1e}"
    );
    Ok(())
}

struct Sampler {
    solver: Solver,
    searcher: Searcher,
    dice: Rng,
    reach: usize,
}

impl Sampler {
    /// One estimate of the nodes that prove that `side` reaches `bound`.
    fn sample(&mut self, start: Position, side: Side, bound: Margin) -> Result<f64, Failure> {
        let (mut game, mut weight) = (Game::new(start), 1.0);
        loop {
            let position = *game.position();
            let moves = all_moves(&position);
            if moves.is_empty() || usize::from(position.stones_in_play()) <= self.reach + STONES_BEYOND_TABLE {
                let target = if position.side() == side { bound } else { Margin(1) - bound };
                let problem = Problem { goal: Goal::Target(target), ..Problem::new(&position, &moves) };
                self.solver.forget();
                return Ok(weight * count_nodes(&mut self.solver, &problem, u64::MAX).1 as f64);
            }
            let played = if position.side() == side {
                let limits = Limits { nodes: Some(NODES_A_MOVE), ..Limits::default() };
                let params = SearchParams { limits, ..SearchParams::new(&game) };
                self.searcher.search(&params, &Control::default(), &mut |_| {}).best_move()
            } else {
                weight *= moves.len() as f64;
                self.dice.choice(moves)
            };
            game.play(played.ok_or("a search gave no move")?)?;
        }
    }
}
