mod network;
mod walk;

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use fastrand::Rng;
use network::Network;
use sower_rules::Capture::{Empty, Opposite, Standard};
use sower_rules::{BoardSize, Capture, MAX_STONES_PER_PIT, Position, Rules, Side};
use sower_solver::guide::Question;
use sower_solver::study::Study;
use sower_solver::{Ruleset, Solver, guide};
use walk::Walker;

use crate::Failure;

/// Widths, their capture rules and millions of lessons. Any other ruleset borrows the nearest guide.
const COURSES: [(usize, &[Capture], u32); 7] = [
    (6, &[Standard, Empty], 120),
    (6, &[Opposite], 50),
    (4, &[Standard, Empty], 10),
    (5, &[Standard, Empty], 15),
    (7, &[Standard, Empty], 20),
    (8, &[Standard, Empty], 15),
    (11, &[Standard, Empty], 10),
];
/// The usual board is solved with tables of every size, from an empty cache to gigabytes. For a small board, then a big.
const SIX_PIT_REACHES: [&[usize]; 2] = [&[13, 16, 18, 20, 20, 20, 21], &[21, 24, 24, 25]];
const FIRST_RATE: f32 = 0.006;
/// Walks start on the smallest boards that take this many nodes.
const WORTHY_EFFORT: f64 = 3e5;

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, default_value = "engine/solver/data/guides.bin")]
    out: PathBuf,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut bundles = Vec::new();
    for (width, captures, millions) in COURSES {
        for ruleset in captures.iter().filter_map(|&capture| Ruleset::new(width, capture)) {
            let started = Instant::now();
            bundles.extend(guide::bundle(ruleset, train(ruleset, millions * 1_000_000)?.weights()));
            fs::write(&arguments.out, &bundles)?;
            println!("{ruleset}: {millions} million lessons in {:.0?}", started.elapsed());
        }
    }
    Ok(())
}

fn train(ruleset: Ruleset, lessons: u32) -> Result<Network, Failure> {
    let sizes = (1..=MAX_STONES_PER_PIT).filter_map(|stones| BoardSize::new(ruleset.width(), stones).ok());
    let starts = sizes.map(|size| Position::start(Rules::Kalah(ruleset.capture()), size, Side::South));
    let usual = [ruleset.usual_reach()];
    let reaches = if ruleset.width() == 6 { SIX_PIT_REACHES } else { [&usual[..]; 2] };
    let starts: Vec<_> = starts.filter(|start| Solver::effort(start) >= Some(WORTHY_EFFORT)).zip(reaches).collect();
    let study = Study::new(ruleset, reaches.concat().into_iter().fold(0, usize::max))?;
    let mut dice = Rng::with_seed(1);
    let mut walker = Walker::new(&study, Network::random(ruleset.width(), &mut dice), dice.fork());
    let mut done = 0;
    while let Some((start, reaches)) = dice.choice(&starts).filter(|_| done < lessons) {
        let need = i32::from(start.stones_in_play() / 2) + dice.i32(-1..=8);
        let question = Question::new(start, need, reaches[done as usize % reaches.len()]);
        let rate = FIRST_RATE * (1.02 - done as f32 / lessons as f32);
        done += Study::vectorised(
            #[inline(always)]
            || walker.walk(question, rate),
        );
    }
    Ok(walker.network)
}
