//! The rules as data. Code elsewhere asks about a property or matches a field exhaustively, so that a new rule fails to
//! compile until every place that cares has answered.

use crate::{Position, Side, Variant};

/// All that decides how a move turns out. [`Rules::new`] gives the rules of a [`Variant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    pub variant: Variant,
    pub sowing: SowingRule,
    pub capture: Capture,
    pub leftovers: Leftovers,
    pub ending: Ending,
    /// The game also ends as soon as a store holds more than half of all the stones, so the best play depends on the
    /// stores.
    pub majority_wins: bool,
    /// A side whose opponent has no stones must sow some into that row. If it can't, the game ends.
    pub must_feed: bool,
    pub repetition: Repetition,
    /// The first sowing earns no free turn, and the other side may answer it with [`crate::Move::Swap`].
    pub pie: bool,
}

/// The rules that players choose. Each variant heeds some of them, and ignores the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HouseRules {
    pub capture: Capture,
    pub leftovers: Leftovers,
    pub ending: Ending,
    pub pie: bool,
}

impl Rules {
    pub const fn new(variant: Variant, house: HouseRules) -> Self {
        let mut rules = variant.spec().rules;
        if variant.spec().has_capture_choice {
            rules.capture = house.capture;
        }
        if variant.spec().has_house_rules {
            (rules.leftovers, rules.ending, rules.pie) = (house.leftovers, house.ending, house.pie);
        }
        rules
    }

    /// Each variant under each choice of house rules that it heeds.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut all = Vec::new();
        for (variant, capture) in Variant::ALL.into_iter().flat_map(|first| Capture::ALL.map(|second| (first, second)))
        {
            for (leftovers, ending) in
                Leftovers::ALL.into_iter().flat_map(|first| Ending::ALL.map(|second| (first, second)))
            {
                let choices = [false, true].map(|pie| HouseRules { capture, leftovers, ending, pie });
                all.extend(choices.map(|house| Some(Self::new(variant, house)).filter(|rules| rules.house() == house)));
            }
        }
        all.into_iter().flatten()
    }

    pub const fn kalah(capture: Capture) -> Self {
        Self { capture, ..Variant::Kalah.rules() }
    }

    /// The start of a game on the variant's own board, with South to move.
    pub fn start(self) -> Position {
        Position::start(self, self.variant.spec().size, Side::South)
    }

    /// The choices that give these rules, with the default for each that the variant ignores.
    pub fn house(self) -> HouseRules {
        let Self { leftovers, ending, pie, .. } =
            if self.variant.spec().has_house_rules { self } else { Self::default() };
        HouseRules { capture: self.chosen_capture().unwrap_or_default(), leftovers, ending, pie }
    }

    /// The capture rule, if the variant leaves it to the players.
    pub fn chosen_capture(self) -> Option<Capture> {
        self.variant.spec().has_capture_choice.then_some(self.capture)
    }

    /// The name that tablebases, books and networks are stored under, such as `kalah-6-standard` or
    /// `avalanche-8-finisher`. It must never change. It leaves out the pie rule, which concerns only the first two moves.
    pub fn id(self, width: usize) -> String {
        let HouseRules { capture: _, leftovers, ending, pie: _ } = self.house();
        let choices = [
            self.chosen_capture().map(Capture::name),
            (leftovers != Leftovers::default()).then(|| leftovers.name()),
            (ending != Ending::default()).then(|| ending.name()),
        ];
        choices.into_iter().flatten().fold(format!("{}-{width}", self.variant), |id, choice| id + "-" + choice)
    }

    /// Whether a position can come round again, so that its value depends on the moves that led to it.
    pub const fn can_repeat(self) -> bool {
        match self.repetition {
            Repetition::Impossible => false,
            Repetition::EndsGame => true,
        }
    }

    pub const fn has_tuzdyks(self) -> bool {
        matches!(self.capture, Capture::EvenOrTuzdyk)
    }

    /// Whether a side can move twice in a row.
    pub const fn has_free_turns(self) -> bool {
        self.sowing.enters_store()
    }

    /// Whether the solver and its tablebases take these rules. It names every field and every case that they have been
    /// proven for, so that a new rule is refused until it is added here.
    pub const fn is_solvable(self) -> bool {
        // A position knows whether a swap is still to come, and the solver asks it.
        let Self { variant, sowing, capture, leftovers, ending, majority_wins, must_feed, repetition, pie: _ } = self;
        let can_sow = match variant {
            Variant::Kalah => matches!(
                (sowing, capture),
                (SowingRule::IntoStore, Capture::Standard | Capture::Opposite | Capture::Empty | Capture::None)
            ),
            Variant::Avalanche => matches!((sowing, capture), (SowingRule::Relay, Capture::None)),
            Variant::Mangala => matches!((sowing, capture), (SowingRule::LeaveOneIntoStore, Capture::EvenOrFacing)),
            Variant::Oware | Variant::Togyzkumalak => false,
        };
        can_sow
            && matches!(leftovers, Leftovers::Owner | Leftovers::Finisher | Leftovers::Nobody)
            && matches!((ending, repetition), (Ending::Either | Ending::Mover, Repetition::Impossible))
            && !majority_wins
            && !must_feed
    }
}

impl Default for Rules {
    fn default() -> Self {
        Variant::default().rules()
    }
}

/// Where the stones of a move fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SowingRule {
    /// Into every pit and the mover's store. A last stone in the store earns a free turn.
    IntoStore,
    /// As `IntoStore`, but a last stone that lands on others lifts them all, and they are sown on as part of the move.
    Relay,
    /// Into every pit but the one that was emptied, and into neither store.
    PitsOnly,
    /// As `IntoStore`, but the first of two or more stones falls back into the pit that it came from.
    LeaveOneIntoStore,
    /// Into every pit and neither store. The first of two or more stones falls back into the pit that it came from.
    LeaveOnePitsOnly,
}

named_enum! {
    /// What the last stone of a sowing takes. The rules that can be chosen need it to land in an empty pit of the mover's row.
    #[derive(Default)]
    pub enum Capture {
        /// If the opposite pit has stones, they and the landing stone go to the store.
        #[default]
        Standard = "standard",
        /// Only the opposite stones go to the store.
        Opposite = "opposite",
        /// The landing stone goes to the store, with the opposite stones if there are any.
        Empty = "empty",
        /// Nothing is taken, and the turn ends.
        None = "none",
    } and {
        /// Oware's: the opponent's pits that hold two or three, from the landing pit backwards.
        TwosAndThrees = "twos-and-threes",
        /// Mangala's: an opponent's pit that it makes even, and otherwise as `Standard`.
        EvenOrFacing = "even-or-facing",
        /// Togyzkumalak's: an opponent's pit that it makes even, or that it makes three and may become a tuzdyk.
        EvenOrTuzdyk = "even-or-tuzdyk",
    }
}

impl Capture {
    /// Whether a last stone that lands in an empty pit of the mover's row takes the stones across the board.
    #[inline]
    pub const fn takes_facing_pit(self) -> bool {
        match self {
            Self::Standard | Self::Opposite | Self::Empty | Self::EvenOrFacing => true,
            Self::None | Self::TwosAndThrees | Self::EvenOrTuzdyk => false,
        }
    }

    /// Whether a last stone that makes an opponent's pit even takes that pit.
    #[inline]
    pub const fn takes_even_pit(self) -> bool {
        match self {
            Self::EvenOrFacing | Self::EvenOrTuzdyk => true,
            Self::Standard | Self::Opposite | Self::Empty | Self::None | Self::TwosAndThrees => false,
        }
    }

    /// Whether a last stone that lands in an empty pit of the mover's row goes to the store.
    #[inline]
    pub const fn takes_landing_stone(self, opposite_has_stones: bool) -> bool {
        match self {
            Self::Standard | Self::EvenOrFacing => opposite_has_stones,
            Self::Empty => true,
            Self::Opposite | Self::None | Self::TwosAndThrees | Self::EvenOrTuzdyk => false,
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
        /// The side whose row is empty takes them.
        Finisher = "finisher",
        /// They stay on the board, and don't count.
        Nobody = "nobody",
    }
}

named_enum! {
    /// Which empty row ends the game.
    #[derive(Default)]
    pub enum Ending {
        /// The game ends as soon as either row is empty.
        #[default]
        Either = "either",
        /// The game ends only when the side to move has no stones, so an empty row can be fed.
        Mover = "mover",
    }
}

/// What happens when a position comes round again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Repetition {
    /// No position can repeat, because no stone gets round the board without one going to a store.
    Impossible,
    /// The game ends, and the rows are swept.
    EndsGame,
}
