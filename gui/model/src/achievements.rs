//! Notes what the player achieves, and marks the end of a game.

use std::time::Duration;

use sower_coach::Verdict;
use sower_coach::puzzles::{self, Puzzle};
use sower_live::EngineChoice;
use sower_record::Review;
use sower_rules::{Outcome, Side, Variant};

use crate::board::sounds::Sound;
use crate::game::GameState;
use crate::outbox::Outbox;
use crate::progress::{Advice, Change, Day, GameResult, Mistake, PlayedGame, Progress, Rung};
use crate::{Dialog, Effect, Games, LearnPage};

#[derive(Debug, Default)]
pub(crate) struct Achievements {
    progress: Progress,
    /// How often the file has been asked for. An answer to any but the latest lacks some of this window's changes.
    requests: u64,
    /// The game's id, and the computer's side and level unless they changed during it.
    opponent: Option<(u64, Option<(Side, Rung)>)>,
    /// The game's id and its count of rewrites, its number of moves and its outcome, as they were after the last event.
    seen: Option<((u64, u64), usize, Option<Outcome>)>,
    /// The last move is made, and its stones may still be moving.
    is_end_due: bool,
    /// The game that has just been added to the progress. A second ending of it earns no advice.
    counted: Option<u64>,
    last_review: Option<Change>,
    is_first_start: bool,
    /// Today, for the puzzle of the day.
    day: Day,
    /// It chooses the next puzzle, which stays the same until an exercise begins.
    puzzle_seed: u64,
}

impl Achievements {
    pub(crate) fn new(progress: Progress, is_first_start: bool, puzzle_seed: u64) -> Self {
        Self { progress, is_first_start, puzzle_seed, ..Self::default() }
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(crate) fn day(&self) -> Day {
        self.day
    }

    pub(crate) fn set_day(&mut self, day: Day) {
        self.day = day;
    }

    pub(crate) fn next_puzzle(&self, variant: Variant) -> Option<&'static Puzzle> {
        self.progress.next_puzzle(variant, &mut fastrand::Rng::with_seed(self.puzzle_seed))
    }

    pub(crate) fn note_new_exercise(&mut self) {
        self.puzzle_seed = self.puzzle_seed.wrapping_add(1);
    }

    pub(crate) fn record(&mut self, change: Change, out: &mut Outbox) {
        self.progress.apply(change.clone());
        self.ask_for_file(Some(change), out);
    }

    fn ask_for_file(&mut self, change: Option<Change>, out: &mut Outbox) {
        self.requests += 1;
        out.push(Effect::KeepProgress(change));
    }

    pub(crate) fn adopt(&mut self, stored: Progress, answered: u64) {
        if answered == self.requests {
            self.progress = stored;
        }
    }

    /// With no `page`, it opens at the lessons while any is left, and then at the puzzles.
    pub(crate) fn open_learning(&mut self, page: Option<LearnPage>, out: &mut Outbox) {
        let usual = if self.progress.next_lesson().is_some() { LearnPage::Lessons } else { LearnPage::Puzzles };
        self.ask_for_file(None, out);
        out.push(Effect::Show(Dialog::Learn(page.unwrap_or(usual))));
    }

    pub(crate) fn is_newcomer(&self) -> bool {
        self.is_first_start && self.progress == Progress::default()
    }

    /// What to play after `state`, if it has just been counted.
    pub(crate) fn advice(&self, state: &GameState) -> Option<Advice> {
        self.progress.advice(self.counted.filter(|&id| id == state.id)?)
    }

    /// It is called after each event. A game that is opened with its result, or is given one by hand, has not just ended.
    pub(crate) fn follow_game(&mut self, games: &Games, out: &mut Outbox) {
        let state = games.current();
        let (moves, outcome) = (state.record().game().moves().len(), state.live().outcome());
        let version = (state.id, games.rewrites());
        let before = self.seen.replace((version, moves, outcome)).filter(|&(earlier, ..)| earlier == version);
        if let Some((_, earlier_moves, None)) = before
            && (moves == earlier_moves + 1 || (moves == earlier_moves && outcome.is_some()))
        {
            (self.is_first_start, self.is_end_due) = (false, outcome.is_some());
            self.note_opponent(state);
            if let Some(outcome) = outcome {
                self.count_game(state, outcome, games.today(), out);
            }
        }
    }

    /// Notes who the opponent is at a move. A result counts only against one level, from the first move to the last.
    fn note_opponent(&mut self, state: &GameState) {
        let (players, seat) = (state.players(), state.players().seat(state.players().computer));
        let counts = players.is_one_player() && seat.engine == EngineChoice::Own && !state.is_set_up();
        let now = counts.then(|| (players.computer, seat.level.into()));
        // The first turn is left out, since the computer may start before the player has chosen a level.
        let is_under_way = state.cursor().line().turns().nth(1).is_some();
        match &mut self.opponent {
            Some((id, opponent)) if *id == state.id && is_under_way => drop(opponent.take_if(|was| Some(*was) != now)),
            noted => *noted = Some((state.id, now)),
        }
    }

    fn count_game(&mut self, state: &GameState, outcome: Outcome, today: Option<&str>, out: &mut Outbox) {
        let id = state.id;
        let opponent = self.opponent.and_then(|(_, opponent)| opponent).filter(|_| self.progress.game(id).is_none());
        self.counted = opponent.map(|_| id);
        if let Some((computer, level)) = opponent {
            let ending = match outcome {
                Outcome::Draw => GameResult::Drawn,
                Outcome::Win(side) if side == computer => GameResult::Lost,
                Outcome::Win(_) => GameResult::Won,
            };
            let (date, variant) = (today.map(str::to_owned), state.position().rules().variant.name().to_owned());
            self.record(Change::Game(PlayedGame { id, date, variant, level, ending, accuracy: None }), out);
        }
    }

    /// Sounds the end of a game, once its last stones are still. `state` is `None` while a lesson hides the game.
    pub(crate) fn announce_end(&mut self, state: Option<&GameState>, speed: Option<f64>, out: &mut Outbox) {
        let (true, Some(state)) = (std::mem::take(&mut self.is_end_due), state) else { return };
        let is_at_this_board =
            |side| state.is_you(side) || (!state.is_phone && state.afar().is_none() && state.players().is_human(side));
        match state.live().outcome() {
            Some(Outcome::Win(side)) if is_at_this_board(side) => out.celebrate(speed),
            Some(_) => out.push(Effect::Sound(vec![(Duration::ZERO, Sound::End)])),
            None => {}
        }
    }

    /// Takes the player's accuracy and proven mistakes from a review of `state`, as it finds them.
    pub(crate) fn follow_review(&mut self, state: &GameState, review: &Review, verdicts: &[Verdict], out: &mut Outbox) {
        let Some(side) = Side::BOTH.into_iter().find(|&side| state.is_you(side)) else { return };
        let mistakes = puzzles::from_review(review, side).into_iter().filter_map(|(position, played, value)| {
            let ply = review.game().positions().iter().position(|&known| known == position)?;
            let best = review.best_line(ply).first().copied().filter(|best| best.pit().is_some())?;
            Some(Mistake::new(position, played, best, value))
        });
        let is_whole = state.live().outcome().is_some()
            && review.game() == state.record().game()
            && verdicts.iter().all(|made| made.reviewed.cost.is_some());
        let accuracy = sower_coach::accuracy(review, side).filter(|_| is_whole).map(|accuracy| accuracy.percent);
        let change = Change::Review { game: state.id, accuracy, mistakes: mistakes.collect() };
        if self.last_review.replace(change.clone()).as_ref() != Some(&change) {
            self.record(change, out);
        }
    }
}
