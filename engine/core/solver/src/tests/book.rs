use std::collections::HashSet;

use sower_rules::{BoardSize, Capture, Margin, Pit, Position, Side};

use super::{best, even_start, moves, solve, start};
use crate::{Book, Problem, Solver};
use sower_board::Ruleset;
use sower_tablebase::DEFAULT_TABLEBASE_BYTES;

fn quick_entries(book: Book) -> impl Iterator<Item = Position> {
    book.positions().filter(|position| !Book::is_first_turn(position))
}

/// `sower-lab check-book` solves all of them again.
#[test]
fn a_sample_of_each_book_agrees_with_the_solver() {
    let mut dice = fastrand::Rng::with_seed(1);
    for book in Book::all() {
        let mut solver = Solver::new(1 << 27, DEFAULT_TABLEBASE_BYTES);
        let sample = dice.choose_multiple(quick_entries(book), 40);
        assert_eq!(sample.len(), 40);
        for position in sample {
            let opening = book.get(&position).unwrap();
            let only = solver.solve(&Problem::new(&position, &[opening.pit.into()]), &mut |_| true).unwrap();
            assert_eq!([&only, &solve(&mut solver, &position, 1, 2).0].map(|found| best(found).1), [opening.value; 2]);
        }
    }
}

#[test]
fn a_book_serves_no_other_ruleset_and_no_game_in_which_a_swap_may_come() {
    for rules in sower_rules::Rules::all() {
        let start = Position::start(rules, BoardSize::default(), Side::South);
        for book in Book::all() {
            assert_eq!(book.get(&start).is_some(), book.ruleset().rules() == rules, "{rules:?}");
        }
    }
}

/// Whatever the opponent does, a value never falls. After a free turn it is the same.
#[test]
fn every_entry_can_be_reached_and_keeps_the_promise_of_those_before_it() {
    fn follow(position: &Position, player: Side, promised: Option<Margin>, reached: &mut HashSet<[u8; 11]>) {
        let book = Book::of(Ruleset::of(position).unwrap());
        if position.side() != player {
            return position.children().for_each(|(_, after)| follow(&after, player, promised, reached));
        }
        let Some(opening) = book.get(position) else { return };
        assert!(Some(opening.value) >= promised, "{position:?}");
        let after = position.play(opening.pit).unwrap();
        if let Some(next) = book.get(&after) {
            assert_eq!(if after.side() == player { next.value } else { -next.value }, opening.value, "{position:?}");
        }
        if reached.insert(Book::key(position).unwrap()) {
            follow(&after, player, Some(opening.value), reached);
        }
    }
    for book in Book::all() {
        let mut reached = HashSet::new();
        for stones in [3, 4] {
            let start = even_start(book.ruleset().rules(), 6, stones);
            follow(&start, Side::South, None, &mut reached);
            follow(&start, Side::North, book.get(&start).map(|opening| -opening.value), &mut reached);
        }
        assert_eq!(reached.len(), quick_entries(book).count());
    }
    let empty = start(6, 4, Capture::Empty);
    assert_eq!(Book::of(Ruleset::of(&empty).unwrap()).get(&empty).unwrap().value, Margin(10));
}

/// No test can solve these again. The values for `empty` are Rawlings's, and those for `standard` keep his three bounds.
#[test]
fn the_first_turns_of_six_stones_are_ranked_with_no_search() {
    let cases: [(_, [&[i32]; 2]); _] = [
        (Capture::Standard, [&[4, 2, 0, 0, 0, -2], &[2, 4, 0, 0, -2]]),
        (Capture::Empty, [&[2, 2, 0, 0, 0, -2], &[2, 2, 0, 0, 0]]),
    ];
    for (capture, values) in cases {
        let start = start(6, 6, capture);
        for (position, values) in [start, start.play(Pit::from_number(1).unwrap()).unwrap()].into_iter().zip(values) {
            let moves = moves(&position);
            let mut expected: Vec<_> = moves.iter().copied().zip(values.iter().copied().map(Margin)).collect();
            expected.sort_by_key(|&(played, value)| (-value, played.number()));
            for ranks in 1..=moves.len() {
                let problem = Problem { ranks, uses_book: true, ..Problem::new(&position, &moves) };
                let solution = Solver::probe_book(&problem).unwrap();
                let ranked = solution.root_moves[..solution.ranked].iter().map(|root_move| {
                    root_move.line.iter().fold(position, |before, &played| before.play(played).unwrap());
                    (root_move.line[0], root_move.bounds.exact().unwrap())
                });
                assert_eq!(ranked.collect::<Vec<_>>(), expected[..ranks], "{capture}");
            }
        }
    }
}
