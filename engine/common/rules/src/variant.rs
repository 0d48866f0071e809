use crate::{Capture, Ending, Leftovers, Repetition, Rules, SowingRule};

named_enum! {
    /// A game that Sower plays.
    #[derive(Default)]
    pub enum Variant {
        #[default]
        Kalah = "kalah",
        Oware = "oware",
        Avalanche = "avalanche",
    }
}

/// All that is particular to a variant.
#[derive(Clone, Copy, Debug)]
pub struct VariantRow {
    /// As a record's `Variant` tag gives it.
    pub title: &'static str,
    /// Moves are written as letters, and otherwise as numbers.
    pub is_lettered: bool,
    /// The extension of its records.
    pub extension: &'static str,
    /// Before any house rule.
    pub rules: Rules,
    pub has_capture_choice: bool,
    /// It heeds the players' choice of leftovers, ending and pie rule.
    pub has_house_rules: bool,
}

const KALAH: VariantRow = VariantRow {
    title: "Kalah",
    is_lettered: false,
    extension: "kgn",
    rules: Rules {
        sowing: SowingRule::IntoStore,
        capture: Capture::Standard,
        leftovers: Leftovers::Owner,
        ending: Ending::Either,
        repetition: Repetition::Impossible,
        pie: false,
    },
    has_capture_choice: true,
    has_house_rules: true,
};

const AVALANCHE: VariantRow = VariantRow {
    title: "Avalanche",
    rules: Rules { sowing: SowingRule::Relay, capture: Capture::None, ..KALAH.rules },
    has_capture_choice: false,
    ..KALAH
};

const OWARE: VariantRow = VariantRow {
    title: "Oware Abapa",
    is_lettered: true,
    extension: "ogn",
    rules: Rules {
        sowing: SowingRule::PitsOnly,
        capture: Capture::TwosAndThrees,
        leftovers: Leftovers::Owner,
        ending: Ending::Majority,
        repetition: Repetition::EndsGame,
        pie: false,
    },
    has_capture_choice: false,
    has_house_rules: false,
};

impl Variant {
    pub const fn row(self) -> &'static VariantRow {
        match self {
            Self::Kalah => &KALAH,
            Self::Oware => &OWARE,
            Self::Avalanche => &AVALANCHE,
        }
    }

    /// Before any house rule.
    pub const fn rules(self) -> Rules {
        self.row().rules
    }
}
