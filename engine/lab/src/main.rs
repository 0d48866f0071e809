//! Sower's workshop: training, tuning, book making and benchmarks. It is not shipped.

mod solver;

use std::process::ExitCode;

use clap::Parser;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Sower's workshop. Run it from the top of the repository, built with --release.
#[derive(Parser)]
enum Command {
    #[command(flatten)]
    Solver(solver::Command),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Solver(command) => command.run(),
    };
    outcome.inspect_err(|failure| eprintln!("sower-lab: {failure}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
