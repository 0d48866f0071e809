//! The two games of a pair share an opening, so they are not independent. The pair is the unit of every error here.

use std::str::FromStr;

/// The half-width of a 95% interval, in standard errors.
const Z_95: f64 = 1.96;
/// The chance of each kind of wrong verdict.
const SPRT_ERROR: f64 = 0.05;
const MAX_ELO: f64 = 1000.0;

/// How many pairs gave the first engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pairs(pub(super) [u64; 5]);

impl Pairs {
    pub(super) fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    fn sum(&self, of_score: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().enumerate().map(|(quarters, &pairs)| pairs as f64 * of_score(quarters as f64 / 4.0)).sum()
    }

    /// The first engine's share of the points.
    pub(super) fn score(&self) -> f64 {
        self.sum(|score| score) / self.count() as f64
    }

    /// One imagined pair, half a score away, is added: a short run of equal results is no certainty.
    fn variance(&self) -> f64 {
        let mean = self.score();
        (self.sum(|score| (score - mean).powi(2)) + 0.25) / self.count() as f64
    }

    /// The half-width of the score's 95% interval.
    pub(super) fn score_error(&self) -> f64 {
        Z_95 * (self.variance() / self.count() as f64).sqrt()
    }

    /// The low end of the 95% interval, the estimate, and the high end. `None` is infinite.
    pub(super) fn elo(&self) -> [Option<f64>; 3] {
        let elo = |score: f64| Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite());
        [-1.0, 0.0, 1.0].map(|sign| elo(self.score() + sign * self.score_error()))
    }
}

/// A sequential test of H0, that the first engine is `elo0` stronger, against H1, that it is `elo1` stronger.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sprt {
    pub(super) elo0: f64,
    pub(super) elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    H0,
    H1,
}

impl Sprt {
    /// The test ends when the ratio is this far from zero.
    pub(super) fn bound() -> f64 {
        ((1.0 - SPRT_ERROR) / SPRT_ERROR).ln()
    }

    /// The log-likelihood ratio, in the normal approximation.
    pub(super) fn llr(self, pairs: &Pairs) -> f64 {
        let [low, high] = [self.elo0, self.elo1].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        pairs.count() as f64 * (high - low) * (2.0 * pairs.score() - low - high) / (2.0 * pairs.variance())
    }

    pub(super) fn verdict(self, pairs: &Pairs) -> Option<Verdict> {
        let llr = self.llr(pairs);
        (llr.abs() >= Self::bound()).then_some(if llr > 0.0 { Verdict::H1 } else { Verdict::H0 })
    }
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ELO);
        let sprt = text.split_once(',').and_then(|(low, high)| Some(Self { elo0: elo(low)?, elo1: elo(high)? }));
        sprt.filter(|sprt| sprt.elo0 < sprt.elo1)
            .ok_or_else(|| format!("give two Elo differences within ±{MAX_ELO}, the smaller first, as in 0,10"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds a pair of games, each of which the first engine wins with `chance`.
    fn play(pairs: &mut Pairs, chance: f64, dice: &mut fastrand::Rng) {
        pairs.0[(0..2).map(|_| if dice.f64() < chance { 2 } else { 0 }).sum::<usize>()] += 1;
    }

    #[test]
    fn three_points_in_four_are_191_elo_and_a_clean_sweep_has_only_a_lower_end() {
        assert_eq!(Pairs([0, 10, 20, 30, 40]).elo()[1].map(f64::round), Some(191.0));
        assert!(matches!(Pairs([0, 0, 0, 0, 50]).elo(), [Some(400.0..), None, None]));
    }

    #[test]
    fn the_interval_holds_the_truth_95_times_in_100() {
        let mut dice = fastrand::Rng::with_seed(1);
        let holds = |_: &u32| {
            let mut pairs = Pairs::default();
            (0..100).for_each(|_| play(&mut pairs, 0.7, &mut dice));
            (pairs.score() - 0.7).abs() <= pairs.score_error()
        };
        let held = (0..2000).filter(holds).count();
        assert!((1860..1940).contains(&held), "{held} of 2000");
    }

    #[test]
    fn the_test_errs_about_5_times_in_100_either_way() {
        let (sprt, mut dice) = ("0,70.44".parse::<Sprt>().unwrap(), fastrand::Rng::with_seed(1));
        for (chance, wrong) in [(0.5, Verdict::H1), (0.6, Verdict::H0)] {
            let errs = |_: &u32| {
                let mut pairs = Pairs::default();
                let verdicts = std::iter::repeat_with(|| {
                    play(&mut pairs, chance, &mut dice);
                    sprt.verdict(&pairs)
                });
                verdicts.flatten().next() == Some(wrong)
            };
            let errors = (0..1000).filter(errs).count();
            assert!((20..70).contains(&errors), "{errors} of 1000");
        }
    }
}
