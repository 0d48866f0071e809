//! Oware's tablebase grows a layer at a time, as searches earn it. A layer may be built or read over many moves.

use std::time::Duration;

use sower_board::Ruleset;
use sower_rules::Goal;
use sower_tablebase::{Allowance, is_earned};

use crate::Searcher;
use crate::budget::{Budget, Time};
use crate::params::Request;
use crate::time_manager::TimeManager;

/// What a second of search earns.
const NODES_PER_SECOND: f64 = 2.5e6;
/// A search with no limit earns as much as one of this long.
const ANALYSIS_TIME: Duration = Duration::from_secs(30);
/// A layer that holds the very position may settle it at once, so it is worth this many times more.
const OWN_LAYER_FACTOR: u64 = 4;
/// A search seldom gets as far as the tablebase from more seeds beyond it than this.
const NEAR_SEEDS: usize = 18;
/// How much of a search's time may go to the tablebase, and how much comes first, so that a `stop` gets a fair move.
const GROWTH_PERCENT: u32 = 50;
const FIRST_TRY_PERCENT: u32 = 5;
const FIRST_TRY_NODES: u64 = 100_000;
/// In a `solve` with no limit, each try has this many times the nodes of the last.
const ROUND_FACTOR: u64 = 4;

/// A search that says whether it has settled the request.
type Search = fn(&mut Searcher, Request, &mut TimeManager) -> bool;

/// Runs `search` with as much of the tablebase as the request may use and has earned.
pub(crate) fn with_tablebase(
    searcher: &mut Searcher,
    ruleset: Ruleset,
    request: Request,
    timer: &mut TimeManager,
    search: Search,
) {
    // The process may take a quarter more than `hash`, and building may use that.
    let lent_bytes = searcher.hash_bytes as u64 / 4;
    let buildable = searcher.solver.buildable_layers(ruleset, lent_bytes);
    let growth = Growth { ruleset, request, search, lent_bytes, buildable };
    loop {
        searcher.solver.keep_oware_tablebase(ruleset);
        match timer.budget {
            Budget { time: None, nodes: Some(nodes) } => growth.by_nodes(searcher, nodes, timer),
            Budget { time: None, .. } if request.params.solve => growth.in_rounds(searcher, timer),
            _ => growth.by_time(searcher, timer),
        }
        if !searcher.solver.drop_changed_oware_tablebase() {
            return;
        }
        // Whatever rests on a file that has changed is thrown away, and searched again.
        searcher.forget();
        (timer.known, timer.latest) = Default::default();
    }
}

struct Growth<'a> {
    ruleset: Ruleset,
    request: Request<'a>,
    search: Search,
    lent_bytes: u64,
    /// The layers that the options leave room to build.
    buildable: usize,
}

impl Growth<'_> {
    /// The options and the limit alone decide which layers are read, and not the cache, so that it can be repeated.
    fn by_nodes(&self, searcher: &mut Searcher, nodes: u64, timer: &mut TimeManager) {
        let earned = self.earned_layers(nodes / 2);
        let most_layers = self.useful_layers(earned).min(earned);
        if most_layers > 0 {
            searcher.find_a_move(self.request, timer);
        }
        timer.within(Budget::default(), |timer| {
            self.grow(searcher, most_layers, u64::MAX, &mut || timer.poll().is_ok());
        });
        (self.search)(searcher, Request { most_layers, ..self.request }, timer);
    }

    /// Longer and longer tries take turns with growth, so that a small question never waits for a big tablebase.
    fn in_rounds(&self, searcher: &mut Searcher, timer: &mut TimeManager) {
        let (useful, mut nodes) = (self.useful_layers(self.buildable), FIRST_TRY_NODES);
        searcher.find_a_move(self.request, timer);
        loop {
            let earned = self.earned_layers(nodes);
            let is_last = earned >= useful.min(self.buildable);
            // Which of two equal moves is proven first depends on the layers, and the move for a value must not vary.
            let most_layers = if self.request.params.goal == Goal::Value { earned } else { usize::MAX };
            self.grow(searcher, useful, nodes, &mut || timer.poll().is_ok());
            let budget = Budget::default().at_most(timer.nodes() + nodes);
            if self.try_within(budget, searcher, most_layers, timer) {
                break;
            } else if is_last {
                self.grow(searcher, useful, u64::MAX, &mut || timer.poll().is_ok());
                self.try_within(Budget::default(), searcher, usize::MAX, timer);
                break;
            }
            nodes = nodes.saturating_mul(ROUND_FACTOR);
        }
        // What it leaves in the hash depends on the cache, and would make a later search by nodes vary.
        searcher.selective_table.forget();
        searcher.full_width_table.forget();
    }

    fn by_time(&self, searcher: &mut Searcher, timer: &mut TimeManager) {
        let (whole, useful) = (timer.budget, self.useful_layers(self.buildable));
        let time = whole.time.map_or(ANALYSIS_TIME, Time::usual);
        searcher.oware_nodes = searcher.oware_nodes.saturating_add((time.as_secs_f64() * NODES_PER_SECOND) as u64);
        let earned = searcher.oware_nodes.saturating_mul(if useful <= self.buildable { OWN_LAYER_FACTOR } else { 1 });

        // There is work to do on another layer just if the tablebase asks whether to go on with it.
        let mut has_work = false;
        self.grow(searcher, useful, earned, &mut || {
            has_work = true;
            false
        });
        if has_work {
            if self.try_within(whole.part(FIRST_TRY_PERCENT).at_most(FIRST_TRY_NODES), searcher, usize::MAX, timer) {
                return;
            }
            timer.within(Budget { nodes: None, ..whole.part(GROWTH_PERCENT) }, |timer| {
                self.grow(searcher, useful, earned, &mut || timer.poll().is_ok());
            });
        }
        if !(has_work && timer.is_spent()) {
            (self.search)(searcher, Request { most_layers: usize::MAX, ..self.request }, timer);
        }
    }

    /// Says whether the whole search is over.
    fn try_within(&self, budget: Budget, searcher: &mut Searcher, most_layers: usize, timer: &mut TimeManager) -> bool {
        let request = Request { most_layers, ..self.request };
        let is_over = timer.within(budget, |timer| (self.search)(searcher, request, timer)) || timer.is_spent();
        if !is_over {
            // Its guesses would hide what new layers prove.
            searcher.full_width_table.forget();
        }
        is_over
    }

    /// The layers up to that of the position, or none if a tablebase of `layers` is too far below it.
    fn useful_layers(&self, layers: usize) -> usize {
        let in_play = usize::from(self.request.params.game.position().stones_in_play());
        if in_play < layers + NEAR_SEEDS { in_play + 1 } else { 0 }
    }

    fn earned_layers(&self, nodes: u64) -> usize {
        (0..self.buildable).take_while(|&seeds| is_earned(self.ruleset, seeds, nodes)).count()
    }

    fn grow(&self, searcher: &mut Searcher, layers: usize, saved_nodes: u64, carry_on: &mut dyn FnMut() -> bool) {
        let (threads, scratch_bytes) = (self.request.params.threads, self.lent_bytes);
        let allowance = Allowance { saved_nodes, threads, deadline: None, scratch_bytes, waits: true, carry_on };
        searcher.solver.grow_oware_tablebase(layers, allowance);
    }
}
