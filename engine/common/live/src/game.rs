use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use sower_record::{EarlyEnd, LaterMove, Mark, NodeId, Note, OverLimit, Record};
use sower_rules::{Game, IllegalMove, Move, Outcome, Position, Side};
use sower_text::{OneLine, tr};

use crate::{Clocks, EngineChoice, Players};

/// Playing and taking back only ever add to the record. Only [`LiveGame::edit`] can take anything out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LiveGame {
    /// The record is shared, since a game is copied for every save and undo.
    record: Arc<Record>,
    pub players: Players,
    pub timing: Timing,
    /// The side whose present turn the computer has taken, in a game of two players.
    pub stand_in: Option<Side>,
    /// How many moves stand after a take-back. The rest stay in the game until another is played in their place.
    taken_back_to: Option<usize>,
    /// The side that has offered a draw, until it is accepted or a move is made.
    draw_offer: Option<Side>,
}

/// Whether the clocks run, if the record has any. The owner decides when they do, by calling [`LiveGame::charge`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    /// The next move starts them.
    #[default]
    Stopped,
    /// The side to move has used this much since the last move.
    Running(Duration),
    /// The owner keeps no time, so no move is given one.
    Off,
}

/// Why a move was not played. The game is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The record gives a result, in these words, though the rules would let the game go on.
    #[error("{}", tr!("the game is over: {cause}", cause = OneLine(.0).to_string()))]
    Ended(String),
    /// The record could not have been opened again.
    #[error(transparent)]
    OverLimit(#[from] OverLimit),
}

impl LiveGame {
    pub fn new(record: Record, players: Players) -> Self {
        Self { record: Arc::new(record), players, ..Self::default() }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The comparison is quick if one game is a copy of the other.
    pub fn has_same_record(&self, other: &Self) -> bool {
        self.record == other.record
    }

    /// Writes into the record who plays each side, and says whether that changed it. A finished game keeps the players
    /// that it had, and so does a side that has been given some other name.
    pub fn sign(&mut self, name_of: impl Fn(&EngineChoice) -> String) -> bool {
        let stale = Side::BOTH.into_iter().filter(|_| self.is_unfinished()).filter_map(|side| {
            let (recorded, player) = (self.record.player(side), self.players.signature(side, &name_of));
            let is_ours =
                self.record.name(side).is_none_or(|name| self.players.names.iter().any(|known| known == name));
            (is_ours && recorded != Some(&player)).then_some((side, player))
        });
        let (stale, before, offer) = (stale.collect::<Vec<_>>(), Arc::clone(&self.record), self.draw_offer);
        if !stale.is_empty() {
            let _ = self.edit(|record| stale.iter().for_each(|(side, player)| record.set_player(*side, player)));
            self.draw_offer = offer;
        }
        self.record != before
    }

    /// Takes up a version of the record that was made elsewhere.
    pub fn set_record(&mut self, record: Record) {
        let timing = if self.timing == Timing::Off { Timing::Off } else { Timing::Stopped };
        *self = Self { timing, ..Self::new(record, self.players.clone()) };
    }

    /// How many moves have been played, and not taken back.
    pub fn plies(&self) -> usize {
        self.taken_back_to.unwrap_or(self.record.game().moves().len())
    }

    /// The game without the moves that have been taken back.
    pub fn game(&self) -> Cow<'_, Game> {
        self.taken_back_to
            .map_or(Cow::Borrowed(self.record.game()), |plies| Cow::Owned(self.record.game().up_to(plies)))
    }

    /// The node at which the next move is played.
    pub fn node(&self) -> NodeId {
        self.record.main_line()[self.plies()]
    }

    pub fn position(&self) -> &Position {
        &self.record.game().positions()[self.plies()]
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.players.is_human(side) && self.stand_in != Some(side)
    }

    /// Whether the record has no result yet, by the rules or by a tag.
    pub fn is_unfinished(&self) -> bool {
        !self.record.game().position().is_over() && self.record.tag("Result").is_none()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.record.outcome()
    }

    /// Says why no move can be played, if none can.
    pub fn check_open(&self) -> Result<(), Refusal> {
        match (self.position().end(), self.record.tag("Result")) {
            (Some(end), _) => Err(IllegalMove::GameOver(end).into()),
            (None, Some(result)) if !self.is_taken_back() => {
                Err(Refusal::Ended(self.record.tag("Termination").unwrap_or(result).to_owned()))
            }
            (None, _) => Ok(()),
        }
    }

    pub fn play(&mut self, played: Move) -> Result<(), Refusal> {
        self.check_open()?;
        let (side, after) = (self.position().side(), self.position().play(played)?);
        // What follows a move that was taken back stays ahead only if a person moves next, since the computer may now
        // choose another.
        if self.record.game().moves().get(self.plies()) == Some(&played) && self.is_human(after.side()) {
            self.take_back_to(self.plies() + 1);
        } else {
            let clock = self.clocks().filter(|_| self.timing != Timing::Off).map(|clocks| clocks.after_move(side));
            let mut record = self.record_as_it_stands();
            record.play(played)?;
            let node = record.main_line()[self.plies() + 1];
            let known = record.tree()[node].note.clone();
            record.set_note(node, &Note { clock: clock.or(known.clock), ..known });
            self.adopt(record)?;
            self.taken_back_to = None;
            self.timing = clock.map_or(self.timing, |_| Timing::Running(Duration::ZERO));
        }
        self.note_move(self.node());
        Ok(())
    }

    /// Plays in a variation after `from`, which leaves the game and its clocks as they are. Gives the move's node.
    pub fn try_move(&mut self, from: NodeId, played: Move) -> Result<NodeId, Refusal> {
        let node = match self.record.tree().child(from, played) {
            Some(known) => known,
            None => self.edit(|record| record.add_line(from, &[played]))??,
        };
        self.note_move(node);
        Ok(node)
    }

    fn note_move(&mut self, node: NodeId) {
        let after = &self.record.tree()[node].position;
        self.stand_in.take_if(|side| *side != after.side() || after.is_over());
        self.draw_offer = None;
    }

    /// Lets only the first `plies` moves stand. Letting all of them stand undoes a take-back.
    pub fn take_back_to(&mut self, plies: usize) {
        self.draw_offer = self.draw_offer.filter(|_| plies >= self.plies());
        self.taken_back_to = Some(plies).filter(|&plies| plies < self.record.game().moves().len());
    }

    pub const fn is_taken_back(&self) -> bool {
        self.taken_back_to.is_some()
    }

    /// Where a take-back from `ply` of `line` leads: to the last position in which a person was to move.
    pub fn previous_decision(&self, line: &Game, ply: usize) -> Option<usize> {
        line.positions()[..ply].iter().rposition(|position| self.players.decides(position.side()))
    }

    /// How many moves stood before the latest of `side`'s.
    pub fn last_move_of(&self, side: Side) -> Option<usize> {
        self.record.game().positions()[..self.plies()].iter().rposition(|position| position.side() == side)
    }

    /// Where a redo leads: to the next position in which a person is to move, or else to the end of `line`.
    pub fn next_decision(&self, line: &Game, ply: usize) -> usize {
        let end = line.moves().len();
        (ply + 1..end).find(|&ply| self.players.decides(line.positions()[ply].side())).unwrap_or(end)
    }

    /// Makes a take-back final, with no new move.
    pub fn confirm_take_back(&mut self) -> Result<(), OverLimit> {
        if self.is_taken_back() { self.adopt(self.record_as_it_stands()) } else { Ok(()) }
    }

    /// The record with the moves that were taken back as a variation. A variation has no tags, so its result becomes a
    /// comment.
    fn record_as_it_stands(&self) -> Record {
        let mut record = self.record().clone();
        if self.is_taken_back() {
            let end = record.game().moves().len();
            let tags = [record.comment(end), record.tag("Termination"), record.tag("Result")];
            let later = record.later_moves().iter().map(|LaterMove { written, note, .. }| {
                format!("{written}{} {}", note.mark.map_or("", Mark::sign), note.comment)
            });
            let words: Vec<_> = tags.into_iter().flatten().map(str::to_owned).chain(later).collect();
            record.set_comment(end, &words.join(" "));
            record.make_game(self.node());
        }
        record
    }

    /// Changes the record by hand. Nothing changes if it would outgrow a limit.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> Result<T, OverLimit> {
        let mut record = self.record().clone();
        let result = change(&mut record);
        if record != *self.record {
            self.adopt(record)?;
            self.draw_offer = None;
        }
        Ok(result)
    }

    fn adopt(&mut self, record: Record) -> Result<(), OverLimit> {
        record.check_limits()?;
        if record.main_line() != self.record.main_line() {
            self.taken_back_to = None;
            if let Timing::Running(_) = self.timing {
                self.timing = Timing::Stopped;
            }
        }
        self.record = Arc::new(record);
        Ok(())
    }

    /// Goes back to the record as it was in `earlier`, and to its names, but keeps the present seats. It gives no time back.
    pub fn restore(&mut self, earlier: Self) {
        self.timing = match (earlier.timing, self.timing) {
            (Timing::Running(then), Timing::Running(now)) => Timing::Running(then.max(now)),
            (then, _) => then,
        };
        (self.record, self.taken_back_to, self.draw_offer) = (earlier.record, earlier.taken_back_to, None);
        self.players.names = earlier.players.names;
    }

    /// The clocks as they stand now, if the game has clocks.
    pub fn clocks(&self) -> Option<Clocks> {
        let clocks = Clocks::recorded(&self.record, self.node())?;
        Some(match (self.record.early_end(), self.timing) {
            _ if self.is_taken_back() => clocks,
            (Some(EarlyEnd::OutOfTime(side)), _) => clocks.charged(side, Duration::MAX),
            (_, Timing::Running(spent)) => clocks.charged(self.position().side(), spent),
            (_, Timing::Stopped | Timing::Off) => clocks,
        })
    }

    /// Takes `time` from the clock of the side to move, if it runs, and says whether that has lost the game.
    pub fn charge(&mut self, time: Duration) -> bool {
        let (is_open, side) = (self.is_unfinished() && !self.is_taken_back(), self.position().side());
        match &mut self.timing {
            Timing::Running(spent) if is_open => *spent += time,
            _ => return false,
        }
        self.clocks().is_some_and(|clocks| clocks.left(side).is_zero())
            && self.end_early(EarlyEnd::OutOfTime(side)).is_ok()
    }

    /// Ends the game by resignation, by agreement or on time.
    pub fn end_early(&mut self, end: EarlyEnd) -> Result<(), Refusal> {
        self.check_open()?;
        let mut record = self.record_as_it_stands();
        record.end_early(end);
        self.adopt(record)?;
        self.draw_offer = None;
        Ok(())
    }

    /// The side to move offers a draw.
    pub fn offer_draw(&mut self) {
        self.draw_offer = self.check_open().ok().map(|()| self.position().side());
    }

    pub const fn draw_offer(&self) -> Option<Side> {
        self.draw_offer
    }

    /// Withdraws what belongs to one turn: an offer of a draw, and the computer as a stand-in.
    pub const fn withdraw_offers(&mut self) {
        (self.draw_offer, self.stand_in) = (None, None);
    }
}
