//! Opens and saves the terminal's game.

use std::path::{Path, PathBuf};

use sower_record::{Origin, Record};

use super::console::say;
use crate::Failure;
use crate::commands::common::{display_name, today};

/// The file that the game came from, or was last saved to.
#[derive(Clone)]
pub(super) struct GameFile {
    pub(super) path: PathBuf,
    origin: Option<Origin>,
}

/// `name` is a file's name, perhaps followed by a space and the number of one of its games.
pub(super) fn open(name: &Path) -> Result<(Record, GameFile), Failure> {
    let numbered = name.to_str().filter(|_| !name.exists()).and_then(|name| name.rsplit_once(' '));
    let numbered = numbered.and_then(|(file, number)| Some((Path::new(file), number.parse::<usize>().ok()?)));
    let file = numbered.map_or(name, |(file, _)| file);
    let refuse = |cause: &dyn std::fmt::Display| format!("cannot open {}: {cause}", display_name(file));
    let games = sower_library::open(file).map_err(|cause| refuse(&cause))?;
    games.notice().map_or(Ok(()), |notice| say(format_args!("{}: {notice}.", display_name(file))))?;
    let count = games.count();
    let number = numbered.map(|(_, number)| number).or((count == 1).then_some(1));
    let which = || refuse(&format_args!("it holds {count} games; put a number from 1 to {count} after its name"));
    let number = number.filter(|number| (1..=count).contains(number)).ok_or_else(which)?;
    let record = games.game(number - 1).map_err(|cause| refuse(&cause))?;
    Ok((record, GameFile { path: file.to_owned(), origin: Some(games.origin(number - 1)) }))
}

/// With no `file`, the game goes to its `current` file, or else to a new one. Any other file is replaced only if
/// `replaces`.
pub(super) fn save(
    record: &Record,
    file: Option<PathBuf>,
    replaces: bool,
    current: Option<&GameFile>,
) -> Result<GameFile, Failure> {
    let mut file = file.or_else(|| current.map(|current| current.path.clone())).unwrap_or_else(|| unused_name(record));
    if file.extension().is_none() && !file.exists() {
        file.set_extension(record.extension());
    }
    let current = current.filter(|current| current.path == file);
    if file.exists() && current.is_none() && !replaces {
        return Err(format!("{0} exists; type 'save! {0}' to save there all the same", display_name(&file)).into());
    }
    let place = sower_library::save(record, &file, current.and_then(|current| current.origin.as_ref()));
    let place = place.map_err(|cause| format!("cannot save {}: {cause}", display_name(&file)))?;
    Ok(GameFile { path: file, origin: place.map(|place| place.origin) })
}

fn unused_name(record: &Record) -> PathBuf {
    let stem = format!("{}-{}", record.game().start().rules().variant, today().replace('.', "-"));
    let names = (1..u32::MAX).map(|nth| if nth == 1 { stem.clone() } else { format!("{stem}-{nth}") });
    names
        .map(|name| Path::new(&name).with_extension(record.extension()))
        .find(|file| !file.exists())
        .unwrap_or_default()
}
