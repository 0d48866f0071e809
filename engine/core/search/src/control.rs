use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use sower_platform::Instant;

/// Steers one search from another thread, before it starts or while it runs.
#[derive(Default)]
pub struct Control {
    stopped: Arc<AtomicBool>,
    ponder_hit: OnceLock<Instant>,
    poll: Option<fn(&Self)>,
    lender: Option<Box<dyn Fn() -> usize + Send + Sync>>,
}

impl Control {
    /// Setting `flag` stops the search, as a signal handler can.
    pub fn stopped_by(flag: Arc<AtomicBool>) -> Self {
        Self { stopped: flag, ..Self::default() }
    }

    /// For a search with no other thread to steer it. It calls `poll` often, which may stop it or hit its ponder.
    pub fn polling(poll: fn(&Self)) -> Self {
        Self { poll: Some(poll), ..Self::default() }
    }

    /// `lender` says at any time how many idle cores a proof may use beside its own threads.
    pub fn borrowing(self, lender: impl Fn() -> usize + Send + Sync + 'static) -> Self {
        Self { lender: Some(Box::new(lender)), ..self }
    }

    pub fn spare_threads(&self) -> usize {
        self.lender.as_ref().map_or(0, |lender| lender())
    }

    /// The search ends as soon as it has a move.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        if let Some(poll) = self.poll {
            poll(self);
        }
        self.stopped.load(Ordering::Relaxed)
    }

    /// Starts the clock of a search that ponders.
    pub fn hit_ponder(&self) {
        self.ponder_hit.get_or_init(Instant::now);
    }

    pub fn ponder_hit(&self) -> Option<Instant> {
        self.ponder_hit.get().copied()
    }
}
