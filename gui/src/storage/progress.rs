//! The player's progress, which all windows share. Each makes its changes to what the file holds, under a lock.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use sower_model::words::labels;

use super::{FORMAT, LoadError, load, set_aside, store};
use crate::worker::Worker;
use sower_files::create_private;
use sower_model::progress::{Change, Progress};

pub(crate) struct ProgressFile {
    folder: PathBuf,
    /// Changes that could not be written are tried again with the next.
    unsaved: Vec<Change>,
}

impl ProgressFile {
    pub(crate) fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), unsaved: Vec::new() }
    }

    /// Makes the `changes`, if any, and returns all that the file then holds.
    pub(crate) fn update(
        &mut self,
        changes: impl IntoIterator<Item = Change>,
        notices: &mut Vec<String>,
    ) -> io::Result<Progress> {
        self.unsaved.extend(changes);
        let path = self.folder.join("progress.json");
        let _lock = if self.unsaved.is_empty() { None } else { Some(self.lock()?) };
        let mut progress = match load(&path, FORMAT) {
            Ok(progress) => progress,
            Err(LoadError::Absent) => Progress::default(),
            Err(newer @ LoadError::Newer) => return Err(io::Error::other(newer)),
            Err(LoadError::Damaged(cause)) => {
                notices.push(set_aside(&path, &cause));
                Progress::default()
            }
        };
        if !self.unsaved.is_empty() {
            self.unsaved.iter().for_each(|change| progress.apply(change.clone()));
            store(&path, FORMAT, &progress)?;
            self.unsaved.clear();
        }
        Ok(progress)
    }

    /// It is a file of its own, since each save replaces the progress's.
    fn lock(&self) -> io::Result<File> {
        create_private(&self.folder)?;
        let file = File::create(self.folder.join("progress.lock"))?;
        if let Err(error) = file.lock() {
            // As on some network drives. A change may then be lost, if two windows make theirs in the same instant.
            log::warn!("cannot lock the progress: {error}");
        }
        Ok(file)
    }

    /// Moves the file to a thread of its own. A request with no change only reads what other windows have done. After
    /// each visit to the file, `report` gets the progress and the number of requests that have been answered so far.
    pub(crate) fn spawn(
        mut self,
        report: impl Fn((Progress, u64)) + Send + 'static,
        notify: impl Fn(String) + Send + 'static,
    ) -> Worker<Option<Change>> {
        Worker::spawn(move |requests| {
            let (mut answered, mut was_failing) = (0, false);
            while let Ok(first) = requests.recv() {
                let waiting: Vec<Option<Change>> = [first].into_iter().chain(requests.try_iter()).collect();
                answered += waiting.len() as u64;
                let mut notices = Vec::new();
                let visit = self.update(waiting.into_iter().flatten(), &mut notices);
                let is_news = !std::mem::replace(&mut was_failing, visit.is_err());
                match visit {
                    Ok(progress) => report((progress, answered)),
                    Err(error) if is_news => notify(labels::progress_not_saved(error.to_string())),
                    Err(_) => {}
                }
                notices.into_iter().for_each(&notify);
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use sower_rules::Variant;

    use super::*;
    use sower_model::progress::{GameResult, Rung};

    fn puzzle(id: String) -> Change {
        Change::Puzzle { id, is_solved: true, rated: None }
    }

    #[test]
    fn windows_that_write_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        thread::scope(|scope| {
            for window in 0..3 {
                let mut file = ProgressFile::new(folder.path());
                scope.spawn(move || {
                    (0..10).for_each(|nth| {
                        drop(file.update([puzzle(format!("{window}-{nth}"))], &mut Vec::new()).unwrap());
                    });
                });
            }
        });
        let mut file = ProgressFile::new(folder.path());
        assert_eq!(file.update([], &mut Vec::new()).unwrap().puzzles.len(), 30);
        assert_eq!(file.update([Change::Reset], &mut Vec::new()).unwrap(), Progress::default());
    }

    #[test]
    fn the_first_format_opens_whole() {
        let (folder, mut notices) = (tempfile::tempdir().unwrap(), Vec::new());
        fs::write(folder.path().join("progress.json"), include_str!("../../samples/progress-format-2.json")).unwrap();
        let progress = ProgressFile::new(folder.path()).update([], &mut notices).unwrap();
        let game = &progress.games[1];
        assert_eq!((game.level, game.ending, game.accuracy), (Rung::Iq(2), GameResult::Won, Some(71)));
        assert_eq!((progress.beaten["kalah"].len(), progress.next_lesson().unwrap().id), (2, "capture"));
        assert_eq!(
            (progress.rating(Variant::Kalah), progress.daily.length(20_813), progress.puzzles.len()),
            (871, 3, 2)
        );
        assert_eq!((progress.open_mistakes().count(), notices), (1, Vec::new()));
    }

    #[test]
    fn a_damaged_file_is_kept_and_a_later_one_is_left_alone() {
        let (folder, mut notices) = (tempfile::tempdir().unwrap(), Vec::new());
        let (path, mut file) = (folder.path().join("progress.json"), ProgressFile::new(folder.path()));
        fs::write(&path, r#"{"format": 99}"#).unwrap();
        assert!(file.update([puzzle("kept".to_owned())], &mut notices).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), r#"{"format": 99}"#);

        fs::write(&path, "{").unwrap();
        assert!(file.update([], &mut notices).unwrap().puzzles["kept"], "the change that failed is made now");
        assert!(notices[0].starts_with("progress.json is damaged"));
        assert_eq!(fs::read_to_string(folder.path().join("progress.damaged-1")).unwrap(), "{");
    }
}
