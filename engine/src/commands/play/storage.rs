//! Where the terminal's game is kept: always in the library, and also in a file if the player asks.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use sower_catalogue::{Change, GameName, ID_LIMIT, Kept, OnOthers, Study};
use sower_library::{Library, SaveError};
use sower_record::Record;
use sower_text::OneLine;

use super::console::say;
use crate::Failure;
use crate::commands::common::{count, display_name, today};

/// Where one game is kept: in the library, and perhaps in a file.
#[derive(Default)]
pub(super) struct Homes {
    kept: Option<Kept>,
    /// The file that it came from or was last saved to, and its index there.
    file: Option<(Study, usize)>,
    /// It came with moves from a file or from the library.
    pub(super) is_opened: bool,
}

/// The command that was typed to save.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SaveWord {
    Save,
    Add,
    /// It replaces a file of one game. It adds to a file of several, since one slip should not erase a tournament.
    Force,
}

pub(super) struct Storage {
    library: Library,
    /// A disk that is full stays full, so only the first failure in a row is reported.
    is_failing: bool,
}

impl Storage {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { library: Library::new(folder), is_failing: false }
    }

    /// Writes `record` to the library.
    pub(super) fn keep(&mut self, homes: &mut Homes, record: &Record) -> Result<(), Failure> {
        let name = || GameName::new(Some(&today()), fastrand::u64(..ID_LIMIT), record.extension());
        let kept = homes.kept.get_or_insert_with(|| Kept::new(name(), None));
        self.library.queue(Change::Keep(kept.next(record.to_string())));
        if let Some((study, index)) = &mut homes.file {
            study.set_game(Some(*index), homes.kept.clone(), record);
        }
        self.flush(homes)
    }

    /// Writes whatever is still to be written.
    pub(super) fn flush(&mut self, homes: &mut Homes) -> Result<(), Failure> {
        let (mut receipts, mut is_moved) = (Vec::new(), false);
        let written = self.library.flush(&mut receipts);
        for receipt in &receipts {
            is_moved |= homes.kept.as_mut().is_some_and(|kept| kept.confirm(receipt));
            homes.file.iter_mut().for_each(|(study, _)| study.confirm(receipt));
        }
        if is_moved {
            say("This game was also changed elsewhere, so My Games now has both versions.")?;
        }
        homes.file.iter_mut().filter_map(|(study, _)| study.take_relink()).for_each(|links| self.library.queue(links));
        let written = written.and(self.library.flush(&mut Vec::new()));
        match (std::mem::replace(&mut self.is_failing, written.is_err()), written) {
            (false, Err(cause)) => {
                say(format_args!("The game is not being kept: {cause}. 'save FILE' puts it elsewhere."))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn has_unwritten_changes(&self) -> bool {
        !self.library.pending().is_empty()
    }

    /// The game as the library has it, if another window or terminal has changed it.
    pub(super) fn news(&self, homes: &mut Homes) -> Option<Record> {
        let own = homes.kept.as_ref()?;
        let (kept, record) = self.library.read(own.name()).ok().filter(|(kept, _)| kept.latest() != own.latest())?;
        homes.kept = Some(kept);
        if let Some((study, index)) = &mut homes.file {
            study.set_game(Some(*index), homes.kept.clone(), &record);
        }
        Some(record)
    }

    pub(super) fn resume(&self, name: &GameName) -> Result<(Record, Homes), Failure> {
        let (kept, record) = self.library.read(name).map_err(|cause| format!("{}: {cause}", OneLine(&name.0)))?;
        if record.afar(name.id()).is_some() && record.conclusion().is_none() {
            return Err("that game is being played with a friend, so go on with it in the window".into());
        }
        let is_opened = record.sowings() > 0;
        Ok((record, Homes { kept: Some(kept), file: None, is_opened }))
    }

    /// `name` is a file's name, perhaps followed by a space and the number of one of its games.
    pub(super) fn open(&self, name: &Path) -> Result<(Record, Homes), Failure> {
        let numbered = name.to_str().filter(|_| !name.exists()).and_then(|name| name.rsplit_once(' '));
        let numbered = numbered.and_then(|(file, number)| Some((Path::new(file), number.parse::<usize>().ok()?)));
        let file = numbered.map_or(name, |(file, _)| file);
        let refuse = |cause: &dyn Display| format!("cannot open {}: {cause}", display_name(file));
        let (study, notice) = self.library.open_study(file).map_err(|cause| refuse(&cause))?;
        notice.map_or(Ok(()), |notice| say(format_args!("{}: {notice}.", display_name(file))))?;
        let count = study.chapters().len();
        let number = numbered.map(|(_, number)| number).or((count == 1).then_some(1));
        let which = || refuse(&format_args!("it holds {count} games; put a number from 1 to {count} after its name"));
        let index = number.filter(|number| (1..=count).contains(number)).ok_or_else(which)? - 1;
        let record = study.record(index).map_err(|cause| refuse(&cause))?;
        if study.has_unsaved_changes() {
            say(format_args!("{} has changes that are not saved yet.", display_name(file)))?;
        }
        let (kept, is_opened) = (study.chapters()[index].kept().cloned(), record.sowings() > 0);
        Ok((record, Homes { kept, file: Some((study, index)), is_opened }))
    }

    /// With no `file`, the game goes to its own file, or else to a new one.
    pub(super) fn save(
        &mut self,
        homes: &mut Homes,
        record: &Record,
        file: Option<PathBuf>,
        word: SaveWord,
    ) -> Result<(), Failure> {
        let own_path = homes.file.as_ref().and_then(|(study, _)| study.path()).map(Path::to_owned);
        let mut file = file.or_else(|| own_path.as_deref().map(nearby)).unwrap_or_else(|| unused_name(record));
        if file.extension().is_none() && !file.exists() {
            file.set_extension(record.extension());
        }
        let (name, path) = (display_name(&file), std::path::absolute(&file)?);
        let own = homes.file.clone().filter(|_| own_path.as_ref() == Some(&path));
        let (mut study, index) = own.map_or((Study::default(), None), |(study, index)| (study, Some(index)));
        study.set_game(index, homes.kept.clone(), record);
        let study = study.moved_to(path);
        let saved = match (self.library.save_study(&study, OnOthers::Ask), word) {
            (Err(SaveError::Taken { games, .. }), SaveWord::Save) => {
                return Err(choices(&name, games, index.is_some()).into());
            }
            (Err(SaveError::Taken { games: 1, revision }), SaveWord::Force) => {
                self.library.save_study(&study, OnOthers::Replace(revision))
            }
            (Err(SaveError::Taken { .. }), _) => self.library.save_study(&study, OnOthers::Add),
            (saved, _) => saved,
        };
        let saved = saved.map_err(|cause| format!("cannot save {name}: {cause}"))?;
        let (index, games) = (saved.find(homes.kept.as_ref(), None, record), saved.chapters().len());
        let old = std::mem::replace(&mut homes.file, index.map(|index| (saved, index)));
        if let Some((mut study, index)) = old.filter(|_| own_path != std::path::absolute(&file).ok()) {
            study.untie(index);
            study.take_relink().into_iter().for_each(|links| self.library.queue(links));
        }
        self.flush(homes)?;
        match index.filter(|_| games > 1) {
            Some(index) => say(format_args!("Saved as game {} of {games} in {name}.", index + 1))?,
            None => say(format_args!("Saved as {name}."))?,
        }
        if games > 1 && record.extension() == "ogn" {
            say("Aualé can't open a file of several games.")
        } else {
            Ok(())
        }
    }
}

/// What the player can do about a file that holds `games` which a save would replace.
fn choices(name: &str, games: usize, is_own: bool) -> String {
    let replace = if games == 1 { format!(", or 'save! {name}' to replace its game") } else { String::new() };
    if is_own {
        format!("{name} has changed on disk; type 'add {name}' to keep its changes and yours{replace}")
    } else {
        format!("{name} holds {}; type 'add {name}' to add this one{replace}", count(games, "game"))
    }
}

/// The path from the working folder, if it lies within that.
fn nearby(path: &Path) -> PathBuf {
    std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path).to_owned()
}

fn unused_name(record: &Record) -> PathBuf {
    let stem = format!("{}-{}", record.game().start().rules().variant, today().replace('.', "-"));
    let names = (1..u32::MAX).map(|nth| if nth == 1 { stem.clone() } else { format!("{stem}-{nth}") });
    names
        .map(|name| Path::new(&name).with_extension(record.extension()))
        .find(|file| !file.exists())
        .unwrap_or_default()
}
