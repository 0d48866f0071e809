//! How long each part of a move takes to show.

use std::time::Duration;

use sower_rules::{Sowing, Step};

/// How long the computer points at a pit before it sows.
pub const MARK: Duration = Duration::from_millis(400);
/// The rest between the moves of two computers, when there is no animation to slow them.
pub const AUTOPLAY_REST: Duration = Duration::from_millis(450);

/// A search that takes longer than this is shown as thinking. A shorter one would only flicker.
pub const SLOW_THOUGHT: Duration = Duration::from_millis(500);

const LIFT: Duration = Duration::from_millis(160);
const DROP: Duration = Duration::from_millis(210);
/// A large handful falls faster, so that all of it takes no longer than this.
const ALL_DROPS: Duration = Duration::from_millis(2600);
/// This is longer than any one handful takes, so a steep enough rise in speed always makes a relay fit.
const LONGEST_RELAY: Duration = Duration::from_secs(8);
/// Each handful of a relay adds at least this much of the usual speed.
const LEAST_RISE: f64 = 0.3;
/// Lets the eye see what is about to be taken.
const BEFORE_FLIGHT: Duration = Duration::from_millis(260);
const FLIGHT: Duration = Duration::from_millis(560);
const BETWEEN_FLIGHTS: Duration = Duration::from_millis(70);

/// A step with its place in time. Beats end in the order that they start.
#[derive(Clone, Copy, Debug)]
pub struct Beat {
    pub step: Step,
    start: Duration,
    pub end: Duration,
}

impl Beat {
    /// From 0 as it starts to 1 as it ends, and beyond that range outside it.
    pub fn progress(&self, elapsed: Duration) -> f64 {
        (elapsed.as_secs_f64() - self.start.as_secs_f64()) / (self.end.as_secs_f64() - self.start.as_secs_f64())
    }
}

pub fn beats(sowing: &Sowing) -> Vec<Beat> {
    let sown = sowing.steps.iter().rposition(|step| matches!(step, Step::Drop(_))).map_or(0, |last| last + 1);
    let handfuls: Vec<_> = sowing.steps[..sown].chunk_by(|_, next| !matches!(next, Step::Lift { .. })).collect();
    let (mut beats, mut start) = (Vec::<Beat>::with_capacity(sowing.steps.len()), Duration::ZERO);
    for (handful, speed) in handfuls.iter().zip(speeds(&handfuls)) {
        let (lift, drop) = (LIFT.div_f64(speed), drop_time(handful).div_f64(speed));
        for &step in *handful {
            let end = start + if matches!(step, Step::Lift { .. }) { lift } else { drop };
            beats.push(Beat { step, start, end });
            // A stone leaves a tuzdyk while the hand moves on.
            start = if matches!(step, Step::Capture { .. }) { start } else { end };
        }
    }
    for &step in &sowing.steps[sown..] {
        let start = match beats.last() {
            Some(last) if std::mem::discriminant(&last.step) == std::mem::discriminant(&step) => {
                last.start + BETWEEN_FLIGHTS
            }
            last => last.map_or(Duration::ZERO, |last| last.end) + BEFORE_FLIGHT,
        };
        beats.push(Beat { step, start, end: start + FLIGHT });
    }
    beats
}

/// How long each stone of a handful takes to fall. A handful is a lift and its drops.
fn drop_time(handful: &[Step]) -> Duration {
    DROP.min(ALL_DROPS / (handful.len() as u32 - 1).max(1))
}

/// How many times the usual speed each handful of a move is sown at. It rises with each one, and the more steeply the
/// more there are, so that no relay takes longer than [`LONGEST_RELAY`].
fn speeds(handfuls: &[&[Step]]) -> impl Iterator<Item = f64> + use<> {
    let rising = |rise: f64| (0..).map(move |nth| 1.0 + rise * f64::from(nth));
    let usual: Vec<_> = handfuls.iter().map(|handful| LIFT + drop_time(handful) * (handful.len() as u32 - 1)).collect();
    let total = |rise| usual.iter().zip(rising(rise)).map(|(time, speed)| time.as_secs_f64() / speed).sum::<f64>();
    let mut rises = std::iter::successors(Some(LEAST_RISE), |rise| Some(rise * 1.25));
    rising(rises.find(|&rise| total(rise) <= LONGEST_RELAY.as_secs_f64()).unwrap_or(LEAST_RISE))
}

pub fn duration(sowing: &Sowing) -> Duration {
    beats(sowing).last().map_or(Duration::ZERO, |beat| beat.end)
}

#[cfg(test)]
mod tests {
    use sower_rules::{BoardSize, Position, Side, Variant};

    use super::*;

    #[test]
    fn a_relay_quickens_lift_by_lift_and_even_the_longest_soon_ends() {
        let mut most_lifts = 0;
        for (pits, stones) in [(6, 4), (16, 30)] {
            let mut position =
                Position::start(Variant::Avalanche.rules(), BoardSize::new(pits, stones).unwrap(), Side::South);
            while let Some(pit) = position.legal_moves().pits.iter().next() {
                let sowing = position.sowing(pit).unwrap();
                position = sowing.after;
                let beats = beats(&sowing);
                let lifts = beats.iter().filter(|beat| matches!(beat.step, Step::Lift { .. }));
                let times: Vec<_> = lifts.map(|beat| beat.end.abs_diff(beat.start)).collect();
                assert!(times[0] == LIFT && times.is_sorted_by(|earlier, later| earlier > later), "{times:?}");
                assert!(
                    beats.iter().all(|beat| beat.start < beat.end)
                        && (position.is_over() || duration(&sowing) <= LONGEST_RELAY)
                );
                most_lifts = most_lifts.max(times.len());
            }
        }
        assert!(most_lifts > 50, "{most_lifts}");
    }
}
