//! The solver's part in a search. It takes turns with the selective search, so there is always a good move to give.

mod blend;
mod stages;

use sower_rules::Margin;
use sower_solver::{Footprint, Monitor, NewBound, Problem, Solution, Solver};
use stages::SHORT_PROOF_NODES;
pub(crate) use stages::Stages;

use crate::budget::Budget;
use crate::known::COSTLY_EFFORT;
use crate::params::Request;
use crate::report::STONE;
use crate::time_manager::TimeManager;
use crate::transposition::HashSplit;
use crate::{Certainty, Line, Score, SearchParams, Searcher};

/// Leaves the answer with `timer`.
pub(crate) fn run(searcher: &mut Searcher, stages: Stages, request: Request, timer: &mut TimeManager) {
    let is_repeatable = timer.budget.time.is_none() && !stages.is_isolated;
    take_turns(searcher, stages, request, timer);
    // How far the selective search got depends on which tablebases were cached. Its entries are dropped, so that a
    // later search gives the same answer on every machine.
    if is_repeatable && request.params.solve {
        searcher.selective_table.forget();
    }
}

fn take_turns(searcher: &mut Searcher, stages: Stages, request: Request, timer: &mut TimeManager) {
    let (params, problem) = (request.params, problem(request));
    timer.begin_proof(request);
    searcher.split_hash(if params.solve { HashSplit::SOLVE } else { HashSplit::PLAY });
    let mut isolated = stages.is_isolated.then(|| searcher.solver.isolated());
    if stages.is_isolated {
        searcher.split_hash(HashSplit::SOLVE_APART);
    }
    let mut prove = |searcher: &mut Searcher, budget: Budget, timer: &mut TimeManager| {
        timer.within(budget, |timer| {
            let estimate = timer.latest.lines.first().map(|line| Margin(line.score.centistones.div_euclid(STONE)));
            let problem = Problem { deadline: timer.deadline(), estimate, ..problem };
            let mut monitor = SolverMonitor::new(timer, problem.ranks, params.solve);
            let solution = isolated.as_mut().unwrap_or(&mut searcher.solver).solve(&problem, &mut monitor);
            solution.inspect(|solution| monitor.record(solution))
        })
    };

    searcher.find_a_move(request, timer);
    if let Some(budget) = stages.early_estimate {
        timer.within(budget, |timer| searcher.selective(request, timer));
    }
    let partial = prove(searcher, stages.short_proof, timer);
    if timer.is_spent() || partial.as_ref().is_some_and(|solution| solution.is_finished) {
        return;
    }
    if partial.as_ref().is_some_and(|solution| solution.ranked == problem.ranks) {
        // Every rank is proven, and the solver has only to break ties and trace lines.
        prove(searcher, stages.proof.unwrap_or(stages.estimate), timer);
        return;
    }
    timer.within(stages.estimate, |timer| searcher.selective(request, timer));
    if let Some(solution) = &partial {
        SolverMonitor::new(timer, problem.ranks, params.solve).record(solution);
    }
    if let Some(budget) = stages.proof.filter(|_| !timer.is_spent()) {
        prove(searcher, budget, timer);
    }
}

/// Records the book's answer, and says whether it had one. A search that is limited by depth or nodes skips the book.
pub(crate) fn probe_book(request: Request, timer: &mut TimeManager) -> bool {
    let SearchParams { solve, limits, .. } = request.params;
    let is_measured = !solve && limits.is_measured();
    let solution = Solver::probe_book(&problem(request)).filter(|_| !is_measured);
    solution.map(|solution| SolverMonitor::new(timer, solution.ranked, false).record(&solution)).is_some()
}

fn problem(request: Request<'_>) -> Problem<'_> {
    let Request { params, moves, is_shuffled, .. } = request;
    let is_costly = params.multipv == 1 && Solver::effort(params.game.position()) > Some(COSTLY_EFFORT);
    Problem {
        keeps_order: is_shuffled || !is_costly,
        ranks: request.ranks(),
        goal: params.goal,
        threads: params.threads,
        uses_book: params.own_book,
        ..Problem::new(params.game.position(), moves)
    }
}

/// Passes the solver's progress on to the time manager.
struct SolverMonitor<'a, 'w> {
    timer: &'a mut TimeManager<'w>,
    ranks: usize,
    /// The selective search's lines, from before the solver began.
    estimates: Vec<Line>,
    depth: u32,
    shows_bounds: bool,
    ranked: usize,
}

impl<'a, 'w> SolverMonitor<'a, 'w> {
    fn new(timer: &'a mut TimeManager<'w>, ranks: usize, shows_bounds: bool) -> Self {
        let (estimates, depth) = (timer.latest.lines.clone(), timer.latest.depth);
        Self { timer, ranks, estimates, depth, shows_bounds, ranked: 0 }
    }

    fn learn(&mut self, solution: &Solution) {
        if let Some(known) = &mut self.timer.known {
            solution.root_moves.iter().for_each(|root_move| known.learn(&root_move.line, root_move.bounds));
        }
    }

    fn record(&mut self, solution: &Solution) {
        self.learn(solution);
        let traced = solution.root_moves[..solution.ranked].iter().map(|root_move| root_move.line.len() as u32);
        self.timer.record(traced.fold(self.depth, u32::max), blend::lines(solution, &self.estimates, self.ranks));
    }

    /// Records the proven ranks, and then the new bound on the next rank.
    fn record_bound(&mut self, solution: &Solution, bound: NewBound) {
        let (margin, certainty) = match bound {
            NewBound::AtLeast(margin) => (margin, Certainty::AtLeast),
            NewBound::AtMost(margin) => (margin, Certainty::AtMost),
        };
        let score = Score { centistones: margin.0 * STONE, certainty };
        let bound = Line::new(score, solution.root_moves[solution.ranked].line.clone());
        self.timer.record(self.depth, blend::proven(solution).chain([bound]).collect());
    }
}

impl Monitor for SolverMonitor<'_, '_> {
    fn carry_on(&mut self, nodes: u64) -> bool {
        self.timer.count(nodes);
        self.timer.poll().is_ok()
    }

    fn spare_threads(&self) -> usize {
        self.timer.control.spare_threads()
    }

    fn grew(&mut self, footprint: Footprint) {
        self.timer.latest.footprint = Some(footprint);
    }

    /// Announces the progress, except in a proof that is still short, or when the final report is about to follow.
    fn narrowed(&mut self, solution: &Solution, bound: NewBound) {
        let has_ranked = std::mem::replace(&mut self.ranked, solution.ranked) < solution.ranked;
        if self.timer.nodes() <= SHORT_PROOF_NODES || solution.ranked == self.ranks {
            return;
        }
        if has_ranked || !self.shows_bounds {
            self.record(solution);
        } else {
            self.learn(solution);
            self.record_bound(solution, bound);
        }
        self.timer.announce();
    }
}
