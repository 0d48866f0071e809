//! The top of a game tree, with what is proven and estimated of each position in it. Every margin is for the side to
//! move at the root.

use std::cmp::Reverse;

use sower_rules::{Bounds, Move, Position, Side};
use sower_search::{Line, Score};

/// A stone, in the hundredths that estimates are counted in.
pub(super) const STONE: i32 = 100;

pub(super) struct ProofNode {
    pub(super) position: Position,
    /// The root's side is to move.
    pub(super) is_root_side: bool,
    pub(super) bounds: Bounds,
    /// The estimate always lies within the bounds.
    pub(super) estimate: i32,
    /// A try at a proof has run out of time here.
    pub(super) is_too_big: bool,
    /// This is empty until the node is expanded, and then has every legal move.
    pub(super) children: Vec<(Move, ProofNode)>,
    pub(super) has_estimated_children: bool,
}

/// Why the tree refuses a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FactError {
    NoSuchPosition,
    Contradiction,
}

impl ProofNode {
    pub(super) fn new(position: Position, root_side: Side) -> Self {
        Self {
            position,
            is_root_side: position.side() == root_side,
            bounds: Bounds::widest(&position, root_side),
            estimate: position.lead(root_side).0 * STONE,
            is_too_big: false,
            children: Vec::new(),
            has_estimated_children: false,
        }
    }

    /// Takes in `bounds` for the side to move at the end of `path`.
    pub(super) fn prove(&mut self, path: &[Move], bounds: Bounds, is_too_big: bool) -> Result<(), FactError> {
        self.change(path, |node| {
            node.is_too_big |= is_too_big;
            node.narrow(if node.is_root_side { bounds } else { -bounds })
        })
    }

    /// Takes in an estimate of each legal move, in order, for the side to move at the end of `path`.
    pub(super) fn estimate_moves(&mut self, path: &[Move], estimates: &[i32]) -> Result<(), FactError> {
        self.change(path, |node| {
            node.expand();
            if node.children.len() != estimates.len() {
                return Err(FactError::NoSuchPosition);
            }
            node.has_estimated_children = true;
            for ((_, child), &estimate) in node.children.iter_mut().zip(estimates) {
                child.estimate = if node.is_root_side { estimate } else { estimate.saturating_neg() };
                child.back_up()?;
            }
            Ok(())
        })
    }

    pub(super) fn expand(&mut self) {
        if self.children.is_empty() {
            let root_side = if self.is_root_side { self.position.side() } else { self.position.side().opponent() };
            self.children = self.position.children().map(|(next, after)| (next, Self::new(after, root_side))).collect();
        }
    }

    /// The root's moves with the best proof first, and how many of them have an exact value that no later one exceeds.
    pub(super) fn ranking(&self) -> (Vec<&(Move, Self)>, usize) {
        let mut moves: Vec<_> = self.children.iter().rev().collect();
        moves.sort_by_key(|(_, child)| Reverse((child.bounds.lower, child.bounds.exact().is_some(), child.estimate)));
        let is_ranked =
            |&nth: &usize| moves[nth..].iter().all(|(_, rival)| rival.bounds.upper <= moves[nth].1.bounds.lower);
        let ranked = (0..moves.len()).take_while(is_ranked).count();
        (moves, ranked)
    }

    /// The root's best `ranks` moves, as a search reports them.
    pub(super) fn lines(&self, ranks: usize) -> Vec<Line> {
        let (mut moves, ranked) = self.ranking();
        let open_upper = moves[ranked..].iter().map(|(_, child)| child.bounds.upper).max();
        if let Some(others) = moves.get_mut(ranked + 1..) {
            others.sort_by_key(|(_, child)| Reverse(child.estimate));
        }
        let line = |(nth, (first, child)): (usize, &(Move, Self))| {
            if nth < ranked {
                return Line::new(Score::exact(child.bounds.lower), child.perfect_play(*first));
            }
            let upper = open_upper.filter(|_| nth == ranked).unwrap_or(child.bounds.upper);
            let mut line = Line::new(Score::estimate(child.estimate), vec![*first]);
            line.hold_within(Bounds { upper, ..child.bounds });
            line
        };
        moves.into_iter().take(ranks).enumerate().map(line).collect()
    }

    /// A line that starts with `first`, the move that leads here, and goes on with moves proven to keep the exact
    /// value.
    fn perfect_play(&self, first: Move) -> Vec<Move> {
        let (value, mut line, mut node) = (self.bounds.lower, vec![first], self);
        let keeps = |maximises, bounds: Bounds| if maximises { bounds.lower >= value } else { bounds.upper <= value };
        while let Some((next, child)) = node.children.iter().find(|(_, child)| keeps(node.is_root_side, child.bounds)) {
            line.push(*next);
            node = child;
        }
        line
    }

    fn change(
        &mut self,
        path: &[Move],
        change: impl FnOnce(&mut Self) -> Result<(), FactError>,
    ) -> Result<(), FactError> {
        match path.split_first() {
            None => change(self)?,
            Some((first, rest)) => {
                self.expand();
                let child = self.children.iter_mut().find(|(next, _)| next == first);
                child.ok_or(FactError::NoSuchPosition)?.1.change(rest, change)?;
            }
        }
        self.back_up()
    }

    /// Updates the bounds and the estimate from the children's, by minimax.
    fn back_up(&mut self) -> Result<(), FactError> {
        let children = || self.children.iter().map(|(_, child)| child);
        let (bounds, estimates) = (children().map(|child| child.bounds), children().map(|child| child.estimate));
        let (bounds, estimate) = if self.is_root_side {
            (bounds.reduce(Bounds::max), estimates.max())
        } else {
            (bounds.reduce(|one, other| -(-one).max(-other)), estimates.min())
        };
        self.narrow(bounds.unwrap_or(self.bounds))?;
        let estimate = estimate.filter(|_| self.has_estimated_children).unwrap_or(self.estimate);
        self.estimate = estimate.clamp(self.bounds.lower.0 * STONE, self.bounds.upper.0 * STONE);
        Ok(())
    }

    fn narrow(&mut self, bounds: Bounds) -> Result<(), FactError> {
        if bounds.lower.max(self.bounds.lower) > bounds.upper.min(self.bounds.upper) {
            return Err(FactError::Contradiction);
        }
        self.bounds.narrow(bounds);
        Ok(())
    }
}
