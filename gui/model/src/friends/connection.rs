//! The connection to the server of one game. It finds out when it has stalled, and comes back by itself.

use std::time::Duration;

use sower_record::GameId;
use sower_remote::{Action, LONGEST_SILENCE, Notice, Refusal, Request, Secret, Standing};
use sower_rules::Move;

use crate::outbox::{Outbox, SocketOrder};
use crate::{Effect, Ticket};

/// A request that has had no answer by then is taken for a stall, so that little of a clock is lost to one.
const TIME_TO_ANSWER: Duration = Duration::from_secs(4);
const TIME_TO_CONNECT: Duration = Duration::from_secs(8);
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const MOST_DOUBLINGS: u32 = 4;

#[derive(Clone, Debug)]
pub enum SocketNews {
    /// It comes with this device's key, which is made when it is first needed.
    Opened(Secret),
    Text(String),
    /// The cause, if the system gives one.
    Closed(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Errand {
    Open(GameId),
    Create { nonce: u32, record: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The first try is under way.
    Connecting,
    Connected,
    Lost,
    /// The server has no such game, so trying again is no use.
    Ended,
}

/// What the rest of the model has to act on.
pub(super) enum Report {
    /// The standing has changed from this one.
    Changed(Option<Standing>),
    Refused(Refusal),
    Failed(String),
}

#[derive(Debug)]
pub(crate) struct Connection {
    pub(super) address: String,
    pub(super) errand: Errand,
    pub(crate) stage: Stage,
    /// The last that was heard, and when.
    standing: Option<(Standing, Duration)>,
    /// A move that the server has not acknowledged, and the step that it follows. It is sent until it has been.
    unacknowledged: Option<(Move, u32)>,
    /// Why the server is not taking moves or connections, if it has said.
    pub(crate) obstacle: Option<Refusal>,
    /// It is `None` between tries.
    socket: Option<Ticket>,
    /// It ends a silence, or the pause between tries.
    timer: Option<Ticket>,
    failures: u32,
    dice: fastrand::Rng,
}

impl Connection {
    pub(super) fn open(address: String, errand: Errand, dice: fastrand::Rng, out: &mut Outbox) -> Self {
        let (standing, unacknowledged, obstacle, socket, timer, failures) = Default::default();
        let stage = Stage::Connecting;
        let mut connection =
            Self { address, errand, stage, standing, unacknowledged, obstacle, socket, timer, failures, dice };
        connection.connect(out);
        connection
    }

    pub(crate) fn standing(&self) -> Option<&Standing> {
        self.standing.as_ref().map(|(standing, _)| standing)
    }

    /// The standing, while it can be relied on.
    pub(crate) fn fresh(&self) -> Option<&Standing> {
        self.standing().filter(|_| self.stage == Stage::Connected)
    }

    /// What the side to move has used of its clock by `now`. With no connection it is taken to go on running.
    pub(super) fn spent(&self, now: Duration) -> Option<(Duration, bool)> {
        let (standing, heard) = self.standing.as_ref()?;
        let since = if standing.is_clock_running { now.saturating_sub(*heard) } else { Duration::ZERO };
        Some((Duration::from_millis(standing.spent_ms).saturating_add(since), standing.is_clock_running))
    }

    pub(crate) fn unacknowledged(&self) -> Option<Move> {
        self.unacknowledged.map(|(played, _)| played)
    }

    pub(super) fn play(&mut self, played: Move, out: &mut Outbox) {
        self.unacknowledged = self.standing().map(|standing| (played, standing.step));
        self.send_move(out);
    }

    pub(super) fn act(&mut self, action: Action, out: &mut Outbox) {
        if let Some(follows) = self.fresh().map(|standing| standing.step) {
            self.ask(Request::Act { follows, action }, out);
        }
    }

    pub(super) fn hear(&mut self, socket: Ticket, news: SocketNews, now: Duration, out: &mut Outbox) -> Option<Report> {
        self.socket.filter(|&own| own == socket)?;
        let notice = match news {
            SocketNews::Opened(key) => {
                let secret = key.derive(&self.address);
                let greeting = match self.errand.clone() {
                    Errand::Open(game) => Request::Open { game, secret },
                    Errand::Create { nonce, record } => Request::Create { nonce, secret, record },
                };
                out.push(Effect::Socket(SocketOrder::Send(greeting)));
                return None;
            }
            SocketNews::Closed(cause) => return Some(self.fail(cause, out)),
            SocketNews::Text(text) => Notice::parse(&text)?,
        };
        self.timer = Some(out.wait(LONGEST_SILENCE));
        match notice {
            Notice::Ping(nonce) => {
                out.push(Effect::Socket(SocketOrder::Send(Request::Pong(nonce))));
                if self.obstacle == Some(Refusal::Unsaved) {
                    self.send_move(out);
                }
                None
            }
            Notice::Game(standing) => Some(self.adopt(standing, now, out)),
            Notice::Refused { cause, .. } => self.hear_refusal(cause, out),
        }
    }

    fn adopt(&mut self, standing: Standing, now: Duration, out: &mut Outbox) -> Report {
        self.unacknowledged.take_if(|(_, follows)| *follows != standing.step);
        self.obstacle.take_if(|_| self.unacknowledged.is_none());
        (self.errand, self.failures) = (Errand::Open(standing.id), 0);
        // A clock that stood while the move could not be saved runs again as soon as it can be.
        let can_be_saved = self.obstacle == Some(Refusal::Unsaved) && standing.is_clock_running;
        let before = self.standing.replace((standing, now)).map(|(before, _)| before);
        if std::mem::replace(&mut self.stage, Stage::Connected) != Stage::Connected || can_be_saved {
            self.send_move(out);
        }
        Report::Changed(before)
    }

    fn hear_refusal(&mut self, cause: Refusal, out: &mut Outbox) -> Option<Report> {
        match cause {
            Refusal::NoSuchGame => self.end(out),
            _ if self.stage != Stage::Connected => self.obstacle = Some(cause),
            Refusal::Unsaved if self.unacknowledged.is_some() => self.obstacle = Some(cause),
            // A move was sent twice, and the standing has told of it already.
            Refusal::Stale => return None,
            _ => self.unacknowledged = None,
        }
        Some(Report::Refused(cause))
    }

    pub(super) fn end(&mut self, out: &mut Outbox) {
        (self.stage, self.socket, self.timer, self.unacknowledged) = (Stage::Ended, None, None, None);
        out.push(Effect::Socket(SocketOrder::Close));
    }

    pub(super) fn elapse(&mut self, elapsed: Ticket, out: &mut Outbox) -> Option<Report> {
        self.timer.take_if(|timer| *timer == elapsed)?;
        if self.socket.is_some() {
            return Some(self.fail(String::new(), out));
        }
        self.connect(out);
        None
    }

    fn connect(&mut self, out: &mut Outbox) {
        let socket = *self.socket.insert(out.ticket());
        out.push(Effect::Socket(SocketOrder::Open(socket, self.address.clone())));
        self.timer = Some(out.wait(TIME_TO_CONNECT));
    }

    fn fail(&mut self, cause: String, out: &mut Outbox) -> Report {
        // The pauses differ, so that a restarted server does not get every client at once.
        let pause = (FIRST_PAUSE * (1 << self.failures.min(MOST_DOUBLINGS))).mul_f64(0.5 + self.dice.f64() / 2.0);
        (self.stage, self.socket, self.timer) = (Stage::Lost, None, Some(out.wait(pause)));
        self.failures = self.failures.saturating_add(1);
        out.push(Effect::Socket(SocketOrder::Close));
        Report::Failed(cause)
    }

    fn send_move(&mut self, out: &mut Outbox) {
        if let Some((played, follows)) = self.unacknowledged.filter(|_| self.stage == Stage::Connected) {
            self.ask(Request::Act { follows, action: Action::Move(played.number() as u8) }, out);
        }
    }

    fn ask(&mut self, request: Request, out: &mut Outbox) {
        out.push(Effect::Socket(SocketOrder::Send(request)));
        self.timer = Some(out.wait(TIME_TO_ANSWER));
    }
}
