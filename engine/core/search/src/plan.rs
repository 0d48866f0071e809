//! Which kind of search answers a request.

use sower_board::Ruleset;
use sower_rules::Position;

use crate::params::Request;
use crate::time_manager::TimeManager;
use crate::transposition::HashSplit;
use crate::{Control, Report, SearchParams, Searcher, book, endings, lazy_smp, proof};

/// How much of a limited `solve` goes to the full-width proof. If that fails, the rest buys a good estimate.
const SOLVE_PERCENT: u32 = 80;
/// How much of an ordinary search goes to the full-width proof when few stones are left.
const ENDING_PERCENT: u32 = 20;
const ENDING_NODES: u64 = 1_000_000;
/// That proof is also tried so many seeds above Oware's tablebase.
const PROVABLE_CAPTURES: u16 = 6;
/// Where only one move is sure to keep the result, it is searched for this much of the time, and only to give it a score.
const FORCED_PERCENT: u32 = 10;

impl Searcher {
    /// Searches until a limit, a proof or `control` ends it, and always finds a move if there is one. `observer` sees
    /// the progress, at least about once a second; the final report is returned instead.
    pub fn search(&mut self, params: &SearchParams, control: &Control, observer: &mut dyn FnMut(&Report)) -> Report {
        let params = SearchParams { threads: lazy_smp::usable_threads(params.threads), ..*params };
        let mut timer = TimeManager::new(&params, control, observer);
        let (moves, random_move) = self.candidates(&params);
        if !moves.is_empty() {
            answer(self, Request { is_shuffled: self.shuffles_ties, ..Request::new(params, &moves) }, &mut timer);
        }
        Report { random_move, ..timer.report() }
    }
}

/// Leaves the answer with `timer`.
fn answer(searcher: &mut Searcher, request: Request, timer: &mut TimeManager) {
    let params = &request.params;
    if params.is_look_ahead() {
        let _ = searcher.full_width(Request { max_depth: request.max_depth.min(params.iq), ..request }, timer);
    } else if !proof::probe_book(request, timer) && !book::probe(request, timer) {
        search_at_full_strength(searcher, request, timer);
    }
}

fn search_at_full_strength(searcher: &mut Searcher, request: Request, timer: &mut TimeManager) {
    let (params, position) = (&request.params, request.params.game.position());
    if let Some(stages) = proof::Stages::plan(&searcher.solver, params, timer.budget) {
        proof::run(searcher, stages, request, timer);
    } else if let Some(ruleset) = Ruleset::of_oware(position).filter(|_| params.limits.depth.is_none()) {
        endings::with_tablebase(searcher, ruleset, request, timer, search_without_solver);
    } else {
        search_without_solver(searcher, request, timer);
    }
}

/// Says whether it ended with a proof of all that was asked.
fn search_without_solver(searcher: &mut Searcher, request: Request, timer: &mut TimeManager) -> bool {
    let (params, position) = (&request.params, request.params.game.position());
    let is_near_tablebase = searcher.probe(request).reaches(position.stones_in_play(), PROVABLE_CAPTURES);
    if is_near_tablebase {
        timer.within(timer.part_of_rest(ENDING_PERCENT), |timer| {
            endings::judge_moves(searcher.probe(request), request, timer);
        });
    }
    if params.solve {
        let (share, proof) = (timer.part_of_rest(SOLVE_PERCENT), Request { tests_goal: true, ..request });
        let outcome = timer.within(share, |timer| searcher.full_width(proof, timer));
        if outcome.is_err() && !timer.is_spent() {
            searcher.selective(request, timer);
        }
        return outcome == Ok(true);
    } else if is_near_tablebase || has_few_stones(position) {
        // This proves the endings that the solver doesn't take: other games', and those of searches by depth or nodes.
        let share = timer.part_of_rest(ENDING_PERCENT).at_most(timer.nodes() + ENDING_NODES);
        let proof = Request { is_announced: false, tests_goal: is_near_tablebase, ..request };
        if timer.within(share, |timer| searcher.full_width(proof, timer)) == Ok(true) {
            return true;
        }
    } else {
        searcher.split_hash(HashSplit::PLAY);
    }
    let moves = endings::keeping_moves(searcher, request, timer);
    // With no move to play nothing can end a search, so it chooses one of these however late it is.
    timer.latest.lines.retain(|line| moves.contains(&line.moves[0]));
    let is_forced = moves.len() == 1 && request.moves.len() > 1;
    let budget = if is_forced { timer.part_of_rest(FORCED_PERCENT) } else { timer.budget };
    timer.within(budget, |timer| searcher.selective(Request { moves: &moves, ..request }, timer));
    false
}

/// Whether a full-width proof is worth a try.
fn has_few_stones(position: &Position) -> bool {
    let (stones, pits) = (u32::from(position.stones_in_play()), 2 * position.width() as u32);
    if !position.can_repeat() {
        return stones <= 24;
    }
    // Where stones can go round for ever, a proof may visit every way to lay them out.
    let layouts: f64 = (1..pits).map(|nth| f64::from(stones + nth) / f64::from(nth)).product();
    stones <= 12 || layouts <= ENDING_NODES as f64
}
