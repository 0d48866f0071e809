use std::fmt;
use std::ops::Neg;
use std::time::Duration;

use sower_rules::{Bounds, Margin};

use crate::words::{Words, integer};
use crate::{MoveList, WrittenMove};

/// Scores of other engines are cut to this, far beyond any margin, so that sums of them can't overflow.
const MAX_CENTISTONES: i128 = 10_000_000;

/// A final margin for the side to move. All but `Exact` are in hundredths of a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// The margin is proven.
    Exact(Margin),
    Estimate(i32),
    LowerBound(i32),
    UpperBound(i32),
}

impl Score {
    pub const fn centistones(self) -> i32 {
        match self {
            Self::Exact(margin) => 100 * margin.0,
            Self::Estimate(value) | Self::LowerBound(value) | Self::UpperBound(value) => value,
        }
    }

    pub fn stones(self) -> f64 {
        f64::from(self.centistones()) / 100.0
    }

    pub const fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_))
    }

    /// Reads what follows `score`. A score in any unit but `cp` is `None`.
    fn parse(words: &mut Words) -> Option<Self> {
        if !words.accept("cp") {
            return None;
        }
        let value = number::<i128>(words)?.clamp(-MAX_CENTISTONES, MAX_CENTISTONES) as i32;
        // A proven margin is a whole number of stones, whatever an engine claims.
        Some(if words.accept("exact") && value % 100 == 0 {
            Self::Exact(Margin(value / 100))
        } else if words.accept("lowerbound") {
            Self::LowerBound(value)
        } else if words.accept("upperbound") {
            Self::UpperBound(value)
        } else {
            Self::Estimate(value)
        })
    }
}

impl Neg for Score {
    type Output = Self;

    /// The same score, for the other side.
    fn neg(self) -> Self {
        match self {
            Self::Exact(margin) => Self::Exact(-margin),
            Self::Estimate(value) => Self::Estimate(-value),
            Self::LowerBound(value) => Self::UpperBound(-value),
            Self::UpperBound(value) => Self::LowerBound(-value),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = match self {
            Self::Exact(_) => " exact",
            Self::Estimate(_) => "",
            Self::LowerBound(_) => " lowerbound",
            Self::UpperBound(_) => " upperbound",
        };
        write!(f, "cp {}{mark}", self.centistones())
    }
}

/// A report on a search. Other engines may leave out any part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub depth: Option<u32>,
    /// The rank of this line, from 1.
    pub multipv: Option<usize>,
    pub score: Option<Score>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    pub nps: Option<u64>,
    /// What is proven of a score that is not exact.
    pub proven: Option<Bounds>,
    pub pv: Vec<WrittenMove>,
}

impl Info {
    /// Reads what follows `info`, and skips each word that it doesn't know.
    pub(crate) fn parse(mut words: Words) -> Self {
        let mut info = Self::default();
        while let Some(word) = words.take() {
            match word.to_ascii_lowercase().as_str() {
                "depth" => info.depth = number(&mut words),
                "multipv" => info.multipv = number(&mut words),
                "score" => info.score = Score::parse(&mut words),
                "nodes" => info.nodes = number(&mut words),
                "time" => info.time = number(&mut words).map(Duration::from_millis),
                "nps" => info.nps = number(&mut words),
                "proven" => info.proven = proven(&mut words),
                "pv" => {
                    info.pv = WrittenMove::parse_list(&mut words, |word| WrittenMove::parse_word(word).is_err())
                        .unwrap_or_default();
                }
                "string" => break,
                _ => {}
            }
        }
        info
    }
}

/// Reads what follows `proven`. A margin is a whole number of stones, so each end is rounded toward the other.
fn proven(words: &mut Words) -> Option<Bounds> {
    let mut end = || Some(number::<i128>(words)?.clamp(-MAX_CENTISTONES, MAX_CENTISTONES) as i32);
    let (lower, upper) = (-Margin((-end()?).div_euclid(100)), Margin(end()?.div_euclid(100)));
    (lower <= upper).then_some(Bounds { lower, upper })
}

/// Takes the next word only if it is a number, so that a missing value doesn't swallow a keyword.
fn number<T: TryFrom<i128>>(words: &mut Words) -> Option<T> {
    let value = integer(words.peek()?)?;
    words.take();
    Some(value)
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn field(f: &mut fmt::Formatter<'_>, name: &str, value: Option<impl fmt::Display>) -> fmt::Result {
            value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
        }
        f.write_str("info")?;
        field(f, "depth", self.depth)?;
        field(f, "multipv", self.multipv)?;
        field(f, "score", self.score)?;
        field(f, "nodes", self.nodes)?;
        field(f, "time", self.time.map(|time| time.as_millis()))?;
        field(f, "nps", self.nps)?;
        field(f, "proven", self.proven.map(|ends| format!("{} {}", 100 * ends.lower.0, 100 * ends.upper.0)))?;
        field(f, "pv", (!self.pv.is_empty()).then_some(MoveList(&self.pv)))
    }
}
