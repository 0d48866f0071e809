use crate::layout::{Layout, Slice};
use crate::mapped_file::MappedFile;
use crate::rank::Rank;
use crate::vector::{self, Adjust};
use sower_board::Ruleset;
use sower_platform::memory::prefetch;
use sower_platform::{Cpu, Mmap};

const SHORT_LINE_BYTES: usize = 2048;

/// The share of every position with one number of stones in play.
pub struct Layer {
    pub(crate) ruleset: Ruleset,
    pub(crate) layout: Layout,
    /// The file that `bytes` map, unless they are in memory.
    pub(crate) file: Option<MappedFile>,
    pub(crate) bytes: Mmap,
}

/// One packed share that has been found but not yet read, so that it can be prefetched.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pair: &'a [u8; 2],
    shift: u8,
    mask: u8,
}

impl Cell<'_> {
    pub const ZERO: Self = Self { pair: &[0; 2], shift: 0, mask: 0 };

    #[inline]
    pub fn prefetch(self) {
        prefetch(self.pair);
    }

    #[inline]
    pub fn share(self) -> u8 {
        (u16::from_le_bytes(*self.pair) >> self.shift) as u8 & self.mask
    }
}

impl Layer {
    #[inline]
    #[expect(clippy::missing_panics_doc, reason = "the ranks are those of a position of this layer")]
    pub fn cell(&self, mover: Rank, opponent: Rank) -> Cell<'_> {
        let bit = mover.index as usize * self.layout.bits;
        let pair = self.line(opponent)[bit / 8..].first_chunk().expect("a layer ends with slack");
        Cell { pair, shift: (bit % 8) as u8, mask: u8::MAX >> (8 - self.layout.bits) }
    }

    /// Writes the share of each row that could move against `opponent`, or of the first `most`, and gives their number.
    pub(crate) fn unpack_line(
        &self,
        cpu: Cpu,
        opponent: Rank,
        most: usize,
        adjust: Adjust,
        shares: &mut [u8],
    ) -> usize {
        let Slice { entries_per_line, line_bytes, .. } = self.layout.slices[usize::from(opponent.stones)];
        let count = entries_per_line.min(most);
        // Short lines are read in falling order, mostly, which the processor's own prefetcher doesn't follow.
        if line_bytes <= SHORT_LINE_BYTES {
            let ahead = self.line(opponent).as_ptr().wrapping_sub(line_bytes + 128);
            (0..count * self.layout.bits / 8).step_by(64).for_each(|offset| prefetch(ahead.wrapping_add(offset)));
        }
        vector::unpack(cpu, self.line(opponent), self.layout.bits, count, adjust, shares);
        count
    }

    /// From the start of a line to the end of the layer.
    #[inline]
    fn line(&self, opponent: Rank) -> &[u8] {
        &self.bytes[self.layout.line_start(opponent)..]
    }
}
