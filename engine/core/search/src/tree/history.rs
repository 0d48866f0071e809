use sower_rules::MAX_PITS;

const HANDFULS: usize = 32;
const PERFECT: i32 = 1024;

/// The history heuristic: how often each side's sowing of so many stones from each pit has caused a cut-off.
pub(super) struct HistoryHeuristic([[[i16; HANDFULS]; MAX_PITS]; 2]);

/// A move, as far as the history tells moves apart.
#[derive(Clone, Copy)]
pub(super) struct Handful {
    pub(super) is_ours: bool,
    pub(super) pit: usize,
    pub(super) stones: usize,
}

impl HistoryHeuristic {
    pub(super) fn new() -> Self {
        Self([[[0; HANDFULS]; MAX_PITS]; 2])
    }

    /// How well the move has done so far, from `-weight` to `weight`.
    #[inline]
    pub(super) fn merit(&self, sown: Handful, weight: i32) -> i32 {
        i32::from(self.0[usize::from(sown.is_ours)][sown.pit % MAX_PITS][sown.stones % HANDFULS]) * weight / PERFECT
    }

    /// Moves the record toward perfect or hopeless, the further for a deeper search.
    #[inline]
    pub(super) fn note(&mut self, sown: Handful, refuted: bool, plies: i32) {
        let record = &mut self.0[usize::from(sown.is_ours)][sown.pit % MAX_PITS][sown.stones % HANDFULS];
        let goal = if refuted { PERFECT } else { -PERFECT };
        *record += ((goal - i32::from(*record)) * (1 + plies).min(12) / 64) as i16;
    }
}
