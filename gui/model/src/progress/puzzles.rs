//! The player's rating, which puzzle comes next, and their own mistakes as puzzles.

use serde::{Deserialize, Serialize};
use sower_coach::puzzles::{self, Puzzle};
use sower_record::Record;
use sower_rules::{Game, Margin, Move, Pit, Position, Variant};

use super::{Day, Progress};

const FIRST_RATING: u32 = 800;
/// The most that one puzzle moves a rating: while it is new, so that it soon finds its place, and afterwards.
const STEPS: [f64; 2] = [96.0, 32.0];
const NEW_FOR: u32 = 12;
/// The next puzzle is drawn from so many of those nearest to the rating.
const NEAREST: usize = 10;
/// The puzzle of the day is for everyone, so it is neither trivial nor among the hardest.
const DAILY_DIFFICULTY: std::ops::Range<u32> = 800..1700;
/// A prime above the number of puzzles, so that the days go through them all, in no order of difficulty.
const DAILY_STRIDE: u64 = 1_000_003;

/// On the scale of the puzzles' difficulties, by Elo's rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub points: u32,
    tries: u32,
}

impl Default for Rating {
    fn default() -> Self {
        Self { points: FIRST_RATING, tries: 0 }
    }
}

impl Rating {
    pub(super) fn update(&mut self, difficulty: u32, is_solved: bool) {
        let expected = 1.0 / (1.0 + 10f64.powf((f64::from(difficulty) - f64::from(self.points)) / 400.0));
        let change = STEPS[usize::from(self.tries >= NEW_FOR)] * (f64::from(is_solved) - expected);
        *self = Self { points: (f64::from(self.points) + change).round() as u32, tries: self.tries.saturating_add(1) };
    }
}

/// A position in which the player is proven to have lost stones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// As a record with no moves, which names the rules too.
    position: String,
    played: usize,
    best: usize,
    /// The player's final margin with best play.
    value: i32,
    /// It has since been solved at the first try.
    pub mended: bool,
}

impl Mistake {
    pub fn new(position: Position, played: Move, best: Move, value: Margin) -> Self {
        let position = Record::new(Game::new(position)).to_string();
        Self { position, played: played.number(), best: best.number(), value: value.0, mended: false }
    }

    /// The texts may differ, since a stored one can be of an earlier format.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.start() == other.start()
    }

    fn start(&self) -> Option<Position> {
        Some(*self.position.parse::<Record>().ok()?.game().start())
    }

    pub fn value(&self) -> Margin {
        Margin(self.value)
    }

    /// The position, the move played and the best. A file that has been edited may hold a mistake with none.
    pub fn moves(&self) -> Option<(Position, Move, Move)> {
        let position = self.start()?;
        let legal = |number| Pit::from_number(number).map(Move::Sow).filter(|&sown| position.judge(sown).is_ok());
        Some((position, legal(self.played)?, legal(self.best)?))
    }
}

/// Each game has a puzzle of the day, which is the same for every player.
pub fn of_the_day(variant: Variant, day: Day) -> Option<&'static Puzzle> {
    let suited: Vec<_> = of_game(variant).filter(|puzzle| DAILY_DIFFICULTY.contains(&puzzle.difficulty)).collect();
    Some(suited[(u64::from(day) * DAILY_STRIDE).checked_rem(suited.len() as u64)? as usize])
}

fn of_game(variant: Variant) -> impl Iterator<Item = &'static Puzzle> {
    puzzles::shipped().iter().filter(move |puzzle| puzzle.start.rules().variant == variant)
}

impl Progress {
    pub fn rating(&self, variant: Variant) -> u32 {
        self.ratings.get(variant.name()).copied().unwrap_or_default().points
    }

    /// A new one near the player's rating, or an old one once they have tried them all.
    pub fn next_puzzle(&self, variant: Variant, random: &mut fastrand::Rng) -> Option<&'static Puzzle> {
        let rating = self.rating(variant);
        let mut near: Vec<_> = of_game(variant).collect();
        near.sort_by_key(|puzzle| puzzle.difficulty.abs_diff(rating));
        let untried = near.iter().copied().filter(|puzzle| !self.puzzles.contains_key(&puzzle.id()));
        random.choice(untried.take(NEAREST).collect::<Vec<_>>()).or_else(|| random.choice(near))
    }

    /// Those still to mend, the latest first.
    pub fn open_mistakes(&self) -> impl Iterator<Item = &Mistake> + Clone {
        self.mistakes.iter().rev().filter(|mistake| !mistake.mended && mistake.moves().is_some())
    }

    /// The open mistake after `last`, going round to the first. It is never `last` itself.
    pub fn next_mistake(&self, last: Option<&Mistake>) -> Option<&Mistake> {
        let is_other = |mistake: &&Mistake| last.is_none_or(|last| !last.is_same(mistake));
        let later = self.open_mistakes().skip_while(is_other);
        later.chain(self.open_mistakes()).find(is_other)
    }
}

#[test]
fn a_mistake_that_was_stored_in_format_1_is_known_again() {
    let [played, best] = [1, 3].map(|number| Move::Sow(Pit::from_number(number).unwrap()));
    let found = Mistake::new(Position::default(), played, best, Margin(8));
    let stored = Mistake { position: "[Format \"1\"]\n[Variant \"Kalah\"]\n[Result \"*\"]\n".into(), ..found.clone() };
    let mut progress = Progress { mistakes: vec![stored], ..Progress::default() };
    progress.apply(super::Change::Review { game: 1, accuracy: None, mistakes: vec![found] });
    assert_eq!(progress.mistakes.len(), 1);
}
