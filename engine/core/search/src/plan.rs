//! Which kind of search answers a request.

use sower_rules::{Move, Position};

use crate::iterative_deepening::{Choice, Termination};
use crate::time_manager::TimeManager;
use crate::transposition::Shares;
use crate::tree::Purpose;
use crate::{SearchParams, Searcher, proof};

/// How much of a limited `solve` goes to the full-width proof. If that fails, the rest buys a good estimate.
const SOLVE_PERCENT: u32 = 80;
/// How much of an ordinary search goes to the full-width proof when few stones are left.
const ENDING_PERCENT: u32 = 20;
const ENDING_NODES: u64 = 1_000_000;

/// Leaves the answer with `timer`. `moves` are those to choose among, in the order that breaks ties.
pub(crate) fn answer(searcher: &mut Searcher, params: &SearchParams, moves: &[Move], timer: &mut TimeManager) {
    let max_depth = params.limits.depth.unwrap_or(u32::MAX);
    let choice = Choice { moves, multipv: params.multipv, max_depth, is_announced: true, goal: None };
    if params.iq > 0 && !params.solve {
        searcher.full_width(
            Purpose::LookAhead,
            params,
            Choice { max_depth: max_depth.min(params.iq), ..choice },
            timer,
        );
    } else if !proof::probe_book(searcher, params, choice, timer) {
        search_at_full_strength(searcher, params, choice, timer);
    }
}

fn search_at_full_strength(searcher: &mut Searcher, params: &SearchParams, choice: Choice, timer: &mut TimeManager) {
    if let Some(stages) = proof::Stages::plan(&searcher.solver, params, timer.budget) {
        proof::run(searcher, stages, params, choice, timer);
    } else if params.solve {
        let share = timer.budget.part(SOLVE_PERCENT);
        let proof = Choice { goal: Some(params.goal), ..choice };
        let termination = timer.within(share, |timer| searcher.full_width(Purpose::Proof, params, proof, timer));
        if termination == Termination::Stopped && !timer.is_spent() {
            searcher.selective(params, choice, timer);
        }
    } else if !has_few_stones(params.game.position()) {
        searcher.share_hash(Shares::PLAY);
        searcher.selective(params, choice, timer);
    } else if !proves_ending(searcher, params, choice, timer) {
        searcher.selective(params, choice, timer);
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
fn proves_ending(searcher: &mut Searcher, params: &SearchParams, choice: Choice, timer: &mut TimeManager) -> bool {
    let share = timer.budget.part(ENDING_PERCENT).at_most(ENDING_NODES);
    let choice = Choice { is_announced: false, ..choice };
    timer.within(share, |timer| searcher.full_width(Purpose::Proof, params, choice, timer)) == Termination::Proven
}
