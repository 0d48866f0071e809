//! `sower-engine`: the protocol session of `protocol.md`, and the subcommands.

mod cli;
mod commands;
mod flags;
mod interrupt;
mod orphan;
mod stdio;

use std::process::ExitCode;

use sower_session::Failure;

fn main() -> ExitCode {
    sower_manuals::abort_on_panic();
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off")).format_timestamp_millis().init();
    sower_manuals::parse::<cli::Cli>().run()
}
