//! The list of fair starts: random deals that the solver proves to be draws.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use fastrand::Rng;
use sower_rules::{BoardSize, Goal, Margin, Position, Setup, Side, starts};
use sower_solver::{Problem, Solver};

use super::book::warm_solver;
use super::ruleset;
use crate::{Failure, jobs};

/// Each ruleset with its boards, as stones a pit and the starts that are wanted.
const BOARDS: [(&str, &[(usize, usize)]); 4] = [
    ("kalah-4-standard", &[(4, 50), (3, 30)]),
    ("kalah-6-standard", &[(4, 60), (3, 100)]),
    ("kalah-6-opposite", &[(4, 20), (3, 100)]),
    ("kalah-6-empty", &[(4, 20), (3, 100)]),
];

const MOST_DEALS: usize = 100_000;
/// With this many stones, only a deal that the solver expects to be a draw is tried.
const SLOW_STONES: u16 = 36;

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, default_value = "engine/common/rules/data/fair-starts.txt")]
    out: PathBuf,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let lists = jobs::run(&BOARDS, |&(id, boards)| {
        let (ruleset, mut dice, mut lines) = (ruleset(id)?, Rng::with_seed(1), BTreeSet::new());
        let mut solver = warm_solver(ruleset)?;
        for &(stones, count) in boards {
            let (size, wanted) = (BoardSize::new(ruleset.width(), stones)?, lines.len() + count);
            let mut deals = (0..MOST_DEALS).map(|_| starts::random(ruleset.rules(), size, Side::South, &mut dice));
            while lines.len() < wanted {
                let deal =
                    deals.next().ok_or_else(|| format!("{ruleset}, {stones} stones: there are too few draws"))?;
                let is_worth_a_try =
                    deal.stones_in_play() < SLOW_STONES || solver.first_guess(&deal) == Some(Margin(0));
                if deal.starting_size().is_none() && is_worth_a_try && is_draw(&mut solver, &deal) {
                    // Every deal has empty stores and South to move, so the list leaves them out.
                    let Setup { rows: [south, north], stores: _, tuzdyks: _, side: _, pie_stage: _ } = deal.setup();
                    let counts = south.iter().chain(north.iter());
                    lines.insert(counts.fold(id.to_owned(), |line, count| format!("{line} {count}")));
                }
            }
            println!("{ruleset}, {stones} stones: {count} starts");
        }
        Ok(Vec::from_iter(lines))
    })?;
    Ok(sower_files::write(&arguments.out, format!("{}\n{}\n", starts::FAIR_LIST_HEADER, lists.concat().join("\n")))?)
}

fn is_draw(solver: &mut Solver, deal: &Position) -> bool {
    let moves = super::all_moves(deal);
    let solution = solver.solve(&Problem { goal: Goal::Outcome, ..Problem::new(deal, &moves) }, &mut |_| true);
    solution.and_then(|solution| solution.bounds()?.exact()) == Some(Margin(0))
}
