//! Every fast path, held against the plain rules.

mod board;
mod limits;
mod strength;
mod values;

use sower_rules::{BoardSize, Game, Position, Rules, Side};

use crate::{Control, Report, Request, Searcher};

fn start(rules: Rules, pits: usize, stones: usize) -> Game {
    Game::new(Position::start(rules, BoardSize::new(pits, stones).unwrap(), Side::South))
}

fn searcher() -> Searcher {
    Searcher::new(4).unwrap()
}

fn ask(searcher: &mut Searcher, request: &Request) -> Report {
    searcher.search(request, &Control::default(), &mut |_| {})
}
