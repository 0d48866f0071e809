//! The life of a solver's transposition table. Fresh memory is slow to touch and a small table stays in the cache, so it
//! starts small and grows with the search. Siblings use one table together, since a batch's positions often overlap.

use std::io;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::transposition::{MIN_BYTES, TranspositionTable};
use sower_board::Ruleset;
use sower_platform::memory::is_free;

/// A table grows when it has fewer bytes than this for each node searched. Most nodes are in small proofs, which stay
/// out of it, so a bigger one saves hardly a node, and is slower to reach.
const BYTES_PER_NODE: u64 = 1;
/// After this many nodes for each byte, every entry has been competed for several times.
const CLUTTERING_NODES_PER_BYTE: u64 = 4;

/// The hash memory that one solver may use. Each sibling has a clone of it.
#[derive(Clone)]
pub(crate) struct HashPolicy {
    /// The solver's own part of the memory. The table that siblings share may be as big as all their parts.
    pub(crate) most_bytes: usize,
    shared: Arc<Mutex<Option<Offer>>>,
}

/// The table that the siblings share, and the ruleset that it is for.
type Offer = (Ruleset, Weak<TranspositionTable>);

impl HashPolicy {
    pub(crate) fn new(most_bytes: usize) -> Self {
        Self { most_bytes, shared: Arc::default() }
    }
}

pub(crate) struct Hash {
    pub(crate) table: Arc<TranspositionTable>,
    /// Whether siblings can reach it.
    is_shared: bool,
    /// How many solvers give their parts to it.
    owners: usize,
    /// The nodes that this solver has searched since the table was new or aged.
    pub(crate) nodes: u64,
}

impl Hash {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self { table: Arc::new(TranspositionTable::new(MIN_BYTES)?), is_shared: false, owners: 1, nodes: 0 })
    }

    /// This solver's part of the table.
    pub(crate) fn bytes(&self) -> usize {
        self.table.bytes() / self.owners
    }

    /// Costly entries are never replaced, so in the end they would leave no room for an unrelated search.
    pub(crate) fn is_cluttered(&self, policy: &HashPolicy) -> bool {
        self.nodes / CLUTTERING_NODES_PER_BYTE > policy.most_bytes as u64
    }

    pub(crate) fn age(&mut self, cancelled: impl Fn() -> bool) {
        self.table.age(cancelled);
        self.nodes = 0;
    }

    /// Moves to the siblings' table, or to a bigger one if the nodes have earned it. `make_room` is called before a move.
    ///
    /// `ruleset` is `None` if the solver's proofs may yet be thrown away, as when they rest on a mapped file. It then
    /// shares nothing.
    pub(crate) fn adjust(
        &mut self,
        policy: &HashPolicy,
        ruleset: Option<Ruleset>,
        make_room: impl FnOnce(),
        cancelled: impl Fn() -> bool,
    ) -> io::Result<()> {
        let mut offer = policy.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let offered = offer.as_ref().and_then(|(ruleset, table)| Some((*ruleset, table.upgrade()?)));
        let shares = ruleset.filter(|&ruleset| offered.as_ref().is_none_or(|(other, _)| *other == ruleset));
        let mut next = offered.map(|(_, table)| table).filter(|_| shares.is_some());
        if shares.is_some() {
            (self.is_shared, self.owners) = (true, Arc::strong_count(&policy.shared));
        } else if self.is_shared {
            *self = Self::new()?;
        }

        let bytes = next.as_ref().unwrap_or(&self.table).bytes();
        if let Some(grown) = self.bigger_table(bytes, policy) {
            next = Some(Arc::new(grown));
        }
        if let Some(ruleset) = shares {
            *offer = Some((ruleset, Arc::downgrade(next.as_ref().unwrap_or(&self.table))));
        }
        drop(offer);

        if let Some(next) = next.filter(|next| !Arc::ptr_eq(next, &self.table)) {
            make_room();
            let old = std::mem::replace(&mut self.table, next);
            self.table.absorb(old, cancelled);
        }
        Ok(())
    }

    /// A sibling may keep the old table for a while. So the last step is a long one, and leaves only a small table behind.
    fn bigger_table(&self, bytes: usize, policy: &HashPolicy) -> Option<TranspositionTable> {
        let most = policy.most_bytes.saturating_mul(self.owners);
        let wanted = (self.nodes * BYTES_PER_NODE * self.owners as u64).min(usize::MAX as u64 / 8) as usize;
        let grown = (4 * wanted).next_power_of_two();
        let grown = if self.owners > 1 && grown > most / 4 { most } else { grown.min(most) };
        (wanted > bytes && grown > bytes && is_free(grown as u64)).then(|| TranspositionTable::new(grown).ok())?
    }
}
