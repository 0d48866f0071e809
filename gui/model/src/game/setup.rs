//! How a new game begins.

use serde::{Deserialize, Serialize};
use sower_record::{Record, TimeControl};
use sower_rules::{BoardSize, Capture, Game, HouseRules, Position, Rules, Side, Variant, starts};
use sower_text::{Phrase, Translate, phrase, tr, trc};

/// Minutes for the game, and seconds for each move.
pub const USUAL_CLOCKS: [(u64, u64); 5] = [(1, 1), (3, 2), (5, 3), (10, 5), (30, 10)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Starter {
    #[default]
    South,
    North,
    CoinToss,
}

impl Starter {
    pub const ALL: [Self; 3] = [Self::South, Self::North, Self::CoinToss];

    pub fn label(self) -> String {
        match self {
            Self::South => Side::South.translated(),
            Self::North => Side::North.translated(),
            Self::CoinToss => tr!("Coin toss"),
        }
    }

    /// Whoever invites a friend is South.
    pub fn label_with_friend(self) -> String {
        match self {
            Self::South => tr!("You"),
            Self::North => tr!("Your friend"),
            Self::CoinToss => self.label(),
        }
    }
}

/// How the stones lie at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deal {
    #[default]
    Usual,
    Random,
    /// At random, from the deals that are proven draws.
    Fair,
}

impl Deal {
    pub const ALL: [Self; 3] = [Self::Usual, Self::Random, Self::Fair];

    pub fn label(self) -> String {
        match self {
            Self::Usual => trc!("a start", "Usual"),
            Self::Random => trc!("a start", "Random"),
            Self::Fair => trc!("a start", "Fair"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameSetup {
    pub rules: Rules,
    pub size: BoardSize,
    pub starter: Starter,
    pub deal: Deal,
    pub time_control: Option<TimeControl>,
}

impl GameSetup {
    /// Tosses the coin and deals the stones.
    pub(crate) fn record(self, dice: &mut fastrand::Rng) -> Record {
        let Self { rules, size, starter, deal, time_control } = self;
        let first = match starter {
            Starter::South => Side::South,
            Starter::North => Side::North,
            Starter::CoinToss => Side::BOTH[usize::from(dice.bool())],
        };
        let dealt = match deal {
            Deal::Usual => None,
            Deal::Random => Some(starts::random(rules, size, first, dice)),
            Deal::Fair => starts::fair(rules, size, first, dice),
        };
        let mut record = Record::new(Game::new(dealt.unwrap_or_else(|| Position::start(rules, size, first))));
        record.set_time_control(time_control);
        record
    }

    pub fn deal_help(self) -> String {
        match self.deal {
            Deal::Usual => String::new(),
            Deal::Random => tr!("Uneven pits, as in GamePigeon"),
            Deal::Fair if self.lacks_fair_start() => tr!("None is known for this board"),
            Deal::Fair => tr!("Uneven pits, proven to be a draw"),
        }
    }

    /// Whether a fair start is wanted, and none is known for this board. The game then has the usual one.
    pub fn lacks_fair_start(self) -> bool {
        self.deal == Deal::Fair && starts::all_fair(self.rules, self.size, Side::South).next().is_none()
    }
}

/// A well-known game, with its rules and its board.
pub struct Preset {
    pub name: Phrase,
    pub who_plays_it: Phrase,
    rules: Rules,
    stones: usize,
    starter: Starter,
}

pub const PRESETS: [Preset; 6] = [
    Preset {
        name: phrase!("Mancala (Kalah)"),
        who_plays_it: phrase!("As in most boxed sets, in Owarix, and in GamePigeon’s Capture mode"),
        rules: Variant::Kalah.rules(),
        stones: 4,
        starter: Starter::South,
    },
    Preset {
        name: phrase!("Three stones"),
        who_plays_it: phrase!("A shorter game, as Mankala plays it"),
        rules: Rules::kalah(Capture::Opposite),
        stones: 3,
        starter: Starter::CoinToss,
    },
    Preset {
        name: phrase!("Avalanche"),
        who_plays_it: phrase!("Sow on from the last pit, as many families do, and GamePigeon’s Avalanche mode"),
        rules: Variant::Avalanche.rules(),
        stones: 4,
        starter: Starter::South,
    },
    Preset {
        name: phrase!("Oware"),
        who_plays_it: phrase!("Abapa, the tournament game of West Africa and the Caribbean, as Aualé plays it"),
        rules: Variant::Oware.rules(),
        stones: 4,
        starter: Starter::South,
    },
    Preset {
        name: phrase!("Togyzkumalak"),
        who_plays_it: phrase!("Kazakhstan’s game of nine pits, which is Toguz Korgool in Kyrgyzstan"),
        rules: Variant::Togyzkumalak.rules(),
        stones: 9,
        starter: Starter::South,
    },
    Preset {
        name: phrase!("Mangala"),
        who_plays_it: phrase!("As it is played in Turkey’s schools and tournaments"),
        rules: Variant::Mangala.rules(),
        stones: 4,
        starter: Starter::South,
    },
];

impl Preset {
    pub fn setup(&self) -> GameSetup {
        let size = BoardSize::new(self.rules.variant.spec().size.pits(), self.stones).unwrap_or_default();
        GameSetup { rules: self.rules, size, starter: self.starter, ..GameSetup::default() }
    }

    /// This game, with whatever `setup` has that the player has changed from `earlier`'s.
    pub fn in_place_of(&self, earlier: &Self, setup: GameSetup) -> GameSetup {
        fn keep<T: Copy + PartialEq>(own: T, earlier: T, new: T) -> T {
            if own == earlier { new } else { own }
        }
        let [own, old, new] = [setup.rules, earlier.rules, self.rules].map(Rules::house);
        let house = HouseRules {
            capture: keep(own.capture, old.capture, new.capture),
            leftovers: keep(own.leftovers, old.leftovers, new.leftovers),
            ending: keep(own.ending, old.ending, new.ending),
            pie: keep(own.pie, old.pie, new.pie),
        };
        let (rules, starter) =
            (Rules::new(self.rules.variant, house), keep(setup.starter, earlier.starter, self.starter));
        GameSetup { rules, starter, size: self.setup().size, ..setup }
    }

    /// Which of [`PRESETS`] is `setup`, or else the first of the same variant.
    pub fn nearest(setup: GameSetup) -> usize {
        let same =
            PRESETS.iter().position(|preset| (preset.rules, preset.stones) == (setup.rules, setup.size.stones()));
        same.or_else(|| PRESETS.iter().position(|preset| preset.rules.variant == setup.rules.variant)).unwrap_or(0)
    }
}
