//! The values of the starting positions, for `docs/solved.md`.

use clap::Args;
use sower_board::Ruleset;
use sower_rules::MAX_STONES_PER_PIT;
use sower_solver::Solver;

use super::{ruleset, solve};
use crate::Failure;

const HASH_BYTES: usize = 2 << 30;
/// The second table is smaller than the first grew to be, so the two proofs end in different layers.
const SECOND_TABLE_FRACTION: u64 = 2;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The rulesets to solve, such as kalah-6-standard or avalanche-4
    #[arg(required = true, value_parser = ruleset)]
    rulesets: Vec<Ruleset>,
    /// The stones a pit to begin with
    #[arg(long, default_value_t = 1)]
    from: usize,
    /// A width is left at the first board that takes, or looks set to take, more nodes than this
    #[arg(long, default_value_t = 50_000_000)]
    nodes: u64,
    /// The most for the first run's table, in MB
    #[arg(long, default_value_t = 1000)]
    table: u64,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    println!("ruleset\tstones\tvalue\tpit\tnodes\treach\tnodes again\treach again");
    arguments.rulesets.iter().try_for_each(|&ruleset| solve_starts(ruleset, arguments))
}

fn solve_starts(ruleset: Ruleset, arguments: &Arguments) -> Result<(), Failure> {
    let (id, pits) = (ruleset.id(), ruleset.width());
    let [mut first, mut second] = [(); 2].map(|()| Solver::new(HASH_BYTES, arguments.table * 1_000_000));
    for stones in arguments.from..=MAX_STONES_PER_PIT {
        let start = super::start(ruleset, stones)?;
        let Some((opening, nodes)) = solve(&mut first, &start, arguments.nodes) else { break };
        first.forget();
        second.set_table_cache(None, first.tablebase_size().1 / SECOND_TABLE_FRACTION);
        let (again, nodes_again) = solve(&mut second, &start, u64::MAX).ok_or("there is no memory for a second run")?;
        second.forget();
        if again != opening {
            return Err(format!("{id}, {stones} stones: {opening:?}, and then {again:?}").into());
        }
        let [reach, reach_again] = [&first, &second].map(|solver| solver.tablebase_size().0.saturating_sub(1));
        let (value, pit) = (opening.value, opening.pit);
        println!("{id}\t{stones}\t{value}\t{pit}\t{nodes}\t{reach}\t{nodes_again}\t{reach_again}");
        // A stone more in each pit multiplies the nodes by about two for each pit after the second.
        if nodes << pits.saturating_sub(2).min(7) > arguments.nodes {
            break;
        }
    }
    Ok(())
}
