//! MTD(f): finds the exact values of the best moves by a series of null-window tests. All that is learned stays in the
//! candidates' bounds, so the work can be interrupted and taken up again.

use std::cmp::Reverse;

use sower_rules::{Bounds, Goal, Margin, Position};

use crate::beam::{TurnEnd, best_turn_ends};
use crate::null_window::{Claim, NullWindow};
use crate::precomputed::Precomputed;
use crate::{NewBound, Problem, RootMove, Solution, Stopped};

impl RootMove {
    /// Extends a line of one move to a whole turn that is proven to secure its lower bound, if there is one.
    fn follow_turn(&mut self, turn_ends: &[TurnEnd]) {
        let secures = |end: &&TurnEnd| self.line == end.line[..1] && end.bounds.lower >= self.bounds.lower;
        if let Some(end) = turn_ends.iter().find(secures) {
            self.line.clone_from(&end.line);
        }
    }
}

#[derive(Clone)]
struct Candidate {
    root_move: RootMove,
    after: Position,
    /// Of two moves with equal values, the one with the lower precedence wins.
    precedence: usize,
}

#[derive(Clone)]
pub(crate) struct Mtdf<'a> {
    pub(crate) problem: Problem<'a>,
    /// The ranked moves, and then the rest, the most promising first.
    candidates: Vec<Candidate>,
    /// Some good ends of the mover's whole turn, best first.
    turn_ends: Vec<TurnEnd>,
    ranked: usize,
    wanted: usize,
    target: Margin,
    step: Margin,
}

impl<'a> Mtdf<'a> {
    /// Ties go to the earlier of `moves` if `keeps_order`, and otherwise to the network's favourite, which is cheaper.
    pub(crate) fn new(precomputed: &Precomputed, problem: &Problem<'a>) -> Self {
        let Problem { position, moves, keeps_order, goal, ranks, estimate, .. } = *problem;
        let side = position.side();
        let candidate = |(precedence, &pit)| {
            let after = position.play(pit).ok()?;
            let root_move = RootMove { bounds: Bounds::widest(&after, side), line: vec![pit] };
            Some(Candidate { root_move, after, precedence })
        };
        let mut candidates: Vec<_> = moves.iter().enumerate().filter_map(candidate).collect();
        let target = precomputed.first_guess(position);
        let promise = |position: &Position| precomputed.promise(Claim { position, side, target });
        candidates.sort_by_cached_key(|candidate| Reverse(promise(&candidate.after)));
        let turn_ends = best_turn_ends(&precomputed.sowings, precomputed.cpu, position, moves);
        candidates.sort_by_cached_key(|candidate| {
            turn_ends.iter().position(|end| end.line[0] == candidate.root_move.line[0]).unwrap_or(usize::MAX)
        });
        if !keeps_order {
            candidates.iter_mut().enumerate().for_each(|(nth, candidate)| candidate.precedence = nth);
        }
        let wanted = if goal == Goal::Value { ranks } else { 1 }.min(candidates.len());
        let (target, step) = (estimate.unwrap_or(target), precomputed.ruleset.step());
        Self { problem: *problem, candidates, turn_ends, ranked: 0, wanted, target, step }
    }

    /// Takes in what is known from elsewhere about the position after each move, for the root's mover.
    pub(crate) fn recall(&mut self, known: impl Fn(&Position) -> Option<Bounds>) {
        for candidate in &mut self.candidates {
            if let Some(bounds) = known(&candidate.after) {
                candidate.root_move.bounds.narrow(bounds);
            }
        }
    }

    /// Tests a guess at the best value that is still open, and moves the guess to the bound that the test returns, until
    /// the bounds meet. Then it does the same for the next rank.
    pub(crate) fn mtdf(
        &mut self,
        prover: &mut dyn NullWindow,
        narrowed: &mut dyn FnMut(&Self, NewBound),
    ) -> Result<(), Stopped> {
        while self.ranked < self.wanted {
            let open = self.open_bounds();
            if let Some(value) = open.exact() {
                self.target = value;
                self.rank_next(prover)?;
            } else if self.problem.goal.is_settled(open) {
                break;
            } else {
                self.target = self.next_target(open);
                let order = self.ranked..self.candidates.len();
                let is_reached = self.try_turn_ends(prover)? || self.find_reaching(prover, order.collect())?.is_some();
                let Bounds { lower, upper } = self.open_bounds();
                narrowed(self, if is_reached { NewBound::AtLeast(lower) } else { NewBound::AtMost(upper) });
            }
        }
        Ok(())
    }

    /// Follows the line of each ranked move to the end of the game.
    pub(crate) fn trace_lines(
        &mut self,
        precomputed: &Precomputed,
        prover: &mut dyn NullWindow,
    ) -> Result<(), Stopped> {
        let (root, side) = (*self.problem.position, self.problem.position.side());
        for Candidate { root_move, .. } in &mut self.candidates[..self.ranked] {
            root_move.follow_turn(&self.turn_ends);
            let mut position = root_move.line.iter().fold(root, |before, &pit| before.play(pit).unwrap_or(before));
            while !position.is_over() {
                let mover = position.side();
                let target = root_move.bounds.seen_by(mover, side).lower;
                let mut options: Vec<_> = position.children().collect();
                options.sort_by_cached_key(|(_, after)| {
                    let promise = precomputed.promise(Claim { position: after, side: mover, target });
                    Reverse((prover.recall(after, mover).lower >= target, promise))
                });
                // Some move keeps the value, so the last needs no test.
                let claim = |nth: usize| Claim { position: &options[nth].1, side: mover, target };
                let mut nth = 0;
                while nth + 1 < options.len() && prover.test(claim(nth))?.lower < target {
                    nth += 1;
                }
                root_move.line.push(options[nth].0);
                position = options[nth].1;
            }
        }
        Ok(())
    }

    pub(crate) fn solution(&self) -> Solution {
        let mut root_moves: Vec<_> = self.candidates.iter().map(|candidate| candidate.root_move.clone()).collect();
        for root_move in &mut root_moves {
            root_move.follow_turn(&self.turn_ends);
        }
        root_moves[self.ranked..].sort_by_key(|root_move| Reverse(root_move.bounds.lower));
        // The next value can be proven before its ties are broken.
        let is_next_known = self.ranked < self.wanted && self.open_bounds().exact().is_some();
        Solution { root_moves, ranked: self.ranked + usize::from(is_next_known), is_finished: false }
    }

    /// The possible margin nearest to the last target that is still open and lies within the goal's window.
    fn next_target(&self, open: Bounds) -> Margin {
        let window = self.problem.goal.window();
        let least = open.lower.max(window.lower) + Margin(1);
        let target = self.target.clamp(least, open.upper.min(window.upper));
        target + Margin((open.lower - target).0.rem_euclid(self.step.0))
    }

    /// The bounds on the best of the moves not yet ranked.
    fn open_bounds(&self) -> Bounds {
        let open = self.candidates[self.ranked..].iter().map(|candidate| candidate.root_move.bounds);
        open.fold(Bounds::exactly(Margin(i32::MIN)), Bounds::max)
    }

    /// Ranks a move that reaches the target. The choice among equals depends only on their precedence, never on what
    /// the tablebases happen to hold.
    fn rank_next(&mut self, prover: &mut dyn NullWindow) -> Result<(), Stopped> {
        let mut order: Vec<_> = (self.ranked..self.candidates.len()).collect();
        order.sort_by_key(|&index| self.candidates[index].precedence);
        if let Some(index) = self.find_reaching(prover, order)? {
            self.candidates[self.ranked..=index].rotate_right(1);
            self.ranked += 1;
        }
        Ok(())
    }

    /// Whether one of the turn ends reaches the target. If it does, so does its first move.
    fn try_turn_ends(&mut self, prover: &mut dyn NullWindow) -> Result<bool, Stopped> {
        let (side, target) = (self.problem.position.side(), self.target);
        for TurnEnd { line, after, bounds, .. } in &mut self.turn_ends {
            let mut open = self.candidates[self.ranked..].iter_mut().map(|candidate| &mut candidate.root_move);
            let Some(first) = open.find(|open| open.line[0] == line[0] && open.bounds.upper >= target) else {
                continue;
            };
            if holds(prover, Claim { position: after, side, target }, bounds)? {
                first.bounds.narrow(Bounds { lower: bounds.lower, ..first.bounds });
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives the first candidate in `order` that reaches the target.
    fn find_reaching(&mut self, prover: &mut dyn NullWindow, order: Vec<usize>) -> Result<Option<usize>, Stopped> {
        let (side, target) = (self.problem.position.side(), self.target);
        for index in order {
            let Candidate { root_move, after, .. } = &mut self.candidates[index];
            if holds(prover, Claim { position: after, side, target }, &mut root_move.bounds)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

/// Says whether `claim` holds. If `bounds` leave that open, a test narrows them first.
fn holds(prover: &mut dyn NullWindow, claim: Claim, bounds: &mut Bounds) -> Result<bool, Stopped> {
    if bounds.lower < claim.target && claim.target <= bounds.upper {
        bounds.narrow(prover.test(claim)?);
    }
    Ok(bounds.lower >= claim.target)
}
