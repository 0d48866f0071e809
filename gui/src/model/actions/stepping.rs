//! Moving back and forth through a game, which loses none of it.

use crate::model::Model;

impl Model {
    pub(crate) fn go_to(&mut self, ply: usize) {
        self.interrupt();
        self.mode.leave_position();
        self.games.stand_in = None;
        self.games.current.history.go_to(ply);
    }

    pub(crate) fn step_forward(&mut self) {
        let history = &self.games.current.history;
        let sowing = history.sowing(history.game().moves()[history.cursor()]);
        self.go_to(history.cursor() + 1);
        self.animate(sowing);
    }

    /// Whether the move at `ply` is a person's to choose, autoplay aside.
    fn is_decision(&self, ply: usize) -> bool {
        let side = self.games.current.history.game().positions()[ply].side();
        self.games.current.players.is_two_player || side != self.games.current.players.computer
    }

    pub(crate) fn previous_decision(&self) -> Option<usize> {
        (0..self.games.current.history.cursor()).rfind(|&ply| self.is_decision(ply))
    }

    /// With no move to take back, as after N, it undoes the keys instead.
    pub(crate) fn take_back(&mut self) {
        let Some(ply) = self.previous_decision() else { return self.undo_keys() };
        self.games.current.players.is_autoplay = false;
        self.go_to(ply);
    }

    pub(crate) fn redo(&mut self) {
        let (cursor, plies) = (self.games.current.history.cursor(), self.games.current.history.game().moves().len());
        self.go_to((cursor + 1..plies).find(|&ply| self.is_decision(ply)).unwrap_or(plies));
    }
}
