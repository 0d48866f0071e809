mod network;
mod walk;

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use fastrand::Rng;
use network::Network;
use sower_rules::Capture::{Empty, Opposite, Standard};
use sower_rules::{BoardSize, Capture, Position, Rules, Side};
use sower_solver::ordering::Question;
use sower_solver::ordering::TrainingGame;
use sower_solver::{Ruleset, ordering};
use walk::Walker;

use crate::{Failure, jobs, vectors};

/// A network to train for each of some capture rules. Any other ruleset borrows the nearest network.
struct Course {
    pits: usize,
    /// Walks start on this board and on the next bigger, which take from seconds to minutes to solve.
    stones: usize,
    captures: &'static [Capture],
    million_samples: u32,
}

const COURSES: [Course; 7] = [
    Course { pits: 6, stones: 4, captures: &[Standard, Empty], million_samples: 160 },
    Course { pits: 6, stones: 4, captures: &[Opposite], million_samples: 80 },
    Course { pits: 4, stones: 12, captures: &[Standard, Empty], million_samples: 15 },
    Course { pits: 5, stones: 6, captures: &[Standard, Empty], million_samples: 20 },
    Course { pits: 7, stones: 3, captures: &[Standard, Empty], million_samples: 25 },
    Course { pits: 8, stones: 2, captures: &[Standard, Empty], million_samples: 20 },
    Course { pits: 11, stones: 1, captures: &[Standard, Empty], million_samples: 15 },
];
/// The usual board is solved with tables of every size, from an empty cache to gigabytes. For a small board, then a big.
const SIX_PIT_REACHES: [&[usize]; 2] = [&[13, 16, 18, 18, 19, 20, 21], &[21, 23, 24, 25]];
const FIRST_RATE: f32 = 0.006;

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, default_value = "engine/solver/data/guides.bin")]
    out: PathBuf,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let rulesets = |course: &'static Course| {
        course
            .captures
            .iter()
            .filter_map(move |&capture| Some((course, Ruleset::new(course.pits, Rules::kalah(capture))?)))
    };
    let bundles = jobs::run(&COURSES.iter().flat_map(rulesets).collect::<Vec<_>>(), |&(course, ruleset)| {
        let started = Instant::now();
        let network = train(course, ruleset)?;
        println!("{ruleset}: {} million samples in {:.0?}", course.million_samples, started.elapsed());
        Ok(ordering::bundle(ruleset, network.weights()))
    })?;
    Ok(fs::write(&arguments.out, bundles.concat())?)
}

fn train(course: &Course, ruleset: Ruleset) -> Result<Network, Failure> {
    let sizes = [BoardSize::new(course.pits, course.stones)?, BoardSize::new(course.pits, course.stones + 1)?];
    let starts = sizes.map(|size| Position::start(Rules::kalah(ruleset.capture()), size, Side::South));
    let usual = [ruleset.usual_reach()];
    let reaches = if course.pits == 6 { SIX_PIT_REACHES } else { [&usual[..]; 2] };
    let game = TrainingGame::new(ruleset, reaches.concat().into_iter().fold(0, usize::max))?;
    let mut dice = Rng::with_seed(1);
    let mut walker = Walker::new(&game, Network::random(course.pits, &mut dice), dice.fork());
    let (samples, mut done) = (course.million_samples * 1_000_000, 0);
    while done < samples {
        let board = dice.usize(..starts.len());
        let need = i32::from(starts[board].stones_in_play() / 2) + dice.i32(-1..=8);
        let question = Question::new(&starts[board], need, reaches[board][dice.usize(..reaches[board].len())]);
        let rate = FIRST_RATE * (1.02 - done as f32 / samples as f32);
        vectors::at_full_width(
            #[inline(always)]
            || done += walker.walk(question, rate),
        );
    }
    Ok(walker.network)
}
