use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A longer gap between two readings means that this program was not running.
const LONGEST_GAP: Duration = Duration::from_millis(200);

/// The time, less what passed while this program was stopped, as by Ctrl+Z. An engine is timed by this, because a
/// reply that we were not there to read is not late.
#[derive(Clone, Debug)]
pub(crate) struct HostTimer(Arc<Mutex<Reading>>);

#[derive(Debug)]
struct Reading {
    real: Instant,
    counted: Instant,
}

impl HostTimer {
    /// It must be read this often for as long as something is being timed.
    pub(crate) const TICK: Duration = Duration::from_millis(40);

    pub(crate) fn start() -> Self {
        let now = Instant::now();
        Self(Arc::new(Mutex::new(Reading { real: now, counted: now })))
    }

    pub(crate) fn now(&self) -> Instant {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let real = Instant::now();
        let gap = Some(real - last.real).filter(|&gap| gap <= LONGEST_GAP);
        *last = Reading { real, counted: last.counted + gap.unwrap_or_default() };
        last.counted
    }
}
