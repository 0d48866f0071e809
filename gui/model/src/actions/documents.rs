//! Games and the files that hold them.

use crate::model::game::{Document, GameState};
use crate::model::{Effect, Model};

impl Model {
    /// To the game's own file, if it has one and the player isn't to be asked.
    pub(crate) fn save(&mut self, must_ask: bool) {
        let (mut record, state) = (self.record(), self.state());
        let date = state.date.as_ref().or(self.games.today.as_ref().filter(|_| state.own_game.is_none()));
        if let (None, Some(date)) = (record.tag("Date"), date) {
            record.set_tag("Date", date);
        }
        let path = state.document.as_ref().filter(|_| !must_ask).map(|document| document.path.clone());
        self.out.push(Effect::Write { record: Box::new(record), path });
    }

    pub(crate) fn attach(&mut self, document: Document) {
        self.preferences.note_recent(&document.path);
        self.games.current.document = Some(document);
    }

    /// The game may have gone on while it was being written, or been replaced.
    pub(crate) fn note_saved(&mut self, saved: &GameState, document: Document) {
        if self.state().id == saved.id {
            let has_changes = !self.state().history.has_same_record(&saved.history);
            self.attach(Document { has_changes, ..document });
        } else {
            self.preferences.note_recent(&document.path);
        }
    }
}
