mod network;
mod walk;

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use fastrand::Rng;
use network::OrderingNetwork;
use sower_board::Ruleset;
use sower_platform::Cpu;
use sower_rules::{BoardSize, Side, Variant, starts};
use sower_solver::ordering::{self, TrainingGame};
use sower_tablebase::usual_reach;
use walk::Walker;

use super::ruleset;
use crate::games::random_opening;
use crate::{Failure, jobs};

/// Each network's ruleset, the stones a pit that its walks start with, and its millions of samples. Walks also start
/// with one stone more. Any other ruleset borrows the nearest network.
const COURSES: &[(&str, usize, u32)] = &[
    ("kalah-6-standard", 4, 160),
    ("kalah-6-empty", 4, 160),
    ("kalah-6-opposite", 4, 80),
    ("mangala-6", 4, 200),
    ("avalanche-6", 4, 50),
    ("kalah-7-standard", 4, 50),
    ("kalah-7-empty", 3, 25),
    ("kalah-5-standard", 6, 20),
    ("kalah-5-empty", 6, 20),
    ("kalah-8-standard", 2, 20),
    ("kalah-8-empty", 2, 20),
    ("kalah-4-standard", 12, 15),
    ("kalah-4-empty", 12, 15),
    ("kalah-11-standard", 1, 15),
    ("kalah-11-empty", 1, 15),
    ("kalah-6-none", 3, 160),
    ("kalah-7-none", 2, 80),
    ("kalah-8-none", 1, 80),
    ("kalah-10-none", 1, 80),
    ("kalah-13-none", 1, 60),
    ("kalah-5-none", 4, 40),
    ("kalah-4-none", 7, 30),
    ("kalah-6-standard-finisher", 4, 80),
    ("kalah-6-standard-nobody", 4, 80),
];
/// The usual board is solved with tablebases of every size, from an empty cache to gigabytes. These are for the smaller
/// start, and then for the bigger.
const USUAL_BOARD_REACHES: [&[usize]; 2] = [&[13, 16, 17, 18, 18, 19, 20], &[20, 21, 22, 24]];
const FIRST_RATE: f32 = 0.009;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The networks to train, such as kalah-6-standard [default: all]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(COURSES.iter().map(|course| course.0)))]
    ids: Vec<String>,
    #[arg(long, default_value = "engine/core/solver/data/ordering")]
    out: PathBuf,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let is_wanted =
        |(id, ..): &&(&str, _, _)| arguments.ids.is_empty() || arguments.ids.iter().any(|wanted| wanted == id);
    jobs::run(&COURSES.iter().filter(is_wanted).collect::<Vec<_>>(), |&&(id, stones, millions)| {
        let started = Instant::now();
        let network = train(ruleset(id)?, stones, millions * 1_000_000)?;
        println!("{id}: {millions} million samples in {:.0?}", started.elapsed());
        Ok(sower_files::write(&arguments.out.join(format!("{id}.bin")), ordering::to_file(network.weights()))?)
    })
    .map(drop)
}

fn train(ruleset: Ruleset, stones: usize, samples: u32) -> Result<OrderingNetwork, Failure> {
    let (rules, width, usual) = (ruleset.rules(), ruleset.width(), usual_reach(ruleset));
    let sizes = [BoardSize::new(width, stones)?, BoardSize::new(width, stones + 1)?];
    let relays = ruleset.relays();
    let reaches = match (relays, width) {
        (true, _) => [USUAL_BOARD_REACHES[0]; 2],
        (false, 6) => USUAL_BOARD_REACHES,
        (false, _) => [std::slice::from_ref(&usual); 2],
    };
    let game = TrainingGame::new(ruleset, reaches.concat().into_iter().fold(0, usize::max))?;
    let mut dice = Rng::with_seed(1);
    let mut walker = Walker::new(&game, OrderingNetwork::random(width, &mut dice), dice.fork());
    let mut done = 0;
    while done < samples {
        let board = dice.usize(..sizes.len());
        // One turn of Avalanche can take nearly all, so its walks start from many boards and ask for any share.
        let mut start = if relays {
            starts::random(rules, sizes[board], Side::South, &mut dice)
        } else {
            super::start(ruleset, sizes[board].stones())?
        };
        // Good hoarding leads to few kinds of position, so some walks begin after random moves.
        let strays = ruleset.is_hoarding() && dice.u32(..3) == 0;
        if strays {
            start = *random_opening(start, dice.usize(..4 * width), &mut dice).position();
        }
        if start.is_over() {
            continue;
        }
        let half = i32::from(start.stones_in_play() / 2);
        let beyond_half = match rules.variant {
            _ if relays || strays => 1 - half..=half,
            Variant::Mangala => -2..=4,
            _ => -1..=8,
        };
        let need = (half + dice.i32(beyond_half)) as u8;
        let subproblem = game.subproblem(&start, need, reaches[board][dice.usize(..reaches[board].len())]);
        let rate = FIRST_RATE * (1.02 - done as f32 / samples as f32);
        Cpu::detect().run(
            #[inline(always)]
            |_| done += walker.walk(subproblem, rate),
        );
    }
    Ok(walker.network)
}
