//! What the solver is asked, what it answers, and how its caller watches it.

use sower_platform::Instant;
use sower_rules::{Bounds, Goal, Margin, Move, Position};

/// What to prove, and with what.
#[derive(Clone, Copy, Debug)]
pub struct Problem<'a> {
    pub position: &'a Position,
    /// The moves to choose among.
    pub moves: &'a [Move],
    /// Whether ties go to the earlier of `moves`. If not, they go in a fixed order that is cheaper to prove.
    pub keeps_order: bool,
    /// A target or an outcome is asked only of the best move, which may then get bounds and no exact value.
    pub goal: Goal,
    /// How many of the best moves get an exact value.
    pub ranks: usize,
    /// The value that another search expects. It decides only which margin is tested first.
    pub estimate: Option<Margin>,
    pub threads: usize,
    pub uses_book: bool,
    /// No tablebase is begun that would not be ready by then. Ending the search is up to the [`Monitor`].
    pub deadline: Option<Instant>,
}

impl<'a> Problem<'a> {
    /// The best of `moves`, on one thread, without the book.
    pub fn new(position: &'a Position, moves: &'a [Move]) -> Self {
        Self {
            position,
            moves,
            keeps_order: false,
            goal: Goal::Value,
            ranks: 1,
            estimate: None,
            threads: 1,
            uses_book: false,
            deadline: None,
        }
    }
}

/// What is proven about one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RootMove {
    /// The bounds on the mover's final margin.
    pub bounds: Bounds,
    /// The move, and then play that secures the lower bound, for as far as it has been traced.
    pub line: Vec<Move>,
}

/// What is proven about a choice of moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// Every move. The best come first, in order, and then the rest by their lower bounds.
    pub root_moves: Vec<RootMove>,
    /// How many of the first have an exact value that no later one exceeds.
    pub ranked: usize,
    /// Nothing was cut short, so ties are broken and lines are traced.
    pub is_finished: bool,
}

impl Solution {
    /// The bounds on the value of the best move. `None` if there are no moves.
    pub fn bounds(&self) -> Option<Bounds> {
        self.root_moves.iter().map(|root_move| root_move.bounds).reduce(Bounds::max)
    }
}

/// What one test has shown about the best of the moves not yet ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewBound {
    AtLeast(Margin),
    AtMost(Margin),
}

/// Watches a search from the thread that called it.
pub trait Monitor {
    /// Asked many times in a millisecond, with the nodes since last time. `false` ends the search.
    fn carry_on(&mut self, nodes: u64) -> bool;

    /// How many threads the search may use for now, beside those of its problem.
    fn spare_threads(&self) -> usize {
        0
    }

    /// A bound has moved.
    fn narrowed(&mut self, _solution: &Solution, _bound: NewBound) {}

    /// The tablebase and the hash have had a chance to grow.
    fn grew(&mut self, _footprint: Footprint) {}
}

/// The memory that a search is using.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    /// The tablebase's reach.
    pub table_stones: usize,
    pub table_bytes: u64,
    pub hash_bytes: u64,
}

impl<F: FnMut(u64) -> bool> Monitor for F {
    fn carry_on(&mut self, nodes: u64) -> bool {
        self(nodes)
    }
}

/// A search met a limit, or was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;
