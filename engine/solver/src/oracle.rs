//! The prover as the rest of the crate sees it: questions about positions and margins, whatever the width.

use std::sync::Arc;

use sower_rules::{MAX_PITS, Margin, Position, Side};

use crate::Ruleset;
use crate::board::{Board, Sowings, margin};
use crate::cpu::Cpu;
use crate::guide::{Forecast, Guide, Question};
use crate::hash::HashTable;
use crate::prover::{Knowledge, Prover, Stopped, Watcher};
use crate::rank::Ranking;
use crate::row::Row;
use crate::table::Layer;

/// The least and the greatest that a final margin can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: Margin,
    pub upper: Margin,
}

impl Bounds {
    pub const fn exactly(value: Margin) -> Self {
        Self { lower: value, upper: value }
    }

    /// What `side` gets if all the stones in play go one way or the other.
    pub(crate) fn widest(position: &Position, side: Side) -> Self {
        let in_play = Margin(position.stones_in_play().into());
        Self { lower: position.lead(side) - in_play, upper: position.lead(side) + in_play }
    }

    pub fn exact(self) -> Option<Margin> {
        (self.lower == self.upper).then_some(self.lower)
    }

    pub(crate) fn narrow(&mut self, other: Self) {
        *self = Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) };
    }

    /// Turns the bounds of `owner` into those of `side`.
    pub(crate) fn seen_by(self, side: Side, owner: Side) -> Self {
        if side == owner { self } else { Self { lower: -self.upper, upper: -self.lower } }
    }
}

pub(crate) trait Oracle {
    /// Bounds on `side`'s final margin that show whether it reaches `target`, which has the parity of all the stones.
    fn test(&mut self, position: &Position, side: Side, target: Margin) -> Result<Bounds, Stopped>;

    /// What is known of `side`'s final margin with no search.
    fn recall(&self, position: &Position, side: Side) -> Bounds;

    /// The nodes that its watcher has not been told of.
    fn unreported_nodes(&self) -> u64;
}

impl<R: Row, W: Watcher, const LANES: usize> Oracle for Prover<'_, R, W, LANES> {
    fn test(&mut self, position: &Position, side: Side, target: Margin) -> Result<Bounds, Stopped> {
        let need = need(position, side, target);
        let bound = Prover::test(self, Board::of(position), need)?;
        let mut bounds = Bounds::widest(position, position.side());
        *(if bound >= need { &mut bounds.lower } else { &mut bounds.upper }) = margin(position, bound);
        Ok(bounds.seen_by(side, position.side()))
    }

    fn recall(&self, position: &Position, side: Side) -> Bounds {
        let (least, most) = self.bounds(Board::of(position));
        Bounds { lower: margin(position, least), upper: margin(position, most) }.seen_by(side, position.side())
    }

    fn unreported_nodes(&self) -> u64 {
        Prover::unreported_nodes(self)
    }
}

/// The share whose reach by the side to move decides whether `side` reaches `target`.
fn need(position: &Position, side: Side, target: Margin) -> i32 {
    let movers_target = if side == position.side() { target } else { Margin(2) - target };
    (movers_target - margin(position, 0)).0.div_euclid(2)
}

/// The fixed equipment for searching one ruleset.
pub(crate) struct Kit {
    pub(crate) ruleset: Ruleset,
    pub(crate) guide: Guide,
    cpu: Cpu,
    ranking: Ranking,
    sowings: AnySowings,
}

enum AnySowings {
    Narrow(Sowings<u64>),
    Wide(Sowings<u128>),
}

impl Kit {
    pub(crate) fn new(ruleset: Ruleset, cpu: Cpu) -> Self {
        let narrow = ruleset.width() <= size_of::<u64>();
        let sowings =
            if narrow { AnySowings::Narrow(Sowings::new(ruleset)) } else { AnySowings::Wide(Sowings::new(ruleset)) };
        Self { ruleset, guide: Guide::new(ruleset), cpu, ranking: Ranking::new(ruleset.width()), sowings }
    }

    /// A prover compiled for the fewest lanes that hold this width.
    pub(crate) fn oracle<'a>(
        &'a self,
        layers: &'a [Arc<Layer>],
        hash: &'a HashTable,
        shared: bool,
        watcher: impl Watcher + 'a,
    ) -> Box<dyn Oracle + 'a> {
        let Self { cpu, ref ranking, ref guide, .. } = *self;
        macro_rules! prover {
            ($sowings:ident, $lanes:expr) => {{
                let knowledge = Knowledge { cpu, sowings: $sowings, ranking, guide, layers, hash, shared };
                Box::new(Prover::<_, _, { $lanes }>::new(knowledge, watcher))
            }};
        }
        match (&self.sowings, self.ruleset.width()) {
            (AnySowings::Narrow(sowings), ..=6) => prover!(sowings, 6),
            (AnySowings::Narrow(sowings), _) => prover!(sowings, 8),
            (AnySowings::Wide(sowings), _) => prover!(sowings, MAX_PITS),
        }
    }

    /// The highest margin that the guide expects the side to move to reach.
    pub(crate) fn first_guess(&self, position: &Position) -> Margin {
        let needs: Vec<_> = (1..=i32::from(position.stones_in_play())).collect();
        margin(position, needs.partition_point(|&need| self.forecast(position, need, true).log_odds > 0) as i32)
    }

    /// The guide's opinion of the move by `side` that led to `after`, as a way to reach `target`.
    pub(crate) fn promise(&self, after: &Position, side: Side, target: Margin) -> i32 {
        self.forecast(after, need(after, side, target), after.side() == side).promise()
    }

    /// Ties may be broken by it, so it must not depend on the table that happens to be at hand.
    fn forecast(&self, position: &Position, need: i32, again: bool) -> Forecast {
        let question = Question::new(position, need, self.ruleset.usual_reach());
        self.guide.forecast::<u128, MAX_PITS>(self.cpu, question, again)
    }
}
