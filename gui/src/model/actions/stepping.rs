//! Moving back and forth through a game, which loses none of it.

use crate::model::Model;

impl Model {
    pub(crate) fn go_to(&mut self, ply: usize) {
        self.interrupt();
        (self.wants_hint, self.stand_in) = (false, None);
        self.end_retry();
        self.state.history.go_to(ply);
    }

    pub(crate) fn step_forward(&mut self) {
        let history = &self.state.history;
        let sowing = history.game().moves()[history.cursor()].pit().map(|pit| history.shown().sowing(pit));
        self.go_to(history.cursor() + 1);
        if let Some(Ok(sowing)) = sowing {
            self.animate(sowing);
        }
    }

    /// Whether a person chose, or would once autoplay has stopped, the move at `ply`.
    fn is_decision(&self, ply: usize) -> bool {
        let side = self.state.history.game().positions()[ply].side();
        self.state.players.is_two_player || side != self.state.players.computer
    }

    pub(crate) fn previous_decision(&self) -> Option<usize> {
        (0..self.state.history.cursor()).rfind(|&ply| self.is_decision(ply))
    }

    /// With no move to take back, as after N, it undoes the keys instead.
    pub(crate) fn take_back(&mut self) {
        let Some(ply) = self.previous_decision() else { return self.undo_keys() };
        self.state.players.is_autoplay = false;
        self.go_to(ply);
    }

    pub(crate) fn redo(&mut self) {
        let (cursor, plies) = (self.state.history.cursor(), self.state.history.game().moves().len());
        self.go_to((cursor + 1..plies).find(|&ply| self.is_decision(ply)).unwrap_or(plies));
    }
}
