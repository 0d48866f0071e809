//! A lesson or a puzzle on the board. It has a game of its own, so the player's game waits as they left it.

mod course;
mod exercise;

use sower_coach::LEAST_MISTAKE;
use sower_coach::lessons::{CHAPTERS, Lesson, Task};
use sower_protocol::Score;
use sower_rules::{Game, Move, Position, Side};

pub use self::exercise::Course;
pub(crate) use self::exercise::Exercise;
use crate::phase::Phase;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Asking,
    /// The player's move is judged once the board is still.
    Tried,
    /// Only the analyst can tell whether the move is as good as the solution.
    Checking,
    /// A wrong move stays on the board for a moment, and is then taken back.
    Refuted,
    /// The solution is being played for the player.
    Showing,
    Solved,
    Shown,
}

/// What the last try came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Try {
    Right,
    /// The wrong move and the position before it, to which the game has returned or is about to return.
    Wrong(Position, Move),
    /// Not the solution, but as good: by proof, or by an estimate.
    Equal {
        is_proven: bool,
    },
}

#[derive(Debug)]
pub struct Practice {
    exercise: Exercise,
    game: Game,
    phase: Phase,
    stage: Stage,
    last_try: Option<Try>,
    shows_hint: bool,
    /// There has been no wrong try, and no help.
    is_flawless: bool,
    solutions: Vec<Vec<Move>>,
}

impl Practice {
    pub(crate) fn new(exercise: Exercise) -> Option<Self> {
        let (start, solutions) = match &exercise {
            Exercise::Task { lesson, index } => {
                let task = lesson.tasks.get(*index)?;
                (lesson.start(task), lesson.solutions(task))
            }
            Exercise::Daily(puzzle, _) | Exercise::Run(puzzle, _) => {
                (puzzle.start, puzzle.solutions().map(<[Move]>::to_vec).collect())
            }
            Exercise::Mistake(mistake) => mistake.moves().map(|(start, _, best)| (start, vec![vec![best]]))?,
        };
        let (game, stage) = (Game::new(start), Stage::Asking);
        Some(Self {
            exercise,
            game,
            phase: Phase::Idle,
            stage,
            last_try: None,
            shows_hint: false,
            is_flawless: true,
            solutions,
        })
    }

    pub(crate) fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn phase(&self) -> &Phase {
        &self.phase
    }

    pub(crate) fn stage(&self) -> Stage {
        self.stage
    }

    pub(crate) fn last_try(&self) -> Option<Try> {
        self.last_try
    }

    pub(crate) fn shows_hint(&self) -> bool {
        self.shows_hint
    }

    /// The side that the player has.
    pub(crate) fn side(&self) -> Side {
        self.game.start().side()
    }

    pub(crate) fn task(&self) -> Option<(&'static Lesson, &'static Task)> {
        if let Exercise::Task { lesson, index } = self.exercise { Some((lesson, &lesson.tasks[index])) } else { None }
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Solved | Stage::Shown)
    }

    /// Whether it is the last task of the last lesson on the rules, after which the player is ready for a game.
    fn ends_the_rules(&self) -> bool {
        let is_last =
            |lesson: &Lesson, index| CHAPTERS[0].lessons.last() == Some(lesson) && index + 1 == lesson.tasks.len();
        matches!(self.exercise, Exercise::Task { lesson, index } if is_last(lesson, index))
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.solutions.iter().any(|solution| solution == self.game.moves())
    }

    /// The next move of a solution that the moves so far are the start of.
    pub(crate) fn next_move(&self) -> Option<Move> {
        self.solutions.iter().find_map(|solution| solution.strip_prefix(self.game.moves())?.first().copied())
    }

    /// Whether a move that is in no solution may still be as good. That can happen only when a mistake is practised,
    /// since just one of its solutions is known.
    pub(crate) fn is_in_doubt(&self) -> bool {
        let Exercise::Mistake(mistake) = &self.exercise else { return false };
        mistake.moves().is_some_and(|(_, played, _)| self.game.moves() != [played])
    }

    /// What the move that is being checked comes to, if `value` is the mover's in the position that it led to.
    pub(crate) fn weigh(&self, value: Score) -> Option<Try> {
        let Exercise::Mistake(mistake) = &self.exercise else { return None };
        let own = if self.game.position().side() == self.side() { value } else { -value };
        let is_as_good = f64::from(mistake.value().0) - own.stones() < LEAST_MISTAKE;
        is_as_good.then_some(Try::Equal { is_proven: value.is_exact() })
    }

    /// The game whose value the analyst is wanted for.
    pub(crate) fn to_analyse(&self) -> Option<&Game> {
        (self.stage == Stage::Checking).then_some(&self.game)
    }
}
