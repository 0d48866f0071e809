//! Who plays each side, and how well.

use std::time::Duration;

use sower_protocol::Level;
use sower_record::{Player, Record};
use sower_rules::Side;
use sower_text::OneLine;

/// The highest level that the I key reaches in a game against the computer.
pub const TOP_NUMBERED_IQ: u32 = 9;
pub const MAX_THINKING_TIME: Duration = Duration::from_secs(600);
pub const USUAL_THINKING_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum EngineChoice {
    #[default]
    Own,
    /// Another engine, given by its command line.
    Outside(String),
}

/// How the computer plays a side whenever that side is its to play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seat {
    pub engine: EngineChoice,
    pub level: Level,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Players {
    pub seats: [Seat; 2],
    /// The computer's side in a game of one player. It is remembered during two-player games and autoplay.
    pub computer: Side,
    pub is_two_player: bool,
    pub is_autoplay: bool,
    /// The player's name, and that of the friend who takes the computer's side in a game of two. Either may be empty.
    pub names: [String; 2],
}

impl Default for Players {
    fn default() -> Self {
        let (seats, names) = Default::default();
        Self { seats, computer: Side::North, is_two_player: false, is_autoplay: false, names }
    }
}

impl Players {
    /// The players of a game between a person and Sower, so that it can be taken up again. A record doesn't say how
    /// long Maximum thought.
    pub fn against_sower(record: &Record, thinking_time: Duration) -> Option<Self> {
        let player = |side| record.player(side).map(|name| Player::parse(name, thinking_time));
        let (computer, level) =
            Side::BOTH.into_iter().find_map(|side| match (player(side)?, player(side.opponent())?) {
                (Player::Engine(Player::SOWER, level), Player::Human | Player::Named(_)) => Some((side, level)),
                _ => None,
            })?;
        let mut players = Self { computer, ..Self::default() };
        players.set_level(level);
        players.set_name(computer.opponent(), record.name(computer.opponent()).unwrap_or_default());
        Some(players)
    }

    /// Which of the two people sits at `side` when a person does: 0 for the player, and 1 for the friend.
    pub fn person(&self, side: Side) -> usize {
        usize::from(side == self.computer)
    }

    pub fn name(&self, side: Side) -> Option<&str> {
        Some(self.names[self.person(side)].as_str()).filter(|name| !name.is_empty())
    }

    /// Who plays `side`, as a record says it.
    pub fn signature(&self, side: Side, name_of: impl Fn(&EngineChoice) -> String) -> String {
        if self.is_human(side) {
            return self.name(side).map_or(Player::Human, Player::Named).to_string();
        }
        Player::Engine(&name_of(&self.seat(side).engine), self.seat(side).level).to_string()
    }

    pub fn set_name(&mut self, side: Side, name: &str) {
        OneLine(name).to_string().trim().clone_into(&mut self.names[self.person(side)]);
    }

    /// `humans` says whether a person plays South, and whether one plays North.
    pub fn set_humans(&mut self, humans: [bool; 2]) {
        (self.is_two_player, self.is_autoplay) = (humans == [true; 2], humans == [false; 2]);
        if self.is_one_player() {
            self.computer = if humans[Side::South.index()] { Side::North } else { Side::South };
        }
    }

    pub fn is_human(&self, side: Side) -> bool {
        !self.is_autoplay && self.decides(side)
    }

    /// Whether a take-back stops at a move of `side`. Autoplay doesn't count, since a take-back ends it.
    pub fn decides(&self, side: Side) -> bool {
        self.is_two_player || side != self.computer
    }

    pub fn is_one_player(&self) -> bool {
        !self.is_autoplay && !self.is_two_player
    }

    pub fn seat(&self, side: Side) -> &Seat {
        &self.seats[side.index()]
    }

    pub fn level(&self) -> Level {
        self.seat(self.computer).level
    }

    pub fn set_level(&mut self, level: Level) {
        self.seats.iter_mut().for_each(|seat| seat.level = level);
    }

    /// The computer takes its engine and level with it.
    pub fn give_computer(&mut self, side: Side) {
        if self.computer != side {
            self.computer = side;
            self.seats.reverse();
        }
    }

    /// The level after the I key.
    pub fn next_level(&self) -> Level {
        let top = if self.is_two_player { Level::MAX_IQ } else { TOP_NUMBERED_IQ };
        match self.level() {
            Level::Iq(iq) if iq < top => Level::Iq(iq + 1),
            _ => Level::Iq(1),
        }
    }

    pub fn previous_level(&self) -> Level {
        match self.level() {
            Level::Iq(iq @ 2..) => Level::Iq(iq - 1),
            _ => Level::Iq(TOP_NUMBERED_IQ),
        }
    }

    pub fn easier(&self) -> Option<Level> {
        match self.level() {
            Level::Beginner => None,
            Level::Iq(..=1) => Some(Level::Beginner),
            _ => Some(self.previous_level()),
        }
    }

    pub fn harder(&self, thinking_time: Duration) -> Option<Level> {
        match self.level() {
            Level::Maximum(_) => None,
            Level::Iq(TOP_NUMBERED_IQ..) => Some(Level::Maximum(thinking_time)),
            _ => Some(self.next_level()),
        }
    }
}
