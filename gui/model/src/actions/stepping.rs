//! Moving back and forth through a game and its variations, which loses none of it.

use sower_record::NodeId;

use crate::model::Model;
use crate::model::game::history::Intent;

impl Model {
    /// Drops what belongs to the position that was shown.
    pub(crate) fn leave_position(&mut self) {
        self.interrupt();
        self.mode.leave_position();
        (self.games.stand_in, self.games.draw_offer) = (None, None);
    }

    /// Along the line that is being followed.
    pub(crate) fn go_to(&mut self, ply: usize) {
        self.leave_position();
        self.games.current.history.go_to(ply);
    }

    pub(crate) fn select(&mut self, node: NodeId) {
        if self.can_edit() && self.state().history.record().tree().has(node) {
            self.leave_position();
            self.games.current.history.select(node);
        }
    }

    /// A step back out of a variation returns to the line that it left, unless the variation is being reviewed.
    pub(crate) fn step_back_to(&mut self, ply: usize) {
        self.go_to(ply);
        self.select(self.state().history.node());
    }

    pub(crate) fn step_forward(&mut self) {
        let (cursor, history) = (self.state().history.cursor(), &self.state().history);
        let sowing = history.sowing(history.game().moves()[cursor]);
        self.go_to(cursor + 1);
        self.animate(sowing);
    }

    /// The next of the moves that were tried in place of the one at the cursor, and after the last the first.
    pub(crate) fn next_variation(&self) -> Option<NodeId> {
        let (node, tree) = (self.state().history.node(), self.state().history.record().tree());
        let siblings = &tree[tree[node].parent()?].children;
        siblings.iter().copied().cycle().skip_while(|&sibling| sibling != node).nth(1).filter(|&next| next != node)
    }

    /// Whether the move at `ply` is a person's to choose, autoplay aside.
    fn is_decision(&self, ply: usize) -> bool {
        let side = self.games.current.history.game().positions()[ply].side();
        self.games.current.players.is_two_player || side != self.games.current.players.computer
    }

    pub(crate) fn previous_decision(&self) -> Option<usize> {
        (0..self.games.current.history.cursor()).rfind(|&ply| self.is_decision(ply))
    }

    /// It undoes a change to the record first. With no move to take back, as after N, it undoes the keys.
    pub(crate) fn take_back(&mut self) {
        if self.can_undo_edit(false) {
            return self.undo_edit(false);
        }
        let Some(ply) = self.previous_decision() else { return self.undo_keys() };
        self.games.current.players.is_autoplay = false;
        self.games.forget_edits();
        self.go_to_decision(ply);
    }

    pub(crate) fn redo(&mut self) {
        if self.can_undo_edit(true) {
            return self.undo_edit(true);
        }
        let (cursor, plies) = (self.games.current.history.cursor(), self.games.current.history.game().moves().len());
        self.go_to_decision((cursor + 1..plies).find(|&ply| self.is_decision(ply)).unwrap_or(plies));
    }

    pub(crate) fn can_undo_edit(&self, is_redo: bool) -> bool {
        self.can_edit() && self.games.has_edits(is_redo)
    }

    /// In a game that is being played, and not only studied, the next move then takes the place of the old one.
    fn go_to_decision(&mut self, ply: usize) {
        let state = self.state();
        let is_own_played_out = state.own_game.is_none() && state.history.record().tag("Result").is_none();
        let is_live = (state.history.is_unfinished() || is_own_played_out) && !state.history.is_in_variation();
        self.go_to(ply);
        let is_playing = self.can_edit();
        let history = &mut self.games.current.history;
        if is_live && is_playing && !history.is_in_variation() && !history.is_at_end_of_game() {
            history.intent = Intent::TakenBack;
        }
    }
}
