//! Solves one split of a layer's stones between a heavy row and a light one, with either to move. A move that scores
//! nothing keeps the split, so splits don't depend on each other.
//!
//! All the work is done on whole lines, with one row held fixed. That covers half of each side's scoring moves, so the
//! light rows are held first, and their results are transposed to meet those of the heavy rows.

use std::io;

use super::maps::Maps;
use super::scoring::Scoring;
use crate::layout::Layout;
use crate::vector;
use crate::vector::{SLACK, TILE};
use sower_board::ByteRow;
use sower_platform::memory::{allocate, prefetch};
use sower_platform::{Cpu, MmapMut};

/// The two slices of a split. With as many stones in each row they are one, and `light_opponent` is `None`.
pub(super) struct Split<'a> {
    pub(super) heavy_stones: usize,
    pub(super) heavy_opponent: &'a mut [u8],
    pub(super) light_opponent: Option<&'a mut [u8]>,
}

/// A byte for each pairing of a heavy row with a light one.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    heavy_rows: usize,
    light_rows: usize,
}

impl Grid {
    pub(super) fn new(layout: &Layout, heavy_stones: usize) -> Self {
        let slice = layout.slices[heavy_stones];
        Self { heavy_rows: slice.lines, light_rows: slice.entries_per_line }
    }

    /// Whole tiles with room for the padding of a packed line, and an odd number of them, so that a column doesn't crowd into a few cache sets.
    fn stride(entries: usize) -> usize {
        ((entries + 8).div_ceil(TILE) | 1) * TILE
    }

    fn bytes(self) -> usize {
        self.heavy_rows.next_multiple_of(TILE) * Self::stride(self.light_rows)
    }

    fn band_bytes(self) -> usize {
        TILE * Self::stride(self.heavy_rows)
    }

    pub(super) fn scratch_bytes(self) -> usize {
        2 * (self.bytes() + self.band_bytes()) + SLACK
    }
}

/// Working memory for one thread. Fresh pages cost as much as the work done in them, so it is kept between splits.
#[derive(Default)]
pub(super) struct Scratch(Option<MmapMut>);

impl Scratch {
    fn get(&mut self, bytes: usize) -> io::Result<&mut [u8]> {
        let memory = match self.0.take().filter(|memory| memory.len() >= bytes) {
            Some(memory) => memory,
            None => allocate(4 * bytes).or_else(|_| allocate(bytes))?,
        };
        Ok(&mut self.0.insert(memory)[..bytes])
    }
}

pub(super) struct SplitSolver<'a> {
    pub(super) cpu: Cpu,
    pub(super) maps: &'a Maps,
    pub(super) layout: &'a Layout,
    pub(super) scoring: Scoring<'a>,
    pub(super) carry_on: &'a mut dyn FnMut() -> bool,
}

/// The best shares so far, a line for each heavy row.
struct Shares<'a> {
    grid: Grid,
    heavy_stones: usize,
    heavy_moves: &'a mut [u8],
    /// Once a line is finished, it is changed to hold the heavy row's share.
    light_moves: &'a mut [u8],
}

impl SplitSolver<'_> {
    /// Leaves the split unfinished if it is cancelled.
    pub(super) fn solve(&mut self, split: Split<'_>, scratch: &mut Scratch) -> io::Result<()> {
        let grid = Grid::new(self.layout, split.heavy_stones);
        let (heavy_moves, rest) = scratch.get(grid.scratch_bytes())?.split_at_mut(grid.bytes());
        let (light_moves, bands) = rest.split_at_mut(grid.bytes() + SLACK);
        let mut shares = Shares { grid, heavy_stones: split.heavy_stones, heavy_moves, light_moves };
        self.hold_light_rows(&mut shares, bands);
        if (self.carry_on)() {
            self.hold_heavy_rows(&mut shares, split.heavy_opponent);
        }
        if let Some(packed) = split.light_opponent {
            self.pack_transposed(&shares, bands, packed);
        }
        Ok(())
    }

    fn hold_light_rows(&mut self, shares: &mut Shares<'_>, bands: &mut [u8]) {
        let Shares { grid, heavy_stones, .. } = *shares;
        let (stride, band_stride) = (Grid::stride(grid.light_rows), Grid::stride(grid.heavy_rows));
        let (light_band, heavy_band) = bands.split_at_mut(grid.band_bytes());
        let light_rows = self.maps.rows(self.layout.stones - heavy_stones);
        let (ruleset, pot) = (self.maps.ruleset, self.maps.ruleset.pot(self.layout.stones as u8));
        for (rows, column) in light_rows.chunks(TILE).zip((0..).step_by(TILE)) {
            let lines = light_band.chunks_mut(band_stride).zip(heavy_band.chunks_mut(band_stride));
            for (&light, (light_moves, heavy_moves)) in rows.iter().zip(lines) {
                if !(self.carry_on)() {
                    return;
                }
                light_moves.fill(ruleset.final_share(light == 0, false, pot).unwrap_or(0));
                heavy_moves.fill(0);
                self.scoring.passing_moves(light, heavy_stones, light_moves);
                self.scoring.free_turns(light, heavy_stones, heavy_moves);
            }
            for (band, matrix) in [(&*light_band, &mut *shares.light_moves), (&*heavy_band, &mut *shares.heavy_moves)] {
                for line in (0..grid.heavy_rows).step_by(TILE) {
                    let tile = &mut matrix[line * stride + column..];
                    prefetch_next_tile(tile, stride);
                    vector::transpose(self.cpu, &band[line..], band_stride, tile, stride);
                }
            }
        }
    }

    /// A quiet move raises the mover's rank, so a sweep from the top finds each line that it needs finished.
    fn hold_heavy_rows(&mut self, shares: &mut Shares<'_>, packed: &mut [u8]) {
        let Shares { grid, heavy_stones, .. } = *shares;
        let (cpu, maps, stones) = (self.cpu, self.maps, self.layout.stones);
        let (light_stones, stride) = (stones - heavy_stones, Grid::stride(grid.light_rows));
        let line_bytes = self.layout.slices[heavy_stones].line_bytes;
        let mut left_for_light = vec![0; stride + SLACK];
        for (rank, &heavy) in maps.rows(heavy_stones).iter().enumerate().rev() {
            if rank % TILE == 0 && !(self.carry_on)() {
                return;
            }
            let heavy_moves = &mut shares.heavy_moves[rank * stride..][..stride];
            self.scoring.passing_moves(heavy, light_stones, heavy_moves);
            for step in maps.short_moves(heavy) {
                let after = &shares.light_moves[maps.ranking.rank_any(step.after).index as usize * stride..];
                match step.lone_lane {
                    None => vector::raise(cpu, heavy_moves, after),
                    Some(lane) if maps.misses_are_quiet() => {
                        vector::raise_shuffled(
                            cpu,
                            heavy_moves,
                            maps.empty_lane(light_stones, maps.facing(lane)),
                            after,
                        );
                    }
                    Some(_) => {}
                }
            }

            left_for_light[..stride].copy_from_slice(heavy_moves);
            self.take_from_total(&mut left_for_light[..stride]);
            let light_moves = &mut shares.light_moves[rank * stride..][..stride];
            self.scoring.free_turns(heavy, light_stones, light_moves);
            let misses = (0..maps.ruleset.width()).filter(|&lane| {
                maps.ruleset.captures() && maps.misses_are_quiet() && heavy.get(maps.facing(lane)) == 0
            });
            for lone_lane in misses.map(Some).chain([None]) {
                vector::raise_shuffled(cpu, light_moves, maps.quiet_moves(light_stones, lone_lane), &left_for_light);
            }

            self.pack_line(light_moves, grid.light_rows, &mut packed[rank * line_bytes..][..line_bytes]);
            self.take_from_total(light_moves);
        }
    }

    fn pack_transposed(&mut self, shares: &Shares<'_>, band: &mut [u8], packed: &mut [u8]) {
        let grid = shares.grid;
        let (stride, band_stride) = (Grid::stride(grid.light_rows), Grid::stride(grid.heavy_rows));
        let line_bytes = self.layout.slices[self.layout.stones - shares.heavy_stones].line_bytes;
        for (packed_lines, column) in packed.chunks_mut(TILE * line_bytes).zip((0..).step_by(TILE)) {
            if !(self.carry_on)() {
                return;
            }
            for line in (0..grid.heavy_rows).step_by(TILE) {
                let tile = &shares.heavy_moves[line * stride + column..];
                prefetch_next_tile(tile, stride);
                vector::transpose(self.cpu, tile, stride, &mut band[line..], band_stride);
            }
            for (packed, line) in packed_lines.chunks_mut(line_bytes).zip(band.chunks_mut(band_stride)) {
                self.pack_line(line, grid.heavy_rows, packed);
            }
        }
    }

    fn pack_line(&self, line: &mut [u8], entries: usize, packed: &mut [u8]) {
        // The padding holds leftovers, which must not reach the file.
        line[entries..entries + 8].fill(0);
        vector::pack(self.cpu, line, self.layout.bits, packed);
    }

    /// Turns one side's shares into the other's.
    fn take_from_total(&self, shares: &mut [u8]) {
        let total = self.maps.ruleset.pot(self.layout.stones as u8);
        self.cpu.run(|_| shares.iter_mut().for_each(|share| *share = total.wrapping_sub(*share)));
    }
}

/// The processor's own prefetcher doesn't follow a walk down a column.
fn prefetch_next_tile(tile: &[u8], stride: usize) {
    for line in TILE..2 * TILE {
        prefetch(tile.as_ptr().wrapping_add(line * stride));
    }
}
