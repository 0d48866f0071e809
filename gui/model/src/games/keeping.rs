//! The open game's ties to the library: each change goes there, and a change that is made there comes here.

use sower_catalogue::{Change, GameName, Kept, Receipt};
use sower_live::EngineChoice;
use sower_record::Record;
use sower_text::tr;

use super::{Edits, Games};
use crate::game::{GameState, Source};
use crate::outbox::Outbox;
use crate::store::{Request, Trouble};
use crate::words::files;
use crate::{Dialog, Effect};

impl Games {
    /// Writes the open game to the library.
    pub(crate) fn keep(&mut self, out: &mut Outbox) {
        if self.current.is_blank() {
            self.date();
        }
        let (state, today) = (&mut self.current, self.today.as_deref());
        let (text, name) = (state.record().to_string(), GameName::new(today, state.id, state.record().extension()));
        let keep = state.kept.get_or_insert_with(|| Kept::new(name, None)).next(text);
        out.store(Request::Write(Change::Keep(keep)));
        self.changes.changed.push(self.current.clone());
    }

    /// A game that is begun here gets today's date, unless it has one.
    pub(crate) fn date(&mut self) {
        let (state, today) = (&mut self.current, self.today.as_deref().unwrap_or_default());
        if !state.is_opened && state.record().tag("Date").is_none() && !today.is_empty() {
            // It fails only in a record that is as long as one can be.
            let _ = state.live_mut().edit(|record| record.set_tag("Date", today));
        }
    }

    /// Makes the record say who plays now, but only after a move or a change of seats here. Otherwise two windows with
    /// different seats would undo each other's writing for ever. A game that is only looked at is left alone.
    pub(crate) fn sign(&mut self, name_of: impl Fn(&EngineChoice) -> String, out: &mut Outbox) {
        let is_due = self.signed_for.replace(self.current.players().clone()).as_ref() != Some(self.current.players());
        if is_due && !self.current.is_only_viewed() && self.current.sign(name_of) && !self.current.is_blank() {
            self.keep(out);
        }
    }

    /// Why writing fails, for as long as it does.
    pub fn trouble(&self) -> Option<&Trouble> {
        self.trouble.as_ref()
    }

    pub(crate) fn hear_of_trouble(&mut self, trouble: Option<Trouble>, out: &mut Outbox) {
        if let Some(trouble) = trouble.as_ref().filter(|_| self.trouble.is_none()) {
            out.toast(files::trouble(trouble), false);
        }
        self.trouble = trouble;
    }

    /// Asks first, if changes would be lost.
    pub(crate) fn quit(&self, out: &mut Outbox) {
        let loses_changes = self.trouble.as_ref().is_some_and(|trouble| trouble.loses_changes);
        out.push(if loses_changes { Effect::Show(Dialog::ConfirmQuit) } else { Effect::Quit });
    }

    pub(crate) fn confirm(&mut self, receipt: &Receipt, out: &mut Outbox) {
        let confirm = |state: &mut GameState| state.kept.as_mut().is_some_and(|kept| kept.confirm(receipt));
        let others = self.previous.iter_mut().chain(&mut self.before_keys).map(confirm);
        if others.fold(false, |any, is_moved| any | is_moved) | confirm(&mut self.current) {
            out.toast(tr!("This game was also changed elsewhere. My Games has both versions."), false);
        }
    }

    /// Asks whether another window, the terminal or an editor has changed the open game.
    pub(crate) fn check_for_changes(&self, out: &mut Outbox) {
        self.current.kept.iter().for_each(|kept| out.store(Request::Check(kept.clone())));
    }

    pub(crate) fn hear_of_write(&self, name: &GameName, out: &mut Outbox) {
        if self.current.kept.as_ref().is_some_and(|kept| kept.name() == name) {
            self.check_for_changes(out);
        }
    }

    /// The library has `record` in place of the text that was `asked` about. If the game has changed here since then,
    /// both versions will be kept.
    pub(crate) fn hear_of_change(&mut self, asked: &Kept, found: Kept, record: Record, out: &mut Outbox) {
        if self.current.kept.as_ref().is_some_and(|own| (own.name(), own.latest()) == (asked.name(), asked.latest())) {
            self.adopt(found, record, out);
            // Every window that has a live game open writes each of its moves.
            if self.current.afar().is_none_or(|afar| !afar.is_live) {
                out.toast(tr!("This game was changed elsewhere"), false);
            }
        }
    }

    /// Takes up another version of the open game.
    pub(crate) fn adopt(&mut self, kept: Kept, record: Record, out: &mut Outbox) {
        if record.game().start() != self.current.record().game().start() {
            let source = self.current.source.take();
            self.current = GameState::opened(record, &self.current, &self.names, &mut self.dice);
            self.current.source = source;
        } else if record != *self.current.record() {
            self.current.adopt(record);
        }
        (self.current.id, self.current.kept) = (kept.name().id(), Some(kept));
        // An undo would now take out what was added elsewhere.
        (self.edits, self.before_keys, self.rewrites) = (Edits::default(), None, self.rewrites + 1);
        out.push(Effect::DismissToast);
        self.signed_for = Some(self.current.players().clone());
        self.leave_position();
        self.changes.changed.push(self.current.clone());
    }

    pub(crate) fn set_source(&mut self, source: Option<Source>) {
        self.current.source = source;
    }

    /// These games have been deleted from the library, so they leave the board too.
    pub(crate) fn forget(&mut self, is_deleted: impl Fn(&GameName) -> bool, out: &mut Outbox) {
        let is_gone =
            |state: &GameState| state.source.is_none() && state.kept.iter().any(|kept| is_deleted(kept.name()));
        let previous = self.previous.take().filter(|previous| !is_gone(previous));
        if is_gone(&self.current) {
            let (setup, players) = self.next_game();
            self.start(setup, players, out);
        }
        self.previous = previous;
    }
}
