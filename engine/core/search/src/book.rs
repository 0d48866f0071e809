//! Oware's openings, from searches far longer than a move's. Unlike the solver's books, it holds only estimates.

use std::time::Duration;

use sower_platform::DataFile;
use sower_rules::{Move, Pit, Position, Variant};
use sower_solver::Book;

use crate::params::Request;
use crate::report::STONE;
use crate::time_manager::TimeManager;
use crate::{Line, Score};

/// The kind and version of the file. Its entries follow, in order of their keys.
const MAGIC: &[u8] = b"Sower estimates 1\n";
/// A [`Book::key`], the net centistones still to come as two bytes, and the pit.
const ENTRY_BYTES: usize = 14;
const FILE: DataFile = DataFile::new("book/oware-6.bin", include_bytes!("../book/oware-6.bin"));
/// About what each entry's search took. A search with more time does better by itself.
const SEARCH_TIME: Duration = Duration::from_secs(3);

/// A position's best move, and the final margin that is expected for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub pit: Pit,
    pub centistones: i32,
}

impl Estimate {
    pub fn of(position: &Position) -> Option<Self> {
        let entries = file(position)?.bytes().strip_prefix(MAGIC)?.as_chunks::<ENTRY_BYTES>().0;
        let key = Book::key(position)?;
        let [.., low, high, pit] = entries[entries.binary_search_by(|entry| entry[..key.len()].cmp(&key)).ok()?];
        let centistones = lead(position) + i32::from(i16::from_le_bytes([low, high]));
        let pit = Pit::from_index(pit.into()).filter(|&pit| position.legal_moves().contains(pit))?;
        Some(Self { pit, centistones })
    }

    /// How many entries the book has.
    pub fn count() -> usize {
        FILE.bytes().len().saturating_sub(MAGIC.len()) / ENTRY_BYTES
    }

    pub fn to_file(openings: &[(Position, Self)]) -> Vec<u8> {
        let entry = |(position, estimate): &(Position, Self)| {
            let to_come = (estimate.centistones - lead(position)) as i16;
            Some([&Book::key(position)?[..], &to_come.to_le_bytes(), &[estimate.pit.index() as u8]].concat())
        };
        let mut entries: Vec<_> = openings.iter().filter_map(entry).collect();
        entries.sort();
        [MAGIC, &entries.concat()].concat()
    }
}

fn lead(position: &Position) -> i32 {
    position.lead(position.side()).0 * STONE
}

pub(crate) fn file(position: &Position) -> Option<DataFile> {
    (position.rules().variant == Variant::Oware && position.width() == 6).then_some(FILE)
}

/// Records the book's move, and says whether it had one. It serves only play against a short time.
pub(crate) fn probe(Request { params, moves, .. }: Request, timer: &mut TimeManager) -> bool {
    let is_short = timer.budget.time.is_some_and(|time| time.usual() <= SEARCH_TIME);
    // The entries know nothing of the stores, which can decide a game that began with a lead.
    let position = params.game.position();
    let is_far_from_majority = 2 * lead(position).abs() < i32::from(position.stones_in_play()) * STONE;
    let is_wanted = params.own_book && !params.solve && params.multipv == 1 && is_short && !params.limits.is_measured();
    let estimate = (is_wanted && is_far_from_majority).then(|| Estimate::of(position)).flatten();
    let Some(estimate) = estimate.filter(|estimate| moves.contains(&estimate.pit.into())) else { return false };
    timer.record(1, vec![Line::new(Score::estimate(estimate.centistones), vec![Move::Sow(estimate.pit)])]);
    true
}
