use std::time::Duration;

use sower_rules::{Outcome, Side};
use sower_statistics::Pairs;

use super::play::{GameEnd, Played, Usage};

/// How far `--equal-time` may stretch or shrink a movetime.
const MAX_TIME_FACTOR: f64 = 10.0;

/// The whole pairs of games played so far.
pub(super) struct Standings {
    /// For every combination of two engines, the tally of the first against the second.
    pub(super) pairings: Vec<([usize; 2], Tally)>,
    /// Each engine's tally against all the others.
    pub(super) engines: Vec<Tally>,
}

impl Standings {
    pub(super) fn new(pairings: &[[usize; 2]], engines: usize) -> Self {
        let pairings = pairings.iter().map(|&pairing| (pairing, Tally::default())).collect();
        Self { pairings, engines: vec![Tally::default(); engines] }
    }

    pub(super) fn games(&self) -> u64 {
        self.pairings.iter().map(|(_, tally)| tally.games()).sum()
    }

    /// The first engine of the pairing was South in the first game.
    pub(super) fn add(&mut self, pairing: usize, pair: &[Played; 2]) {
        let (engines, tally) = &mut self.pairings[pairing];
        tally.add(pair, Side::South);
        for side in Side::BOTH {
            self.engines[engines[side.index()]].add(pair, side);
        }
    }

    /// `None` if the two have not played.
    pub(super) fn score_against(&self, engine: usize, other: usize) -> Option<f64> {
        let between = [engine.min(other), engine.max(other)];
        let (_, tally) = self.pairings.iter().find(|(engines, tally)| *engines == between && tally.games() > 0)?;
        Some(if engine < other { tally.pairs.score() } else { 1.0 - tally.pairs.score() })
    }
}

/// Pairs of games, seen from one engine's side. Each array has that engine's entry and then its opponents'.
#[derive(Clone, Debug, Default)]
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

    /// The engine had `side` in the first game, and the other side in the second.
    fn add(&mut self, pair: &[Played; 2], side: Side) {
        let games = [(&pair[0], side), (&pair[1], side.opponent())];
        let half_points: usize = games.iter().map(|&(played, engine_side)| self.add_game(played, engine_side)).sum();
        if pair.iter().all(|played| matches!(played.ending, GameEnd::PlayedOut(_))) {
            self.pairs.add(games.map(|(played, engine_side)| played.game.position().lead(engine_side).0));
        } else {
            self.pairs.by_points[half_points] += 1;
        }
    }

    /// Gives the engine's half-points.
    fn add_game(&mut self, played: &Played, engine_side: Side) -> usize {
        self.usage[0] += played.usage[engine_side.index()];
        self.usage[1] += played.usage[engine_side.opponent().index()];
        if let GameEnd::Forfeit(side, _) = played.ending {
            self.forfeits[usize::from(side != engine_side)] += 1;
        }
        let (count, half_points) = match played.outcome() {
            Outcome::Win(side) if side == engine_side => (&mut self.wins, 2),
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
        // Multiplying by the ratio once would make future sowings equally long. Doing it twice also makes up the gap so
        // far.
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
