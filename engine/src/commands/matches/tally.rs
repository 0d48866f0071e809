use std::time::Duration;

use sower_rules::Outcome;
use sower_statistics::Pairs;

use super::play::{Ending, Played, Usage};

/// How far `--equal-time` may stretch or shrink a movetime.
const MAX_TIME_FACTOR: f64 = 10.0;

/// The whole pairs played so far, from the first engine's side. Its arrays are the first engine's, then the second's.
#[derive(Debug, Default)]
pub(super) struct Tally {
    pub(super) wins: u64,
    pub(super) draws: u64,
    pub(super) losses: u64,
    pub(super) pairs: Pairs,
    pub(super) forfeits: [u64; 2],
    pub(super) usage: [Usage; 2],
}

impl Tally {
    pub(super) const fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(super) fn add(&mut self, pair: &[Played; 2]) {
        let half_points: usize = pair.iter().map(|played| self.add_game(played)).sum();
        if pair.iter().all(|played| matches!(played.ending, Ending::PlayedOut(_))) {
            self.pairs.add(pair.each_ref().map(|played| played.game.position().lead(played.first_engines_side()).0));
        } else {
            self.pairs.by_points[half_points] += 1;
        }
    }

    /// Gives the first engine's half-points.
    fn add_game(&mut self, played: &Played) -> usize {
        let own = played.first_engines_side();
        self.usage[0] += played.usage[own.index()];
        self.usage[1] += played.usage[own.opponent().index()];
        if let Ending::Forfeit(side, _) = played.ending {
            self.forfeits[usize::from(side != own)] += 1;
        }
        let (count, half_points) = match played.outcome() {
            Outcome::Win(side) if side == own => (&mut self.wins, 2),
            Outcome::Draw => (&mut self.draws, 1),
            Outcome::Win(_) => (&mut self.losses, 0),
        };
        *count += 1;
        half_points
    }

    /// The movetime that brings the first engine's total time towards the second's.
    pub(super) fn equal_time(&self, usual: Duration) -> Duration {
        let [first, second] = self.usage;
        if first.time.is_zero() {
            return usual;
        }
        // The ratio once evens out the sowings to come, and once more makes up for those that are past.
        let ratio = second.time.div_duration_f64(first.time);
        let wanted = (first.allowed / first.sowings).as_secs_f64() * ratio * ratio;
        let usual = usual.as_secs_f64();
        Duration::from_millis((1000.0 * wanted.clamp(usual / MAX_TIME_FACTOR, usual * MAX_TIME_FACTOR)).round() as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_time_evens_out_an_overrun_and_an_engine_that_stops_early() {
        let (usual, mut tally) = (Duration::from_millis(20), Tally::default());
        for _ in 0..200 {
            let allowed = tally.equal_time(usual) * 40;
            tally.usage[0] += Usage { sowings: 40, time: allowed.mul_f64(0.7), allowed, ..Usage::default() };
            tally.usage[1] += Usage { sowings: 45, time: (usual * 45).mul_f64(1.8), ..Usage::default() };
        }
        let ratio = tally.usage[0].time.div_duration_f64(tally.usage[1].time);
        assert!((0.98..1.02).contains(&ratio), "{ratio}");
    }
}
