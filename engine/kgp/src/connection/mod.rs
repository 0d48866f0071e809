//! Lines to and from a server, over TCP or a WebSocket.

mod lines;
mod tls;

use std::io;

use async_net::TcpStream;
use async_tungstenite::WebSocketStream;
use async_tungstenite::tungstenite::protocol::WebSocketConfig;
use async_tungstenite::tungstenite::{self, Message};
use futures_lite::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, StreamExt};

use crate::address::{Address, Scheme};
use crate::message::MAX_LINE;
use lines::{Lines, MAX_LINE_BYTES};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ConnectionError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    WebSocket(Box<tungstenite::Error>),
    #[error("the server answered with HTTP {0} and not a WebSocket; the usual path is /socket")]
    NoWebSocket(tungstenite::http::StatusCode),
    #[error("the server closed the connection without a goodbye")]
    Closed,
    #[error("the server sent a line of more than {MAX_LINE} characters")]
    Overlong,
    #[error("the server did not answer within {0} s")]
    Silent(u64),
    #[error("the server has sent nothing for {0} s")]
    Idle(u64),
}

impl From<tungstenite::Error> for ConnectionError {
    fn from(error: tungstenite::Error) -> Self {
        use tungstenite::Error;
        match error {
            Error::Io(error) => Self::Io(error),
            Error::Http(response) => Self::NoWebSocket(response.status()),
            Error::Capacity(_) => Self::Overlong,
            Error::ConnectionClosed
            | Error::Protocol(tungstenite::error::ProtocolError::ResetWithoutClosingHandshake) => Self::Closed,
            other => Self::WebSocket(Box::new(other)),
        }
    }
}

trait Socket: AsyncRead + AsyncWrite + Unpin {}
impl<T: AsyncRead + AsyncWrite + Unpin> Socket for T {}

enum Transport {
    Tcp(TcpStream),
    WebSocket(Box<WebSocketStream<Box<dyn Socket>>>),
}

pub(crate) struct Connection {
    transport: Transport,
    lines: Lines,
    closed: bool,
}

impl Connection {
    pub(crate) async fn open(address: &Address) -> Result<Self, ConnectionError> {
        let socket = TcpStream::connect((address.host.as_str(), address.port)).await?;
        socket.set_nodelay(true)?;
        let transport = match address.scheme {
            Scheme::Tcp => Transport::Tcp(socket),
            Scheme::WebSocket => upgrade(address, Box::new(socket)).await?,
            Scheme::SecureWebSocket => upgrade(address, Box::new(tls::connect(&address.host, socket).await?)).await?,
        };
        Ok(Self { transport, lines: Lines::default(), closed: false })
    }

    /// Nothing is lost if the future is dropped before it ends.
    pub(crate) async fn read_line(&mut self) -> Result<String, ConnectionError> {
        loop {
            if let Some(line) = self.lines.pop()? {
                return Ok(line);
            }
            if self.closed {
                return Err(ConnectionError::Closed);
            }
            // A flood of blank lines must not keep the deadlines from being looked at.
            futures_lite::future::yield_now().await;
            self.read_more().await?;
        }
    }

    async fn read_more(&mut self) -> Result<(), ConnectionError> {
        match &mut self.transport {
            Transport::Tcp(socket) => {
                let mut chunk = [0; 4096];
                match socket.read(&mut chunk).await? {
                    0 => {
                        self.closed = true;
                        self.lines.end_line();
                    }
                    length => self.lines.push(&chunk[..length]),
                }
            }
            Transport::WebSocket(socket) => match socket.next().await.transpose()? {
                Some(message @ (Message::Text(_) | Message::Binary(_))) => {
                    self.lines.push(&message.into_data());
                    self.lines.end_line();
                }
                Some(Message::Close(_)) | None => self.closed = true,
                Some(_) => {}
            },
        }
        Ok(())
    }

    pub(crate) async fn write_lines(&mut self, lines: &[String]) -> Result<(), ConnectionError> {
        let lines = lines.iter().map(|line| format!("{line}\r\n"));
        match &mut self.transport {
            Transport::Tcp(socket) => socket.write_all(lines.collect::<String>().as_bytes()).await?,
            Transport::WebSocket(socket) => {
                for line in lines {
                    socket.send(Message::text(line)).await?;
                }
            }
        }
        Ok(())
    }
}

async fn upgrade(address: &Address, stream: Box<dyn Socket>) -> Result<Transport, ConnectionError> {
    let limit = Some(MAX_LINE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let (socket, _) = async_tungstenite::client_async_with_config(address.to_string(), stream, Some(config)).await?;
    Ok(Transport::WebSocket(Box::new(socket)))
}
