//! The statistics of a match. This crate is internal to Sower, and its interface may change in any release.
//!
//! The two games of a pair share an opening, so they are not independent. The pair is the unit of every error here.

use std::str::FromStr;

/// The half-width of a 95% interval, in standard errors.
const Z_95: f64 = 1.96;
/// The chance of each kind of wrong verdict.
const SPRT_ERROR: f64 = 0.05;
const MAX_ELO: f64 = 1000.0;

/// The pairs of games played so far, from the first engine's side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs {
    /// How many pairs gave the first engine 0, ½, 1, 1½ and 2 points.
    pub by_points: [u64; 5],
    /// How many pairs were played to the end. The next two fields sum those pairs' mean margins, and their squares.
    played_out: u64,
    margins: f64,
    squared_margins: f64,
}

impl Pairs {
    /// Adds two games that were played to the end, by their final margins.
    pub fn add(&mut self, margins: [i32; 2]) {
        self.by_points[(2 + margins[0].signum() + margins[1].signum()) as usize] += 1;
        let mean = f64::from(margins[0] + margins[1]) / 2.0;
        self.played_out += 1;
        self.margins += mean;
        self.squared_margins += mean * mean;
    }

    pub fn count(&self) -> u64 {
        self.by_points.iter().sum()
    }

    fn sum(&self, of_score: impl Fn(f64) -> f64) -> f64 {
        (0..5).map(|quarters| self.by_points[quarters] as f64 * of_score(quarters as f64 / 4.0)).sum()
    }

    /// The share of the points.
    pub fn score(&self) -> f64 {
        self.sum(|score| score) / self.count() as f64
    }

    /// Half the width of the score's 95% interval. One imagined pair, half a score from the mean, is added to the
    /// variance, so that a short run of equal results is no certainty.
    pub fn score_error(&self) -> f64 {
        let mean = self.score();
        Z_95 * (self.sum(|score| (score - mean).powi(2)) + 0.25).sqrt() / self.count() as f64
    }

    /// The mean final margin of a game, and half the width of its 95% interval. `None` unless every game was played to
    /// the end, because those that were not are the lopsided ones.
    pub fn margin(&self) -> Option<(f64, f64)> {
        let count = self.played_out as f64;
        let deviations = (self.squared_margins - self.margins.powi(2) / count).max(0.0);
        (self.played_out == self.count()).then(|| (self.margins / count, Z_95 * deviations.sqrt() / count))
    }

    /// The low end of the 95% interval, the estimate, and the high end. `None` is infinite.
    pub fn elo(&self) -> [Option<f64>; 3] {
        let elo = |score: f64| Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite());
        [-1.0, 0.0, 1.0].map(|sign| elo(self.score() + sign * self.score_error()))
    }
}

/// A sequential test of H0, that the first engine is `elo0` stronger, against H1, that it is `elo1` stronger.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// The test ends when the ratio is this far from zero.
    pub fn bound() -> f64 {
        ((1.0 - SPRT_ERROR) / SPRT_ERROR).ln()
    }

    /// The log-likelihood ratio of the likeliest distribution of pairs under H1 against the likeliest under H0.
    pub fn llr(self, pairs: &Pairs) -> f64 {
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| log_likelihood(pairs, 1.0 / (1.0 + 10f64.powf(-elo / 400.0))));
        h1 - h0
    }

    pub fn verdict(self, pairs: &Pairs) -> Option<Hypothesis> {
        let llr = self.llr(pairs);
        (llr.abs() >= Self::bound()).then_some(if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 })
    }
}

/// The greatest log-likelihood of `pairs`, less a constant, under any distribution whose mean score is `mean`.
///
/// By Lagrange's method, that distribution divides the frequency of each score by `1 + λ(score − mean)`, with the λ that
/// makes the likelihood least. No divisor may be negative, even for a score that has not occurred, which bounds λ.
fn log_likelihood(pairs: &Pairs, mean: f64) -> f64 {
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    // The steps are few enough that λ never reaches a bound, where a divisor is zero.
    for _ in 0..40 {
        let lambda = f64::midpoint(low, high);
        let slope = pairs.sum(|score| (score - mean) / (1.0 + lambda * (score - mean)));
        *(if slope > 0.0 { &mut low } else { &mut high }) = lambda;
    }
    -pairs.sum(|score| (f64::midpoint(low, high) * (score - mean)).ln_1p())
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
        pairs.add([(); 2].map(|()| if dice.f64() < chance { 1 } else { -1 }));
    }

    fn pairs(by_points: [u64; 5]) -> Pairs {
        Pairs { by_points, ..Pairs::default() }
    }

    #[test]
    fn the_margin_is_known_only_if_every_game_was_played_out() {
        let mut pairs = Pairs::default();
        pairs.add([4, 0]);
        pairs.add([-2, 14]);
        assert_eq!((pairs.by_points, pairs.margin()), ([0, 0, 1, 1, 0], Some((4.0, Z_95 * 2f64.sqrt()))));
        pairs.by_points[0] += 1;
        assert_eq!(pairs.margin(), None);
    }

    #[test]
    fn with_only_sweeps_the_ratio_is_the_binomial_one() {
        let sprt = Sprt { elo0: 0.0, elo1: 400.0 * 1.5f64.log10() };
        for (lost, won) in [(30u32, 70u32), (0, 9), (4, 0)] {
            let binomial = f64::from(won) * 1.2f64.ln() + f64::from(lost) * 0.8f64.ln();
            assert!((sprt.llr(&pairs([lost, 0, 0, 0, won].map(u64::from))) - binomial).abs() < 1e-6);
        }
    }

    /// As on a solved board, where both engines nearly always win the same side of an opening.
    #[test]
    fn the_test_errs_no_more_often_when_97_pairs_in_100_are_level() {
        let (sprt, mut dice) = ("0,5".parse::<Sprt>().unwrap(), fastrand::Rng::with_seed(1));
        // Of the pairs that are not level, this share is won. 5 Elo are a score of 0.5072.
        for (share, wrong) in [(0.5, Hypothesis::H1), (0.98, Hypothesis::H0)] {
            let errs = |_: &u32| {
                let mut pairs = Pairs::default();
                let verdicts = std::iter::repeat_with(|| {
                    pairs.by_points[if dice.f64() < 0.97 {
                        2
                    } else if dice.f64() < share {
                        3
                    } else {
                        1
                    }] += 1;
                    sprt.verdict(&pairs)
                });
                verdicts.flatten().next() == Some(wrong)
            };
            let errors = (0..1000).filter(errs).count();
            assert!(errors < 65, "{errors} of 1000");
        }
    }

    #[test]
    fn three_points_in_four_are_191_elo_and_a_clean_sweep_has_only_a_lower_end() {
        assert_eq!(pairs([0, 10, 20, 30, 40]).elo()[1].map(f64::round), Some(191.0));
        assert!(matches!(pairs([0, 0, 0, 0, 50]).elo(), [Some(400.0..), None, None]));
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
        for (chance, wrong) in [(0.5, Hypothesis::H1), (0.6, Hypothesis::H0)] {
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
