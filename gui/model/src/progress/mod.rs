//! What the player has done: games, lessons and puzzles. Windows share it, so it changes only by a [`Change`], which
//! each window makes to its own copy and again to the file.
//!
//! These types are stored as they are, so a field may be added with a default, and none may be renamed.

mod calendar;
mod games;
mod puzzles;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sower_coach::lessons::{self, Lesson};

pub use self::calendar::{Day, Streak};
pub use self::games::{Advice, GameResult, PlayedGame, Rung};
pub use self::puzzles::{Mistake, Rating, of_the_day};

/// Beyond these limits, the oldest games and mistakes are dropped.
const MAX_GAMES: usize = 5000;
const MAX_MISTAKES: usize = 200;

/// Where a map is keyed by variant, the key is the variant's name in the protocol.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The games against Sower's engine, the latest last.
    pub games: Vec<PlayedGame>,
    pub beaten: BTreeMap<String, BTreeSet<Rung>>,
    pub lessons: BTreeSet<String>,
    /// Whether each puzzle that has been tried was solved at the first try.
    pub puzzles: BTreeMap<String, bool>,
    pub ratings: BTreeMap<String, Rating>,
    pub daily: Streak,
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Only a game's first result counts, whatever is taken back afterwards.
    Game(PlayedGame),
    Review {
        game: u64,
        accuracy: Option<u8>,
        mistakes: Vec<Mistake>,
    },
    Lesson(&'static str),
    /// Only the first try at a puzzle counts. A puzzle of a run has a variant and a difficulty, and moves the rating.
    Puzzle {
        id: String,
        is_solved: bool,
        rated: Option<(&'static str, u32)>,
    },
    Daily(Day),
    Mended(Mistake),
    Reset,
}

impl Progress {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Game(game) if self.game(game.id).is_some() => {}
            Change::Game(game) => {
                if game.ending == GameResult::Won {
                    self.beaten.entry(game.variant.clone()).or_default().insert(game.level);
                }
                push_within(&mut self.games, game, MAX_GAMES);
            }
            Change::Review { game, accuracy, mistakes } => {
                for played in self.games.iter_mut().filter(|played| played.id == game) {
                    played.accuracy = accuracy.or(played.accuracy);
                }
                for mistake in mistakes {
                    if !self.mistakes.iter().any(|known| known.is_same(&mistake)) {
                        push_within(&mut self.mistakes, mistake, MAX_MISTAKES);
                    }
                }
            }
            Change::Lesson(id) => drop(self.lessons.insert(id.to_owned())),
            Change::Puzzle { id, .. } if self.puzzles.contains_key(&id) => {}
            Change::Puzzle { id, is_solved, rated } => {
                self.puzzles.insert(id, is_solved);
                if let Some((variant, difficulty)) = rated {
                    self.ratings.entry(variant.to_owned()).or_default().update(difficulty, is_solved);
                }
            }
            Change::Daily(day) => self.daily.add(day),
            Change::Mended(mistake) => {
                self.mistakes.iter_mut().filter(|known| known.is_same(&mistake)).for_each(|known| known.mended = true);
            }
            Change::Reset => *self = Self::default(),
        }
    }

    pub fn game(&self, id: u64) -> Option<&PlayedGame> {
        self.games.iter().rfind(|game| game.id == id)
    }

    pub fn has_done(&self, lesson: &Lesson) -> bool {
        self.lessons.contains(lesson.id)
    }

    /// The first lesson that is still to do.
    pub fn next_lesson(&self) -> Option<&'static Lesson> {
        lessons::all().find(|lesson| !self.has_done(lesson))
    }
}

fn push_within<T>(list: &mut Vec<T>, item: T, most: usize) {
    list.push(item);
    list.drain(..list.len().saturating_sub(most));
}
