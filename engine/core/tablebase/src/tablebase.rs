//! The tablebase that a solver keeps for itself. A layer is added when enough has been searched to pay for it, so a small
//! question never waits for a big tablebase.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use crate::builder::Builder;
use crate::file::{Damage, OpenFile, Owner, Reading};
use crate::folder::Folder;
use crate::layer::Layer;
use crate::layout::{DEFAULT_TABLEBASE_BYTES, build_cost, layer_bytes, layer_positions};
use crate::mapped_file::MappedFile;
use crate::policy::{CachePolicy, Workshop};
use crate::rank::Ranking;
use crate::sure::Sure;
use sower_board::{PackedBoard, Ruleset};
use sower_platform::memory::is_free;
use sower_platform::{Cpu, Instant};

/// A node that is saved pays for building this many positions of Kalah.
const BUILT_PER_NODE: u64 = 30;
/// Reading a position from a file is this many times as fast as building one of Kalah.
const READING_SPEED_UP: u64 = 12;
/// A cautious guess, so that a layer is not begun only to be thrown away.
const NANOSECONDS_PER_POSITION: u64 = 4;

/// Whether saving so many `nodes` pays for building the layer of `stones`.
pub fn is_earned(ruleset: Ruleset, stones: usize, nodes: u64) -> bool {
    build_cost(ruleset, stones) / BUILT_PER_NODE <= nodes
}

pub struct Tablebase {
    ruleset: Ruleset,
    cpu: Cpu,
    ranking: Ranking,
    layers: Vec<Arc<Layer>>,
    /// The layer whose file failed its checks, so that it is not read again.
    damaged: Option<usize>,
}

/// What one step of growth may use.
pub struct Allowance<'a> {
    /// The nodes that the layer is expected to save.
    pub saved_nodes: u64,
    pub threads: usize,
    pub deadline: Option<Instant>,
    /// The working memory for building, beside what the tablebase leaves of its own limit.
    pub scratch_bytes: u64,
    /// Whether to wait for another solver that is adding a layer, and not to search on meanwhile.
    pub waits: bool,
    pub carry_on: &'a mut dyn FnMut() -> bool,
}

impl Allowance<'_> {
    /// Whether it pays for as much work as building `positions` of Kalah.
    fn covers(&self, positions: u64, threads: usize) -> bool {
        let time =
            Duration::from_nanos(positions.saturating_mul(NANOSECONDS_PER_POSITION) / threads.clamp(1, 2) as u64);
        positions / BUILT_PER_NODE <= self.saved_nodes
            && self.deadline.is_none_or(|deadline| time <= deadline.saturating_duration_since(Instant::now()))
    }
}

impl Tablebase {
    pub fn new(ruleset: Ruleset, cpu: Cpu) -> Self {
        Self { ruleset, cpu, ranking: Ranking::new(ruleset.width()), layers: Vec::new(), damaged: None }
    }

    /// Every layer up to `reach`, built at once and kept in memory.
    pub fn built(ruleset: Ruleset, reach: usize, cpu: Cpu, threads: usize) -> io::Result<Self> {
        let (mut tablebase, mut builder) = (Self::new(ruleset, cpu), Builder::new(ruleset, cpu));
        for _ in 0..=reach {
            tablebase.add(builder.next_layer(&tablebase.layers, threads, &mut |_| true)?);
        }
        Ok(tablebase)
    }

    /// Every layer up to `reach`, mapped from its file however small that is.
    pub fn mapped(ruleset: Ruleset, reach: usize, folder: &Folder) -> Result<Self, Damage> {
        let mut tablebase = Self::new(ruleset, Cpu::detect());
        for stones in 0..=reach {
            tablebase.add(OpenFile::new(&folder.file(ruleset, stones), ruleset, stones)?.map()?.finish().map(Some)?);
        }
        Ok(tablebase)
    }

    /// The mover's share, if the tablebase reaches so far. A search that probes in its inner loop fetches a
    /// [`Layer::cell`] early instead, and reads it later.
    pub fn probe(&self, board: PackedBoard<u128>) -> Option<u8> {
        debug_assert!(!self.ruleset.can_repeat());
        let [mover, opponent] = [board.mover, board.opponent].map(|row| self.ranking.rank_any(row));
        Some(self.layers.get(usize::from(mover.stones + opponent.stones))?.cell(mover, opponent).share())
    }

    /// What a tablebase of Oware says, if it reaches so far.
    #[inline]
    pub fn sure(&self, board: PackedBoard<u128>) -> Option<Sure> {
        debug_assert!(self.ruleset.can_repeat());
        let [mover, opponent] = [board.mover, board.opponent].map(|row| self.ranking.rank_any(row));
        self.layers.get(usize::from(mover.stones) + usize::from(opponent.stones))?.sure(mover, opponent)
    }

    pub const fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    pub fn layers(&self) -> &[Arc<Layer>] {
        &self.layers
    }

    pub fn bytes(&self) -> u64 {
        self.layers.iter().map(|layer| layer.layout.bytes as u64).sum()
    }

    pub fn is_mapped(&self) -> bool {
        self.layers.iter().any(|layer| layer.file.is_some())
    }

    /// Whether every file that is mapped is still as it was when it was checked.
    pub fn is_intact(&self) -> bool {
        self.layers.iter().filter_map(|layer| layer.file.as_ref()).all(MappedFile::is_intact)
    }

    /// Adds the next layer if it is worth it and can be had, and says whether it did.
    pub fn grow(&mut self, policy: &mut CachePolicy, allowance: &mut Allowance<'_>) -> bool {
        let (pool, stones) = (Arc::clone(&policy.pool), self.layers.len());
        let turn = pool
            .take_turn(&mut || allowance.waits && pool.find(self.ruleset, stones).is_none() && (allowance.carry_on)());
        if let Some(layer) = pool.find(self.ruleset, stones) {
            self.layers.push(layer);
        } else if let Some(mut workshop) = turn
            && self.read_or_build(policy, &mut workshop, allowance)
        {
            pool.offer(&self.layers[stones]);
        }
        self.layers.len() > stones
    }

    fn read_or_build(
        &mut self,
        policy: &mut CachePolicy,
        workshop: &mut Workshop,
        allowance: &mut Allowance<'_>,
    ) -> bool {
        let (ruleset, stones) = (self.ruleset, self.layers.len());
        if stones > ruleset.max_in_play() || !allowance.covers(layer_positions(ruleset, stones) / READING_SPEED_UP, 1) {
            return false;
        }
        if workshop.ruleset != Some(ruleset) {
            *workshop = Workshop { ruleset: Some(ruleset), ..Workshop::default() };
        }
        let bytes = layer_bytes(ruleset, stones);
        let fits = self.bytes().saturating_add(bytes) <= policy.most_bytes;
        if let Some(folder) =
            policy.folder.as_ref().filter(|_| self.damaged != Some(stones) && (fits || !policy.is_strict))
        {
            match self.read_next(folder, policy.most_bytes, &mut workshop.reading, allowance.carry_on) {
                Ok(layer) => return self.add(layer),
                Err(Damage::Unreadable(error)) if error.kind() == io::ErrorKind::NotFound => {}
                Err(damage) => {
                    log::warn!("{} is not used: {damage}", folder.file(ruleset, stones).display());
                    self.damaged = Some(stones);
                }
            }
        }

        let scratch = |threads| Builder::scratch_bytes(ruleset, stones, threads);
        if !allowance.covers(build_cost(ruleset, stones), allowance.threads) && fits {
            return false;
        }
        let room = allowance
            .scratch_bytes
            .saturating_add(policy.most_bytes.saturating_sub(self.bytes().saturating_add(bytes)));
        let most_threads =
            (1..=allowance.threads.max(1)).take_while(|&threads| fits && scratch(threads) <= room).last();
        let is_begun = workshop.builder.as_ref().is_some_and(Builder::is_halfway);
        let Some(threads) = most_threads.filter(|&threads| is_begun || is_free(bytes + scratch(threads))) else {
            // The tablebase is as big as it will get.
            workshop.builder = None;
            return false;
        };
        let builder = workshop.builder.get_or_insert_with(|| Builder::new(ruleset, self.cpu));
        let layer = builder.next_layer(&self.layers, threads, &mut |_| (allowance.carry_on)());
        if !self.is_intact() {
            workshop.builder = None;
            return false;
        }
        let is_added = self.add(layer.ok().flatten());
        if is_added && self.bytes() <= policy.cached_bytes {
            policy.save(&self.layers[stones]);
        }
        is_added
    }

    /// Goes on with the `unfinished` reading if it is of the next layer, and leaves it there if it is broken off.
    fn read_next(
        &self,
        folder: &Folder,
        most_bytes: u64,
        unfinished: &mut Option<Reading>,
        carry_on: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Layer>, Damage> {
        let begun = unfinished.take().filter(|reading| reading.stones() == self.layers.len());
        let reading = if begun.is_some() { begun } else { self.open_next(folder, most_bytes)? };
        let Some(mut reading) = reading else { return Ok(None) };
        if reading.go_on(carry_on)? {
            return reading.finish().map(Some);
        }
        *unfinished = Some(reading);
        Ok(None)
    }

    /// Only the user's files are ever mapped, and only when they are too big to copy.
    fn open_next(&self, folder: &Folder, most_bytes: u64) -> Result<Option<Reading>, Damage> {
        let (ruleset, stones) = (self.ruleset, self.layers.len());
        let (file, bytes) =
            (OpenFile::new(&folder.file(ruleset, stones), ruleset, stones)?, layer_bytes(ruleset, stones));
        let is_small = self.bytes().saturating_add(bytes) <= most_bytes.max(DEFAULT_TABLEBASE_BYTES);
        match (file.owner, is_free(bytes)) {
            (Owner::Cache, true) => file.copy().map(Some).inspect(|_| folder.note_use(ruleset, stones)),
            (Owner::Cache, false) => Ok(None),
            (Owner::User, true) if is_small => file.copy().map(Some),
            (Owner::User, _) => file.map().map(Some),
        }
    }

    fn add(&mut self, layer: Option<Layer>) -> bool {
        let Some(layer) = layer else { return false };
        log::debug!("the table for {} reaches {} stones", self.ruleset, self.layers.len());
        self.layers.push(Arc::new(layer));
        true
    }
}
