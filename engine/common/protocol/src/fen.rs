use std::fmt;
use std::str::FromStr;

use nom::character::complete::{char, digit1, one_of};
use nom::multi::many1;
use nom::sequence::terminated;
use sower_rules::{MAX_PITS, MAX_STONES, Position, Rules, Side};
use sower_text::tr;

use crate::words::{integer, whole};
use crate::{Excerpt, ParseError};

/// A board and the side to move, as in `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S`. It says nothing of the rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fen {
    /// South's pits, North's pits, South's store and North's store: always a board within the limits.
    counts: Vec<u16>,
    side: Side,
}

impl Fen {
    /// The position under `rules`, swept if they say that its game is over.
    #[expect(clippy::missing_panics_doc, reason = "both ways of making a Fen check its board")]
    pub fn position(&self, rules: Rules) -> Position {
        let (pits, stores) = self.counts.split_at(self.counts.len() - 2);
        let rows = pits.split_at(pits.len() / 2).into();
        Position::new(rules, rows, [stores[0], stores[1]], self.side).expect("a Fen holds a possible board")
    }
}

impl From<&Position> for Fen {
    fn from(position: &Position) -> Self {
        let stores = Side::BOTH.map(|side| position.store(side));
        Self { counts: [position.row(Side::South), position.row(Side::North), &stores].concat(), side: position.side() }
    }
}

impl FromStr for Fen {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let Some((numbers, side)) = whole((many1(terminated(digit1, char('-'))), one_of("SNsn")), text.trim()) else {
            return Err(ParseError(tr!(
                "{text} is not a position; write South's pits, North's pits, both stores and S or N, as in 3-3-3-3-0-0-S",
                text = Excerpt(text)
            )));
        };
        let (length, most) = (numbers.len(), 2 * MAX_PITS + 2);
        if length % 2 == 1 || !(4..=most).contains(&length) {
            return Err(ParseError(tr!(
                "a position has two equal rows of 1 to {pits} pits and two stores, \
                 so an even count of numbers from 4 to {most}, not {length}",
                pits = MAX_PITS,
                most,
                length
            )));
        }
        let counts: Option<Vec<u16>> = numbers.into_iter().map(integer).collect();
        let counts = counts
            .filter(|counts| counts.iter().copied().map(usize::from).sum::<usize>() <= MAX_STONES)
            .ok_or_else(|| ParseError(tr!("a position holds at most {most} stones", most = MAX_STONES)))?;
        Ok(Self { counts, side: if side.eq_ignore_ascii_case(&'S') { Side::South } else { Side::North } })
    }
}

impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for count in &self.counts {
            write!(f, "{count}-")?;
        }
        f.write_str(if self.side == Side::South { "S" } else { "N" })
    }
}
