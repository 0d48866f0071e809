//! `sower-server` serves the web page, and referees live games between friends.
//!
//! | Module | Job |
//! | --- | --- |
//! | `http`, `gate` | Takes connections, within the limits, and serves the page |
//! | `guest` | One WebSocket: its messages, their rate and its lag |
//! | `hall`, `room` | A task for each game in use, which keeps its clock and tells its guests of each change |
//! | `table` | The rules of a game between two seats, as a plain value |
//! | `database` | The thread that writes the tables to SQLite |

mod cli;
mod database;
mod gate;
mod guest;
mod hall;
mod http;
mod room;
mod table;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use tokio::net::TcpSocket;

use crate::cli::Cli;
use crate::database::Database;
use crate::gate::Gate;
use crate::hall::Hall;

/// After a restart, every client comes back at once.
const BACKLOG: u32 = 4096;

#[tokio::main]
async fn main() -> ExitCode {
    // The WebSocket library's trace quotes every message, and so every secret.
    let mut log = env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("warn"));
    log.filter_module("tungstenite", log::LevelFilter::Off).init();
    let Err(error) = run(sower_manuals::parse()).await;
    let _ = writeln!(io::stderr(), "sower-server: {error}");
    ExitCode::FAILURE
}

/// Every acknowledged change is on the disk, so any signal may end it.
async fn run(cli: Cli) -> Result<std::convert::Infallible, Box<dyn Error>> {
    let listen = || {
        let socket = if cli.listen.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        socket.bind(cli.listen)?;
        socket.listen(BACKLOG)
    };
    let listener = listen().map_err(|cause| format!("cannot listen on {}: {cause}", cli.listen))?;
    let database = Database::open(&cli.database, cli.max_games, cli.keep_days)
        .map_err(|cause| format!("cannot use {}: {cause}", cli.database.display()))?;
    let (gate, page) = (Gate::new(&cli)?, cli.page()?);
    writeln!(io::stdout(), "Sower is at http://{}/", listener.local_addr()?)?;
    Ok(http::serve(listener, gate, Hall::new(database), page).await)
}
