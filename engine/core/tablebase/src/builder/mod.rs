//! Builds a layer from the smaller ones.

mod crew;
mod shares;
mod sure;

use std::io;
use std::sync::{Arc, OnceLock};

use self::shares::ShareBuilder;
use self::sure::SureBuilder;
use crate::layer::Layer;
use sower_board::Ruleset;
use sower_platform::Cpu;

/// Builds the layers of one ruleset, and keeps what one layer can reuse from the last.
pub(crate) enum Builder {
    Shares(Box<ShareBuilder>),
    Sure(Box<SureBuilder>),
}

impl Builder {
    pub(crate) fn new(ruleset: Ruleset, cpu: Cpu) -> Self {
        if ruleset.can_repeat() {
            Self::Sure(Box::new(SureBuilder::new(ruleset, cpu)))
        } else {
            Self::Shares(Box::new(ShareBuilder::new(ruleset, cpu)))
        }
    }

    /// The working memory for the layer of `stones`, beside the layers themselves.
    pub(crate) fn scratch_bytes(ruleset: Ruleset, stones: usize, threads: usize) -> u64 {
        if ruleset.can_repeat() {
            SureBuilder::scratch_bytes(ruleset, stones)
        } else {
            ShareBuilder::scratch_bytes(ruleset, stones, threads)
        }
    }

    /// Whether it holds a layer that was broken off.
    pub(crate) fn is_halfway(&self) -> bool {
        matches!(self, Self::Sure(builder) if builder.is_halfway())
    }

    /// Frees the memory that is quick to get again.
    pub(crate) fn free_scratch(&mut self) {
        if let Self::Shares(builder) = self {
            builder.free_scratch();
        }
    }

    /// The layer that follows `smaller`. `carry_on` is told often about how many positions are done, and can break off
    /// the build, which gives `None`. The next call then begins a layer of shares again, but goes on with Oware's.
    pub(crate) fn next_layer(
        &mut self,
        smaller: &[Arc<Layer>],
        threads: usize,
        carry_on: &mut dyn FnMut(u64) -> bool,
    ) -> io::Result<Option<Layer>> {
        match self {
            Self::Shares(builder) => builder.next_layer(smaller, threads, carry_on),
            Self::Sure(builder) => builder.next_layer(smaller, threads, carry_on),
        }
    }
}

/// Values that are worked out when first needed, by whichever thread needs them.
struct Lazy<T>(Vec<OnceLock<T>>);

impl<T> Lazy<T> {
    fn new(count: usize) -> Self {
        Self(std::iter::repeat_with(OnceLock::new).take(count).collect())
    }

    fn get(&self, index: usize, make: impl FnOnce() -> T) -> &T {
        self.0[index].get_or_init(make)
    }
}
