//! One connection, from the greeting to the goodbye.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use async_io::Timer;
use futures_lite::FutureExt;
use sower_client::{Event, Failure};
use sower_text::{Excerpt, OneLine};

use crate::address::Address;
use crate::agent::Agent;
use crate::connection::{Connection, ConnectionError};
use crate::message::{Incoming, Malformed, Outgoing, ServerCommand};
use crate::player::AgentEngine;
use crate::token::Secret;

/// The reference server's complaint about a move that came before it was listening.
const UNKNOWN_REQUEST: &str = "No state associated with id";
/// A goodbye this soon after an error, with no line between them, is the server throwing us out.
const DISMISSAL: Duration = Duration::from_secs(5);
/// With a clock for the whole game, one move may take the time left divided by this.
const MOVES_TO_COME: u32 = 30;
/// A server is given up after this many lines in a row that make no sense.
const MAX_NONSENSE: u32 = 100;

pub(crate) struct SessionConfig {
    pub(crate) address: Address,
    pub(crate) name: String,
    pub(crate) token: Secret,
    pub(crate) move_time: Duration,
    pub(crate) connect_timeout: Duration,
    pub(crate) idle_timeout: Duration,
}

impl SessionConfig {
    /// Makes a line of the protocol safe for a terminal or a log.
    fn printable(&self, line: &str) -> String {
        OneLine(&self.token.hide_in(line)).to_string()
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SessionError {
    #[error("cannot connect to {0}: {1}")]
    Connect(Address, ConnectionError),
    #[error("lost the connection to {0}: {1}")]
    Lost(Address, ConnectionError),
    #[error("{0} ended the session after an error: {1}")]
    Dismissed(Address, String),
    #[error("{0} does not speak the Kalah Game Protocol: it began with {1}")]
    Foreign(Address, String),
    #[error("{0} speaks version {1} of the Kalah Game Protocol, and only version 1 is known")]
    Version(Address, u64),
    #[error("{0} sent {MAX_NONSENSE} lines in a row that make no sense")]
    Nonsense(Address),
    #[error("the engine keeps failing: {0}")]
    Engine(#[from] Failure),
}

impl SessionError {
    /// Whether another try could go better.
    pub(crate) const fn may_pass(&self) -> bool {
        matches!(self, Self::Connect(..) | Self::Lost(..) | Self::Dismissed(..))
    }
}

enum Input {
    Server(Result<String, ConnectionError>),
    Engine(Event),
    Time,
}

pub(crate) struct ServerSession<'a> {
    settings: &'a SessionConfig,
    player: &'a mut AgentEngine,
    connection: Connection,
    agent: Agent,
    /// The lines that the session itself has to send. The agent keeps its own.
    outbox: Vec<Outgoing>,
    last_heard: Instant,
    /// What the server complained of, if its last line was an error.
    last_error: Option<String>,
    nonsense: u32,
    clock_is_for_the_game: bool,
    /// The server has asked for at least one move.
    pub(crate) was_asked: bool,
}

impl<'a> ServerSession<'a> {
    pub(crate) async fn open(settings: &'a SessionConfig, player: &'a mut AgentEngine) -> Result<Self, SessionError> {
        let address = || settings.address.clone();
        let connect = async {
            let mut connection = Connection::open(&settings.address).await?;
            Ok((connection.read_line().await?, connection))
        };
        let (greeting, connection) =
            within(settings.connect_timeout, connect).await.map_err(|error| SessionError::Connect(address(), error))?;
        log::debug!("server < {}", settings.printable(&greeting));
        match greeting.parse().map(|incoming: Incoming| incoming.command) {
            Ok(ServerCommand::Greeting { major: 1 }) => {}
            Ok(ServerCommand::Greeting { major }) => return Err(SessionError::Version(address(), major)),
            _ => return Err(SessionError::Foreign(address(), Excerpt(&settings.printable(&greeting)).to_string())),
        }
        log::info!("connected to {} as {}", settings.address, OneLine(&settings.name));

        let outbox = vec![
            Outgoing::Set("info:name", settings.name.clone()),
            Outgoing::Set("info:description", format!("{}, through sower-kgp", player.name)),
            Outgoing::Set("auth:token", settings.token.reveal().to_owned()),
            Outgoing::Freeplay,
        ];
        Ok(Self {
            settings,
            player,
            connection,
            agent: Agent::new(settings.move_time),
            outbox,
            last_heard: Instant::now(),
            last_error: None,
            nonsense: 0,
            clock_is_for_the_game: false,
            was_asked: false,
        })
    }

    pub(crate) async fn run(&mut self) -> Result<(), SessionError> {
        loop {
            if let Some(order) = self.agent.order(Instant::now()) {
                self.player.obey(order);
            }
            if let Err(error) = self.flush().await {
                return self.wind_up(error).await;
            }
            match self.next_input().await {
                Input::Server(Ok(line)) => {
                    if self.hear(&line)?.is_break() {
                        return Ok(());
                    }
                }
                Input::Server(Err(error)) => return Err(self.lost(error)),
                Input::Engine(event) => self.player.relay(event, &mut self.agent, Instant::now())?,
                Input::Time if self.last_heard.elapsed() >= self.settings.idle_timeout => {
                    return Err(self.lost(ConnectionError::Idle(self.settings.idle_timeout.as_secs())));
                }
                Input::Time => {}
            }
        }
    }

    async fn flush(&mut self) -> Result<(), ConnectionError> {
        self.outbox.extend(self.agent.outgoing(Instant::now()));
        let lines: Vec<_> = self.outbox.drain(..).map(|message| message.to_string()).collect();
        for line in &lines {
            log::debug!("server > {}", self.settings.printable(line));
        }
        within(self.settings.connect_timeout, self.connection.write_lines(&lines)).await
    }

    /// A line may fail to go out because the server has hung up, with its goodbye still unread.
    async fn wind_up(&mut self, error: ConnectionError) -> Result<(), SessionError> {
        let deadline = Instant::now() + Duration::from_secs(1);
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(line) = within(left, self.connection.read_line()).await
        {
            if self.hear(&line)?.is_break() {
                return Ok(());
            }
        }
        Err(self.lost(error))
    }

    /// The engine comes first: its reports are few, and a talkative server must not starve them.
    async fn next_input(&mut self) -> Input {
        let idle = self.last_heard + self.settings.idle_timeout;
        let wake = self.agent.due().map_or(idle, |due| due.min(idle));
        let engine = async { Input::Engine(self.player.next_event().await) };
        let server = async { Input::Server(self.connection.read_line().await) };
        let time = async {
            Timer::at(wake).await;
            Input::Time
        };
        engine.or(server).or(time).await
    }

    fn hear(&mut self, line: &str) -> Result<ControlFlow<()>, SessionError> {
        let now = Instant::now();
        let recent_error = self.last_error.take().filter(|_| now - self.last_heard < DISMISSAL);
        self.last_heard = now;
        log::debug!("server < {}", self.settings.printable(line));
        let Incoming { id, reference, command } = match line.parse() {
            Ok(incoming) => incoming,
            Err(malformed) => return self.complain(line, &malformed).map(ControlFlow::Continue),
        };
        self.nonsense = 0;
        match command {
            ServerCommand::State(position) => {
                self.was_asked = true;
                self.agent.open(id, position, now);
            }
            ServerCommand::Stop => self.agent.stop(reference, now),
            ServerCommand::Ping => self.outbox.push(Outgoing::Pong(id)),
            ServerCommand::Set { option, value } => self.set(&option, &value),
            ServerCommand::Error(cause) if cause == UNKNOWN_REQUEST => self.agent.resend(now),
            ServerCommand::Error(cause) => {
                let cause = self.settings.printable(&cause);
                log::warn!("the server reports an error: {cause}");
                self.last_error = Some(cause);
            }
            ServerCommand::Goodbye => {
                if let Some(cause) = recent_error {
                    return Err(SessionError::Dismissed(self.settings.address.clone(), cause));
                }
                log::info!("the server said goodbye");
                return Ok(ControlFlow::Break(()));
            }
            ServerCommand::Greeting { .. } | ServerCommand::Other => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn complain(&mut self, line: &str, malformed: &Malformed) -> Result<(), SessionError> {
        log::warn!("cannot understand {} from the server: {malformed}", Excerpt(&self.settings.printable(line)));
        self.outbox.push(Outgoing::Error(malformed.id, malformed.to_string()));
        self.nonsense += 1;
        if self.nonsense < MAX_NONSENSE { Ok(()) } else { Err(SessionError::Nonsense(self.settings.address.clone())) }
    }

    fn set(&mut self, option: &str, value: &str) {
        match (option, value.parse()) {
            ("time:mode", _) => {
                self.clock_is_for_the_game = value == "absolute";
                self.agent.budget = self.settings.move_time;
            }
            ("time:clock", Ok(seconds)) if self.clock_is_for_the_game => {
                self.agent.budget = self.settings.move_time.min(Duration::from_secs(seconds) / MOVES_TO_COME);
            }
            _ => {}
        }
    }

    fn lost(&self, error: ConnectionError) -> SessionError {
        SessionError::Lost(self.settings.address.clone(), error)
    }
}

async fn within<T>(
    limit: Duration,
    work: impl Future<Output = Result<T, ConnectionError>>,
) -> Result<T, ConnectionError> {
    let timeout = async {
        Timer::after(limit).await;
        Err(ConnectionError::Silent(limit.as_secs()))
    };
    work.or(timeout).await
}
