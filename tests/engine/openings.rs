//! `sower-engine openings`.

use std::collections::HashSet;

use sower_rules::{Capture, Fen, Position, Rules, Side, Variant};

use crate::harness::run;

pub(crate) fn generate(flags: &str, rules: Rules) -> Vec<Position> {
    let lines = run(&format!("openings --nodes 20000 {flags}"), "").replies();
    lines.iter().map(|line| line.parse::<Fen>().unwrap().position(rules).unwrap()).collect()
}

#[test]
fn openings_are_distinct_games_in_progress_on_the_board_asked_for() {
    let openings = generate("--count 20 --variant oware --pits 5 --stones 3", Variant::Oware.rules());
    assert_eq!(openings.iter().collect::<HashSet<_>>().len(), 20);
    assert!(openings.iter().all(|start| start.width() == 5 && start.total_stones() == 30 && !start.is_over()));
}

#[test]
fn on_a_board_that_can_be_solved_a_margin_of_zero_gives_drawn_games() {
    fn value(position: &Position) -> i32 {
        let values = position.children().map(|(_, after)| value(&after));
        let best = if position.side() == Side::South { values.max() } else { values.min() };
        best.unwrap_or(position.lead(Side::South).0)
    }
    let flags = "--count 5 --pits 3 --stones 2 --capture empty --sowings 5 --margin 0";
    let values: Vec<_> = generate(flags, Rules::kalah(Capture::Empty)).iter().map(value).collect();
    assert_eq!(values, [0; 5]);
}

#[test]
fn the_seed_alone_decides_the_file() {
    let with_seed = |seed| generate(&format!("--count 3 --seed {seed}"), Rules::default());
    assert_eq!(with_seed("7"), with_seed("7"));
    assert_ne!(with_seed("7"), with_seed("8"));
}

#[test]
fn a_board_with_too_few_openings_says_so() {
    let finished = run("openings --pits 2 --stones 2 --sowings 1 --margin 8", "");
    assert!(finished.code == Some(1) && finished.stderr.contains("found only 2 of 100 openings"), "{finished:?}");
}

#[test]
fn an_opening_that_a_swap_may_answer_keeps_its_move() {
    let lines = run("openings --pits 2 --stones 2 --pie true --sowings 1 --margin 8 --count 2", "").output();
    assert!(lines.iter().all(|line| line.starts_with("2-2-2-2-0-0-S moves ")), "{lines:?}");
}

#[test]
fn a_proof_decides_where_it_is_cheap() {
    let mut finished = run("openings --pie true --sowings 1", "");
    finished.lines.sort();
    assert_eq!(finished.lines, [3, 4].map(|pit| format!("4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves {pit}")));
}
