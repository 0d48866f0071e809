//! The values in `docs/solved.md`, and the fair starts.

use sower_rules::{BoardSize, Capture, Margin, Position, Rules, Side, Variant, starts};

use super::{Minimax, best, even_start, solve};
use crate::Solver;
use sower_board::Ruleset;
use sower_tablebase::{DEFAULT_TABLEBASE_BYTES, layer_positions};

/// Each start that the page has a value for.
fn stated() -> Vec<(Position, Margin)> {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/solved.md")).unwrap();
    let mut starts = Vec::new();
    let kalah = [Capture::Standard, Capture::Opposite, Capture::Empty].map(|rule| (rule.name(), Rules::kalah(rule)));
    for (name, rules) in kalah.into_iter().chain([("avalanche", Variant::Avalanche.rules())]) {
        let section = page.split("\n## ").find(|section| section.starts_with(&format!("`{name}`"))).unwrap();
        for row in section.lines().filter_map(|line| line.strip_prefix("| ")?.split_once(" | ")) {
            let Ok(pits) = row.0.parse() else { continue };
            for (stones, value) in (1..).zip(row.1.split([' ', '|', '·']).filter(|cell| !cell.is_empty())) {
                let start = Position::start(rules, BoardSize::new(pits, stones).unwrap(), Side::South);
                starts.push((start, Margin(value.replace('−', "-").parse().unwrap())));
            }
        }
    }
    starts
}

#[test]
fn the_small_boards_are_confirmed_by_plain_minimax() {
    let (mut minimax, mut confirmed) = (Minimax::default(), 0);
    for (start, value) in stated() {
        if layer_positions(Ruleset::of(&start).unwrap(), start.stones_in_play().into()) <= 1_400_000 {
            assert_eq!(minimax.value(&start, Side::South), value, "{start:?}");
            confirmed += 1;
        }
    }
    assert!(confirmed > 150, "{confirmed}");
}

#[test]
fn the_quick_boards_are_solved_again() {
    let (mut solver, mut count) = (Solver::new(1 << 26, 1 << 24), 0);
    for (start, value) in stated()
        .into_iter()
        .filter(|(start, _)| start.width() == 1 || start.stones_in_play() <= 32 && start.width() <= 10)
    {
        assert_eq!(best(&solve(&mut solver, &start, 1, 1).0).1, value, "{start:?}");
        count += 1;
    }
    assert!(count > 150, "{count}");
}

#[test]
fn mangala_has_its_stated_values_up_to_the_real_game() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/solved.md")).unwrap();
    let row = page.lines().find_map(|line| line.strip_prefix("| The first player's margin |")).unwrap();
    let mut solver = Solver::new(1 << 26, DEFAULT_TABLEBASE_BYTES);
    let stated: Vec<_> = row.split('|').take(4).map(|value| Margin(value.trim().parse().unwrap())).collect();
    let values = [1, 2, 3, 4]
        .map(|stones| best(&solve(&mut solver, &even_start(Variant::Mangala.rules(), 6, stones), 1, 2).0).1);
    assert_eq!(stated, values);
}

#[test]
fn a_sample_of_the_fair_starts_are_draws_whoever_begins() {
    let (mut solver, mut dice) = (Solver::new(1 << 26, DEFAULT_TABLEBASE_BYTES), fastrand::Rng::with_seed(1));
    for capture in [Capture::Standard, Capture::Opposite, Capture::Empty] {
        let boards = [(6, 4, 1), (6, 3, 6), (4, 4, 50), (4, 3, 50)];
        for (pits, stones, count) in boards.into_iter().filter(|board| board.0 == 6 || capture == Capture::Standard) {
            let size = BoardSize::new(pits, stones).unwrap();
            for first in Side::BOTH.into_iter().cycle().take(count) {
                let start = starts::fair(Rules::kalah(capture), size, first, &mut dice).unwrap();
                assert_eq!(
                    (start.side(), best(&solve(&mut solver, &start, 1, 2).0).1),
                    (first, Margin(0)),
                    "{start:?}"
                );
            }
        }
    }
}
