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

/// Each file is opened when its first game is wanted. A file or folder that gives none counts as one bad game.
pub(super) fn read(
    paths: &[PathBuf],
    flags: OptionFlags,
) -> impl Iterator<Item = (Source, Result<Record, Failure>)> + use<> {
    let files = paths.iter().flat_map(|path| files_at(path)).collect::<Vec<_>>();
    let is_one_file = files.len() == 1;
    files.into_iter().flat_map(move |(path, listed)| {
        let games = listed.and_then(|()| open(&path, &flags).map_err(|cause| with_flags(&cause)));
        let count = games.as_ref().map_or(1, Collection::count);
        (0..count).map(move |index| {
            let (is_whole_file, is_alone) = (count == 1, count == 1 && is_one_file);
            let games = games.as_ref().map_err(String::clone);
            let record = games.and_then(|games| games.game(index).map_err(|cause| with_flags(&cause)));
            (Source { path: path.clone(), number: index + 1, is_whole_file, is_alone }, record.map_err(Failure::from))
        })
    })
}

fn open(path: &Path, flags: &OptionFlags) -> Result<Collection, ReadError> {
    let by_name = Options { variant: variant_of_file(path).unwrap_or_default(), ..Options::default() };
    let games = Collection::read(open_input(path)?, flags.applied_to(by_name).start())?;
    games.notice().inspect(|notice| note(&format!("{}: {notice}", display_name(path))));
    Ok(games)
}

/// The records in a folder, in the order of their names, or the folder with what is wrong with it. Any other path stands
/// for itself.
fn files_at(path: &Path) -> Vec<(PathBuf, Result<(), String>)> {
    let itself = |listed| vec![(path.to_owned(), listed)];
    if !path.is_dir() {
        return itself(Ok(()));
    }
    let mut files: Vec<_> = match record_files(path) {
        Ok(listed) => listed.map(|file| (file.path(), Ok(()))).filter(|(file, _)| file.is_file()).collect(),
        Err(cause) => return itself(Err(cause.to_string())),
    };
    files.sort();
    if files.is_empty() { itself(Err("it holds no .kgn, .ogn or .pgn file".to_owned())) } else { files }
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
