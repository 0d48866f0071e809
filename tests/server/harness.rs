//! The real server on loopback, and a client of it.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, net};

use futures_util::{SinkExt, StreamExt};
use sower_record::{GameId, Record};
use sower_remote::{Action, Notice, Refusal, Request, SOCKET_PATH, Secret, Standing};
use sower_rules::Move;
use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Server {
    pub folder: TempDir,
    flags: Vec<String>,
    pub process: Child,
    pub address: String,
}

impl Server {
    pub(crate) fn start(flags: &[&str]) -> Self {
        Self::start_in(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), flags)
    }

    pub(crate) fn start_in(folder: TempDir, flags: &[&str]) -> Self {
        let flags: Vec<_> = flags.iter().map(|&flag| flag.to_owned()).collect();
        let (process, address) = Self::spawn(&folder, &flags);
        Self { folder, flags, process, address }
    }

    /// With SIGXFSZ ignored, a limit on the size of files fails each write as a full disk does.
    fn spawn(folder: &TempDir, flags: &[String]) -> (Child, String) {
        let script = "trap '' XFSZ; exec \"$@\" --listen 127.0.0.1:0 2>>log";
        let mut command = Command::new("sh");
        command.args(["-c", script, "sh", env!("CARGO_BIN_EXE_sower-server")]).args(flags).current_dir(folder);
        // The tests look for secrets in the fullest log. The benchmark, which is optimised, has the usual one.
        command.env("RUST_LOG", if cfg!(debug_assertions) { "trace" } else { "warn" });
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address =
            line.split('/').nth(2).unwrap_or_else(|| panic!("{:?}", fs::read_to_string(folder.path().join("log"))));
        (process, address.to_owned())
    }

    pub(crate) fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub(crate) fn restart(&mut self) {
        self.kill();
        (self.process, self.address) = Self::spawn(&self.folder, &self.flags);
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn get(&self, path: &str) -> String {
        let (mut stream, mut response) = (net::TcpStream::connect(&self.address).unwrap(), String::new());
        let _ = stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes());
        let _ = stream.read_to_string(&mut response);
        response
    }

    /// South and North, who have both been told that the game has begun.
    pub(crate) async fn pair(&self, nonce: u32, record: &str) -> [Client; 2] {
        let mut south = Client::create(&self.address, nonce, secret(1), record).await.unwrap();
        let mut north = Client::open(&self.address, south.standing.id, secret(2)).await.unwrap();
        north.act(Action::Accept("Bo".into())).await.unwrap();
        south.until(|standing| !standing.is_open).await;
        [south, north]
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub(crate) fn secret(number: u8) -> Secret {
    Secret([0xA0 + number; 16])
}

pub(crate) struct Socket(pub WebSocketStream<TcpStream>);

impl Socket {
    pub(crate) async fn connect(address: &str, headers: &[(&'static str, &str)]) -> Result<Self, Error> {
        let mut request = format!("ws://{address}/{SOCKET_PATH}").into_client_request()?;
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let (stream, small) = (TcpStream::connect(address).await?, WebSocketConfig::default().read_buffer_size(1024));
        stream.set_nodelay(true)?;
        Ok(Self(client_async_with_config(request, stream, Some(small)).await?.0))
    }

    pub(crate) async fn send(&mut self, message: impl Into<Message>) {
        let _ = self.0.send(message.into()).await;
    }

    /// Answers pings meanwhile. The error is `None` if the connection has ended.
    pub(crate) async fn next(&mut self) -> Result<Standing, Option<Refusal>> {
        loop {
            let Some(Ok(Message::Text(text))) = self.0.next().await else { return Err(None) };
            match Notice::parse(&text).unwrap() {
                Notice::Ping(nonce) => self.send(Request::Pong(nonce).to_string()).await,
                Notice::Game(standing) => return Ok(standing),
                Notice::Refused { cause, .. } => return Err(Some(cause)),
            }
        }
    }

    pub(crate) async fn greet(mut self, request: Request) -> Result<Client, Option<Refusal>> {
        self.send(request.to_string()).await;
        Ok(Client { standing: self.next().await?, socket: self })
    }
}

pub(crate) struct Client {
    pub socket: Socket,
    pub standing: Standing,
}

impl Client {
    pub(crate) async fn create(
        address: &str,
        nonce: u32,
        secret: Secret,
        record: &str,
    ) -> Result<Self, Option<Refusal>> {
        let socket = Socket::connect(address, &[]).await.map_err(|_| None)?;
        socket.greet(Request::Create { nonce, secret, record: record.to_owned() }).await
    }

    pub(crate) async fn open(address: &str, game: GameId, secret: Secret) -> Result<Self, Option<Refusal>> {
        Socket::connect(address, &[]).await.map_err(|_| None)?.greet(Request::Open { game, secret }).await
    }

    pub(crate) fn record(&self) -> Record {
        self.standing.record.parse().unwrap()
    }

    pub(crate) async fn hear(&mut self) -> Result<(), Option<Refusal>> {
        self.standing = tokio::time::timeout(PATIENCE, self.socket.next()).await.expect("the server is silent")?;
        Ok(())
    }

    pub(crate) async fn until(&mut self, is_so: impl Fn(&Standing) -> bool) {
        while !is_so(&self.standing) {
            self.hear().await.unwrap();
        }
    }

    /// Waits for the game to change, or for a refusal.
    pub(crate) async fn act(&mut self, action: Action) -> Result<(), Option<Refusal>> {
        let game = |own: &Standing| (own.record.clone(), own.is_open, own.offer, own.rematch);
        let before = game(&self.standing);
        self.socket.send(Request::Act { follows: self.standing.step, action }.to_string()).await;
        while game(&self.standing) == before {
            self.hear().await?;
        }
        Ok(())
    }
}

pub(crate) fn random_move(record: &Record, dice: &mut fastrand::Rng) -> Option<Move> {
    dice.choice(record.game().position().legal_moves().iter().collect::<Vec<_>>())
}

pub(crate) fn sow(played: Move) -> Action {
    Action::Move(played.number() as u8)
}

/// One player acts, and the other hears of it.
pub(crate) async fn act(pair: &mut [Client; 2], who: usize, action: Action) {
    pair[who].act(action).await.unwrap();
    let told = pair[who].standing.clone();
    pair[1 - who].until(|own| (&own.record, own.offer, own.rematch) == (&told.record, told.offer, told.rematch)).await;
}
