use proptest::prelude::*;
use sower_rules::{Capture, Game, MAX_STONES, Position, Rules, Side, Variant, arbitrary};

use super::start;
use crate::board::{Board, Kalah, Oware, PackedRules, Wide, with_packed_rules};
use crate::perft;

fn assert_agrees<G: PackedRules>(rules: G, position: &Position) {
    let board = Board::new(position);
    assert_eq!(rules.is_over(&board), position.is_over());
    if !position.is_over() {
        assert_eq!(rules.moves(&board).0, position.legal_moves().pits.bits().into());
    }
    for (pit, after) in position.children() {
        let child = rules.play(&board, pit.pit().unwrap().index());
        assert_eq!((child.board, child.again), (Board::new(&after), after.side() == position.side()), "pit {pit}");
    }
}

fn assert_both_rows_agree(position: &Position) {
    with_packed_rules!(position, |rules| assert_agrees(rules, position));
    match position.rules().variant() {
        Variant::Kalah | Variant::Avalanche => {
            assert_agrees(Kalah::<Wide>::new(position.width(), position.rules()), position)
        }
        Variant::Oware => assert_agrees(Oware::<Wide>::new(position.width()), position),
    }
}

fn plain_perft(game: &mut Game, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let moves = game.position().legal_moves();
    let count = |pit| {
        game.play(pit).unwrap();
        let count = plain_perft(game, depth - 1);
        game.undo();
        count
    };
    moves.iter().map(count).sum()
}

fn packed_perft(game: &Game, depth: u32) -> u64 {
    game.position().legal_moves().iter().map(|pit| perft(game, pit, depth, &|| true).unwrap()).sum()
}

#[test]
fn one_pit_may_hold_nearly_every_stone() {
    for rules in Capture::ALL.map(Rules::kalah).into_iter().chain([Variant::Oware.rules()]) {
        for width in 2..=16 {
            for heap in [253, 254, 255, 256, MAX_STONES as u16 - 2] {
                let (mut own, mut other) = (vec![0; width], vec![0; width]);
                (own[0], own[1], other[0]) = (1, heap, 1);
                assert_both_rows_agree(&Position::new(rules, [&own, &other], [0, 0], Side::South).unwrap());
            }
        }
    }
}

#[test]
fn oware_perft_matches_the_known_count() {
    assert_eq!(packed_perft(&start(Variant::Oware.rules(), 6, 4), 7), 139_157);
}

#[test]
fn a_position_from_long_ago_still_ends_an_oware_game() {
    let (mut dice, mut long_cycles) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..200 {
        let rows: [&[u16]; 2] = [&[1, 0, 1, 0, 0, 0], &[1, 0, 0, 1, 0, 1]];
        let mut game = Game::new(Position::new(Variant::Oware.rules(), rows, [0, 0], Side::South).unwrap());
        // Play on for as long as some move neither captures nor repeats.
        loop {
            let mut moves: Vec<_> = game.position().legal_moves().iter().collect();
            dice.shuffle(&mut moves);
            let is_quiet = |&pit: &_| {
                let mut after = game.clone();
                after.play(pit).is_ok() && after.position().stones_in_play() == 5
            };
            let Some(pit) = moves.into_iter().find(is_quiet) else { break };
            game.play(pit).unwrap();
        }
        let long_ago = &game.positions()[..game.positions().len().saturating_sub(70)];
        long_cycles += game.position().children().filter(|(_, after)| long_ago.contains(after)).count();
        assert_eq!(packed_perft(&game, 4), plain_perft(&mut game, 4));
        game.undo();
        assert_eq!(packed_perft(&game, 4), plain_perft(&mut game, 4));
    }
    assert!(long_cycles > 5, "{long_cycles}");
}

proptest! {
    #![proptest_config(arbitrary::seeded(300))]

    #[test]
    fn packed_boards_follow_whole_games(game in arbitrary::game(arbitrary::rules(), 300)) {
        game.positions().iter().for_each(assert_both_rows_agree);
    }

    #[test]
    fn packed_boards_follow_sparse_positions(position in arbitrary::position(arbitrary::rules(), 1..=16, 20)) {
        assert_both_rows_agree(&position);
    }

    #[test]
    fn perft_ends_a_game_at_a_repetition(position in arbitrary::position(Just(Variant::Oware.rules()), 1..=3, 5)) {
        let mut game = Game::new(position);
        prop_assert_eq!(packed_perft(&game, 12), plain_perft(&mut game, 12));
    }
}
