//! A lesson or a puzzle on the board. It has a game of its own, so the player's game waits as they left it.

mod card;

use sower_coach::LEAST_MISTAKE;
use sower_coach::lessons::{Lesson, Task};
use sower_coach::puzzles::Puzzle;
use sower_protocol::Score;
use sower_rules::{Game, Move, Position, Side, Variant};

pub(crate) use self::card::{Card, Tone};
use super::progress::{Day, Mistake};

/// What the player can ask to practise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    Lesson(&'static Lesson),
    Daily,
    Run(Variant),
    Mistakes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Exercise {
    Task {
        lesson: &'static Lesson,
        index: usize,
    },
    Daily(&'static Puzzle, Day),
    /// With the player's rating before it.
    Run(&'static Puzzle, u32),
    Mistake(Mistake),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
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
pub(super) enum Try {
    Right,
    /// It was played in the position that the game is back at, or is about to be.
    Wrong(Position, Move),
    /// Not the solution, but as good: by proof, or by an estimate.
    Equal {
        is_proven: bool,
    },
}

#[derive(Debug)]
pub(crate) struct Practice {
    pub(super) exercise: Exercise,
    pub(super) game: Game,
    pub(super) stage: Stage,
    pub(super) last_try: Option<Try>,
    pub(super) shows_hint: bool,
    /// There has been no wrong try, and no help.
    pub(super) is_flawless: bool,
    solutions: Vec<Vec<Move>>,
}

impl Practice {
    pub(super) fn new(exercise: Exercise) -> Option<Self> {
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
        Some(Self { exercise, game, stage, last_try: None, shows_hint: false, is_flawless: true, solutions })
    }

    /// The side that the player has.
    pub(super) fn side(&self) -> Side {
        self.game.start().side()
    }

    fn task(&self) -> Option<(&'static Lesson, &'static Task)> {
        if let Exercise::Task { lesson, index } = self.exercise { Some((lesson, &lesson.tasks[index])) } else { None }
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Solved | Stage::Shown)
    }

    pub(super) fn is_solved(&self) -> bool {
        self.solutions.iter().any(|solution| solution == self.game.moves())
    }

    /// The next move of a solution that the moves so far are the start of.
    pub(super) fn next_move(&self) -> Option<Move> {
        self.solutions.iter().find_map(|solution| solution.strip_prefix(self.game.moves())?.first().copied())
    }

    /// Whether a move that is in no solution may still be as good. Only for a mistake is just one solution known.
    pub(super) fn is_in_doubt(&self) -> bool {
        let Exercise::Mistake(mistake) = &self.exercise else { return false };
        mistake.moves().is_some_and(|(_, played, _)| self.game.moves() != [played])
    }

    /// What the move that is being checked comes to, if `value` is the mover's in the position that it led to.
    pub(super) fn weigh(&self, value: Score) -> Option<Try> {
        let Exercise::Mistake(mistake) = &self.exercise else { return None };
        let own = if self.game.position().side() == self.side() { value } else { -value };
        let is_as_good = f64::from(mistake.value().0) - own.stones() < LEAST_MISTAKE;
        is_as_good.then_some(Try::Equal { is_proven: value.is_exact() })
    }

    /// The game whose value the analyst is wanted for.
    pub(super) fn to_analyse(&self) -> Option<&Game> {
        (self.stage == Stage::Checking).then_some(&self.game)
    }
}
