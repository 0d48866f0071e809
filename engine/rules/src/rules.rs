//! The rules as data. Code elsewhere asks about a property or matches a field exhaustively, so that a new rule fails to
//! compile until every place that cares has answered.

use crate::Variant;

/// All that decides how a move turns out. [`Rules::new`] gives those of a [`Variant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub sowing: SowingRule,
    pub capture: Capture,
    pub leftovers: Leftovers,
    pub ending: Ending,
    pub repetition: Repetition,
}

/// The rules that players choose. Each variant heeds some of them, and ignores the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HouseRules {
    pub capture: Capture,
}

impl Rules {
    pub const fn new(variant: Variant, house: HouseRules) -> Self {
        let mut rules = variant.row().rules;
        if variant.row().has_capture_choice {
            rules.capture = house.capture;
        }
        rules
    }

    pub const fn kalah(capture: Capture) -> Self {
        Self { capture, ..Variant::Kalah.rules() }
    }

    /// The way of sowing is what tells the variants apart.
    pub const fn variant(self) -> Variant {
        match self.sowing {
            SowingRule::IntoStore => Variant::Kalah,
            SowingRule::PitsOnly => Variant::Oware,
        }
    }

    /// The choices that give these rules, with the default for each that the variant ignores.
    pub fn house(self) -> HouseRules {
        HouseRules { capture: self.chosen_capture().unwrap_or_default() }
    }

    /// The capture rule, if the variant leaves it to the players.
    pub fn chosen_capture(self) -> Option<Capture> {
        self.variant().row().has_capture_choice.then_some(self.capture)
    }

    /// Whether a position can come round again, so that its value depends on the moves that led to it.
    pub const fn can_repeat(self) -> bool {
        match self.repetition {
            Repetition::Impossible => false,
            Repetition::EndsGame => true,
        }
    }

    /// Whether the stores can end the game, so that the best play depends on them.
    pub const fn lead_matters(self) -> bool {
        match self.ending {
            Ending::Either => false,
            Ending::Majority => true,
        }
    }

    /// Whether a side can move twice in a row.
    pub const fn has_free_turns(self) -> bool {
        match self.sowing {
            SowingRule::IntoStore => true,
            SowingRule::PitsOnly => false,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Variant::default().rules()
    }
}

/// Where the stones of a move fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SowingRule {
    /// Into every pit and the mover's store. A last stone in the store earns a free turn.
    IntoStore,
    /// Into every pit but the one that was emptied, and into neither store.
    PitsOnly,
}

named_enum! {
    /// What the last stone of a sowing takes. All but Oware's rule need it to land in an empty pit of the mover's row.
    #[derive(Default)]
    pub enum Capture {
        /// If the opposite pit has stones, they and the landing stone go to the store.
        #[default]
        Standard = "standard",
        /// Only the opposite stones go to the store.
        Opposite = "opposite",
        /// The landing stone goes to the store, with the opposite stones if there are any.
        Empty = "empty",
    } and {
        /// Oware's: the opponent's pits that hold two or three, from the landing pit backwards.
        TwosAndThrees = "twos-and-threes",
    }
}

impl Capture {
    /// Whether a last stone that lands in an empty pit of the mover's row goes to the store.
    #[inline]
    pub const fn takes_landing_stone(self, opposite_has_stones: bool) -> bool {
        match self {
            Self::Standard => opposite_has_stones,
            Self::Empty => true,
            Self::Opposite | Self::TwosAndThrees => false,
        }
    }
}

named_enum! {
    /// Who gets the stones that are in the rows when the game ends.
    #[derive(Default)]
    pub enum Leftovers {
        /// Each side takes its own row.
        #[default]
        Owner = "owner",
    }
}

named_enum! {
    /// When the game ends.
    #[derive(Default)]
    pub enum Ending {
        /// As soon as either row is empty.
        #[default]
        Either = "either",
    } and {
        /// Oware's: when a store holds more than half of all the stones, or the mover has no legal move. An empty row
        /// must be fed.
        Majority = "majority",
    }
}

/// What happens when a position comes round again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repetition {
    /// None can, because no stone gets round the board without one going to a store.
    Impossible,
    /// The game ends, and the rows are swept.
    EndsGame,
}
