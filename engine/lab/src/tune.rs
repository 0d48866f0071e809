//! Simultaneous perturbation: nudge every number at random, play the nudge against its opposite, and follow the winner.

use fastrand::Rng;
use sower_rules::Position;
use sower_search::Limits;
use sower_search::learning::{Network, NetworkPlayer, Tuning};

use crate::Failure;
use crate::games::{parse_board, play_pair};

/// Each number is nudged by this factor, as a logarithm.
const NUDGE: f64 = 0.4;
/// How far one stone of margin moves the numbers at first, as a logarithm. It falls to nothing.
const STEP: f64 = 0.001;
/// Beyond this, a pair's margin is mostly luck.
const MOST_MARGIN: i32 = 16;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// As 8x8, 8x8-empty-finisher or 6x4-oware. They take turns
    #[arg(required = true, value_parser = parse_board)]
    boards: Vec<Position>,
    /// Openings to play, each from both sides
    #[arg(long, default_value_t = 4000)]
    pairs: u32,
    /// Nodes a move
    #[arg(long, default_value_t = 3000)]
    nodes: u64,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let limits = Limits { nodes: Some(arguments.nodes), ..Limits::default() };
    let mut dice = Rng::with_seed(2);
    let mut logarithms = { Tuning::BEST }.numbers().map(|(_, number)| f64::from((*number).max(1)).ln());
    for (pair, &start) in (1..=arguments.pairs).zip(arguments.boards.iter().cycle()) {
        let signs = logarithms.map(|_| if dice.bool() { 1.0 } else { -1.0 });
        let [nudged, opposite] = [NUDGE, -NUDGE]
            .map(|nudge| tuning_of(logarithms.iter().zip(signs).map(|(logarithm, sign)| logarithm + sign * nudge)));
        let player = |tuning| NetworkPlayer::new(Network::built_in(&start), tuning, true);
        let [first, second] = play_pair(&mut [player(&nudged)?, player(&opposite)?], start, limits, &mut dice);
        let step = STEP * (1.0 - f64::from(pair) / f64::from(arguments.pairs));
        for (logarithm, sign) in logarithms.iter_mut().zip(signs) {
            *logarithm += sign * step * f64::from((first + second).clamp(-MOST_MARGIN, MOST_MARGIN));
        }
        if pair % 500 == 0 || pair == arguments.pairs {
            println!("{pair} pairs: {:?}", tuning_of(logarithms));
        }
    }
    Ok(())
}

fn tuning_of(logarithms: impl IntoIterator<Item = f64>) -> Tuning {
    let mut tuning = Tuning::BEST;
    for ((_, number), logarithm) in tuning.numbers().into_iter().zip(logarithms) {
        *number = logarithm.exp().round() as i32;
    }
    tuning
}
