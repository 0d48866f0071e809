use sower_rules::{BoardSize, Capture, Game, Position, Rules, Side, Variant};

use crate::{Limits, SearchParams};

/// One fixed search of `sower-engine bench`.
#[derive(Clone, Debug)]
pub struct BenchCase {
    pub size: BoardSize,
    game: Game,
    iq: u32,
    depth: u32,
}

impl BenchCase {
    pub fn params(&self) -> SearchParams<'_> {
        let limits = Limits { depth: Some(self.depth), ..Limits::default() };
        SearchParams { iq: self.iq, own_book: false, limits, ..SearchParams::new(&self.game) }
    }
}

/// Both searches, both kinds of row, and every rule.
pub fn bench_cases() -> impl Iterator<Item = BenchCase> {
    let [standard, opposite, empty, _] = Capture::ALL.map(Rules::kalah);
    let cases = [
        (standard, 6, 4, 16, 16),
        (empty, 12, 12, 8, 8),
        (Variant::Oware.rules(), 6, 4, 13, 13),
        (standard, 6, 6, 0, 22),
        (opposite, 8, 8, 0, 18),
        (empty, 10, 10, 0, 17),
        (standard, 12, 12, 0, 15),
        (standard, 16, 30, 0, 11),
        (Variant::Oware.rules(), 6, 4, 0, 19),
    ];
    cases.into_iter().filter_map(|(rules, pits, stones, iq, depth)| {
        let size = BoardSize::new(pits, stones).ok()?;
        Some(BenchCase { size, game: Game::new(Position::start(rules, size, Side::South)), iq, depth })
    })
}
