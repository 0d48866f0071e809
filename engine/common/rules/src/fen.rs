use std::fmt;
use std::str::FromStr;

use sower_text::{Excerpt, tr};

use crate::{BoardError, Hole, MAX_PITS, MAX_STONES, Pit, Position, Rules, Setup, Side};

/// A position as text, as in `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S`: South's pits, North's pits, the two stores and the side to
/// move. A tuzdyk has `x` in place of its count. It says nothing of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fen(Setup);

/// Why some text is no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FenError(pub String);

impl From<BoardError> for FenError {
    fn from(error: BoardError) -> Self {
        Self(error.to_string())
    }
}

impl Fen {
    /// The position under `rules`, swept if they say that its game is over.
    pub fn position(&self, rules: Rules) -> Result<Position, BoardError> {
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
    let (pits, stores) = numbers.split_at(numbers.len().saturating_sub(2));
    let is_whole = pits.iter().all(|word| is_number(word) || is_tuzdyk_mark(word)) && stores.iter().all(is_number);
    is_whole.then_some((numbers, side))
}

/// What people write for a tuzdyk: a Latin or a Cyrillic `x`, or the sign for times.
pub const TUZDYK_MARKS: &str = "xXхХ×";

pub fn is_tuzdyk_mark(word: &str) -> bool {
    word.parse().is_ok_and(|mark: char| TUZDYK_MARKS.contains(mark))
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
            let count = |word: &&str| if is_tuzdyk_mark(word) { Some(0) } else { word.parse().ok() };
            let counts: Vec<u16> = numbers.iter().map(count).collect::<Option<_>>()?;
            let (pits, &stores) = counts.split_last_chunk()?;
            Setup::new(pits.split_at(pits.len() / 2).into(), stores, side).ok()
        };
        let setup =
            setup().ok_or_else(|| FenError(tr!("a position holds at most {most} stones", most = MAX_STONES)))?;
        let places = Side::BOTH.into_iter().flat_map(|side| Pit::row(length / 2 - 1).map(move |pit| (side, pit)));
        let mut tuzdyks = places.zip(numbers).filter(|(_, word)| is_tuzdyk_mark(word));
        let setup = tuzdyks.try_fold(setup, |setup, ((side, pit), _)| setup.with_tuzdyk(side.opponent(), pit));
        Ok(Self(setup?))
    }
}

impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup { rows, stores, tuzdyks: _, side, pie_stage: _ } = &self.0;
        for (side, row) in Side::BOTH.into_iter().zip(rows) {
            for (pit, count) in Pit::row(row.len()).zip(row.iter()) {
                if self.0.is_tuzdyk(Hole::Pit(side, pit)) { f.write_str("x-") } else { write!(f, "{count}-") }?;
            }
        }
        stores.iter().try_for_each(|count| write!(f, "{count}-"))?;
        f.write_str(side.initial())
    }
}
