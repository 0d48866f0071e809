use std::time::Duration;

use sower_rules::{Game, Goal, Move, MoveSet};

/// What to search, and how.
#[derive(Clone, Copy, Debug)]
pub struct SearchParams<'a> {
    /// Its last position is searched. Oware needs the earlier ones too.
    pub game: &'a Game,
    /// The moves to choose among. Illegal ones are ignored.
    pub moves: MoveSet,
    /// How many moves get a value.
    pub multipv: usize,
    /// The sowings of a plain look-ahead, or 0 for full strength.
    pub iq: u32,
    /// Search until the value is proven, whatever `iq` and `randomness` are.
    pub solve: bool,
    /// What `solve` is to prove. It must be the value in any other search.
    pub goal: Goal,
    /// The chance, in percent, of choosing a move at random. The lines are searched all the same.
    pub randomness: u32,
    pub own_book: bool,
    pub threads: usize,
    pub limits: Limits,
}

impl<'a> SearchParams<'a> {
    /// The best move at full strength, on one thread, within a second.
    pub fn new(game: &'a Game) -> Self {
        Self {
            game,
            moves: game.position().legal_moves(),
            multipv: 1,
            iq: 0,
            solve: false,
            goal: Goal::Value,
            randomness: 0,
            own_book: true,
            threads: 1,
            limits: Limits::default(),
        }
    }

    pub(crate) fn is_look_ahead(&self) -> bool {
        self.iq > 0 && !self.solve
    }
}

/// A search ends at the first limit that it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    /// The mover's clock.
    pub clock: Option<Clock>,
    /// No time limit applies, not even the default second.
    pub infinite: bool,
    /// Time counts only from [`crate::Control::hit_ponder`].
    pub ponder: bool,
}

impl Limits {
    /// Whether depth or nodes limit the search, so that someone may be measuring it or repeating it.
    pub(crate) const fn is_measured(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// The moves until more time is added.
    pub moves_to_go: Option<u32>,
}

/// What one stage of a search is asked to do.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) params: SearchParams<'a>,
    /// At least one legal move. Of two with equal scores, the earlier here wins.
    pub(crate) moves: &'a [Move],
    /// The moves were shuffled, so even a costly proof must keep their order.
    pub(crate) is_shuffled: bool,
    pub(crate) max_depth: u32,
    /// Whether the caller gets a report after each iteration.
    pub(crate) is_announced: bool,
    /// Whether the goal is tested before each iteration. Only a full-width search can prove it.
    pub(crate) tests_goal: bool,
    /// The most layers of Oware's tablebase that may be read.
    pub(crate) most_layers: usize,
}

impl<'a> Request<'a> {
    pub(crate) fn new(params: SearchParams<'a>, moves: &'a [Move]) -> Self {
        let max_depth = params.limits.depth.unwrap_or(u32::MAX);
        Self { params, moves, is_shuffled: false, max_depth, is_announced: true, tests_goal: false, most_layers: 0 }
    }

    /// How many moves get a value.
    pub(crate) fn ranks(&self) -> usize {
        self.params.multipv.clamp(1, self.moves.len())
    }
}
