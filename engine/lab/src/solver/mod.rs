//! The commands that make the solver's data, and those that measure it.

mod audit;
mod book;
mod cost;
mod fair;
mod first_turns;
mod ordering;
mod starts;

use clap::Subcommand;
use sower_board::Ruleset;
use sower_rules::Position;
use sower_solver::{Opening, Problem, Solution, Solver};

use crate::Failure;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Train the solver's move order from nothing
    Ordering(ordering::Arguments),
    /// Prove the openings that would take too long in play
    Book(book::Arguments),
    /// Solve every entry of the book again, without the book
    CheckBook,
    /// Prove the value of every first turn of 6×6, and add them to the book
    FirstTurns(first_turns::Arguments),
    /// Estimate by sampling the nodes that a start would take to solve
    Cost(cost::Arguments),
    /// Find random deals that are draws
    FairStarts(fair::Arguments),
    /// Play whole games on six pits at full strength, and check every move with the solver
    Audit(audit::Arguments),
    /// Solve the start of every board in reach, twice, with tables of two sizes
    Starts(starts::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Ordering(arguments) => ordering::run(&arguments),
            Self::Book(arguments) => book::run(&arguments),
            Self::CheckBook => book::check(),
            Self::FirstTurns(arguments) => first_turns::run(&arguments),
            Self::Cost(arguments) => cost::run(&arguments),
            Self::FairStarts(arguments) => fair::run(&arguments),
            Self::Audit(arguments) => audit::run(&arguments),
            Self::Starts(arguments) => starts::run(&arguments),
        }
    }
}

fn ruleset(id: &str) -> Result<Ruleset, String> {
    Ruleset::from_id(id)
        .ok_or_else(|| format!("the solver has no ruleset {id}; write one as kalah-6-standard or avalanche-6"))
}

/// The best move and its value, and the nodes that they took. `None` if that is more than `most_nodes`.
fn solve(solver: &mut Solver, position: &Position, most_nodes: u64) -> Option<(Opening, u64)> {
    let (moves, mut spent): (Vec<_>, _) = (position.legal_moves().iter().collect(), 0);
    let solution = solver.solve(&Problem::new(position, &moves), &mut |nodes| {
        spent += nodes;
        spent < most_nodes
    })?;
    Some((best(&solution)?, spent))
}

fn best(solution: &Solution) -> Option<Opening> {
    let best = solution.root_moves[..solution.ranked].first()?;
    Some(Opening { pit: best.line[0].pit()?, value: best.bounds.exact()? })
}
