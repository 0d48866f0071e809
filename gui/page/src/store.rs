//! The player's games and progress, over a copy of the browser's storage.
//!
//! All writing is done in transactions. Each first brings the copy up to date, so a tab never replaces a text that it has
//! not seen. What a transaction fails to write stays pending, and is tried again with the next.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use sower_catalogue::{Catalogue, Entry, Filed, GameName, ID_LIMIT, Keep, Kept, Receipt, Revision, Shelf};
use sower_model::Event;
use sower_model::progress::{Change, Progress};
use sower_model::store::{Reply, Trouble};
use sower_model::words::labels;
use sower_record::Record;

use crate::messages::File;
use crate::stored::{Stored, format_of};

const SHELVES: [(Shelf, &str); 2] = [(Shelf::Games, "games/"), (Shelf::Deleted, "deleted/")];
/// The folder for texts that can't be read.
const UNREAD: &str = "unread";

#[derive(Default)]
pub(crate) struct Store {
    files: HashMap<String, File>,
    pending: Pending,
    /// What the transaction under way is writing, and what the model is to hear if it succeeds.
    attempt: Option<(Pending, Vec<File>, Vec<Event>)>,
    /// How many requests about the progress have been answered.
    answered: u64,
    is_failing: bool,
    /// The entry of each text. It is `None` until the games are first listed.
    entries: Option<HashMap<u64, Result<Entry, String>>>,
}

#[derive(Clone, Default)]
struct Pending {
    games: Vec<Keep>,
    moves: Vec<(Vec<GameName>, Shelf)>,
    progress: Vec<Option<Change>>,
    notes: BTreeMap<String, String>,
}

fn key(shelf: Shelf, name: &GameName) -> String {
    format!("{}{name}", SHELVES[usize::from(shelf == Shelf::Deleted)].1)
}

fn key_by_contents(folder: &str, text: &str) -> String {
    format!("{folder}/{:016x}", Revision::of(text).0)
}

fn place(key: &str) -> Option<(Shelf, GameName)> {
    SHELVES.iter().find_map(|&(shelf, folder)| Some((shelf, GameName(key.strip_prefix(folder)?.to_owned()))))
}

impl Store {
    pub(crate) fn new(files: Vec<File>) -> Self {
        Self { files: files.into_iter().map(|file| (file.key.clone(), file)).collect(), ..Self::default() }
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.files.get(key)?.text.as_deref()
    }

    /// What can't be read is copied to another key, so that the next write loses nothing. `is_damaged` then becomes true.
    pub(crate) fn load<T: Stored, U>(
        &mut self,
        check: impl FnOnce(T) -> Option<U>,
        is_damaged: &mut bool,
    ) -> Option<U> {
        let text = self.text(T::KEY)?.to_owned();
        let loaded = T::read(&text).and_then(check);
        if loaded.is_none() {
            *is_damaged |= self.note_once(UNREAD, &text);
        }
        loaded
    }

    pub(crate) fn save<T: Stored>(&mut self, value: &T) {
        self.pending.notes.insert(T::KEY.to_owned(), value.text());
    }

    /// Keeps `text` for good in `folder`, and says whether it is new there.
    pub(crate) fn note_once(&mut self, folder: &str, text: &str) -> bool {
        let key = key_by_contents(folder, text);
        self.text(&key).is_none() && self.pending.notes.insert(key, text.to_owned()).is_none()
    }

    pub(crate) fn keep(&mut self, keep: Keep) {
        self.pending.games.retain(|old| !keep.supersedes(old));
        self.pending.games.push(keep);
    }

    /// Adds each game that My Games lacks. Gives the name of each game there, and whether it is new.
    pub(crate) fn add(&mut self, records: &[Record]) -> Vec<(GameName, bool)> {
        let listed = self.listed().filter(|&(shelf, ..)| shelf == Shelf::Games);
        let mut known: HashMap<_, _> = listed.map(|(_, name, text, _)| (Revision::of(text), name)).collect();
        let add = |record: &Record| {
            let text = record.to_string();
            let revision = Revision::of(&text);
            if let Some(name) = known.get(&revision) {
                return (name.clone(), false);
            }
            // The game of this name may have gone on since it was last added.
            let name = GameName::new(record.tag("Date"), revision.0 % ID_LIMIT, record.extension());
            let free = name.versions().find(|name| self.game(name).is_none());
            let name = free.unwrap_or(name);
            known.insert(revision, name.clone());
            self.pending.games.push(Kept::new(name.clone(), None).next(text));
            (name, true)
        };
        records.iter().map(add).collect()
    }

    pub(crate) fn shelve(&mut self, names: Vec<GameName>, to: Shelf) {
        self.pending.moves.push((names, to));
    }

    pub(crate) fn change_progress(&mut self, change: Option<Change>) {
        self.pending.progress.push(change);
    }

    pub(crate) fn has_unwritten_changes(&self) -> bool {
        !self.pending.games.is_empty() || self.pending.progress.iter().any(Option::is_some)
    }

    /// Reading looks at what is pending first, so full storage hides no change.
    fn game(&self, name: &GameName) -> Option<(Kept, &str)> {
        let pending = self.pending.games.iter().rfind(|keep| keep.kept.name() == name);
        let stored = || self.text(&key(Shelf::Games, name)).map(|text| (Kept::new(name.clone(), Some(text)), text));
        pending.map(|keep| (keep.kept.clone(), keep.text.as_str())).or_else(stored)
    }

    pub(crate) fn read(&self, name: &GameName) -> Option<(Kept, Record)> {
        self.game(name).and_then(|(kept, text)| Some((kept, text.parse().ok()?)))
    }

    /// The first version of the game that has this id.
    pub(crate) fn name_of(&self, id: u64) -> Option<GameName> {
        let names = self.listed().filter(|&(shelf, ..)| shelf == Shelf::Games).map(|(_, name, ..)| name);
        names.filter(|name| name.id() == id).min_by_key(|name| name.0.len())
    }

    /// Each game's shelf, name, text and time.
    fn listed(&self) -> impl Iterator<Item = (Shelf, GameName, &str, u64)> {
        let pending: HashMap<_, _> =
            self.pending.games.iter().map(|keep| (keep.kept.name().clone(), keep.text.as_str())).collect();
        let stored = self.files.values().filter_map(|file| {
            place(&file.key).zip(file.text.as_deref()).map(|((shelf, name), text)| (shelf, name, text, file.modified))
        });
        let stored: Vec<_> =
            stored.filter(|(shelf, name, ..)| *shelf == Shelf::Deleted || !pending.contains_key(name)).collect();
        stored.into_iter().chain(pending.into_iter().map(|(name, text)| (Shelf::Games, name, text, u64::MAX)))
    }

    pub(crate) fn list(&mut self) -> Event {
        let (mut known, mut entries) = (self.entries.take().unwrap_or_default(), HashMap::new());
        let filed = |(shelf, name, text, modified): (Shelf, GameName, &str, u64)| {
            let read = || text.parse().map(|record| Entry::of(&record)).map_err(|cause| cause.to_string());
            let revision = Revision::of(text).0;
            let entry = entries.entry(revision).or_insert_with(|| known.remove(&revision).unwrap_or_else(read)).clone();
            Arc::new(Filed { shelf, name, modified: modified.saturating_mul(1_000_000), entry })
        };
        let catalogue = Catalogue::new(self.listed().map(filed).collect());
        self.entries = Some(entries);
        Event::Store(Reply::Catalogue(Arc::new(catalogue)))
    }

    /// Takes in what other tabs have written. Gives the files to write, and what the model is to hear at once.
    pub(crate) fn begin(&mut self, news: Vec<File>, now: u64) -> (Vec<File>, Vec<Event>) {
        let is_new = |file: &File| self.files.get(&file.key).is_none_or(|own| own.modified != file.modified);
        let news: Vec<_> = news.into_iter().filter(is_new).collect();
        let mut heard: Vec<_> =
            news.iter().filter_map(|file| place(&file.key)).map(|(_, name)| Event::FileChanged(name)).collect();
        let has_new_progress = news.iter().any(|file| file.key == Progress::KEY);
        self.files.extend(news.into_iter().map(|file| (file.key.clone(), file)));
        if !heard.is_empty() && self.entries.is_some() {
            heard.push(self.list());
        }

        let mut draft = Draft { files: &self.files, writes: BTreeMap::new() };
        let mut replies: Vec<_> = self.pending.games.iter().filter_map(|keep| draft.keep(keep)).collect();
        replies.extend(self.pending.moves.iter().map(|(names, to)| draft.shelve(names, *to)));
        // What a later version of Sower has written, in another tab, is left alone.
        let is_later = |key: &str, format: u32| self.text(key).is_some_and(|old| format_of(old) > format);
        let notes = self.pending.notes.iter().filter(|(key, text)| !is_later(key, format_of(text)));
        draft.writes.extend(notes.map(|(key, text)| (key.clone(), Some(text.clone()))));
        let mut replies: Vec<_> = replies.into_iter().map(Event::Store).collect();
        if (has_new_progress || !self.pending.progress.is_empty()) && !is_later(Progress::KEY, Progress::FORMAT) {
            let progress = Box::new(draft.change_progress(&self.pending.progress));
            replies.push(Event::Progress(progress, self.answered + self.pending.progress.len() as u64));
        }
        let modified = self.files.values().map(|file| file.modified + 1).fold(now, u64::max);
        let writes: Vec<_> = draft.writes.into_iter().map(|(key, text)| File { key, text, modified }).collect();
        self.attempt = Some((self.pending.clone(), writes.clone(), replies));
        (writes, heard)
    }

    /// Ends the transaction, and gives what the model is to hear. One that could not begin has failed too.
    pub(crate) fn end(&mut self, is_written: bool) -> Vec<Event> {
        let mut heard = Vec::new();
        match self.attempt.take().filter(|_| is_written) {
            Some((done, writes, replies)) => {
                let written: HashMap<_, _> = done.games.iter().map(|keep| (keep.kept.name(), keep)).collect();
                self.pending.games.retain(|keep| written.get(keep.kept.name()) != Some(&keep));
                self.pending.moves.drain(..done.moves.len());
                self.answered += self.pending.progress.drain(..done.progress.len()).len() as u64;
                self.pending.notes.retain(|key, text| done.notes.get(key) != Some(text));
                let has_games = writes.iter().any(|file| place(&file.key).is_some());
                self.files.extend(writes.into_iter().map(|file| (file.key.clone(), file)));
                heard.extend((has_games && self.entries.is_some()).then(|| self.list()));
                heard.extend(replies);
            }
            None => heard.extend(self.pending.moves.drain(..).map(|(_, shelf)| {
                Event::Store(Reply::Shelved { shelf, moved: Vec::new(), failure: Some(labels::storage_refused()) })
            })),
        }
        heard.extend((!is_written && self.entries.is_some()).then(|| self.list()));
        if std::mem::replace(&mut self.is_failing, !is_written) == is_written {
            let trouble = (!is_written).then(|| Trouble { cause: labels::storage_refused(), loses_changes: true });
            heard.push(Event::Store(Reply::Trouble(trouble)));
        }
        heard
    }
}

/// The files as they will be if a transaction succeeds.
struct Draft<'a> {
    files: &'a HashMap<String, File>,
    writes: BTreeMap<String, Option<String>>,
}

impl Draft<'_> {
    fn text(&self, key: &str) -> Option<&str> {
        self.writes.get(key).or_else(|| Some(&self.files.get(key)?.text))?.as_deref()
    }

    fn keep(&mut self, Keep { kept, text }: &Keep) -> Option<Reply> {
        let is_free =
            |name: &GameName| self.text(&key(Shelf::Games, name)).is_none_or(|old| kept.may_replace(Revision::of(old)));
        let name = kept.name().versions().find(is_free)?;
        self.writes.insert(key(Shelf::Games, &name), Some(text.clone()));
        Some(Reply::Kept(Receipt { asked: kept.name().clone(), name, revision: Revision::of(text) }))
    }

    fn shelve(&mut self, names: &[GameName], to: Shelf) -> Reply {
        let move_one = |old: &GameName| {
            let text = self.text(&key(to.other(), old))?.to_owned();
            let new = old.versions().find(|name| self.text(&key(to, name)).is_none())?;
            self.writes.extend([(key(to.other(), old), None), (key(to, &new), Some(text))]);
            Some((old.clone(), new))
        };
        Reply::Shelved { shelf: to, moved: names.iter().filter_map(move_one).collect(), failure: None }
    }

    fn change_progress(&mut self, changes: &[Option<Change>]) -> Progress {
        let old = self.text(Progress::KEY).map(str::to_owned);
        let read = old.as_deref().and_then(Progress::read);
        let mut progress = read.clone().unwrap_or_default();
        changes.iter().flatten().for_each(|change| progress.apply(change.clone()));
        if changes.iter().any(Option::is_some) {
            let unread = old.filter(|_| read.is_none()).map(|old| (key_by_contents(UNREAD, &old), Some(old)));
            self.writes.extend(unread.into_iter().chain([(Progress::KEY.to_owned(), Some(progress.text()))]));
        }
        progress
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(store: &Store) -> Vec<&str> {
        let mut texts: Vec<_> = store.listed().map(|(_, _, text, _)| text).collect();
        texts.sort_unstable();
        texts
    }

    #[test]
    fn progress_that_a_later_version_wrote_is_left_alone() {
        let later = File { key: Progress::KEY.to_owned(), text: Some(r#"{"format":3}"#.to_owned()), modified: 1 };
        let mut store = Store::default();
        store.change_progress(Some(Change::Reset));
        assert!(store.begin(vec![later], 2).0.is_empty());
    }

    #[test]
    fn two_tabs_that_change_one_game_keep_both_versions_even_if_a_write_fails_first() {
        let (mut one, mut kept) = (Store::default(), Kept::new(GameName::new(None, 1, "kgn"), None));
        one.keep(kept.next("1".to_owned()));
        let (first, _) = one.begin(Vec::new(), 0);
        one.end(true);
        let (mut other, mut also_kept) = (Store::new(first), kept.clone());
        one.keep(kept.next("1 2".to_owned()));
        let (second, _) = one.begin(Vec::new(), 0);
        other.keep(also_kept.next("1 3".to_owned()));
        other.begin(second, 0);
        other.end(false);
        assert!(other.has_unwritten_changes());
        other.begin(Vec::new(), 0);
        other.end(true);
        assert_eq!((texts(&other), other.has_unwritten_changes()), (vec!["1 2", "1 3"], false));
    }
}
