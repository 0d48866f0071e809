use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fastrand::Rng;
use sower_rules::{Position, Variant};
use sower_search::Limits;
use sower_search::learning::{Network, NetworkId, NetworkPlayer, Tuning, Weights};
use sower_statistics::Pairs;
use sower_tablebase::DEFAULT_TABLEBASE_BYTES;

use crate::games::{parse_board, play_pair};
use crate::{Failure, oware, train};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// As 8x8, 8x8-empty-finisher or 6x4-oware
    #[arg(required = true, value_parser = parse_board)]
    boards: Vec<Position>,
    /// The challenger's folder of weights, in place of those compiled in
    #[arg(long)]
    weights: Option<PathBuf>,
    /// The defender's
    #[arg(long)]
    against: Option<PathBuf>,
    /// A number of the challenger's search, as NAME=VALUE
    #[arg(long)]
    set: Vec<String>,
    /// Openings on each board. Each is played from both sides
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    pairs: u32,
    /// Nodes a move
    #[arg(long, default_value_t = 3000)]
    nodes: u64,
    /// Microseconds a move, in place of nodes
    #[arg(long)]
    micros: Option<u64>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let tuning = tuning_with(&arguments.set)?;
    let limits = match arguments.micros {
        Some(micros) => Limits { move_time: Some(Duration::from_micros(micros)), ..Limits::default() },
        None => Limits { nodes: Some(arguments.nodes), ..Limits::default() },
    };
    for &start in &arguments.boards {
        let challenger = arguments.weights.as_ref().map(|folder| load(folder, &start)).transpose()?;
        let defender = arguments.against.as_ref().map(|folder| load(folder, &start)).transpose()?;
        let (built_in, pits) = (Network::built_in(&start), start.width());
        // As much of Oware's tablebase as the engine has by default.
        let is_oware = start.rules().variant == Variant::Oware;
        let tablebase = is_oware.then(|| oware::tablebase(pits, DEFAULT_TABLEBASE_BYTES)).transpose()?;
        let mut players = [
            NetworkPlayer::new(challenger.as_ref().unwrap_or(built_in), &tuning, true)?,
            NetworkPlayer::new(defender.as_ref().unwrap_or(built_in), &Tuning::BEST, true)?,
        ]
        .map(|player| player.probing(tablebase.as_ref()));
        let mut dice = Rng::with_seed(1);
        let mut pairs = Pairs::default();
        (0..arguments.pairs).for_each(|_| pairs.add(play_pair(&mut players, start, limits, &mut dice)));
        let (score, error, games) = (100.0 * pairs.score(), 100.0 * pairs.score_error(), 2 * pairs.count());
        let (margin, spread) = pairs.margin().unwrap_or_default();
        println!("{pits:>2} pits, {games} games: {score:.1}% ± {error:.1}, margin {margin:+.2} ± {spread:.2}");
    }
    Ok(())
}

fn tuning_with(changes: &[String]) -> Result<Tuning, Failure> {
    let mut tuning = Tuning::BEST;
    for change in changes {
        let (name, value) = change.split_once('=').ok_or("write --set NAME=VALUE")?;
        let number = tuning.numbers().into_iter().find(|(known, _)| *known == name);
        *number.ok_or_else(|| format!("no number {name} in {:?}", Tuning::BEST))?.1 = value.parse::<u16>()?.into();
    }
    Ok(tuning)
}

fn load(folder: &Path, start: &Position) -> Result<Network, Failure> {
    let id = NetworkId::of(start);
    let path = train::file_for(folder, id);
    let bytes = fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let network = Weights::from_bytes(&bytes).and_then(|weights| Network::new(id, weights));
    Ok(network.ok_or_else(|| format!("{} does not hold weights for this board", path.display()))?)
}
