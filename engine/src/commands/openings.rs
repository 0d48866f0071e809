//! Balanced starting positions for matches: random play from the start, sifted by a proof or a search.

use std::io::{self, Write};

use clap::{Args, value_parser};
use sower_rules::{Bounds, Fen, Game, Goal, Margin, Position};
use sower_search::{Control, Limits, SearchParams, Searcher};
use sower_solver::{Problem, Solver};
use sower_tablebase::DEFAULT_TABLEBASE_BYTES;

use super::common::random_openings;
use crate::Failure;
use crate::flags::{self, OptionFlags};

const HASH_MEBIBYTES: usize = 64;
/// A quick look takes this fraction of the nodes, and throws out a position that is more than `SLACK` beyond the margin.
const QUICK_LOOK: u64 = 16;
const SLACK: i32 = 200;
/// A proof is tried if it is expected to take at most this many times `--nodes`, and is given up at `PROOF_LIMIT`
/// times.
const CHEAP_PROOF: f64 = 4.0;
const PROOF_LIMIT: u64 = 8;
/// Under some rules proofs take far longer than expected, so no more are tried after this many have been given up.
const MAX_FAILED_PROOFS: u32 = 3;
/// The hunt is given up after this many random lines in a row have brought no opening.
const MAX_MISSES: usize = 2000;

#[derive(Args)]
#[command(args = flags::only(&flags::BOARD))]
pub(crate) struct Openings {
    /// How many positions to write
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// How many random sowings lead to each
    #[arg(long, default_value_t = 6, value_parser = value_parser!(u32).range(0..=100))]
    sowings: u32,
    /// The largest lead, for either side, that counts as balanced
    #[arg(long, value_name = "STONES", default_value_t = 2, value_parser = value_parser!(u16).range(0..=960))]
    margin: u16,
    /// The size of the search that judges each position
    #[arg(long, default_value_t = 500_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Another seed gives other positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    flags: OptionFlags,
}

impl Openings {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let start = self.flags.options().start();
        let mut searcher = Searcher::new(HASH_MEBIBYTES)?;
        // It reads no cached table, so its proofs take the same nodes on every machine.
        let mut solver = Solver::new(HASH_MEBIBYTES << 20, DEFAULT_TABLEBASE_BYTES);
        let mut failed_proofs = 0;
        let mut is_balanced = |position: &Position| {
            let is_cheap = Solver::effort(position).is_some_and(|effort| effort <= CHEAP_PROOF * self.nodes as f64);
            let proof =
                (is_cheap && failed_proofs < MAX_FAILED_PROOFS).then(|| self.prove_balance(position, &mut solver));
            failed_proofs += u32::from(proof == Some(None));
            proof.flatten().unwrap_or_else(|| self.seems_balanced(*position, &mut searcher))
        };
        let (mut tries, count) = (random_openings(start, self.sowings, self.seed), self.count);
        let mut out = io::stdout().lock();
        for written in 0..count {
            let opening = tries.by_ref().take(MAX_MISSES).flatten().find(|next| is_balanced(next.position()));
            let opening = opening.ok_or_else(|| {
                format!("found only {written} of {count} openings; try more --sowings or a wider --margin")
            })?;
            match opening.moves() {
                // A FEN can't say that a swap is still to come.
                [first] if start.rules().pie => writeln!(out, "{} moves {first}", Fen::from(&start))?,
                _ => writeln!(out, "{}", Fen::from(opening.position()))?,
            }
        }
        Ok(())
    }

    /// Whether the value is within the margin. `None` if the proof takes too long.
    fn prove_balance(&self, position: &Position, solver: &mut Solver) -> Option<bool> {
        let (moves, mut nodes_left): (Vec<_>, _) =
            (position.legal_moves().iter().collect(), self.nodes.saturating_mul(PROOF_LIMIT));
        let mut reaches = |target: i32| {
            let goal = Goal::Target(Margin(target));
            let solution = solver.solve(&Problem { goal, ..Problem::new(position, &moves) }, &mut |nodes| {
                nodes_left = nodes_left.saturating_sub(nodes);
                nodes_left > 0
            });
            solution?.bounds().filter(|&bounds| goal.is_settled(bounds)).map(|Bounds { lower, .. }| lower.0 >= target)
        };
        let margin = i32::from(self.margin);
        Some(reaches(-margin)? && !reaches(margin + 1)?)
    }

    fn seems_balanced(&self, position: Position, searcher: &mut Searcher) -> bool {
        let game = Game::new(position);
        let mut is_within = |centistones, nodes: u64| {
            // A search that is limited only by nodes gives the same answer on every machine.
            let limits = Limits { nodes: Some(nodes.max(1)), ..Limits::default() };
            searcher.forget();
            let report =
                searcher.search(&SearchParams { limits, ..SearchParams::new(&game) }, &Control::default(), &mut |_| {});
            report.lines.first().is_some_and(|line| line.score.centistones.abs() <= centistones)
        };
        let margin = 100 * i32::from(self.margin);
        is_within(margin + SLACK, self.nodes / QUICK_LOOK) && is_within(margin, self.nodes)
    }
}
