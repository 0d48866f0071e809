//! Oware's tablebase grows a layer at a time, as searches earn it. A layer may be built or read over many moves.

use std::time::Duration;

use sower_board::Ruleset;
use sower_tablebase::{Allowance, is_earned};

use crate::Searcher;
use crate::budget::Budget;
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
/// In a `solve` with no limit, each try has this many times the nodes of the last, and earns that many times its own.
const ROUND_FACTOR: u64 = 4;

/// Runs `search` with as much of the tablebase as the request may use and has earned. `search` says whether it has
/// settled the request.
pub(crate) fn with_tablebase(
    searcher: &mut Searcher,
    ruleset: Ruleset,
    request: Request,
    timer: &mut TimeManager,
    search: impl Fn(&mut Searcher, Request, &mut TimeManager) -> bool,
) {
    let growth = Growth { ruleset, request, is_counted: timer.budget.time.is_none() && timer.budget.nodes.is_some() };
    loop {
        searcher.solver.keep_endings(ruleset);
        if let Some(nodes) = timer.budget.nodes.filter(|_| growth.is_counted) {
            let layers = growth.grow_for_nodes(searcher, nodes, timer);
            search(searcher, Request { layers, ..request }, timer);
        } else {
            growth.search_and_grow(searcher, timer, &search);
        }
        if !searcher.solver.drop_changed_endings() {
            break;
        }
        // Whatever rests on a file that has changed is thrown away, and searched again.
        searcher.forget();
        timer.known = None;
    }
    // What an unlimited proof leaves in the hash depends on the cache, and would make a later search by nodes vary.
    if request.params.solve && timer.budget == Budget::default() {
        searcher.selective_table.forget();
        searcher.full_width_table.forget();
    }
}

struct Growth<'a> {
    ruleset: Ruleset,
    request: Request<'a>,
    is_counted: bool,
}

impl Growth<'_> {
    /// Gives the layers that a search of so many `nodes` reads. The options and the limit alone decide that, and not the
    /// cache, so that the search can be repeated.
    fn grow_for_nodes(&self, searcher: &mut Searcher, nodes: u64, timer: &TimeManager) -> usize {
        let fitting = searcher.solver.buildable_layers(self.ruleset, lent_bytes(searcher)).min(self.layers_in_play());
        let earned = (0..fitting).take_while(|&seeds| is_earned(self.ruleset, seeds, nodes / 2)).count();
        let layers = if self.layers_in_play() > earned + NEAR_SEEDS { 0 } else { earned };
        self.grow(searcher, layers, u64::MAX, &mut || !timer.control.is_stopped());
        layers
    }

    fn search_and_grow(
        &self,
        searcher: &mut Searcher,
        timer: &mut TimeManager,
        search: impl Fn(&mut Searcher, Request, &mut TimeManager) -> bool,
    ) {
        let (request, whole) = (Request { layers: usize::MAX, ..self.request }, timer.budget);
        let (buildable, mut layers) =
            (searcher.solver.buildable_layers(self.ruleset, lent_bytes(searcher)), self.layers_in_play());
        if layers > buildable + NEAR_SEEDS {
            layers = 0;
        }
        let time = whole.time.map_or(ANALYSIS_TIME, |time| time.aim.unwrap_or(time.most));
        searcher.oware_nodes = searcher.oware_nodes.saturating_add((time.as_secs_f64() * NODES_PER_SECOND) as u64);
        let has_rounds = request.params.solve && whole.time.is_none();
        let by_time = searcher.oware_nodes.saturating_mul(if layers <= buildable { OWN_LAYER_FACTOR } else { 1 });

        let mut nodes = FIRST_TRY_NODES;
        while self.can_grow(searcher, layers, if has_rounds { u64::MAX } else { by_time }) {
            let first_try = whole.part(FIRST_TRY_PERCENT).at_most(timer.nodes() + nodes);
            if timer.within(first_try, |timer| search(searcher, request, timer)) || timer.is_spent() {
                return;
            }
            nodes = nodes.saturating_mul(ROUND_FACTOR);
            timer.within(Budget { nodes: None, ..whole.part(GROWTH_PERCENT) }, |timer| {
                self.grow(searcher, layers, if has_rounds { nodes } else { by_time }, &mut || timer.poll().is_ok());
            });
            if timer.is_spent() {
                return;
            }
            // Its guesses from before the new layers would hide what those prove.
            searcher.full_width_table.forget();
            if !has_rounds {
                break;
            }
        }
        search(searcher, request, timer);
    }

    /// The layers up to that of the position.
    fn layers_in_play(&self) -> usize {
        usize::from(self.request.params.game.position().stones_in_play()) + 1
    }

    /// Whether there is work to do on another layer, which shows in its asking whether to go on.
    fn can_grow(&self, searcher: &mut Searcher, layers: usize, saved_nodes: u64) -> bool {
        let mut has_asked = false;
        self.grow(searcher, layers, saved_nodes, &mut || {
            has_asked = true;
            false
        });
        has_asked
    }

    fn grow(&self, searcher: &mut Searcher, layers: usize, saved_nodes: u64, carry_on: &mut dyn FnMut() -> bool) {
        let (threads, waits) = (self.request.params.threads, self.is_counted);
        let allowance =
            Allowance { saved_nodes, threads, deadline: None, scratch_bytes: lent_bytes(searcher), waits, carry_on };
        searcher.solver.grow_endings(layers, allowance);
    }
}

/// The process may take a quarter more than `hash`, and building may use that.
fn lent_bytes(searcher: &Searcher) -> u64 {
    searcher.hash_bytes as u64 / 4
}
