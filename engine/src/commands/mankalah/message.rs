//! The referee's lines.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, u16, usize};
use nom::combinator::value;
use nom::multi::separated_list1;
use nom::sequence::preceded;
use sower_protocol::whole;
use sower_rules::{Move, Pit, Side};
use sower_text::Excerpt;

#[derive(Clone)]
pub(super) enum Message<'a> {
    /// The side that we start on.
    Start(Side),
    Change {
        played: Move,
        /// North's pits and store, and then South's.
        board: Vec<u16>,
        /// Who moves next: `YOU`, `OPP`, or `END` for nobody.
        next: &'a str,
    },
    End,
}

impl<'a> Message<'a> {
    pub(super) fn parse(line: &'a str) -> Result<Self, String> {
        let side = alt((value(Side::South, tag("South")), value(Side::North, tag("North"))));
        let played = alt((value(Move::Swap, tag("SWAP")), usize.map_opt(Pit::from_number).map(Move::Sow)));
        let next = alt((tag("YOU"), tag("OPP"), tag("END")));
        let change = (played, char(';'), separated_list1(char(','), u16), char(';'), next);
        let message = alt((
            preceded(tag("START;"), side).map(Self::Start),
            preceded(tag("CHANGE;"), change).map(|(played, _, board, _, next)| Self::Change { played, board, next }),
            value(Self::End, tag("END")),
        ));
        whole(message, line).ok_or_else(|| {
            let expected = match line.split(';').next() {
                Some("START") => "START;South or START;North",
                Some("CHANGE") => "CHANGE, a pit or SWAP, the board with commas, and YOU, OPP or END, joined by ;",
                _ => "START, CHANGE or END",
            };
            format!("cannot understand {}: expected {expected}", Excerpt(line))
        })
    }
}
