//! Sower's workshop: training, tuning, book making and benchmarks. It is not shipped.

mod duel;
mod games;
mod jobs;
mod lessons;
mod puzzles;
mod solver;
mod train;
mod tune;
mod vectors;

use std::process::ExitCode;

use clap::Parser;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Sower's workshop. Run it from the top of the repository, built with --release.
#[derive(Parser)]
enum Command {
    #[command(flatten)]
    Solver(solver::Command),
    /// Prove the puzzles that are compiled in
    Puzzles(puzzles::Arguments),
    /// Prove the answers of the lessons
    Lessons,
    /// Make the evaluation's weights from nothing, by self-play
    Train(train::Arguments),
    /// Tune the selective search by playing games
    Tune(tune::Arguments),
    /// Play the selective search against itself with other weights or numbers
    Duel(duel::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Solver(command) => command.run(),
        Command::Puzzles(arguments) => puzzles::run(&arguments),
        Command::Lessons => lessons::run(),
        Command::Train(arguments) => train::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
        Command::Duel(arguments) => duel::run(&arguments),
    };
    outcome.inspect_err(|failure| eprintln!("sower-lab: {failure}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
