//! Reads a record as people save or type it. What is ambiguous is an error, never a guess.

mod encoding;
mod header;
mod moves;
mod token;

use std::str::FromStr;

pub(crate) use encoding::decode;
use sower_rules::Rules;

use self::header::Header;
use crate::{MAX_RECORD_BYTES, ReadError, Record};

impl Record {
    /// Reads a game or a bare position, as from the clipboard. `rules` hold unless tags name others.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, ReadError> {
        if text.len() > MAX_RECORD_BYTES { Err(ReadError::TooLarge) } else { parse(text, rules) }
    }
}

impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::parse(text, Rules::default())
    }
}

pub(crate) fn parse(text: &str, rules: Rules) -> Result<Record, ReadError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let source = Source(&text);
    let (header, rest) = Header::read(source, rules)?;
    moves::read(source, header, rest)
}

/// The whole text. A place in it is given as the text that is left from there on.
#[derive(Clone, Copy, Debug)]
struct Source<'a>(&'a str);

impl Source<'_> {
    fn line(self, at: &str) -> usize {
        1 + self.0[..self.0.len() - at.len()].matches('\n').count()
    }

    fn error(self, at: &str, cause: impl Into<String>) -> ReadError {
        ReadError::Line { line: self.line(at), cause: cause.into() }
    }
}
