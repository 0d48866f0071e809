//! What is said to one process, and what its replies mean. There is no I/O here: lines and the time come in, and
//! lines to send and news go out.
//!
//! At most one `go` is ever unanswered, and each follows a `readyok`. So a `bestmove` belongs to exactly one request,
//! and the reply to a request that was given up is counted off and dropped.

use std::time::Duration;

use sower_protocol::{Answer, Command, Dialect, Identity, Limits, RankedLine, Reply, Request, WrittenMove};
use sower_rules::Game;
use sower_text::OneLine;
use web_time::Instant;

use crate::Fault;
use crate::log_line::shorten;
use crate::search::Search;

/// How long an engine has to answer `uci` before `ugi` is tried as well.
const UGI_AFTER: Duration = Duration::from_secs(2);
const MAX_OPTIONS: usize = 256;
const MAX_NAME_CHARS: usize = 60;

/// How long an engine may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadlines {
    /// The time for the handshake, and for `readyok`.
    pub reply: Duration,
    /// The time for `bestmove` beyond its `movetime` or its clock. The engine is sent `stop` half-way through this.
    pub overrun: Duration,
    /// The time for a search with no time limit. Sower may take longer, for as long as it answers `isready`.
    pub untimed: Duration,
    /// The time for heeding `stop` or `quit`. Missing this is no fault: the process is just replaced.
    pub stop: Duration,
}

impl Default for Deadlines {
    fn default() -> Self {
        Self {
            reply: Duration::from_secs(10),
            overrun: Duration::from_secs(5),
            untimed: Duration::from_secs(60),
            stop: Duration::from_secs(1),
        }
    }
}

#[derive(Debug)]
pub struct Conversation {
    identity: Identity,
    deadlines: Deadlines,
    state: State,
    /// When the state began or, in a search, when the engine was last heard.
    since: Instant,
    /// How many `isready` lines have no `readyok` yet.
    pings: u32,
    sent_options: Vec<(String, String)>,
    /// No `go` has followed the last `position`.
    is_position_unused: bool,
    outbox: Vec<String>,
}

#[derive(Debug)]
enum State {
    Greeting {
        tried_ugi: bool,
    },
    Idle,
    /// The options and position are sent. `go` follows `readyok`, unless the request has been given up.
    Preparing {
        search: Option<(Game, Limits)>,
        hurried: bool,
    },
    Searching {
        search: Search,
        stopped: Option<Instant>,
    },
    /// A search was given up, and its `bestmove` is still to come.
    Discarding,
}

#[derive(Debug)]
pub enum News {
    Ready,
    Progress,
    Answer(Answer),
    /// The engine ignores `stop`, so only a new process can take a new request soon. Its last line may serve as its
    /// answer.
    IgnoresStop(Option<Answer>),
}

/// What is done when a time comes.
#[derive(Clone, Copy, Debug)]
enum Alarm {
    TryUgi,
    Stop,
    Ping,
    GiveUp,
    Silent(&'static str, Duration),
}

impl Conversation {
    pub fn new(name: String, dialect: Dialect, deadlines: Deadlines, now: Instant) -> Self {
        Self {
            identity: Identity { name, dialect, options: Vec::new() },
            deadlines,
            state: State::Greeting { tried_ugi: dialect == Dialect::Ugi },
            since: now,
            pings: 0,
            sent_options: Vec::new(),
            is_position_unused: false,
            outbox: vec![dialect.to_string()],
        }
    }

    pub const fn identity(&self) -> &Identity {
        &self.identity
    }

    pub const fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    /// The lines of the running search.
    pub fn lines(&self) -> &[RankedLine] {
        if let State::Searching { search, .. } = &self.state { search.lines() } else { &[] }
    }

    pub fn take_outbox(&mut self) -> Vec<String> {
        std::mem::take(&mut self.outbox)
    }

    /// Starts on a request. The conversation must be idle.
    pub fn begin(&mut self, request: &Request, options: &[(String, String)], new_game: bool, now: Instant) {
        if std::mem::replace(&mut self.is_position_unused, true) && self.identity.is_sower() {
            // Sower would read the abandoned position again under the new rules, and might refuse it.
            self.send(&Command::Position { fen: None, moves: Vec::new() });
        }
        for option @ (name, value) in options {
            let advertised = self.identity.option(name).filter(|declared| declared.allows(value));
            if let Some(declared) = advertised.filter(|_| !self.sent_options.contains(option)) {
                self.outbox.push(format!("setoption name {} value {}", OneLine(&declared.name), OneLine(value)));
            }
        }
        options.clone_into(&mut self.sent_options);
        if new_game {
            self.outbox.push(format!("{}newgame", self.identity.dialect));
        }
        self.send(&request.position_for(&self.identity));
        self.ping();
        let search = Some((request.game().clone(), request.limits_for(&self.identity)));
        self.enter(State::Preparing { search, hurried: false }, now);
    }

    /// Asks for the answer at once.
    pub fn hurry(&mut self, now: Instant) {
        match &mut self.state {
            State::Preparing { hurried, .. } => *hurried = true,
            State::Searching { stopped: stopped @ None, .. } => {
                *stopped = Some(now);
                self.send(&Command::Stop);
            }
            _ => {}
        }
    }

    /// Gives up the request, if there is one.
    pub fn abandon(&mut self, now: Instant) {
        self.hurry(now);
        match &mut self.state {
            State::Preparing { search, .. } => *search = None,
            State::Searching { .. } => self.enter(State::Discarding, now),
            _ => {}
        }
    }

    /// `line` was read at `heard`, and may have waited in a queue until `now`.
    pub fn receive(&mut self, line: &str, received: Instant, now: Instant) -> Result<Option<News>, Fault> {
        if matches!(self.state, State::Searching { .. }) {
            self.since = received;
        }
        let reply = match (Reply::parse(line), &self.state) {
            (Ok(Some(reply)), _) => reply,
            (Ok(None), _) => return Ok(None),
            (Err(cause), State::Searching { .. }) => return Err(Fault::IllegalMove(cause.to_string())),
            (Err(_), _) => Reply::BestMove(None),
        };
        match (reply, &mut self.state) {
            (reply, State::Greeting { .. }) => return Ok(self.receive_greeting(reply, now)),
            (Reply::ReadyOk, _) => self.receive_readyok(now),
            // Another engine may be complaining of a command that it is free to ignore.
            (Reply::Error(cause), State::Preparing { search: Some(_), .. }) if self.identity.is_sower() => {
                return Err(Fault::Refused(shorten(&cause, 300)));
            }
            (Reply::Info(info), State::Searching { search, .. }) => {
                return Ok(search.absorb(&info).then_some(News::Progress));
            }
            (Reply::BestMove(best), State::Searching { search, .. }) => {
                let answer = search.answer(best, received)?;
                self.enter(State::Idle, now);
                return Ok(Some(News::Answer(answer)));
            }
            (Reply::BestMove(_), State::Discarding) => self.enter(State::Idle, now),
            _ => {}
        }
        Ok(None)
    }

    fn receive_greeting(&mut self, reply: Reply, now: Instant) -> Option<News> {
        let identity = &mut self.identity;
        match reply {
            Reply::IdName(name) if !name.is_empty() => identity.name = shorten(&name, MAX_NAME_CHARS),
            Reply::Option(option) if identity.options.len() < MAX_OPTIONS => identity.options.push(option),
            Reply::HelloOk(dialect) => {
                identity.dialect = dialect;
                self.enter(State::Idle, now);
                return Some(News::Ready);
            }
            _ => {}
        }
        None
    }

    fn receive_readyok(&mut self, now: Instant) {
        self.pings = self.pings.saturating_sub(1);
        let (0, State::Preparing { search, hurried }) = (self.pings, &mut self.state) else { return };
        let hurried = *hurried;
        let Some((game, limits)) = search.take() else { return self.enter(State::Idle, now) };
        self.outbox.push(limits.go_line(self.identity.dialect));
        self.is_position_unused = false;
        self.enter(State::Searching { search: Search::new(game, limits, now), stopped: None }, now);
        if hurried {
            self.hurry(now);
        }
    }

    /// When [`Self::wake`] has something to do. An idle engine has no such time.
    pub fn next_alarm(&self) -> Option<Instant> {
        self.alarm().map(|(when, _)| when)
    }

    pub fn wake(&mut self, now: Instant) -> Result<Option<News>, Fault> {
        match self.alarm().filter(|&(when, _)| when <= now).map(|(_, alarm)| alarm) {
            Some(Alarm::TryUgi) => {
                self.state = State::Greeting { tried_ugi: true };
                self.send(&Command::Hello(Dialect::Ugi));
            }
            Some(Alarm::Stop) => self.hurry(now),
            Some(Alarm::Ping) => {
                self.since = now;
                self.ping();
            }
            Some(Alarm::GiveUp) => {
                let State::Searching { search, .. } = &self.state else { return Ok(Some(News::IgnoresStop(None))) };
                let best = search.lines().first().map(|line| WrittenMove::Plain(line.pv[0]));
                return Ok(Some(News::IgnoresStop(Some(search.answer(best, now)?))));
            }
            Some(Alarm::Silent(command, waited)) => return Err(Fault::Silent { command, waited }),
            None => {}
        }
        Ok(None)
    }

    fn alarm(&self) -> Option<(Instant, Alarm)> {
        let Deadlines { reply, stop, .. } = self.deadlines;
        match &self.state {
            State::Greeting { tried_ugi: false } => Some((self.since + UGI_AFTER.min(reply / 2), Alarm::TryUgi)),
            State::Greeting { tried_ugi: true } => Some(silent("uci", self.since, reply)),
            State::Idle => None,
            State::Preparing { .. } => Some(silent("isready", self.since, reply)),
            State::Discarding => Some((self.since + stop, Alarm::GiveUp)),
            State::Searching { search, stopped } => self.search_alarm(search, *stopped),
        }
    }

    fn search_alarm(&self, search: &Search, stopped: Option<Instant>) -> Option<(Instant, Alarm)> {
        let Deadlines { reply, overrun, untimed, stop } = self.deadlines;
        let is_sower = self.identity.is_sower();
        let limit = match (search.allowance(), stopped) {
            (Some(time), None) => Some((search.started + time + overrun / 2, Alarm::Stop)),
            (Some(time), Some(_)) => Some(silent("go", search.started, time + overrun)),
            (None, Some(stopped)) if is_sower || search.is_open_ended() => Some(silent("stop", stopped, reply)),
            // Sower may think for as long as it shows that it is alive.
            (None, _) if is_sower && self.pings == 0 => Some((self.since + reply, Alarm::Ping)),
            (None, _) if is_sower => Some(silent("isready", self.since, reply)),
            (None, _) if search.is_open_ended() => None,
            (None, _) => Some(silent("go", search.started, untimed)),
        };
        let can_answer_for_it = !is_sower && !search.lines().is_empty();
        let fallback = stopped.filter(|_| can_answer_for_it).map(|stopped| (stopped + stop, Alarm::GiveUp));
        limit.into_iter().chain(fallback).min_by_key(|&(when, _)| when)
    }

    fn ping(&mut self) {
        self.pings += 1;
        self.send(&Command::IsReady);
    }

    fn send(&mut self, command: &Command) {
        self.outbox.push(command.to_string());
    }

    fn enter(&mut self, state: State, now: Instant) {
        (self.state, self.since) = (state, now);
    }
}

fn silent(command: &'static str, since: Instant, waited: Duration) -> (Instant, Alarm) {
    (since + waited, Alarm::Silent(command, waited))
}
