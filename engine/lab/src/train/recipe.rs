use sower_search::learning::Family;

/// How a family's networks are trained.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    /// The search for each move grows from the first of these to the second as the network gets better. In the same
    /// time, more positions teach it more than deeper searches do.
    pub(super) nodes: [f32; 2],
    pub(super) learning_rate: [f32; 2],
    /// How often each position is learned from, on average.
    pub(super) reuse: usize,
    /// How much of a position's target comes from the rest of the game, and not from its own search.
    pub(super) hindsight: f32,
    /// One move in this many is random, so that the network also meets what good play avoids.
    pub(super) random_move_odds: u32,
    /// Half the games start from an ending. Where the rules for the end vary, whole games reach too few of each kind.
    pub(super) practises_endings: bool,
}

const USUAL: Recipe = Recipe {
    nodes: [24.0, 120.0],
    learning_rate: [0.002, 0.000_03],
    reuse: 4,
    hindsight: 0.7,
    random_move_odds: 16,
    practises_endings: false,
};

/// What a move is worth may show only at the end of a long game, so more of that must reach back to it.
const FAR_SIGHTED: Recipe = Recipe {
    nodes: [12.0, 70.0],
    learning_rate: [0.001_2, 0.000_01],
    reuse: 3,
    hindsight: 0.89,
    random_move_odds: 50,
    ..USUAL
};

impl Recipe {
    pub(super) const fn of(family: Family) -> Self {
        match family {
            Family::Kalah | Family::Oware | Family::Mangala => USUAL,
            Family::Avalanche => Self { practises_endings: true, ..USUAL },
            // With no captures the game is one of hoarding, which pays only at the very end.
            Family::HouseKalah => Self {
                practises_endings: true,
                hindsight: FAR_SIGHTED.hindsight,
                random_move_odds: FAR_SIGHTED.random_move_odds,
                ..USUAL
            },
            Family::Togyzkumalak => FAR_SIGHTED,
        }
    }
}
