//! What the solver needs to know of the rules.
//!
//! The stores can't change the best play, so the solver leaves them out. Its values are *shares*: how much of the *pot*,
//! which is the stones still in play, the mover ends up with. Where the leftovers go to nobody, each side is counted as
//! getting half of them, so there the pot is counted in half stones.

use std::fmt;

use sower_rules::{Capture, Ending, HouseRules, Leftovers, Margin, Position, Rules, SowingRule, Variant};

/// The most stones in play that the solver and its tablebases take, so that any count fits a byte.
pub const MAX_IN_PLAY: usize = 255;

/// A width, and rules that have tablebases: all that the worth of two rows depends on. The solver takes them all but Oware.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ruleset {
    width: usize,
    rules: Rules,
}

impl Ruleset {
    pub fn new(width: usize, rules: Rules) -> Option<Self> {
        ((rules.is_solvable() || rules == Variant::Oware.rules()) && rules.variant.widths().contains(&width))
            .then_some(Self { width, rules: Rules { pie: false, ..rules } })
    }

    /// That of the game which `position` is from, however many stones are in play.
    pub fn of_game(position: &Position) -> Option<Self> {
        Self::new(position.width(), position.rules())
    }

    /// The one way to the solver. `None` for rules that it can't prove, and for a position with more than
    /// [`Self::max_in_play`] stones in play.
    pub fn of(position: &Position) -> Option<Self> {
        let ruleset = Self::of_game(position)?;
        (!ruleset.can_repeat() && usize::from(position.stones_in_play()) <= ruleset.max_in_play()).then_some(ruleset)
    }

    /// `None` for every other game, and whatever the seeds in play.
    pub fn of_oware(position: &Position) -> Option<Self> {
        Self::of_game(position).filter(|ruleset| ruleset.can_repeat())
    }

    pub fn id(self) -> String {
        self.rules.id(self.width)
    }

    pub fn from_id(id: &str) -> Option<Self> {
        let width = id.split('-').nth(1)?.parse().ok()?;
        Self::new(width, Rules::all().find(|rules| rules.id(width) == id)?)
    }

    pub const fn width(self) -> usize {
        self.width
    }

    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// The most stones whose pot fits a byte. In Oware's tablebases it shares that byte with a move, and is never all ones.
    #[inline]
    pub const fn max_in_play(self) -> usize {
        if self.can_repeat() { (MAX_IN_PLAY >> self.lane_bits()) - 1 } else { MAX_IN_PLAY >> self.pot_shift() }
    }

    /// The bits that tell its lanes apart, and at least one.
    #[inline]
    pub const fn lane_bits(self) -> u32 {
        ((self.width - 1) | 1).ilog2() + 1
    }

    #[inline]
    pub const fn can_repeat(self) -> bool {
        self.rules.can_repeat()
    }

    #[inline]
    pub const fn relays(self) -> bool {
        matches!(self.rules.sowing, SowingRule::Relay)
    }

    #[inline]
    pub const fn captures(self) -> bool {
        !matches!(self.rules.capture, Capture::None)
    }

    /// With nothing to fear and the leftovers to gain, each side keeps its stones for as long as it has quiet moves.
    #[inline]
    pub const fn is_hoarding(self) -> bool {
        !self.captures() && !self.relays() && matches!(self.rules.leftovers, Leftovers::Owner)
    }

    #[inline]
    pub const fn takes_even_pits(self) -> bool {
        self.rules.capture.takes_even_pit()
    }

    /// 1 if the pot is counted in half stones, and otherwise 0.
    #[inline]
    pub const fn pot_shift(self) -> u8 {
        matches!(self.rules.leftovers, Leftovers::Nobody) as u8
    }

    /// `stones` in the units of the pot.
    #[inline]
    pub const fn pot(self, stones: u8) -> u8 {
        stones << self.pot_shift()
    }

    /// The fewest stones that make up `share`.
    #[inline]
    pub fn stones_for(self, share: i32) -> i32 {
        (share + i32::from(self.pot_shift())) >> self.pot_shift()
    }

    /// The least that two final margins of one game can differ by.
    pub const fn step(self) -> Margin {
        Margin(2 >> self.pot_shift())
    }

    /// The final margin of the side to move, if it takes `share` of the pot.
    pub fn margin(self, position: &Position, share: i32) -> Margin {
        position.lead(position.side()) + Margin(self.step().0 * share - i32::from(position.stones_in_play()))
    }

    /// The mover's share of `pot`, if the game is over because a row is empty.
    #[inline]
    pub fn final_share(self, mover_is_out: bool, opponent_is_out: bool, pot: u8) -> Option<u8> {
        if !(mover_is_out | opponent_is_out) || !mover_is_out && self.rules.ending == Ending::Mover {
            return None;
        }
        let for_empty_row = match self.rules.leftovers {
            Leftovers::Owner => 0,
            Leftovers::Finisher => pot,
            Leftovers::Nobody => pot / 2,
        };
        Some(if mover_is_out { for_empty_row } else { pot - for_empty_row })
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let HouseRules { leftovers, ending, .. } = self.rules.house();
        write!(f, "{} {}, ", self.width, if self.width == 1 { "pit" } else { "pits" })?;
        match self.rules.chosen_capture() {
            Some(capture) => write!(f, "{capture} capture"),
            None => f.write_str(self.rules.variant.spec().title),
        }?;
        if leftovers != Leftovers::default() {
            write!(f, ", leftovers {leftovers}")?;
        }
        if ending != Ending::default() {
            write!(f, ", ending {ending}")?;
        }
        Ok(())
    }
}
