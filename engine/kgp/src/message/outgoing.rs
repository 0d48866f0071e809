use std::fmt::{self, Write};

use sower_rules::Pit;

use super::Id;

/// A line to the server. Each [`Id`] is that of the line which it answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outgoing {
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
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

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
