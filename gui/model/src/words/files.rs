//! What is said of files and of the library.

use std::path::{Path, PathBuf};

use sower_catalogue::{Entry, OnOthers, Revision, Shelf, Study, variant_of_file};
use sower_record::Record;
use sower_rules::{RecordFormat, Variant};
use sower_text::{tr, trn};

use super::{file_name, game_name};
use crate::store::{Purpose, Target, Trouble};

/// What to do about the games that a save would replace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileQuestion {
    pub heading: String,
    pub body: String,
    /// The answer that loses nothing, and then the one that replaces the file. Each has its label.
    pub answers: [(String, Target); 2],
}

/// `is_own` says that the file is the open one, so that it must have changed since it was read.
pub(crate) fn question(path: &Path, purpose: Purpose, games: usize, revision: Revision, is_own: bool) -> FileQuestion {
    let name = file_name(path);
    let (heading, add, body) = if is_own {
        let body = tr!(
            "Keep Both saves your changes together with the ones that were made elsewhere. A game that was changed in both \
             places is kept twice.\n\nReplace saves the games as they are here, and erases the other changes."
        );
        (tr!("“{name}” Has Changed on Disk", name), tr!("Keep Both"), body)
    } else {
        let body = trn!(
            "Add keeps the game that is in the file, and saves after it.\n\nReplace erases that game.",
            "Add keeps the {n} games that are in the file, and saves after them.\n\nReplace erases those {n} games.",
            games
        );
        (trn!("“{name}” Already Holds a Game", "“{name}” Already Holds {n} Games", games, name), tr!("Add"), body)
    };
    let target = |on_others| Target { path: path.to_owned(), purpose, on_others };
    FileQuestion {
        heading,
        body: [Some(body), warning(path, 2)].into_iter().flatten().collect::<Vec<_>>().join("\n\n"),
        answers: [(add, target(OnOthers::Add)), (tr!("Replace"), target(OnOthers::Replace(revision)))],
    }
}

/// What must be known of a file that holds so many games.
pub(crate) fn warning(path: &Path, games: usize) -> Option<String> {
    let is_ogn = variant_of_file(path).is_some_and(|variant| variant.spec().record_format == RecordFormat::Ogn);
    (is_ogn && games > 1).then(|| tr!("Aualé can’t open a file of several games."))
}

fn with_warning(news: String, path: &Path, games: usize) -> String {
    warning(path, games).into_iter().fold(news, |news, warning| format!("{news}\n{warning}"))
}

/// `index` is that of the one game that was saved, if only one was.
pub(crate) fn saved(study: &Study, index: Option<usize>) -> String {
    let (path, of) = (study.path().unwrap_or(Path::new("")), study.chapters().len());
    let news = if let Some(index) = index.filter(|_| of > 1) {
        tr!("Saved as game {number} of {of} in {name}", number = index + 1, of, name = file_name(path))
    } else {
        tr!("Saved as {name}", name = file_name(path))
    };
    with_warning(news, path, of)
}

pub(crate) fn exported(path: &Path, games: usize) -> String {
    with_warning(
        trn!("{name} now holds {n} game", "{name} now holds {n} games", games, name = file_name(path)),
        path,
        games,
    )
}

pub(crate) fn shelved(shelf: Shelf, games: usize) -> String {
    match shelf {
        Shelf::Deleted => trn!("{n} game deleted", "{n} games deleted", games),
        Shelf::Games => trn!("{n} game restored", "{n} games restored", games),
    }
}

fn dated(title: &str, today: Option<&str>, extension: &str) -> PathBuf {
    format!("{}.{extension}", format!("{title} {}", today.unwrap_or_default().replace('.', "-")).trim()).into()
}

pub(crate) fn suggested_name(record: &Record, today: Option<&str>) -> PathBuf {
    dated(&game_name(record.game().start().rules()), today, record.extension())
}

/// Games of several variants go in Sower's own format.
pub fn export_name<'a>(games: impl Iterator<Item = &'a Entry>, today: Option<&str>) -> PathBuf {
    let variant =
        games.map(|entry| entry.variant).reduce(|one, other| if one == other { one } else { Variant::default() });
    dated(&tr!("My Games"), today, variant.unwrap_or_default().spec().record_format.extension())
}

pub fn trouble(trouble: &Trouble) -> String {
    tr!("The game is not being saved: {cause}", cause = trouble.cause)
}
