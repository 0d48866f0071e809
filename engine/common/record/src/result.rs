//! A game's result as people write it: in points, as `1-0`, or in stones, as `25-23`. South's figure comes first.

use std::cmp::Ordering;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, space0, u16};
use nom::combinator::value;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};
use sower_protocol::whole;
use sower_rules::{Outcome, Side};

use crate::format::DASHES;
use crate::{EarlyEnd, Record};

/// South's and North's figures, doubled so that half a point is a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Figures([u32; 2]);

impl Figures {
    /// Reads figures, or the words of a `Termination` that Sower writes. Any other text, such as `*`, is `None`.
    pub(crate) fn of(text: &str) -> Option<Self> {
        whole(Self::parse, EarlyEnd::result_of(text).unwrap_or(text.trim()))
    }

    /// As [`Self::of`], for the text of a tag, which may also be in words or have some after its figures.
    pub(crate) fn stated(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        Self::of(match text.as_str() {
            "draw" | "drawn" => "1/2",
            "south wins" | "south won" | "+/-" | "+:-" => "1-0",
            "north wins" | "north won" | "-/+" | "-:+" => "0-1",
            _ => text.split_once(" (").map_or(&text, |(figures, _)| figures),
        })
    }

    pub(crate) fn parse(input: &str) -> IResult<&str, Self> {
        let half = || alt((tag("1/2"), tag("½"), tag("0.5")));
        let figure = || alt((value(1, half()), u16.map(|whole| 2 * u32::from(whole))));
        let pair = separated_pair(figure(), (space0, alt((char(':'), one_of(DASHES))), space0), figure());
        alt((pair.map(|(south, north)| Self([south, north])), value(Self([1, 1]), half()))).parse(input)
    }

    /// Clubs give the winner one point or two.
    pub(crate) const fn is_in_points(self) -> bool {
        self.0[0] + self.0[1] <= 4
    }

    /// Whether these figures can't be mistaken for a turn. `1-1` and `4-2` are turns too, but no pit is 0 or a half.
    pub(crate) fn is_no_turn(self) -> bool {
        self.is_in_points() && self.0.iter().any(|&halves| halves < 2)
    }

    pub(crate) fn stones(self) -> [u16; 2] {
        self.0.map(|halves| (halves / 2) as u16)
    }

    /// It is `None` for `0-0`, when both sides forfeit.
    pub(crate) fn outcome(self) -> Option<Outcome> {
        match self.0[0].cmp(&self.0[1]) {
            Ordering::Greater => Some(Outcome::Win(Side::South)),
            Ordering::Less => Some(Outcome::Win(Side::North)),
            Ordering::Equal => (self.0[0] > 0).then_some(Outcome::Draw),
        }
    }

    pub(crate) fn agrees_with(self, other: Self) -> bool {
        if self.is_in_points() || other.is_in_points() { self.outcome() == other.outcome() } else { self == other }
    }

    /// The figures as PGN writes them.
    pub(crate) fn text(self) -> String {
        self.0.map(|halves| if halves == 1 { "1/2".to_owned() } else { (halves / 2).to_string() }).join("-")
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Conclusion {
    /// It was played out, and left these stones in South's store and North's.
    Stores([u16; 2]),
    Early(EarlyEnd),
    /// The `Result` tag has this text, and no known reason goes with it.
    Stated(String),
}

impl Record {
    /// It is `None` while the game is unfinished.
    pub fn conclusion(&self) -> Option<Conclusion> {
        let (end, stated) = (self.game().position(), self.tag("Result").map(|text| Conclusion::Stated(text.into())));
        let played_out = end.is_over().then(|| Conclusion::Stores(Side::BOTH.map(|side| end.store(side))));
        self.early_end().map(Conclusion::Early).or(stated).or(played_out)
    }

    /// It is `None` while the game is unfinished, and for a `Result` that names neither a winner nor a draw.
    pub fn outcome(&self) -> Option<Outcome> {
        self.tag("Result").and_then(Figures::stated).map_or(self.game().position().outcome(), Figures::outcome)
    }

    /// How the game ended for `side`: `Greater` for a win. It counts a game that was ended early by its `Result`, and is
    /// `None` for one that is unfinished. After `0-0` both sides have lost.
    pub fn result_for(&self, side: Side) -> Option<Ordering> {
        let outcome = match self.tag("Result").and_then(Figures::stated) {
            Some(stated) => stated.outcome().unwrap_or(Outcome::Win(side.opponent())),
            None => self.game().position().outcome()?,
        };
        Some(match outcome {
            Outcome::Win(winner) if winner == side => Ordering::Greater,
            Outcome::Win(_) => Ordering::Less,
            Outcome::Draw => Ordering::Equal,
        })
    }
}
