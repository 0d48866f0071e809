//! The open game, the changes to it that can be undone, and the games that it has replaced.

mod editing;
mod new_games;
mod quick_keys;
mod stepping;

use std::time::Duration;

use sower_live::{EngineChoice, Players, Refusal};
use sower_protocol::Level;
use sower_record::Record;
use sower_rules::Move;
use sower_text::tr;

pub use self::editing::Annotation;
use self::editing::Edits;
pub use self::new_games::MAX_REPLACED;
pub(crate) use self::quick_keys::QuickKey;
use crate::Effect;
use crate::game::{Document, GameState};
use crate::outbox::Outbox;

#[derive(Debug)]
pub struct Games {
    current: GameState,
    /// The latest is last.
    replaced: Vec<GameState>,
    edits: Edits,
    /// The game from before the latest run of letter keys, which the toast's Undo brings back.
    before_keys: Option<GameState>,
    /// The date that a game gets at its first move.
    today: Option<String>,
    changes: Changes,
    dice: fastrand::Rng,
}

/// What has happened to the open game that other parts must follow.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    /// A move that is being thought about or shown no longer belongs to it.
    pub(crate) drops_move: bool,
    /// The cursor has moved, so a hint or a retry no longer belongs to it.
    pub(crate) left_position: bool,
    /// It is to be played, so a review, a set-up or a lesson must close.
    pub(crate) is_played: bool,
}

impl Games {
    pub(crate) fn new(current: GameState, replaced: Vec<GameState>, dice: fastrand::Rng) -> Self {
        let (edits, before_keys, today, changes) = Default::default();
        Self { current, replaced, edits, before_keys, today, changes, dice }
    }

    pub fn current(&self) -> &GameState {
        &self.current
    }

    pub fn replaced(&self) -> &[GameState] {
        &self.replaced
    }

    pub(crate) fn today(&self) -> Option<&str> {
        self.today.as_deref()
    }

    pub(crate) fn set_today(&mut self, today: String) {
        self.today = Some(today);
    }

    pub(crate) fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    /// Plays at the position shown, and says whether the move was taken.
    pub(crate) fn play(&mut self, played: Move, out: &mut Outbox) -> bool {
        self.advance(|state| state.play(played), out)
    }

    /// Leaves any tool and the past, so that the game goes on from the position shown.
    pub(crate) fn play_on(&mut self, out: &mut Outbox) {
        self.changes.is_played = true;
        self.advance(|state| Ok(state.play_on()?), out);
    }

    fn advance(&mut self, step: impl FnOnce(&mut GameState) -> Result<(), Refusal>, out: &mut Outbox) -> bool {
        let before = self.current.live().clone();
        let result = step(&mut self.current);
        match result {
            Ok(()) if self.current.live().has_same_record(&before) => {}
            Ok(()) => {
                self.current.note_change(self.today.as_deref());
                self.edits = Edits::default();
            }
            Err(Refusal::OverLimit(limit)) => {
                // The computer would only try the same move once more.
                self.current.players_mut().set_humans([true; 2]);
                (self.current.live_mut().stand_in, self.changes.drops_move) = (None, true);
                refuse_change(&limit, out);
            }
            Err(ref refusal) => log::error!("a move that had been checked was refused: {refusal}"),
        }
        result.is_ok()
    }

    /// Takes `time` from the running clock, and says whether that has lost the game. That can't be undone.
    pub(crate) fn charge(&mut self, time: Duration, out: &mut Outbox) -> bool {
        let is_lost = self.current.live_mut().charge(time);
        if is_lost {
            self.current.note_change(self.today.as_deref());
            (self.edits, self.before_keys, self.changes.drops_move) = (Edits::default(), None, true);
            out.push(Effect::DismissToast);
        }
        is_lost
    }

    pub(crate) fn offer_draw(&mut self) {
        self.current.live_mut().offer_draw();
    }

    pub(crate) fn seat(&mut self, players: Players, out: &mut Outbox) {
        self.end_run_of_keys(out);
        (self.current.live_mut().stand_in, *self.current.players_mut()) = (None, players);
    }

    /// Our own engine takes the place of each that is `unwanted`.
    pub(crate) fn unseat(&mut self, unwanted: impl Fn(&EngineChoice) -> bool) {
        for seat in self.current.players_mut().seats.iter_mut().filter(|seat| unwanted(&seat.engine)) {
            seat.engine = EngineChoice::Own;
        }
    }

    pub(crate) fn set_thinking_time(&mut self, thinking_time: Duration) {
        for seat in &mut self.current.players_mut().seats {
            if let Level::Maximum(time) = &mut seat.level {
                *time = thinking_time;
            }
        }
    }

    /// Writes `record` to the game's own file, if it has one and the player isn't to be asked.
    pub(crate) fn save(&self, mut record: Record, must_ask: bool, out: &mut Outbox) {
        let state = &self.current;
        let date = state.date.as_deref().or(self.today().filter(|_| state.own_game.is_none()));
        if let (None, Some(date)) = (record.tag("Date"), date) {
            record.set_tag("Date", date);
        }
        let path = state.document.as_ref().filter(|_| !must_ask).map(|document| document.path.clone());
        out.push(Effect::Write { record: Box::new(record), path });
    }

    /// The game may have gone on while `saved` was being written, or been replaced.
    pub(crate) fn note_saved(&mut self, saved: &GameState, document: Document) {
        if self.current.id == saved.id {
            let has_changes = !self.current.live().has_same_record(saved.live());
            self.current.document = Some(Document { has_changes, ..document });
        }
    }
}

fn refuse_change(cause: &impl ToString, out: &mut Outbox) {
    out.refuse(tr!("Cannot Change the Game"), &cause.to_string());
}
