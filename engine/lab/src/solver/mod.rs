//! The commands that make the solver's data, and those that measure it.

pub(crate) mod audit;
pub(crate) mod book;
pub(crate) mod cost;
pub(crate) mod fair;
pub(crate) mod first_turns;
pub(crate) mod ordering;
pub(crate) mod starts;

use sower_board::Ruleset;
use sower_rules::{BoardError, BoardSize, Move, Position, Setup, Side};
use sower_solver::{Opening, Problem, Solution, Solver};

fn ruleset(id: &str) -> Result<Ruleset, String> {
    Ruleset::from_id(id)
        .filter(|ruleset| ruleset.rules().is_solvable())
        .ok_or_else(|| format!("the solver has no ruleset {id}; write one as kalah-6-standard or avalanche-6"))
}

/// The start with `stones` in each pit, even in a game that players know with only one number.
fn start(ruleset: Ruleset, stones: usize) -> Result<Position, BoardError> {
    let row = vec![BoardSize::new(ruleset.width(), stones)?.stones() as u16; ruleset.width()];
    Setup::new([&row, &row], [0; 2], Side::South)?.position(ruleset.rules())
}

fn all_moves(position: &Position) -> Vec<Move> {
    position.legal_moves().iter().collect()
}

/// Solves `problem` until it has taken `most_nodes`, and also gives the nodes that it took.
fn count_nodes(solver: &mut Solver, problem: &Problem, most_nodes: u64) -> (Option<Solution>, u64) {
    let mut spent = 0;
    let solution = solver.solve(problem, &mut |nodes| {
        spent += nodes;
        spent < most_nodes
    });
    (solution, spent)
}

/// The best move and its value, and the nodes that they took. `None` if that is more than `most_nodes`.
fn solve(solver: &mut Solver, position: &Position, most_nodes: u64) -> Option<(Opening, u64)> {
    let (solution, nodes) = count_nodes(solver, &Problem::new(position, &all_moves(position)), most_nodes);
    Some((best(&solution?)?, nodes))
}

fn best(solution: &Solution) -> Option<Opening> {
    let best = solution.root_moves[..solution.ranked].first()?;
    Some(Opening { pit: best.line[0].pit()?, value: best.bounds.exact()? })
}
