use std::io;

use crate::MAX_RECORD_BYTES;

/// Why a record can't be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is larger than {} MiB, the most that a game record may be", MAX_RECORD_BYTES >> 20)]
    TooLarge,
    #[error("it is not plain text, so it is no game record")]
    NotText,
    #[error("it holds no game: no tags, no position and no moves")]
    Empty,
    /// `line` counts from 1.
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    /// `number` is the move's number in the record, and `written` its text.
    #[error("line {line}, move {number}, {written}: {cause}")]
    Move { line: usize, number: usize, written: String, cause: String },
}

/// Why a record was not saved. The file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("a Kalah game can't be saved as .ogn, which Aualé would read as Oware; name it .kgn")]
    KalahAsOgn,
}
