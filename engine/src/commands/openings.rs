//! Balanced starting positions for matches: random play from the start, sifted by a proof or a search.

use std::io::{self, Write};

use clap::{Args, value_parser};
use sower_board::Ruleset;
use sower_rules::{Fen, Game, Goal, Margin, Position};
use sower_search::{Control, Limits, SearchParams, Searcher};
use sower_solver::Solver;

use super::common::random_openings;
use super::machine::{Machine, resource_flags};
use super::team::{Desk, Team};
use crate::Failure;
use crate::flags::{self, OptionFlags};
use crate::interrupt::Interrupt;

/// The hash of the estimates. It is fixed, because they would differ with it.
const HASH_MEBIBYTES: usize = 64;
/// A quick look takes this fraction of the nodes, and throws out a position that is more than `SLACK` beyond the margin.
const QUICK_LOOK: u64 = 16;
const SLACK: i32 = 200;
/// A position is proven if that is expected to take at most this many times `--nodes`. The proof has no limit, since
/// its length depends on the machine and its answer must not.
const CHEAP_PROOF: f64 = 4.0;
/// The hunt is given up after this many random lines in a row have brought no opening.
const MAX_MISSES: usize = 2000;

#[derive(Args, Clone)]
#[command(args = flags::only(&flags::BOARD), args = resource_flags())]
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
        let tries = random_openings(start, self.sowings, self.seed).map(move |next| (Ruleset::of(&start), next));
        let mut verdicts = Team::start(Machine::new(&self.flags, None, None), &Interrupt::default(), tries, || {
            let (openings, mut estimator) = (self.clone(), Searcher::new(HASH_MEBIBYTES)?);
            Ok(move |next: Option<Game>, mut desk: Desk<Option<Game>>| {
                let balanced = next.filter(|next| openings.is_balanced(next.position(), &mut desk, &mut estimator));
                let _ = desk.results.send(balanced);
            })
        })?;
        let (mut out, count) = (io::stdout().lock(), self.count);
        for written in 0..count {
            let opening = verdicts.by_ref().take(MAX_MISSES).flatten().next();
            let opening = opening.ok_or_else(|| {
                format!("found only {written} of {count} openings; try more --sowings or a wider --margin")
            })?;
            match opening.moves() {
                // A FEN can't say that a swap is still to come.
                [first] if start.rules().pie => writeln!(out, "{} moves {first}", Fen::from(&start))?,
                _ => writeln!(out, "{}", Fen::from(opening.position()))?,
            }
        }
        verdicts.dismiss();
        Ok(())
    }

    fn is_balanced<T>(&self, position: &Position, desk: &mut Desk<T>, estimator: &mut Searcher) -> bool {
        if !Solver::effort(position).is_some_and(|effort| effort <= CHEAP_PROOF * self.nodes as f64) {
            return self.seems_balanced(*position, estimator);
        }
        let (game, margin) = (Game::new(*position), i32::from(self.margin));
        let mut reaches = |target: i32| {
            let params = SearchParams { solve: true, goal: Goal::Target(Margin(target)), ..SearchParams::new(&game) };
            let bounds = desk.searcher.search(&params, desk.control, &mut |_| {}).bounds();
            bounds.is_some_and(|bounds| bounds.lower.0 >= target)
        };
        reaches(-margin) && !reaches(margin + 1)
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
