//! What the model has to tell the runtime and the player.

use std::time::Duration;

use super::{Effect, Ticket};

#[derive(Debug, Default)]
pub(super) struct Outbox {
    /// An answer to the last thing that the player did, shown in place of the story of the last turn.
    pub remark: Option<String>,
    /// The latest toast, for screen readers, which don't see toasts.
    pub notice: Option<String>,
    effects: Vec<Effect>,
    tickets: u64,
}

impl Outbox {
    pub(super) fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub(super) fn ticket(&mut self) -> Ticket {
        self.tickets += 1;
        Ticket(self.tickets)
    }

    /// Starts a timer, whose ticket comes back when it ends.
    pub(super) fn wait(&mut self, time: Duration) -> Ticket {
        let ticket = self.ticket();
        self.push(Effect::Wait(ticket, time));
        ticket
    }

    pub(super) fn toast(&mut self, text: String, can_undo: bool) {
        self.notice = Some(text.clone());
        self.push(Effect::Toast { text, can_undo });
    }
}
