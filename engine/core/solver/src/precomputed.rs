use std::sync::Arc;

use sower_rules::{MAX_PITS, Margin, Position};
use sower_tablebase::{Layer, Ranking, usual_reach};

use crate::null_window::{Claim, NullWindow};
use crate::ordering::{MoveEstimate, OrderingNetwork, Subproblem};
use crate::prover::{Context, Prover};
use crate::transposition::TranspositionTable;
use sower_board::{PackedBoard, Ruleset, Sowings};
use sower_platform::Cpu;

/// All that is worked out once for a ruleset, before any search.
pub(crate) struct Precomputed {
    pub(crate) ruleset: Ruleset,
    pub(crate) network: OrderingNetwork,
    pub(crate) cpu: Cpu,
    ranking: Ranking,
    pub(crate) sowings: Sowings<u128>,
    /// The same in half the bits, if the rows fit.
    narrow_sowings: Option<Sowings<u64>>,
}

impl Precomputed {
    pub(crate) fn new(ruleset: Ruleset, cpu: Cpu) -> Self {
        let narrow_sowings = (ruleset.width() <= size_of::<u64>()).then(|| Sowings::new(ruleset));
        let (network, ranking) = (OrderingNetwork::new(ruleset), Ranking::new(ruleset.width()));
        Self { ruleset, network, cpu, ranking, sowings: Sowings::new(ruleset), narrow_sowings }
    }

    /// A prover compiled for the fewest lanes that hold this width.
    pub(crate) fn prover<'a>(
        &'a self,
        layers: &'a [Arc<Layer>],
        hash: &'a TranspositionTable,
        shared: bool,
        carry_on: &'a mut dyn FnMut(u64) -> bool,
    ) -> Box<dyn NullWindow + 'a> {
        let Self { ruleset, cpu, ref ranking, ref network, .. } = *self;
        macro_rules! prover {
            ($sowings:expr, $lanes:expr) => {{
                let context = Context { ruleset, cpu, sowings: $sowings, ranking, network, layers, hash, shared };
                Box::new(Prover::<_, { $lanes }>::new(context, carry_on))
            }};
        }
        match (&self.narrow_sowings, self.ruleset.width()) {
            (Some(sowings), ..=6) => prover!(sowings, 6),
            (Some(sowings), _) => prover!(sowings, 8),
            (None, _) => prover!(&self.sowings, MAX_PITS),
        }
    }

    /// The highest margin that the network expects the side to move to reach.
    pub(crate) fn first_guess(&self, position: &Position) -> Margin {
        let needs: Vec<_> = (1..=i32::from(self.ruleset.pot(position.stones_in_play() as u8))).collect();
        let share = needs.partition_point(|&need| self.estimate_move(position, need, true).log_odds > 0);
        self.ruleset.margin(position, share as i32)
    }

    /// The network's opinion of the claiming side's last move, as a way to reach its target.
    pub(crate) fn promise(&self, claim: Claim) -> i32 {
        self.estimate_move(claim.position, claim.need(self.ruleset), claim.position.side() == claim.side).promise()
    }

    /// Ties may be broken by it, so it must not depend on the tablebase that happens to be at hand.
    fn estimate_move(&self, position: &Position, need: i32, again: bool) -> MoveEstimate {
        let subproblem =
            Subproblem::new(&self.sowings, self.cpu, PackedBoard::of(position), need, usual_reach(self.ruleset));
        self.network.estimate_move::<u128, MAX_PITS>(self.cpu, subproblem, again)
    }
}
