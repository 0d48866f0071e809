//! The file that is open beside the board: its games, which of them is on the board, and saving it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sower_catalogue::{Chapter, Entry, GameName, Kept, OnOthers, Origin, Receipt, Study, Words};
use sower_text::tr;

use crate::game::{GameState, Source};
use crate::games::Changes;
use crate::outbox::Outbox;
use crate::store::{Purpose, Request, Target};
use crate::words::{self, files, labels};
use crate::{Effect, Games};

#[derive(Debug, Default)]
pub struct OpenFile {
    study: Option<Arc<Study>>,
    /// The index of the game on the board, if that is one of the file's.
    chapter: Option<usize>,
    search: String,
    /// The games that have been deleted since the file was opened, each with its index then. The latest is last.
    deleted: Vec<(usize, Arc<Chapter>)>,
    saving: Option<Saving>,
}

#[derive(Debug)]
struct Saving {
    /// The open file as it was when it was sent. It is `None` if only one game was sent.
    study: Option<Arc<Study>>,
    game: u64,
    /// A save that was asked for meanwhile.
    next: Option<Target>,
}

impl OpenFile {
    pub fn study(&self) -> Option<&Arc<Study>> {
        self.study.as_ref()
    }

    pub fn chapter(&self) -> Option<usize> {
        self.chapter
    }

    pub fn search(&self) -> &str {
        &self.search
    }

    pub(crate) fn set_search(&mut self, search: String) {
        self.search = search;
    }

    /// The indices of the games that the search finds. A game is also found by its number.
    pub(crate) fn found(&self) -> impl Iterator<Item = usize> {
        let (chapters, words) = (self.study.iter().flat_map(|study| study.chapters()), Words::new(&self.search));
        chapters.enumerate().filter_map(move |(index, chapter)| {
            let is_its_number = |word: &str| word.trim_end_matches('.').parse() == Ok(index + 1);
            words.are_in(chapter.entry().as_ref().ok(), is_its_number).then_some(index)
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.study.as_ref().map_or(0, |study| study.chapters().len())
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.study.as_ref().is_some_and(|study| study.has_unsaved_changes())
    }

    pub(crate) fn has_deleted_games(&self) -> bool {
        !self.deleted.is_empty()
    }

    /// The index of the game whose working copy has this name.
    pub(crate) fn chapter_with(&self, name: &GameName) -> Option<usize> {
        self.study
            .as_ref()?
            .chapters()
            .iter()
            .position(|chapter| chapter.kept().is_some_and(|kept| kept.name() == name))
    }

    /// The nearest game that can be read, after the one on the board or before it.
    pub(crate) fn neighbour(&self, is_next: bool) -> Option<usize> {
        let chapters = self.study.as_ref()?.chapters();
        let is_sound = |&index: &usize| chapters[index].entry().is_ok();
        if is_next {
            (self.chapter.map_or(0, |index| index + 1)..chapters.len()).find(is_sound)
        } else {
            (0..self.chapter?).rfind(is_sound)
        }
    }

    /// The study, if `state` is one of its games.
    fn study_of(&mut self, state: &GameState) -> Option<&mut Study> {
        let source = state.source.as_ref()?;
        self.study.as_mut().filter(|study| study.path() == source.path.as_deref()).map(Arc::make_mut)
    }

    /// Gives the file each change to one of its games, and finds the game that is now on the board.
    pub(crate) fn follow(&mut self, changes: &Changes, games: &mut Games, out: &mut Outbox) {
        for state in &changes.changed {
            if let Some(study) = self.study_of(state) {
                study.set_game(find(study, state), state.kept.clone(), state.record());
            }
        }
        if changes.is_replaced || !changes.changed.is_empty() {
            self.attach(games, out);
        }
    }

    /// Ties the game on the board to its chapter. If its file is not the open one, that is read first.
    fn attach(&mut self, games: &mut Games, out: &mut Outbox) {
        let state = games.current().clone();
        let path = state.source.as_ref().and_then(|source| source.path.clone());
        self.chapter = match (self.study_of(&state), path) {
            (None, Some(path)) => {
                out.store(Request::Open { path, is_reopening: true });
                None
            }
            (study, path) => {
                let found = study.and_then(|study| Some((find(study, &state)?, study)));
                let found = found.map(|(index, study)| (index, reconcile(study, index, games, out)));
                games.set_source(found.map(|(_, origin)| Source { path, origin }));
                found.map(|(index, _)| index)
            }
        };
        self.tell_links(out);
    }

    fn tell_links(&mut self, out: &mut Outbox) {
        if let Some(change) = self.study.as_mut().and_then(|study| Arc::make_mut(study).take_relink()) {
            out.store(Request::Write(change));
        }
    }

    pub(crate) fn confirm(&mut self, receipt: &Receipt, out: &mut Outbox) {
        self.study.iter_mut().for_each(|study| Arc::make_mut(study).confirm(receipt));
        self.tell_links(out);
    }

    /// Opens `study` at its first unsaved game, or else its first.
    pub(crate) fn open(&mut self, study: Study, games: &mut Games, out: &mut Outbox) {
        let chapters = study.chapters();
        let sound = || (0..chapters.len()).filter(|&index| chapters[index].entry().is_ok());
        let Some(first) = sound().find(|&index| chapters[index].is_unsaved()).or_else(|| sound().next()) else {
            let heading =
                study.path().map_or_else(labels::cannot_paste, |path| labels::cannot_open(words::file_name(path)));
            return out.refuse(
                heading,
                chapters.first().and_then(|only| only.entry().as_ref().err()).map_or("", String::as_str),
            );
        };
        self.install(study);
        self.show(first, games, out);
    }

    /// `study` is the file of the game on the board, unless that has been replaced while it was read. If the file
    /// has the same game with other notes, that takes its place.
    pub(crate) fn reopen(&mut self, study: Study, games: &mut Games, out: &mut Outbox) {
        if games.current().source.as_ref().is_some_and(|source| source.path.as_deref() == study.path()) {
            let entry = Ok(Entry::of(games.current().record()));
            let edited = study.chapters().iter().position(|chapter| *chapter.entry() == entry);
            self.install(study);
            self.attach(games, out);
            if self.chapter.is_none() {
                if let Some(index) = edited {
                    self.show(index, games, out);
                }
                out.toast(tr!("This game was changed elsewhere"), false);
            }
        }
    }

    fn install(&mut self, study: Study) {
        *self = Self { study: Some(Arc::new(study)), saving: self.saving.take(), ..Self::default() };
    }

    /// Puts one of the file's games on the board.
    pub(crate) fn show(&mut self, index: usize, games: &mut Games, out: &mut Outbox) {
        let Some((study, chapter)) = self.study.as_ref().and_then(|study| Some((study, study.chapters().get(index)?)))
        else {
            return;
        };
        let source = Source { path: study.path().map(Path::to_owned), origin: chapter.origin() };
        match study.record(index) {
            Ok(record) => games.load(record, chapter.kept().cloned(), Some(source), out),
            Err(cause) => out.refuse(tr!("Cannot Open Game {number}", number = index + 1), &cause),
        }
    }

    pub(crate) fn show_first_found(&mut self, games: &mut Games, out: &mut Outbox) {
        let first = self.found().next();
        if let Some(index) = first {
            self.show(index, games, out);
            out.push(Effect::FocusBoard);
        }
    }

    /// Adds the game on the board, or a new one if that is in the file already.
    pub(crate) fn add(&mut self, games: &mut Games, out: &mut Outbox) {
        let Some(path) = self.study.as_ref().map(|study| study.path().map(Path::to_owned)) else { return };
        if self.chapter.is_some() {
            games.set_up(games.current().position().rules().start(), None, out);
        }
        games.date();
        games.set_source(Some(Source { path, origin: None }));
        games.keep(out);
        out.toast(tr!("Added as game {number}", number = self.count() + 1), false);
    }

    pub(crate) fn delete(&mut self, games: &mut Games, out: &mut Outbox) {
        let next = self.neighbour(true).map(|next| next - 1).or(self.neighbour(false));
        let (Some(study), Some(index), Some(next)) = (&mut self.study, self.chapter, next) else { return };
        self.deleted.push((index, Arc::make_mut(study).remove(index)));
        self.show(next, games, out);
        out.toast(tr!("Game {number} deleted from the file", number = index + 1), true);
    }

    pub(crate) fn restore(&mut self, games: &mut Games, out: &mut Outbox) {
        if let Some((study, (index, chapter))) = self.study.as_mut().zip(self.deleted.pop()) {
            let index = index.min(study.chapters().len());
            Arc::make_mut(study).insert(index, chapter);
            let is_in_no_file = study.chapters()[index].origin().is_none();
            self.show(index, games, out);
            if is_in_no_file {
                games.keep(out);
            }
        }
    }

    /// Reads the file again as it is on the disk. The changed games stay in the library.
    pub(crate) fn discard_changes(&mut self, games: &mut Games, out: &mut Outbox) {
        let Some(study) = self.study.clone() else { return };
        self.close(games);
        let path = study.path().map(Path::to_owned);
        let requests = Arc::unwrap_or_clone(study).unlink(false).map(Request::Write).into_iter();
        requests
            .chain(path.map(|path| Request::Open { path, is_reopening: false }))
            .for_each(|request| out.store(request));
    }

    /// The game stays on the board. Unsaved changes are there when the file is next opened.
    pub(crate) fn close(&mut self, games: &mut Games) {
        *self = Self { saving: self.saving.take(), ..Self::default() };
        games.set_source(None);
    }

    /// Saves the open file if `saves_file`, or else the game on the board. It asks where, if it must.
    pub(crate) fn save(&mut self, saves_file: bool, must_ask: bool, games: &mut Games, out: &mut Outbox) {
        let own = self.study.as_ref().filter(|_| saves_file).and_then(|study| study.path());
        let suggested =
            own.map_or_else(|| files::suggested_name(games.current().record(), games.today()), Path::to_owned);
        let purpose = if saves_file { Purpose::SaveFile } else { Purpose::SaveGame };
        let target = Target { path: suggested, purpose, on_others: OnOthers::Ask };
        if must_ask || own.is_none() {
            out.push(Effect::ChooseTarget(target));
        } else {
            self.save_to(target, games, out);
        }
    }

    pub(crate) fn save_to(&mut self, target: Target, games: &mut Games, out: &mut Outbox) {
        if let Some(saving) = &mut self.saving {
            return saving.next = Some(target);
        }
        if games.current().is_blank() {
            games.date();
        }
        let (state, mut alone) = (games.current(), Study::default());
        let study = self.study.clone().filter(|_| target.purpose == Purpose::SaveFile);
        // A game with a friend stays in the library, where its links find it. The file gets a copy.
        alone.set_game(None, state.kept.clone().filter(|_| state.afar().is_none()), state.record());
        out.store(Request::Save(study.clone().unwrap_or(Arc::new(alone)), target));
        self.saving = Some(Saving { study, game: state.id, next: None });
    }

    /// Says whether the file that could not be saved was the open one.
    pub(crate) fn hear_of_failure(&mut self, path: &Path) -> bool {
        self.saving.take().and_then(|saving| saving.study).is_some_and(|study| study.path() == Some(path))
    }

    pub(crate) fn hear_of_save(&mut self, mut saved: Study, games: &mut Games, out: &mut Outbox) {
        let Some(Saving { study: sent, game, next }) = self.saving.take() else { return };
        let (path, is_alone) = (saved.path().map(PathBuf::from), sent.is_none());
        let mut notice = files::saved(&saved, None);
        let has_game = match (sent, self.study.clone()) {
            (Some(sent), Some(now)) if sent.path() == now.path() => {
                saved.catch_up(&sent, &now);
                if now.path() != saved.path() {
                    Arc::unwrap_or_clone(now)
                        .unlink(true)
                        .into_iter()
                        .for_each(|change| out.store(Request::Write(change)));
                }
                self.chapter.is_some()
            }
            (None, _) if games.current().id == game && games.current().afar().is_none() => true,
            _ => return out.toast(notice, false),
        };
        if is_alone {
            self.install(saved);
        } else {
            self.study = Some(Arc::new(saved));
        }
        let origin = games.current().source.as_ref().and_then(|source| source.origin);
        if has_game {
            games.set_source(Some(Source { path, origin }));
        }
        self.attach(games, out);
        if let Some(study) = self.study.as_ref().filter(|_| is_alone) {
            notice = files::saved(study, self.chapter);
        }
        out.toast(notice, false);
        if let Some(mut target) = next {
            // The game that was saved by itself is now one of the file's.
            if self.chapter.is_some() {
                target.purpose = Purpose::SaveFile;
            }
            self.save_to(target, games, out);
        }
    }
}

fn find(study: &Study, state: &GameState) -> Option<usize> {
    study.find(state.kept.as_ref(), state.source.as_ref()?.origin, state.record())
}

/// Gives the board and the chapter at `index` the later of their two versions, and gives the chapter's origin.
fn reconcile(study: &mut Study, index: usize, games: &mut Games, out: &mut Outbox) -> Option<Origin> {
    let (listed, own) = (study.chapters()[index].kept().cloned(), games.current().kept.clone());
    let grew_from = |listed: &Kept| own.as_ref().zip(listed.latest()).is_some_and(|(own, text)| own.may_replace(text));
    if let Some(listed) = listed.clone().filter(|listed| !grew_from(listed)) {
        if let Ok(record) = study.record(index) {
            games.adopt(listed, record, out);
        }
    } else if listed != own {
        study.set_game(Some(index), own, games.current().record());
    }
    study.chapters()[index].origin()
}
