//! Moving back and forth through a game and its variations, which loses none of it.

use sower_record::NodeId;
use sower_rules::Sowing;

use super::{Edits, Games};

impl Games {
    /// Drops what belongs to the position that was shown.
    pub(super) fn leave_position(&mut self) {
        (self.changes.drops_move, self.changes.left_position) = (true, true);
        self.current.live_mut().withdraw_offers();
    }

    /// Goes along the line that is being followed.
    pub(crate) fn go_to(&mut self, ply: usize) {
        self.leave_position();
        self.current.go_to(ply);
    }

    pub(crate) fn select(&mut self, node: NodeId) {
        if self.current.record().tree().has(node) {
            self.leave_position();
            self.current.select(node);
        }
    }

    /// While a variation is being played, the cursor's line ends at the cursor. This restores the rest of the line.
    pub(crate) fn stop_playing_on(&mut self) {
        self.current.go_to(self.current.cursor().ply());
    }

    /// A step back out of a variation returns to the line that it left, if it `may_leave_line`.
    pub(crate) fn step_back_to(&mut self, ply: usize, may_leave_line: bool) {
        self.go_to(ply);
        if may_leave_line {
            self.select(self.current.cursor().node());
        }
    }

    /// Gives the sowing that it steps over.
    pub(crate) fn step_forward(&mut self) -> Option<Sowing> {
        let cursor = self.current.cursor();
        let sowing = cursor.line().sowing_at(cursor.ply());
        self.go_to(cursor.ply() + 1);
        sowing
    }

    /// Goes back to `ply`, a decision of the player's.
    pub(crate) fn take_back(&mut self, ply: usize, is_playing: bool) {
        (self.current.players_mut().is_autoplay, self.edits) = (false, Edits::default());
        self.go_to_decision(ply, is_playing);
    }

    pub(crate) fn redo(&mut self, is_playing: bool) {
        let cursor = self.current.cursor();
        self.go_to_decision(self.current.live().next_decision(cursor.line(), cursor.ply()), is_playing);
    }

    /// In a game that is being played, and not only studied, the next move then takes the place of the old one.
    fn go_to_decision(&mut self, ply: usize, is_playing: bool) {
        let state = &self.current;
        let is_own_played_out = state.own_game.is_none() && state.record().tag("Result").is_none();
        let is_live = (state.live().is_unfinished() || is_own_played_out) && !state.is_in_variation();
        self.go_to(ply);
        if is_live && is_playing {
            self.current.take_back_to_cursor();
        }
    }
}
