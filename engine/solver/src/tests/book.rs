use std::collections::HashSet;

use sower_rules::{Capture, Margin, Position, Side};

use super::{best, moves, solve, start};
use crate::{Book, DEFAULT_TABLEBASE_BYTES, Problem, Solver};

#[test]
fn the_book_agrees_with_the_solver() {
    let (book, mut dice) = (Book::compiled_in(), fastrand::Rng::with_seed(1));
    for capture in Capture::ALL {
        let mut solver = Solver::new(1 << 27, DEFAULT_TABLEBASE_BYTES);
        for player in Side::BOTH.repeat(2) {
            // The last position of a line is the cheapest to check, and all before it rest on such positions.
            let (mut position, mut last) = (start(6, 4, capture), None);
            while !position.is_over() {
                let opening = book.get(&position).filter(|_| position.side() == player);
                last = opening.map(|opening| (position, opening)).or(last);
                let pit = opening.map_or(dice.choice(moves(&position)).unwrap(), |opening| opening.pit.into());
                position = position.play(pit).unwrap();
            }
            let (position, opening) = last.expect("the book has the first move of either side");
            assert_eq!(best(&solve(&mut solver, &position, 1, 2).0).1, opening.value);
            let only = solver.solve(&Problem::new(&position, &[opening.pit.into()]), &mut |_| true).unwrap();
            assert_eq!(best(&only).1, opening.value);
        }
    }
}

/// Whatever the opponent does, a value never falls. After a free turn it is the same.
#[test]
fn every_entry_can_be_reached_and_keeps_the_promise_of_those_before_it() {
    fn follow(position: &Position, player: Side, promised: Option<Margin>, reached: &mut HashSet<Vec<u8>>) {
        if position.side() != player {
            return position.children().for_each(|(_, after)| follow(&after, player, promised, reached));
        }
        let Some(opening) = Book::compiled_in().get(position) else { return };
        assert!(Some(opening.value) >= promised, "{position:?}");
        let after = position.play(opening.pit).unwrap();
        if let Some(next) = Book::compiled_in().get(&after) {
            assert_eq!(if after.side() == player { next.value } else { -next.value }, opening.value, "{position:?}");
        }
        if reached.insert(Book::key(position).unwrap().to_vec()) {
            follow(&after, player, Some(opening.value), reached);
        }
    }
    let mut reached = HashSet::new();
    for (capture, stones) in Capture::ALL.into_iter().flat_map(|capture| [(capture, 3), (capture, 4)]) {
        let start = start(6, stones, capture);
        let promised = Book::compiled_in().get(&start).map(|opening| -opening.value);
        follow(&start, Side::South, None, &mut reached);
        follow(&start, Side::North, promised, &mut reached);
    }
    assert_eq!(reached.len(), Book::compiled_in().len());
    assert_eq!(Book::compiled_in().get(&start(6, 4, Capture::Empty)).unwrap().value, Margin(10));
}
