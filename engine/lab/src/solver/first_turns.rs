//! The value of every first turn of 6×6, for the book. Each takes some minutes, and is quickest with a table that
//! has been built beforehand.
//! The file is written after each turn, and a turn that the book already has is not solved again.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use sower_board::Ruleset;
use sower_rules::{Position, Side};
use sower_solver::{Book, Opening, Problem, Solver};
use sower_tablebase::Folder;

use super::{all_moves, best, book, count_nodes, ruleset, start};
use crate::Failure;

#[derive(Args)]
pub(crate) struct Arguments {
    /// Such as kalah-6-standard
    #[arg(value_parser = ruleset)]
    ruleset: Ruleset,
    #[arg(long, default_value = "engine/core/solver/data/book")]
    out: PathBuf,
    /// In MiB
    #[arg(long, default_value_t = 4096)]
    hash: usize,
    /// The most that it builds of the tablebase, in MB. One from `sower-engine tablebase build` is used whole
    #[arg(long, default_value_t = 7000)]
    table: u64,
    #[arg(long, default_value_t = 2)]
    threads: usize,
    /// Solve again the turns that the book has
    #[arg(long)]
    afresh: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut solver = Solver::new(arguments.hash << 20, 0);
    solver.set_table_cache(Folder::usual(), arguments.table * 1_000_000);
    let ruleset = arguments.ruleset;
    let openings = book::entries(ruleset, |position| !(arguments.afresh && Book::is_first_turn(position)));
    FirstTurnAuthor { solver, arguments, openings }.cover(&start(ruleset, 6)?, "").map(drop)
}

struct FirstTurnAuthor<'a> {
    solver: Solver,
    arguments: &'a Arguments,
    openings: Vec<(Position, Opening)>,
}

impl FirstTurnAuthor<'_> {
    /// Solves each position in which the first turn can end, and takes the values of those before from them.
    fn cover(&mut self, position: &Position, turn: &str) -> Result<Opening, Failure> {
        if let Some(opening) = Book::of(self.arguments.ruleset).get(position).filter(|_| !self.arguments.afresh) {
            return Ok(opening);
        }
        let opening = if position.side() == Side::South {
            let mut choices = Vec::new();
            for pit in position.legal_moves().iter().filter_map(sower_rules::Move::pit) {
                let after = position.play(pit)?;
                let value = self.cover(&after, &format!("{turn}-{pit}"))?.value;
                choices.push(Opening { pit, value: if after.side() == Side::South { value } else { -value } });
            }
            choices.into_iter().min_by_key(|choice| -choice.value).ok_or("the game ends in the first turn")?
        } else {
            self.solve(position, turn.trim_start_matches('-'))?
        };
        self.openings.push((*position, opening));
        book::write(&self.arguments.out, self.arguments.ruleset, &self.openings)?;
        Ok(opening)
    }

    fn solve(&mut self, position: &Position, turn: &str) -> Result<Opening, Failure> {
        let (moves, started) = (all_moves(position), Instant::now());
        let problem = Problem { threads: self.arguments.threads, ..Problem::new(position, &moves) };
        let (solution, nodes) = count_nodes(&mut self.solver, &problem, u64::MAX);
        let opening = solution.as_ref().and_then(best).ok_or("there is not enough memory")?;
        println!("{turn}: {}, answered by {}; {nodes} nodes in {:.0?}", -opening.value, opening.pit, started.elapsed());
        Ok(opening)
    }
}
