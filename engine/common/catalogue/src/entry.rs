//! All that a list or a search needs to know of one game, so that neither has to read its record.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sower_record::{Afar, Conclusion, Player, Record};
use sower_rules::{BoardSize, Fen, Move, Outcome, Position, Side, Variant};
use unicode_normalization::char::is_combining_mark;

/// The tag and the value that mark a game which was followed on a phone.
pub const PHONE_TAG: (&str, &str) = ("Mode", "phone");
/// A tag may be of any length. Only so much of it is shown and searched.
const MAX_TAG_CHARS: usize = 120;
/// The bits of a step that hold its move.
const MOVE_BITS: u64 = 0xFF;

pub fn is_phone_game(record: &Record) -> bool {
    record.tag(PHONE_TAG.0) == Some(PHONE_TAG.1)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub players: [Option<String>; 2],
    pub date: Option<String>,
    pub event: Option<String>,
    pub variant: Variant,
    /// The pits of a row, and the stones that each starts with if the start is a usual one.
    pub size: (usize, Option<usize>),
    pub turns: usize,
    pub conclusion: Option<Conclusion>,
    pub outcome: Option<Outcome>,
    pub is_phone: bool,
    pub afar: Option<Box<Afar>>,
    /// The side to move in the last position.
    pub mover: Side,
    /// The last position of the game, as a FEN.
    pub fen: String,
    /// The tags and the name of the game, as [`Words`] looks for them.
    text: String,
    /// For each move of the game, a hash of the position before it, with the move in its lowest bits.
    #[serde(with = "steps_as_bytes")]
    steps: Vec<u64>,
}

impl Entry {
    pub fn of(record: &Record) -> Self {
        let (game, short) = (record.game(), |text: &str| text.chars().take(MAX_TAG_CHARS).collect::<String>());
        let (start, variant) = (game.start(), game.start().rules().variant);
        let values = record.tags().map(|(_, value)| short(value)).chain([variant.to_string()]);
        let step = |(position, played): (_, &Move)| position_key(position) | played.number() as u64;
        Self {
            players: Side::BOTH.map(|side| record.player(side).map(short)),
            date: record.tag("Date").map(short),
            event: record.tag("Event").map(short),
            variant,
            size: (start.width(), start.starting_size().map(BoardSize::stones)),
            turns: game.turns().count(),
            conclusion: record.conclusion(),
            outcome: record.outcome(),
            is_phone: is_phone_game(record),
            afar: record.afar_by_tags().map(Box::new),
            mover: game.position().side(),
            fen: Fen::from(game.position()).to_string(),
            text: folded(&values.collect::<Vec<_>>().join("\n")),
            steps: game.positions().iter().zip(game.moves()).map(step).collect(),
        }
    }

    /// A record doesn't say how long Maximum thought.
    pub fn player(&self, side: Side) -> Option<Player<'_>> {
        self.players[side.index()].as_deref().map(|text| Player::parse(text, Duration::ZERO))
    }

    pub fn is_engine(&self, side: Side) -> bool {
        matches!(self.player(side), Some(Player::Engine(..)))
    }

    /// The side of the player, who goes by `name`: the side with that name, or the only person at the board.
    pub fn own_side(&self, name: &str) -> Option<Side> {
        let named = Side::BOTH.into_iter().find(|side| self.players[side.index()].as_deref() == Some(name));
        let alone = || Side::BOTH.into_iter().find(|&side| !self.is_engine(side) && self.is_engine(side.opponent()));
        self.afar.as_ref().and_then(|afar| afar.seat).or(named).or_else(alone).or(self.is_phone.then_some(Side::South))
    }

    /// The move that the game went on with from the position of this [`position_key`].
    pub(crate) fn move_from(&self, key: u64) -> Option<Move> {
        let step = self.steps.iter().find(|&&step| step & !MOVE_BITS == key)?;
        Move::from_number((step & MOVE_BITS) as usize)
    }
}

/// The last step is enough to tell most games apart.
impl Hash for Entry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.steps.last().hash(state);
    }
}

/// It covers the rules too. Two of a million positions share a key about once in 100,000 libraries.
pub(crate) fn position_key(position: &Position) -> u64 {
    let mut hasher = DefaultHasher::new();
    position.hash(&mut hasher);
    hasher.finish() & !MOVE_BITS
}

/// What has been typed to search for. Case and accents don't count, and a date may have dashes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(Vec<String>);

impl Words {
    pub fn new(typed: &str) -> Self {
        Self(folded(typed).split_whitespace().map(str::to_owned).collect())
    }

    /// Whether each word is in the game's tags, or is its `label`, such as its number in a file.
    pub fn are_in(&self, entry: Option<&Entry>, label: impl Fn(&str) -> bool) -> bool {
        self.0.iter().all(|word| entry.is_some_and(|entry| entry.text.contains(word)) || label(word))
    }
}

fn folded(text: &str) -> String {
    let plain = if text.is_ascii() {
        text.to_owned()
    } else {
        decomposed(text).chars().filter(|&c| !is_combining_mark(c)).collect()
    };
    plain.to_lowercase().replace(['-', '/'], ".")
}

#[cfg(not(target_arch = "wasm32"))]
fn decomposed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkd(text).collect()
}

/// The browser has the same tables, so the page need not download them.
#[cfg(target_arch = "wasm32")]
fn decomposed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFKD").into()
}

/// Hashes don't shrink as integers of variable length, and bytes are read many times as fast.
mod steps_as_bytes {
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(steps: &[u64], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(&steps.iter().flat_map(|step| step.to_le_bytes()).collect::<Vec<_>>())
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<u64>, D::Error> {
        Ok(<&[u8]>::deserialize(from)?.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect())
    }
}
