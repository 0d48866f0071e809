//! MTD(f): finds the exact values of the best moves by a series of null-window tests. All that is learned stays in the
//! candidates' bounds, so the work can be interrupted and taken up again.

use std::cmp::Reverse;

use sower_rules::{Bounds, Goal, Margin, Position};

use crate::beam::{TurnEnd, best_turn_ends};
use crate::null_window::NullWindow;
use crate::precomputed::Precomputed;
use crate::{NewBound, Problem, RootMove, Solution, Stopped};

impl RootMove {
    /// Extends a line of one move to a whole turn that is proven to secure its lower bound, if there is one.
    fn follow_turn(&mut self, turn_ends: &[(Bounds, TurnEnd)]) {
        let secures =
            |(bounds, end): &&(Bounds, TurnEnd)| self.line == end.line[..1] && bounds.lower >= self.bounds.lower;
        if let Some((_, end)) = turn_ends.iter().find(secures) {
            self.line.clone_from(&end.line);
        }
    }
}

#[derive(Clone)]
struct Candidate {
    root_move: RootMove,
    after: Position,
    /// Of two equal moves the lower wins.
    precedence: usize,
}

#[derive(Clone)]
pub(crate) struct Mtdf {
    position: Position,
    /// The ranked moves, and then the rest, the most promising first.
    candidates: Vec<Candidate>,
    /// Some good ends of the mover's whole turn, best first, with what is known of each.
    turn_ends: Vec<(Bounds, TurnEnd)>,
    ranked: usize,
    wanted: usize,
    goal: Goal,
    target: Margin,
    step: Margin,
}

impl Mtdf {
    /// Ties go to the earlier of `moves` if `keeps_order`, and otherwise to the network's favourite, which is cheaper.
    pub(crate) fn new(precomputed: &Precomputed, problem: &Problem) -> Self {
        let Problem { position, moves, keeps_order, goal, ranks, estimate, .. } = *problem;
        let side = position.side();
        let candidate = |(precedence, &pit)| {
            let after = position.play(pit).ok()?;
            Some(Candidate {
                root_move: RootMove { bounds: Bounds::widest(&after, side), line: vec![pit] },
                after,
                precedence,
            })
        };
        let mut candidates: Vec<_> = moves.iter().enumerate().filter_map(candidate).collect();
        let guess = precomputed.first_guess(position);
        candidates.sort_by_cached_key(|candidate| Reverse(precomputed.promise(&candidate.after, side, guess)));
        let turn_ends = best_turn_ends(&precomputed.sowings, precomputed.cpu, position, moves);
        let turn_ends: Vec<_> = turn_ends.into_iter().map(|end| (Bounds::widest(&end.after, side), end)).collect();
        candidates.sort_by_cached_key(|candidate| {
            turn_ends.iter().position(|(_, end)| end.line[0] == candidate.root_move.line[0]).unwrap_or(usize::MAX)
        });
        if !keeps_order {
            candidates.iter_mut().enumerate().for_each(|(nth, candidate)| candidate.precedence = nth);
        }
        let step = precomputed.ruleset.step();
        Self {
            position: *position,
            turn_ends,
            step,
            wanted: if goal == Goal::Value { ranks } else { 1 }.min(candidates.len()),
            goal,
            candidates,
            ranked: 0,
            target: estimate.unwrap_or(guess),
        }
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
                self.rank_next(prover, value)?;
            } else if self.goal.is_settled(open) {
                break;
            } else {
                self.target = self.next_target(open);
                let is_reached = self.try_turn_ends(prover)?
                    || self
                        .find_reaching(prover, self.target, (self.ranked..self.candidates.len()).collect())?
                        .is_some();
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
        let side = self.position.side();
        for Candidate { root_move, .. } in &mut self.candidates[..self.ranked] {
            root_move.follow_turn(&self.turn_ends);
            let mut position =
                root_move.line.iter().fold(self.position, |before, &pit| before.play(pit).unwrap_or(before));
            while !position.is_over() {
                let mover = position.side();
                let value = root_move.bounds.seen_by(mover, side).lower;
                let mut options: Vec<_> = position.children().collect();
                options.sort_by_cached_key(|(_, after)| {
                    Reverse((prover.recall(after, mover).lower >= value, precomputed.promise(after, mover, value)))
                });
                // Some move keeps the value, so the last needs no test.
                let mut nth = 0;
                while nth + 1 < options.len() && prover.test(&options[nth].1, mover, value)?.lower < value {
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

    /// The possible margin nearest to the last target that is neither proven nor beside the goal.
    fn next_target(&self, open: Bounds) -> Margin {
        let window = self.goal.window();
        let least = open.lower.max(window.lower) + Margin(1);
        let target = self.target.clamp(least, open.upper.min(window.upper));
        target + Margin((open.lower - target).0.rem_euclid(self.step.0))
    }

    /// The bounds on the best of the moves not yet ranked.
    fn open_bounds(&self) -> Bounds {
        let open = self.candidates[self.ranked..].iter().map(|candidate| candidate.root_move.bounds);
        open.fold(Bounds::exactly(Margin(i32::MIN)), Bounds::max)
    }

    /// The choice among equals depends only on their precedence, never on what the tablebases happen to hold.
    fn rank_next(&mut self, prover: &mut dyn NullWindow, value: Margin) -> Result<(), Stopped> {
        let mut order: Vec<_> = (self.ranked..self.candidates.len()).collect();
        order.sort_by_key(|&index| self.candidates[index].precedence);
        if let Some(index) = self.find_reaching(prover, value, order)? {
            self.candidates[self.ranked..=index].rotate_right(1);
            self.ranked += 1;
            self.target = value;
        }
        Ok(())
    }

    /// Whether one of the turn ends reaches the target. If it does, so does its first move.
    fn try_turn_ends(&mut self, prover: &mut dyn NullWindow) -> Result<bool, Stopped> {
        for (bounds, end) in &mut self.turn_ends {
            let mut open = self.candidates[self.ranked..].iter_mut().map(|candidate| &mut candidate.root_move);
            let Some(first) = open.find(|open| open.line[0] == end.line[0] && open.bounds.upper >= self.target) else {
                continue;
            };
            if bounds.lower < self.target && self.target <= bounds.upper {
                bounds.narrow(prover.test(&end.after, self.position.side(), self.target)?);
            }
            if bounds.lower >= self.target {
                first.bounds.narrow(Bounds { lower: bounds.lower, ..first.bounds });
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn find_reaching(
        &mut self,
        prover: &mut dyn NullWindow,
        target: Margin,
        order: Vec<usize>,
    ) -> Result<Option<usize>, Stopped> {
        for index in order {
            let Candidate { root_move: RootMove { bounds, .. }, after, .. } = &mut self.candidates[index];
            if bounds.lower < target && target <= bounds.upper {
                bounds.narrow(prover.test(after, self.position.side(), target)?);
            }
            if bounds.lower >= target {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
