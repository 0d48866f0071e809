//! What a record says about one move.

use std::fmt;
use std::time::Duration;

/// A judgement of a move, in the order of PGN's `$1` to `$6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Good,
    Mistake,
    Brilliant,
    Blunder,
    Interesting,
    Dubious,
}

impl Mark {
    pub const ALL: [Self; 6] =
        [Self::Good, Self::Mistake, Self::Brilliant, Self::Blunder, Self::Interesting, Self::Dubious];

    pub const fn sign(self) -> &'static str {
        match self {
            Self::Good => "!",
            Self::Mistake => "?",
            Self::Brilliant => "!!",
            Self::Blunder => "??",
            Self::Interesting => "!?",
            Self::Dubious => "?!",
        }
    }

    /// Reads a mark's sign, or its number after a `$`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        match text.strip_prefix('$') {
            Some(number) => Self::ALL.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied(),
            None => Self::ALL.into_iter().find(|mark| mark.sign() == text),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.sign())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// It is empty if the move has no comment.
    pub comment: String,
    pub mark: Option<Mark>,
    /// The mover's time after the move. It is kept to the millisecond.
    pub clock: Option<Duration>,
}

impl Note {
    pub(crate) fn add_comment(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.comment.extend([if self.comment.is_empty() { "" } else { " " }, text.trim()]);
        }
    }

    /// Adds the note from a second place where the same move is written.
    pub(crate) fn merge(&mut self, other: &Self) {
        if other.comment != self.comment {
            self.add_comment(&other.comment);
        }
        match (self.mark, other.mark) {
            (Some(first), Some(second)) if first != second => self.add_comment(second.sign()),
            (first, second) => self.mark = first.or(second),
        }
        self.clock = self.clock.or(other.clock);
    }

    /// Whether it has the comment and the mark of `other`.
    pub(crate) fn includes(&self, other: &Self) -> bool {
        (other.comment.is_empty() || other.comment == self.comment) && (other.mark.is_none() || other.mark == self.mark)
    }
}

/// Trims `text`, and puts LF for each line break and a space for any other control character.
pub(crate) fn plain(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.replace(|c: char| c.is_control() && c != '\n', " ").trim().to_owned()
}
