//! The WebSocket to a game's server. GIO makes the connection, so the desktop's proxy and certificates apply.

use std::error::Error;
use std::path::PathBuf;

use async_channel::{Receiver, Sender};
use async_tungstenite::tungstenite::Message;
use async_tungstenite::tungstenite::protocol::WebSocketConfig;
use futures_lite::{StreamExt, future};
use gtk::prelude::*;
use gtk::{gio, glib};
use sower_model::words::labels;
use sower_model::{FriendEvent, SocketNews, SocketOrder};
use sower_record::MAX_RECORD_BYTES;

use crate::storage::device_key;
use crate::widgets::Events;

pub(super) struct Socket {
    events: Events,
    /// The folder of this device's key.
    folder: PathBuf,
    open: Option<(glib::JoinHandle<()>, Sender<String>)>,
}

impl Socket {
    pub(super) fn new(events: Events, folder: PathBuf) -> Self {
        Self { events, folder, open: None }
    }

    pub(super) fn obey(&mut self, order: SocketOrder) {
        if let SocketOrder::Send(request) = &order {
            return self.open.iter().for_each(|(_, outbox)| drop(outbox.try_send(request.to_string())));
        }
        self.open.take().inspect(|(task, _)| task.abort());
        if let SocketOrder::Open(ticket, address) = order {
            let ((outbox, requests), events, folder) =
                (async_channel::unbounded(), self.events.clone(), self.folder.clone());
            let task = glib::spawn_future_local(async move {
                let tell = |news| events.send(FriendEvent::Socket(ticket, news));
                let ended = converse(&address, folder, &requests, tell).await;
                tell(SocketNews::Closed(ended.err().map(|cause| cause.to_string()).unwrap_or_default()));
            });
            self.open = Some((task, outbox));
        }
    }
}

enum Step {
    Send(String),
    Heard(Message),
}

/// The model keeps the deadlines. An error that would mean nothing to a player ends it with `Ok`.
async fn converse(
    address: &str,
    folder: PathBuf,
    requests: &Receiver<String>,
    tell: impl Fn(SocketNews),
) -> Result<(), Box<dyn Error>> {
    let key = super::files::in_background(move || device_key(&folder)).await;
    let key = key.map_err(|cause| labels::key_is_unusable(cause.to_string()))?;
    let (client, is_secure) = (gio::SocketClient::new(), address.starts_with("https:"));
    client.set_tls(is_secure);
    let connection = client.connect_to_uri_future(address, if is_secure { 443 } else { 80 }).await?;
    let Ok(stream) = connection.into_async_read_write() else { return Ok(()) };
    let limits = WebSocketConfig::default().max_message_size(Some(2 * MAX_RECORD_BYTES));
    let opened = async_tungstenite::client_async_with_config(sower_remote::socket_url(address), stream, Some(limits));
    let Ok((mut socket, _)) = opened.await.inspect_err(|cause| log::debug!("no WebSocket: {cause}")) else {
        return Ok(());
    };
    tell(SocketNews::Opened(key));
    loop {
        let request = async { requests.recv().await.ok().map(Step::Send) };
        match future::or(request, async { socket.next().await?.ok().map(Step::Heard) }).await {
            Some(Step::Send(text)) => socket.send(text.into()).await?,
            Some(Step::Heard(Message::Text(text))) => tell(SocketNews::Text(text.to_string())),
            Some(Step::Heard(_)) => {}
            None => return Ok(()),
        }
    }
}
