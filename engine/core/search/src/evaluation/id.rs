use std::fmt;

use sower_rules::{Capture, Leftovers, MAX_PITS, Position, Rules, Variant};

/// Rules that are alike enough to share their networks. What differs among them is one of the inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// With captures, and each side taking its own leftovers.
    Kalah,
    /// Without captures or with other leftovers, either of which changes what a good move is.
    HouseKalah,
    Avalanche,
    Oware,
    Togyzkumalak,
    Mangala,
}

impl Family {
    pub const ALL: [Self; 6] =
        [Self::Kalah, Self::HouseKalah, Self::Avalanche, Self::Oware, Self::Togyzkumalak, Self::Mangala];

    /// It names every field, so that a new rule fails to compile until it has been given a network.
    pub const fn of(rules: Rules) -> Self {
        // Under `owner` the ending seldom changes a value, since nobody who could keep a stone would feed it to an
        // empty row. The pie rule concerns only the root.
        let Rules {
            variant,
            capture,
            leftovers,
            sowing: _,
            ending: _,
            majority_wins: _,
            must_feed: _,
            repetition: _,
            pie: _,
        } = rules;
        match variant {
            Variant::Kalah if capture.takes_facing_pit() && matches!(leftovers, Leftovers::Owner) => Self::Kalah,
            Variant::Kalah => Self::HouseKalah,
            Variant::Avalanche => Self::Avalanche,
            Variant::Oware => Self::Oware,
            Variant::Togyzkumalak => Self::Togyzkumalak,
            Variant::Mangala => Self::Mangala,
        }
    }

    /// The member that the family is named after.
    pub const fn rules(self) -> Rules {
        match self {
            Self::Kalah => Variant::Kalah.rules(),
            Self::HouseKalah => Rules::kalah(Capture::None),
            Self::Avalanche => Variant::Avalanche.rules(),
            Self::Oware => Variant::Oware.rules(),
            Self::Togyzkumalak => Variant::Togyzkumalak.rules(),
            Self::Mangala => Variant::Mangala.rules(),
        }
    }
}

/// Which network. It prints as the name of its file, such as `avalanche-6` or `kalah-8-standard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NetworkId {
    pub family: Family,
    pub width: usize,
}

impl NetworkId {
    pub(super) const COUNT: usize = Family::ALL.len() * MAX_PITS;

    pub const fn of(position: &Position) -> Self {
        Self { family: Family::of(position.rules()), width: position.width() }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Family::ALL
            .into_iter()
            .flat_map(|family| family.rules().variant.widths().map(move |width| Self { family, width }))
    }

    /// A number below [`NetworkId::COUNT`] that no other network has.
    pub(super) const fn index(self) -> usize {
        self.family as usize * MAX_PITS + self.width - 1
    }
}

impl fmt::Display for NetworkId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.family.rules().id(self.width))
    }
}
