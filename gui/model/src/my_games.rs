//! The list of the player's games: searching it, choosing from it, and what it says of the position on the board.

use std::collections::BTreeSet;
use std::sync::Arc;

use sower_catalogue::{Catalogue, Filed, Filter, GameName, OnOthers, Query, Shelf, Study, Tally, Words, explore};
use sower_rules::{Move, Position, Variant};
use sower_text::tr;

use crate::outbox::Outbox;
use crate::store::{Purpose, Request, Target};
use crate::words::files;
use crate::{Dialog, Effect};

/// The list grows by so many games at a time.
const PAGE: usize = 20;

/// What the player does in My Games.
#[derive(Clone, Debug)]
pub enum Browse {
    Search(String),
    Variant(Option<Variant>),
    Filter(Filter),
    ShowMore,
    Choose(GameName, bool),
    ChooseAll(bool),
    Open(GameName),
    OpenFirst,
    /// Open the game with this id, which the progress has.
    OpenPlayed(u64),
    /// Delete the chosen games, or restore them if they are deleted.
    Shelve,
    UndoShelving,
    /// Export the chosen games, or with none chosen all that are found.
    Export,
    Close,
}

#[derive(Debug, Default)]
pub struct MyGames {
    /// It is `None` until the library has been listed, which is put off until it is needed.
    catalogue: Option<Arc<Catalogue>>,
    is_asked_for: bool,
    list: Option<List>,
    explored: Option<Explored>,
}

/// The state of My Games while it is open.
#[derive(Debug, Default)]
pub struct List {
    query: Query,
    found: Vec<Arc<Filed>>,
    shown: usize,
    chosen: BTreeSet<GameName>,
    /// What has just been done, and the games that an undo would move back to their shelf.
    notice: String,
    undo: Option<(Vec<GameName>, Shelf)>,
}

#[derive(Debug)]
struct Explored {
    position: Position,
    catalogue: Arc<Catalogue>,
    study: Option<Arc<Study>>,
    moves: Vec<(Move, Tally)>,
}

impl List {
    pub fn query(&self) -> &Query {
        &self.query
    }

    pub fn found(&self) -> &[Arc<Filed>] {
        &self.found
    }

    pub fn shown(&self) -> &[Arc<Filed>] {
        &self.found[..self.shown.min(self.found.len())]
    }

    pub fn chosen(&self) -> &BTreeSet<GameName> {
        &self.chosen
    }

    pub fn notice(&self) -> &str {
        &self.notice
    }

    pub fn can_undo(&self) -> bool {
        self.undo.is_some()
    }

    /// The games that Export would write, in the order of the list.
    pub(crate) fn to_export(&self) -> impl Iterator<Item = &Arc<Filed>> {
        let is_wanted = |file: &&Arc<Filed>| self.chosen.is_empty() || self.chosen.contains(&file.name);
        self.found.iter().filter(|file| file.shelf == Shelf::Games && file.entry.is_ok()).filter(is_wanted)
    }
}

impl MyGames {
    pub fn list(&self) -> Option<&List> {
        self.list.as_ref()
    }

    pub(crate) fn is_listed(&self) -> bool {
        self.catalogue.is_some()
    }

    /// Each legal move of the position that is being explored, with the games that went on with it.
    pub(crate) fn explored(&self) -> Option<&[(Move, Tally)]> {
        self.explored.as_ref().map(|explored| explored.moves.as_slice())
    }

    pub(crate) fn open(&mut self, own_name: &str, out: &mut Outbox) {
        (self.list, self.is_asked_for) = (Some(List { shown: PAGE, ..List::default() }), true);
        self.find(own_name);
        out.store(Request::List);
        out.push(Effect::Show(Dialog::MyGames));
    }

    pub(crate) fn set_catalogue(&mut self, catalogue: Arc<Catalogue>, own_name: &str) {
        self.catalogue = Some(catalogue);
        self.find(own_name);
    }

    /// A game that is no longer found is no longer chosen, so nothing is done to a game that is out of sight.
    fn find(&mut self, own_name: &str) {
        if let Some((list, catalogue)) = self.list.as_mut().zip(self.catalogue.as_ref()) {
            list.found = catalogue.find(&list.query, own_name);
            if !list.chosen.is_empty() {
                list.chosen = list
                    .found
                    .iter()
                    .map(|file| &file.name)
                    .filter(|name| list.chosen.contains(name))
                    .cloned()
                    .collect();
            }
        }
    }

    pub(crate) fn browse(&mut self, browse: Browse, own_name: &str, today: Option<&str>, out: &mut Outbox) {
        if let Browse::OpenPlayed(id) = browse {
            return out.store(Request::ReadPlayed(id));
        }
        let Some(list) = &mut self.list else { return };
        let before = list.query.clone();
        match browse {
            Browse::Search(typed) => list.query.words = Words::new(&typed),
            Browse::Variant(variant) => list.query.variant = variant,
            Browse::Filter(filter) => list.query.filter = filter,
            Browse::ShowMore => list.shown += PAGE,
            Browse::Choose(name, true) => drop(list.chosen.insert(name)),
            Browse::Choose(name, false) => drop(list.chosen.remove(&name)),
            Browse::ChooseAll(is_all) => {
                list.chosen = list.found.iter().filter(|_| is_all).map(|file| file.name.clone()).collect();
            }
            Browse::Open(name) => out.store(Request::Read(name)),
            Browse::OpenFirst => {
                if let Some(file) = list.found.iter().find(|file| file.shelf == Shelf::Games && file.entry.is_ok()) {
                    out.store(Request::Read(file.name.clone()));
                }
            }
            Browse::Shelve => {
                let names = std::mem::take(&mut list.chosen).into_iter().collect();
                out.store(Request::Shelve(names, list.query.filter.shelf().other()));
            }
            Browse::UndoShelving => {
                list.undo.take().into_iter().for_each(|(names, shelf)| out.store(Request::Shelve(names, shelf)));
            }
            Browse::Export => {
                let path = files::export_name(list.to_export().flat_map(|file| &file.entry), today);
                out.push(Effect::ChooseTarget(Target { path, purpose: Purpose::Export, on_others: OnOthers::Ask }));
            }
            Browse::Close | Browse::OpenPlayed(_) => return self.list = None,
        }
        if list.query != before {
            list.shown = PAGE;
            self.find(own_name);
        }
    }

    pub(crate) fn export(&self, target: Target, out: &mut Outbox) {
        if let Some(list) = &self.list {
            out.store(Request::Export(list.to_export().map(|file| file.name.clone()).collect(), target));
        }
    }

    pub(crate) fn hear_of_shelving(
        &mut self,
        to: Shelf,
        names: Vec<GameName>,
        failure: Option<String>,
        out: &mut Outbox,
    ) {
        if let Some(cause) = failure {
            out.refuse(tr!("Cannot Move the Game"), &cause);
        }
        if let Some(list) = self.list.as_mut().filter(|_| !names.is_empty()) {
            (list.notice, list.undo) = (files::shelved(to, names.len()), Some((names, to.other())));
        }
    }

    pub(crate) fn set_notice(&mut self, notice: String) {
        if let Some(list) = &mut self.list {
            (list.notice, list.undo) = (notice, None);
        }
    }

    pub(crate) fn close(&mut self) {
        self.list = None;
    }

    /// Keeps the moves up to date for `position`, if one is being explored.
    pub(crate) fn explore(&mut self, position: Option<&Position>, study: Option<&Arc<Study>>, out: &mut Outbox) {
        if position.is_some() && !std::mem::replace(&mut self.is_asked_for, true) {
            out.store(Request::List);
        }
        let Some((&position, catalogue)) = position.zip(self.catalogue.clone()) else { return self.explored = None };
        let is_fresh = |old: &Explored| {
            old.position == position
                && Arc::ptr_eq(&old.catalogue, &catalogue)
                && old.study.as_ref().map(Arc::as_ptr) == study.map(Arc::as_ptr)
        };
        if !self.explored.as_ref().is_some_and(is_fresh) {
            let moves = explore(&position, &catalogue, study.map(Arc::as_ref));
            self.explored = Some(Explored { position, catalogue, study: study.cloned(), moves });
        }
    }
}
