//! The book holds the positions that perfect play can meet, against any opponent, until they are quick to solve.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use clap::Args;
use sower_rules::{BoardSize, Capture, Position, Rules, Side};
use sower_solver::{Book, Opening, Solver};

use super::solve;
use crate::{Failure, jobs};

const HASH_BYTES: usize = 1 << 30;
/// Up to 24 stones. An engine with an empty cache takes far more nodes, but finds the same positions hard.
const TABLE_BYTES: u64 = 800_000_000;
/// A search of 6×5 for this long brings the table to full size.
const WARM_UP_NODES: u64 = 1_000_000;

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, default_value = "engine/solver/data/book.bin")]
    out: PathBuf,
    /// A position is left out if it takes no more nodes than this, with a 24-stone table and an empty hash
    #[arg(long, default_value_t = 12_000)]
    quick: u64,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let openings = jobs::run(&Capture::ALL, |&capture| {
        let (mut author, mut openings) = (Author::new(arguments.quick, capture)?, Vec::new());
        for stones in [4, 3] {
            let start = Position::start(Rules::kalah(capture), BoardSize::new(6, stones)?, Side::South);
            for player in Side::BOTH {
                author.cover(&start, player, &mut openings);
            }
            let (kept, tried) = (openings.len(), author.seen.len());
            println!("6×{stones} {capture}: {kept} openings so far, of {tried} positions tried");
        }
        Ok(openings)
    })?;
    let book = Book::encode(openings.concat());
    println!("{} bytes", book.len());
    Ok(fs::write(&arguments.out, book)?)
}

struct Author {
    quick: u64,
    solver: Solver,
    seen: HashSet<Vec<u8>>,
}

impl Author {
    fn new(quick: u64, capture: Capture) -> Result<Self, Failure> {
        let mut solver = Solver::new(HASH_BYTES, TABLE_BYTES);
        solve(&mut solver, &Position::start(Rules::kalah(capture), BoardSize::new(6, 5)?, Side::South), WARM_UP_NODES);
        Ok(Self { quick, solver, seen: HashSet::new() })
    }

    fn cover(&mut self, position: &Position, player: Side, openings: &mut Vec<(Position, Opening)>) {
        if position.side() != player {
            return position.children().for_each(|(_, after)| self.cover(&after, player, openings));
        }
        if position.is_over() || !Book::key(position).is_some_and(|key| self.seen.insert(key.to_vec())) {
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
