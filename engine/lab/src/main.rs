//! Sower's workshop: training, tuning, book making and benchmarks. It is not shipped.

mod duel;
mod games;
mod jobs;
mod lessons;
mod oware;
mod puzzles;
mod solver;
mod train;
mod tune;
mod vectors;

use std::process::ExitCode;

use clap::Parser;
use solver::{audit, book, cost, fair, first_turns, ordering, starts};

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Sower's workshop. Run it from the top of the repository, built with --release.
#[derive(Parser)]
enum Command {
    /// Train the solver's move order from nothing
    Ordering(ordering::Arguments),
    /// Prove the openings that would take too long in play
    Book(book::Arguments),
    /// Search the likeliest openings of Oware, for its book of estimates
    OwareBook(oware::book::Arguments),
    /// Solve every entry of the book again, without the book
    CheckBook,
    /// Prove the value of every first turn of 6×6, and add them to the book
    FirstTurns(first_turns::Arguments),
    /// Estimate by sampling the nodes that a start would take to solve
    Cost(cost::Arguments),
    /// Find random deals that are draws
    FairStarts(fair::Arguments),
    /// Play whole games on six pits at full strength, and check every move with the solver
    Audit(audit::Arguments),
    /// Solve the start of every board in reach, twice, with tables of two sizes
    Starts(starts::Arguments),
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
    sower_manuals::abort_on_panic();
    let outcome = match Command::parse() {
        Command::Ordering(arguments) => ordering::run(&arguments),
        Command::Book(arguments) => book::run(&arguments),
        Command::OwareBook(arguments) => oware::book::run(&arguments),
        Command::CheckBook => book::check(),
        Command::FirstTurns(arguments) => first_turns::run(&arguments),
        Command::Cost(arguments) => cost::run(&arguments),
        Command::FairStarts(arguments) => fair::run(&arguments),
        Command::Audit(arguments) => audit::run(&arguments),
        Command::Starts(arguments) => starts::run(&arguments),
        Command::Puzzles(arguments) => puzzles::run(&arguments),
        Command::Lessons => lessons::run(),
        Command::Train(arguments) => train::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
        Command::Duel(arguments) => duel::run(&arguments),
    };
    outcome.inspect_err(|failure| eprintln!("sower-lab: {failure}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
