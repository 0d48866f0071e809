//! Every fast path, held against the plain rules.

mod board;
mod endings;
mod limits;
mod strength;
mod values;

use sower_rules::{BoardSize, Game, Position, Rules, Side};

use crate::{Control, Report, SearchParams, Searcher};

fn start(rules: Rules, pits: usize, stones: usize) -> Game {
    Game::new(Position::start(rules, BoardSize::new(pits, stones).unwrap(), Side::South))
}

fn searcher() -> Searcher {
    Searcher::new(4).unwrap()
}

fn ask(searcher: &mut Searcher, params: &SearchParams) -> Report {
    searcher.search(params, &Control::default(), &mut |_| {})
}
