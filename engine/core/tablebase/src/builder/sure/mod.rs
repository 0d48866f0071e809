//! Builds Oware's layers, which say how many seeds a side is *sure* of, and by which move. `docs/oware-endings.md` has
//! the method, and why the move makes progress.
//!
//! Two kinds of phase take turns, and each sweeps the layer until nothing changes. *Raising* finds what a side can force
//! from what is already sure. *Holding* supposes that it keeps its own row for ever, and lowers that to what the other
//! side can't disturb. The layer is done when a holding has found nothing new.
//!
//! A sweep is two *passes*, over the splits with an even and with an odd number of seeds in the side's row. What a pass
//! finds is a draft until its end. So its splits can be solved at once, or with breaks, and the moves come out the same.

mod maps;
mod split;

use std::cmp::Reverse;
use std::io;
use std::sync::Arc;

use self::maps::Maps;
use self::split::{Changes, Lines, Planes, Split, SplitSweep};
use super::crew;
use crate::layer::Layer;
use crate::layout::{HEADER_BYTES, Layout, Slice, layer_positions};
use crate::rank::arrangements;
use crate::vector::SLACK;
use sower_board::Ruleset;
use sower_platform::{Cpu, MmapMut, memory};

/// A pass over a smaller layer is done before a thread could start.
const LEAST_SHARED_BYTES: usize = 1 << 20;
/// The shuffles, the links and the rows take about this much for each row, and for each of its pits.
const BYTES_PER_ROW_AND_PIT: u64 = 48;
/// A layer takes about this many passes, which is all that is known of its progress.
const USUAL_PASSES: u64 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    /// The first sweep, which reads the captures from the smaller layers.
    Capture,
    Raise,
    /// The sweep that begins a holding, with each side sure of its own row.
    Suppose,
    Hold,
}

pub(crate) struct SureBuilder {
    maps: Maps,
    unfinished: Option<Unfinished>,
}

/// A layer that is being built.
struct Unfinished {
    layout: Layout,
    bytes: MmapMut,
    /// The plane of the side on move as the sweeps see it. The layer's own has only what is sure.
    supposed: MmapMut,
    drafts: MmapMut,
    splits: Vec<Split>,
    /// For each line, in the order of [`crate::Ranking::serial`].
    changes: Vec<Changes>,
    pass: u32,
    step: Step,
    /// The first pass of this step.
    step_began: u32,
    /// The last pass that changed anything.
    last_change: u32,
    has_held: bool,
}

impl SureBuilder {
    pub(super) fn new(ruleset: Ruleset, cpu: Cpu) -> Self {
        Self { maps: Maps::new(ruleset, cpu), unfinished: None }
    }

    pub(super) fn scratch_bytes(ruleset: Ruleset, seeds: usize) -> u64 {
        let (layout, width) = (Layout::new(ruleset, seeds), ruleset.width());
        let for_rows = arrangements(width + 1, seeds).saturating_mul(BYTES_PER_ROW_AND_PIT * width as u64);
        for_rows.saturating_add(layout.plane_bytes.saturating_add(draft_bytes(&layout)) as u64)
    }

    pub(super) fn is_halfway(&self) -> bool {
        self.unfinished.is_some()
    }

    pub(super) fn next_layer(
        &mut self,
        smaller: &[Arc<Layer>],
        threads: usize,
        carry_on: &mut dyn FnMut(u64) -> bool,
    ) -> io::Result<Option<Layer>> {
        let (ruleset, seeds) = (self.maps.ruleset, smaller.len());
        let begun = self.unfinished.take().filter(|layer| layer.layout.stones == seeds);
        let mut layer = begun.map_or_else(|| Unfinished::new(ruleset, seeds), Ok)?;
        let threads = if layer.layout.bytes < LEAST_SHARED_BYTES { 1 } else { threads.max(1) };
        let mut scratches: Vec<_> = (0..threads).map(|_| Lines::default()).collect();
        loop {
            let done = layer_positions(ruleset, seeds) / USUAL_PASSES * USUAL_PASSES.min(layer.pass.into());
            let carry_on = &mut || carry_on(done);
            if !(layer.draft_pass(&self.maps, smaller, &mut scratches, carry_on)?
                && layer.commit_pass(threads, carry_on)?)
            {
                self.unfinished = Some(layer);
                return Ok(None);
            }
            if !layer.next_pass() {
                let Unfinished { layout, bytes, .. } = layer;
                return Ok(Some(Layer { ruleset, layout, file: None, bytes: bytes.make_read_only()? }));
            }
        }
    }
}

/// The room for both planes of each split in the pass that begins with the split `first`.
fn draft_sizes(layout: &Layout, first: usize) -> impl Iterator<Item = usize> {
    layout.slices.iter().skip(first).step_by(2).map(|slice| slice.bytes().saturating_add(SLACK).saturating_mul(2))
}

fn draft_bytes(layout: &Layout) -> usize {
    let of_pass = |first| draft_sizes(layout, first).fold(0, usize::saturating_add);
    of_pass(0).max(of_pass(1))
}

/// Cuts `bytes` into one part of each size.
fn parts<T>(mut bytes: &mut [T], sizes: impl Iterator<Item = usize>) -> impl Iterator<Item = &mut [T]> {
    sizes.map_while(move |size| bytes.split_off_mut(..size))
}

impl Unfinished {
    fn new(ruleset: Ruleset, seeds: usize) -> io::Result<Self> {
        let layout = Layout::new(ruleset, seeds);
        Ok(Self {
            bytes: memory::allocate(layout.bytes)?,
            supposed: memory::allocate(layout.plane_bytes + SLACK)?,
            drafts: memory::allocate(draft_bytes(&layout))?,
            splits: (0..=seeds).map(|own| Split::new(own, layout.slices[own])).collect(),
            changes: vec![Changes::default(); layout.slices.iter().map(|slice| slice.lines).sum()],
            layout,
            pass: 2,
            step: Step::Capture,
            step_began: 2,
            last_change: 0,
            has_held: false,
        })
    }

    /// Gives `false` if it was broken off.
    fn draft_pass(
        &mut self,
        maps: &Maps,
        smaller: &[Arc<Layer>],
        scratches: &mut [Lines],
        carry_on: &mut dyn FnMut() -> bool,
    ) -> io::Result<bool> {
        let (layout, first) = (&self.layout, self.pass as usize % 2);
        let (sure, waiting) = self.bytes[HEADER_BYTES..].split_at_mut(layout.plane_bytes);
        let sizes = || layout.slices.iter().map(Slice::bytes);
        let drafts = parts(&mut self.drafts, draft_sizes(layout, first));
        let splits = self.splits.iter_mut().zip(parts(sure, sizes())).skip(first).step_by(2);
        let mut jobs: Vec<_> = splits.zip(drafts).collect();
        jobs.sort_by_key(|((split, _), _)| Reverse(split.cost()));

        let sweep = SplitSweep {
            maps,
            smaller,
            layout,
            planes: Planes { moving: &self.supposed[..], waiting: &*waiting },
            changes: &self.changes,
            step: self.step,
            pass: self.pass,
            is_first: self.pass < self.step_began + 2,
        };
        crew::share(jobs, scratches, carry_on, |((split, sure), drafts), lines, carry_on| {
            sweep.draft(split, sure, Planes::halves(drafts), lines, carry_on);
            Ok(())
        })
    }

    fn commit_pass(&mut self, threads: usize, carry_on: &mut dyn FnMut() -> bool) -> io::Result<bool> {
        let (layout, first, pass) = (&self.layout, self.pass as usize % 2, self.pass);
        let sizes = || layout.slices.iter().map(Slice::bytes);
        let waiting = parts(&mut self.bytes[HEADER_BYTES + layout.plane_bytes..], sizes());
        let planes =
            parts(&mut self.supposed, sizes()).zip(waiting).map(|(moving, waiting)| Planes { moving, waiting });
        let changes = parts(&mut self.changes, layout.slices.iter().map(|slice| slice.lines));
        let drafts = parts(&mut self.drafts, draft_sizes(layout, first));
        let splits = self.splits.iter_mut().zip(planes.zip(changes)).skip(first).step_by(2);
        let mut jobs: Vec<_> = splits.zip(drafts).collect();
        jobs.sort_by_key(|((split, _), _)| Reverse(split.drafted_bytes()));

        let is_much = jobs.iter().map(|((split, _), _)| split.drafted_bytes()).sum::<usize>() >= LEAST_SHARED_BYTES;
        let threads = &mut vec![(); if is_much { threads } else { 1 }];
        crew::share(jobs, threads, carry_on, |((split, (mut planes, changes)), drafts), (), carry_on| {
            split.commit(&Planes::halves(drafts), &mut planes, changes, pass, carry_on);
            Ok(())
        })
    }

    /// Gives `false` once the layer is done.
    fn next_pass(&mut self) -> bool {
        if self.splits.iter().any(Split::has_news) {
            self.last_change = self.pass;
        }
        self.splits.iter_mut().for_each(Split::end_pass);
        self.pass += 1;
        let has_swept = self.pass >= self.step_began + 2;
        let is_settled = has_swept && self.pass > self.last_change + 2;
        let next = match self.step {
            Step::Capture if has_swept => Step::Raise,
            Step::Raise if is_settled && self.has_held && self.last_change < self.step_began => return false,
            Step::Raise if is_settled => Step::Suppose,
            Step::Suppose if has_swept => Step::Hold,
            Step::Hold if is_settled => Step::Raise,
            _ => return true,
        };
        log::trace!("{} seeds: {:?} took {} passes", self.layout.stones, self.step, self.pass - self.step_began);
        self.has_held |= next == Step::Hold;
        (self.step, self.step_began) = (next, self.pass);
        true
    }
}
