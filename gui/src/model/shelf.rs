//! Replacing a game or a line. Whatever is replaced goes on the shelf, from where it can be brought back.

use sower_client::Level;
use sower_record::Record;

use super::players::Players;
use super::table::{Starter, Table, Terms};
use super::{Effect, Model, words};

/// The oldest is dropped beyond this.
pub(super) const MAX_SHELVED: usize = 30;

impl Model {
    /// Makes the position shown the end of the game.
    pub(super) fn branch(&mut self) {
        if !self.table.history.is_at_end() {
            let mut line = self.table.clone();
            line.history.go_to(usize::MAX);
            self.shelve(line);
            self.table.history.cut();
        }
    }

    /// Leaves the set-up, the review and the past, so that the game goes on from the position shown.
    pub(super) fn return_to_play(&mut self) {
        self.put_tools_away();
        self.branch();
    }

    /// Keeps the move that was tried in a review, if any.
    pub(super) fn play_on(&mut self) {
        let attempt = self.open_review().and_then(|review| Some(review.attempt()?.pit));
        self.end_run_of_keys();
        self.return_to_play();
        if let Some(pit) = attempt {
            self.play(pit.into());
        }
        self.effects.push(Effect::FocusBoard);
    }

    fn shelve(&mut self, table: Table) {
        if table.is_worth_keeping() && !self.shelf.iter().any(|kept| kept.includes(&table)) {
            self.shelf.retain(|kept| !table.includes(kept));
            self.shelf.push(table);
            self.shelf.drain(..self.shelf.len().saturating_sub(MAX_SHELVED));
        }
    }

    pub(super) fn replace_table(&mut self, table: Table) {
        self.interrupt();
        self.put_tools_away();
        self.stand_in = None;
        let old = std::mem::replace(&mut self.table, table);
        self.shelve(old);
        self.shelf.retain(|kept| !self.table.includes(kept));
    }

    pub(super) fn bring_back(&mut self, index: usize) {
        if index < self.shelf.len() {
            let table = self.shelf.remove(index);
            let notice = if table.id == self.table.id { "Line brought back" } else { "Game brought back" };
            self.end_run_of_keys();
            self.replace_table(table);
            self.toast(notice.to_owned(), false);
        }
    }

    pub(super) fn start(&mut self, terms: Terms, players: Players) {
        let table = Table::fresh(terms, players, &mut self.random);
        self.replace_table(table);
        if terms.starter == Starter::CoinToss {
            self.remark = Some(format!("{} won the coin toss.", self.position().side()));
        }
    }

    /// `news`, with who starts if a coin decided that.
    pub(super) fn announce_start(&self, news: &str) -> String {
        match self.table.terms.starter {
            Starter::CoinToss => format!("{news}; {} starts", self.position().side()),
            Starter::South | Starter::North => news.to_owned(),
        }
    }

    pub(super) fn rematch(&mut self, level: Option<Level>) {
        let mut players = self.table.players.clone();
        if let Some(level) = level {
            players.set_level(level);
        }
        self.end_run_of_keys();
        self.start(self.table.terms, players);
        self.effects.push(Effect::FocusBoard);
    }

    pub(super) fn load(&mut self, record: Record) {
        let table = Table::opened(record, &self.table, &mut self.random);
        self.end_run_of_keys();
        self.replace_table(table);
    }

    pub(super) fn paste(&mut self, text: &str) {
        match Record::parse(text, self.position().rules()) {
            Ok(record) => self.load(record),
            Err(error) => {
                self.effects
                    .push(Effect::Refuse { heading: "Cannot Paste", cause: words::capitalised(&error.to_string()) });
            }
        }
    }
}
