use std::fs::File;
use std::path::Path;

use sower_rules::Variant;

use crate::{Collection, Origin, ReadError, Record, SaveError, format};

/// The variant of a game in this file that has no `Variant` tag: the first whose records have the file's extension.
pub fn variant_of_file(path: &Path) -> Option<Variant> {
    let extension = path.extension()?;
    Variant::ALL.into_iter().find(|variant| extension.eq_ignore_ascii_case(variant.spec().record_format.extension()))
}

impl Collection {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::read(File::open(path)?, variant_of_file(path).unwrap_or_default().rules().start())
    }
}

/// Where a record stands in a file of several games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaceInFile {
    /// Counts from 1.
    pub number: usize,
    pub of: usize,
    /// For the next save.
    pub origin: Origin,
}

impl Record {
    /// As [`Collection::open`], for exactly one game.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Collection::open(path)?.only()
    }

    /// As [`Self::save_among`], for a game that came from no collection.
    pub fn save(&self, path: &Path) -> Result<(), SaveError> {
        self.save_among(path, None).map(drop)
    }

    /// Replaces a file of one game. In a file of several it keeps them all, and this one takes the place of `origin` or
    /// else goes last. A file that holds no game is refused, unless it is blank.
    pub fn save_among(&self, path: &Path, origin: Option<&Origin>) -> Result<Option<PlaceInFile>, SaveError> {
        if variant_of_file(path).is_some_and(|named| format::is_ogn(named) && !self.is_ogn()) {
            return Err(SaveError::NotOware(self.game().start().rules().variant.spec().title));
        }
        self.check_limits()?;
        let others = match path.is_file().then(|| Collection::open(path)) {
            Some(Err(ReadError::Io(error))) => return Err(error.into()),
            Some(Err(ReadError::FileTooLarge | ReadError::TooManyGames)) => return Err(SaveError::NoRoom),
            Some(Ok(blank)) if blank.text().trim().is_empty() => None,
            Some(Ok(others)) if others.has_a_game() => Some(others).filter(|others| others.count() > 1),
            Some(_) => return Err(SaveError::NoRecord),
            None => None,
        };
        let Some(others) = others else { return Ok(sower_files::write(path, self.to_string()).map(|()| None)?) };
        let (all, index) = others.with(self, origin).ok_or(SaveError::NoRoom)?;
        sower_files::write(path, all.text())?;
        Ok(Some(PlaceInFile { number: index + 1, of: all.count(), origin: all.origin(index) }))
    }
}
