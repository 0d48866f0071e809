//! Proves the puzzles that are compiled in, by the solver alone and without the book, or by Oware's tablebase.

use std::collections::HashMap;
use std::sync::OnceLock;

use clap::Args;
use sower_board::Ruleset;
use sower_coach::puzzles::{OWARE_TABLEBASE_BYTES, Puzzle, shipped};
use sower_platform::Cpu;
use sower_rules::{Bounds, Margin, Move, Position, Side};
use sower_search::bounds_by_tablebase;
use sower_solver::{Problem, Solver};
use sower_tablebase::{DEFAULT_TABLEBASE_BYTES, Tablebase, reach_within};

use crate::{Failure, jobs};

const HASH_BYTES: usize = 256 << 20;

#[derive(Args)]
pub(crate) struct Arguments {
    /// Prove only this many, chosen by the seed
    #[arg(long)]
    sample: Option<usize>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut puzzles: Vec<_> = shipped().iter().collect();
    fastrand::Rng::with_seed(arguments.seed).shuffle(&mut puzzles);
    puzzles.truncate(arguments.sample.unwrap_or(usize::MAX));
    // A solver keeps its tablebase for as long as the rules stay the same.
    puzzles.sort_by_key(|puzzle| puzzle.start.rules());
    let groups: Vec<_> = puzzles.chunk_by(|first, second| first.start.rules() == second.start.rules()).collect();
    jobs::run(&groups, |group| {
        let mut solver = Solver::new(HASH_BYTES, DEFAULT_TABLEBASE_BYTES);
        group.iter().try_for_each(|puzzle| check(puzzle, &mut solver))
    })?;
    println!("{} of {} puzzles proven", puzzles.len(), shipped().len());
    Ok(())
}

fn check(puzzle: &Puzzle, solver: &mut Solver) -> Result<(), Failure> {
    let found = Puzzle::find(&puzzle.start, &mut |position| values(solver, position));
    match found.map(|found| Puzzle { difficulty: puzzle.difficulty, ..found }) {
        Some(found) if found == *puzzle => Ok(()),
        Some(found) => Err(format!("{} should be {}", puzzle.to_json(), found.to_json()).into()),
        None => Err(format!("{} is no puzzle", puzzle.to_json()).into()),
    }
}

/// Each move's bounds by the solver or, in a game that it doesn't take, by Oware's tablebase or plain minimax.
pub(crate) fn values(solver: &mut Solver, position: &Position) -> Option<Vec<(Move, Bounds)>> {
    static OWARE: OnceLock<Option<Tablebase>> = OnceLock::new();
    if let Some(ruleset) = Ruleset::of_oware(position) {
        let build = || Tablebase::built(ruleset, reach_within(ruleset, OWARE_TABLEBASE_BYTES), Cpu::detect(), 1).ok();
        return bounds_by_tablebase(
            OWARE.get_or_init(build).as_ref().filter(|own| own.ruleset() == ruleset)?,
            position,
        );
    } else if !position.rules().is_solvable() {
        let (side, mut known) = (position.side(), HashMap::new());
        let value = |(played, after)| (played, Bounds::exactly(minimax(&after, side, &mut known)));
        return (!position.can_repeat()).then(|| position.children().map(value).collect());
    }
    let moves: Vec<_> = position.legal_moves().iter().collect();
    let solution = solver.solve(&Problem { ranks: moves.len(), ..Problem::new(position, &moves) }, &mut |_| true)?;
    solution.root_moves.iter().map(|root| Some((*root.line.first()?, root.bounds))).collect()
}

/// `side`'s final margin, in an ending that can't repeat.
fn minimax(position: &Position, side: Side, known: &mut HashMap<Position, Margin>) -> Margin {
    if let Some(&value) = known.get(position) {
        return value;
    }
    let values = position.children().map(|(_, after)| minimax(&after, side, known));
    let value = if position.side() == side { values.max() } else { values.min() }.unwrap_or(position.lead(side));
    *known.entry(*position).or_insert(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_of_the_puzzles_is_proven() {
        run(&Arguments { sample: Some(60), seed: 1 }).unwrap();
    }

    #[test]
    fn a_wrong_value_or_solution_is_caught() {
        let puzzle = shipped().iter().min_by_key(|puzzle| puzzle.start.stones_in_play()).unwrap();
        let other = puzzle.start.legal_moves().iter().find(|&other| other != puzzle.solution[0]).unwrap();
        let mut solver = Solver::new(1 << 20, 1 << 20);
        assert!(check(puzzle, &mut solver).is_ok());
        assert!(check(&Puzzle { value: puzzle.value + Margin(2), ..puzzle.clone() }, &mut solver).is_err());
        assert!(check(&Puzzle { solution: vec![other], ..puzzle.clone() }, &mut solver).is_err());
    }
}
