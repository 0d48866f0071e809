//! The book holds the positions that perfect play can meet, against any opponent, until they are quick to solve.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use clap::Args;
use sower_rules::{BoardSize, Capture, Position, Rules, Side};
use sower_solver::{Book, Opening, Solver, Task};

use crate::Failure;

const HASH_BYTES: usize = 1 << 30;
/// Up to 17 stones: what an engine with an empty cache builds in a small part of a second.
const ORDINARY_TABLE_BYTES: u64 = 40_000_000;
const STRONG_TABLE_BYTES: u64 = 1_000_000_000;

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, default_value = "engine/solver/data/book.bin")]
    out: PathBuf,
    /// A position is left out if it takes no more nodes than this, with a small table and an empty hash
    #[arg(long, default_value_t = 250_000)]
    quick: u64,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut openings = Vec::new();
    for capture in Capture::ALL {
        let mut author = Author::new(arguments.quick, capture);
        for stones in [4, 3] {
            let start = Position::start(Rules::Kalah(capture), BoardSize::new(6, stones)?, Side::South);
            for player in Side::BOTH {
                author.cover(&start, player, &mut openings);
            }
            println!(
                "6×{stones} {capture}: {} openings so far, of {} positions tried",
                openings.len(),
                author.seen.len()
            );
        }
    }
    let book = Book::encode(openings);
    println!("{} bytes", book.len());
    Ok(fs::write(&arguments.out, book)?)
}

struct Author {
    quick: u64,
    /// Stands for the engine in play.
    ordinary: Solver,
    strong: Solver,
    seen: HashSet<Vec<u8>>,
}

impl Author {
    fn new(quick: u64, capture: Capture) -> Self {
        let mut ordinary = Solver::new(HASH_BYTES, ORDINARY_TABLE_BYTES);
        // A long search brings its table to full size.
        let start = Position::start(Rules::Kalah(capture), BoardSize::default(), Side::South);
        solve(&mut ordinary, &start, u64::MAX);
        Self { quick, ordinary, strong: Solver::new(HASH_BYTES, STRONG_TABLE_BYTES), seen: HashSet::new() }
    }

    fn cover(&mut self, position: &Position, player: Side, openings: &mut Vec<(Position, Opening)>) {
        if position.side() != player {
            return position.children().for_each(|(_, after)| self.cover(&after, player, openings));
        }
        if position.is_over() || !Book::key(position).is_some_and(|key| self.seen.insert(key.to_vec())) {
            return;
        }
        self.ordinary.forget();
        if solve(&mut self.ordinary, position, self.quick).is_none()
            && let Some(opening) = solve(&mut self.strong, position, u64::MAX)
            && let Ok(after) = position.play(opening.pit)
        {
            openings.push((*position, opening));
            self.cover(&after, player, openings);
        }
    }
}

fn solve(solver: &mut Solver, position: &Position, mut nodes_left: u64) -> Option<Opening> {
    let moves: Vec<_> = position.legal_moves().iter().collect();
    let standing = solver.solve(&Task::new(position, &moves), &mut |nodes| {
        nodes_left = nodes_left.saturating_sub(nodes);
        nodes_left > 0
    })?;
    let best = standing.verdicts[..standing.ranked].first()?;
    Some(Opening { pit: best.line[0], value: best.bounds.exact()? })
}
