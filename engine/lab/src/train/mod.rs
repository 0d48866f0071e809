//! Learns each network from nothing: play with it, fit it to what the play found, and again.

#![expect(clippy::inline_always, reason = "only inlined code gets the vector instructions of its caller")]

mod network;
mod optimiser;
mod recipe;
mod self_play;

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use fastrand::Rng;
use network::{Errors, FloatNetwork};
use optimiser::Adam;
use recipe::Recipe;
use self_play::SelfPlay;
use sower_platform::Cpu;
use sower_search::learning::{Family, Inputs, MOST_BLOCKS, Network, NetworkId, Weights};

use crate::{Failure, jobs};

/// How many new positions are played between one network and the next.
const ROUND: usize = 16_384;
/// The positions of this many rounds take about half a gigabyte.
const MOST_KEPT_ROUNDS: usize = 250;
const BATCH: usize = 512;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The networks to train, named as their files are: kalah-8-standard, avalanche-6. The default is all of them
    #[arg(value_parser = parse_id)]
    networks: Vec<NetworkId>,
    /// The folder for the weights
    #[arg(long, default_value = "engine/core/search/weights")]
    out: PathBuf,
    /// The percentage of the usual number of positions to play
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..))]
    effort: u16,
    /// Blocks of 64 neurons, in place of each network's usual number. With 0 the evaluation is linear
    #[arg(long, value_parser = clap::value_parser!(u8).range(..=MOST_BLOCKS as i64))]
    blocks: Option<u8>,
}

fn parse_id(name: &str) -> Result<NetworkId, &'static str> {
    let id = NetworkId::all().find(|id| id.to_string() == name);
    id.ok_or("write a network as kalah-8-standard, kalah-8-none, avalanche-8 or oware-8")
}

/// One network to train.
#[derive(Clone, Copy)]
struct TrainingPlan {
    id: NetworkId,
    rounds: usize,
    blocks: usize,
}

impl TrainingPlan {
    /// Most of the time goes to the boards that people and tournaments use.
    fn new(id: NetworkId, arguments: &Arguments) -> Self {
        let (rounds, blocks) = match (id.family, id.width) {
            (_, 1) | (Family::Oware, 2) => (10, 0),
            (Family::Togyzkumalak, _) => (6000, 4),
            (Family::Oware, 6) => (2500, 4),
            (Family::Mangala, _) => (600, 2),
            (Family::Kalah, 6 | 8 | 10 | 12) => (450, 2),
            (Family::Kalah, _) => (80, 1),
            (Family::HouseKalah, 6 | 12..) => (300, 2),
            (Family::HouseKalah, _) | (Family::Avalanche, 6) => (300, 1),
            (Family::Avalanche, 8) => (150, 1),
            (Family::Avalanche, _) => (100, 1),
            (Family::Oware, ..=12) => (30, 1),
            (Family::Oware, _) => (20, 0),
        };
        Self {
            id,
            rounds: (rounds * usize::from(arguments.effort)).div_ceil(100),
            blocks: arguments.blocks.map_or(blocks, usize::from),
        }
    }
}

pub(crate) fn file_for(folder: &Path, id: NetworkId) -> PathBuf {
    folder.join(format!("{id}.bin"))
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut plans: Vec<_> = NetworkId::all().map(|id| TrainingPlan::new(id, arguments)).collect();
    plans.retain(|plan| arguments.networks.is_empty() || arguments.networks.contains(&plan.id));
    plans.sort_by_key(|plan| Reverse((plan.rounds, plan.id.width)));
    fs::create_dir_all(&arguments.out)?;
    jobs::run(&plans, |&plan| Ok(sower_files::write(&file_for(&arguments.out, plan.id), train(plan)?.to_bytes())?))?;
    Ok(())
}

fn train(plan: TrainingPlan) -> Result<Weights, Failure> {
    let TrainingPlan { id, rounds, blocks } = plan;
    let recipe = Recipe::of(id.family);
    let (started, mut dice) = (Instant::now(), Rng::with_seed(id.width as u64));
    let mut learner = FloatNetwork::new(Inputs::new(id).count(), blocks, &mut dice);
    let (mut gradient, mut optimiser) = (learner.zeroed(), Adam::new(learner.parameters().len()));
    let mut self_play = SelfPlay::new(id, dice.fork())?;
    let mut samples = VecDeque::new();
    for round in 1..=rounds {
        let progress = round as f32 / rounds as f32;
        let between = |[first, last]: [f32; 2]| first + (last - first) * progress;
        let network = Network::new(id, learner.quantised()).ok_or("the model does not fit its board")?;
        samples.extend(self_play.play(&network, between(recipe.nodes) as u64, ROUND)?);
        // What weaker networks played is forgotten.
        samples.drain(..samples.len().saturating_sub(ROUND * (2 + round / 3).min(MOST_KEPT_ROUNDS)));

        let mut errors = Errors::default();
        for _ in 0..ROUND * recipe.reuse / BATCH {
            // The batch is gathered first, so that the reads from memory overlap.
            let batch: Vec<_> = (0..BATCH).map(|_| samples[dice.usize(..samples.len())]).collect();
            Cpu::detect().run(
                #[inline(always)]
                |_| {
                    for sample in &batch {
                        learner.learn(sample, &mut gradient, &mut errors);
                    }
                    optimiser.step(learner.parameters(), gradient.parameters(), between(recipe.learning_rate));
                    learner.keep_in_range();
                },
            );
        }
        if round % 50 == 0 || round == rounds {
            eprintln!("{id} round {round} of {rounds}, {:.0?}: {errors}", started.elapsed());
        }
    }
    Ok(learner.quantised())
}
