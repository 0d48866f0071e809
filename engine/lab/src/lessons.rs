//! Proves the answers of the lessons, by the rules and the solver.

use sower_solver::Solver;

use crate::{Failure, puzzles};

const HASH_BYTES: usize = 16 << 20;
const TABLEBASE_BYTES: u64 = 1 << 20;

pub(crate) fn run() -> Result<(), Failure> {
    let mut solver = Solver::new(HASH_BYTES, TABLEBASE_BYTES);
    let tasks = sower_coach::lessons::prove(&mut |position| puzzles::values(&mut solver, position))?;
    println!("{tasks} tasks of {} lessons proven", sower_coach::lessons::all().count());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lesson_is_proven() {
        run().unwrap();
    }

    #[test]
    fn advice_that_the_values_contradict_is_caught() {
        let mut solver = Solver::new(HASH_BYTES, TABLEBASE_BYTES);
        let mut reversed = |position: &_| {
            Some(puzzles::values(&mut solver, position)?.into_iter().map(|(first, value)| (first, -value)).collect())
        };
        assert!(sower_coach::lessons::prove(&mut reversed).unwrap_err().contains("not best"));
    }
}
