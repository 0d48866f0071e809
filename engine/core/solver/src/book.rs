//! Proven openings: one perfect move and the value, for each position that would take too long to solve in play.

use sower_rules::{Bounds, Margin, Move, PieStage, Pit, Position, Setup, Side};

use crate::{Problem, RootMove, Solution, data};
use sower_board::Ruleset;
use sower_platform::DataFile;

/// The kind and version of a book's file. Its entries follow, in order of their keys.
const MAGIC: &[u8] = b"Sower book 1\n";
/// The two rows, as a run of ones for each pit with a zero after it.
const KEY_BYTES: usize = 11;
/// The key, the mover's share and the move.
const ENTRY_BYTES: usize = KEY_BYTES + 2;

/// The book of one ruleset.
#[derive(Clone, Copy)]
pub struct Book {
    ruleset: Ruleset,
    entries: &'static [[u8; ENTRY_BYTES]],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub pit: Pit,
    /// The final margin for the side to move.
    pub value: Margin,
}

impl Book {
    /// For most rulesets it is empty.
    pub fn of(ruleset: Ruleset) -> Self {
        let entries = Self::file(ruleset).and_then(|file| file.bytes().strip_prefix(MAGIC));
        Self { ruleset, entries: entries.unwrap_or_default().as_chunks().0 }
    }

    pub(crate) fn file(ruleset: Ruleset) -> Option<DataFile> {
        let wanted = ruleset.id();
        data::BOOKS.iter().find(|(id, _)| *id == wanted).map(|&(_, file)| file)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        data::BOOKS.iter().filter_map(|(id, _)| Ruleset::from_id(id)).map(Self::of)
    }

    pub fn ruleset(self) -> Ruleset {
        self.ruleset
    }

    /// Positions that the format can't hold are left out.
    pub fn to_file(ruleset: Ruleset, openings: &[(Position, Opening)]) -> Vec<u8> {
        let entry = |(position, opening): &(Position, Opening)| {
            let share = (opening.value - ruleset.margin(position, 0)).0 / ruleset.step().0;
            Some([&Self::key(position)?[..], &[share as u8, opening.pit.index() as u8]].concat())
        };
        let mut entries: Vec<_> = openings.iter().filter_map(entry).collect();
        entries.sort();
        entries.dedup_by(|a, b| a[..KEY_BYTES] == b[..KEY_BYTES]);
        [MAGIC, &entries.concat()].concat()
    }

    /// Equal for positions that differ only in their stores and in which side is which.
    pub fn key(position: &Position) -> Option<[u8; KEY_BYTES]> {
        let fits = usize::from(position.stones_in_play()) + 2 * position.width() <= 8 * KEY_BYTES;
        let Setup { rows, stores: _, tuzdyks: _, side, pie_stage: _ } = position.setup();
        let pits = rows[side.index()].iter().chain(rows[side.opponent().index()].iter());
        let runs = fits.then(|| pits.fold(0u128, |runs, &stones| (runs << stones | ((1 << stones) - 1)) << 1))?;
        runs.to_be_bytes().last_chunk().copied()
    }

    /// Nothing for a position of another ruleset, or one in which a swap may yet be made.
    pub fn get(self, position: &Position) -> Option<Opening> {
        let is_own = Ruleset::of(position) == Some(self.ruleset) && position.pie_stage() == PieStage::Over;
        let key = Self::key(position).filter(|_| is_own)?;
        let [.., share, pit] =
            self.entries[self.entries.binary_search_by(|entry| entry[..KEY_BYTES].cmp(&key)).ok()?];
        Some(Opening { pit: Pit::from_index(pit.into())?, value: self.ruleset.margin(position, share.into()) })
    }

    /// The position of each entry, with empty stores and South to move.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        let width = self.ruleset.width();
        self.entries.iter().filter_map(move |entry| {
            let mut runs = entry[..KEY_BYTES].iter().fold(0, |runs, &byte| runs << 8 | u128::from(byte));
            let mut pits = vec![0; 2 * width];
            for pit in pits.iter_mut().rev() {
                *pit = (runs >> 1).trailing_ones() as u16;
                runs = runs >> 1 >> *pit;
            }
            Setup::new(pits.split_at(width).into(), [0; 2], Side::South)
                .and_then(|setup| setup.position(self.ruleset.rules()))
                .ok()
        })
    }

    /// Whether an entry is one of the first turns of 6×6, which take minutes each to prove.
    pub fn is_first_turn(position: &Position) -> bool {
        position.stones_in_play() > 48
    }

    /// Its answer, if it has all that `problem` asks for. It ranks more than one move only among the first turns of 6×6:
    /// elsewhere the solver is quick, and gives whole lines.
    pub(crate) fn solution(self, problem: &Problem) -> Option<Solution> {
        let Problem { position, moves, ranks, .. } = *problem;
        let (opening, side) = (self.get(position)?, position.side());
        let best = Move::from(opening.pit);
        let known = |played: Move| {
            if played == best {
                return Some(RootMove { bounds: Bounds::exactly(opening.value), line: self.line(position) });
            }
            let after = position.play(played).ok().filter(|_| ranks > 1 && Self::is_first_turn(position))?;
            let bounds = Bounds::exactly(self.get(&after)?.value).seen_by(side, after.side());
            Some(RootMove { bounds, line: [vec![played], self.line(&after)].concat() })
        };
        let no_better = Bounds { upper: opening.value, ..Bounds::widest(position, side) };
        let root_move = |&played: &Move| known(played).unwrap_or(RootMove { bounds: no_better, line: vec![played] });
        let mut root_moves: Vec<_> = moves.iter().map(root_move).collect();
        root_moves.sort_by_key(|root_move| (root_move.line[0] != best, -root_move.bounds.lower));
        let is_whole = root_moves.iter().all(|root_move| root_move.bounds.exact().is_some());
        let is_answered = is_whole || ranks == 1 && moves.contains(&best);
        is_answered.then(|| Solution { root_moves, ranked: ranks.min(moves.len()), is_finished: true })
    }

    /// Perfect play from `position`, for as long as the book has it.
    fn line(self, position: &Position) -> Vec<Move> {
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
