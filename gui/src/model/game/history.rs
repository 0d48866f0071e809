//! A game's record, with a cursor that can be moved back through it without losing what follows.

use sower_record::Record;
use sower_rules::{Game, IllegalMove, Move, Position, Sowing};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct History {
    record: Record,
    /// The number of moves that are shown as played.
    cursor: usize,
}

impl History {
    /// With the cursor at the end.
    pub(crate) fn new(record: Record) -> Self {
        Self { cursor: record.game().moves().len(), record }
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    /// The whole line, whatever the cursor.
    pub(crate) fn game(&self) -> &Game {
        self.record.game()
    }

    /// The game as far as the cursor.
    pub(crate) fn shown(&self) -> Game {
        self.game().up_to(self.cursor)
    }

    pub(crate) fn position(&self) -> &Position {
        &self.game().positions()[self.cursor]
    }

    pub(crate) fn cursor(&self) -> usize {
        self.cursor
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.cursor == self.game().moves().len()
    }

    pub(crate) fn go_to(&mut self, ply: usize) {
        self.cursor = ply.min(self.game().moves().len());
    }

    /// Drops all that follows the cursor.
    pub(crate) fn cut(&mut self) {
        self.record.truncate(self.cursor);
    }

    /// Adds to the end of the line, and goes there.
    pub(crate) fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        self.record.play(played)?;
        self.go_to(usize::MAX);
        Ok(())
    }

    /// How `played` would be sown at the cursor. A swap sows nothing.
    pub(crate) fn sowing(&self, played: Move) -> Option<Sowing> {
        self.shown().sowing(played.pit()?).ok()
    }

    /// The latest turn before the cursor, as far as it has gone.
    pub(crate) fn last_turn(&self) -> Vec<Sowing> {
        let plies = self.shown().turns().last().map(|turn| turn.plies).unwrap_or_default();
        plies.filter_map(|ply| self.game().up_to(ply).sowing(self.game().moves()[ply].pit()?).ok()).collect()
    }
}
