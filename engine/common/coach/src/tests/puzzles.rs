use std::collections::HashSet;

use sower_rules::{Bounds, Game, Margin, Variant};
use sower_search::{Control, SearchParams, Searcher};

use super::{line, position, worth};
use crate::puzzles::{Puzzle, PuzzleProgress, SHIPPED_LINES, Theme, shipped};

#[test]
fn over_a_thousand_different_puzzles_are_shipped_with_every_theme_in_each_game() {
    let ids: HashSet<_> = shipped().iter().map(Puzzle::id).collect();
    assert!(ids.len() >= 1000 && ids.len() == SHIPPED_LINES.lines().count());
    for (variant, least) in [
        (Variant::Kalah, 300),
        (Variant::Avalanche, 300),
        (Variant::Mangala, 300),
        (Variant::Togyzkumalak, 100),
        (Variant::Oware, 500),
    ] {
        let own: Vec<_> = shipped().iter().filter(|puzzle| puzzle.start.rules().variant == variant).collect();
        assert!(own.len() >= least);
        let is_guessed = |pit| 2 * own.iter().filter(|puzzle| puzzle.solution[0] == pit).count() >= own.len();
        assert!(!own.iter().any(|puzzle| is_guessed(puzzle.solution[0])), "{variant:?}");
    }
    for theme in Theme::ALL {
        assert!(shipped().iter().filter(|puzzle| puzzle.themes.contains(&theme)).count() >= 20, "{theme:?}");
    }
    assert!(SHIPPED_LINES.lines().all(|line| line.parse::<Puzzle>().unwrap().to_json() == line));
}

#[test]
fn the_smallest_puzzles_are_those_of_plain_minimax() {
    // Plain minimax over positions can't value a game that may repeat. `sower-lab` proves those.
    let mut puzzles: Vec<_> = shipped().iter().filter(|puzzle| !puzzle.start.can_repeat()).collect();
    puzzles.sort_by_key(|puzzle| puzzle.start.stones_in_play());
    for puzzle in &puzzles[..10] {
        let found = Puzzle::find(&puzzle.start, &mut |at| {
            Some(at.legal_moves().iter().map(|next| (next, Bounds::exactly(Margin(worth(at, next))))).collect())
        });
        assert_eq!(&&Puzzle { difficulty: puzzle.difficulty, ..found.unwrap() }, puzzle);
    }
}

#[test]
fn any_turn_as_good_as_the_solution_counts() {
    let puzzle = shipped().iter().find(|puzzle| !puzzle.also.is_empty()).unwrap();
    assert_eq!(puzzle.judge(&puzzle.solution[..1]), PuzzleProgress::GoOn);
    assert!(puzzle.solutions().all(|solution| puzzle.judge(solution) == PuzzleProgress::Solved));
    let mut others = puzzle.start.legal_moves().iter().filter(|&other| other != puzzle.solution[0]);
    assert!(others.all(|other| puzzle.judge(&[other]) == PuzzleProgress::Wrong));
}

#[test]
fn each_theme_is_found_where_it_is_shown() {
    for (fen, solution, themes) in [
        ("1-0-0-3-2-0-5-5-5-5-6-0-8-8-S", &[5, 4, 1][..], &[Theme::Chain, Theme::Capture][..]),
        ("13-0-0-0-0-1-2-2-2-2-2-2-11-11-S", &[1], &[Theme::Capture, Theme::Lap]),
        ("1-1-0-0-0-0-1-0-6-0-0-0-0-0-S", &[2], &[Theme::Threat]),
        ("1-0-0-0-0-1-0-0-0-0-0-1-22-23-S", &[1], &[Theme::Stall]),
        ("1-0-0-0-0-3-1-0-0-0-6-0-0-0-S", &[6], &[Theme::Sacrifice]),
    ] {
        assert_eq!(Theme::all_of(&position(fen), &line(solution)), themes, "{fen}");
    }
}

/// By real play with random ties, which is not how the difficulty was measured.
#[test]
fn the_low_levels_solve_harder_puzzles_less_often() {
    let mut searcher = Searcher::new(1).unwrap();
    searcher.set_seed(5);
    for iq in 1..=4 {
        let mut solves = |puzzle: &&Puzzle| {
            let mut game = Game::new(puzzle.start);
            while puzzle.judge(game.moves()) == PuzzleProgress::GoOn {
                let params = SearchParams { iq, ..SearchParams::new(&game) };
                game.play(searcher.search(&params, &Control::default(), &mut |_| {}).best_move().unwrap()).unwrap();
            }
            puzzle.judge(game.moves()) == PuzzleProgress::Solved
        };
        let quarters = shipped().chunks(shipped().len().div_ceil(4));
        let shares: Vec<_> = quarters.map(|part| 100 * part.iter().filter(&mut solves).count() / part.len()).collect();
        println!("IQ {iq} solves {shares:?}% of each quarter");
        assert!(shares.is_sorted_by(|easier, harder| easier > harder), "IQ {iq}: {shares:?}");
    }
}
