//! Which kind of search answers a request.

use sower_rules::Position;

use crate::alpha_beta::Purpose;
use crate::iterative_deepening::{RootChoice, Termination};
use crate::searches::Searches;
use crate::time_manager::TimeManager;
use crate::transposition::HashSplit;
use crate::{SearchParams, proof};

/// How much of a limited `solve` goes to the full-width proof. If that fails, the rest buys a good estimate.
const SOLVE_PERCENT: u32 = 80;
/// How much of an ordinary search goes to the full-width proof when few stones are left.
const ENDING_PERCENT: u32 = 20;
const ENDING_NODES: u64 = 1_000_000;

/// Leaves the answer with `timer`.
pub(crate) fn answer(searches: &mut Searches, params: &SearchParams, choice: RootChoice, timer: &mut TimeManager) {
    if params.iq > 0 && !params.solve {
        searches.full_width(
            Purpose::LookAhead,
            params,
            RootChoice { max_depth: choice.max_depth.min(params.iq), ..choice },
            timer,
        );
    } else if !proof::probe_book(params, choice, timer) {
        search_at_full_strength(searches, params, choice, timer);
    }
}

fn search_at_full_strength(
    searches: &mut Searches,
    params: &SearchParams,
    choice: RootChoice,
    timer: &mut TimeManager,
) {
    if let Some(stages) = proof::Stages::plan(&searches.solver, params, timer.budget) {
        proof::run(searches, stages, params, choice, timer);
    } else if params.solve {
        let share = timer.budget.part(SOLVE_PERCENT);
        let proof = RootChoice { goal: Some(params.goal), ..choice };
        let termination = timer.within(share, |timer| searches.full_width(Purpose::Proof, params, proof, timer));
        if termination == Termination::Stopped && !timer.is_spent() {
            searches.selective(params, choice, timer);
        }
    } else if !has_few_stones(params.game.position()) {
        searches.split_hash(HashSplit::PLAY);
        searches.selective(params, choice, timer);
    } else if !proves_ending(searches, params, choice, timer) {
        searches.selective(params, choice, timer);
    }
}

/// Whether a full-width proof is worth a try.
fn has_few_stones(position: &Position) -> bool {
    let (stones, pits) = (u32::from(position.stones_in_play()), 2 * position.width() as u32);
    if !position.rules().can_repeat() {
        return stones <= 24;
    }
    // Where stones can go round for ever, a proof may visit every way to lay them out.
    let layouts: f64 = (1..pits).map(|nth| f64::from(stones + nth) / f64::from(nth)).product();
    stones <= 12 || layouts <= ENDING_NODES as f64
}

/// For what the solver doesn't take: Oware, and searches limited by depth or nodes.
fn proves_ending(searches: &mut Searches, params: &SearchParams, choice: RootChoice, timer: &mut TimeManager) -> bool {
    let share = timer.budget.part(ENDING_PERCENT).at_most(ENDING_NODES);
    let choice = RootChoice { is_announced: false, ..choice };
    timer.within(share, |timer| searches.full_width(Purpose::Proof, params, choice, timer)) == Termination::Proven
}
