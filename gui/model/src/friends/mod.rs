//! Games with a friend who is somewhere else: by link, or live through a server. Only the game on the board is
//! connected.

mod arriving;
mod by_link;
mod commands;
mod connection;
mod live;

use std::time::Duration;

use sower_live::Clocks;
use sower_record::Afar;
use sower_rules::{Move, Side};

pub use self::connection::SocketNews;
pub(crate) use self::connection::{Connection, Stage};
use self::connection::{Errand, Report};
use crate::game::{GameSetup, GameState};
use crate::link::Link;
use crate::outbox::{Outbox, SocketOrder};
use crate::{Effect, Games, Ticket};

#[derive(Clone, Debug)]
pub enum FriendEvent {
    Start(Invitation),
    /// A whole link, of any kind.
    Link(String),
    /// The player has typed their name.
    Name(String),
    /// The player takes the free seat.
    Accept,
    /// The player has been told that this is final.
    Resign,
    CloseSheet,
    Socket(Ticket, SocketNews),
}

/// A new game in which the player is South.
#[derive(Clone, Debug)]
pub struct Invitation {
    pub setup: GameSetup,
    pub name: String,
    pub is_live: bool,
    /// As [`crate::link::address_of`] gives it. A game by link needs none.
    pub address: String,
}

/// A dialog about the game on the board, which closes by itself when it no longer applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sheet {
    Share,
    Invitation,
}

#[derive(Debug)]
pub(crate) struct Friends {
    connection: Option<Connection>,
    /// The connection is for a game that will go on the board when its server has answered.
    is_arriving: bool,
    /// A link whose game is being looked for in the library.
    sought: Option<Link>,
    /// It comes with the id of its game.
    sheet: Option<(u64, Sheet)>,
    dice: fastrand::Rng,
}

impl Friends {
    pub(crate) fn new(dice: fastrand::Rng) -> Self {
        Self { connection: None, is_arriving: false, sought: None, sheet: None, dice }
    }

    /// That of the game on the board, if it is live.
    pub(crate) fn connection(&self) -> Option<&Connection> {
        self.connection.as_ref().filter(|_| !self.is_arriving)
    }

    pub(crate) fn sheet(&self) -> Option<Sheet> {
        self.sheet.map(|(_, sheet)| sheet)
    }

    /// The server's clocks, and whose runs.
    pub(crate) fn clocks(&self, state: &GameState, now: Duration) -> Option<(Clocks, Option<Side>)> {
        let (live, (spent, is_running)) = (state.live(), self.connection()?.spent(now)?);
        let (clocks, mover) = (live.clocks().filter(|_| live.is_unfinished())?, live.position().side());
        Some((clocks.charged(mover, spent), is_running.then_some(mover)))
    }

    /// Whether a live game would take a move of the player's, if it is their turn.
    pub(crate) fn takes_move(&self, state: &GameState) -> bool {
        let is_ready = |connection: &Connection| {
            let is_seated = connection.standing().is_some_and(|standing| !standing.is_open && standing.seat.is_some());
            is_seated && connection.stage != Stage::Ended && connection.unacknowledged().is_none()
        };
        state.unfinished_afar().is_none_or(|afar| !afar.is_live || self.connection().is_some_and(is_ready))
    }

    /// Says whether the move is the server's to play. It is then shown once it has been acknowledged.
    pub(crate) fn send_move(&mut self, played: Move, state: &GameState, out: &mut Outbox) -> bool {
        let is_live = state.unfinished_afar().is_some_and(|afar| afar.is_live);
        if is_live && self.takes_move(state) {
            self.connection.iter_mut().for_each(|connection| connection.play(played, out));
        }
        is_live
    }

    pub(crate) fn hear(&mut self, event: FriendEvent, games: &mut Games, now: Duration, out: &mut Outbox) {
        match event {
            FriendEvent::Start(invitation) => self.start(invitation, games, out),
            FriendEvent::Link(text) => self.open_link(&text, games, out),
            FriendEvent::Name(name) => {
                games.set_own_name(&name);
                if let Some(Afar { is_live: false, seat: Some(side), .. }) = games.current().afar() {
                    games.follow(|record| record.set_name(side, &name), out);
                }
            }
            FriendEvent::Accept => self.accept(games, out),
            FriendEvent::Resign => self.resign(games, out),
            FriendEvent::CloseSheet => self.sheet = None,
            FriendEvent::Socket(socket, news) => {
                let report = self.connection.as_mut().and_then(|connection| connection.hear(socket, news, now, out));
                self.act_on(report, games, out);
            }
        }
    }

    pub(crate) fn elapse(&mut self, elapsed: Ticket, games: &mut Games, out: &mut Outbox) {
        let report = self.connection.as_mut().and_then(|connection| connection.elapse(elapsed, out));
        self.act_on(report, games, out);
    }

    /// Keeps the connection and the sheet to the game on the board.
    pub(crate) fn update(&mut self, state: &GameState, out: &mut Outbox) {
        self.sheet.take_if(|(id, _)| *id != state.id);
        let wanted = state.afar().filter(|afar| afar.is_live).map(|afar| (afar.address, Errand::Open(afar.id)));
        let open = self.connection.as_ref().map(|connection| (connection.address.clone(), connection.errand.clone()));
        if !self.is_arriving && wanted != open {
            out.push(Effect::Socket(SocketOrder::Close));
            self.connection = wanted.map(|(address, errand)| Connection::open(address, errand, self.dice.fork(), out));
        }
    }

    fn act_on(&mut self, report: Option<Report>, games: &mut Games, out: &mut Outbox) {
        match report {
            Some(Report::Changed(before)) => self.follow_server(before.as_ref(), games, out),
            Some(Report::Refused(cause)) if self.is_arriving => self.give_up(&cause.to_string(), out),
            Some(Report::Failed(cause)) if self.is_arriving => self.give_up(&cause, out),
            // The status tells of an obstacle for as long as it lasts.
            Some(Report::Refused(cause))
                if self.connection().is_some_and(|own| own.fresh().is_some() && own.obstacle.is_none()) =>
            {
                out.toast(cause.to_string(), false);
            }
            _ => {}
        }
    }
}
