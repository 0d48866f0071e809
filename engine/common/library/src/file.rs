//! One file of records.

use std::fs::{self, DirEntry, File};
use std::io::{self, Write};
use std::path::Path;

use sower_catalogue::{OnOthers, Revision, Study, rules_of_file, variant_of_file};
use sower_files::Draft;
use sower_record::{Collection, ReadError};
use sower_rules::{RecordFormat, Variant};
use sower_text::tr;

pub fn open(path: &Path) -> Result<Collection, ReadError> {
    Collection::read(File::open(path)?, rules_of_file(path).start())
}

/// What `folder` holds under the name of a record, in no order.
pub fn record_files(folder: &Path) -> io::Result<impl Iterator<Item = DirEntry> + use<>> {
    Ok(fs::read_dir(folder)?.flatten().filter(|file| is_name_of_record(file.file_name().as_ref())))
}

/// A hidden file, such as an editor's backup, never counts as a record.
pub fn is_name_of_record(name: &Path) -> bool {
    let is_pgn = name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
    !name.as_os_str().as_encoded_bytes().starts_with(b".") && (is_pgn || variant_of_file(name).is_some())
}

/// Why a study was not saved. The file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{}", tr!(
        "a game of {variant} can't be saved as .ogn, which Aualé would read as Oware; name it .kgn", variant = .0
    ))]
    NotOware(&'static str),
    #[error("{}", tr!("these games are too many, or too damaged, to go in one file; choose another name"))]
    NoRoom,
    #[error("{}", tr!("that file holds something other than a game that Sower can read; choose another name"))]
    NoRecord,
    /// The file holds games that the study has not seen. The player must choose to add to them or to replace them.
    #[error("{}", tr!("that file has changed on disk"))]
    Taken { games: usize, revision: Revision },
}

/// The games that a save to `path` would replace. A file that holds something else is refused, unless it is blank.
pub(crate) fn games_at(path: &Path) -> Result<Option<Collection>, SaveError> {
    match path.is_file().then(|| open(path)) {
        Some(Err(ReadError::Io(error))) => Err(error.into()),
        Some(Err(ReadError::FileTooLarge | ReadError::TooManyGames)) => Err(SaveError::NoRoom),
        Some(Ok(games)) => Ok(Some(games).filter(|games| !games.text().trim().is_empty())),
        Some(Err(_)) => Err(SaveError::NoRecord),
        None => Ok(None),
    }
}

/// Gives the study as it now is.
pub(crate) fn write(study: &Study, path: &Path, on_others: OnOthers) -> Result<Study, SaveError> {
    let is_ogn = |variant: Variant| variant.spec().record_format == RecordFormat::Ogn;
    let mut new_games =
        study.chapters().iter().filter(|chapter| chapter.is_unsaved()).flat_map(|chapter| chapter.entry());
    if variant_of_file(path).is_some_and(is_ogn)
        && let Some(other) = new_games.find(|entry| !is_ogn(entry.variant))
    {
        return Err(SaveError::NotOware(other.variant.spec().title));
    }
    let (games, saved) = study.saved().ok_or(SaveError::NoRoom)?;
    let mut draft = Draft::new(path)?;
    draft.write_all(games.text().as_bytes())?;
    draft.sync()?;
    // The file is read as late as can be, since an editor takes no lock.
    let old = games_at(path)?.map(|old| (Revision::of(old.text()), old));
    match old.filter(|(revision, _)| *revision != Revision::of(games.text())) {
        Some((revision, old)) if !study.may_replace(revision) && on_others != OnOthers::Replace(revision) => {
            Err(if old.has_a_game() { SaveError::Taken { games: old.count(), revision } } else { SaveError::NoRecord })
        }
        _ => Ok(draft.commit().map(|()| saved)?),
    }
}
