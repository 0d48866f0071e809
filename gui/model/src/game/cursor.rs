//! Where the player is looking: one line through a record's tree, and a place on that line.

use sower_record::{NodeId, Record};
use sower_rules::{Game, Move, Position, Sowing};

#[derive(Clone, Debug)]
pub struct Cursor {
    /// The line that stepping follows: the game itself, or the way into a variation and on to its end.
    line: Game,
    /// The node of each of its positions.
    nodes: Vec<NodeId>,
    /// How many of its moves are shown as played.
    ply: usize,
    /// A variation is being played from here, so the computer takes its turns.
    is_playing_on: bool,
}

impl Default for Cursor {
    fn default() -> Self {
        Self::at_end_of(&Record::default())
    }
}

impl PartialEq for Cursor {
    fn eq(&self, other: &Self) -> bool {
        (self.ply, self.is_playing_on, self.line.moves()) == (other.ply, other.is_playing_on, other.line.moves())
    }
}

impl Eq for Cursor {}

impl Cursor {
    pub(super) fn at_end_of(record: &Record) -> Self {
        let (line, nodes) = (record.game().clone(), record.main_line().to_vec());
        Self { ply: line.moves().len(), line, nodes, is_playing_on: false }
    }

    /// The whole line, wherever the cursor is on it.
    pub fn line(&self) -> &Game {
        &self.line
    }

    /// The line as far as the cursor.
    pub fn game(&self) -> Game {
        self.line.up_to(self.ply)
    }

    pub fn position(&self) -> &Position {
        &self.line.positions()[self.ply]
    }

    pub fn ply(&self) -> usize {
        self.ply
    }

    pub fn node(&self) -> NodeId {
        self.nodes[self.ply]
    }

    pub fn is_at_end(&self) -> bool {
        self.ply == self.line.moves().len()
    }

    pub fn is_playing_on(&self) -> bool {
        self.is_playing_on
    }

    /// Stays on the same line.
    pub(super) fn go_to(&mut self, record: &Record, ply: usize) {
        if self.is_playing_on {
            self.select(record, self.node());
        }
        self.ply = ply.min(self.line.moves().len());
    }

    /// Goes to any node, and takes up the line that it is in.
    pub(super) fn select(&mut self, record: &Record, node: NodeId) {
        self.end_at(record, record.end_of_line(node), false);
        self.ply = record.tree().ancestors(node).count() - 1;
    }

    /// Takes up the line that ends at `end`, and goes there.
    pub(super) fn end_at(&mut self, record: &Record, end: NodeId, is_playing_on: bool) {
        if self.nodes.last() != Some(&end) {
            self.line = record.tree().game_to(end);
            self.nodes = record.tree().ancestors(end).collect();
            self.nodes.reverse();
        }
        (self.ply, self.is_playing_on) = (self.line.moves().len(), is_playing_on);
    }

    /// Whether `record` still has all of the line.
    pub(super) fn fits(&self, record: &Record) -> bool {
        record.tree().find(self.line.moves()) == self.nodes.last().copied()
    }

    /// The last node of the line that is in the game itself.
    pub(crate) fn departure(&self, record: &Record) -> NodeId {
        let shared = self.nodes.iter().zip(record.main_line()).take_while(|(own, games)| own == games);
        shared.last().map_or(NodeId::ROOT, |(&node, _)| node)
    }

    /// How `played` would be sown here. A swap sows nothing.
    pub(crate) fn sowing(&self, played: Move) -> Option<Sowing> {
        self.game().sowing(played.pit()?).ok()
    }

    /// The latest turn before the cursor, as far as it has gone.
    pub(crate) fn last_turn(&self) -> Vec<Sowing> {
        let plies = self.game().turns().last().map(|turn| turn.plies).unwrap_or_default();
        plies.filter_map(|ply| self.line.sowing_at(ply)).collect()
    }
}
