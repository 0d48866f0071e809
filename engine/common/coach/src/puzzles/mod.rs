//! Positions in which exactly one first move is best, by proof and by a clear margin.

mod json;
mod theme;

use std::sync::OnceLock;

use sower_protocol::Score;
use sower_record::{Cost, Review};
use sower_rules::{Bounds, Fen, Margin, Move, PieStage, Position, Side};

pub use self::theme::Theme;

/// The stones that every wrong move of a puzzle loses, at least.
pub const CLEAR_MARGIN: u32 = 4;
/// Oware's puzzles are proven by a tablebase of this size, which holds 15 seeds on six pits. It is not the user's to choose,
/// so that a seed gives the same puzzles everywhere.
pub const OWARE_TABLEBASE_BYTES: u64 = 40_000_000;
/// A solution stops at this many sowings, though the turn may go on.
const MAX_SOWINGS: usize = 8;
/// A position with more ways than this to play its best turn is no puzzle.
const MAX_SOLUTIONS: usize = 12;
/// With two moves to choose from, a guess is right half of the time.
const LEAST_CHOICES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub start: Position,
    /// The mover's best turn. It stops early at a choice that is not clear.
    pub solution: Vec<Move>,
    /// The other ways to go on from the same first move, each exactly as good.
    pub also: Vec<Vec<Move>>,
    /// The mover's final margin with best play.
    pub value: Margin,
    /// What the second best first move loses.
    pub margin: u32,
    /// If not, as mostly in Oware, `value` and `margin` are the least that is proven.
    pub is_exact: bool,
    pub themes: Vec<Theme>,
    /// A rating from [`Puzzle::EASIEST`] to [`Puzzle::HARDEST`], by how often the levels solve it.
    pub difficulty: u32,
}

/// How some moves stand against a puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleProgress {
    Wrong,
    GoOn,
    Solved,
}

/// Gives the proven bounds on each legal move's final margin for the side to move, or `None` if it can't.
pub type Prover<'a> = dyn FnMut(&Position) -> Option<Vec<(Move, Bounds)>> + 'a;

impl Puzzle {
    pub const EASIEST: u32 = 600;
    pub const HARDEST: u32 = 2400;

    /// The puzzle in `start`, if there is one: the best move must get a better result than any other, and show a theme.
    /// Its difficulty is left at the easiest.
    pub fn find(start: &Position, prove: &mut Prover) -> Option<Self> {
        // A FEN can't say that a swap is still to come.
        if start.legal_moves().len() < LEAST_CHOICES || start.pie_stage() != PieStage::Over {
            return None;
        }
        let mut values = prove(start)?;
        values.sort_by_key(|&(_, bounds)| -bounds.lower);
        let (&(first, best), others) = values.split_first()?;
        let second = others.iter().map(|&(_, bounds)| bounds).reduce(Bounds::max)?;
        let (value, margin) = (best.lower, u32::try_from((best.lower - second.upper).0).ok()?);
        let is_result_known = value.0.signum() == best.upper.0.signum();
        if margin < CLEAR_MARGIN || !is_result_known || value.0.signum() == second.upper.0.signum() {
            return None;
        }
        let is_exact = best.exact().and(second.exact()).is_some();
        let mut solutions = Vec::new();
        extend(start.side(), &start.play(first).ok()?, vec![first], prove, &mut solutions)?;
        solutions.sort_by(|first, second| (first.len(), first).cmp(&(second.len(), second)));
        let solution = solutions.remove(0);
        let themes = Some(Theme::all_of(start, &solution)).filter(|themes| !themes.is_empty())?;
        Some(Self {
            start: *start,
            solution,
            also: solutions,
            value,
            margin,
            is_exact,
            themes,
            difficulty: Self::EASIEST,
        })
    }

    /// The id stays the same from one release to the next.
    pub fn id(&self) -> String {
        format!("{}/{}", self.start.rules().id(self.start.width()), Fen::from(&self.start))
    }

    pub fn solutions(&self) -> impl Iterator<Item = &[Move]> {
        std::iter::once(&self.solution).chain(&self.also).map(Vec::as_slice)
    }

    /// `played` is every move since the start.
    pub fn judge(&self, played: &[Move]) -> PuzzleProgress {
        if self.solutions().any(|solution| played.starts_with(solution)) {
            PuzzleProgress::Solved
        } else if self.solutions().any(|solution| solution.starts_with(played)) {
            PuzzleProgress::GoOn
        } else {
            PuzzleProgress::Wrong
        }
    }
}

/// Adds to `solutions` each best way to go on from `line`, which led to `position`.
fn extend(
    mover: Side,
    position: &Position,
    line: Vec<Move>,
    prove: &mut Prover,
    solutions: &mut Vec<Vec<Move>>,
) -> Option<()> {
    let goes_on = !position.is_over() && position.side() == mover && line.len() < MAX_SOWINGS;
    let values = if goes_on { prove(position)? } else { Vec::new() };
    let values: Vec<_> =
        values.into_iter().map(|(next, bounds)| Some((next, bounds.exact()?))).collect::<Option<_>>()?;
    let best = values.iter().map(|&(_, value)| value).max().unwrap_or_default();
    let is_unclear = values.iter().any(|&(_, value)| (1..CLEAR_MARGIN as i32).contains(&(best - value).0));
    if !goes_on || is_unclear {
        solutions.push(line);
        return (solutions.len() <= MAX_SOLUTIONS).then_some(());
    }
    for (next, _) in values.into_iter().filter(|&(_, value)| value == best) {
        extend(mover, &position.play(next).ok()?, [&line[..], &[next]].concat(), prove, solutions)?;
    }
    Some(())
}

/// The puzzles that are compiled in, the easiest first. `docs/coach.md` has the commands that made them.
pub fn shipped() -> &'static [Puzzle] {
    #[cfg(not(target_family = "wasm"))]
    provide(SHIPPED_LINES);
    SHIPPED.get().map_or(&[], Vec::as_slice)
}

/// Takes the lines of `puzzles.jsonl`. They are not compiled into the page, which has no puzzles until it fetches them.
pub fn provide(lines: &str) {
    SHIPPED.get_or_init(|| {
        let mut puzzles: Vec<Puzzle> = lines.lines().filter_map(|line| line.parse().ok()).collect();
        puzzles.sort_by_key(|puzzle| puzzle.difficulty);
        puzzles
    });
}

static SHIPPED: OnceLock<Vec<Puzzle>> = OnceLock::new();

#[cfg(not(target_family = "wasm"))]
pub(crate) const SHIPPED_LINES: &str = include_str!("../../data/puzzles.jsonl");

/// The positions in which `side` is proven to have lost a clear margin, each with the move played and the best value.
pub fn from_review(review: &Review, side: Side) -> Vec<(Position, Move, Margin)> {
    let moves = review.moves().into_iter().filter(|made| made.side == side);
    let costly = moves.filter(|made| matches!(made.cost, Some(Cost::Proven(CLEAR_MARGIN..))));
    let puzzles = costly.filter_map(|made| {
        let position = review.game().positions()[made.ply];
        let Score::Exact(value) = review.margin(made.ply)? else { return None };
        let value = if side == Side::South { value } else { -value };
        (position.pie_stage() == PieStage::Over).then_some((position, made.played, value))
    });
    puzzles.collect()
}
