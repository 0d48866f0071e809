//! Who plays each side, and how well.

use std::time::Duration;

use sower_client::Level;
use sower_rules::Side;

/// The highest level that the I key reaches in a game against the computer.
pub(crate) const TOP_NUMBERED_IQ: u32 = 9;
pub(crate) const MAX_THINKING_TIME: Duration = Duration::from_secs(600);
pub(crate) const USUAL_THINKING_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum EngineChoice {
    #[default]
    Own,
    /// A command line.
    Outside(String),
}

/// How the computer plays a side whenever that side is its to play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seat {
    pub engine: EngineChoice,
    pub level: Level,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Players {
    pub seats: [Seat; 2],
    /// The computer's side in a game of one player. It is remembered during two-player games and autoplay.
    pub computer: Side,
    pub is_two_player: bool,
    pub is_autoplay: bool,
}

impl Default for Players {
    fn default() -> Self {
        Self { seats: Default::default(), computer: Side::North, is_two_player: false, is_autoplay: false }
    }
}

impl Players {
    /// `humans` is South's, then North's.
    pub(crate) fn set_humans(&mut self, humans: [bool; 2]) {
        (self.is_two_player, self.is_autoplay) = (humans == [true; 2], humans == [false; 2]);
        if self.is_one_player() {
            self.computer = if humans[Side::South.index()] { Side::North } else { Side::South };
        }
    }

    pub(crate) fn is_human(&self, side: Side) -> bool {
        !self.is_autoplay && (self.is_two_player || side != self.computer)
    }

    pub(crate) fn is_one_player(&self) -> bool {
        !self.is_autoplay && !self.is_two_player
    }

    pub(crate) fn seat(&self, side: Side) -> &Seat {
        &self.seats[side.index()]
    }

    pub(crate) fn level(&self) -> Level {
        self.seat(self.computer).level
    }

    pub(crate) fn set_level(&mut self, level: Level) {
        self.seats.iter_mut().for_each(|seat| seat.level = level);
    }

    /// The computer takes its engine and level with it.
    pub(crate) fn give_computer(&mut self, side: Side) {
        if self.computer != side {
            self.computer = side;
            self.seats.reverse();
        }
    }

    /// The level after the I key.
    pub(crate) fn next_level(&self) -> Level {
        let top = if self.is_two_player { Level::MAX_IQ } else { TOP_NUMBERED_IQ };
        match self.level() {
            Level::Iq(iq) if iq < top => Level::Iq(iq + 1),
            _ => Level::Iq(1),
        }
    }

    pub(crate) fn previous_level(&self) -> Level {
        match self.level() {
            Level::Iq(iq @ 2..) => Level::Iq(iq - 1),
            _ => Level::Iq(TOP_NUMBERED_IQ),
        }
    }

    pub(crate) fn easier(&self) -> Option<Level> {
        match self.level() {
            Level::Beginner => None,
            Level::Iq(..=1) => Some(Level::Beginner),
            _ => Some(self.previous_level()),
        }
    }

    pub(crate) fn harder(&self, thinking_time: Duration) -> Option<Level> {
        match self.level() {
            Level::Maximum(_) => None,
            Level::Iq(TOP_NUMBERED_IQ..) => Some(Level::Maximum(thinking_time)),
            _ => Some(self.next_level()),
        }
    }
}
