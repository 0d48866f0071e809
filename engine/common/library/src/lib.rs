//! Records in files: opening them, and saving one without harm to the others.

#[cfg(test)]
mod tests;

use std::fs::File;
use std::io;
use std::path::Path;

use sower_record::{Collection, Origin, OverLimit, ReadError, Record};
use sower_rules::{RecordFormat, Variant};
use sower_text::tr;

/// The variant of a game in this file that has no `Variant` tag: the first whose records have the file's extension.
pub fn variant_of_file(path: &Path) -> Option<Variant> {
    let extension = path.extension()?;
    Variant::ALL.into_iter().find(|variant| extension.eq_ignore_ascii_case(variant.spec().record_format.extension()))
}

pub fn open(path: &Path) -> Result<Collection, ReadError> {
    Collection::read(File::open(path)?, variant_of_file(path).unwrap_or_default().rules().start())
}

/// Where a record stands in a file of several games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaceInFile {
    /// Counts from 1.
    pub number: usize,
    pub of: usize,
    /// The next save needs this to find the game again.
    pub origin: Origin,
}

/// Why a record was not saved. The file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{}", tr!(
        "a game of {variant} can't be saved as .ogn, which Aualé would read as Oware; name it .kgn", variant = .0
    ))]
    NotOware(&'static str),
    #[error("{}", tr!(
        "that file holds other games, and is too full or too damaged to take this one; choose another name"
    ))]
    NoRoom,
    #[error("{}", tr!("that file holds something other than a game that Sower can read; choose another name"))]
    NoRecord,
    #[error("{0}")]
    OverLimit(#[from] OverLimit),
}

/// Replaces a file of one game. In a file of several it keeps them all, and the record takes the place of `origin` or
/// else goes last. A file that holds no game is refused, unless it is blank.
pub fn save(record: &Record, path: &Path, origin: Option<&Origin>) -> Result<Option<PlaceInFile>, SaveError> {
    let variant = record.game().start().rules().variant;
    let is_ogn = |variant: Variant| variant.spec().record_format == RecordFormat::Ogn;
    if variant_of_file(path).is_some_and(|named| is_ogn(named) && !is_ogn(variant)) {
        return Err(SaveError::NotOware(variant.spec().title));
    }
    record.check_limits()?;
    let others = match path.is_file().then(|| open(path)) {
        Some(Err(ReadError::Io(error))) => return Err(error.into()),
        Some(Err(ReadError::FileTooLarge | ReadError::TooManyGames)) => return Err(SaveError::NoRoom),
        Some(Ok(blank)) if blank.text().trim().is_empty() => None,
        Some(Ok(others)) if others.has_a_game() => Some(others).filter(|others| others.count() > 1),
        Some(_) => return Err(SaveError::NoRecord),
        None => None,
    };
    let Some(others) = others else { return Ok(sower_files::write(path, record.to_string()).map(|()| None)?) };
    let (all, index) = others.with(record, origin).ok_or(SaveError::NoRoom)?;
    sower_files::write(path, all.text())?;
    Ok(Some(PlaceInFile { number: index + 1, of: all.count(), origin: all.origin(index) }))
}
