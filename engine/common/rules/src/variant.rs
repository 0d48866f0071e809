use std::ops::RangeInclusive;

use crate::{BoardSize, Capture, Ending, Leftovers, MAX_PITS, Repetition, Rules, SowingRule, Vocabulary};

named_enum! {
    /// A game that Sower plays.
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    pub enum Variant {
        #[default]
        Kalah = "kalah",
        Oware = "oware",
        Avalanche = "avalanche",
        Togyzkumalak = "togyzkumalak",
        Mangala = "mangala",
    }
}

/// All that is particular to a variant.
#[derive(Clone, Copy, Debug)]
pub struct VariantSpec {
    /// The name that a record's `Variant` tag gives it.
    pub title: &'static str,
    /// Other spellings that a record may have, in lower case and without spaces.
    pub aliases: &'static [&'static str],
    pub move_style: MoveStyle,
    pub vocabulary: Vocabulary,
    pub record_format: RecordFormat,
    /// The board that it is usually played on.
    pub size: BoardSize,
    /// Whether players may choose another board. If not, every position has the width of `size`.
    pub has_size_choice: bool,
    /// The variant's rules before any house rule is applied.
    pub rules: Rules,
    pub has_capture_choice: bool,
    /// Whether it heeds the players' choice of leftovers, ending and pie rule.
    pub has_house_rules: bool,
}

impl VariantSpec {
    pub const fn is_lettered(&self) -> bool {
        matches!(self.move_style, MoveStyle::Letter)
    }
}

/// How a variant's players write a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveStyle {
    Number,
    Letter,
    /// The number of the pit that is sown and of the pit where the last stone falls, and `x` for a new tuzdyk: `36x`.
    PitAndLanding,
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
    aliases: &["kalaha", "mancala"],
    move_style: MoveStyle::Number,
    vocabulary: Vocabulary::Usual,
    record_format: RecordFormat::Kgn,
    size: BoardSize::SIX_BY_FOUR,
    has_size_choice: true,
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
    aliases: &[],
    rules: Rules { variant: Variant::Avalanche, sowing: SowingRule::Relay, capture: Capture::None, ..KALAH.rules },
    has_capture_choice: false,
    ..KALAH
};

const OWARE: VariantSpec = VariantSpec {
    title: "Oware Abapa",
    aliases: &["abapa"],
    move_style: MoveStyle::Letter,
    vocabulary: Vocabulary::Usual,
    record_format: RecordFormat::Ogn,
    size: BoardSize::SIX_BY_FOUR,
    has_size_choice: true,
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

const TOGYZKUMALAK: VariantSpec = VariantSpec {
    title: "Togyzkumalak",
    aliases: &["togyzqumalaq", "toguzkumalak", "toguzkorgool", "тоғызқұмалақ", "тогызкумалак", "тогузкоргоол"],
    move_style: MoveStyle::PitAndLanding,
    vocabulary: Vocabulary::Kazakh,
    record_format: RecordFormat::Kgn,
    size: BoardSize::NINE_BY_NINE,
    has_size_choice: false,
    rules: Rules {
        variant: Variant::Togyzkumalak,
        sowing: SowingRule::LeaveOnePitsOnly,
        capture: Capture::EvenOrTuzdyk,
        must_feed: false,
        ..OWARE.rules
    },
    has_capture_choice: false,
    has_house_rules: false,
};

const MANGALA: VariantSpec = VariantSpec {
    title: "Mangala",
    aliases: &[],
    vocabulary: Vocabulary::Turkish,
    has_size_choice: false,
    rules: Rules {
        variant: Variant::Mangala,
        sowing: SowingRule::LeaveOneIntoStore,
        capture: Capture::EvenOrFacing,
        leftovers: Leftovers::Finisher,
        ..KALAH.rules
    },
    has_capture_choice: false,
    has_house_rules: false,
    ..KALAH
};

impl Variant {
    pub const fn spec(self) -> &'static VariantSpec {
        match self {
            Self::Kalah => &KALAH,
            Self::Oware => &OWARE,
            Self::Avalanche => &AVALANCHE,
            Self::Togyzkumalak => &TOGYZKUMALAK,
            Self::Mangala => &MANGALA,
        }
    }

    /// The board that it is played on when players ask for `wanted`.
    pub const fn board(self, wanted: BoardSize) -> BoardSize {
        if self.spec().has_size_choice { wanted } else { self.spec().size }
    }

    /// The numbers of pits that its rows can have.
    pub const fn widths(self) -> RangeInclusive<usize> {
        let own = self.spec().size.pits();
        if self.spec().has_size_choice { 1..=MAX_PITS } else { own..=own }
    }

    /// The variant's rules before any house rule is applied.
    pub const fn rules(self) -> Rules {
        self.spec().rules
    }
}
