//! The command line. The manual page is made from it.

use std::path::PathBuf;

use clap::Parser;
use sower_client::{CommandError, EngineCommand};

const NOTES: &str = "\
Every game is kept as it is played, in $XDG_DATA_HOME/sower/games, and the last is back at the next start.
Press H in the window for the rules and the keys. RUST_LOG=debug traces every line to and from the engines.";

/// Play Kalah, Avalanche, Oware, Togyzkumalak and Mangala against the computer, and learn where you went wrong.
#[derive(Debug, Parser)]
#[command(name = "sower", version, after_help = NOTES)]
pub(crate) struct Cli {
    /// A game record to open: .ogn for Oware, or .kgn for the other games. Or a link, in quotes
    #[arg(value_name = "FILE|LINK", value_hint = clap::ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// Play against this engine instead of sower-engine, such as "python3 bot.py"
    #[arg(long, value_name = "COMMAND", value_parser = engine_command, value_hint = clap::ValueHint::CommandString)]
    pub engine: Option<String>,
}

/// An engine that can't be found is for the window to report, since there the player can do something about it.
fn engine_command(line: &str) -> Result<String, CommandError> {
    match EngineCommand::parse(line) {
        Ok(_) | Err(CommandError::NotFound { .. }) => Ok(line.trim().to_owned()),
        Err(error) => Err(error),
    }
}
