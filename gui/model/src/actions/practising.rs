//! The course of a lesson or a puzzle: a move is tried, sown, judged, and taken back if it was wrong.

use std::time::Duration;

use sower_coach::lessons;
use sower_protocol::Score;
use sower_rules::{Fen, Move, Side};
use sower_text::tr;

use crate::model::commands::Command;
use crate::model::practice::{Course, Exercise, Practice, Stage, Try};
use crate::model::progress::{self, Change};
use crate::model::view::notation::MoveNames;
use crate::model::view::{pace, words};
use crate::model::{Effect, LearnPage, Mode, Model, Phase};

/// Long enough to see where a wrong move ended.
const REFUTATION: Duration = Duration::from_millis(1300);

impl Model {
    pub(crate) fn practice(&self) -> Option<&Practice> {
        if let Mode::Practising(practice) = &self.mode { Some(practice) } else { None }
    }

    fn practice_mut(&mut self) -> Option<&mut Practice> {
        if let Mode::Practising(practice) = &mut self.mode { Some(practice) } else { None }
    }

    pub(crate) fn practise(&mut self, course: Course) {
        let exercise = match course {
            Course::Lesson(lesson) => Some(Exercise::Task { lesson, index: 0 }),
            Course::Daily => progress::of_the_day(self.day).map(|puzzle| Exercise::Daily(puzzle, self.day)),
            Course::Run(variant) => self.run_puzzle(variant),
            Course::Mistakes => self.progress().next_mistake(None).cloned().map(Exercise::Mistake),
        };
        if let Some(exercise) = exercise {
            self.begin(exercise);
        }
    }

    /// Until the progress changes, it is the same one however often it is asked for.
    fn run_puzzle(&self, variant: sower_rules::Variant) -> Option<Exercise> {
        let puzzle = self.progress().next_puzzle(variant, &mut self.random.clone())?;
        Some(Exercise::Run(puzzle, self.progress().rating(variant)))
    }

    fn begin(&mut self, exercise: Exercise) {
        if let Some(practice) = Practice::new(exercise) {
            while self.leave_mode() {}
            self.interrupt();
            self.end_run_of_keys();
            self.random.u8(..);
            self.mode = Mode::Practising(Box::new(practice));
            self.out.push(Effect::FocusBoard);
        }
    }

    pub(crate) fn leave_practice(&mut self) {
        (self.mode, self.phase) = (Mode::default(), Phase::Idle);
        self.out.push(Effect::FocusBoard);
    }

    pub(in crate::model) fn next_exercise(&self) -> Option<Exercise> {
        match &self.practice()?.exercise {
            &Exercise::Task { lesson, index } if index + 1 < lesson.tasks.len() => {
                Some(Exercise::Task { lesson, index: index + 1 })
            }
            Exercise::Task { lesson, .. } => lessons::all()
                .skip_while(|other| other != lesson)
                .nth(1)
                .map(|lesson| Exercise::Task { lesson, index: 0 }),
            Exercise::Daily(puzzle, _) | Exercise::Run(puzzle, _) => self.run_puzzle(puzzle.start.rules().variant),
            Exercise::Mistake(last) => self.progress().next_mistake(Some(last)).cloned().map(Exercise::Mistake),
        }
    }

    /// Whatever would act on the hidden game is off, but for replacing it.
    pub(super) fn practice_allows(practice: &Practice, command: Command) -> bool {
        match command {
            Command::Hint => practice.stage == Stage::Asking && !practice.shows_hint,
            Command::ShowSolution => !practice.is_over() && practice.stage != Stage::Showing,
            Command::NextExercise => practice.is_over(),
            Command::NewGame
            | Command::ChooseGame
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

    /// Carries out a command that has a meaning of its own here, and says whether it has.
    pub(super) fn perform_in_practice(&mut self, command: Command) -> bool {
        let Some(practice) = self.practice_mut() else { return false };
        match command {
            Command::Hint => {
                practice.shows_hint = true;
                self.note_flaw();
            }
            Command::ShowSolution => {
                if !practice.is_solved() && practice.next_move().is_none() {
                    practice.game.undo();
                }
                (practice.stage, practice.shows_hint, practice.last_try) = (Stage::Showing, false, None);
                self.note_flaw();
                self.rest(pace::MARK);
            }
            Command::NextExercise => self.go_on(),
            Command::CopyPosition => {
                let fen = Fen::from(practice.game.position()).to_string();
                self.copy(fen, tr!("Position copied"));
            }
            _ => return false,
        }
        true
    }

    fn go_on(&mut self) {
        if let Some(next) = self.next_exercise() {
            return self.begin(next);
        }
        let was_lesson = self.practice().is_some_and(|practice| matches!(practice.exercise, Exercise::Task { .. }));
        self.leave_practice();
        self.open_learning(if was_lesson { LearnPage::Lessons } else { LearnPage::Puzzles });
    }

    /// The player chooses one of `side`'s moves.
    pub(super) fn try_move(&mut self, side: Side, chosen: Move) {
        if self.hurry() {
            return;
        }
        let Some(practice) = self.practice_mut() else { return };
        let position = *practice.game.position();
        match (practice.stage, position.judge(chosen)) {
            (Stage::Refuted, _) => self.phase = Phase::Idle,
            (Stage::Asking, _) if side != practice.side() => {
                self.out.remark =
                    Some(tr!("That pit is {side}’s, and {mover} is to move.", side, mover = side.opponent()));
            }
            (Stage::Asking, Err(illegal)) => self.out.remark = Some(words::illegal(illegal, MoveNames::at(&position))),
            (Stage::Asking, Ok(())) => {
                (practice.stage, practice.shows_hint) = (Stage::Tried, false);
                self.sow_in_practice(chosen);
            }
            _ => {}
        }
    }

    fn sow_in_practice(&mut self, played: Move) {
        let Some(Practice { game, .. }) = self.practice_mut() else { return };
        let sowing = played.pit().and_then(|pit| game.sowing(pit).ok());
        if game.play(played).is_ok() {
            self.animate(sowing);
        }
    }

    fn rest(&mut self, time: Duration) {
        self.phase = Phase::Resting { ticket: self.out.wait(time) };
    }

    /// Takes the next step that is not the player's, once the board is still.
    pub(crate) fn direct_practice(&mut self) {
        let value = self.analyst.analysis().and_then(|analysis| Some(analysis.score()?.0));
        let is_still = matches!(self.phase, Phase::Idle);
        let Some(practice) = self.practice_mut().filter(|_| is_still) else { return };
        let position = *practice.game.position();
        let final_value = position.is_over().then(|| Score::Exact(position.lead(position.side())));
        match (practice.stage, practice.next_move(), final_value.or(value)) {
            (Stage::Tried, ..) if practice.is_solved() => self.finish(Some(Try::Right)),
            (Stage::Tried, Some(_), _) => (practice.stage, practice.last_try) = (Stage::Asking, Some(Try::Right)),
            (Stage::Tried, _, None) if practice.is_in_doubt() => practice.stage = Stage::Checking,
            (Stage::Tried | Stage::Checking, _, Some(value)) if practice.weigh(value).is_some() => {
                let weighed = practice.weigh(value);
                self.finish(weighed);
            }
            (Stage::Tried, ..) | (Stage::Checking, _, Some(_)) => self.refute(),
            (Stage::Refuted, ..) => {
                practice.game.undo();
                practice.stage = Stage::Asking;
            }
            (Stage::Showing, Some(next), _) if !practice.is_solved() => {
                self.sow_in_practice(next);
                if matches!(self.phase, Phase::Idle) {
                    self.rest(pace::AUTOPLAY_REST);
                }
            }
            (Stage::Showing, ..) => self.finish(None),
            _ => {}
        }
    }

    fn refute(&mut self) {
        let Some(practice) = self.practice_mut() else { return };
        let mut before = practice.game.clone();
        practice.last_try = before.undo().map(|tried| Try::Wrong(*before.position(), tried));
        practice.stage = Stage::Refuted;
        self.note_flaw();
        self.rest(REFUTATION);
    }

    /// A puzzle is failed at the first wrong try or help, so that leaving it then saves no rating.
    fn note_flaw(&mut self) {
        if self.practice_mut().is_some_and(|practice| std::mem::take(&mut practice.is_flawless)) {
            self.note_puzzle(false);
        }
    }

    fn note_puzzle(&mut self, is_solved: bool) {
        let (puzzle, is_rated) = match self.practice().map(|practice| &practice.exercise) {
            Some(&Exercise::Daily(puzzle, _)) => (puzzle, false),
            Some(&Exercise::Run(puzzle, _)) => (puzzle, true),
            _ => return,
        };
        let rated = is_rated.then_some((puzzle.start.rules().variant.name(), puzzle.difficulty));
        self.record_progress(Change::Puzzle { id: puzzle.id(), is_solved, rated });
    }

    /// With no try, the solution was shown.
    fn finish(&mut self, last_try: Option<Try>) {
        let Some(practice) = self.practice_mut() else { return };
        (practice.stage, practice.last_try) = (if last_try.is_some() { Stage::Solved } else { Stage::Shown }, last_try);
        let is_flawless = practice.is_flawless;
        let achieved = match &practice.exercise {
            Exercise::Task { lesson, index } => (index + 1 == lesson.tasks.len()).then_some(Change::Lesson(lesson.id)),
            Exercise::Daily(_, day) => last_try.map(|_| Change::Daily(*day)),
            Exercise::Mistake(mistake) => is_flawless.then(|| Change::Mended(mistake.clone())),
            Exercise::Run(..) => None,
        };
        if is_flawless {
            self.note_puzzle(true);
        }
        if let Some(change) = achieved {
            self.record_progress(change);
            self.celebrate();
        }
    }
}
