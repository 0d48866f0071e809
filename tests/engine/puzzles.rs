//! `sower-engine puzzles`.

use std::collections::HashMap;

use serde_json::Value;
use sower_coach::puzzles::Puzzle;
use sower_rules::{Fen, Move, Position};

use crate::harness::run;

const SMALL: &str = "puzzles --pits 3 --count 2";

/// The final margin that `played` gets its side, by plain minimax.
fn worth(position: &Position, played: Move, known: &mut HashMap<Position, Option<i32>>) -> i32 {
    let (side, after) = (position.side(), position.play(played).unwrap());
    if !known.contains_key(&after) {
        let best = after.legal_moves().iter().map(|next| worth(&after, next, known)).max();
        known.insert(after, best);
    }
    match known[&after] {
        None => after.lead(side).0,
        Some(best) if after.side() == side => best,
        Some(best) => -best,
    }
}

#[test]
fn one_first_move_is_clearly_best_and_the_solution_keeps_its_value() {
    for rules in ["--stones 2", "--stones 2 --capture empty --leftovers finisher", "--stones 3 --variant avalanche"] {
        let lines = run(&format!("{SMALL} --json {rules}"), "").output();
        assert_eq!(lines.len(), 2);
        for line in lines {
            let (fields, puzzle) = (line.parse::<Value>().unwrap(), line.parse::<Puzzle>().unwrap());
            for name in ["position", "variant", "capture", "solution", "value", "themes", "difficulty"] {
                assert!(fields.get(name).is_some(), "{name} {line}");
            }
            let known = &mut HashMap::new();
            let others = puzzle.start.legal_moves().iter().filter(|&other| other != puzzle.solution[0]);
            let second = others.map(|other| worth(&puzzle.start, other, known)).max().unwrap();
            assert!(puzzle.value.0 - second == puzzle.margin as i32 && puzzle.margin >= 4, "{line}");
            for solution in puzzle.solutions() {
                solution.iter().fold(puzzle.start, |position, &next| {
                    assert_eq!(worth(&position, next, known), puzzle.value.0, "{line}");
                    position.play(next).unwrap()
                });
            }
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_puzzles_and_solve_reads_them() {
    let found = |flags: &str| run(&format!("{SMALL} --stones 4 {flags}"), "").output();
    let first = found("--seed 7");
    assert_eq!(found("--seed 7 --threads 2 --tablecache 0"), first);
    assert_ne!(found("--seed 8"), first);
    let positions: Vec<_> = first.iter().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(run("solve - --json", positions.join("\n")).output().len(), 2);
}

#[test]
fn an_oware_puzzle_has_the_result_that_solve_proves() {
    let line = run("puzzles --variant oware --pits 4 --stones 3 --count 1 --json", "").output().remove(0);
    let puzzle: Puzzle = line.parse().unwrap();
    let answer = run(&format!("solve --variant oware --outcome --json {}", Fen::from(&puzzle.start)), "").json();
    assert_eq!(answer["outcome"], if puzzle.value.0 > 0 { "win" } else { "draw" }, "{line}");
    assert!(answer["proven"][1].as_i64().unwrap() >= puzzle.value.0.into(), "{line} {answer}");
}

#[test]
fn a_board_with_no_puzzles_is_refused() {
    run("puzzles --pits 2 --stones 1", "").assert_refused("found only 0 of 10 puzzles");
}
