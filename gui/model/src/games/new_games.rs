//! Replacing a game. Whatever is replaced is set aside, and can be brought back.

use sower_live::Players;
use sower_protocol::Level;
use sower_record::Record;
use sower_rules::{Game, Position};
use sower_text::tr;

use super::{Changes, Edits, Games};
use crate::Effect;
use crate::game::{Document, GameSetup, GameState, Starter};
use crate::outbox::Outbox;

/// The oldest is dropped beyond this.
pub const MAX_REPLACED: usize = 30;

impl Games {
    pub(crate) fn start(&mut self, setup: GameSetup, players: Players, out: &mut Outbox) {
        self.end_run_of_keys(out);
        self.deal(setup, players, out);
    }

    /// As [`Self::start`], within a run of keys.
    pub(super) fn deal(&mut self, setup: GameSetup, players: Players, out: &mut Outbox) {
        let state = GameState::fresh(setup, players, &mut self.dice);
        self.replace(state);
        if setup.lacks_fair_start() {
            out.set_remark(tr!("No fair start is known for this board, so this is the usual one."));
        } else if setup.starter == Starter::CoinToss {
            out.set_remark(tr!("{side} won the coin toss.", side = self.current.position().side()));
        }
    }

    /// Starts the same game again, at `level` if one is given.
    pub(crate) fn rematch(&mut self, level: Option<Level>, out: &mut Outbox) {
        let (setup, mut players) = self.current.next_game();
        if let Some(level) = level {
            players.set_level(level);
        }
        self.start(setup, players, out);
        out.push(Effect::FocusBoard);
    }

    pub(crate) fn load(&mut self, record: Record, document: Option<Document>, out: &mut Outbox) {
        let state = GameState::opened(record, &self.current, &mut self.dice);
        self.end_run_of_keys(out);
        self.replace(state);
        self.current.document = document;
    }

    /// Both sides' moves are then entered by hand.
    pub(crate) fn set_up(&mut self, start: Position, is_phone: bool, out: &mut Outbox) {
        self.load(Record::new(Game::new(start)), None, out);
        self.current.is_phone = is_phone;
    }

    pub(crate) fn bring_back(&mut self, index: usize, out: &mut Outbox) {
        if let Some(kept) = self.replaced.get(index).cloned() {
            let notice = if kept.id == self.current.id { tr!("Line brought back") } else { tr!("Game brought back") };
            self.end_run_of_keys(out);
            self.replace(kept);
            out.toast(notice, false);
        }
    }

    pub(super) fn replace(&mut self, mut next: GameState) {
        next.live_mut().withdraw_offers();
        (self.edits, self.changes) =
            (Edits::default(), Changes { drops_move: true, left_position: true, is_played: true });
        // First, so that bringing a game back makes room for the one that it replaces.
        self.replaced.retain(|kept| !next.includes(kept));
        let old = std::mem::replace(&mut self.current, next);
        if !self.current.includes(&old) {
            self.keep(old);
        }
    }

    fn keep(&mut self, old: GameState) {
        if old.is_worth_keeping() && !self.replaced.iter().any(|kept| kept.includes(&old)) {
            self.replaced.retain(|kept| !old.includes(kept));
            self.replaced.push(old);
            self.replaced.drain(..self.replaced.len().saturating_sub(MAX_REPLACED));
        }
    }
}
