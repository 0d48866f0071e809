//! Which part each reply of the store goes to.

use sower_catalogue::{Shelf, Study};
use sower_text::tr;
use std::collections::HashSet;

use super::Model;
use crate::Effect;
use crate::store::{Purpose, Reply, Target};
use crate::tools::Page;
use crate::words::{self, files, labels};

impl Model {
    pub(super) fn hear_store(&mut self, reply: Reply) {
        let Self { games, open_file, my_games, preferences, out, .. } = self;
        match reply {
            Reply::Kept(receipt) => {
                games.confirm(&receipt, out);
                open_file.confirm(&receipt, out);
            }
            Reply::Trouble(trouble) => games.hear_of_trouble(trouble, out),
            Reply::Changed { asked, found, record } => games.hear_of_change(&asked, found, *record, out),
            Reply::Game(kept, record) => {
                my_games.close();
                match open_file.chapter_with(kept.name()) {
                    Some(index) => open_file.show(index, games, out),
                    None => games.resume(kept, *record, out),
                }
                out.push(Effect::FocusBoard);
                self.follow_changes();
                self.tools.review_if_finished(&mut self.games);
            }
            Reply::Found(id, found) => self.friends.find(id, found, games, out),
            Reply::NoSuchGame => out.toast(tr!("That game is not in My Games"), false),
            Reply::Catalogue(catalogue) => my_games.set_catalogue(catalogue, &games.names()[0]),
            Reply::Shelved { shelf, moved, failure } => {
                let (old, new): (HashSet<_>, _) = moved.into_iter().unzip();
                games.forget(|name| shelf == Shelf::Deleted && old.contains(name), out);
                my_games.hear_of_shelving(shelf, new, failure, out);
            }
            Reply::Opened { study, is_reopening: true, .. } => open_file.reopen(*study, games, out),
            Reply::Opened { study, notice, is_reopening: false } => {
                let name = study.path().inspect(|path| preferences.note_recent(path)).map(words::file_name);
                my_games.close();
                self.open_study(*study);
                if let Some((name, notice)) = name.zip(notice) {
                    self.out.toast(tr!("{name}: {notice}", name, notice), false);
                }
            }
            Reply::NotOpened { path, cause, is_reopening: false } => {
                out.refuse(labels::cannot_open(words::file_name(&path)), &cause);
            }
            Reply::NotOpened { path, cause, is_reopening: true } => {
                games.set_source(games.current().source.clone().filter(|source| source.path.as_ref() != Some(&path)));
                out.toast(tr!("{name}: {notice}", name = words::file_name(&path), notice = cause), false);
            }
            Reply::Saved(study) => {
                study.path().inspect(|path| preferences.note_recent(path));
                open_file.hear_of_save(*study, games, out);
            }
            Reply::Exported { path, games } => my_games.set_notice(files::exported(&path, games)),
            Reply::Taken { target: Target { path, purpose, .. }, games, revision } => {
                let is_own = purpose != Purpose::Export && open_file.hear_of_failure(&path);
                out.push(Effect::AskAboutFile(files::question(&path, purpose, games, revision, is_own)));
            }
            Reply::NotSaved { target: Target { path, purpose, .. }, cause } => {
                if purpose != Purpose::Export {
                    open_file.hear_of_failure(&path);
                }
                out.refuse(tr!("Cannot Save “{name}”", name = words::file_name(&path)), &cause);
            }
        }
    }

    /// Several games are listed beside the board. One that was pasted has no file to stay in.
    pub(super) fn open_study(&mut self, study: Study) {
        let count = study.chapters().len();
        match (count == 1 && study.path().is_none()).then(|| study.record(0)) {
            Some(Ok(record)) => self.games.paste(record, &mut self.out),
            _ => self.open_file.open(study, &mut self.games, &mut self.out),
        }
        self.follow_changes();
        if count > 1 && self.tools.panel().is_none() && self.open_file.chapter().is_some() {
            self.tools.show_page(Page::Moves, &mut self.games);
        }
    }
}
