use std::cmp::Reverse;

use sower_rules::{Bounds, Goal, Margin, Move, PieStage, Position};
use sower_solver::Stopped;

use crate::alpha_beta::{INFINITY, Value, Window};
use crate::report::STONE;
use crate::tree::TreeSearch;
use crate::{Certainty, Line, Score, SearchParams};

/// The choice to be made at the root.
#[derive(Clone, Copy)]
pub(crate) struct RootChoice<'a> {
    /// At least one legal move. Of two with equal scores, the earlier here wins.
    pub(crate) moves: &'a [Move],
    /// Chance has ordered them, so even a costly proof must keep their order.
    pub(crate) is_shuffled: bool,
    pub(crate) multipv: usize,
    pub(crate) max_depth: u32,
    /// Whether the caller hears of each iteration.
    pub(crate) is_announced: bool,
    /// What to ask before each iteration, of a tree that can prove it.
    pub(crate) goal: Option<Goal>,
}

impl<'a> RootChoice<'a> {
    pub(crate) fn new(params: &SearchParams, moves: &'a [Move]) -> Self {
        let max_depth = params.limits.depth.unwrap_or(u32::MAX);
        Self { moves, is_shuffled: false, multipv: params.multipv, max_depth, is_announced: true, goal: None }
    }
}

/// Why the deepening ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Termination {
    Proven,
    /// The last depth was searched.
    Deepest,
    Stopped,
}

struct Candidate {
    /// Its place in [`RootChoice::moves`].
    precedence: usize,
    /// Its score in the last search that gave it a value and not only a bound.
    score: i32,
    line: Vec<Move>,
    /// The pie rule lets the opponent answer it with a swap.
    offers_swap: bool,
    /// The last search found that the opponent would.
    is_swapped: bool,
}

impl Candidate {
    /// Searches the move, and tells the time manager whatever that proves.
    fn search<'w>(
        &mut self,
        tree: &mut impl TreeSearch<'w>,
        nth: usize,
        depth: u32,
        window: Window,
    ) -> Result<Value, Stopped> {
        let value = self.search_with_swap(tree, nth, depth, window)?;
        if value.proven
            && let Some(known) = &mut tree.timer().known
        {
            let (margin, any) = (Margin(value.score / STONE), Goal::Value.window());
            let lower = if value.score > window.alpha { margin } else { any.lower };
            let upper = if value.score < window.beta { margin } else { any.upper };
            known.learn(&self.line[..1], Bounds { lower, upper });
        }
        Ok(value)
    }

    /// As [`TreeSearch::search`], but with the opponent's swap. If the move is worth `v` without one, the opponent takes
    /// whichever side is ahead, and so it is worth `-|v|`.
    fn search_with_swap<'w>(
        &mut self,
        tree: &mut impl TreeSearch<'w>,
        nth: usize,
        depth: u32,
        window: Window,
    ) -> Result<Value, Stopped> {
        if !self.offers_swap {
            return tree.search(self.line[0], nth, depth, window);
        } else if window.alpha >= 0 {
            return Ok(Value { score: 0, proven: true });
        }
        // `-|v|` is above alpha just when `v` is inside this window, and a bound beyond either end is an upper one.
        let value = tree.search(self.line[0], 0, depth, Window { alpha: window.alpha, beta: -window.alpha })?;
        self.is_swapped = value.score > 0;
        Ok(Value { score: -value.score.abs(), ..value })
    }
}

/// Searches deeper and deeper, leaving the best lines with the tree's time manager.
pub(crate) fn deepen<'w>(tree: &mut impl TreeSearch<'w>, position: &Position, choice: RootChoice) -> Termination {
    let is_cutting = position.pie_stage() == PieStage::Cutting;
    let candidate = |(precedence, &played)| {
        let offers_swap = is_cutting && position.play(played).is_ok_and(|after| after.legal_moves().has_swap);
        Candidate { precedence, score: 0, line: vec![played], offers_swap, is_swapped: false }
    };
    let mut ranking = RootOrder {
        candidates: choice.moves.iter().enumerate().map(candidate).collect(),
        ranks: choice.multipv.clamp(1, choice.moves.len()),
        finished: 0,
    };
    let mut difficulty = Difficulty::default();
    let mut depth = 1;
    loop {
        let outcome = ranking.iterate(tree, depth);
        ranking.record(tree, depth, outcome);
        let next = tree.next_depth(depth).filter(|_| depth < choice.max_depth);
        depth = match (outcome, next) {
            (Err(Stopped), _) => return Termination::Stopped,
            (Ok(true), _) => return Termination::Proven,
            (Ok(false), _) if tree.timer().have_bounds_met() => return Termination::Proven,
            (Ok(false), None) => return Termination::Deepest,
            (Ok(false), Some(next)) => next.min(choice.max_depth),
        };
        let timer = tree.timer();
        if timer.has_had_enough(difficulty.after(&ranking.candidates[0])) || timer.poll().is_err() {
            return Termination::Stopped;
        }
        if choice.is_announced {
            timer.announce();
        }
        match choice.goal.map(|goal| ranking.test(tree, depth, goal)) {
            Some(Err(Stopped)) => return Termination::Stopped,
            Some(Ok(true)) => return Termination::Proven,
            Some(Ok(false)) | None => {}
        }
    }
}

struct RootOrder {
    /// The first `ranks` are the best, in order.
    candidates: Vec<Candidate>,
    ranks: usize,
    /// How many candidates the current iteration has dealt with.
    finished: usize,
}

impl RootOrder {
    /// Ranks the moves at `depth`, and says whether the ranking and its scores are proven.
    fn iterate<'w>(&mut self, tree: &mut impl TreeSearch<'w>, depth: u32) -> Result<bool, Stopped> {
        let mut proven = true;
        for nth in 0..self.candidates.len() {
            self.finished = nth;
            let Candidate { precedence, score: mut expected, .. } = self.candidates[nth];
            if nth >= self.ranks {
                let rival = &self.candidates[self.ranks - 1];
                let bar = rival.score - i32::from(precedence < rival.precedence);
                let value = self.candidates[nth].search(tree, nth, depth, Window::above(bar))?;
                if value.score <= bar {
                    proven &= value.proven;
                    continue;
                }
                expected = value.score;
            }
            let candidate = &mut self.candidates[nth];
            let value = aspire(tree, candidate, depth, expected)?;
            proven &= value.proven;
            candidate.score = value.score;
            candidate.line.truncate(1);
            candidate.line.extend(candidate.is_swapped.then_some(Move::Swap));
            candidate.line.extend(tree.continuation().map(Move::Sow));
            self.promote(nth);
        }
        Ok(proven)
    }

    /// Makes the null-window tests that `goal` leaves open, and says whether it is settled. On the way to a value the
    /// outcome is tested, since it is often proven long before. This must come before the iteration of the same depth,
    /// whose unproven entries would cut the tests short.
    fn test<'w>(&mut self, tree: &mut impl TreeSearch<'w>, depth: u32, goal: Goal) -> Result<bool, Stopped> {
        let window = if goal == Goal::Value { Goal::Outcome } else { goal }.window();
        for target in (window.lower.0 + 1..=window.upper.0).rev().map(Margin) {
            let is_open = |bounds: Bounds| bounds.lower < target && target <= bounds.upper;
            for candidate in &mut self.candidates {
                let known = tree.timer().known.as_ref().filter(|known| is_open(known.bounds()));
                if known.and_then(|known| known.of(candidate.line[0])).is_some_and(is_open) {
                    let bar = (target.0 - 1) * STONE;
                    if candidate.search(tree, 0, depth, Window::above(bar))?.score > bar {
                        break;
                    }
                }
            }
        }
        Ok(goal != Goal::Value && tree.timer().known.as_ref().is_some_and(|known| goal.is_settled(known.bounds())))
    }

    /// Moves the `nth` candidate, whose score is fresh, to its place among the ranks.
    fn promote(&mut self, nth: usize) {
        let key = |candidate: &Candidate| (Reverse(candidate.score), candidate.precedence);
        let ranked = &self.candidates[..nth.min(self.ranks)];
        let place = ranked.partition_point(|rival| key(rival) < key(&self.candidates[nth]));
        self.candidates[place..=nth].rotate_right(1);
    }

    fn record<'w, T: TreeSearch<'w>>(&self, tree: &mut T, depth: u32, outcome: Result<bool, Stopped>) {
        if outcome.is_ok() || T::KEEPS_PARTIAL_ITERATIONS && self.finished >= self.ranks {
            let certainty = if matches!(outcome, Ok(true)) { Certainty::Exact } else { Certainty::Estimate };
            let line = |candidate: &Candidate| {
                Line::new(Score { centistones: tree.centistones(candidate.score), certainty }, candidate.line.clone())
            };
            let lines = self.candidates[..self.ranks].iter().map(line).collect();
            tree.timer().record(depth, lines);
        }
    }
}

/// Finds the value of `candidate`, starting with an aspiration window around the `expected` score.
fn aspire<'w>(
    tree: &mut impl TreeSearch<'w>,
    candidate: &mut Candidate,
    depth: u32,
    expected: i32,
) -> Result<Value, Stopped> {
    let mut margin = if depth == 1 { INFINITY } else { tree.aspiration() };
    let mut window = Window { alpha: expected - margin, beta: expected + margin };
    loop {
        let value = candidate.search(tree, 0, depth, window)?;
        if value.score <= window.alpha {
            window.alpha = value.score - margin;
        } else if value.score >= window.beta {
            window.beta = value.score + margin;
        } else {
            return Ok(value);
        }
        margin = INFINITY.min(2 * margin);
    }
}

/// How hard the choice looks, from how long the best move has stood.
#[derive(Default)]
struct Difficulty {
    favourite: Option<Move>,
    iterations_unchanged: usize,
}

impl Difficulty {
    /// The time that the choice deserves, in percent of an ordinary one.
    fn after(&mut self, best: &Candidate) -> u32 {
        const BY_STABILITY: [u32; 6] = [180, 140, 115, 100, 85, 70];
        let is_unchanged = self.favourite.replace(best.line[0]) == Some(best.line[0]);
        self.iterations_unchanged = if is_unchanged { self.iterations_unchanged + 1 } else { 0 };
        BY_STABILITY[self.iterations_unchanged.min(BY_STABILITY.len() - 1)]
    }
}
