//! The game on the board, and those that it has replaced.

use sower_protocol::Score;
use sower_record::{NodeId, OverLimit};
use sower_rules::{Move, Position, Side};

use super::GameState;
use super::history::{History, Intent};

/// The oldest is dropped beyond this.
pub(crate) const MAX_REPLACED: usize = 30;
const MAX_EDITS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Games {
    pub current: GameState,
    /// The side whose present turn the computer has taken, in a game of two players.
    pub stand_in: Option<Side>,
    /// The game from before the latest run of letter keys, which the toast's Undo brings back.
    pub before_keys: Option<GameState>,
    /// With which a game is dated at its first move.
    pub today: Option<String>,
    /// The side that has offered a draw to another person, who has not answered.
    pub draw_offer: Option<Side>,
    /// How the computer thought that it stood after its last move.
    pub opinion: Option<(Position, Score)>,
    /// The node whose comment the latest edit changed.
    pub typing: Option<NodeId>,
    /// Why the latest move was not kept, until the player has been told.
    pub overflow: Option<OverLimit>,
    /// The game before each change to its record since the last move, the latest last.
    edits: Vec<History>,
    undone_edits: Vec<History>,
    /// The latest last.
    replaced: Vec<GameState>,
}

impl Games {
    pub(crate) fn new(current: GameState, replaced: Vec<GameState>) -> Self {
        Self { current, replaced, ..Self::default() }
    }

    pub(crate) fn replaced(&self) -> &[GameState] {
        &self.replaced
    }

    pub(crate) fn is_human(&self, side: Side) -> bool {
        self.current.players.is_human(side) && self.stand_in != Some(side)
    }

    /// Plays at the position shown. Nothing that the record has is lost by it.
    pub(crate) fn play(&mut self, played: Move) {
        let before = self.current.history.clone();
        let is_human_next = before.position().play(played).is_ok_and(|next| self.is_human(next.side()));
        let is_redone =
            before.intent == Intent::TakenBack && before.game().moves().get(before.cursor()) == Some(&played);
        let history = &mut self.current.history;
        // What follows a known move stays ahead only if a person moves next, since the computer may now choose another.
        if is_redone && is_human_next {
            history.go_to(before.cursor() + 1);
            history.intent = if history.is_at_end() { Intent::Browsing } else { Intent::TakenBack };
        } else if let Err(illegal) = history.play(played, before.clock_after_move()) {
            log::error!("a move that had been checked was refused: {illegal}");
        } else if is_human_next {
            history.select(history.node());
        }
        self.note_play(&before);
        self.draw_offer = None;
        let next = self.current.history.position();
        self.stand_in.take_if(|side| *side != next.side() || next.is_over());
    }

    /// Makes play go on from the position shown.
    pub(crate) fn branch(&mut self) {
        let before = self.current.history.clone();
        self.current.history.play_on();
        self.note_play(&before);
    }

    fn note_play(&mut self, before: &History) {
        if self.current.history.has_same_record(before) {
            return;
        }
        self.overflow = self.current.history.record().check_limits().err();
        if self.overflow.is_some() {
            // It could not be opened again, even from the autosave. The computer would only try the same move once more.
            self.current.history = before.clone();
            self.current.players.set_humans([true; 2]);
            self.stand_in = None;
        } else {
            self.current.note_change(self.today.as_deref());
            self.forget_edits();
        }
    }

    /// The record has been changed by hand from what it was `before`.
    pub(crate) fn note_edit(&mut self, before: History) {
        self.current.note_change(self.today.as_deref());
        self.edits.push(before);
        self.edits.drain(..self.edits.len().saturating_sub(MAX_EDITS));
        self.undone_edits.clear();
        (self.typing, self.draw_offer) = (None, None);
    }

    pub(crate) fn join_last_edits(&mut self) {
        self.edits.pop();
    }

    pub(crate) fn forget_edits(&mut self) {
        (self.edits, self.undone_edits, self.typing) = (Vec::new(), Vec::new(), None);
    }

    pub(crate) fn has_edits(&self, is_redo: bool) -> bool {
        !(if is_redo { &self.undone_edits } else { &self.edits }).is_empty()
    }

    pub(crate) fn undo_edit(&mut self, is_redo: bool) {
        let (from, to) =
            if is_redo { (&mut self.undone_edits, &mut self.edits) } else { (&mut self.edits, &mut self.undone_edits) };
        if let Some(mut history) = from.pop() {
            // An undo gives no time back.
            history.time_spent =
                history.time_spent.map(|spent| spent.max(self.current.history.time_spent.unwrap_or(spent)));
            to.push(std::mem::replace(&mut self.current.history, history));
            self.current.note_change(self.today.as_deref());
            self.typing = None;
        }
    }

    pub(crate) fn replace(&mut self, next: GameState) {
        (self.stand_in, self.draw_offer) = (None, None);
        self.forget_edits();
        // First, so that bringing a game back makes room for the one that it replaces.
        self.replaced.retain(|kept| !next.includes(kept));
        let old = std::mem::replace(&mut self.current, next);
        if !self.current.includes(&old) {
            self.keep(old);
        }
    }

    fn keep(&mut self, old: GameState) {
        if old.is_worth_keeping() && !self.replaced.iter().any(|kept| kept.includes(&old)) {
            self.replaced.retain(|kept| !old.includes(kept));
            self.replaced.push(old);
            self.replaced.drain(..self.replaced.len().saturating_sub(MAX_REPLACED));
        }
    }
}
