//! A game with a friend who is somewhere else, as its tags describe it. They hold no secret.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sower_rules::{Game, Side};
use sower_text::OneLine;

use crate::{NodeId, Note, Player, Record};

const MAX_NAME_CHARS: usize = 60;

/// What both players, and the server if there is one, call a game. It is written as 12 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct GameId(u64);

impl GameId {
    const DIGITS: usize = 12;

    /// Takes the lowest 48 bits.
    pub const fn new(bits: u64) -> Self {
        Self(bits % (1 << (4 * Self::DIGITS)))
    }

    pub const fn number(self) -> u64 {
        self.0
    }
}

impl FromStr for GameId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_whole = text.len() == Self::DIGITS && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        u64::from_str_radix(text, 16).ok().filter(|_| is_whole).map(Self).ok_or("a game's id is 12 hexadecimal digits")
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:01$x}", self.0, Self::DIGITS)
    }
}

impl TryFrom<String> for GameId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<GameId> for String {
    fn from(id: GameId) -> Self {
        id.to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Afar {
    pub id: GameId,
    /// A server referees it. Otherwise its moves go by link.
    pub is_live: bool,
    /// The side of whoever keeps this record. A watcher has none.
    pub seat: Option<Side>,
    /// Where its links lead: its server, or a page. It may be empty in a game by link.
    pub address: String,
}

impl Record {
    /// A copy of such a game has the same tags, and is an ordinary record. So give the id that this one is kept under.
    pub fn afar(&self, kept_as: u64) -> Option<Afar> {
        self.afar_by_tags().filter(|afar| afar.id.number() == kept_as)
    }

    pub fn afar_by_tags(&self) -> Option<Afar> {
        let is_live = match self.tag("Mode")? {
            "live" => true,
            "link" => false,
            _ => return None,
        };
        let seat = self.tag("Seat").and_then(|seat| Side::BOTH.into_iter().find(|side| side.to_string() == seat));
        let address = self.tag("Address").unwrap_or_default().to_owned();
        Some(Afar { id: self.tag("GameId")?.parse().ok()?, is_live, seat, address })
    }

    pub fn set_afar(&mut self, afar: &Afar) {
        self.set_tag("Mode", if afar.is_live { "live" } else { "link" });
        self.set_tag("GameId", &afar.id.to_string());
        self.set_tag("Address", &afar.address);
        self.set_tag("Seat", &afar.seat.map(|side| side.to_string()).unwrap_or_default());
    }

    /// Takes a name that someone else may have typed. It becomes one short line, which can't pass for an engine's.
    pub fn set_name(&mut self, side: Side, name: &str) {
        let name = format!("{:.MAX_NAME_CHARS$}", OneLine(name.trim())).trim().to_owned();
        match Player::parse(&name, Duration::ZERO) {
            Player::Engine(..) => self.set_player(side, &name.replace(',', "")),
            _ => self.set_player(side, &name),
        }
    }

    /// A record with the same start and clock, and nothing else.
    pub fn at_its_start(&self) -> Self {
        let mut record = Self::new(Game::new(*self.game().start()));
        record.set_time_control(self.time_control());
        record
    }

    /// The same game again, in which the two people have changed sides.
    pub fn rematch(&self) -> Self {
        let mut record = self.at_its_start();
        for side in Side::BOTH {
            record.set_name(side, self.name(side.opponent()).unwrap_or_default());
        }
        record
    }

    /// Makes the game that of `theirs`, with its clocks and its result. Nothing is lost: comments stay, and moves that
    /// `theirs` lacks become a variation. Both must have the same start.
    pub fn follow(&mut self, theirs: &Self) {
        let Ok(end) = self.add_line(NodeId::ROOT, theirs.game().moves()) else { return };
        self.make_game(end);
        for (own, &their) in self.main_line().to_vec().into_iter().zip(theirs.main_line()) {
            self.set_note(own, &Note { clock: theirs.tree()[their].note.clock, ..self.tree()[own].note.clone() });
        }
        if let Some(end) = theirs.early_end() {
            self.end_early(end);
        }
    }
}
