use std::cmp::Reverse;

use sower_rules::{Bounds, Goal, Margin, Move, PieStage};
use sower_solver::Stopped;

use crate::alpha_beta::{INFINITY, Value, Window};
use crate::params::Request;
use crate::report::STONE;
use crate::tree::TreeSearch;
use crate::{Certainty, Line, Score};

/// The time that a choice deserves, in percent of the usual, by how many iterations have left the best move unchanged.
const DIFFICULTY: [u32; 6] = [180, 140, 115, 100, 85, 70];

struct Candidate {
    /// Its place in [`Request::moves`].
    precedence: usize,
    /// Its score in the last search that gave it a value and not only a bound.
    score: i32,
    line: Vec<Move>,
    /// The pie rule lets the opponent answer it with a swap.
    offers_swap: bool,
    /// The last search found that the opponent would swap.
    is_swapped: bool,
}

/// Searches deeper and deeper, leaving the best lines with the tree's time manager. Gives `true` if it ends with a
/// proof, and `false` if it has searched the last depth without one.
pub(crate) fn deepen<'w>(tree: &mut impl TreeSearch<'w>, request: Request) -> Result<bool, Stopped> {
    let Request { params, moves, max_depth, .. } = request;
    let position = params.game.position();
    let is_cutting = position.pie_stage() == PieStage::Cutting;
    let candidate = |(precedence, &played)| {
        let offers_swap = is_cutting && position.play(played).is_ok_and(|after| after.legal_moves().has_swap);
        Candidate { precedence, score: 0, line: vec![played], offers_swap, is_swapped: false }
    };
    let candidates = moves.iter().enumerate().map(candidate).collect();
    let mut root = RootSearch { tree, depth: 1, candidates, ranks: request.ranks(), finished: 0 };
    let (mut favourite, mut unchanged) = (None, 0);
    loop {
        let outcome = root.iterate();
        root.record(outcome);
        if outcome? || root.tree.timer().have_bounds_met() {
            return Ok(true);
        }
        let Some(next) = root.tree.next_depth(root.depth).filter(|_| root.depth < max_depth) else { return Ok(false) };
        root.depth = next.min(max_depth);

        let (best, timer) = (root.candidates[0].line[0], root.tree.timer());
        unchanged = if favourite.replace(best) == Some(best) { unchanged + 1 } else { 0 };
        if timer.has_had_enough(DIFFICULTY[unchanged.min(DIFFICULTY.len() - 1)]) {
            return Err(Stopped);
        }
        timer.poll()?;
        if request.is_announced {
            timer.announce();
        }
        if request.tests_goal && root.test(params.goal)? {
            return Ok(true);
        }
    }
}

struct RootSearch<'a, T> {
    tree: &'a mut T,
    depth: u32,
    /// The first `ranks` are the best, in order.
    candidates: Vec<Candidate>,
    ranks: usize,
    /// How many candidates the current iteration has dealt with.
    finished: usize,
}

impl<'w, T: TreeSearch<'w>> RootSearch<'_, T> {
    /// Ranks the moves at the current depth, and says whether the ranking and its scores are proven.
    fn iterate(&mut self) -> Result<bool, Stopped> {
        let mut proven = true;
        for index in 0..self.candidates.len() {
            self.finished = index;
            let Candidate { precedence, score: mut expected, .. } = self.candidates[index];
            if index >= self.ranks {
                let rival = &self.candidates[self.ranks - 1];
                let bar = rival.score - i32::from(precedence < rival.precedence);
                let value = self.search(index, index, Window::above(bar))?;
                if value.score <= bar {
                    proven &= value.proven;
                    continue;
                }
                expected = value.score;
            }
            let value = self.aspire(index, expected)?;
            proven &= value.proven;
            let candidate = &mut self.candidates[index];
            candidate.score = value.score;
            candidate.line.truncate(1);
            candidate.line.extend(candidate.is_swapped.then_some(Move::Swap));
            candidate.line.extend(self.tree.continuation().map(Move::Sow));
            self.promote(index);
        }
        Ok(proven)
    }

    /// Finds the value of a candidate, starting with an aspiration window around the `expected` score.
    fn aspire(&mut self, index: usize, expected: i32) -> Result<Value, Stopped> {
        let mut margin = if self.depth == 1 { INFINITY } else { self.tree.aspiration() };
        let mut window = Window { alpha: expected - margin, beta: expected + margin };
        loop {
            let value = self.search(index, 0, window)?;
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

    /// Makes the null-window tests that `goal` leaves open, and says whether it is settled. On the way to a value the
    /// outcome is tested, since it is often proven long before. This must come before the iteration of the same depth,
    /// whose unproven entries would cut the tests short.
    fn test(&mut self, goal: Goal) -> Result<bool, Stopped> {
        let window = if goal == Goal::Value { Goal::Outcome } else { goal }.window();
        for target in (window.lower.0 + 1..=window.upper.0).rev().map(Margin) {
            let is_open = |bounds: Bounds| bounds.lower < target && target <= bounds.upper;
            for index in 0..self.candidates.len() {
                let known = self.tree.timer().known.as_ref().filter(|known| is_open(known.bounds()));
                if known.and_then(|known| known.of(self.candidates[index].line[0])).is_some_and(is_open) {
                    let bar = (target.0 - 1) * STONE;
                    if self.search(index, 0, Window::above(bar))?.score > bar {
                        break;
                    }
                }
            }
        }
        Ok(goal != Goal::Value && self.tree.timer().known.as_ref().is_some_and(|known| goal.is_settled(known.bounds())))
    }

    /// Searches a candidate as if it were the `nth` best, and tells the time manager whatever that proves.
    fn search(&mut self, index: usize, nth: usize, window: Window) -> Result<Value, Stopped> {
        let Candidate { line, offers_swap, is_swapped, .. } = &mut self.candidates[index];
        // If the move is worth `v` without a swap, the opponent takes whichever side is ahead, so it is worth `-|v|`.
        let value = if !*offers_swap {
            self.tree.search(line[0], nth, self.depth, window)?
        } else if window.alpha >= 0 {
            Value { score: 0, proven: true }
        } else {
            // `-|v|` is above alpha just when `v` is inside this window, and a bound beyond either end is an upper one.
            let value = self.tree.search(line[0], 0, self.depth, Window { beta: -window.alpha, ..window })?;
            *is_swapped = value.score > 0;
            Value { score: -value.score.abs(), ..value }
        };
        if value.proven
            && let Some(known) = &mut self.tree.timer().known
        {
            let (margin, any) = (Margin(value.score / STONE), Goal::Value.window());
            let lower = if value.score > window.alpha { margin } else { any.lower };
            let upper = if value.score < window.beta { margin } else { any.upper };
            known.learn(&line[..1], Bounds { lower, upper });
        }
        Ok(value)
    }

    /// Moves a candidate whose score is fresh to its place among the ranks.
    fn promote(&mut self, index: usize) {
        let key = |candidate: &Candidate| (Reverse(candidate.score), candidate.precedence);
        let ranked = &self.candidates[..index.min(self.ranks)];
        let place = ranked.partition_point(|rival| key(rival) < key(&self.candidates[index]));
        self.candidates[place..=index].rotate_right(1);
    }

    fn record(&mut self, outcome: Result<bool, Stopped>) {
        if outcome.is_ok() || T::KEEPS_PARTIAL_ITERATIONS && self.finished >= self.ranks {
            let certainty = if outcome == Ok(true) { Certainty::Exact } else { Certainty::Estimate };
            let line = |Candidate { score, line, .. }: &Candidate| {
                Line::new(Score { centistones: self.tree.centistones(*score), certainty }, line.clone())
            };
            let lines = self.candidates[..self.ranks].iter().map(line).collect();
            self.tree.timer().record(self.depth, lines);
        }
    }
}
