//! What a player and `sower-server` say to each other: JSON over a WebSocket. `docs/server.md` specifies it.

mod message;
mod refusal;
mod secret;

use std::time::Duration;

pub use message::{Action, Notice, Offer, Request, Standing};
pub use refusal::Refusal;
pub use secret::Secret;

/// Where the WebSocket is, below a server's address. The number is the version of these messages.
pub const SOCKET_PATH: &str = "live/1";
pub const MAX_REQUEST_BYTES: usize = 2048;
/// The server is never silent for longer than this, so each side can tell a connection that has stalled.
pub const PING_INTERVAL: Duration = Duration::from_secs(5);
pub const LONGEST_SILENCE: Duration = Duration::from_secs(12);

/// `address` begins with `http://` or `https://`.
pub fn socket_url(address: &str) -> String {
    let folder = address.rsplit_once('/').map_or(address, |(folder, _)| folder);
    format!("{}/{SOCKET_PATH}", folder.replacen("http", "ws", 1))
}
