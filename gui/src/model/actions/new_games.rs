//! Replacing a game or a line. Whatever is replaced goes on the shelf, from where it can be brought back.

use sower_client::Level;
use sower_record::Record;

use crate::model::game::players::Players;
use crate::model::game::{GameSetup, GameState, Starter};
use crate::model::view::words;
use crate::model::{Effect, Model};

/// The oldest is dropped beyond this.
pub(crate) const MAX_REPLACED: usize = 30;

impl Model {
    /// Makes the position shown the end of the game.
    pub(crate) fn branch(&mut self) {
        if !self.state.history.is_at_end() {
            let mut line = self.state.clone();
            line.history.go_to(usize::MAX);
            self.keep(line);
            self.state.history.cut();
        }
    }

    /// Leaves the set-up, the review and the past, so that the game goes on from the position shown.
    pub(crate) fn return_to_play(&mut self) {
        self.put_tools_away();
        self.branch();
    }

    /// Keeps the move that was tried in a review, if any.
    pub(crate) fn play_on(&mut self) {
        let attempt = self.open_review().and_then(|review| Some(review.attempt()?.pit));
        self.end_run_of_keys();
        self.return_to_play();
        if let Some(pit) = attempt {
            self.play(pit.into());
        }
        self.effects.push(Effect::FocusBoard);
    }

    fn keep(&mut self, state: GameState) {
        if state.is_worth_keeping() && !self.replaced.iter().any(|kept| kept.includes(&state)) {
            self.replaced.retain(|kept| !state.includes(kept));
            self.replaced.push(state);
            self.replaced.drain(..self.replaced.len().saturating_sub(MAX_REPLACED));
        }
    }

    pub(crate) fn replace_game(&mut self, state: GameState) {
        self.interrupt();
        self.put_tools_away();
        self.stand_in = None;
        let old = std::mem::replace(&mut self.state, state);
        self.keep(old);
        self.replaced.retain(|kept| !self.state.includes(kept));
    }

    pub(crate) fn bring_back(&mut self, index: usize) {
        if index < self.replaced.len() {
            let state = self.replaced.remove(index);
            let notice = if state.id == self.state.id { "Line brought back" } else { "Game brought back" };
            self.end_run_of_keys();
            self.replace_game(state);
            self.toast(notice.to_owned(), false);
        }
    }

    pub(crate) fn start(&mut self, setup: GameSetup, players: Players) {
        let state = GameState::fresh(setup, players, &mut self.random);
        self.replace_game(state);
        if setup.starter == Starter::CoinToss {
            self.remark = Some(format!("{} won the coin toss.", self.position().side()));
        }
    }

    /// `news`, with who starts if a coin decided that.
    pub(crate) fn announce_start(&self, news: &str) -> String {
        match self.state.setup.starter {
            Starter::CoinToss => format!("{news}; {} starts", self.position().side()),
            Starter::South | Starter::North => news.to_owned(),
        }
    }

    pub(crate) fn rematch(&mut self, level: Option<Level>) {
        let mut players = self.state.players.clone();
        if let Some(level) = level {
            players.set_level(level);
        }
        self.end_run_of_keys();
        self.start(self.state.setup, players);
        self.effects.push(Effect::FocusBoard);
    }

    pub(crate) fn load(&mut self, record: Record) {
        let state = GameState::opened(record, &self.state, &mut self.random);
        self.end_run_of_keys();
        self.replace_game(state);
    }

    pub(crate) fn paste(&mut self, text: &str) {
        match Record::parse(text, self.position().rules()) {
            Ok(record) => self.load(record),
            Err(error) => {
                self.effects
                    .push(Effect::Refuse { heading: "Cannot Paste", cause: words::capitalised(&error.to_string()) });
            }
        }
    }
}
