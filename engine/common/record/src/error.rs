use std::io;

use sower_protocol::Setting;
use sower_text::tr;

use crate::{MAX_DEPTH, MAX_FILE_BYTES, MAX_GAMES, MAX_RECORD_BYTES, MAX_SOWINGS};

/// Why a record can't be read. Lines count from 1.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{}", tr!(
        "it is larger than {most} MiB, the most that a file of games may be", most = MAX_FILE_BYTES >> 20
    ))]
    FileTooLarge,
    #[error("{}", tr!("it holds more than {most} games, the most that a file may", most = MAX_GAMES))]
    TooManyGames,
    #[error("{}", at_line(
        *.line, &tr!("the game is larger than {most} MiB, the most that one may be", most = MAX_RECORD_BYTES >> 20)
    ))]
    GameTooLarge { line: usize },
    #[error("{}", at_line(*.line, &OverLimit::Depth.to_string()))]
    TooDeep { line: usize },
    #[error("{}", tr!("it is not plain text, or is UTF-16 with no byte-order mark; save it as UTF-8"))]
    NotText,
    #[error("{}", tr!("it holds no game: no tags, no position and no moves"))]
    Empty,
    #[error("it holds {0} games, and only one can be taken here")]
    Several(usize),
    #[error("{}", at_line(*.line, .cause))]
    Line { line: usize, cause: String },
    /// `number` is the move's number in the record, and `written` its text.
    #[error("{}", tr!(
        "line {line}, move {number}, {written}: {cause}", line = .line, number = .number, written = .written, cause = .cause
    ))]
    Move { line: usize, number: usize, written: String, cause: String },
    /// A change that is known to mend `error`, or a way to write what may have been meant.
    #[error("{}", tr!("{error}. {advice}", error = .error.to_string(), advice = .advice))]
    Advised {
        error: Box<Self>,
        advice: String,
        /// The rules that the advice names, if it is to play by others.
        rules: Vec<Setting>,
    },
}

/// The limit that a record has outgrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OverLimit {
    #[error("{}", tr!("a record has at most {most} sowings", most = MAX_SOWINGS))]
    Sowings,
    #[error("{}", tr!("variations may be nested at most {most} deep", most = MAX_DEPTH))]
    Depth,
    #[error("{}", tr!("a record is at most {most} MiB long", most = MAX_RECORD_BYTES >> 20))]
    Bytes,
}

fn at_line(line: usize, cause: &str) -> String {
    tr!("line {line}: {cause}", line, cause)
}
