/// How `hash` is shared among the three transposition tables while one kind of search runs, in sixteenths. A table that
/// holds more than its share gives the rest back to the system first. The tables that are idle keep a little, so the shares
/// add up to a little more than `hash`, and at most to five quarters of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HashSplit {
    pub(crate) selective: usize,
    pub(crate) full_width: usize,
    pub(crate) solver: usize,
}

impl HashSplit {
    /// The selective search, with the solver or without.
    pub(crate) const PLAY: Self = Self { selective: 8, full_width: 2, solver: 8 };
    /// A full-width search, and perhaps the selective one after it.
    pub(crate) const FULL_WIDTH: Self = Self { selective: 8, full_width: 8, solver: 2 };
    /// The solver, when a proof is what was asked for.
    pub(crate) const SOLVE: Self = Self { selective: 1, full_width: 1, solver: 16 };
    /// The same for a solver of its own that starts from nothing, while the usual one is idle.
    pub(crate) const SOLVE_APART: Self = Self { solver: 2, ..Self::SOLVE };
}
