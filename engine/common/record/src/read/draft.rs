//! The moves that have been read, in the order of the text, so that a variation which proves illegal can be struck out.

use sower_protocol::{MoveError, WrittenMove};
use sower_rules::{Game, Move, Position};

use crate::note::plain;
use crate::{NodeId, Note, Tree};

struct ReadMove {
    /// The index of the entry before it in its line, and the move from there.
    reached_by: Option<(usize, Move)>,
    position: Position,
    note: Note,
}

pub(super) struct GameSoFar {
    entries: Vec<ReadMove>,
    /// The line that is being read.
    game: Game,
    /// The entry for each position of that line.
    path: Vec<usize>,
}

/// What was taken back to read a variation.
pub(super) struct Fork {
    ply: usize,
    path: Vec<usize>,
    entries: usize,
}

impl GameSoFar {
    pub(super) fn new(start: Position, comment: String) -> Self {
        let root = ReadMove { reached_by: None, position: start, note: Note { comment, ..Note::default() } };
        Self { entries: vec![root], game: Game::new(start), path: vec![0] }
    }

    pub(super) const fn game(&self) -> &Game {
        &self.game
    }

    fn last(&self) -> usize {
        self.path[self.game.moves().len()]
    }

    pub(super) fn note_mut(&mut self) -> &mut Note {
        let last = self.last();
        &mut self.entries[last].note
    }

    pub(super) fn play(&mut self, written: WrittenMove, note: Note) -> Result<(), MoveError> {
        let reached_by = Some((self.last(), written.meaning()));
        written.play(&mut self.game)?;
        self.path.push(self.entries.len());
        self.entries.push(ReadMove { reached_by, position: *self.game.position(), note });
        Ok(())
    }

    /// Goes back to the position after `ply` sowings.
    pub(super) fn fork(&mut self, ply: usize) -> Fork {
        self.game.truncate(ply);
        Fork { ply, path: self.path.split_off(ply + 1), entries: self.entries.len() }
    }

    /// Returns to the line that `fork` left.
    pub(super) fn rejoin(&mut self, fork: Fork, keeps_variation: bool) {
        if !keeps_variation {
            self.entries.truncate(fork.entries);
        }
        self.game.truncate(fork.ply);
        self.path.truncate(fork.ply + 1);
        let mut moves = fork.path.iter().filter_map(|&entry| self.entries[entry].reached_by);
        let replayed = moves.try_for_each(|(_, played)| self.game.play(played));
        debug_assert!(replayed.is_ok(), "they were legal before");
        self.path.extend(fork.path);
    }

    /// A move that is written twice becomes one node.
    pub(super) fn finish(self) -> (Game, Tree) {
        let mut tree = Tree::new(*self.game.start());
        let mut nodes = Vec::with_capacity(self.entries.len());
        for ReadMove { reached_by, position, note } in self.entries {
            let node = reached_by.map_or(NodeId::ROOT, |(before, played)| tree.add(nodes[before], played, position));
            tree.note_mut(node).merge(&Note { comment: plain(&note.comment), ..note });
            nodes.push(node);
        }
        (self.game, tree)
    }
}
