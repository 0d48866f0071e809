//! A game's record, one line through its tree, and a cursor on that line.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sower_record::{NodeId, Note, OverLimit, Record};
use sower_rules::{Game, IllegalMove, Move, Position, Sowing};

/// How the cursor came to be where it is, which decides what a move there does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Intent {
    /// A move before the end of the game starts a variation, and the computer waits.
    #[default]
    Browsing,
    /// The next move goes on with the game itself. What was taken back becomes a variation.
    TakenBack,
    /// A variation is being played, so the computer takes its turns.
    PlayingOn,
}

#[derive(Clone, Debug)]
pub(crate) struct History {
    /// Shared, since the whole state is copied for every event, save and undo.
    record: Arc<Record>,
    /// The line that stepping follows: the game itself, or the way into a variation and on to its end.
    line: Game,
    /// The node of each of its positions.
    nodes: Vec<NodeId>,
    /// The number of its moves that are shown as played.
    cursor: usize,
    pub intent: Intent,
    /// What the side to move at the end of the game has used of its clock. `None` until a move starts the clocks.
    pub time_spent: Option<Duration>,
}

impl Default for History {
    fn default() -> Self {
        Self::new(Record::default())
    }
}

impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        (self.cursor, self.intent, self.time_spent, self.line.moves(), &self.record)
            == (other.cursor, other.intent, other.time_spent, other.line.moves(), &other.record)
    }
}

impl Eq for History {}

impl History {
    /// With the cursor at the end of the game.
    pub(crate) fn new(record: Record) -> Self {
        let (line, nodes) = (record.game().clone(), record.main_line().to_vec());
        let cursor = line.moves().len();
        Self { record: Arc::new(record), line, nodes, cursor, intent: Intent::Browsing, time_spent: None }
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn has_same_record(&self, other: &Self) -> bool {
        self.record == other.record
    }

    /// The whole line, whatever the cursor.
    pub(crate) fn game(&self) -> &Game {
        &self.line
    }

    /// The line as far as the cursor.
    pub(crate) fn shown(&self) -> Game {
        self.line.up_to(self.cursor)
    }

    pub(crate) fn position(&self) -> &Position {
        &self.line.positions()[self.cursor]
    }

    pub(crate) fn cursor(&self) -> usize {
        self.cursor
    }

    pub(crate) fn node(&self) -> NodeId {
        self.nodes[self.cursor]
    }

    pub(crate) fn note(&self) -> &Note {
        &self.record.tree()[self.node()].note
    }

    /// Of the line.
    pub(crate) fn is_at_end(&self) -> bool {
        self.cursor == self.line.moves().len()
    }

    pub(crate) fn is_at_end_of_game(&self) -> bool {
        self.record.main_line().last() == Some(&self.node())
    }

    pub(crate) fn is_in_variation(&self) -> bool {
        self.record.main_line().get(self.cursor) != Some(&self.node())
    }

    /// Whether the game has no result yet, by the rules or by a tag.
    pub(crate) fn is_unfinished(&self) -> bool {
        !self.record.game().position().is_over() && self.record.tag("Result").is_none()
    }

    /// Whether a move at the cursor would add to the end of the game.
    pub(crate) fn is_at_open_end(&self) -> bool {
        self.is_at_end_of_game() && self.is_unfinished()
    }

    /// Whether play goes on from the cursor, so that the computer takes its turn.
    pub(crate) fn is_live(&self) -> bool {
        self.is_at_open_end() || self.intent == Intent::PlayingOn && !self.position().is_over()
    }

    /// Stays on the same line.
    pub(crate) fn go_to(&mut self, ply: usize) {
        if self.intent == Intent::PlayingOn {
            self.select(self.node());
        }
        (self.cursor, self.intent) = (ply.min(self.line.moves().len()), Intent::Browsing);
    }

    /// Goes to any node, and takes up the line that it is in.
    pub(crate) fn select(&mut self, node: NodeId) {
        self.follow(self.record.end_of_line(node));
        (self.cursor, self.intent) = (self.record.tree().ancestors(node).count() - 1, Intent::Browsing);
    }

    /// Takes up the line that ends at `end`, and goes there.
    fn follow(&mut self, end: NodeId) {
        if self.nodes.last() != Some(&end) {
            self.line = self.record.tree().game_to(end);
            self.nodes = self.record.tree().ancestors(end).collect();
            self.nodes.reverse();
        }
        self.cursor = self.line.moves().len();
    }

    /// The last node before the cursor that is in the game itself.
    pub(crate) fn departure(&self) -> NodeId {
        let shared = self.nodes.iter().zip(self.record.main_line()).take_while(|(own, games)| own == games);
        shared.last().map_or(NodeId::ROOT, |(&node, _)| node)
    }

    /// Makes play go on from the cursor: the game's after a take-back, and otherwise a variation's.
    pub(crate) fn play_on(&mut self) {
        let node = self.node();
        if self.intent == Intent::TakenBack && !self.is_at_end_of_game() {
            Arc::make_mut(&mut self.record).make_game(node);
            self.time_spent = None;
        }
        self.follow(node);
        self.intent = if self.is_at_open_end() { Intent::Browsing } else { Intent::PlayingOn };
    }

    /// Plays at the cursor and goes there. `clock` is the mover's time afterwards, if the game itself has clocks.
    pub(crate) fn play(&mut self, played: Move, clock: Option<Duration>) -> Result<(), IllegalMove> {
        self.position().judge(played)?;
        self.play_on();
        let (from, is_in_game) = (self.node(), self.is_at_open_end());
        let node = match self.record.tree().child(from, played) {
            Some(known) if !is_in_game => known,
            _ => Arc::make_mut(&mut self.record).add_line(from, &[played])?,
        };
        if is_in_game {
            let record = Arc::make_mut(&mut self.record);
            record.play(played)?;
            record.set_note(node, &Note { clock, ..record.tree()[node].note.clone() });
            self.time_spent = clock.map(|_| Duration::ZERO);
        }
        self.follow(node);
        Ok(())
    }

    /// Changes the record, and goes to the node that `change` gives. Nothing changes if the record would outgrow a limit.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Record) -> NodeId) -> Result<(), OverLimit> {
        let mut record = Record::clone(&self.record);
        let node = change(&mut record);
        record.check_limits()?;
        if record == *self.record && node == self.node() {
            return Ok(());
        }
        let is_same_game = record.main_line() == self.record.main_line();
        let end = self.nodes[self.nodes.len() - 1];
        let keeps_line = node == self.node() && is_same_game && record.tree().find(self.line.moves()) == Some(end);
        self.record = Arc::new(record);
        self.time_spent = self.time_spent.filter(|_| is_same_game);
        if !keeps_line {
            self.select(node);
        }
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
