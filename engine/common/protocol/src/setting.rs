//! The table of options, from which the handshake, `setoption`, the flags and the help all come.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use sower_rules::{Capture, Ending, Leftovers, MAX_MOVES, MAX_PITS, MAX_STONES_PER_PIT, Rules, Variant};
use sower_text::Excerpt;

use crate::words::{Words, either};
use crate::{Declaration, Notation, OptionKind, ParseError};

/// A tebibyte: the most memory or disk that an option can ask for.
const MAX_MIB: usize = 1 << 20;

/// A row of the table of options.
#[derive(Clone, Copy, Debug)]
pub struct OptionSpec {
    pub name: &'static str,
    pub meaning: &'static str,
    pub default: Setting,
    kind: fn() -> OptionKind,
    read: fn(&mut Words) -> Result<Setting, ParseError>,
}

/// Declares [`Setting`] and [`OPTIONS`] from one list, so that neither can lack an option of the other.
macro_rules! option_table {
    ($($name:literal: $case:ident($type:ty) = $default:expr, $values:expr, $meaning:literal;)+) => {
        /// One option with a value for it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Setting {
            $(#[doc = $meaning] $case($type),)+
        }

        /// Every option of `sower-engine`.
        pub const OPTIONS: [OptionSpec; [$($name),+].len()] = [$(OptionSpec {
            name: $name,
            meaning: $meaning,
            default: Setting::$case($default),
            kind: || Values::<$type>::kind($values),
            read: |words| Values::read($values, $name, words).map(Setting::$case),
        }),+];

        impl Setting {
            pub fn name(self) -> &'static str {
                match self { $(Self::$case(_) => $name,)+ }
            }

            pub fn value(self) -> String {
                match self { $(Self::$case(value) => value.to_string(),)+ }
            }
        }
    };
}

// Each row has an option's name, its case of `Setting`, its default, the values that it takes, and its meaning.
option_table! {
    "pits": Pits(usize) = 6, 1..=MAX_PITS, "Pits in each row; not in Togyzkumalak or Mangala";
    "stones": Stones(usize) = 4, 1..=MAX_STONES_PER_PIT, "Stones that each pit starts with; not in Togyzkumalak or Mangala";
    "iq": Iq(u32) = 0, 0..=1000, "Sowings to look ahead; 0 is full strength";
    "capture": Capture(Capture) = Capture::Standard, Capture::ALL, "Kalah's capture rule";
    "variant": Variant(Variant) = Variant::Kalah, Variant::ALL, "The game to play";
    "notation": Notation(Notation) = Notation::Auto, Notation::ALL,
        "How moves are printed; auto is letters for Oware, else numbers";
    "multipv": MultiPv(usize) = 1, 1..=MAX_MOVES, "How many moves get a value";
    "seed": Seed(u64) = 0, 0..=u64::MAX,
        "0 breaks ties between equal moves in a fixed order; any other, at random but repeatably";
    "randomness": Randomness(u8) = 0, 0..=100, "Percentage of moves played at random";
    "threads": Threads(usize) = 1, 1..=256, "Threads to search with";
    "hash": Hash(usize) = 256, 1..=MAX_MIB, "MiB of memory for the hash table";
    "tablecache": TableCache(usize) = 256, 0..=MAX_MIB,
        "MB of endgame tables that the engine may build and cache by itself";
    "leftovers": Leftovers(Leftovers) = Leftovers::Owner, Leftovers::ALL,
        "Who gets the stones left in the rows at the end; in Kalah and Avalanche";
    "ending": Ending(Ending) = Ending::Either, Ending::ALL,
        "The game ends when either row is empty, or only the mover's; in Kalah and Avalanche";
    "pie": Pie(bool) = false, [true, false], "The second player may answer the first sowing with swap; in Kalah and Avalanche";
    "ownbook": OwnBook(bool) = true, [true, false], "Use the book of proven openings";
}

/// The values that an option takes: a range of numbers, or an array of choices that print as their names.
trait Values<T> {
    fn kind(self) -> OptionKind;
    fn read(self, option: &str, words: &mut Words) -> Result<T, ParseError>;
}

impl<T: Copy + Display + PartialOrd + TryFrom<i128> + TryInto<i128>> Values<T> for RangeInclusive<T> {
    fn kind(self) -> OptionKind {
        OptionKind::Spin { min: (*self.start()).try_into().ok(), max: (*self.end()).try_into().ok() }
    }

    fn read(self, option: &str, words: &mut Words) -> Result<T, ParseError> {
        words.number(option, self)
    }
}

impl<T: Copy + Display, const N: usize> Values<T> for [T; N] {
    fn kind(self) -> OptionKind {
        OptionKind::Combo(self.iter().map(T::to_string).collect())
    }

    fn read(self, option: &str, words: &mut Words) -> Result<T, ParseError> {
        words.choice(option, &self.map(|choice| (choice.to_string(), choice)))
    }
}

impl OptionSpec {
    /// Ignores the case of `name`.
    pub fn find(name: &str) -> Result<&'static Self, ParseError> {
        OPTIONS.iter().find(|spec| spec.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            ParseError(format!("no option {}; choose {}", Excerpt(name), either(OPTIONS.map(|spec| spec.name))))
        })
    }

    pub fn parse(&self, value: &str) -> Result<Setting, ParseError> {
        let mut words = Words(value);
        let setting = (self.read)(&mut words)?;
        words.end(&format!("the value of {}", self.name))?;
        Ok(setting)
    }

    /// The values that it takes, for a help text: `1-16`, or `kalah|oware`.
    pub fn values(&self) -> String {
        match (self.kind)() {
            OptionKind::Spin { min: Some(min), max } if max == Some(u64::MAX.into()) => format!("{min} or more"),
            OptionKind::Spin { min: Some(min), max: Some(max) } => format!("{min}-{max}"),
            _ => self.choices().join("|"),
        }
    }

    /// The names that it takes as values. An option that takes a number has none.
    pub fn choices(&self) -> Vec<String> {
        if let OptionKind::Combo(choices) = (self.kind)() { choices } else { Vec::new() }
    }

    /// Its line in the handshake of an engine in which it is set to `current`.
    pub fn declaration(&self, current: Setting) -> Declaration {
        let kind = if self.choices() == ["true", "false"] { OptionKind::Check } else { (self.kind)() };
        Declaration { name: self.name.to_owned(), kind, default: Some(current.value()) }
    }
}

impl Setting {
    /// Ignores the case of both `name` and `value`.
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
}

impl Display for Setting {
    /// The whole `setoption` line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "setoption name {} value {}", self.name(), self.value())
    }
}
