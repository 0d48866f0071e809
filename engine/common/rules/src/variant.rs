use crate::{BoardSize, Capture, Ending, Leftovers, Repetition, Rules, SowingRule};

named_enum! {
    /// A game that Sower plays.
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    pub enum Variant {
        #[default]
        Kalah = "kalah",
        Oware = "oware",
        Avalanche = "avalanche",
    }
}

/// All that is particular to a variant.
#[derive(Clone, Copy, Debug)]
pub struct VariantSpec {
    /// The name that a record's `Variant` tag gives it.
    pub title: &'static str,
    /// Whether its moves are written as letters rather than numbers.
    pub is_lettered: bool,
    pub record_format: RecordFormat,
    /// The board that it is usually played on.
    pub size: BoardSize,
    /// The variant's rules before any house rule is applied.
    pub rules: Rules,
    pub has_capture_choice: bool,
    /// Whether it heeds the players' choice of leftovers, ending and pie rule.
    pub has_house_rules: bool,
}

/// The kind of file that a variant's games are kept in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordFormat {
    /// Sower's own format.
    Kgn,
    /// This format is Aualé's, so what is written must stay within what Aualé can read.
    Ogn,
}

impl RecordFormat {
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Kgn => "kgn",
            Self::Ogn => "ogn",
        }
    }
}

const KALAH: VariantSpec = VariantSpec {
    title: "Kalah",
    is_lettered: false,
    record_format: RecordFormat::Kgn,
    size: BoardSize::SIX_BY_FOUR,
    rules: Rules {
        variant: Variant::Kalah,
        sowing: SowingRule::IntoStore,
        capture: Capture::Standard,
        leftovers: Leftovers::Owner,
        ending: Ending::Either,
        majority_wins: false,
        must_feed: false,
        repetition: Repetition::Impossible,
        pie: false,
    },
    has_capture_choice: true,
    has_house_rules: true,
};

const AVALANCHE: VariantSpec = VariantSpec {
    title: "Avalanche",
    rules: Rules { variant: Variant::Avalanche, sowing: SowingRule::Relay, capture: Capture::None, ..KALAH.rules },
    has_capture_choice: false,
    ..KALAH
};

const OWARE: VariantSpec = VariantSpec {
    title: "Oware Abapa",
    is_lettered: true,
    record_format: RecordFormat::Ogn,
    size: BoardSize::SIX_BY_FOUR,
    rules: Rules {
        variant: Variant::Oware,
        sowing: SowingRule::PitsOnly,
        capture: Capture::TwosAndThrees,
        leftovers: Leftovers::Owner,
        ending: Ending::Mover,
        majority_wins: true,
        must_feed: true,
        repetition: Repetition::EndsGame,
        pie: false,
    },
    has_capture_choice: false,
    has_house_rules: false,
};

impl Variant {
    pub const fn spec(self) -> &'static VariantSpec {
        match self {
            Self::Kalah => &KALAH,
            Self::Oware => &OWARE,
            Self::Avalanche => &AVALANCHE,
        }
    }

    /// The variant's rules before any house rule is applied.
    pub const fn rules(self) -> Rules {
        self.spec().rules
    }
}
