use std::io;

use crate::{MAX_DEPTH, MAX_FILE_BYTES, MAX_GAMES, MAX_RECORD_BYTES, MAX_SOWINGS};

/// Why a record can't be read. Lines count from 1.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is larger than {} MiB, the most that a file of games may be", MAX_FILE_BYTES >> 20)]
    FileTooLarge,
    #[error("it holds more than {MAX_GAMES} games, the most that a file may")]
    TooManyGames,
    #[error("line {line}: the game is larger than {} MiB, the most that one may be", MAX_RECORD_BYTES >> 20)]
    GameTooLarge { line: usize },
    #[error("line {line}: {}", OverLimit::Depth)]
    TooDeep { line: usize },
    #[error("it is not plain text, so it is no game record")]
    NotText,
    #[error("it holds no game: no tags, no position and no moves")]
    Empty,
    #[error("it holds {0} games, and only one can be taken here")]
    Several(usize),
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    /// `number` is the move's number in the record, and `written` its text.
    #[error("line {line}, move {number}, {written}: {cause}")]
    Move { line: usize, number: usize, written: String, cause: String },
}

/// The limit that a record has outgrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OverLimit {
    #[error("a record has at most {MAX_SOWINGS} sowings")]
    Sowings,
    #[error("variations may be nested at most {MAX_DEPTH} deep")]
    Depth,
    #[error("a record is at most {} MiB long", MAX_RECORD_BYTES >> 20)]
    Bytes,
}

/// Why a record was not saved. The file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("a game of {0} can't be saved as .ogn, which Aualé would read as Oware; name it .kgn")]
    NotOware(&'static str),
    #[error("that file holds other games, and is too full or too damaged to take this one; choose another name")]
    NoRoom,
    #[error("{0}")]
    OverLimit(#[from] OverLimit),
}
