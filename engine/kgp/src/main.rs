//! `sower-kgp` connects an engine to a server of the Kalah Game Protocol.

mod address;
mod agent;
mod cli;
mod connection;
mod message;
mod player;
mod session;
mod token;

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;
use std::{env, thread};

use sower_client::EngineCommand;

use address::Address;
use cli::Cli;
use player::AgentEngine;
use session::{ServerSession, SessionConfig, SessionError};
use token::Secret;

const FIRST_RETRY: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(60);

fn main() -> ExitCode {
    sower_manuals::abort_on_panic();
    let cli = sower_manuals::parse::<Cli>();
    start_log();
    if let Err(error) = run(cli) {
        writeln!(std::io::stderr(), "sower-kgp: {error}").ok();
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Only Sower's own crates are logged, because the WebSocket library would trace the token.
fn start_log() {
    let mut logger = env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("sower_kgp=info"));
    logger.format(|out, record| {
        let is_ours = record.target().starts_with("sower");
        if is_ours { writeln!(out, "{} {}", out.timestamp_millis(), record.args()) } else { Ok(()) }
    });
    logger.init();
}

fn run(cli: Cli) -> Result<(), Box<dyn Error>> {
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let address = match cli.address {
        Some(address) => address,
        None => Address::from_variables(variable("KGP_HOST").as_deref(), variable("KGP_PORT").as_deref())?,
    };
    let settings = SessionConfig {
        address,
        name: cli.name,
        token: Secret::find(cli.token_file.as_deref())?,
        move_time: Duration::from_millis(cli.movetime),
        connect_timeout: Duration::from_secs(cli.connect_timeout),
        idle_timeout: Duration::from_secs(cli.idle_timeout),
    };
    let engine = cli.engine.as_deref().map_or_else(EngineCommand::ours, EngineCommand::parse)?;
    // The engine may be anyone's program, so it is not given the token.
    let mut player = AgentEngine::start(engine.without_env(token::VARIABLE))?;
    let outcome = attend(&settings, &mut player, cli.reconnect);
    player.close();
    Ok(outcome?)
}

/// Serves the server until its goodbye.
fn attend(settings: &SessionConfig, player: &mut AgentEngine, reconnect: bool) -> Result<(), SessionError> {
    let mut pause = FIRST_RETRY;
    loop {
        let mut was_asked = false;
        let outcome = async_io::block_on(async {
            let mut session = ServerSession::open(settings, player).await?;
            let outcome = session.run().await;
            was_asked = session.was_asked;
            outcome
        });
        player.cancel();
        match outcome {
            Err(error) if reconnect && error.may_pass() => {
                // The pause starts over only if the server asked for a move, so one that greets and hangs up is not
                // hammered.
                pause = if was_asked { FIRST_RETRY } else { pause };
                log::warn!("{error}; trying again in {} s", pause.as_secs());
                thread::sleep(pause);
                pause = (2 * pause).min(LONGEST_RETRY);
            }
            outcome => return outcome,
        }
    }
}
