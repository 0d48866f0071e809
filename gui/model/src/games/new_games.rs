//! Replacing a game. Whatever was played or changed is in the library already, and the last game can be brought back.

use sower_catalogue::{Kept, PHONE_TAG};
use sower_live::Players;
use sower_protocol::Level;
use sower_record::Record;
use sower_rules::{Game, Position, Side, with_words_of};
use sower_text::tr;

use super::{Annotation, Changes, Edits, Games};
use crate::Effect;
use crate::game::{GameSetup, GameState, Series, Source, Starter};
use crate::outbox::Outbox;

impl Games {
    /// The names of `players` are remembered for later games.
    pub(crate) fn start(&mut self, setup: GameSetup, players: Players, out: &mut Outbox) {
        self.end_run_of_keys(out);
        self.names.clone_from(&players.names);
        self.deal(setup, players, out);
    }

    /// As [`Self::start`], within a run of keys.
    pub(super) fn deal(&mut self, setup: GameSetup, players: Players, out: &mut Outbox) {
        let state = GameState::fresh(setup, players, &mut self.dice);
        self.replace(state, out);
        if setup.lacks_fair_start() {
            out.set_remark(tr!("No fair start is known for this board, so this is the usual one."));
        } else if setup.starter == Starter::CoinToss {
            let side = self.current.position().side();
            out.set_remark(with_words_of(setup.rules.variant, || tr!("{side} won the coin toss.", side)));
        }
    }

    /// As [`Self::deal`]. If the players are the same, their running score goes on.
    pub(super) fn deal_next(&mut self, (setup, players): (GameSetup, Players), out: &mut Outbox) {
        let old = &self.current;
        let is_same = old.own_game.is_none() && *old.players() == players && !players.is_autoplay;
        let series = if is_same { old.score() } else { Series::default() };
        self.deal(setup, players, out);
        self.current.series = series;
    }

    /// Starts the same game again with the same people, at `level` if one is given.
    pub(crate) fn rematch(&mut self, level: Option<Level>, out: &mut Outbox) {
        if level.is_none() {
            self.current.seat_its_people();
        }
        let (setup, mut players) = self.current.next_game();
        if let Some(level) = level {
            players.set_level(level);
        }
        self.end_run_of_keys(out);
        self.deal_next((setup, players), out);
        out.push(Effect::FocusBoard);
    }

    /// The usual game, with the player to move against Beginner.
    pub(crate) fn play_beginner(&mut self, out: &mut Outbox) {
        let mut players = Players { names: self.names.clone(), ..Players::default() };
        players.set_level(Level::Beginner);
        self.start(GameSetup::default(), players, out);
        out.push(Effect::FocusBoard);
    }

    /// Puts a game on the board without keeping it. `kept` is its file in the library, if it has one.
    pub(crate) fn load(&mut self, record: Record, kept: Option<Kept>, source: Option<Source>, out: &mut Outbox) {
        let mut state = GameState::opened(record, &self.current, &self.names, &mut self.dice);
        state.id = kept.as_ref().map_or(state.id, |kept| kept.name().id());
        state.is_opened |= source.is_some();
        (state.kept, state.source) = (kept, source);
        state.wait_if_only_viewed();
        self.end_run_of_keys(out);
        self.replace(state, out);
    }

    /// A game of the library. If it is the one on the board, or the one before, it goes on just as it was left.
    pub(crate) fn resume(&mut self, kept: Kept, record: Record, out: &mut Outbox) {
        let is_it = |state: &GameState| state.kept.as_ref().is_some_and(|own| own.name() == kept.name());
        if self.previous.as_ref().is_some_and(is_it) && !is_it(&self.current) {
            self.swap_with_previous(out);
        } else if is_it(&self.current) {
            self.changes.is_played = true;
        } else {
            self.load(record, Some(kept), None, out);
        }
    }

    /// A pasted game is only looked at, but a pasted position has been set up.
    pub(crate) fn paste(&mut self, record: Record, out: &mut Outbox) {
        self.load(record, None, None, out);
        if self.current.is_blank() {
            self.keep(out);
        }
    }

    /// Both sides' moves are then entered by hand. A game on a phone has the name of a `friend`, which may be empty.
    pub(crate) fn set_up(&mut self, start: Position, friend: Option<&str>, out: &mut Outbox) {
        let mut record = Record::new(Game::new(start));
        if let Some(friend) = friend {
            record.set_tag(PHONE_TAG.0, PHONE_TAG.1);
            record.set_player(Side::South, &self.names[0]);
            record.set_player(Side::North, friend);
            record.name(Side::North).unwrap_or_default().clone_into(&mut self.names[1]);
        }
        self.paste(record, out);
    }

    /// Goes on with a game on a phone from the right counts. A record can't jump, so the moves so far stay a game of
    /// their own, which is marked so as not to be listed as unfinished.
    pub(crate) fn correct(&mut self, start: Position, friend: &str, out: &mut Outbox) {
        if start != *self.current.position() {
            self.annotate(Annotation::Tags(vec![("Result", "continued".to_owned())]), out);
            self.set_up(start, Some(friend), out);
        }
        self.changes.is_played = true;
    }

    pub(crate) fn bring_back(&mut self, out: &mut Outbox) {
        self.swap_with_previous(out);
        out.toast(tr!("Game brought back"), false);
    }

    /// Goes back to the game from before a game on a phone, or else starts a new one.
    pub(crate) fn leave_phone_game(&mut self, out: &mut Outbox) {
        if self.previous.as_ref().is_some_and(|previous| !previous.is_phone) {
            self.swap_with_previous(out);
        } else {
            let (setup, players) = self.next_game();
            self.start(setup, players, out);
        }
        out.push(Effect::FocusBoard);
    }

    fn swap_with_previous(&mut self, out: &mut Outbox) {
        self.end_run_of_keys(out);
        if let Some(previous) = self.previous.take() {
            self.replace(previous, out);
        }
    }

    pub(super) fn replace(&mut self, mut next: GameState, out: &mut Outbox) {
        next.live_mut().withdraw_offers();
        let changed = std::mem::take(&mut self.changes.changed);
        self.changes = Changes { drops_move: true, left_position: true, is_played: true, is_replaced: true, changed };
        self.edits = Edits::default();
        out.push(Effect::DismissToast);
        self.previous.take_if(|previous| previous.is_same_game(&next));
        self.signed_for = (!next.is_blank()).then(|| next.players().clone());
        let old = std::mem::replace(&mut self.current, next);
        // One phone game after another, or after a correction, still leads back to the game from before them.
        let is_way_back = if self.current.is_phone { !old.is_phone } else { !old.is_blank() };
        if is_way_back && !old.is_same_game(&self.current) {
            self.previous = Some(old);
        }
        self.check_for_changes(out);
    }
}
