//! The course of a lesson or a puzzle: a move is tried, sown, judged, and taken back if it was wrong.

use std::time::Duration;

use sower_protocol::Score;
use sower_rules::{Move, Side};

use super::{Exercise, Practice, Stage, Try};
use crate::Ticket;
use crate::achievements::Achievements;
use crate::board::pace;
use crate::commands::Command;
use crate::outbox::Outbox;
use crate::phase::{Phase, may_choose};
use crate::progress::Change;

/// Long enough to see where a wrong move ended.
const REFUTATION: Duration = Duration::from_millis(1300);

impl Practice {
    /// Commands that would act on the hidden game are off, except those that replace it.
    pub(crate) fn allows(&self, command: Command) -> bool {
        match command {
            Command::Hint => self.stage == Stage::Asking && !self.shows_hint,
            Command::ShowSolution => !self.is_over() && self.stage != Stage::Showing,
            Command::NextExercise => self.is_over(),
            Command::PlayBeginner => self.is_over() && self.ends_the_rules(),
            Command::NewGame
            | Command::MyGames
            | Command::ChooseGame
            | Command::PlayFriend
            | Command::Open
            | Command::Paste
            | Command::CopyPosition
            | Command::Learn
            | Command::Progress
            | Command::Preferences
            | Command::SimpleDisplay
            | Command::Help
            | Command::Shortcuts
            | Command::About
            | Command::RestartEngine => true,
            _ => matches!(command, Command::Close | Command::Escape | Command::Quit),
        }
    }

    pub(crate) fn show_hint(&mut self, achievements: &mut Achievements, out: &mut Outbox) {
        self.shows_hint = true;
        self.note_flaw(achievements, out);
    }

    pub(crate) fn show_solution(&mut self, achievements: &mut Achievements, out: &mut Outbox) {
        if !self.is_solved() && self.next_move().is_none() {
            self.game.undo();
        }
        (self.stage, self.shows_hint, self.last_try) = (Stage::Showing, false, None);
        self.note_flaw(achievements, out);
        self.phase.rest(pace::MARK, out);
    }

    /// Ends an animation at once, and says whether there was one.
    pub(crate) fn hurry(&mut self, out: &mut Outbox) -> bool {
        self.phase.end_sowing(out)
    }

    pub(crate) fn elapse(&mut self, elapsed: Ticket) {
        self.phase.elapse(elapsed);
    }

    /// The player chooses one of `side`'s moves.
    pub(crate) fn choose(&mut self, side: Side, chosen: Move, speed: Option<f64>, out: &mut Outbox) {
        if self.stage == Stage::Refuted {
            self.phase = Phase::Idle;
        } else if self.stage == Stage::Asking && may_choose(self.game.position(), side, chosen, out) {
            (self.stage, self.shows_hint) = (Stage::Tried, false);
            self.sow(chosen, speed, out);
        }
    }

    /// Says whether the move is animated.
    fn sow(&mut self, played: Move, speed: Option<f64>, out: &mut Outbox) -> bool {
        let sowing = played.pit().and_then(|pit| self.game.sowing(pit).ok());
        self.game.play(played).is_ok() && self.phase.animate(sowing, speed, out)
    }

    /// Takes the next step that is not the player's, once the board is still. `value` is the analyst's, if it has one.
    pub(crate) fn update(
        &mut self,
        value: Option<Score>,
        speed: Option<f64>,
        achievements: &mut Achievements,
        out: &mut Outbox,
    ) {
        let position = self.game.position();
        let value = position.is_over().then(|| Score::Exact(position.lead(position.side()))).or(value);
        match (self.stage, self.next_move(), value.map(|value| self.weigh(value))) {
            _ if !matches!(self.phase, Phase::Idle) => {}
            (Stage::Tried, ..) if self.is_solved() => self.finish(Some(Try::Right), speed, achievements, out),
            (Stage::Tried, Some(_), _) => (self.stage, self.last_try) = (Stage::Asking, Some(Try::Right)),
            (Stage::Tried, _, None) if self.is_in_doubt() => self.stage = Stage::Checking,
            (Stage::Tried | Stage::Checking, _, Some(as_good @ Some(_))) => {
                self.finish(as_good, speed, achievements, out);
            }
            (Stage::Tried, ..) | (Stage::Checking, _, Some(_)) => {
                let mut before = self.game.clone();
                (self.stage, self.last_try) =
                    (Stage::Refuted, before.undo().map(|tried| Try::Wrong(*before.position(), tried)));
                self.note_flaw(achievements, out);
                self.phase.rest(REFUTATION, out);
            }
            (Stage::Refuted, ..) => {
                self.game.undo();
                self.stage = Stage::Asking;
            }
            (Stage::Showing, next, _) => {
                match next.filter(|_| !self.is_solved()).map(|next| self.sow(next, speed, out)) {
                    Some(true) => {}
                    Some(false) => self.phase.rest(pace::AUTOPLAY_REST, out),
                    None => self.finish(None, speed, achievements, out),
                }
            }
            _ => {}
        }
    }

    /// A puzzle is failed at the first wrong try or help, so that the player can't protect their rating by leaving it.
    fn note_flaw(&mut self, achievements: &mut Achievements, out: &mut Outbox) {
        if std::mem::take(&mut self.is_flawless) {
            self.note_puzzle(false, achievements, out);
        }
    }

    fn note_puzzle(&self, is_solved: bool, achievements: &mut Achievements, out: &mut Outbox) {
        let (Exercise::Daily(puzzle, _) | Exercise::Run(puzzle, _)) = self.exercise else { return };
        let rated = matches!(self.exercise, Exercise::Run(..))
            .then_some((puzzle.start.rules().variant.name(), puzzle.difficulty));
        achievements.record(Change::Puzzle { id: puzzle.id(), is_solved, rated }, out);
    }

    /// `last_try` is `None` if the player asked for the solution.
    fn finish(&mut self, last_try: Option<Try>, speed: Option<f64>, achievements: &mut Achievements, out: &mut Outbox) {
        (self.stage, self.last_try) = (if last_try.is_some() { Stage::Solved } else { Stage::Shown }, last_try);
        let achieved = match &self.exercise {
            Exercise::Task { lesson, index } => (index + 1 == lesson.tasks.len()).then_some(Change::Lesson(lesson.id)),
            Exercise::Daily(_, day) => last_try.map(|_| Change::Daily(*day)),
            Exercise::Mistake(mistake) => self.is_flawless.then(|| Change::Mended(mistake.clone())),
            Exercise::Run(..) => None,
        };
        if self.is_flawless {
            self.note_puzzle(true, achievements, out);
        }
        if let Some(change) = achieved {
            achievements.record(change, out);
            out.celebrate(speed);
        }
    }
}
