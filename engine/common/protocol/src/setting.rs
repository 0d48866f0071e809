//! The table of options, from which the handshake, `setoption`, the flags and the help all come.

use std::fmt;

use sower_rules::{Capture, Ending, Leftovers, MAX_MOVES, MAX_PITS, MAX_STONES_PER_PIT, Rules, Variant};

use crate::words::{Words, either};
use crate::{Declaration, Notation, OptionKind, ParseError};
use sower_text::Excerpt;

/// A tebibyte: the most memory or disk that an option can ask for.
const MAX_MIB: u64 = 1 << 20;

/// One option with a value for it. [`OPTIONS`] says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Pits(usize),
    Stones(usize),
    Iq(u32),
    Capture(Capture),
    Variant(Variant),
    Notation(Notation),
    MultiPv(usize),
    Seed(u64),
    Randomness(u8),
    Threads(usize),
    Hash(usize),
    TableCache(usize),
    OwnBook(bool),
    Leftovers(Leftovers),
    Ending(Ending),
    Pie(bool),
}

/// A row of the table of options.
#[derive(Clone, Copy, Debug)]
pub struct OptionSpec {
    pub name: &'static str,
    pub meaning: &'static str,
    pub default: Setting,
    values: Values,
}

#[derive(Clone, Copy, Debug)]
enum Values {
    Range(u64, u64, fn(u64) -> Setting),
    OneOf(&'static [Setting]),
}

/// Every option of `sower-engine`.
pub const OPTIONS: [OptionSpec; 16] = [
    OptionSpec {
        name: "pits",
        meaning: "Pits in each row",
        default: Setting::Pits(6),
        values: Values::Range(1, MAX_PITS as u64, |n| Setting::Pits(n as usize)),
    },
    OptionSpec {
        name: "stones",
        meaning: "Stones that each pit starts with",
        default: Setting::Stones(4),
        values: Values::Range(1, MAX_STONES_PER_PIT as u64, |n| Setting::Stones(n as usize)),
    },
    OptionSpec {
        name: "iq",
        meaning: "Sowings to look ahead; 0 is full strength",
        default: Setting::Iq(0),
        values: Values::Range(0, 1000, |n| Setting::Iq(n as u32)),
    },
    OptionSpec {
        name: "capture",
        meaning: "Kalah's capture rule",
        default: Setting::Capture(Capture::Standard),
        values: Values::OneOf(&[
            Setting::Capture(Capture::Standard),
            Setting::Capture(Capture::Opposite),
            Setting::Capture(Capture::Empty),
            Setting::Capture(Capture::None),
        ]),
    },
    OptionSpec {
        name: "variant",
        meaning: "The game: Kalah, Oware Abapa or Avalanche",
        default: Setting::Variant(Variant::Kalah),
        values: Values::OneOf(&[
            Setting::Variant(Variant::Kalah),
            Setting::Variant(Variant::Oware),
            Setting::Variant(Variant::Avalanche),
        ]),
    },
    OptionSpec {
        name: "notation",
        meaning: "How moves are printed; auto is letters for Oware, else numbers",
        default: Setting::Notation(Notation::Auto),
        values: Values::OneOf(&[
            Setting::Notation(Notation::Auto),
            Setting::Notation(Notation::Numbers),
            Setting::Notation(Notation::Letters),
        ]),
    },
    OptionSpec {
        name: "multipv",
        meaning: "How many moves get a value",
        default: Setting::MultiPv(1),
        values: Values::Range(1, MAX_MOVES as u64, |n| Setting::MultiPv(n as usize)),
    },
    OptionSpec {
        name: "seed",
        meaning: "0 breaks ties between equal moves in a fixed order; any other, at random but repeatably",
        default: Setting::Seed(0),
        values: Values::Range(0, u64::MAX, Setting::Seed),
    },
    OptionSpec {
        name: "randomness",
        meaning: "Percentage of moves played at random",
        default: Setting::Randomness(0),
        values: Values::Range(0, 100, |n| Setting::Randomness(n as u8)),
    },
    OptionSpec {
        name: "threads",
        meaning: "Threads to search with",
        default: Setting::Threads(1),
        values: Values::Range(1, 256, |n| Setting::Threads(n as usize)),
    },
    OptionSpec {
        name: "hash",
        meaning: "MiB of memory for the hash table",
        default: Setting::Hash(256),
        values: Values::Range(1, MAX_MIB, |n| Setting::Hash(n as usize)),
    },
    OptionSpec {
        name: "tablecache",
        meaning: "MB of endgame tables that the engine may build and cache by itself",
        default: Setting::TableCache(256),
        values: Values::Range(0, MAX_MIB, |n| Setting::TableCache(n as usize)),
    },
    OptionSpec {
        name: "leftovers",
        meaning: "Who gets the stones left in the rows at the end; not in Oware",
        default: Setting::Leftovers(Leftovers::Owner),
        values: Values::OneOf(&[
            Setting::Leftovers(Leftovers::Owner),
            Setting::Leftovers(Leftovers::Finisher),
            Setting::Leftovers(Leftovers::Nobody),
        ]),
    },
    OptionSpec {
        name: "ending",
        meaning: "The game ends when either row is empty, or only the mover's; not in Oware",
        default: Setting::Ending(Ending::Either),
        values: Values::OneOf(&[Setting::Ending(Ending::Either), Setting::Ending(Ending::Mover)]),
    },
    OptionSpec {
        name: "pie",
        meaning: "The second player may answer the first sowing with swap; not in Oware",
        default: Setting::Pie(false),
        values: Values::OneOf(&[Setting::Pie(true), Setting::Pie(false)]),
    },
    OptionSpec {
        name: "ownbook",
        meaning: "Use the book of proven openings",
        default: Setting::OwnBook(true),
        values: Values::OneOf(&[Setting::OwnBook(true), Setting::OwnBook(false)]),
    },
];

impl OptionSpec {
    /// Ignores case.
    pub fn find(name: &str) -> Result<&'static Self, ParseError> {
        OPTIONS.iter().find(|spec| spec.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            ParseError(format!("no option {}; choose {}", Excerpt(name), either(OPTIONS.map(|spec| spec.name))))
        })
    }

    pub fn parse(&self, value: &str) -> Result<Setting, ParseError> {
        let mut words = Words(value);
        let setting = match self.values {
            Values::Range(min, max, make) => make(words.number(self.name, min..=max)?),
            Values::OneOf(choices) => {
                let names = self.choices();
                let table: Vec<_> = names.iter().map(String::as_str).zip(choices.iter().copied()).collect();
                words.choice(self.name, &table)?
            }
        };
        words.end(&format!("the value of {}", self.name))?;
        Ok(setting)
    }

    /// The values that it takes, for a help text: `1-16`, or `kalah|oware`.
    pub fn values(&self) -> String {
        match self.values {
            Values::Range(min, u64::MAX, _) => format!("{min} or more"),
            Values::Range(min, max, _) => format!("{min}-{max}"),
            Values::OneOf(_) => self.choices().join("|"),
        }
    }

    /// The values of an option that takes a name. None, if it takes a number.
    pub fn choices(&self) -> Vec<String> {
        match self.values {
            Values::Range(..) => Vec::new(),
            Values::OneOf(choices) => choices.iter().map(|choice| choice.value()).collect(),
        }
    }

    /// Its line in the handshake of an engine in which it is set to `current`.
    pub fn declaration(&self, current: Setting) -> Declaration {
        let kind = match self.values {
            Values::Range(min, max, _) => OptionKind::Spin { min: Some(min.into()), max: Some(max.into()) },
            Values::OneOf([Setting::OwnBook(_) | Setting::Pie(_), ..]) => OptionKind::Check,
            Values::OneOf(_) => OptionKind::Combo(self.choices()),
        };
        Declaration { name: self.name.to_owned(), kind, default: Some(current.value()) }
    }
}

impl Setting {
    /// Ignores case in both.
    pub fn parse(name: &str, value: &str) -> Result<Self, ParseError> {
        OptionSpec::find(name)?.parse(value)
    }

    /// The variant of `rules`, and then each house rule that it heeds.
    pub fn of_rules(rules: Rules) -> impl Iterator<Item = Self> + Clone {
        let house = [Self::Leftovers(rules.leftovers), Self::Ending(rules.ending), Self::Pie(rules.pie)];
        let house = house.into_iter().filter(move |_| rules.variant.spec().has_house_rules);
        [Self::Variant(rules.variant)].into_iter().chain(rules.chosen_capture().map(Self::Capture)).chain(house)
    }

    pub fn is_default(self) -> bool {
        OPTIONS.iter().any(|spec| spec.default == self)
    }

    pub fn name(self) -> &'static str {
        let is_mine = |spec: &&OptionSpec| std::mem::discriminant(&spec.default) == std::mem::discriminant(&self);
        OPTIONS.iter().find(is_mine).map_or("", |spec| spec.name)
    }

    pub fn value(self) -> String {
        match self {
            Self::Pits(n)
            | Self::Stones(n)
            | Self::MultiPv(n)
            | Self::Threads(n)
            | Self::Hash(n)
            | Self::TableCache(n) => n.to_string(),
            Self::Iq(iq) => iq.to_string(),
            Self::Capture(capture) => capture.to_string(),
            Self::Variant(variant) => variant.to_string(),
            Self::Notation(notation) => notation.name().to_owned(),
            Self::Seed(seed) => seed.to_string(),
            Self::Randomness(percent) => percent.to_string(),
            Self::OwnBook(on) | Self::Pie(on) => on.to_string(),
            Self::Leftovers(leftovers) => leftovers.to_string(),
            Self::Ending(ending) => ending.to_string(),
        }
    }
}

impl fmt::Display for Setting {
    /// The whole `setoption` line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "setoption name {} value {}", self.name(), self.value())
    }
}
