//! One pass over a split: the positions in which the side that is to be sure has one number of seeds. A *line* is one row
//! of that side, against every row of the other, and is worked on whole. [`crate::sure`] says what its bytes mean.

use std::sync::Arc;

use super::Step;
use super::maps::{Crossing, Maps};
use crate::layer::Layer;
use crate::layout::{HEADER_BYTES, Layout, Slice};
use crate::rank::Rank;
use crate::sure::Code;
use crate::vector::{self, SLACK, Shuffle};
use sower_board::{ByteRow, lanes};
use sower_platform::Cpu;
use sower_platform::memory::prefetch;

/// The widest register. Loops run over whole blocks, and what lies beyond a line is never kept.
const BLOCK: usize = 64;
const PREFETCHED_BYTES: usize = 512;
/// About 50 µs of work lie between two chances to break off.
const BYTES_PER_BREAK: usize = 1 << 16;
/// A line costs as much as this many entries, however short it is.
const LINE_COST: usize = 256;

/// Something for the side's own turn, and for the other's.
#[derive(Clone, Copy, Default)]
pub(super) struct Planes<T> {
    pub(super) moving: T,
    pub(super) waiting: T,
}

impl<'a> Planes<&'a mut [u8]> {
    pub(super) fn halves(bytes: &'a mut [u8]) -> Self {
        let (moving, waiting) = bytes.split_at_mut(bytes.len() / 2);
        Self { moving, waiting }
    }
}

/// The last pass that changed a line.
pub(super) type Changes = Planes<u32>;

/// The line that a move leads to.
#[derive(Clone, Copy)]
struct Link {
    index: u32,
    seeds: u8,
    /// The lane of the side's own move, or the seeds that the other's captures.
    detail: u8,
}

impl Link {
    const fn new(rank: Rank, detail: u8) -> Self {
        Self { index: rank.index, seeds: rank.stones, detail }
    }

    const fn rank(self) -> Rank {
        Rank { stones: self.seeds, index: self.index }
    }
}

/// What a split keeps from one pass to the next.
pub(super) struct Split {
    own_seeds: usize,
    slice: Slice,
    /// For each line from the last down: the side's own moves, and then one for each crossing of the other's.
    links: Vec<Link>,
    /// Where each line's links end.
    ends: Vec<u32>,
    /// Which planes of each line this pass has changed.
    drafted: Vec<Planes<bool>>,
    drafted_lines: usize,
    has_raised: bool,
    lines_done: usize,
}

impl Split {
    pub(super) fn new(own_seeds: usize, slice: Slice) -> Self {
        let (links, ends, drafted) = (Vec::new(), vec![0], vec![Planes::default(); slice.lines]);
        Self { own_seeds, slice, links, ends, drafted, drafted_lines: 0, has_raised: false, lines_done: 0 }
    }

    pub(super) fn cost(&self) -> usize {
        self.slice.lines * (self.slice.line_bytes + LINE_COST)
    }

    pub(super) fn drafted_bytes(&self) -> usize {
        self.drafted_lines * self.slice.line_bytes
    }

    pub(super) fn has_news(&self) -> bool {
        self.has_raised || self.drafted_lines > 0
    }

    /// Lets the other splits see what this pass found. It can be broken off and called again.
    pub(super) fn commit(
        &mut self,
        drafts: &Planes<&mut [u8]>,
        planes: &mut Planes<&mut [u8]>,
        changes: &mut [Changes],
        pass: u32,
        carry_on: &mut dyn FnMut() -> bool,
    ) {
        let is_drafted = |(_, drafted): &(usize, &mut Planes<bool>)| drafted.moving || drafted.waiting;
        let lines_per_break = self.lines_per_break();
        for (nth, (index, drafted)) in self.drafted.iter_mut().enumerate().filter(is_drafted).enumerate() {
            if (nth + 1) % (lines_per_break + 1) == 0 && !carry_on() {
                return;
            }
            let start = index * self.slice.line_bytes;
            let line = start..start + self.slice.entries_per_line;
            if std::mem::take(&mut drafted.moving) {
                planes.moving[line.clone()].copy_from_slice(&drafts.moving[line.clone()]);
                changes[index].moving = pass;
            }
            if std::mem::take(&mut drafted.waiting) {
                planes.waiting[line.clone()].copy_from_slice(&drafts.waiting[line]);
                changes[index].waiting = pass;
            }
        }
    }

    pub(super) fn end_pass(&mut self) {
        (self.drafted_lines, self.has_raised, self.lines_done) = (0, false, 0);
    }

    fn lines_per_break(&self) -> usize {
        BYTES_PER_BREAK.div_ceil(self.slice.line_bytes + LINE_COST)
    }
}

/// A thread's room for lines that are being worked out.
#[derive(Default)]
pub(super) struct Lines {
    best: Vec<u8>,
    /// All zero between uses.
    picked: Vec<u8>,
    sure: Vec<u8>,
}

/// What all the splits of a pass read.
pub(super) struct SplitSweep<'a> {
    pub(super) maps: &'a Maps,
    pub(super) smaller: &'a [Arc<Layer>],
    pub(super) layout: &'a Layout,
    pub(super) planes: Planes<&'a [u8]>,
    pub(super) changes: &'a [Changes],
    pub(super) step: Step,
    pub(super) pass: u32,
    /// It is in the first sweep of its step, which can skip no line.
    pub(super) is_first: bool,
}

/// One line of a split, as it is being worked on.
struct Line<'a> {
    row: u128,
    /// Where it lies in its split.
    start: usize,
    entries: usize,
    own_seeds: u8,
    other_seeds: usize,
    own_moves: &'a [Link],
    other_moves: &'a [Link],
}

impl SplitSweep<'_> {
    /// Goes on with the split's pass from where it was broken off. `sure` is its part of the layer's first plane.
    pub(super) fn draft(
        &self,
        split: &mut Split,
        sure: &mut [u8],
        mut drafts: Planes<&mut [u8]>,
        lines: &mut Lines,
        carry_on: &mut dyn FnMut() -> bool,
    ) {
        let room = split.slice.entries_per_line + SLACK;
        for buffer in [&mut lines.best, &mut lines.picked, &mut lines.sure] {
            buffer.resize(buffer.len().max(room), 0);
        }
        while split.lines_done < split.slice.lines && carry_on() {
            let until = split.slice.lines.min(split.lines_done + split.lines_per_break());
            while split.ends.len() <= until {
                self.link_line(split);
            }
            self.maps.cpu.run(
                #[inline(always)]
                |cpu| {
                    while split.lines_done < until {
                        self.draft_line(cpu, split, sure, &mut drafts, lines);
                        split.lines_done += 1;
                    }
                },
            );
        }
    }

    /// The other side's moves that are legal against a row of `own_seeds`. An empty row must be fed.
    #[inline(always)]
    fn other_moves(&self, own_seeds: usize) -> &[(Crossing, Shuffle)] {
        let moves = self.maps.moves(self.layout.stones - own_seeds);
        &moves[usize::from(own_seeds == 0 && moves.first().is_some_and(|(crossing, _)| crossing.seeds == 0))..]
    }

    fn link_line(&self, split: &mut Split) {
        let (maps, must_feed) = (self.maps, split.own_seeds == self.layout.stones);
        let row = maps.rows(split.own_seeds)[split.slice.lines - split.ends.len()];
        for lane in lanes(row.filled()) {
            let (after, crossing) = maps.sow(row, lane);
            split.links.extend((crossing.seeds > 0 || !must_feed).then_some(Link::new(after, lane as u8)));
        }
        for (crossing, _) in self.other_moves(split.own_seeds) {
            let (after, captured) = crossing.reap(row);
            split.links.push(Link::new(maps.ranking.rank_any(after), captured));
        }
        split.ends.push(split.links.len() as u32);
    }

    /// A move within the row raises its rank, so the lines are taken from the last down, and each sees those drafts.
    #[inline(always)]
    fn draft_line(
        &self,
        cpu: Cpu,
        split: &mut Split,
        sure: &mut [u8],
        drafts: &mut Planes<&mut [u8]>,
        lines: &mut Lines,
    ) {
        let (done, slice, own_seeds) = (split.lines_done, split.slice, split.own_seeds as u8);
        let (index, other_moves) = (slice.lines - 1 - done, self.other_moves(split.own_seeds));
        let all_moves = &split.links[split.ends[done] as usize..split.ends[done + 1] as usize];
        let (own_moves, other_links) = all_moves.split_at(all_moves.len() - other_moves.len());
        let line = Line {
            row: self.maps.rows(split.own_seeds)[index],
            start: index * slice.line_bytes,
            entries: slice.entries_per_line,
            own_seeds,
            other_seeds: self.layout.stones - split.own_seeds,
            own_moves,
            other_moves: other_links,
        };
        let place = line.start..line.start + line.entries;
        let at = slice.start - HEADER_BYTES + line.start;
        let changes = |link: &Link| self.changes[self.maps.ranking.serial(link.rank()) as usize];
        let is_recent = |pass: u32| pass + 2 >= self.pass;

        let has_changed = |link: &Link| {
            if link.seeds == own_seeds {
                split.drafted[link.index as usize].waiting
            } else {
                is_recent(changes(link).waiting)
            }
        };
        let mut drafted = Planes::<bool>::default();
        if self.is_first || own_moves.iter().any(has_changed) {
            split.has_raised |=
                self.own_turn(cpu, &line, &mut sure[place.clone()], &split.drafted, drafts.waiting, lines);
            drafted.moving = draft_if_new(&lines.best, &self.planes.moving[at..], &mut drafts.moving[place.clone()]);
        }

        let has_changed = |link: &Link| link.seeds > own_seeds && link.detail == 0 && is_recent(changes(link).moving);
        if self.is_first || drafted.moving || other_links.iter().any(has_changed) {
            let moving = if drafted.moving { &drafts.moving[line.start..] } else { &self.planes.moving[at..] };
            self.other_turn(cpu, &line, other_moves, Planes { moving, waiting: &self.planes.waiting[at..] }, lines);
            drafted.waiting = draft_if_new(&lines.best, &self.planes.waiting[at..], &mut drafts.waiting[place]);
        }
        split.drafted_lines += usize::from(drafted.moving || drafted.waiting);
        split.drafted[index] = drafted;
    }

    /// Leaves the line's entries for the side on move in `lines.best`, and says whether it raised any of `sure`.
    #[inline(always)]
    fn own_turn(
        &self,
        cpu: Cpu,
        line: &Line,
        sure: &mut [u8],
        drafted: &[Planes<bool>],
        waiting_drafts: &[u8],
        lines: &mut Lines,
    ) -> bool {
        let (code, length) = (Code::of(self.maps.ruleset), line.entries.next_multiple_of(BLOCK));
        let own_row = code.waiting(line.own_seeds);
        // With no move the game is over, and each side keeps its row.
        let is_kept = self.step == Step::Suppose || line.own_moves.is_empty();
        let (best, picked) = (&mut lines.best[..length], &mut lines.picked[..]);
        best.fill(if is_kept { own_row } else { 0 });
        for link in line.own_moves.iter().filter(|_| !is_kept) {
            let less = code.lane_mask - link.detail;
            if link.seeds == line.own_seeds {
                let source = if drafted[link.index as usize].waiting {
                    &waiting_drafts[link.index as usize * self.layout.slices[usize::from(link.seeds)].line_bytes..]
                } else {
                    &self.planes.waiting[self.layout.line_start(link.rank()) - HEADER_BYTES..]
                };
                combine(best, source, |best, entry| best.max(entry.saturating_sub(less)));
                continue;
            }
            let crossing = self.maps.sow(line.row, link.detail.into()).1;
            for &(captured, ref shuffle) in self.maps.harvests(line.other_seeds, crossing) {
                let source = match captured {
                    0 => self.line_across(self.planes.waiting, link),
                    _ if self.step == Step::Capture => self.after(captured).waiting_line(link.rank()),
                    _ => break,
                };
                vector::raise_shuffled(cpu, picked, shuffle, source);
                let gain = (captured << code.lane_bits).wrapping_sub(less);
                combine(best, picked, |best, entry| if entry == 0 { best } else { best.max(entry.wrapping_add(gain)) });
                picked[..length].fill(0);
            }
        }

        let before = &mut lines.sure[..length];
        if self.step == Step::Capture {
            before.fill(u8::MAX);
        } else {
            before[..line.entries].copy_from_slice(sure);
        }
        if matches!(self.step, Step::Suppose | Step::Hold) {
            combine(best, before, |best, sure| !(best.min(own_row).max(!sure) | code.lane_mask));
            return false;
        }
        // The move changes only when the seeds do. That is what makes it one that gets somewhere.
        combine(before, best, |sure, best| if best > !sure | code.lane_mask { !best } else { sure });
        let has_raised = before[..line.entries] != *sure;
        if has_raised {
            sure.copy_from_slice(&before[..line.entries]);
        }
        combine(best, before, |_, sure| sure & !code.lane_mask);
        has_raised
    }

    /// Leaves the line's entries for the side that waits in `lines.best`. `current` is the line as it stands.
    #[inline(always)]
    fn other_turn(
        &self,
        cpu: Cpu,
        line: &Line,
        moves: &[(Crossing, Shuffle)],
        current: Planes<&[u8]>,
        lines: &mut Lines,
    ) {
        let (code, length) = (Code::of(self.maps.ruleset), line.entries.next_multiple_of(BLOCK));
        let own_row = code.waiting(line.own_seeds);
        let best = &mut lines.best[..length];
        match self.step {
            Step::Capture => return best.fill(code.waiting(0)),
            Step::Suppose => return combine(best, current.waiting, |_, entry| entry.max(own_row)),
            Step::Raise | Step::Hold => best.fill(0),
        }
        for (link, (crossing, shuffle)) in line.other_moves.iter().zip(moves) {
            let source = match (crossing.seeds, link.detail) {
                (0, _) => current.moving,
                (_, 0) => self.line_across(self.planes.moving, link),
                (_, captured) => self.after(captured).moving_line(link.rank()),
            };
            vector::raise_shuffled(cpu, &mut lines.best, shuffle, source);
        }
        let most = if self.step == Step::Hold { 0 } else { u8::MAX };
        combine(&mut lines.best[..length], current.waiting, |worst, before| {
            let entry = if worst == 0 { own_row } else { !worst | code.lane_mask };
            entry.min(before | most)
        });
    }

    /// A line of another split. The one before it is most often wanted next, and the processor's own prefetcher doesn't go
    /// backwards.
    #[inline(always)]
    fn line_across<'a>(&self, plane: &'a [u8], link: &Link) -> &'a [u8] {
        let source = &plane[self.layout.line_start(link.rank()) - HEADER_BYTES..];
        let bytes = self.layout.slices[usize::from(link.seeds)].line_bytes;
        let before = source.as_ptr().wrapping_sub(bytes);
        (0..bytes.min(PREFETCHED_BYTES)).step_by(BLOCK).for_each(|offset| prefetch(before.wrapping_add(offset)));
        source
    }

    /// The layer that a capture leads to.
    #[inline(always)]
    fn after(&self, captured: u8) -> &Layer {
        &self.smaller[self.layout.stones - usize::from(captured)]
    }
}

/// `target` is whole blocks, and `source` is at least as long.
#[inline(always)]
fn combine(target: &mut [u8], source: &[u8], join: impl Fn(u8, u8) -> u8) {
    let source = source[..target.len()].as_chunks::<BLOCK>().0;
    for (target, source) in target.as_chunks_mut::<BLOCK>().0.iter_mut().zip(source) {
        *target = std::array::from_fn(|nth| join(target[nth], source[nth]));
    }
}

#[inline(always)]
fn draft_if_new(found: &[u8], current: &[u8], draft: &mut [u8]) -> bool {
    let found = &found[..draft.len()];
    let is_new = *found != current[..draft.len()];
    if is_new {
        draft.copy_from_slice(found);
    }
    is_new
}
