//! The games in the files and folders that a review is given.

use std::fmt;
use std::path::{Path, PathBuf};

use sower_catalogue::variant_of_file;
use sower_library::record_files;
use sower_protocol::Options;
use sower_record::{Collection, ReadError, Record};

use crate::Failure;
use crate::commands::common::{display_name, note, open_input};
use crate::flags::OptionFlags;

/// Where a game is from. It prints as the game's name.
pub(super) struct Source {
    pub(super) path: PathBuf,
    /// Its place in the file, from 1.
    pub(super) number: usize,
    is_whole_file: bool,
    /// No other game was given.
    pub(super) is_alone: bool,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&display_name(&self.path))?;
        if self.is_whole_file { Ok(()) } else { write!(f, ", game {}", self.number) }
    }
}

/// Each file is opened when its first game is wanted. One that can't be opened counts as one bad game.
pub(super) fn read(
    paths: &[PathBuf],
    flags: OptionFlags,
) -> Result<impl Iterator<Item = (Source, Result<Record, Failure>)> + use<>, Failure> {
    let files = paths.iter().map(|path| files_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
    let is_one_file = files.len() == 1;
    Ok(files.into_iter().flat_map(move |path| {
        let games = open(&path, &flags).map_err(|cause| with_flags(&cause));
        let count = games.as_ref().map_or(1, Collection::count);
        (0..count).map(move |index| {
            let (is_whole_file, is_alone) = (count == 1, count == 1 && is_one_file);
            let games = games.as_ref().map_err(String::clone);
            let record = games.and_then(|games| games.game(index).map_err(|cause| with_flags(&cause)));
            (Source { path: path.clone(), number: index + 1, is_whole_file, is_alone }, record.map_err(Failure::from))
        })
    }))
}

fn open(path: &Path, flags: &OptionFlags) -> Result<Collection, ReadError> {
    let by_name = Options { variant: variant_of_file(path).unwrap_or_default(), ..Options::default() };
    let games = Collection::read(open_input(path)?, flags.applied_to(by_name).start())?;
    games.notice().inspect(|notice| note(&format!("{}: {notice}", display_name(path))));
    Ok(games)
}

/// The records in a folder, in the order of their names. Any other path stands for itself.
fn files_at(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let listed = record_files(path).map_err(|cause| format!("{}: {cause}", display_name(path)))?;
    let mut files: Vec<_> = listed.map(|file| file.path()).filter(|file| file.is_file()).collect();
    files.sort();
    if files.is_empty() {
        Err(format!("{} holds no .kgn, .ogn or .pgn file", display_name(path)).into())
    } else {
        Ok(files)
    }
}

/// The user can't add tags to a file that another program keeps writing, so advice on the rules names the flags too.
fn with_flags(error: &ReadError) -> String {
    match error {
        ReadError::Advised { rules, .. } if !rules.is_empty() => {
            let flags: Vec<_> = rules.iter().map(|rule| format!("--{} {}", rule.name(), rule.value())).collect();
            format!("{error}, or give review {}", flags.join(" "))
        }
        _ => error.to_string(),
    }
}
