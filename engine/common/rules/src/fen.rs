use std::fmt;
use std::str::FromStr;

use sower_text::{Excerpt, tr};

use crate::{MAX_PITS, MAX_STONES, Position, Rules, Setup, Side};

/// A position as text, as in `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S`: South's pits, North's pits, the two stores and the side to
/// move. It says nothing of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fen(Setup);

/// Why some text is no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FenError(pub String);

impl Fen {
    /// The position under `rules`, swept if they say that its game is over.
    pub fn position(&self, rules: Rules) -> Position {
        self.0.position(rules)
    }

    /// The board as it is written, which no rule has swept.
    pub const fn setup(&self) -> Setup {
        self.0
    }

    pub const fn side(&self) -> Side {
        self.0.side
    }

    /// Whether `text` is meant as a position, though its numbers may make none.
    pub fn is_meant(text: &str) -> bool {
        fields(text).is_some_and(|(numbers, _)| numbers.len() > 2)
    }
}

fn fields(text: &str) -> Option<(Vec<&str>, Side)> {
    let (numbers, initial) = text.rsplit_once('-')?;
    let side = Side::BOTH.into_iter().find(|side| initial.eq_ignore_ascii_case(side.initial()))?;
    let numbers: Vec<_> = numbers.split('-').collect();
    let is_number = |word: &&str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    numbers.iter().all(is_number).then_some((numbers, side))
}

impl From<&Position> for Fen {
    fn from(position: &Position) -> Self {
        Self(position.setup().with_implied_pie())
    }
}

impl FromStr for Fen {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let Some((numbers, side)) = fields(text.trim()) else {
            return Err(FenError(tr!(
                "{text} is not a position; write South's pits, North's pits, both stores and S or N, as in 3-3-3-3-0-0-S",
                text = Excerpt(text)
            )));
        };
        let (length, most) = (numbers.len(), 2 * MAX_PITS + 2);
        if length % 2 == 1 || !(4..=most).contains(&length) {
            return Err(FenError(tr!(
                "a position has two equal rows of 1 to {pits} pits and two stores, \
                 so an even count of numbers from 4 to {most}, not {length}",
                pits = MAX_PITS,
                most,
                length
            )));
        }
        let setup = || {
            let counts: Vec<u16> = numbers.iter().map(|number| number.parse().ok()).collect::<Option<_>>()?;
            let (pits, &stores) = counts.split_last_chunk()?;
            Setup::new(pits.split_at(pits.len() / 2).into(), stores, side).ok()
        };
        setup().map(Self).ok_or_else(|| FenError(tr!("a position holds at most {most} stones", most = MAX_STONES)))
    }
}

impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup { rows: [south, north], stores, side, pie_stage: _ } = &self.0;
        south.iter().chain(north.iter()).chain(stores).try_for_each(|count| write!(f, "{count}-"))?;
        f.write_str(side.initial())
    }
}
