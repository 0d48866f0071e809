//! Proven openings: one perfect move and the value, for each position that would take too long to solve in play.

use sower_rules::{Margin, Move, Pit, Position};

use crate::Ruleset;
use crate::board::margin;

static COMPILED_IN: &[u8] = include_bytes!("../data/book.bin");

const WIDTH: usize = 6;
/// The capture rule, and the two rows as a run of ones for each pit with a zero after it.
const KEY_BYTES: usize = 1 + size_of::<u64>();
/// The key, the mover's share and the move.
const ENTRY_BYTES: usize = KEY_BYTES + 2;

/// Entries in order of their keys.
#[derive(Clone, Copy)]
pub struct Book<'a>(&'a [[u8; ENTRY_BYTES]]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub pit: Pit,
    /// The final margin for the side to move.
    pub value: Margin,
}

impl<'a> Book<'a> {
    pub fn compiled_in() -> Book<'static> {
        Book::new(COMPILED_IN)
    }

    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }

    /// The bytes of a book. Positions that the format can't hold are left out.
    pub fn encode(openings: impl IntoIterator<Item = (Position, Opening)>) -> Vec<u8> {
        let entry = |(position, opening): (Position, Opening)| {
            let share = (opening.value - margin(&position, 0)).0 / 2;
            Some([&Self::key(&position)?[..], &[share as u8, opening.pit.index() as u8]].concat())
        };
        let mut entries: Vec<_> = openings.into_iter().filter_map(entry).collect();
        entries.sort();
        entries.dedup_by(|a, b| a[..KEY_BYTES] == b[..KEY_BYTES]);
        entries.concat()
    }

    /// Equal for positions that differ only in their stores and in which side is which.
    pub fn key(position: &Position) -> Option<[u8; KEY_BYTES]> {
        let fits =
            position.width() == WIDTH && usize::from(position.stones_in_play()) + 2 * WIDTH <= u64::BITS as usize;
        let [_, capture] = Ruleset::of(position).filter(|_| fits)?.to_bytes();
        let pits = position.row(position.side()).iter().chain(position.row(position.side().opponent()));
        let runs = pits.fold(0u64, |runs, &stones| (runs << stones | ((1 << stones) - 1)) << 1);
        let mut key = [capture; KEY_BYTES];
        key[1..].copy_from_slice(&runs.to_be_bytes());
        Some(key)
    }

    pub fn len(self) -> usize {
        self.0.len()
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn get(self, position: &Position) -> Option<Opening> {
        let key = Self::key(position)?;
        let [.., share, pit] = self.0[self.0.binary_search_by(|entry| entry[..KEY_BYTES].cmp(&key)).ok()?];
        Some(Opening { pit: Pit::from_index(pit.into())?, value: margin(position, share.into()) })
    }

    /// Perfect play from `position`, for as long as the book has it.
    pub(crate) fn line(self, position: &Position) -> Vec<Move> {
        let (mut line, mut position) = (Vec::new(), *position);
        while let Some(opening) = self.get(&position)
            && let Ok(after) = position.play(opening.pit)
        {
            line.push(opening.pit.into());
            position = after;
        }
        line
    }
}
