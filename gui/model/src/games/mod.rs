//! The open game, the changes to it that can be undone, and the game before it.

mod editing;
mod following;
mod keeping;
mod new_games;
mod quick_keys;
mod stepping;

use std::sync::Arc;
use std::time::Duration;

use sower_catalogue::Receipt;
use sower_live::{EngineChoice, Players, Refusal};
use sower_protocol::Level;
use sower_record::Record;
use sower_rules::Move;
use sower_text::tr;

pub use self::editing::Annotation;
use self::editing::Edits;
pub(crate) use self::quick_keys::QuickKey;
use crate::Effect;
use crate::game::{GameSetup, GameState};
use crate::outbox::Outbox;
use crate::store::Trouble;

/// What a window comes back to at its next start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Session {
    pub current: GameState,
    pub previous: Option<GameState>,
    /// The moves that have been deleted, each with the id of its game. The latest are last.
    pub deleted_lines: Vec<(u64, Arc<Record>)>,
}

impl Session {
    /// Notes that one of its games has been written.
    pub fn confirm(&mut self, receipt: &Receipt) {
        for state in std::iter::once(&mut self.current).chain(&mut self.previous) {
            state.kept.as_mut().map(|kept| kept.confirm(receipt));
        }
    }
}

#[derive(Debug)]
pub struct Games {
    current: GameState,
    /// The game that Bring Back returns to.
    previous: Option<GameState>,
    deleted_lines: Vec<(u64, Arc<Record>)>,
    /// The names of the player and the friend, for each new game.
    names: [String; 2],
    /// It counts the changes by hand and from elsewhere, none of which is a move that has just been played.
    rewrites: u64,
    /// The players as they were when the record was last signed, or came with its own. A move clears it.
    signed_for: Option<Players>,
    trouble: Option<Trouble>,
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
#[expect(clippy::struct_excessive_bools, reason = "any of these can come with any other")]
pub(crate) struct Changes {
    /// A move that is being thought about or shown no longer belongs to it.
    pub(crate) drops_move: bool,
    /// The cursor has moved, so a hint or a retry no longer belongs to it.
    pub(crate) left_position: bool,
    /// It is to be played, so a review, a set-up or a lesson must close.
    pub(crate) is_played: bool,
    /// Another game has taken its place.
    pub(crate) is_replaced: bool,
    /// Each game whose record has changed, as it then was.
    pub(crate) changed: Vec<GameState>,
}

impl Games {
    pub(crate) fn new(session: Session, names: [String; 2], dice: fastrand::Rng, out: &mut Outbox) -> Self {
        let Session { current, previous, deleted_lines } = session;
        let (edits, before_keys, today, trouble) = Default::default();
        let signed_for = Some(current.players().clone());
        let changes = Changes { is_replaced: true, ..Changes::default() };
        let games = Self {
            current,
            previous,
            deleted_lines,
            names,
            rewrites: 0,
            signed_for,
            trouble,
            edits,
            before_keys,
            today,
            changes,
            dice,
        };
        games.check_for_changes(out);
        games
    }

    pub fn session(&self) -> Session {
        Session {
            current: self.current.clone(),
            previous: self.previous.clone(),
            deleted_lines: self.deleted_lines.clone(),
        }
    }

    pub fn current(&self) -> &GameState {
        &self.current
    }

    pub(crate) fn has_previous(&self) -> bool {
        self.previous.is_some()
    }

    pub fn names(&self) -> &[String; 2] {
        &self.names
    }

    pub(crate) fn rewrites(&self) -> u64 {
        self.rewrites
    }

    /// What New Game starts, and with whom.
    pub fn next_game(&self) -> (GameSetup, Players) {
        let (setup, players) = self.current.next_game();
        (setup, Players { names: self.names.clone(), ..players })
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
                self.signed_for = None;
                self.date();
                self.keep(out);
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
            self.keep(out);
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
        if self.current.players().is_autoplay && self.current.is_at_end_of_game() && self.current.live().is_unfinished()
        {
            self.advance(|state| Ok(state.play_on()?), out);
        }
    }

    /// Our own engine takes the place of each that is `unwanted`.
    pub(crate) fn unseat(&mut self, unwanted: impl Fn(&EngineChoice) -> bool) {
        for seat in self.current.live_mut().players.seats.iter_mut().filter(|seat| unwanted(&seat.engine)) {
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
}

fn refuse_change(cause: &impl ToString, out: &mut Outbox) {
    out.refuse(tr!("Cannot Change the Game"), &cause.to_string());
}
