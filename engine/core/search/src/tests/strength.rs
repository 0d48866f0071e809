//! The learned weights and the selective search, held against exact values and plain look-ahead.

use std::ops::RangeInclusive;

use fastrand::Rng;
use proptest::prelude::*;
use sower_rules::{Fen, Game, MAX_MOVES, MAX_PITS, Position, Rules, Setup, Side, arbitrary};

use super::{ask, searcher, start};
use crate::board::{Board, with_packed_rules};
use crate::evaluation::{Family, Inputs, Network, NetworkId, Neurons, Weights};
use crate::learning::{NetworkPlayer, Tuning};
use crate::{Limits, SearchParams};

/// The rulesets that the networks of `family` serve.
fn members(family: Family) -> Vec<Rules> {
    Rules::all().filter(|&rules| !rules.pie && Family::of(rules) == family).collect()
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn random_opening(rules: Rules, width: usize, rng: &mut Rng) -> Game {
    let mut game = start(rules, width, rng.usize(3..=6));
    for _ in 0..4 {
        if let Some(pit) = rng.choice(game.position().legal_moves().iter().collect::<Vec<_>>()) {
            game.play(pit).unwrap();
        }
    }
    game
}

/// How far the network, and the stores alone, are from the mover's final margin.
fn errors(position: &Position, centistones: i32) -> [i32; 2] {
    let network = Network::built_in(position);
    let evaluation =
        with_packed_rules!(position, |rules| network.evaluate(&rules, &Board::new(position), &mut Neurons::new()));
    let to_come = centistones - 100 * position.lead(position.side()).0;
    [(evaluation.to_come - to_come).abs(), to_come.abs()]
}

/// Those errors, summed over the endings of a few games, each position solved.
fn errors_in_endings(rules: Rules, width: usize, rng: &mut Rng) -> [i32; 2] {
    let ([mut network, mut stores], mut searcher) = ([0, 0], searcher());
    for _ in 0..20 {
        let mut game = random_opening(rules, width, rng);
        let mut player = NetworkPlayer::new(Network::built_in(game.position()), &Tuning::BEST, false).unwrap();
        while !game.position().is_over() {
            let solve = game.position().stones_in_play() <= 8;
            let report = if solve {
                ask(&mut searcher, &SearchParams { solve, ..SearchParams::new(&game) })
            } else {
                player.search(&game, nodes(30))
            };
            if solve {
                let [learned, plain] = errors(game.position(), report.lines[0].score.centistones);
                (network, stores) = (network + learned, stores + plain);
            }
            game.play(report.best_move().unwrap()).unwrap();
        }
    }
    [network, stores]
}

/// Checks each width's network of `family`, which must do better than the stores under each ruleset, and make less than
/// half their error in all.
fn check_on_solved_endings(family: Family, widths: RangeInclusive<usize>) {
    let (mut rng, mut misses) = (Rng::with_seed(1), Vec::new());
    for width in widths {
        let by_rules: Vec<_> =
            members(family).into_iter().map(|rules| errors_in_endings(rules, width, &mut rng)).collect();
        let [network, stores] = [0, 1].map(|nth| by_rules.iter().map(|errors| errors[nth]).sum::<i32>());
        if 2 * network >= stores || by_rules.iter().any(|[network, stores]| network >= stores) {
            misses.push(format!("{width} pits: {network} against {stores}, from {by_rules:?}"));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn every_kalah_network_halves_the_stores_error_on_solved_endings() {
    check_on_solved_endings(Family::Kalah, 2..=MAX_PITS);
}

#[test]
fn the_network_of_mangala_halves_the_stores_error_on_solved_endings() {
    check_on_solved_endings(Family::Mangala, 6..=6);
}

/// Whole games seldom get this far, and these endings turn on who runs out of moves.
#[test]
fn togyzkumalaks_proven_endings_are_won_on_few_nodes() {
    let (mut rng, mut searcher, rules) = (Rng::with_seed(1), searcher(), Family::Togyzkumalak.rules());
    let mut player = NetworkPlayer::new(Network::built_in(&rules.start()), &Tuning::BEST, true).unwrap();
    let (mut critical, mut found) = (0, [0, 0]);
    while critical < 200 {
        let mut counts = ["0"; 18].map(str::to_owned);
        let [own, other] = [rng.usize(1..6), rng.usize(10..15)];
        (0..rng.usize(6..=9)).for_each(|_| counts[rng.usize(..18)] = rng.usize(1..=2).to_string());
        (counts[own], counts[other]) = ("x".into(), "x".into());
        let fen = format!("{}-{}-{}-S", counts.join("-"), rng.usize(72..78), rng.usize(72..78)).parse::<Fen>();
        let Some(game) = fen.ok().and_then(|fen| fen.position(rules).ok()).map(Game::new) else { continue };
        let params =
            SearchParams { solve: true, multipv: MAX_MOVES, limits: nodes(200_000), ..SearchParams::new(&game) };
        let truth = ask(&mut searcher, &params);
        let wins: Vec<_> =
            truth.lines.iter().filter(|line| line.score.centistones > 0).map(|line| line.moves[0]).collect();
        if truth.is_exact() && !wins.is_empty() && 2 * wins.len() <= truth.lines.len() {
            let plain = ask(&mut searcher, &SearchParams { iq: 5, ..SearchParams::new(&game) });
            for (found, report) in found.iter_mut().zip([player.search(&game, nodes(300)), plain]) {
                *found += usize::from(wins.contains(&report.best_move().unwrap()));
            }
            critical += 1;
        }
    }
    println!("Of {critical} endings with few winning moves, 300 nodes and IQ 5 win {found:?}");
    assert!(found[0] >= 180 && found[0] > found[1] + 30, "{found:?}");
}

#[test]
fn every_network_of_the_house_rules_halves_the_stores_error_on_solved_endings() {
    check_on_solved_endings(Family::HouseKalah, 2..=MAX_PITS);
}

#[test]
fn every_avalanche_network_halves_the_stores_error_on_solved_endings() {
    check_on_solved_endings(Family::Avalanche, 2..=MAX_PITS);
}

/// Checks that 100 nodes a move come out ahead of `iq 3`, under each ruleset of `family` on each width.
fn check_against_look_ahead(family: Family, widths: RangeInclusive<usize>, pairs: usize) {
    let (mut rng, mut searcher, mut misses) = (Rng::with_seed(2), searcher(), Vec::new());
    for (width, rules) in widths.flat_map(|width| members(family).into_iter().map(move |rules| (width, rules))) {
        let mut margin = 0;
        for _ in 0..pairs {
            let opening = random_opening(rules, width, &mut rng);
            let mut player = NetworkPlayer::new(Network::built_in(opening.position()), &Tuning::BEST, true).unwrap();
            for side in Side::BOTH {
                let mut game = opening.clone();
                while !game.position().is_over() {
                    let report = if game.position().side() == side {
                        player.search(&game, nodes(100))
                    } else {
                        ask(&mut searcher, &SearchParams { iq: 3, ..SearchParams::new(&game) })
                    };
                    game.play(report.best_move().unwrap()).unwrap();
                }
                margin += game.position().lead(side).0;
            }
        }
        if margin <= 0 {
            misses.push(format!("{}: {margin}", rules.id(width)));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn full_strength_on_few_nodes_beats_a_look_ahead_of_three_in_kalah_and_oware() {
    check_against_look_ahead(Family::Kalah, 3..=MAX_PITS, 4);
    check_against_look_ahead(Family::Oware, 3..=MAX_PITS, 4);
}

#[test]
fn full_strength_on_few_nodes_beats_a_look_ahead_of_three_in_togyzkumalak_and_mangala() {
    check_against_look_ahead(Family::Togyzkumalak, 9..=9, 4);
    check_against_look_ahead(Family::Mangala, 6..=6, 4);
}

#[test]
fn full_strength_on_few_nodes_beats_a_look_ahead_of_three_under_every_house_rule() {
    check_against_look_ahead(Family::HouseKalah, 3..=MAX_PITS, 4);
}

#[test]
fn full_strength_on_few_nodes_beats_a_look_ahead_of_three_in_avalanche() {
    check_against_look_ahead(Family::Avalanche, 3..=MAX_PITS, 16);
}

fn is_won_for_south(position: &Position) -> bool {
    2 * position.store(Side::South) > position.total_stones()
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 100_000, ..arbitrary::seeded(200) })]

    #[test]
    fn no_promise_of_the_evaluation_outbids_a_win_in_the_store(
        position in arbitrary::position(arbitrary::solvable(), 3..=6, 16),
        wanting in 1..=6_u16,
        seed in any::<u64>(),
        limit in 1..3000_u64,
    ) {
        let rows = Side::BOTH.map(|side| position.row(side));
        let stores = [position.stones_in_play().saturating_sub(wanting), 0];
        let position = Setup::new(rows, stores, Side::South).unwrap().position(position.rules()).unwrap();
        prop_assume!(position.children().any(|(_, after)| is_won_for_south(&after)));
        let (id, mut rng) = (NetworkId::of(&position), Rng::with_seed(seed));
        let linear = (0..Inputs::new(id).count()).map(|_| rng.i16(-3000..=3000)).collect();
        let liar = Network::new(id, Weights { linear, uncertainty: 100, ..Weights::default() }).unwrap();
        let mut game = Game::new(position);
        let report = NetworkPlayer::new(&liar, &Tuning::BEST, true).unwrap().search(&game, nodes(limit));
        game.play(report.best_move().unwrap()).unwrap();
        if !is_won_for_south(game.position()) {
            let truth = ask(&mut searcher(), &SearchParams { solve: true, ..SearchParams::new(&game) }).lines[0].score.centistones;
            let margin = if game.position().side() == Side::South { truth } else { -truth };
            prop_assert!(margin > 0);
        }
    }
}
