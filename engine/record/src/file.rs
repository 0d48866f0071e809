use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use sower_rules::Variant;

use crate::collection::usual_start;
use crate::{Collection, Origin, ReadError, Record, SaveError, format};

/// The variant of a game in this file that has no `Variant` tag: the first whose records have the file's extension.
pub fn variant_of_file(path: &Path) -> Option<Variant> {
    let extension = path.extension()?;
    Variant::ALL.into_iter().find(|variant| extension.eq_ignore_ascii_case(variant.row().extension))
}

impl Collection {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::read(File::open(path)?, usual_start(variant_of_file(path).unwrap_or_default().rules()))
    }
}

/// Where a record stands in a file of several games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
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

    /// Replaces the file, unless it holds several games. Then it keeps them all, and this one takes the place of
    /// `origin` or else goes last.
    pub fn save_among(&self, path: &Path, origin: Option<&Origin>) -> Result<Option<Place>, SaveError> {
        if variant_of_file(path).is_some_and(|named| format::is_ogn(named) && !self.is_ogn()) {
            return Err(SaveError::NotOware(self.game().start().rules().variant().row().title));
        }
        self.check_limits()?;
        let others = match path.is_file().then(|| Collection::open(path)) {
            Some(Ok(others)) if others.count() > 1 => others,
            Some(Err(ReadError::Io(error))) => return Err(error.into()),
            Some(Err(ReadError::FileTooLarge | ReadError::TooManyGames)) => return Err(SaveError::NoRoom),
            _ => return Ok(replace(path, &self.to_string()).map(|()| None)?),
        };
        let (all, index) = others.with(self, origin).ok_or(SaveError::NoRoom)?;
        replace(path, all.text())?;
        Ok(Some(Place { number: index + 1, of: all.count(), origin: all.origin(index) }))
    }
}

/// In one step, so that a crash or a full disk leaves the old file whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A link stays a link, and its target is what is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any new file is, and not as privately as a temporary one.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failed| failed.error)
}
