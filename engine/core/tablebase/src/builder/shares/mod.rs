//! Builds the layers of games in which no position repeats, so that each has one true share.

mod maps;
mod relays;
mod scoring;
mod split;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use self::maps::Maps;
use self::scoring::Scoring;
use self::split::{Grid, Scratch, Split, SplitSolver};
use super::crew;
use crate::layer::Layer;
use crate::layout::{HEADER_BYTES, Layout};
use crate::vector;
use sower_board::Ruleset;
use sower_platform::{Cpu, memory};

/// A smaller layer is done before a thread could start.
const LEAST_SHARED_BYTES: usize = 1 << 17;

pub(crate) struct ShareBuilder {
    maps: Maps,
    scratches: Vec<Scratch>,
}

impl ShareBuilder {
    pub(super) fn new(ruleset: Ruleset, cpu: Cpu) -> Self {
        Self { maps: Maps::new(ruleset, cpu), scratches: Vec::new() }
    }

    pub(super) fn scratch_bytes(ruleset: Ruleset, stones: usize, threads: usize) -> u64 {
        let layout = Layout::new(ruleset, stones);
        let splits = (stones.div_ceil(2)..=stones).map(|heavy| Grid::new(&layout, heavy).scratch_bytes() as u64);
        let mut sizes: Vec<_> = splits.collect();
        sizes.sort_unstable();
        sizes.iter().rev().take(threads).sum()
    }

    pub(super) fn free_scratch(&mut self) {
        self.scratches.clear();
    }

    pub(super) fn next_layer(
        &mut self,
        smaller: &[Arc<Layer>],
        threads: usize,
        carry_on: &mut dyn FnMut(u64) -> bool,
    ) -> io::Result<Option<Layer>> {
        let (cpu, maps) = (self.maps.cpu, &self.maps);
        let layout = Layout::new(maps.ruleset, smaller.len());
        let mut bytes = memory::allocate(layout.bytes)?;
        let splits = carve(cpu, maps.ruleset, &layout, &mut bytes);
        let threads = if layout.bytes < LEAST_SHARED_BYTES { 1 } else { threads.clamp(1, splits.len().max(1)) };
        self.scratches.resize_with(threads.max(self.scratches.len()), Scratch::default);
        let done = AtomicU64::new(0);
        let solve = |split: Split, scratch: &mut Scratch, carry_on: &mut dyn FnMut() -> bool| {
            let slice = layout.slices[split.heavy_stones];
            let positions = slice.lines * slice.entries_per_line * (1 + usize::from(split.light_opponent.is_some()));
            let scoring = Scoring::new(cpu, maps, smaller);
            SplitSolver { cpu, maps, layout: &layout, scoring, carry_on }.solve(split, scratch)?;
            done.fetch_add(positions as u64, Relaxed);
            Ok(())
        };
        if !crew::share(splits, &mut self.scratches[..threads], &mut || carry_on(done.load(Relaxed)), solve)? {
            return Ok(None);
        }
        Ok(Some(Layer { ruleset: maps.ruleset, layout, file: None, bytes: bytes.make_read_only()? }))
    }
}

/// Fills in the finished games, and cuts the rest of a layer into splits, the largest first.
fn carve<'a>(cpu: Cpu, ruleset: Ruleset, layout: &Layout, bytes: &'a mut [u8]) -> Vec<Split<'a>> {
    let mut rest = &mut bytes[HEADER_BYTES..];
    let mut slices: Vec<_> = layout.slices.iter().map(|slice| rest.split_off_mut(..slice.bytes())).collect();

    // If an empty row ends the game whoever is to move, the split with all the stones on one side needs no solving.
    let pot = ruleset.pot(layout.stones as u8);
    if let Some(share) = ruleset.final_share(pot == 0, true, pot) {
        for (opponent_stones, share) in [(0, share), (layout.stones, pot - share)] {
            let slice = layout.slices[opponent_stones];
            let mut shares = vec![share; slice.entries_per_line];
            shares.resize(shares.len().next_multiple_of(8), 0);
            let lines =
                slices[opponent_stones].take().into_iter().flat_map(|packed| packed.chunks_mut(slice.line_bytes));
            lines.for_each(|line| vector::pack(cpu, &shares, layout.bits, line));
        }
    }

    let split = |heavy_stones: usize| {
        let heavy_opponent = slices[heavy_stones].take()?;
        Some(Split { heavy_stones, heavy_opponent, light_opponent: slices[layout.stones - heavy_stones].take() })
    };
    (layout.stones.div_ceil(2)..=layout.stones).filter_map(split).collect()
}
