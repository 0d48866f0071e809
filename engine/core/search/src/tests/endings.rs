//! Oware's tablebase in the search, held against the real rules with all their history.

use std::time::Duration;

use fastrand::Rng;
use sower_board::Ruleset;
use sower_platform::Cpu;
use sower_rules::{Bounds, Fen, Game, Goal, Position, Setup, Side, Variant};
use sower_tablebase::Tablebase;

use super::values::reaches;
use super::{ask, searcher, start};
use crate::endings::{Probe, bounds_of_move};
use crate::{Certainty, Limits, SearchParams, Searcher, bounds_by_tablebase};

fn tablebase(width: usize, seeds: usize) -> Tablebase {
    Tablebase::built(Ruleset::new(width, Variant::Oware.rules()).unwrap(), seeds, Cpu::detect(), 1).unwrap()
}

/// The stores are close enough for the seeds in play to matter.
fn random_ending(width: usize, seeds: usize, dice: &mut Rng) -> Position {
    let mut rows = [vec![0; width], vec![0; width]];
    (0..seeds).for_each(|_| rows[dice.usize(..2)][dice.usize(..width)] += 1);
    let stores = [10, 10 + dice.u16(..=seeds as u16 / 2)];
    let side = dice.choice(Side::BOTH).unwrap();
    Setup::new([&rows[0], &rows[1]], stores, side).unwrap().position(Variant::Oware.rules()).unwrap()
}

fn timed(game: &Game, time: Duration) -> SearchParams<'_> {
    SearchParams { limits: Limits { move_time: Some(time), ..Limits::default() }, ..SearchParams::new(game) }
}

fn outcome(searcher: &mut Searcher, game: &Game) -> Bounds {
    let params = SearchParams { solve: true, goal: Goal::Outcome, ..timed(game, Duration::from_secs(60)) };
    ask(searcher, &params).bounds().unwrap()
}

/// A searcher that holds the layers up to `seeds`.
fn with_layers(seeds: usize) -> Searcher {
    let mut searcher = Searcher::new(64).unwrap();
    searcher.solver.keep_oware_tablebase(Ruleset::new(6, Variant::Oware.rules()).unwrap());
    let carry_on = &mut || true;
    let allowance = sower_tablebase::Allowance {
        saved_nodes: u64::MAX,
        threads: 1,
        deadline: None,
        scratch_bytes: 0,
        waits: true,
        carry_on,
    };
    searcher.solver.grow_oware_tablebase(seeds + 1, allowance);
    searcher
}

/// `keeper` has no time at all for its moves, and gives its final margin.
fn play_out(searcher: &mut Searcher, mut game: Game, keeper: Side, multipv: usize, dice: &mut Rng) -> i32 {
    let random_percent = dice.choice([0, 20, 100]).unwrap();
    while !game.position().is_over() {
        let (moves, is_defending) = (game.position().legal_moves(), game.position().side() != keeper);
        let played = if is_defending && dice.u32(..100) < random_percent {
            moves.iter().nth(dice.usize(..moves.len()))
        } else {
            ask(searcher, &SearchParams { multipv, ..timed(&game, Duration::ZERO) }).best_move()
        };
        game.play(played.unwrap()).unwrap();
    }
    game.position().lead(keeper).0
}

#[test]
fn the_bounds_of_every_move_hold_against_brute_force_whatever_came_before() {
    let (mut dice, mut checked, mut spoilt) = (Rng::with_seed(1), 0, 0);
    for (width, seeds, games) in [(2, 7, 300), (3, 5, 300), (4, 3, 200), (6, 2, 100)] {
        let tablebase = tablebase(width, seeds);
        let probe = Probe::new(Some(&tablebase), usize::MAX);
        for _ in 0..games {
            let mut game = Game::new(random_ending(width, dice.usize(2..=seeds), &mut dice));
            while let Some(next) = dice.choice(game.position().legal_moves().iter().collect::<Vec<_>>()) {
                let side = game.position().side();
                for (played, without_history) in bounds_by_tablebase(&tablebase, game.position()).unwrap() {
                    let bounds = bounds_of_move(probe, &mut game, played, &|| true).unwrap();
                    game.play(played).unwrap();
                    let mut holds = |Bounds { lower, upper }| {
                        reaches(&mut game, side, lower.0) && !reaches(&mut game, side, upper.0 + 1)
                    };
                    let (is_true, is_spoilt) = (holds(bounds), !holds(without_history));
                    assert!(is_true, "{bounds:?} in {game:?}");
                    (checked, spoilt) = (checked + 1, spoilt + u32::from(is_spoilt));
                    game.undo();
                }
                game.play(next).unwrap();
            }
        }
    }
    assert!(checked > 5000 && spoilt > 20, "{checked} bounds, of which history spoilt {spoilt}");
}

#[test]
fn a_win_or_a_draw_that_the_tablebase_proves_is_kept_with_no_time_to_think() {
    let (mut dice, mut searcher, mut kept) = (Rng::with_seed(2), with_layers(12), [0; 2]);
    let tablebase = tablebase(6, 12);
    while kept.iter().any(|&count| count < 40) {
        let position = random_ending(6, dice.usize(4..=12), &mut dice);
        let bounds = bounds_by_tablebase(&tablebase, &position).unwrap().into_iter().map(|(_, bounds)| bounds);
        let Some(bounds) = bounds.reduce(Bounds::max) else { continue };
        for side in Side::BOTH {
            let least = bounds.seen_by(side, position.side()).lower.0.min(1);
            if least >= 0 && kept[least as usize] < 100 {
                let multipv = if least > 0 { dice.usize(1..=2) } else { 1 };
                assert!(
                    play_out(&mut searcher, Game::new(position), side, multipv, &mut dice) >= least,
                    "{position:?}"
                );
                kept[least as usize] += 1;
            }
        }
    }
}

#[test]
fn a_win_that_a_search_proved_beyond_the_tablebase_is_won_with_no_time_to_prove_it_again() {
    let position = "1-0-0-0-3-2-0-0-0-3-1-0-18-20-S".parse::<Fen>().unwrap().position(Variant::Oware.rules()).unwrap();
    let (mut dice, mut searcher) = (Rng::with_seed(3), searcher());
    searcher.set_table_cache(None, 1_000_000);
    assert!(outcome(&mut searcher, &Game::new(position)).lower.0 > 0);
    assert!(searcher.solver.oware_tablebase().unwrap().layers().len() <= 10);
    for _ in 0..30 {
        assert!(play_out(&mut searcher, Game::new(position), Side::South, 1, &mut dice) > 0);
    }
}

#[test]
fn the_tablebase_changes_no_search_by_iq_depth_or_nodes() {
    let (mut dice, mut warm) = (Rng::with_seed(4), with_layers(13));
    for _ in 0..6 {
        let game = Game::new(random_ending(6, dice.usize(8..=16), &mut dice));
        let by = |depth, nodes| SearchParams {
            limits: Limits { depth, nodes, ..Limits::default() },
            ..SearchParams::new(&game)
        };
        let solve = SearchParams { solve: true, ..by(None, Some(100_000)) };
        for params in [SearchParams { iq: 7, ..by(None, None) }, by(Some(12), None), by(None, Some(100_000)), solve] {
            warm.forget();
            let [cold, warm] = [&mut Searcher::new(64).unwrap(), &mut warm].map(|searcher| ask(searcher, &params));
            assert_eq!((cold.lines, cold.nodes), (warm.lines, warm.nodes), "{params:?}");
        }
    }
}

#[test]
fn the_book_gives_an_estimate_at_once_and_only_in_quick_play() {
    let game = start(Variant::Oware.rules(), 6, 4);
    let quick = timed(&game, Duration::from_millis(20));
    let report = ask(&mut searcher(), &quick);
    assert_eq!((report.nodes, report.lines[0].score.certainty, report.bounds()), (0, Certainty::Estimate, None));
    let counted = SearchParams { limits: Limits { nodes: Some(100), ..Limits::default() }, ..quick };
    for params in [SearchParams { own_book: false, ..quick }, SearchParams { multipv: 2, ..quick }, counted] {
        assert!(ask(&mut searcher(), &params).nodes > 0);
    }
}
