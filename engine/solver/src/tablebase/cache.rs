//! The tablebase that a solver keeps for itself. A layer is added when enough has been searched to pay for it, so a small
//! question never waits for a big tablebase.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::builder::Builder;
use super::file::{self, Damage};
use super::folder::Folder;
use super::layer::Layer;
use super::layout::{layer_bytes, layer_positions};
use super::saver::Saver;
use crate::cpu::Cpu;
use crate::{MAX_IN_PLAY, Ruleset, platform};

/// For each node searched, a layer may have this many positions. It saves about a fifth of the nodes to come, and a
/// node takes as long as some 120 positions.
const BUILT_PER_NODE: u64 = 24;
/// Checking a file is this many times as fast as building it.
const CHECKING_SPEED_UP: u64 = 24;
/// A cautious guess, so that a layer is not begun only to be thrown away.
const NANOSECONDS_PER_POSITION: u64 = 4;

/// The size of the largest layer that so many nodes pay for.
pub(crate) fn positions_earned(nodes: u64) -> u64 {
    nodes.saturating_mul(BUILT_PER_NODE)
}

/// Where tablebases are kept, and how much may be built unasked.
pub(crate) struct CachePolicy {
    folder: Option<Folder>,
    /// For the tablebase in memory, and for the whole folder.
    most_bytes: u64,
    saver: Option<Saver>,
}

impl CachePolicy {
    pub(crate) fn new(folder: Option<Folder>, most_bytes: u64) -> Self {
        Self { folder, most_bytes, saver: None }
    }

    pub(crate) fn limit(&self) -> u64 {
        self.most_bytes
    }

    fn save(&mut self, layer: &Arc<Layer>) {
        if self.saver.is_none() {
            self.saver = self.folder.clone().and_then(|folder| Saver::start(folder).ok());
        }
        // Without its file a layer is only built again by the next process.
        if self.saver.as_ref().is_some_and(|saver| !saver.save(layer, self.most_bytes)) {
            self.saver = None;
        }
    }
}

pub(crate) struct Tablebase {
    ruleset: Ruleset,
    cpu: Cpu,
    layers: Vec<Arc<Layer>>,
    builder: Option<Builder>,
    /// The layer whose file has been found wanting.
    damaged: Option<usize>,
}

/// What one step of growth may use.
pub(crate) struct Allowance<'a> {
    /// The nodes searched, or expected to be.
    pub(crate) nodes: u64,
    pub(crate) threads: usize,
    pub(crate) deadline: Option<Instant>,
    pub(crate) carry_on: &'a mut dyn FnMut() -> bool,
}

impl Tablebase {
    pub(crate) fn new(ruleset: Ruleset, cpu: Cpu) -> Self {
        Self { ruleset, cpu, layers: Vec::new(), builder: None, damaged: None }
    }

    pub(crate) fn layers(&self) -> &[Arc<Layer>] {
        &self.layers
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.layers.iter().map(|layer| layer.layout.bytes as u64).sum()
    }

    /// Adds the next layer if it is worth it and can be had, and says whether it did.
    pub(crate) fn grow(&mut self, policy: &mut CachePolicy, allowance: &mut Allowance<'_>) -> bool {
        let stones = self.layers.len();
        let positions = layer_positions(self.ruleset, stones);
        let can_afford = |positions: u64, threads: usize| {
            let time =
                Duration::from_nanos(positions.saturating_mul(NANOSECONDS_PER_POSITION) / threads.clamp(1, 2) as u64);
            positions / BUILT_PER_NODE <= allowance.nodes
                && allowance.deadline.is_none_or(|deadline| time <= deadline.saturating_duration_since(Instant::now()))
        };
        let (can_check, can_build) =
            (can_afford(positions / CHECKING_SPEED_UP, 1), can_afford(positions, allowance.threads));
        if stones > MAX_IN_PLAY || !can_check {
            return false;
        }

        if let Some(folder) = policy.folder.as_ref().filter(|_| self.damaged != Some(stones)) {
            let path = folder.file(self.ruleset, stones);
            match file::read(&path, self.ruleset, stones, allowance.carry_on) {
                Ok(layer) => return self.add(layer),
                Err(Damage::Unreadable(error)) if error.kind() == io::ErrorKind::NotFound => {}
                Err(damage) => {
                    log::warn!("{} is not used: {damage}", path.display());
                    self.damaged = Some(stones);
                }
            }
        }

        if !can_build || !self.has_room(policy, allowance.threads) {
            return false;
        }
        let builder = self.builder.get_or_insert_with(|| Builder::new(self.ruleset, self.cpu));
        let layer = builder.next_layer(&self.layers, allowance.threads, &mut |_| (allowance.carry_on)());
        let is_added = self.add(layer.ok().flatten());
        if is_added {
            policy.save(&self.layers[stones]);
        }
        is_added
    }

    /// Frees the memory that building needs.
    pub(crate) fn rest(&mut self) {
        self.builder = None;
    }

    fn add(&mut self, layer: Option<Layer>) -> bool {
        let Some(layer) = layer else { return false };
        log::debug!("the table for {} reaches {} stones", self.ruleset, self.layers.len());
        self.layers.push(Arc::new(layer));
        true
    }

    fn has_room(&self, policy: &CachePolicy, threads: usize) -> bool {
        const SURELY_FREE: u64 = 1 << 24;
        let stones = self.layers.len();
        let (held, more) = (self.bytes(), layer_bytes(self.ruleset, stones));
        let is_free = || {
            platform::free_memory()
                .is_none_or(|free| free > more + Builder::scratch_bytes(self.ruleset, stones, threads))
        };
        held.saturating_add(more) <= policy.most_bytes && (more < SURELY_FREE || is_free())
    }
}
