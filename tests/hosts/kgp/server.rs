use std::fs;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use async_tungstenite::tungstenite::{self, Message, WebSocket};
use futures_rustls::rustls::crypto::ring;
use futures_rustls::rustls::{ServerConfig, ServerConnection, StreamOwned};
use sower_rules::{Pit, Position};

/// Only a test that is failing waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// Too large for any proof, so the engine thinks until it is stopped.
pub(crate) const LARGE_BOARD: &str = "<8,0,0,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8>";

enum Scheme {
    Tcp,
    WebSocket,
    Secure(Arc<ServerConfig>),
}

pub(crate) struct Server {
    listener: TcpListener,
    scheme: Scheme,
}

impl Server {
    fn new(scheme: Scheme) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self { listener, scheme }
    }

    pub(crate) fn tcp() -> Self {
        Self::new(Scheme::Tcp)
    }

    pub(crate) fn websocket() -> Self {
        Self::new(Scheme::WebSocket)
    }

    /// Makes itself a new certificate, and writes it to `certificate`.
    #[expect(deprecated, reason = "it uses ring, as the agent does")]
    pub(crate) fn secure(certificate: &Path) -> Self {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        fs::write(certificate, made.cert.pem()).unwrap();
        let key = made.signing_key.serialize_der().try_into().unwrap();
        let config = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()))
            .with_safe_default_protocol_versions();
        let config = config.unwrap().with_no_client_auth().with_single_cert(vec![made.cert.der().clone()], key);
        Self::new(Scheme::Secure(Arc::new(config.unwrap())))
    }

    pub(crate) fn port(&self) -> u16 {
        self.listener.local_addr().unwrap().port()
    }

    pub(crate) fn address(&self) -> String {
        match self.scheme {
            Scheme::Tcp => format!("127.0.0.1:{}", self.port()),
            Scheme::WebSocket => format!("ws://127.0.0.1:{}/socket", self.port()),
            Scheme::Secure(_) => format!("wss://127.0.0.1:{}/socket", self.port()),
        }
    }

    pub(crate) fn accept_socket(&self) -> TcpStream {
        let deadline = Instant::now() + PATIENCE;
        let socket = loop {
            match self.listener.accept() {
                Ok((socket, _)) => break socket,
                Err(error) => assert!(error.kind() == ErrorKind::WouldBlock && Instant::now() < deadline, "{error}"),
            }
            thread::sleep(Duration::from_millis(5));
        };
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket
    }

    /// `None` if the agent breaks off the handshake of a WebSocket.
    pub(crate) fn try_accept(&self) -> Option<Peer> {
        let socket = self.accept_socket();
        let stream: Box<dyn Stream> = match &self.scheme {
            Scheme::Tcp => return Some(Peer::Tcp(BufReader::new(socket))),
            Scheme::WebSocket => Box::new(socket),
            Scheme::Secure(config) => {
                Box::new(StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), socket))
            }
        };
        Some(Peer::WebSocket(Box::new(tungstenite::accept(stream).ok()?)))
    }

    pub(crate) fn accept(&self) -> Peer {
        self.try_accept().unwrap()
    }

    /// Accepts an agent, and sees it through to `mode freeplay`.
    pub(crate) fn admit(&self) -> Peer {
        let mut peer = self.accept();
        peer.greet();
        peer
    }
}

pub(crate) trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

/// The server's end of one connection.
pub(crate) enum Peer {
    Tcp(BufReader<TcpStream>),
    WebSocket(Box<WebSocket<Box<dyn Stream>>>),
}

impl Peer {
    /// An agent that has hung up shows at the next read, or in its exit status.
    pub(crate) fn send(&mut self, line: &str) {
        let line = format!("{line}\r\n");
        match self {
            Self::Tcp(socket) => drop(socket.get_mut().write_all(line.as_bytes())),
            Self::WebSocket(socket) => drop(socket.send(Message::text(line))),
        }
    }

    pub(crate) fn read(&mut self) -> String {
        let mut line = String::new();
        match self {
            Self::Tcp(socket) => drop(socket.read_line(&mut line).unwrap()),
            Self::WebSocket(socket) => line.push_str(&socket.read().unwrap().into_text().unwrap()),
        }
        line.strip_suffix("\r\n").unwrap_or_else(|| panic!("{line:?} is not a whole line")).to_owned()
    }

    /// The lines that come before `last`.
    pub(crate) fn read_until(&mut self, last: &str) -> Vec<String> {
        std::iter::repeat_with(|| self.read()).take_while(|line| line != last).collect()
    }

    /// The rest of the next line that begins with `start`.
    pub(crate) fn read_after(&mut self, start: &str) -> String {
        std::iter::repeat_with(|| self.read()).find_map(|line| line.strip_prefix(start).map(str::to_owned)).unwrap()
    }

    /// What the agent says of itself.
    pub(crate) fn greet(&mut self) -> Vec<String> {
        self.send("2 kgp 1 0 1");
        let introduction = self.read_until("mode freeplay");
        self.send("4 ok");
        introduction
    }

    /// The moves that are sent for request `id` until it is yielded.
    pub(crate) fn moves_until_yield(&mut self, id: u64) -> Vec<usize> {
        let lines = self.read_until(&format!("@{id} yield"));
        lines
            .iter()
            .filter_map(|line| line.strip_prefix(&format!("@{id} move ")))
            .map(|pit| pit.parse().unwrap())
            .collect()
    }

    /// Asks for a move as the side to move sees the board, and checks each one that comes.
    pub(crate) fn ask(&mut self, id: u64, position: &Position) -> Pit {
        let sides = [position.side(), position.side().opponent()];
        let stores = sides.map(|side| position.store(side));
        let counts: Vec<_> = [&stores, position.row(sides[0]), position.row(sides[1])].concat();
        let counts: Vec<_> = counts.iter().map(u16::to_string).collect();
        self.send(&format!("{id} state <{},{}>", position.width(), counts.join(",")));
        let pits: Vec<_> = self.moves_until_yield(id).into_iter().map(|pit| Pit::from_number(pit).unwrap()).collect();
        self.send(&format!("{}@{id} stop", id + 1));
        assert!(pits.iter().all(|&pit| position.legal_moves().contains(pit)), "{pits:?} in {position:?}");
        *pits.last().expect("a yield came before any move")
    }
}
