//! How long each part of a move takes to show.

use std::time::Duration;

use sower_rules::{Sowing, Step};

/// How long the computer points at a pit before it sows.
pub(crate) const MARK: Duration = Duration::from_millis(400);
/// The rest between the moves of two computers, when there is no animation to slow them.
pub(crate) const AUTOPLAY_REST: Duration = Duration::from_millis(450);

/// A search that takes longer than this is shown as thinking. A shorter one would only flicker.
pub(crate) const SLOW_THOUGHT: Duration = Duration::from_millis(500);

const LIFT: Duration = Duration::from_millis(160);
const DROP: Duration = Duration::from_millis(210);
/// A large handful falls faster, so that all of it takes no longer than this.
const ALL_DROPS: Duration = Duration::from_millis(2600);
/// Lets the eye see what is about to be taken.
const BEFORE_FLIGHT: Duration = Duration::from_millis(260);
const FLIGHT: Duration = Duration::from_millis(560);
const BETWEEN_FLIGHTS: Duration = Duration::from_millis(70);

/// A step with its place in time. Beats end in the order that they start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beat {
    pub step: Step,
    start: Duration,
    end: Duration,
}

impl Beat {
    /// From 0 as it starts to 1 as it ends, and beyond that range outside it.
    pub(crate) fn progress(&self, elapsed: Duration) -> f64 {
        (elapsed.as_secs_f64() - self.start.as_secs_f64()) / (self.end.as_secs_f64() - self.start.as_secs_f64())
    }
}

pub(crate) fn beats(sowing: &Sowing) -> Vec<Beat> {
    let drops = sowing.steps.iter().filter(|step| matches!(step, Step::Drop(_))).count();
    let drop = DROP.min(ALL_DROPS / drops.max(1) as u32);
    let mut beats: Vec<Beat> = Vec::new();
    for &step in &sowing.steps {
        let (start, length) = match (beats.last(), step) {
            (None, _) => (Duration::ZERO, LIFT),
            (Some(last), Step::Lift { .. } | Step::Drop(_)) => (last.end, drop),
            (Some(last), _) if std::mem::discriminant(&last.step) == std::mem::discriminant(&step) => {
                (last.start + BETWEEN_FLIGHTS, FLIGHT)
            }
            (Some(last), _) => (last.end + BEFORE_FLIGHT, FLIGHT),
        };
        beats.push(Beat { step, start, end: start + length });
    }
    beats
}

pub(crate) fn duration(sowing: &Sowing) -> Duration {
    beats(sowing).last().map_or(Duration::ZERO, |beat| beat.end)
}
