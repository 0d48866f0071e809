//! An open file: its games as they were read, with the changes that are not yet saved laid over them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sower_record::{Collection, ReadError, Record};
use sower_rules::Rules;

use crate::{Change, Entry, GameName, Kept, Links, Origin, Receipt, Relink, Revision, rules_of_file};

#[derive(Clone, Debug, Default)]
pub struct Study {
    /// Games that were pasted have no file.
    path: Option<PathBuf>,
    /// The only text that a save may replace. With none, it may only make a new file.
    replaces: Option<Revision>,
    /// The rules of a game that has no tags for them.
    rules: Rules,
    chapters: Vec<Arc<Chapter>>,
    removed: Vec<(Origin, Arc<Chapter>)>,
    /// The links as the library was last told them.
    links: Links,
}

/// One game of a study.
#[derive(Clone, Debug)]
pub struct Chapter {
    /// The game as the file has it, unless it has been added since.
    original: Option<(Origin, Arc<str>)>,
    /// Its text, if the file lacks that.
    unsaved: Option<Arc<str>>,
    kept: Option<Kept>,
    entry: Result<Entry, String>,
}

/// A game of the library that stands for one in a file.
#[derive(Clone, Debug)]
pub struct WorkingCopy {
    pub kept: Kept,
    pub origin: Option<Origin>,
    pub record: Record,
}

/// What a save does to a file that holds games which the study has not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnOthers {
    /// It fails, so that the player can be asked.
    Ask,
    /// It lays the study's changes over them.
    Add,
    /// It replaces them, if the file still has this text.
    Replace(Revision),
}

impl Chapter {
    pub fn origin(&self) -> Option<Origin> {
        self.original.as_ref().map(|(origin, _)| *origin)
    }

    pub fn kept(&self) -> Option<&Kept> {
        self.kept.as_ref()
    }

    /// The game, or why it can't be read.
    pub fn entry(&self) -> &Result<Entry, String> {
        &self.entry
    }

    pub fn is_unsaved(&self) -> bool {
        self.unsaved.is_some()
    }

    fn text(&self) -> &str {
        self.unsaved.as_ref().or(self.original.as_ref().map(|(_, text)| text)).map_or("", |text| text.trim())
    }
}

impl Study {
    pub fn new(path: Option<PathBuf>, games: &Collection) -> Self {
        Self::with_entries(
            path,
            games,
            games.games().map(|game| game.map(|game| Entry::of(&game)).map_err(|cause| cause.to_string())),
        )
    }

    fn with_entries(
        path: Option<PathBuf>,
        games: &Collection,
        entries: impl Iterator<Item = Result<Entry, String>>,
    ) -> Self {
        let mut seen = HashMap::new();
        let chapter = |(index, entry)| {
            let text = Revision::of(games.text_of(index));
            let twins = *seen.entry(text).and_modify(|twins| *twins += 1).or_insert(0);
            let original = Some((Origin { text, twins }, games.text_of(index).into()));
            Arc::new(Chapter { original, unsaved: None, kept: None, entry })
        };
        let (chapters, rules) = (entries.enumerate().map(chapter).collect(), games.usual().rules());
        Self { path, replaces: Some(Revision::of(games.text())), rules, chapters, ..Self::default() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn chapters(&self) -> &[Arc<Chapter>] {
        &self.chapters
    }

    pub fn has_unsaved_changes(&self) -> bool {
        !self.removed.is_empty() || self.chapters.iter().any(|chapter| chapter.is_unsaved())
    }

    pub fn record(&self, index: usize) -> Result<Record, String> {
        let chapter = &self.chapters[index];
        chapter.entry.as_ref().map_err(String::clone)?;
        self.parse(chapter.text()).map_err(|cause| cause.to_string())
    }

    fn parse(&self, text: &str) -> Result<Record, ReadError> {
        Record::parse(text, self.rules)
    }

    /// The chapter of an open game: the one that has its working copy, or else the one that it was read from, or else
    /// one that is the same. A game with a working copy never takes the place of another copy.
    pub fn find(&self, kept: Option<&Kept>, origin: Option<Origin>, record: &Record) -> Option<usize> {
        let name = kept.map(Kept::name);
        let all = || self.chapters.iter().enumerate();
        let free = || all().filter(|(_, chapter)| name.is_none() || chapter.kept.is_none());
        let entry = Ok(Entry::of(record));
        let is_same =
            |chapter: &Chapter| chapter.entry == entry && self.parse(chapter.text()).is_ok_and(|own| own == *record);
        let found = all().find(|(_, chapter)| name.is_some() && chapter.kept().map(Kept::name) == name);
        let found = found.or_else(|| free().find(|(_, chapter)| origin.is_some() && chapter.origin() == origin));
        found.or_else(|| free().find(|(_, chapter)| is_same(chapter))).map(|(index, _)| index)
    }

    /// Makes `record` the game at `index`, or with no index adds it at the end. Gives its index.
    pub fn set_game(&mut self, index: Option<usize>, kept: Option<Kept>, record: &Record) -> usize {
        let original = index.and_then(|index| self.chapters[index].original.clone());
        let is_saved = original.as_ref().is_some_and(|(_, text)| self.parse(text).is_ok_and(|own| own == *record));
        let unsaved = (!is_saved).then(|| record.to_string().into());
        let (chapter, place) =
            (Chapter { original, unsaved, kept, entry: Ok(Entry::of(record)) }, index.unwrap_or(self.chapters.len()));
        self.chapters.splice(place..place + usize::from(index.is_some()), [Arc::new(chapter)]);
        place
    }

    pub fn remove(&mut self, index: usize) -> Arc<Chapter> {
        let chapter = self.chapters.remove(index);
        self.removed.extend(chapter.origin().map(|origin| (origin, Arc::clone(&chapter))));
        chapter
    }

    fn removed(&self) -> Vec<Origin> {
        self.removed.iter().map(|(origin, _)| *origin).collect()
    }

    /// The games that a save will take out of the file, and that the library has no copy of.
    pub fn doomed(&self) -> impl Iterator<Item = Record> {
        let only_here = self.removed.iter().filter(|(_, chapter)| chapter.kept.is_none());
        only_here.filter_map(|(_, chapter)| self.parse(chapter.text()).ok())
    }

    /// Lets go of the working copy of one game, so that the library no longer links it to this file.
    pub fn untie(&mut self, index: usize) {
        Arc::make_mut(&mut self.chapters[index]).kept = None;
    }

    /// Undoes [`Self::remove`]. If the file has been saved since, the game is one that has been added.
    pub fn insert(&mut self, index: usize, mut chapter: Arc<Chapter>) {
        if let Some(removal) = self.removed.iter().position(|(origin, _)| Some(*origin) == chapter.origin()) {
            self.removed.remove(removal);
        } else {
            chapter =
                Arc::new(Chapter { original: None, unsaved: Some(chapter.text().into()), ..Chapter::clone(&chapter) });
        }
        self.chapters.insert(index, chapter);
    }

    /// Lays changes that were made earlier, or elsewhere, over the games. If the file's own version of a game has
    /// changed meanwhile, an unsaved copy goes at the end, so that both are there.
    fn overlay(&mut self, copies: impl IntoIterator<Item = WorkingCopy>, removed: &[Origin]) {
        for WorkingCopy { kept, origin, record } in copies {
            let index = self.find(Some(&kept), origin, &record);
            if index.is_some() || origin.map(|origin| origin.text) != kept.latest() {
                self.set_game(index, Some(kept), &record);
            }
        }
        for &origin in removed {
            let is_it = |chapter: &Arc<Chapter>| chapter.origin() == Some(origin) && !chapter.is_unsaved();
            self.chapters.iter().position(is_it).map(|index| self.remove(index));
        }
    }

    /// Takes up what the library holds for this file: its `links`, and the `copies` that they name.
    pub fn resume(&mut self, links: Links, copies: Vec<WorkingCopy>) {
        let is_read = |name: &GameName| copies.iter().any(|copy| copy.kept.name() == name);
        // A link that leads to no game may be another writer's, whose game is still to come.
        self.links = Links { copies: links.copies.into_iter().filter(|(name, _)| is_read(name)).collect(), ..links };
        self.overlay(copies, &self.links.removed.clone());
    }

    fn copy(&self, index: usize) -> Option<WorkingCopy> {
        let chapter = &self.chapters[index];
        Some(WorkingCopy { kept: chapter.kept.clone()?, origin: chapter.origin(), record: self.record(index).ok()? })
    }

    /// Takes up what was done to `now` while `sent` was being saved, of which this study is the result.
    pub fn catch_up(&mut self, sent: &Self, now: &Self) {
        let is_news = |&index: &usize| {
            let is_same = |old: &Arc<Chapter>| Arc::ptr_eq(old, &now.chapters[index]);
            now.chapters[index].kept.is_some() && !sent.chapters.iter().any(is_same)
        };
        let (mut removed, saved) = (now.removed(), sent.removed());
        removed.retain(|origin| !saved.contains(origin));
        self.overlay((0..now.chapters.len()).filter(is_news).filter_map(|index| now.copy(index)), &removed);
    }

    /// This study's changes laid over `file`, which is what its path holds now. A game is not added to its twin.
    pub fn onto(&self, mut file: Self) -> Self {
        let known: HashSet<_> = file.chapters.iter().map(|chapter| Revision::of(chapter.text())).collect();
        for (index, chapter) in self.chapters.iter().enumerate() {
            if let Some(copy) = self.copy(index) {
                file.overlay([copy], &[]);
            } else if chapter.is_unsaved() && !known.contains(&Revision::of(chapter.text())) {
                file.chapters.push(Arc::clone(chapter));
            }
        }
        file.overlay([], &self.removed());
        Self { links: self.links.clone(), ..file }
    }

    /// The same games for another file. Each is written with all its tags, since that name may imply other rules.
    pub fn moved_to(&self, path: PathBuf) -> Self {
        let rules = rules_of_file(&path);
        if self.path() == Some(&path) {
            return self.clone();
        }
        let chapter = |(index, chapter): (usize, &Arc<Chapter>)| {
            let rewritten = chapter.unsaved.is_none().then(|| self.record(index).ok()).flatten();
            let text = rewritten.map_or_else(|| chapter.text().into(), |record| record.to_string().into());
            Arc::new(Chapter { original: None, unsaved: Some(text), ..Chapter::clone(chapter) })
        };
        let chapters = self.chapters.iter().enumerate().map(chapter).collect();
        Self { path: Some(path), rules, chapters, ..Self::default() }
    }

    /// Whether a save may replace a file that has this text.
    pub fn may_replace(&self, file: Revision) -> bool {
        self.replaces == Some(file)
    }

    /// The text of its file, and the study as it will be once that is written. It is `None` if no file can hold it.
    pub fn saved(&self) -> Option<(Collection, Self)> {
        let texts: Vec<_> = self.chapters.iter().map(|chapter| chapter.text()).collect();
        let games = Collection::join(&texts, self.rules.start())?;
        let mut saved =
            Self::with_entries(self.path.clone(), &games, self.chapters.iter().map(|old| old.entry.clone()));
        for (new, old) in saved.chapters.iter_mut().zip(&self.chapters) {
            Arc::make_mut(new).kept.clone_from(&old.kept);
        }
        Some((games, Self { links: self.links.clone(), ..saved }))
    }

    /// A working copy that has been given another name gets a link of its own. The old link is the other writer's.
    pub fn confirm(&mut self, receipt: &Receipt) {
        let is_named = |chapter: &&mut Arc<Chapter>| chapter.kept().is_some_and(|kept| *kept.name() == receipt.asked);
        for chapter in self.chapters.iter_mut().filter(is_named) {
            if Arc::make_mut(chapter).kept.as_mut().is_some_and(|kept| kept.confirm(receipt)) {
                self.links.copies.retain(|(name, _)| *name != receipt.asked);
            }
        }
    }

    fn present_links(&self) -> Links {
        let copies =
            self.chapters.iter().filter_map(|chapter| Some((chapter.kept()?.name().clone(), chapter.origin())));
        Links { copies: copies.collect(), removed: self.removed() }
    }

    /// What the library has still to be told of its links, if anything.
    pub fn take_relink(&mut self) -> Option<Change> {
        let old = std::mem::take(&mut self.links);
        self.links = self.present_links();
        let (gone, new) = (old.without(&self.links), self.links.without(&old));
        let path = self.path.clone().filter(|_| gone != Links::default() || new != Links::default())?;
        Some(Change::Relink(Relink { path, gone, new }))
    }

    /// Makes the library forget the links of this study's unsaved changes, or with `is_whole` all its links. The working
    /// copies stay, as games of their own.
    pub fn unlink(mut self, is_whole: bool) -> Option<Change> {
        self.chapters.retain(|chapter| !is_whole && !chapter.is_unsaved());
        self.removed.clear();
        self.take_relink()
    }
}
