use std::ops::Deref;

use crate::alpha_beta::{INFINITY, PLY};
use crate::evaluation::NAT;
use crate::report::STONE;

/// The numbers that shape the selective search. `sower-lab tune` and `duel` try others by playing games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// The depth that a sowing with a free turn uses up.
    free_turn_cost: i32,
    /// The reduction for each unit of log-odds by which a move trails the likeliest.
    reduction_per_nat: i32,
    /// The reduction for each doubling of both the depth and a move's place in the order.
    reduction_for_lateness: i32,
    /// The reduction for each uncertainty by which the evaluation falls short of alpha.
    reduction_per_uncertainty: i32,
    /// A move whose reduced depth is this far below zero is not tried.
    pruning_depth: i32,
    /// Futility pruning: a position is not searched if it is above beta by this percentage of its uncertainty...
    surplus_percent: i32,
    /// ...and this much more for each ply of depth.
    surplus_percent_per_ply: i32,
    /// The same for giving up on a position below alpha.
    deficit_percent: i32,
    deficit_percent_per_ply: i32,
    /// The log-odds that a perfect history adds to a move.
    history_weight: i32,
    /// A position loses this much depth for each uncertainty by which it is above beta.
    discount_per_uncertainty: i32,
    /// It loses this much if the transposition table has no entry for it.
    discount_for_novelty: i32,
    /// Half the width of the root's aspiration window. Play is stronger with none.
    aspiration: i32,
}

/// [`Tuning::BEST`] as a type, so that the engine's search is compiled with the numbers as constants.
#[derive(Clone, Copy)]
pub(crate) struct BestTuning;

impl Deref for BestTuning {
    type Target = Tuning;

    #[inline]
    fn deref(&self) -> &Tuning {
        &Tuning::BEST
    }
}

impl Tuning {
    pub const BEST: Self = Self {
        free_turn_cost: 14,
        reduction_per_nat: 56,
        reduction_for_lateness: 8,
        reduction_per_uncertainty: 30,
        pruning_depth: 90,
        surplus_percent: 85,
        surplus_percent_per_ply: 45,
        deficit_percent: 55,
        deficit_percent_per_ply: 115,
        history_weight: 64,
        discount_per_uncertainty: 24,
        discount_for_novelty: 16,
        aspiration: INFINITY,
    };

    /// The search that the weights are trained with.
    pub const SELF_PLAY: Self = Self { aspiration: STONE / 2, ..Self::BEST };

    /// Every number with its name. None may be negative.
    pub fn numbers(&mut self) -> [(&'static str, &mut i32); 13] {
        [
            ("free_turn_cost", &mut self.free_turn_cost),
            ("reduction_per_nat", &mut self.reduction_per_nat),
            ("reduction_for_lateness", &mut self.reduction_for_lateness),
            ("reduction_per_uncertainty", &mut self.reduction_per_uncertainty),
            ("pruning_depth", &mut self.pruning_depth),
            ("surplus_percent", &mut self.surplus_percent),
            ("surplus_percent_per_ply", &mut self.surplus_percent_per_ply),
            ("deficit_percent", &mut self.deficit_percent),
            ("deficit_percent_per_ply", &mut self.deficit_percent_per_ply),
            ("history_weight", &mut self.history_weight),
            ("discount_per_uncertainty", &mut self.discount_per_uncertainty),
            ("discount_for_novelty", &mut self.discount_for_novelty),
            ("aspiration", &mut self.aspiration),
        ]
    }

    #[inline]
    pub(super) fn cost(&self, is_free_turn: bool) -> i32 {
        if is_free_turn { self.free_turn_cost } else { PLY }
    }

    /// What comes off the depth of a position that is only asked whether it is above a bar.
    #[inline]
    pub(super) fn discount(&self, surplus: i32, uncertainty: i32, is_new: bool) -> i32 {
        self.discount_per_uncertainty * surplus.clamp(0, 6 * uncertainty) / uncertainty
            + i32::from(is_new) * self.discount_for_novelty
    }

    /// The part of the reduction that all of a position's later moves share.
    #[inline]
    pub(super) fn reduction_for_shortfall(&self, shortfall: i32, uncertainty: i32) -> i32 {
        self.reduction_per_uncertainty * shortfall.clamp(-2 * uncertainty, 4 * uncertainty) / uncertainty
    }

    /// For the `nth` move, from 1, which trails the likeliest by `gap` log-odds.
    #[inline]
    pub(super) fn reduction(&self, shared: i32, gap: i32, nth: usize, depth: i32) -> i32 {
        let lateness = eighths_of_log(nth as i32 + 1) * eighths_of_log(1 + depth / PLY);
        (shared + self.reduction_per_nat * gap / NAT + self.reduction_for_lateness * lateness / 64).max(0)
    }

    #[inline]
    pub(super) fn prunes(&self, reduced_depth: i32) -> bool {
        reduced_depth < -self.pruning_depth
    }

    /// Whether a search to `depth` is unlikely to carry a score that is `surplus` above its bar to the other side.
    #[inline]
    pub(super) fn is_futile(&self, surplus: i32, uncertainty: i32, depth: i32) -> bool {
        let percent = if surplus > 0 {
            self.surplus_percent + self.surplus_percent_per_ply * depth / PLY
        } else {
            self.deficit_percent + self.deficit_percent_per_ply * depth / PLY
        };
        100 * surplus.abs() > percent * uncertainty
    }

    pub(super) fn aspiration(&self) -> i32 {
        self.aspiration
    }

    #[inline]
    pub(super) fn history_weight(&self) -> i32 {
        self.history_weight
    }
}

/// The base-2 logarithm in eighths, by straight lines between the powers of two.
#[inline]
fn eighths_of_log(number: i32) -> i32 {
    let whole = (number | 1).ilog2();
    8 * whole as i32 + ((8 * number) >> whole) - 8
}
