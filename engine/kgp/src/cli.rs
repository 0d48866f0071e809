use std::path::PathBuf;

use clap::{Parser, value_parser};

use crate::address::Address;

const DAY: u64 = 24 * 60 * 60;
const MAX_NAME_CHARS: usize = 200;

/// Enters a Kalah engine in tournaments of the Kalah Game Protocol
#[derive(Debug, Parser)]
#[command(
    name = "sower-kgp",
    version,
    args_override_self = true,
    after_help = "\
Environment:
  KGP_HOST, KGP_PORT  The server, if no address is given
  KGP_TOKEN           The secret by which a server knows this agent again [default: a random one for each run]
  RUST_LOG=debug      Shows every line to and from the server and the engine, but never the token

The exit status is 0 after the server's goodbye, 1 after an error (even one that ends in a goodbye), and 2 for bad arguments."
)]
pub(crate) struct Cli {
    /// The server: HOST:PORT for TCP, or a ws:// or wss:// address
    pub(crate) address: Option<Address>,

    /// The engine's command line [default: sower-engine, from beside this program or from PATH]
    #[arg(long, value_name = "COMMAND")]
    pub(crate) engine: Option<String>,

    /// The name that the server shows
    #[arg(long, default_value = "Sower", value_parser = name)]
    pub(crate) name: String,

    /// Read the token from this file, and not from the environment
    #[arg(long, value_name = "FILE")]
    pub(crate) token_file: Option<PathBuf>,

    /// The longest that the engine thinks about a move, unless the server stops it sooner
    #[arg(long, value_name = "MS", default_value_t = 60_000, value_parser = value_parser!(u64).range(1..=1000 * DAY))]
    pub(crate) movetime: u64,

    /// After a refused or lost connection, or a goodbye that follows an error, try again: in a second at first, and in a minute at most
    #[arg(long)]
    pub(crate) reconnect: bool,

    /// How long the server may take to accept the connection and greet, or to take a line
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u64).range(1..=DAY))]
    pub(crate) connect_timeout: u64,

    /// How long the server may be silent before the connection counts as lost
    #[arg(long, value_name = "SECONDS", default_value_t = 900, value_parser = value_parser!(u64).range(1..=365 * DAY))]
    pub(crate) idle_timeout: u64,
}

fn name(text: &str) -> Result<String, String> {
    if text.trim().is_empty() || text.chars().count() > MAX_NAME_CHARS {
        return Err(format!("a name has 1 to {MAX_NAME_CHARS} characters"));
    }
    Ok(text.to_owned())
}
