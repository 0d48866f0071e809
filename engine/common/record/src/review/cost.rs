use std::fmt;
use std::ops::Add;

use sower_protocol::Score;
use sower_rules::{Margin, Move, Outcome, Side};

use super::{Review, for_side};

/// An estimate foretells a result only if it is a lead of this share of all the stones: 4 on the usual board. Smaller
/// ones change sides from move to move by the search's own noise.
const CLEAR_SHARE: f64 = 1.0 / 12.0;

/// The final margin that a move gave away. It prints as `3`, or as `~1.4` for an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// In stones.
    Proven(u32),
    /// In hundredths of a stone.
    Estimated(u32),
}

impl Cost {
    pub const fn is_proven(self) -> bool {
        matches!(self, Self::Proven(_))
    }

    pub const fn is_zero(self) -> bool {
        matches!(self, Self::Proven(0) | Self::Estimated(0))
    }

    pub fn stones(self) -> f64 {
        match self {
            Self::Proven(stones) => stones.into(),
            Self::Estimated(hundredths) => f64::from(hundredths) / 100.0,
        }
    }
}

impl Default for Cost {
    fn default() -> Self {
        Self::Proven(0)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Proven(first), Self::Proven(second)) => Self::Proven(first.saturating_add(second)),
            _ => Self::Estimated((100.0 * (self.stones() + other.stones())).round() as u32),
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proven(stones) => f.pad(&stones.to_string()),
            Self::Estimated(_) => f.pad(&format!("~{:.1}", self.stones())),
        }
    }
}

/// How the game would have ended with best play before a move, and how after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResultChange {
    pub before: Outcome,
    pub after: Outcome,
    pub is_proven: bool,
}

/// What is known of one sowing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveReview {
    /// Its index in the game's moves.
    pub ply: usize,
    /// Its move number in the record, which counts pairs of turns from 1.
    pub number: usize,
    pub side: Side,
    pub played: Move,
    /// It is `None` until the positions before and after it have values.
    pub cost: Option<Cost>,
    /// The best move, if the one that was played cost anything.
    pub better: Option<Move>,
    pub result_change: Option<ResultChange>,
}

impl MoveReview {
    pub(super) fn of(review: &Review, ply: usize, number: usize) -> Self {
        let (side, played) = (review.game.positions()[ply].side(), review.game.moves()[ply]);
        let (before, after) = (review.margin(ply), review.margin(ply + 1));
        let best = review.best_line(ply).first().copied();
        // Where the game is a race to half the stones, no player waits for a wider margin.
        let reached = &review.game.positions()[ply + 1];
        let wins_race = reached.rules().majority_wins && reached.outcome() == Some(Outcome::Win(side));
        // Nor can an estimate tell how many stones will be left in the rows when that race ends.
        let winner = |plies| outcome(review, plies).filter(|&(result, is_proven)| is_proven && result != Outcome::Draw);
        let is_race_decided = reached.rules().majority_wins && winner(ply).is_some() && winner(ply) == winner(ply + 1);
        let cost = match (before, after) {
            _ if wins_race || review.is_forced(ply) => Some(Cost::Proven(0)),
            (Some(Score::Exact(_)), _) if best == Some(played) => Some(Cost::Proven(0)),
            (Some(before), Some(after)) => {
                let loss = (for_side(before, side).centistones() - for_side(after, side).centistones()).max(0) as u32;
                Some(if before.is_exact() && after.is_exact() {
                    Cost::Proven(loss / 100)
                } else if best == Some(played) || is_race_decided {
                    // Two estimates differ by chance too, and there is no better move to show.
                    Cost::Estimated(0)
                } else {
                    // The cost is rounded to the tenth that is printed, so that one which prints as zero is zero.
                    Cost::Estimated((loss + 5) / 10 * 10)
                })
            }
            _ => None,
        };
        let mistake = cost.filter(|cost| !cost.is_zero());
        let result_change = mistake.and_then(|_| {
            let ((before, was_proven), (after, is_proven)) = (outcome(review, ply)?, outcome(review, ply + 1)?);
            (before != after).then_some(ResultChange { before, after, is_proven: was_proven && is_proven })
        });
        Self { ply, number, side, played, cost, better: mistake.and(best), result_change }
    }
}

/// The result with best play after `plies` sowings, and whether it is proven, unless it is too close to say.
fn outcome(review: &Review, plies: usize) -> Option<(Outcome, bool)> {
    let margin = review.margin(plies)?;
    let is_proven = review.bounds(plies).is_none_or(|bounds| bounds.lower.0 > 0 || bounds.upper.0 < 0);
    let is_clear = margin.stones().abs() >= (CLEAR_SHARE * f64::from(review.game.start().total_stones())).max(1.0);
    (is_proven || is_clear).then(|| (Outcome::of(Side::South, Margin(margin.centistones())), is_proven))
}
