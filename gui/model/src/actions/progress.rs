//! Notes what the player achieves, and marks the end of a game.

use std::time::Duration;

use sower_coach::puzzles;
use sower_record::EarlyEnd;
use sower_rules::{Outcome, Side};

use crate::model::commands::Command;

use crate::model::progress::{Advice, Change, Ending, Mistake, PlayedGame, Progress, Tracker};
use crate::model::view::sounds::{Sound, Track};
use crate::model::{Dialog, Effect, LearnPage, Model, Phase};

#[derive(Debug, Default)]
pub(in crate::model) struct Achievements {
    progress: Progress,
    /// How often the file has been asked for. An answer to any but the latest lacks some of this window's changes.
    requests: u64,
    tracker: Tracker,
    /// The game's id, its number of moves and its outcome, as they were after the last event.
    seen: Option<(u64, usize, Option<Outcome>)>,
    /// The last move is made, and its stones may still be moving.
    is_end_due: bool,
    /// The game that has just been added to the progress. A second ending of it earns no advice.
    counted: Option<u64>,
    last_review: Option<Change>,
    is_first_start: bool,
}

impl Model {
    /// `is_first_start` says that there was no game to resume.
    pub(crate) fn with_progress(self, progress: Progress, is_first_start: bool) -> Self {
        Self { achievements: Achievements { progress, is_first_start, ..Achievements::default() }, ..self }
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.achievements.progress
    }

    pub(crate) fn record_progress(&mut self, change: Change) {
        self.achievements.progress.apply(change.clone());
        self.ask_for_progress(Some(change));
    }

    fn ask_for_progress(&mut self, change: Option<Change>) {
        self.achievements.requests += 1;
        self.out.push(Effect::KeepProgress(change));
    }

    pub(crate) fn adopt_progress(&mut self, stored: Progress, answered: u64) {
        if answered == self.achievements.requests {
            self.achievements.progress = stored;
        }
    }

    pub(crate) fn open_learning(&mut self, page: LearnPage) {
        self.ask_for_progress(None);
        self.out.push(Effect::Show(Dialog::Learn(page)));
    }

    pub(crate) fn offers_lessons(&self) -> bool {
        self.achievements.is_first_start && *self.progress() == Progress::default() && !self.state().is_worth_keeping()
    }

    /// What to say of the next level after the game on the board, and the command that leads to it.
    pub(crate) fn next_level_advice(&self) -> Option<(String, Command)> {
        let advice = self.progress().advice(self.achievements.counted.filter(|&id| id == self.state().id)?)?;
        let players = &self.state().players;
        let (next, command) = match advice {
            Advice::Harder { .. } => (self.harder(), Command::Harder),
            Advice::Easier => (players.easier(), Command::Easier),
        };
        Some((advice.text(next), if next.is_some() { command } else { Command::Rematch }))
    }

    /// Of the game itself, whichever position or variation is shown.
    pub(crate) fn final_outcome(&self) -> Option<Outcome> {
        let record = self.state().history.record();
        record.game().position().outcome().or(record.early_end().map(EarlyEnd::outcome))
    }

    /// After each event. A game that is opened or brought back with its result has not just ended.
    pub(crate) fn follow_game(&mut self) {
        let (state, outcome) = (&self.games.current, self.final_outcome());
        let moves = state.history.record().game().moves().len();
        let before = self.achievements.seen.replace((state.id, moves, outcome)).filter(|&(id, ..)| id == state.id);
        if let Some((_, earlier_moves, None)) = before
            && (moves == earlier_moves + 1 || (moves == earlier_moves && outcome.is_some()))
        {
            self.achievements.is_first_start = false;
            self.achievements.tracker.note_move(state);
            self.achievements.is_end_due = outcome.is_some();
            if let Some(outcome) = outcome {
                self.count_game(outcome);
            }
        }
        if !matches!(self.phase, Phase::Sowing { .. }) && std::mem::take(&mut self.achievements.is_end_due) {
            match outcome.filter(|_| self.practice().is_none()) {
                Some(Outcome::Win(side)) if self.is_own(side) => self.celebrate(),
                Some(_) => self.sound(vec![(Duration::ZERO, Sound::End)]),
                None => {}
            }
        }
    }

    /// Whether a person at this board plays `side`.
    fn is_own(&self, side: Side) -> bool {
        self.state().is_you(side) || (!self.state().is_phone && self.state().players.is_human(side))
    }

    fn count_game(&mut self, outcome: Outcome) {
        let id = self.state().id;
        let opponent = self.achievements.tracker.opponent(id).filter(|_| self.progress().game(id).is_none());
        self.achievements.counted = opponent.map(|_| id);
        if let Some((computer, level)) = opponent {
            let ending = match outcome {
                Outcome::Draw => Ending::Drawn,
                Outcome::Win(side) if side == computer => Ending::Lost,
                Outcome::Win(_) => Ending::Won,
            };
            let (date, variant) = (self.games.today.clone(), self.position().rules().variant.name().to_owned());
            self.record_progress(Change::Game(PlayedGame { id, date, variant, level, ending, accuracy: None }));
        }
    }

    /// Takes the player's accuracy and proven mistakes from the open review, as it finds them.
    pub(crate) fn follow_review(&mut self) {
        let side = Side::BOTH.into_iter().find(|&side| self.state().is_you(side));
        let Some((running, side)) = self.open_review().zip(side) else { return };
        let review = running.findings();
        let mistakes = puzzles::from_review(review, side).into_iter().filter_map(|(position, played, value)| {
            let ply = review.game().positions().iter().position(|&known| known == position)?;
            let best = review.best_line(ply).first().copied().filter(|best| best.pit().is_some())?;
            Some(Mistake::new(position, played, best, value))
        });
        let is_whole = self.final_outcome().is_some()
            && review.game() == self.state().history.record().game()
            && running.verdicts().iter().all(|made| made.reviewed.cost.is_some());
        let accuracy = sower_coach::accuracy(review, side).filter(|_| is_whole).map(|accuracy| accuracy.percent);
        let change = Change::Review { game: self.state().id, accuracy, mistakes: mistakes.collect() };
        if self.achievements.last_review.replace(change.clone()).as_ref() != Some(&change) {
            self.record_progress(change);
        }
    }

    pub(super) fn celebrate(&mut self) {
        self.sound(vec![(Duration::ZERO, Sound::Win)]);
        if self.speed().is_some() {
            self.out.push(Effect::Celebrate);
        }
    }

    pub(crate) fn sound(&mut self, track: Track) {
        if self.preferences.feel.has_sound {
            self.out.push(Effect::Sound(track));
        }
    }
}
