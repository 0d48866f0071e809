//! Which kind of search answers a request.

use sower_rules::{Pit, Variant};

use crate::deepening::{Choice, Ending};
use crate::tree::Goal;
use crate::watch::Watch;
use crate::{Request, Searcher, proof};

/// How much of a limited `solve` goes to the full-width proof. If that fails, the rest buys a good estimate.
const SOLVE_PERCENT: u32 = 80;
/// How much of an ordinary search goes to the full-width proof when few stones are left.
const ENDING_PERCENT: u32 = 20;
const ENDING_NODES: u64 = 1_000_000;

/// Leaves the answer with `watch`. `moves` are those to choose among, in the order that breaks ties.
pub(crate) fn answer(searcher: &mut Searcher, request: &Request, moves: &[Pit], watch: &mut Watch) {
    let max_depth = request.limits.depth.unwrap_or(u32::MAX);
    let choice = Choice { moves, multipv: request.multipv, max_depth, is_announced: true };
    if request.iq > 0 && !request.solve {
        searcher.full_width(Goal::LookAhead, request, Choice { max_depth: max_depth.min(request.iq), ..choice }, watch);
    } else if !proof::recites(searcher, request, choice, watch) {
        search_at_full_strength(searcher, request, choice, watch);
    }
}

fn search_at_full_strength(searcher: &mut Searcher, request: &Request, choice: Choice, watch: &mut Watch) {
    if let Some(stages) = proof::Stages::plan(&searcher.solver, request, watch.budget) {
        proof::run(searcher, stages, request, choice, watch);
    } else if request.solve {
        let share = watch.budget.part(SOLVE_PERCENT);
        let ending = watch.within(share, |watch| searcher.full_width(Goal::Proof, request, choice, watch));
        if ending == Ending::Halted && !watch.is_spent() {
            searcher.selective(request, choice, watch);
        }
    } else if !proves_ending(searcher, request, choice, watch) {
        searcher.selective(request, choice, watch);
    }
}

/// For what the solver doesn't take: Oware, and searches limited by depth or nodes.
fn proves_ending(searcher: &mut Searcher, request: &Request, choice: Choice, watch: &mut Watch) -> bool {
    let position = request.game.position();
    let few_stones = match position.rules().variant() {
        Variant::Kalah | Variant::Avalanche => 24,
        Variant::Oware => 12,
    };
    let share = watch.budget.part(ENDING_PERCENT).at_most(ENDING_NODES);
    let choice = Choice { is_announced: false, ..choice };
    position.stones_in_play() <= few_stones
        && watch.within(share, |watch| searcher.full_width(Goal::Proof, request, choice, watch)) == Ending::Proven
}
