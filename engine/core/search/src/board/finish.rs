use sower_rules::{Ending, Leftovers, Repetition, Rules};

use super::trail::PackedTrail;
use super::{Board, Child, PackedRow};

/// How a move of Kalah, Avalanche or Mangala is completed: whose turn is next, and whether and how the game ends.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    ends_with_either_row: bool,
    /// What a stone that is left in a side's row adds to that side's margin.
    leftover_worth: i32,
}

impl Finish {
    /// It names every field, so that a new rule fails to compile until the search has been taught it. The caller deals
    /// with the sowing and the capture, and the root of the search with the pie rule.
    pub(super) fn new(rules: Rules) -> Self {
        let Rules {
            variant: _,
            sowing: _,
            capture: _,
            leftovers,
            ending,
            majority_wins,
            must_feed,
            repetition,
            pie: _,
        } = rules;
        assert!(
            !majority_wins && !must_feed && repetition == Repetition::Impossible,
            "only an empty row ends these games"
        );
        let ends_with_either_row = match ending {
            Ending::Either => true,
            Ending::Mover => false,
        };
        let leftover_worth = match leftovers {
            Leftovers::Owner => 1,
            Leftovers::Finisher => -1,
            Leftovers::Nobody => 0,
        };
        Self { ends_with_either_row, leftover_worth }
    }

    /// What `board` has become, now that `sown` holds its rows and what the mover has stored.
    #[expect(clippy::inline_always, reason = "a call would pass the boards through memory")]
    #[inline(always)]
    pub(super) fn child<R: PackedRow>(self, board: &Board<R>, sown: PackedTrail<R>) -> Child<R> {
        let (PackedTrail { mover, opponent, .. }, gain) = (sown, i32::from(sown.banked));
        let again = usize::from(sown.landing) == R::STORE;
        let mut board = Board { mover, opponent, lead: board.lead + gain, in_play: board.in_play - gain };
        if (mover.is_empty() || opponent.is_empty())
            && (self.ends_with_either_row || if again { mover.is_empty() } else { opponent.is_empty() })
        {
            board = board.swept(self.leftover_worth);
        }
        Child { board: if again { board } else { board.turned() }, again }
    }
}
