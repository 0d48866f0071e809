//! Moving back and forth through a game, which loses none of it.

use super::Model;

impl Model {
    pub(super) fn go_to(&mut self, ply: usize) {
        self.interrupt();
        (self.wants_hint, self.stand_in) = (false, None);
        self.end_retry();
        self.table.history.go_to(ply);
    }

    pub(super) fn step_forward(&mut self) {
        let history = &self.table.history;
        let sowing = history.game().moves()[history.cursor()].pit().map(|pit| history.shown().sowing(pit));
        self.go_to(history.cursor() + 1);
        if let Some(Ok(sowing)) = sowing {
            self.animate(sowing);
        }
    }

    /// Whether a person chose, or would once autoplay has stopped, the move at `ply`.
    fn is_decision(&self, ply: usize) -> bool {
        let side = self.table.history.game().positions()[ply].side();
        self.table.players.is_two_player || side != self.table.players.computer
    }

    pub(super) fn previous_decision(&self) -> Option<usize> {
        (0..self.table.history.cursor()).rfind(|&ply| self.is_decision(ply))
    }

    /// With no move to take back, as after N, it undoes the keys instead.
    pub(super) fn take_back(&mut self) {
        let Some(ply) = self.previous_decision() else { return self.undo_keys() };
        self.table.players.is_autoplay = false;
        self.go_to(ply);
    }

    pub(super) fn redo(&mut self) {
        let (cursor, plies) = (self.table.history.cursor(), self.table.history.game().moves().len());
        self.go_to((cursor + 1..plies).find(|&ply| self.is_decision(ply)).unwrap_or(plies));
    }
}
