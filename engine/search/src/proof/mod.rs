//! The solver's part in a search. It takes turns with the selective search, so there is always a good move to give.

mod blend;
mod stages;

use sower_rules::Move;
use sower_solver::{Monitor, NewBound, Problem, Solution, Solver};
use stages::GLANCE_NODES;
pub(crate) use stages::Stages;

use crate::budget::Budget;
use crate::deepening::{Choice, Ending};
use crate::report::STONE;
use crate::watch::Watch;
use crate::{Certainty, Line, Request, Score, Searcher};

/// In a bigger proof, showing that no pit nearer the store is as good adds about a tenth, so it is left out.
const COSTLY_EFFORT: f64 = 1e5;

/// Leaves the answer with `watch`.
pub(crate) fn run(searcher: &mut Searcher, stages: Stages, request: &Request, choice: Choice, watch: &mut Watch) {
    let is_repeatable = watch.budget.time.is_none() && !stages.is_isolated;
    take_turns(searcher, stages, request, choice, watch);
    // How far the selective search went depends on the cache, which must not show in a later search.
    if is_repeatable && request.solve {
        searcher.estimates.forget();
    }
}

fn take_turns(searcher: &mut Searcher, stages: Stages, request: &Request, choice: Choice, watch: &mut Watch) {
    let moves = moves(choice);
    let problem = problem(searcher, request, choice, &moves);
    // The selective search has half of the hash, but a proof that is asked for leaves little to it.
    searcher.solver.set_hash_limit(searcher.hash_bytes / if request.solve { 1 } else { 2 });
    let mut isolated = stages.is_isolated.then(|| searcher.solver.isolated());
    let mut prove = |searcher: &mut Searcher, budget: Budget, watch: &mut Watch| {
        watch.within(budget, |watch| {
            let problem = Problem { deadline: watch.deadline(), ..problem };
            let mut relay = Relay::new(watch, problem.ranks, request.solve);
            let solution = isolated.as_mut().unwrap_or(&mut searcher.solver).solve(&problem, &mut relay);
            solution.inspect(|solution| relay.record(solution))
        })
    };

    // Until there is a move to play, nothing can end a search.
    let first_look = Choice { max_depth: 1, is_announced: false, ..choice };
    searcher.selective(&Request { threads: 1, ..*request }, first_look, watch);
    if let Some(budget) = stages.prelude {
        watch.within(budget, |watch| searcher.selective(request, choice, watch));
    }
    let glimpse = prove(searcher, stages.glance, watch);
    if watch.is_spent() || glimpse.as_ref().is_some_and(|solution| solution.is_finished) {
        return;
    }
    if glimpse.as_ref().is_some_and(|solution| solution.ranked == problem.ranks) {
        // Only ties and lines are left.
        prove(searcher, stages.proof.unwrap_or(stages.estimate), watch);
        return;
    }
    let ending = watch.within(stages.estimate, |watch| searcher.selective(request, choice, watch));
    if ending == Ending::Proven && !request.solve {
        return;
    }
    if let Some(solution) = &glimpse {
        Relay::new(watch, problem.ranks, request.solve).record(solution);
    }
    if let Some(budget) = stages.proof.filter(|_| !watch.is_spent()) {
        prove(searcher, budget, watch);
    }
}

/// Gives the book's answer, if it has one. A search of some depth or nodes is asked for as just that, and gets none.
pub(crate) fn recites(searcher: &Searcher, request: &Request, choice: Choice, watch: &mut Watch) -> bool {
    let is_measured = !request.solve && (request.limits.depth.is_some() || request.limits.nodes.is_some());
    let solution = Solver::probe_book(&problem(searcher, request, choice, &moves(choice))).filter(|_| !is_measured);
    solution.map(|solution| Relay::new(watch, 1, false).record(&solution)).is_some()
}

fn moves(choice: Choice) -> Vec<Move> {
    choice.moves.iter().map(|&pit| pit.into()).collect()
}

fn problem<'a>(searcher: &Searcher, request: &Request<'a>, choice: Choice, moves: &'a [Move]) -> Problem<'a> {
    let is_costly = choice.multipv == 1 && Solver::effort(request.game.position()) > Some(COSTLY_EFFORT);
    Problem {
        keeps_order: searcher.shuffles_ties || !is_costly,
        ranks: choice.multipv.clamp(1, choice.moves.len()),
        threads: request.threads,
        uses_book: request.own_book,
        ..Problem::new(request.game.position(), moves)
    }
}

/// Passes the solver's progress on to a watch.
struct Relay<'a, 'w> {
    watch: &'a mut Watch<'w>,
    ranks: usize,
    /// What the watch held before, from the selective search.
    estimates: Vec<Line>,
    depth: u32,
    shows_bounds: bool,
    ranked: usize,
}

impl<'a, 'w> Relay<'a, 'w> {
    fn new(watch: &'a mut Watch<'w>, ranks: usize, shows_bounds: bool) -> Self {
        let (estimates, depth) = (watch.latest().lines.clone(), watch.latest().depth);
        Self { watch, ranks, estimates, depth, shows_bounds, ranked: 0 }
    }

    fn record(&mut self, solution: &Solution) {
        let traced = solution.root_moves[..solution.ranked].iter().map(|root_move| root_move.line.len() as u32);
        self.watch.record(traced.fold(self.depth, u32::max), blend::lines(solution, &self.estimates, self.ranks));
    }

    /// The proven ranks, and the bound that has just moved on the next.
    fn record_bound(&mut self, solution: &Solution, bound: NewBound) {
        let (margin, certainty) = match bound {
            NewBound::AtLeast(margin) => (margin, Certainty::AtLeast),
            NewBound::AtMost(margin) => (margin, Certainty::AtMost),
        };
        let score = Score { centistones: margin.0 * STONE, certainty };
        let bound = Line { score, moves: solution.root_moves[solution.ranked].line.clone() };
        self.watch.record(self.depth, blend::proven(solution).chain([bound]).collect());
    }
}

impl Monitor for Relay<'_, '_> {
    fn carry_on(&mut self, nodes: u64) -> bool {
        self.watch.count(nodes);
        self.watch.poll().is_ok()
    }

    /// A quick proof gives only its result, and the last rank is left to the final report.
    fn narrowed(&mut self, solution: &Solution, bound: NewBound) {
        let has_ranked = std::mem::replace(&mut self.ranked, solution.ranked) < solution.ranked;
        if self.watch.nodes() <= GLANCE_NODES || solution.ranked == self.ranks {
            return;
        }
        if has_ranked {
            self.record(solution);
            self.watch.announce();
        } else if self.shows_bounds {
            self.record_bound(solution, bound);
            self.watch.announce();
        }
    }
}
