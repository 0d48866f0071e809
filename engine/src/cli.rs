use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::flags::{self, OptionFlags};
use crate::{Failure, commands, stdio};

const EXAMPLE: &str = "\
Example:
  printf 'move 3\\ngo movetime 100\\nquery position\\n' | sower-engine --pits 6 --stones 4

Send 'help' for the protocol's commands; protocol.md specifies them. RUST_LOG=debug traces every line on standard error.
The exit status is 0 on success, 1 after an error, and 2 for bad arguments.";

/// An engine for Kalah, Avalanche, Oware, Togyzkumalak and Mangala.
///
/// With no command, it reads a UCI-like protocol from standard input and answers on standard output.
#[derive(Parser)]
#[command(
    name = "sower-engine",
    version,
    override_usage = "sower-engine [OPTIONS]\n       sower-engine <COMMAND> [ARGUMENTS]",
    after_help = EXAMPLE,
    args = flags::all(),
    args_override_self = true,
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Stop at the first error, print it with its line number, and exit with 1
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    flags: OptionFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game in this terminal
    Play(commands::play::PlayCommand),
    /// Prove the value of each move in a position
    Solve(commands::solve::Solve),
    /// Cut a long solve into units for other processes or machines
    Split(commands::solve::SplitCommand),
    /// Take in the units' answers, and print the result or the next round
    Merge(commands::solve::Merge),
    /// Check a proof that solve wrote, with none of the solver's code
    Verify(commands::verify::Verify),
    /// Build, list, verify or clear the endgame tables
    Tablebase(commands::tablebase::TablebaseCommand),
    /// Search fixed positions, and print the time and a node count that is the same on every run
    Bench,
    /// Play engines against each other, and give the score and the Elo difference
    Match(Box<commands::matches::Match>),
    /// Show what each move of a recorded game cost, and why
    Review(commands::review::ReviewCommand),
    /// Find positions in which one move is proven to be clearly best
    Puzzles(commands::puzzles::Puzzles),
    /// Write balanced starting positions for matches, one FEN a line
    Openings(commands::openings::Openings),
    /// Try an engine against the protocol and the rules, and show where it first goes wrong
    Check(commands::check::Check),
    /// Play as an agent of Manchester's referee, on standard input and output
    Mankalah(commands::mankalah::Mankalah),
}

impl Cli {
    pub(crate) fn run(self) -> ExitCode {
        if self.command.is_some() && (self.strict || self.flags.given().next().is_some()) {
            let advice = "flags go after the command, as in 'sower-engine solve --pits 4'";
            Self::command().error(ErrorKind::ArgumentConflict, advice).exit();
        }
        // The main thread's stack is whatever the system gives, which may be too little for a deep search.
        let worker = thread::Builder::new().stack_size(sower_search::STACK_BYTES).spawn(|| self.dispatch());
        match worker.map(thread::JoinHandle::join) {
            Ok(Ok(Ok(()))) => ExitCode::SUCCESS,
            Ok(Ok(Err(failure))) => complain(&failure),
            Ok(Err(panic)) => std::panic::resume_unwind(panic),
            Err(error) => complain(&format!("cannot start a thread: {error}").into()),
        }
    }

    fn dispatch(self) -> Result<(), Failure> {
        match self.command {
            None => stdio::run(self.flags.options(), self.strict),
            Some(Command::Solve(solve)) => solve.run(),
            Some(Command::Split(split)) => split.run(),
            Some(Command::Merge(merge)) => merge.run(),
            Some(Command::Verify(verify)) => verify.run(),
            Some(Command::Tablebase(tablebase)) => tablebase.run(),
            Some(Command::Bench) => commands::bench::run(),
            Some(Command::Match(matches)) => matches.run(),
            Some(Command::Review(review)) => review.run(),
            Some(Command::Puzzles(puzzles)) => puzzles.run(),
            Some(Command::Openings(openings)) => openings.run(),
            Some(Command::Play(play)) => play.run(),
            Some(Command::Check(check)) => check.run(),
            Some(Command::Mankalah(mankalah)) => mankalah.run(),
        }
    }
}

/// A reader that has gone away, as `head` does, is no failure.
fn complain(failure: &Failure) -> ExitCode {
    if failure.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "sower-engine: {failure}");
    ExitCode::FAILURE
}
