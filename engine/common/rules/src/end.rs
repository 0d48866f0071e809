use std::fmt;

use sower_text::tr;

use crate::{Ending, Leftovers, Pit, PitSet, Position, Rules, Side, Step};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndCause {
    EmptyRow(Side),
    EmptyBoard,
    /// This side's store holds more than half of all the stones.
    Majority(Side),
    /// This side was to move, and none of its pits would reach the other side's empty row.
    CannotFeed(Side),
    Repetition,
}

/// Why a game ended, and with what score. It prints as `South's row ran out of stones, and the score is 20-28`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct End {
    pub cause: EndCause,
    /// South's store, then North's.
    pub stores: [u16; 2],
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self.cause {
            EndCause::EmptyRow(side) => tr!("{side}'s row ran out of stones", side),
            EndCause::EmptyBoard => tr!("no stones are left in the rows"),
            EndCause::Majority(side) => tr!("{side} has more than half of the stones", side),
            EndCause::CannotFeed(side) => {
                tr!("{side} could not feed {other}'s empty row", side, other = side.opponent())
            }
            EndCause::Repetition => tr!("a position was repeated"),
        };
        let score = format!("{}-{}", self.stores[0], self.stores[1]);
        f.write_str(&tr!("{cause}, and the score is {score}", cause, score))
    }
}

/// The pits that the mover may sow, if the game goes on.
pub(crate) fn playable_pits(position: &Position) -> PitSet {
    let mover = position.side();
    let filled = position.filled_pits(mover);
    let must_feed = position.rules().must_feed && position.filled_pits(mover.opponent()).is_empty();
    let feeds = |&pit: &Pit| pit.number() + usize::from(position.stones(mover, pit)) > position.width();
    if must_feed { filled.iter().filter(feeds).collect() } else { filled }
}

/// Why the game ends in `position`, which has not been swept, if it does.
pub(crate) fn cause(position: &Position) -> Option<EndCause> {
    let Rules { ending, majority_wins, must_feed, .. } = position.rules();
    let mover = position.side();
    let has_won = |&side: &Side| majority_wins && 2 * position.store(side) > position.total_stones();
    let has_run_out = |&side: &Side| match ending {
        Ending::Either => position.filled_pits(side).is_empty(),
        Ending::Mover => side == mover && position.filled_pits(side).is_empty(),
    };
    if let Some(winner) = Side::BOTH.into_iter().find(has_won) {
        Some(EndCause::Majority(winner))
    } else if let Some(side) = Side::BOTH.into_iter().find(has_run_out) {
        Some(if position.stones_in_play() == 0 { EndCause::EmptyBoard } else { EndCause::EmptyRow(side) })
    } else {
        (must_feed && playable_pits(position).is_empty()).then_some(EndCause::CannotFeed(mover))
    }
}

/// Shares out the stones that are left in the rows.
pub(crate) fn sweep(position: &mut Position, cause: EndCause, observe: &mut impl FnMut(Step)) {
    if matches!(cause, EndCause::Majority(_)) {
        return;
    }
    for side in Side::BOTH {
        let by = match position.rules().leftovers {
            Leftovers::Owner => side,
            Leftovers::Finisher => side.opponent(),
            Leftovers::Nobody => return,
        };
        for pit in position.filled_pits(side).iter() {
            observe(Step::Sweep { side, pit, stones: position.bank(side, pit, by), by });
        }
    }
}
