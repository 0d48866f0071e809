use std::sync::Arc;

use sower_rules::{MAX_PITS, Margin, Position, Side};

use crate::board::{Sowings, margin};
use crate::null_window::{NullWindow, need};
use crate::ordering::{MoveEstimate, OrderingNetwork, Question};
use crate::prover::{Context, Prover};
use crate::rank::Ranking;
use crate::tablebase::Layer;
use crate::transposition::TranspositionTable;
use crate::{Cpu, Ruleset};

/// All that is worked out once for a ruleset, before any search.
pub(crate) struct Precomputed {
    pub(crate) ruleset: Ruleset,
    pub(crate) network: OrderingNetwork,
    cpu: Cpu,
    ranking: Ranking,
    sowings: AnySowings,
}

enum AnySowings {
    Narrow(Sowings<u64>),
    Wide(Sowings<u128>),
}

impl Precomputed {
    pub(crate) fn new(ruleset: Ruleset, cpu: Cpu) -> Self {
        let narrow = ruleset.width() <= size_of::<u64>();
        let sowings =
            if narrow { AnySowings::Narrow(Sowings::new(ruleset)) } else { AnySowings::Wide(Sowings::new(ruleset)) };
        Self { ruleset, network: OrderingNetwork::new(ruleset), cpu, ranking: Ranking::new(ruleset.width()), sowings }
    }

    /// A prover compiled for the fewest lanes that hold this width.
    pub(crate) fn prover<'a>(
        &'a self,
        layers: &'a [Arc<Layer>],
        hash: &'a TranspositionTable,
        shared: bool,
        carry_on: impl FnMut(u64) -> bool + 'a,
    ) -> Box<dyn NullWindow + 'a> {
        let Self { cpu, ref ranking, ref network, .. } = *self;
        macro_rules! prover {
            ($sowings:ident, $lanes:expr) => {{
                let context = Context { cpu, sowings: $sowings, ranking, network, layers, hash, shared };
                Box::new(Prover::<_, _, { $lanes }>::new(context, carry_on))
            }};
        }
        match (&self.sowings, self.ruleset.width()) {
            (AnySowings::Narrow(sowings), ..=6) => prover!(sowings, 6),
            (AnySowings::Narrow(sowings), _) => prover!(sowings, 8),
            (AnySowings::Wide(sowings), _) => prover!(sowings, MAX_PITS),
        }
    }

    /// The highest margin that the network expects the side to move to reach.
    pub(crate) fn first_guess(&self, position: &Position) -> Margin {
        let needs: Vec<_> = (1..=i32::from(position.stones_in_play())).collect();
        margin(position, needs.partition_point(|&need| self.estimate_move(position, need, true).log_odds > 0) as i32)
    }

    /// The network's opinion of the move by `side` that led to `after`, as a way to reach `target`.
    pub(crate) fn promise(&self, after: &Position, side: Side, target: Margin) -> i32 {
        self.estimate_move(after, need(after, side, target), after.side() == side).promise()
    }

    /// Ties may be broken by it, so it must not depend on the tablebase that happens to be at hand.
    fn estimate_move(&self, position: &Position, need: i32, again: bool) -> MoveEstimate {
        let question = Question::new(position, need, self.ruleset.usual_reach());
        self.network.estimate_move::<u128, MAX_PITS>(self.cpu, question, again)
    }
}
