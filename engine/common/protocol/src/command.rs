use std::fmt;

use sower_rules::{Fen, Move, named_enum};
use sower_text::Excerpt;

use crate::words::Words;
use crate::{Limits, MoveList, OptionSpec, ParseError, Setting, WrittenMove};

/// The deepest `perft`. It keeps the recursion shallow; no count that deep could finish on an open board.
const MAX_PERFT_DEPTH: u32 = 64;

named_enum! {
    /// The two families of host. They differ only in a few names.
    #[derive(Default)]
    pub enum Dialect {
        #[default]
        Uci = "uci",
        Ugi = "ugi",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Position,
    Moves,
    P1Turn,
    GameOver,
    Result,
    Stores,
    History,
    /// What this move would do.
    Steps(WrittenMove),
}

/// The move of `steps` is a placeholder for the one that follows the word.
const QUERIES: [(&str, Query); 8] = [
    ("position", Query::Position),
    ("moves", Query::Moves),
    ("p1turn", Query::P1Turn),
    ("gameover", Query::GameOver),
    ("result", Query::Result),
    ("stores", Query::Stores),
    ("history", Query::History),
    ("steps", Query::Steps(WrittenMove::Plain(Move::Swap))),
];

/// A line sent to an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// `uci` or `ugi`.
    Hello(Dialect),
    IsReady,
    NewGame,
    SetOption(Setting),
    /// With no `fen`, the moves start from `startpos`.
    Position {
        fen: Option<Fen>,
        moves: Vec<WrittenMove>,
    },
    /// `move` or `moves`, with at least one move.
    Moves(Vec<WrittenMove>),
    Undo,
    Go(Limits),
    Stop,
    PonderHit,
    Query(Query),
    Perft(u32),
    Show,
    Help,
    Debug(bool),
    Quit,
}

impl Command {
    /// A blank line or a comment is `None`.
    pub fn parse(line: &str) -> Result<Option<Self>, ParseError> {
        let mut words = Words(without_comment(line));
        let Some(first) = words.take() else { return Ok(None) };
        let name = first.to_ascii_lowercase();
        let command = match name.as_str() {
            "uci" => Self::Hello(Dialect::Uci),
            "ugi" => Self::Hello(Dialect::Ugi),
            "isready" => Self::IsReady,
            "newgame" | "ucinewgame" | "uginewgame" => Self::NewGame,
            "setoption" => return setoption(words).map(Some),
            "position" => position(&mut words)?,
            "move" | "moves" => match WrittenMove::parse_list(&mut words, |_| false)? {
                moves if moves.is_empty() => return Err(ParseError::wanted(&name, "a pit, as in 'move 3'", None)),
                moves => Self::Moves(moves),
            },
            "undo" => Self::Undo,
            "go" => Self::Go(Limits::parse(&mut words)?),
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "query" => Self::Query(query(&mut words)?),
            "perft" => Self::Perft(words.number("perft", 0..=MAX_PERFT_DEPTH)?),
            "show" => Self::Show,
            "help" => Self::Help,
            "debug" => Self::Debug(words.choice("debug", &[("on", true), ("off", false)])?),
            "quit" => Self::Quit,
            _ => return Err(unknown(first)),
        };
        words.end(&name)?;
        Ok(Some(command))
    }
}

/// A comment runs from a word that starts with `#` to the end of the line.
fn without_comment(line: &str) -> &str {
    let starts_word = |&(at, _): &(usize, &str)| line[..at].chars().next_back().is_none_or(char::is_whitespace);
    line.match_indices('#').find(starts_word).map_or(line, |(at, _)| &line[..at])
}

fn unknown(word: &str) -> ParseError {
    let advice = if let Ok(pit) = word.parse::<WrittenMove>() {
        format!("to play that pit, send 'move {pit}'")
    } else if let Ok(spec) = OptionSpec::find(word) {
        format!("to set that option, send 'setoption {} VALUE'", spec.name)
    } else {
        "send 'help' for the list".to_owned()
    };
    ParseError(format!("unknown command {}; {advice}", Excerpt(word)))
}

fn setoption(mut words: Words) -> Result<Command, ParseError> {
    words.accept("name");
    let name = words.require("setoption", "a name and a value")?;
    words.accept("value");
    // The sample settings of Cute Games send this as an option.
    if name.eq_ignore_ascii_case("debug") {
        let on = words.choice("debug", &[("true", true), ("false", false)])?;
        return words.end("the value of debug").map(|()| Command::Debug(on));
    }
    Setting::parse(name, words.rest()).map(Command::SetOption)
}

fn query(words: &mut Words) -> Result<Query, ParseError> {
    match words.choice("query", &QUERIES)? {
        Query::Steps(_) => words.require("steps", "a move, as in 'query steps 3'")?.parse().map(Query::Steps),
        query => Ok(query),
    }
}

fn position(words: &mut Words) -> Result<Command, ParseError> {
    let fen = if words.choice("position", &[("startpos", false), ("fen", true)])? {
        Some(words.require("fen", "a position, as in 3-3-3-3-0-0-S")?.parse::<Fen>()?)
    } else {
        None
    };
    // Cute Games takes an opening with moves for a FEN, and adds its own `moves` after it.
    let (mut moves, is_keyword) = (Vec::new(), |word: &str| word.eq_ignore_ascii_case("moves"));
    while let Some(word) = words.take() {
        if !is_keyword(word) {
            return Err(ParseError(format!("expected 'moves' after the position, not {}", Excerpt(word))));
        }
        moves.extend(WrittenMove::parse_list(words, is_keyword)?);
    }
    Ok(Command::Position { fen, moves })
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello(dialect) => dialect.fmt(f),
            Self::IsReady => f.write_str("isready"),
            Self::NewGame => f.write_str("ucinewgame"),
            Self::SetOption(setting) => setting.fmt(f),
            Self::Position { fen, moves } => {
                match fen {
                    Some(fen) => write!(f, "position fen {fen}")?,
                    None => f.write_str("position startpos")?,
                }
                if moves.is_empty() { Ok(()) } else { write!(f, " moves {}", MoveList(moves)) }
            }
            Self::Moves(moves) => write!(f, "moves {}", MoveList(moves)),
            Self::Undo => f.write_str("undo"),
            Self::Go(limits) => limits.fmt(f),
            Self::Stop => f.write_str("stop"),
            Self::PonderHit => f.write_str("ponderhit"),
            Self::Query(Query::Steps(written)) => write!(f, "query steps {written}"),
            Self::Query(query) => {
                write!(f, "query {}", QUERIES.iter().find(|(_, known)| known == query).map_or("", |(name, _)| name))
            }
            Self::Perft(depth) => write!(f, "perft {depth}"),
            Self::Show => f.write_str("show"),
            Self::Help => f.write_str("help"),
            Self::Debug(on) => f.write_str(if *on { "debug on" } else { "debug off" }),
            Self::Quit => f.write_str("quit"),
        }
    }
}
