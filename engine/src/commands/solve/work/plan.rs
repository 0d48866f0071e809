//! Which units to solve next: the open leaves of the proof that the estimates make likeliest.
//!
//! A *claim* is that the value reaches a target, or that it falls short. Its proof needs one move wherever the side that
//! gains by it is to move, and every move elsewhere. The estimates choose the claims and that one move. Where they were
//! wrong, the answers correct them, and the next round takes another way. So a bad estimate costs time and nothing else.

use sower_board::Ruleset;
use sower_rules::{Bounds, Goal, Margin, Move};
use sower_solver::Solver;

use super::tree::{ProofNode, STONE};

/// The log of what a proof is guessed to shrink by, for each stone that it has to spare.
const EASE_PER_STONE: f64 = 0.35;
/// This part of a position's share of the work is spread evenly over its moves, since the guess is rough.
const EVEN_PART: f64 = 0.25;

#[derive(Clone, Copy)]
struct BoundToProve {
    target: Margin,
    is_reached: bool,
}

/// A unit asks whether the side to move at the end of `path` reaches `target`.
pub(super) struct Unit {
    pub(super) path: Vec<Move>,
    pub(super) target: Margin,
    /// How far the estimate favours the claim, in hundredths of a stone.
    slack: i32,
}

/// A plan is empty only if the goal is settled.
pub(super) struct Plan {
    /// The most doubtful come first, because they take longest and are likeliest to change the plan.
    pub(super) units: Vec<Unit>,
    /// Units that should be split, once their moves have estimates.
    pub(super) to_estimate: Vec<Vec<Move>>,
    /// A position with more than this share of a proof is split.
    most_share: f64,
}

impl Plan {
    /// Cuts each claim into roughly `units` units, of which it lists those that are open.
    pub(super) fn new(root: &ProofNode, goal: Goal, ranks: usize, units: u32) -> Self {
        let mut plan = Self { units: Vec::new(), to_estimate: Vec::new(), most_share: 2.0 / f64::from(units) };
        let (moves, ranked) = root.ranking();
        let open = &moves[ranked..];
        let bounds = open.iter().map(|(_, child)| child.bounds).reduce(Bounds::max);
        let is_wanted = if goal == Goal::Value { ranked < ranks } else { !goal.is_settled(root.bounds) };
        if let (Some(bounds), true) = (bounds, is_wanted) {
            let estimate = open.iter().map(|(_, child)| child.estimate).max().unwrap_or(root.estimate);
            let step = Ruleset::of(&root.position).map_or(1, |ruleset| ruleset.step().0);
            let steps = (estimate - bounds.lower.0 * STONE + step * STONE / 2) / (step * STONE);
            let value = (bounds.lower + Margin(steps * step)).clamp(bounds.lower, bounds.upper);
            for claim in BoundToProve::all_for(goal, value).filter(|claim| claim.is_open(bounds)) {
                plan.share_out(true, open, &mut Vec::new(), claim, 1.0);
            }
            if !root.has_estimated_children {
                plan.to_estimate = vec![Vec::new()];
            }
        }
        plan.units.sort_by_key(|unit| unit.slack);
        plan.to_estimate.sort();
        plan.to_estimate.dedup();
        plan
    }

    /// Plans `claim` for a choice among `moves`.
    fn share_out(
        &mut self,
        is_root_side: bool,
        moves: &[&(Move, ProofNode)],
        path: &mut Vec<Move>,
        claim: BoundToProve,
        share: f64,
    ) {
        let mut descend = |(next, child): &(Move, ProofNode), share| {
            path.push(*next);
            self.visit(child, path, claim, share);
            path.pop();
        };
        if is_root_side == claim.is_reached {
            let open = moves.iter().filter(|(_, child)| claim.is_open(child.bounds));
            if let Some(likeliest) = open.max_by_key(|(_, child)| claim.slack(child)) {
                descend(likeliest, share);
            }
        } else {
            let total: f64 = moves.iter().map(|(_, child)| claim.work(child)).sum();
            for reply in moves {
                let part = EVEN_PART / moves.len() as f64 + (1.0 - EVEN_PART) * claim.work(&reply.1) / total;
                descend(reply, share * part);
            }
        }
    }

    fn visit(&mut self, node: &ProofNode, path: &mut Vec<Move>, claim: BoundToProve, share: f64) {
        if !claim.is_open(node.bounds) {
            return;
        }
        if node.has_estimated_children {
            return self.share_out(node.is_root_side, &node.children.iter().collect::<Vec<_>>(), path, claim, share);
        }
        if share > self.most_share || node.is_too_big {
            self.to_estimate.push(path.clone());
        }
        // The root's side reaches its target exactly when the opponent falls short of this one.
        let target = if node.is_root_side { claim.target } else { Margin(1) - claim.target };
        self.units.push(Unit { path: path.clone(), target, slack: claim.slack(node) });
    }
}

impl BoundToProve {
    /// The claims that would settle `goal` if the value is `value`.
    fn all_for(goal: Goal, value: Margin) -> impl Iterator<Item = Self> {
        let Bounds { lower, upper } = goal.window();
        let at_least = (value > lower).then_some(Self { target: value.min(upper), is_reached: true });
        let at_most = (value < upper).then_some(Self { target: value.max(lower) + Margin(1), is_reached: false });
        at_least.into_iter().chain(at_most)
    }

    fn is_open(self, bounds: Bounds) -> bool {
        bounds.lower < self.target && self.target <= bounds.upper
    }

    fn slack(self, node: &ProofNode) -> i32 {
        let surplus = node.estimate - self.target.0 * STONE;
        if self.is_reached { surplus } else { -surplus }
    }

    /// Guesses the size of this claim's proof at `node`. It is only good for comparing one move with another.
    fn work(self, node: &ProofNode) -> f64 {
        let spare_stones = f64::from(self.slack(node).clamp(0, 100 * STONE)) / f64::from(STONE);
        Solver::effort(&node.position).unwrap_or(1.0) * (-EASE_PER_STONE * spare_stones).exp()
    }
}
