use std::fmt;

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
            Self::Set(option, value) => write!(f, "set {option} {}", quoted(value)),
            Self::Freeplay => f.write_str("mode freeplay"),
            Self::Move(_, pit) => write!(f, "move {pit}"),
            Self::Yield(_) => f.write_str("yield"),
            Self::Pong(_) => f.write_str("pong"),
            Self::Error(_, cause) => write!(f, "error {}", quoted(cause)),
        }
    }
}

/// Writes text as one argument, which can never start a second line.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', r#"\""#).replace(char::is_control, " "))
}
