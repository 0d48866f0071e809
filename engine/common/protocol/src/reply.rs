use std::fmt;

use sower_text::OneLine;

use crate::words::Words;
use crate::{Declaration, Dialect, Info, ParseError, WrittenMove};

/// A line from an engine. Whatever text it holds, it prints as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    IdName(String),
    IdAuthor(String),
    Option(Declaration),
    /// `uciok` or `ugiok`.
    HelloOk(Dialect),
    ReadyOk,
    Info(Info),
    /// `info string …`
    Message(String),
    /// `info string error: …`
    Error(String),
    /// `None` is `bestmove 0000`, for a finished game.
    BestMove(Option<WrittenMove>),
    Response(String),
}

impl Reply {
    /// A line of no known kind is `None`. The only error is a `bestmove` that names no move, which can't be ignored.
    pub fn parse(line: &str) -> Result<Option<Self>, ParseError> {
        let mut words = Words(line);
        let Some(first) = words.take() else { return Ok(None) };
        Ok(match first.to_ascii_lowercase().as_str() {
            "id" if words.accept("name") => Some(Self::IdName(words.rest().to_owned())),
            "id" if words.accept("author") => Some(Self::IdAuthor(words.rest().to_owned())),
            "option" => Declaration::parse(words).map(Self::Option),
            "uciok" => Some(Self::HelloOk(Dialect::Uci)),
            "ugiok" => Some(Self::HelloOk(Dialect::Ugi)),
            "readyok" => Some(Self::ReadyOk),
            "info" if words.accept("string") => {
                let kind = if words.accept("error:") { Self::Error } else { Self::Message };
                Some(kind(words.rest().to_owned()))
            }
            "info" => Some(Self::Info(Info::parse(words))),
            "bestmove" => Some(Self::BestMove(match words.require("bestmove", "a move")? {
                "0000" | "(none)" => None,
                word => Some(word.parse()?),
            })),
            "response" => Some(Self::Response(words.rest().to_owned())),
            _ => None,
        })
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::IdName(name) => write!(f, "id name {}", OneLine(name)),
            Self::IdAuthor(author) => write!(f, "id author {}", OneLine(author)),
            Self::Option(declaration) => declaration.fmt(f),
            Self::HelloOk(dialect) => write!(f, "{dialect}ok"),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Info(info) => info.fmt(f),
            Self::Message(text) => write!(f, "info string {}", OneLine(text)),
            Self::Error(cause) => write!(f, "info string error: {}", OneLine(cause)),
            Self::BestMove(Some(best)) => write!(f, "bestmove {best}"),
            Self::BestMove(None) => f.write_str("bestmove 0000"),
            Self::Response(answer) => write!(f, "response {}", OneLine(answer)),
        }
    }
}
