use sower_rules::Pit;

/// The most sowings of a line that are kept.
const LONGEST: usize = 64;

/// The best line found from each ply of the path being searched.
pub(super) struct PrincipalVariations {
    /// Each line starts at the index of its own ply.
    pits: [[u8; LONGEST]; LONGEST + 1],
    ends: [usize; LONGEST + 1],
}

impl PrincipalVariations {
    pub(super) fn new() -> Self {
        Self { pits: [[0; LONGEST]; LONGEST + 1], ends: std::array::from_fn(|ply| ply) }
    }

    #[inline]
    pub(super) fn clear(&mut self, ply: usize) {
        if ply < LONGEST {
            self.ends[ply] = ply;
        }
    }

    /// The line from `ply` becomes `pit` and then the line from the next ply.
    pub(super) fn extend(&mut self, ply: usize, pit: usize) {
        if ply < LONGEST {
            self.pits[ply] = self.pits[ply + 1];
            self.pits[ply][ply] = pit as u8;
            self.ends[ply] = self.ends[ply + 1];
        }
    }

    pub(super) fn after_root(&self) -> impl Iterator<Item = Pit> {
        self.pits[1][1..self.ends[1]].iter().filter_map(|&pit| Pit::from_index(pit.into()))
    }
}
