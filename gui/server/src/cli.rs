use std::env;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::Parser;

const NOTES: &str = "\
It speaks plain HTTP. Beyond your own network, put it behind a reverse proxy with TLS: see docs/server.md.
RUST_LOG=info logs each game that starts. No secret, name or address is ever logged.";

/// Serve Sower's web page, and referee live games between friends.
#[derive(Parser)]
#[command(name = "sower-server", version, after_help = NOTES, args_override_self = true)]
pub(crate) struct Cli {
    /// Where to listen. Give 0.0.0.0:8000 to let other machines in
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8000")]
    pub listen: SocketAddr,
    /// The SQLite file of the games, which is made if it is new
    #[arg(long, value_name = "FILE", default_value = "sower.sqlite")]
    pub database: PathBuf,
    /// The folder of the web page [default: ../web from this program's folder, where packaging/web builds it]
    #[arg(long, value_name = "FOLDER")]
    page: Option<PathBuf>,
    /// A reverse proxy whose X-Forwarded-For is believed. It may be given several times
    #[arg(long, value_name = "ADDRESS")]
    pub proxy: Vec<IpAddr>,
    /// Refuse new games while the database has this many
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    pub max_games: u32,
    /// Remove a game once nothing has happened in it for this long
    #[arg(long, value_name = "DAYS", default_value = "60")]
    pub keep_days: NonZeroU32,
    /// The most connections that one address may have open
    #[arg(long, value_name = "N", default_value = "200")]
    pub connections_per_address: NonZeroU32,
    /// The most games that one address may start in an hour
    #[arg(long, value_name = "N", default_value = "200")]
    pub games_per_address: NonZeroU32,
}

impl Cli {
    /// The page's folder, if the page has been built.
    pub(crate) fn page(&self) -> Result<Option<PathBuf>, String> {
        let is_built = |folder: &PathBuf| folder.join("index.html").is_file();
        match &self.page {
            Some(folder) if !is_built(folder) => Err(format!("{} has no index.html", folder.display())),
            Some(folder) => Ok(Some(folder.clone())),
            None => Ok(env::current_exe().ok().map(|program| program.with_file_name("../web")).filter(is_built)),
        }
    }
}
