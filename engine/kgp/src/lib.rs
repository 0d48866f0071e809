//! The lines of the Kalah Game Protocol: `[id][@reference] command arguments`.
//!
//! This crate is internal to Sower, and its interface may change in any release.

use std::fmt::{self, Write};
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::{alphanumeric1, anychar, char, none_of, space0, space1, u16, u64};
use nom::combinator::{all_consuming, eof, opt, rest};
use nom::multi::{fold_many0, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use sower_rules::{BoardError, Capture, Pit, Position, Rules, Side};

/// The longest line that the protocol allows, in characters.
pub const MAX_LINE: usize = 16_384;

/// The number that the sender gave a line, if it gave one.
pub type Id = Option<u64>;

/// A line from the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incoming {
    pub id: Id,
    /// The earlier line that this one is about.
    pub reference: Id,
    pub command: Command,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Greeting {
        major: u64,
    },
    /// Asks for South's move. The game is not over.
    State(Position),
    Stop,
    Ping,
    Set {
        option: String,
        value: String,
    },
    Error(String),
    Goodbye,
    /// `ok`, and whatever a later version adds.
    Other,
}

/// A line from the server that could not be understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct Malformed {
    pub id: Id,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("a line is `[id][@reference] command arguments`")]
    Grammar,
    #[error("expected `{0}`")]
    Arguments(&'static str),
    #[error("impossible board: {pits} pits a side take {} numbers, not {found}", 3 + 2 * usize::from(*pits))]
    Length { pits: u16, found: usize },
    #[error("impossible board: {0}")]
    Board(#[from] BoardError),
    #[error("impossible board: a row is empty, so the game is over")]
    GameOver,
}

impl FromStr for Incoming {
    type Err = Malformed;

    fn from_str(line: &str) -> Result<Self, Malformed> {
        let numbers = terminated((opt(u64), opt(preceded(char('@'), u64))), space1);
        let (numbers, name, arguments) =
            whole((opt(numbers), alphanumeric1, alt((eof, preceded(space1, rest)))), line.trim())
                .ok_or(Malformed { id: None, fault: Fault::Grammar })?;
        let (id, reference) = numbers.unwrap_or_default();
        let command = command(name, arguments).map_err(|fault| Malformed { id, fault })?;
        Ok(Self { id, reference, command })
    }
}

fn command(name: &str, arguments: &str) -> Result<Command, Fault> {
    Ok(match name {
        "kgp" => {
            let (major, ..) =
                whole((u64, space1, u64, space1, u64), arguments).ok_or(Fault::Arguments("kgp MAJOR MINOR PATCH"))?;
            Command::Greeting { major }
        }
        "state" => Command::State(board(arguments)?),
        "stop" => Command::Stop,
        "ping" => Command::Ping,
        "set" => {
            let (option, _, value) =
                whole((string, space1, string), arguments).ok_or(Fault::Arguments("set OPTION VALUE"))?;
            Command::Set { option, value }
        }
        "error" => Command::Error(whole(string, arguments).unwrap_or_else(|| arguments.to_owned())),
        "goodbye" => Command::Goodbye,
        _ => Command::Other,
    })
}

fn board(text: &str) -> Result<Position, Fault> {
    let list = delimited(char('<'), separated_list1(char(','), delimited(space0, u16, space0)), char('>'));
    let numbers = whole(list, text).unwrap_or_default();
    let &[pits, own_store, other_store, ref rows @ ..] = numbers.as_slice() else {
        return Err(Fault::Arguments("state <pits,own store,other store,own pits...,other pits...>"));
    };
    if rows.len() != 2 * usize::from(pits) {
        return Err(Fault::Length { pits, found: numbers.len() });
    }
    let (own, other) = rows.split_at(pits.into());
    let position = Position::new(Rules::Kalah(Capture::Standard), [own, other], [own_store, other_store], Side::South)?;
    if position.is_over() { Err(Fault::GameOver) } else { Ok(position) }
}

/// What `parser` makes of `text`, if it takes all of it.
pub fn whole<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    text: &'a str,
) -> Option<T> {
    all_consuming(parser).parse(text).ok().map(|(_, parsed)| parsed)
}

/// A bare word, or text in double quotes with backslash escapes.
fn string(text: &str) -> IResult<&str, String> {
    let character = alt((preceded(char('\\'), anychar), none_of("\"")));
    let content = fold_many0(character, String::new, |mut content, c| {
        content.push(c);
        content
    });
    let word = take_till1(|c: char| c == '"' || c.is_whitespace()).map(String::from);
    alt((delimited(char('"'), content, char('"')), word)).parse(text)
}

/// A line to the server. Each [`Id`] is that of the line which it answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outgoing {
    Set(&'static str, String),
    Freeplay,
    Move(Id, Pit),
    Yield(Id),
    Pong(Id),
    Error(Id, String),
}

impl fmt::Display for Outgoing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Move(Some(id), _) | Self::Yield(Some(id)) | Self::Pong(Some(id)) | Self::Error(Some(id), _) = self
        {
            write!(f, "@{id} ")?;
        }
        match self {
            Self::Set(option, value) => write!(f, "set {option} {}", Quoted(value)),
            Self::Freeplay => f.write_str("mode freeplay"),
            Self::Move(_, pit) => write!(f, "move {pit}"),
            Self::Yield(_) => f.write_str("yield"),
            Self::Pong(_) => f.write_str("pong"),
            Self::Error(_, cause) => write!(f, "error {}", Quoted(cause)),
        }
    }
}

/// Text as one argument, which can never start a second line.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.chars() {
            if c == '"' || c == '\\' {
                f.write_char('\\')?;
            }
            f.write_char(if c.is_control() { ' ' } else { c })?;
        }
        f.write_char('"')
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn fault(line: &str) -> String {
        line.parse::<Incoming>().unwrap_err().to_string()
    }

    #[test]
    fn a_line_may_have_an_id_a_reference_both_or_neither() {
        for (line, id, reference) in [
            ("stop", None, None),
            ("6 stop\r", Some(6), None),
            ("@4 stop", None, Some(4)),
            (" 6@4\tstop ", Some(6), Some(4)),
        ] {
            assert_eq!(line.parse(), Ok(Incoming { id, reference, command: Command::Stop }));
        }
    }

    #[test]
    fn a_board_gives_the_stores_and_then_the_rows() {
        let Command::State(position) = "8 state <3,10,2,1,2,3,4,5,0>".parse::<Incoming>().unwrap().command else {
            panic!("not a state");
        };
        assert_eq!((position.row(Side::South), position.store(Side::South)), ([1, 2, 3].as_slice(), 10));
        assert_eq!((position.row(Side::North), position.store(Side::North)), ([4, 5, 0].as_slice(), 2));
    }

    #[test]
    fn impossible_boards_name_their_fault() {
        assert_eq!(fault("state <2,0,0,1,1,1>"), "impossible board: 2 pits a side take 7 numbers, not 6");
        assert_eq!(fault("state <1,0,0,0,1>"), "impossible board: a row is empty, so the game is over");
        assert!(fault("state <0,0,0>").starts_with("impossible board"));
        assert!(fault("state <1,0,0,60000,60000>").starts_with("impossible board"));
        assert!(fault("state <1,0,0,-1,1>").starts_with("expected `state <"));
    }

    proptest! {
        #![proptest_config(sower_rules::arbitrary::seeded(512))]

        #[test]
        fn no_line_panics(line in r#"[0-9@ ]{0,24}(kgp|state|set|error|\PC{0,4}) <?[0-9, "\\]{0,30}>?\PC{0,3}"#) {
            let _ = line.parse::<Incoming>();
        }

        #[test]
        fn any_text_stays_one_argument(text in "(?s).{0,20}") {
            let value = text.replace(char::is_control, " ");
            let line = Outgoing::Set("info:name", text).to_string();
            let parsed = line.parse::<Incoming>().unwrap().command;
            prop_assert_eq!(parsed, Command::Set { option: "info:name".into(), value });
        }
    }
}
