//! Replacing a game. Whatever is replaced is set aside, and can be brought back.

use sower_protocol::Level;
use sower_record::Record;
use sower_text::tr;

use crate::model::game::players::Players;
use crate::model::game::{GameSetup, GameState, Starter};
use crate::model::preferences::Feel;
use crate::model::{Effect, Mode, Model};

impl Model {
    /// Leaves the set-up, the review and the past, so that the game goes on from the position shown.
    pub(crate) fn return_to_play(&mut self) {
        self.mode = Mode::default();
        self.games.branch();
    }

    /// Keeps the move that was tried in a review, if any.
    pub(crate) fn play_on(&mut self) {
        let attempt = self.mode.attempt();
        self.end_run_of_keys();
        self.return_to_play();
        if let Some(attempt) = attempt {
            self.games.play(attempt);
        }
        self.out.push(Effect::FocusBoard);
    }

    pub(crate) fn replace_game(&mut self, next: GameState) {
        self.interrupt();
        self.mode = Mode::default();
        self.games.replace(next);
    }

    pub(crate) fn bring_back(&mut self, index: usize) {
        if let Some(kept) = self.games.replaced().get(index).cloned() {
            let notice = if kept.id == self.state().id { tr!("Line brought back") } else { tr!("Game brought back") };
            self.end_run_of_keys();
            self.replace_game(kept);
            self.out.toast(notice, false);
        }
    }

    pub(crate) fn start(&mut self, setup: GameSetup, players: Players) {
        let state = GameState::fresh(setup, players, &mut self.random);
        self.replace_game(state);
        if setup.lacks_fair_start() {
            self.out.remark = Some(tr!("No fair start is known for this board, so this is the usual one."));
        } else if setup.starter == Starter::CoinToss {
            self.out.remark = Some(tr!("{side} won the coin toss.", side = self.position().side()));
        }
    }

    /// `news`, with who starts if a coin decided that.
    pub(crate) fn announce_start(&self, news: &str) -> String {
        match self.state().setup.starter {
            Starter::CoinToss => tr!("{news}; {side} starts", news, side = self.position().side()),
            Starter::South | Starter::North => news.to_owned(),
        }
    }

    pub(crate) fn harder(&self) -> Option<Level> {
        self.state().players.harder(self.preferences.feel.thinking_time)
    }

    /// A new thinking time also holds for the game on the board.
    pub(crate) fn prefer(&mut self, feel: Feel) {
        if std::mem::replace(&mut self.preferences.feel, feel).thinking_time != feel.thinking_time {
            for seat in &mut self.games.current.players.seats {
                if let Level::Maximum(time) = &mut seat.level {
                    *time = feel.thinking_time;
                }
            }
        }
    }

    pub(crate) fn rematch(&mut self, level: Option<Level>) {
        let (setup, mut players) = self.state().next_game();
        if let Some(level) = level {
            players.set_level(level);
        }
        self.end_run_of_keys();
        self.start(setup, players);
        self.out.push(Effect::FocusBoard);
    }

    pub(crate) fn load(&mut self, record: Record) {
        let state = GameState::opened(record, &self.games.current, &mut self.random);
        self.end_run_of_keys();
        self.replace_game(state);
    }
}
