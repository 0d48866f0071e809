//! The book holds the positions that perfect play can meet, against any opponent, until they are quick to solve.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use sower_board::Ruleset;
use sower_rules::{Fen, Position, Side};
use sower_solver::{Book, Opening, Problem, Solver};

use super::{solve, start};
use crate::{Failure, jobs};

const HASH_BYTES: usize = 1 << 30;
/// This holds a table of up to 24 stones. An engine with an empty cache takes far more nodes, but finds the same
/// positions hard.
const TABLE_BYTES: u64 = 800_000_000;
/// A search of 6×6 for this long brings the table to full size.
pub(super) const WARM_UP_NODES: u64 = 1_000_000;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The books to make, such as mangala-6 [default: all]
    #[arg(value_parser = super::ruleset)]
    rulesets: Vec<Ruleset>,
    #[arg(long, default_value = "engine/core/solver/data/book")]
    out: PathBuf,
    /// A position is left out if it takes no more nodes than this, with a 24-stone table and an empty hash
    #[arg(long, default_value_t = 12_000)]
    quick: u64,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let is_wanted = |ruleset: &Ruleset| arguments.rulesets.is_empty() || arguments.rulesets.contains(ruleset);
    jobs::run(&Book::all().map(Book::ruleset).filter(is_wanted).collect::<Vec<_>>(), |&ruleset| {
        let mut author = BookAuthor { quick: arguments.quick, solver: warm_solver(ruleset)?, seen: HashSet::new() };
        let mut openings = entries(ruleset, Book::is_first_turn);
        for stones in [4, 3] {
            for player in Side::BOTH {
                author.cover(&start(ruleset, stones)?, player, &mut openings);
            }
            let (kept, tried) = (openings.len(), author.seen.len());
            println!("{ruleset}, {stones} stones: {kept} openings so far, of {tried} positions tried");
        }
        write(&arguments.out, ruleset, &openings)
    })
    .map(drop)
}

/// The entries of the compiled-in book that are `wanted`.
pub(super) fn entries(ruleset: Ruleset, wanted: impl Fn(&Position) -> bool) -> Vec<(Position, Opening)> {
    let book = Book::of(ruleset);
    book.positions().filter(wanted).filter_map(|position| Some((position, book.get(&position)?))).collect()
}

pub(super) fn write(folder: &Path, ruleset: Ruleset, openings: &[(Position, Opening)]) -> Result<(), Failure> {
    Ok(sower_files::write(&folder.join(format!("{}.bin", ruleset.id())), Book::to_file(ruleset, openings))?)
}

/// Proves that each entry has the value of its position, and that its move keeps it. The first turns of 6×6 are left to
/// the command that makes them.
pub(crate) fn check() -> Result<(), Failure> {
    let counts = jobs::run(&Book::all().collect::<Vec<_>>(), |book| {
        let mut solver = warm_solver(book.ruleset())?;
        let quick = entries(book.ruleset(), |position| !Book::is_first_turn(position));
        for &(position, stated) in &quick {
            let best = solve(&mut solver, &position, u64::MAX).map(|(best, _)| best.value);
            let only = solver.solve(&Problem::new(&position, &[stated.pit.into()]), &mut |_| true);
            let kept = only.and_then(|only| only.root_moves.first()?.bounds.exact());
            if [best, kept] != [Some(stated.value); 2] {
                let entry = format!("{}, {}: {stated:?}", book.ruleset(), Fen::from(&position));
                return Err(format!("{entry}, but the best is {best:?} and its move gives {kept:?}").into());
            }
        }
        Ok(quick.len())
    })?;
    println!("All {} entries are right", counts.iter().sum::<usize>());
    Ok(())
}

/// Gives a solver whose tablebase has already grown to its full size.
pub(super) fn warm_solver(ruleset: Ruleset) -> Result<Solver, Failure> {
    let mut solver = Solver::new(HASH_BYTES, TABLE_BYTES);
    solve(&mut solver, &start(ruleset, 6)?, WARM_UP_NODES);
    Ok(solver)
}

struct BookAuthor {
    quick: u64,
    solver: Solver,
    seen: HashSet<[u8; 11]>,
}

impl BookAuthor {
    fn cover(&mut self, position: &Position, player: Side, openings: &mut Vec<(Position, Opening)>) {
        if position.side() != player {
            return position.children().for_each(|(_, after)| self.cover(&after, player, openings));
        }
        if position.is_over() || !Book::key(position).is_some_and(|key| self.seen.insert(key)) {
            return;
        }
        self.solver.forget();
        if let Some((opening, nodes)) = solve(&mut self.solver, position, u64::MAX)
            && nodes > self.quick
            && let Ok(after) = position.play(opening.pit)
        {
            openings.push((*position, opening));
            self.cover(&after, player, openings);
        }
    }
}
