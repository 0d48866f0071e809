//! `sower-engine`: the protocol session of `protocol.md`, and the subcommands.

mod cli;
mod commands;
mod flags;
mod session;

use std::process::ExitCode;

/// Why a command was refused, or why the program gave up. It prints for the user to read.
type Failure = Box<dyn std::error::Error + Send + Sync>;

fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off")).format_timestamp_millis().init();
    sower_manuals::parse::<cli::Cli>().run()
}
