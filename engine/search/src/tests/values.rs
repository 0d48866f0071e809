use proptest::prelude::*;
use sower_rules::{Capture, Game, Move, MoveSet, Position, Rules, Side, Variant, arbitrary};

use super::{ask, searcher, start};
use crate::{Certainty, Limits, Report, SearchParams};

const WHOLE_GAME: u32 = 10_000;

/// `side`'s lead after `depth` more sowings, in hundredths.
fn minimax(game: &mut Game, depth: u32, side: Side) -> i32 {
    let position = *game.position();
    if depth == 0 || position.is_over() {
        return 100 * position.lead(side).0;
    }
    let values = position.legal_moves().iter().map(|pit| minimax_after(game, pit, depth, side));
    if position.side() == side { values.max() } else { values.min() }.unwrap()
}

fn minimax_after(game: &mut Game, pit: Move, depth: u32, side: Side) -> i32 {
    game.play(pit).unwrap();
    let value = minimax(game, depth - 1, side);
    game.undo();
    value
}

/// Every move with its value, best first, and of equals the one nearest the store.
fn ranking(game: &Game, depth: u32) -> Vec<(Move, i32)> {
    let position = game.position();
    let valued = |pit| (pit, minimax_after(&mut game.clone(), pit, depth, position.side()));
    let mut moves: Vec<_> = position.legal_moves().iter().rev().map(valued).collect();
    moves.sort_by_key(|&(_, value)| -value);
    moves
}

fn reported(report: &Report) -> Vec<(Move, i32)> {
    report.lines.iter().map(|line| (line.moves[0], line.score.centistones)).collect()
}

fn played(game: &Game, moves: &[Move]) -> Game {
    let mut game = game.clone();
    for &pit in moves {
        game.play(pit).unwrap();
    }
    game
}

fn oware(south: &[u16], north: &[u16], stores: [u16; 2]) -> Game {
    Game::new(Position::new(Variant::Oware.rules(), [south, north], stores, Side::South).unwrap())
}

#[test]
fn small_boards_have_their_published_values() {
    for (capture, value) in [(Capture::Standard, 600), (Capture::Empty, 1000)] {
        let game = start(Rules::kalah(capture), 6, 2);
        let report = ask(&mut searcher(), &SearchParams { solve: true, ..SearchParams::new(&game) });
        assert_eq!((report.lines[0].score.centistones, report.is_exact()), (value, true));
    }
}

#[test]
fn a_value_that_rests_on_a_repetition_is_not_exact() {
    let chase = oware(&[0, 1], &[0, 1], [3, 3]);
    let report = ask(&mut searcher(), &SearchParams { solve: true, ..SearchParams::new(&chase) });
    assert_eq!((report.lines[0].score.centistones, report.is_exact()), (0, false));
}

#[test]
fn a_capture_that_ends_an_oware_game_is_exact() {
    let game = oware(&[0, 0, 0, 0, 0, 1], &[2, 0, 0, 0, 0, 1], [23, 21]);
    let report = ask(&mut searcher(), &SearchParams::new(&game));
    assert_eq!((report.lines[0].score.centistones, report.is_exact()), (500, true));
}

#[test]
fn a_seed_breaks_ties_repeatably_and_never_picks_a_worse_move() {
    let game = Game::default();
    let choices = |seed| {
        let mut searcher = searcher();
        searcher.set_seed(seed);
        let choose = |_| ask(&mut searcher, &SearchParams { iq: 1, ..SearchParams::new(&game) }).best_move().unwrap();
        (0..40).map(choose).collect::<Vec<_>>()
    };
    assert_eq!(MoveSet::from_iter(choices(0)).to_string(), "6");
    assert_eq!(MoveSet::from_iter(choices(7)).to_string(), "3 4 5 6");
    assert_eq!(choices(7), choices(7));
    assert_ne!(choices(7), choices(8));
}

#[test]
fn a_random_move_is_uniform_and_carries_its_own_score() {
    let (game, mut searcher) = (Game::default(), searcher());
    let values = ranking(&game, 3);
    for (randomness, expected) in [(100, 200), (30, 60)] {
        let mut counts = [0_i32; 6];
        for _ in 0..1200 {
            let choice =
                reported(&ask(&mut searcher, &SearchParams { iq: 3, randomness, ..SearchParams::new(&game) }))[0];
            assert!(values.contains(&choice));
            counts[choice.0.number() - 1] += 1;
        }
        assert!(
            values[1..].iter().all(|(pit, _)| (counts[pit.number() - 1] - expected).abs() < expected / 3),
            "{counts:?}"
        );
    }
}

proptest! {
    #![proptest_config(arbitrary::seeded(150))]

    #[test]
    fn iq_is_plain_minimax_on_any_board(game in arbitrary::game(arbitrary::rules(), 80), iq in 1..=3_u32) {
        let report = ask(&mut searcher(), &SearchParams { iq, multipv: 16, ..SearchParams::new(&game) });
        prop_assert_eq!(reported(&report), ranking(&game, iq));
    }

    #[test]
    fn iq_is_plain_minimax_whatever_was_searched_before(
        position in arbitrary::position(arbitrary::rules(), 2..=4, 14),
        searches in proptest::collection::vec((1..=10_u32, 1..=3_usize, any::<bool>()), 8),
    ) {
        let (mut game, mut searcher) = (Game::new(position), searcher());
        for (iq, multipv, plays) in searches {
            let report = ask(&mut searcher, &SearchParams { multipv, iq, ..SearchParams::new(&game) });
            prop_assert_eq!(reported(&report), &ranking(&game, iq)[..report.lines.len()]);
            for line in &report.lines {
                let end = played(&game, &line.moves);
                prop_assert_eq!(100 * end.position().lead(game.position().side()).0, line.score.centistones);
            }
            if let Some(pit) = report.best_move().filter(|_| plays) {
                game.play(pit).unwrap();
            }
        }
    }

    #[test]
    fn kalah_is_solved_to_its_true_value(position in arbitrary::position(arbitrary::kalah(), 1..=5, 9), multipv in 1..=5_usize) {
        let game = Game::new(position);
        let report = ask(&mut searcher(), &SearchParams { solve: true, multipv, ..SearchParams::new(&game) });
        prop_assert!(report.is_exact());
        prop_assert_eq!(reported(&report), &ranking(&game, WHOLE_GAME)[..multipv.min(position.legal_moves().len())]);
    }

    #[test]
    fn what_is_called_exact_is_true_all_through_a_game(
        position in arbitrary::position(arbitrary::rules(), 2..=3, 7),
        iq in 0..=12_u32,
        solve in any::<bool>(),
    ) {
        let (mut game, mut searcher) = (Game::new(position), searcher());
        while !game.position().is_over() {
            let limits = Limits { nodes: Some(5000), ..Limits::default() };
            let report = ask(&mut searcher, &SearchParams { iq, solve, limits, ..SearchParams::new(&game) });
            if report.lines[0].score.certainty == Certainty::Exact {
                prop_assert_eq!(reported(&report)[0], ranking(&game, WHOLE_GAME)[0]);
            }
            game.play(report.best_move().unwrap()).unwrap();
        }
    }

    #[test]
    fn full_strength_ranks_legal_lines_best_first(
        game in arbitrary::game(arbitrary::rules(), 200),
        multipv in 1..=16_usize,
        threads in 1..=3_usize,
    ) {
        let limits = Limits { nodes: Some(4000), ..Limits::default() };
        let report = ask(&mut searcher(), &SearchParams { multipv, threads, limits, ..SearchParams::new(&game) });
        let firsts: MoveSet = report.lines.iter().map(|line| line.moves[0]).collect();
        prop_assert_eq!(firsts.len(), multipv.min(game.position().legal_moves().len()));
        prop_assert!(report.lines.is_sorted_by_key(|line| -line.score.centistones));
        for line in &report.lines {
            played(&game, &line.moves);
            prop_assert!(line.score.centistones.abs() <= 100 * i32::from(game.position().total_stones()));
        }
    }
}
