use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::{alphanumeric1, anychar, char, none_of, space0, space1, u16, u64};
use nom::combinator::{eof, opt, rest};
use nom::multi::{many0, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use sower_protocol::whole;
use sower_rules::{BoardError, Capture, Position, Rules, Setup, Side};

use super::Id;

/// A line from the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Incoming {
    pub(crate) id: Id,
    /// The earlier line that this one is about.
    pub(crate) reference: Id,
    pub(crate) command: ServerCommand,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ServerCommand {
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
pub(crate) struct Malformed {
    pub(crate) id: Id,
    pub(crate) fault: BadMessage,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadMessage {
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
                .ok_or(Malformed { id: None, fault: BadMessage::Grammar })?;
        let (id, reference) = numbers.unwrap_or_default();
        let command = command(name, arguments).map_err(|fault| Malformed { id, fault })?;
        Ok(Self { id, reference, command })
    }
}

fn command(name: &str, arguments: &str) -> Result<ServerCommand, BadMessage> {
    Ok(match name {
        "kgp" => {
            let (major, ..) = whole((u64, space1, u64, space1, u64), arguments)
                .ok_or(BadMessage::Arguments("kgp MAJOR MINOR PATCH"))?;
            ServerCommand::Greeting { major }
        }
        "state" => ServerCommand::State(board(arguments)?),
        "stop" => ServerCommand::Stop,
        "ping" => ServerCommand::Ping,
        "set" => {
            let (option, _, value) =
                whole((string, space1, string), arguments).ok_or(BadMessage::Arguments("set OPTION VALUE"))?;
            ServerCommand::Set { option, value }
        }
        "error" => ServerCommand::Error(whole(string, arguments).unwrap_or_else(|| arguments.to_owned())),
        "goodbye" => ServerCommand::Goodbye,
        _ => ServerCommand::Other,
    })
}

fn board(text: &str) -> Result<Position, BadMessage> {
    let list = delimited(char('<'), separated_list1(char(','), delimited(space0, u16, space0)), char('>'));
    let numbers = whole(list, text).unwrap_or_default();
    let &[pits, mover_store, opponent_store, ref rows @ ..] = numbers.as_slice() else {
        return Err(BadMessage::Arguments("state <pits,own store,other store,own pits...,other pits...>"));
    };
    if rows.len() != 2 * usize::from(pits) {
        return Err(BadMessage::Length { pits, found: numbers.len() });
    }
    let (mover, opponent) = rows.split_at(pits.into());
    let position = Setup::new([mover, opponent], [mover_store, opponent_store], Side::South)?
        .position(Rules::kalah(Capture::Standard))?;
    if position.is_over() { Err(BadMessage::GameOver) } else { Ok(position) }
}

/// A bare word, or text in double quotes with backslash escapes.
fn string(text: &str) -> IResult<&str, String> {
    let character = alt((preceded(char('\\'), anychar), none_of("\"")));
    let content = many0(character).map(String::from_iter);
    let word = take_till1(|c: char| c == '"' || c.is_whitespace()).map(String::from);
    alt((delimited(char('"'), content, char('"')), word)).parse(text)
}
