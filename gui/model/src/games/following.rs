//! A game with a friend who is somewhere else. Its record follows what they send, and no undo can take that back.

use sower_record::{Afar, Record};
use sower_rules::Sowing;

use super::{Edits, Games, refuse_change};
use crate::Effect;
use crate::game::GameState;
use crate::outbox::Outbox;

impl Games {
    /// Puts a game that is new here on the board. It is kept under its own id, so that its next link finds it.
    pub(crate) fn begin_afar(&mut self, mut record: Record, afar: &Afar, out: &mut Outbox) {
        record.set_afar(afar);
        record.set_tag("Date", self.today().unwrap_or_default());
        let mut state = GameState::opened(record, &self.current, &self.names, &mut self.dice);
        (state.id, state.is_opened) = (afar.id.number(), true);
        self.end_run_of_keys(out);
        self.replace(state, out);
        if afar.seat.is_some() {
            self.keep(out);
        }
        out.push(Effect::FocusBoard);
    }

    /// Closes any tool or lesson that hides the game, and goes to its end.
    pub(crate) fn return_to_play(&mut self) {
        self.select(self.current.live().node());
        self.changes.is_played = true;
    }

    /// A game that is only watched is not kept.
    pub(crate) fn follow(&mut self, change: impl FnOnce(&mut Record), out: &mut Outbox) {
        let (mut record, node) = (self.current.record().clone(), self.current.cursor().node());
        change(&mut record);
        if record == *self.current.record() {
            return;
        }
        if let Err(limit) = self.current.follow(record) {
            return refuse_change(&limit, out);
        }
        self.edits = Edits::default();
        self.end_run_of_keys(out);
        self.changes.drops_move |= self.current.cursor().node() != node;
        if self.current.kept.is_some() || self.current.seat().is_some() {
            self.keep(out);
        }
    }

    /// Steps over the next of a friend's moves, and gives its sowing. A swap has none.
    pub(crate) fn catch_up(&mut self) -> Option<Sowing> {
        self.current.catch_up()
    }

    pub(crate) fn set_own_name(&mut self, name: &str) {
        name.trim().clone_into(&mut self.names[0]);
    }
}
