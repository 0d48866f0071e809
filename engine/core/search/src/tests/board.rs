use proptest::prelude::*;
use sower_rules::{EndCause, Fen, Game, MAX_STONES, Position, Rules, Setup, Side, Variant, arbitrary};

use super::start;
use crate::board::{Board, PackedRules, Wide, with_packed_rules};
use crate::perft;

/// The packed rules know nothing of the pie rule, which the root of a search applies.
fn assert_agrees<G: PackedRules>(rules: G, position: &Position) {
    let (position, board) = (position.without_pie(), Board::new(position));
    assert_eq!((G::CAN_REPEAT, G::MAJORITY_WINS), (position.rules().can_repeat(), position.rules().majority_wins));
    assert_eq!(rules.is_over(&board), position.is_over());
    if !position.is_over() {
        assert_eq!(rules.moves(&board).0, position.legal_moves().pits.bits().into());
    }
    for (pit, after) in position.children() {
        let (child, plain) = (rules.play(&board, pit.pit().unwrap().index()), Board::new(&after));
        let expected = (plain.lead, after.side() == position.side(), after.is_over());
        assert_eq!((child.board.lead, child.again, rules.is_over(&child.board)), expected, "pit {pit}");
        assert!(after.is_over() || child.board == plain, "pit {pit}: {child:?}");
    }
}

fn assert_both_rows_agree(position: &Position) {
    with_packed_rules!(position, |rules| assert_agrees(rules, position));
    with_packed_rules!(Wide: position, |rules| assert_agrees(rules, position));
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
    for rules in Rules::all().filter(|rules| !rules.pie) {
        for width in rules.variant.widths().filter(|&width| width > 1) {
            for heap in [63, 64, 253, 254, 255, 256, MAX_STONES as u16 - 2] {
                let (mut mover, mut opponent) = (vec![0; width], vec![0; width]);
                (mover[0], mover[1], opponent[0]) = (1, heap, 1);
                assert_both_rows_agree(
                    &Setup::new([&mover, &opponent], [0, 0], Side::South).unwrap().position(rules).unwrap(),
                );
            }
        }
    }
}

#[test]
fn packed_boards_follow_games_to_their_end_under_every_combination_of_rules() {
    let mut dice = fastrand::Rng::with_seed(1);
    for rules in Rules::all() {
        for _ in 0..30 {
            let mut game = start(rules, dice.usize(1..=10), dice.usize(1..=4));
            while let Some(played) = dice.choice(game.position().legal_moves().iter().collect::<Vec<_>>()) {
                assert_both_rows_agree(game.position());
                game.play(played).unwrap();
            }
        }
    }
}

#[test]
fn perft_counts_the_swap_and_no_free_turn_for_the_first_sowing() {
    let pie = Rules { pie: true, ..Rules::default() };
    // Every first sowing leaves North six pits and the swap.
    assert_eq!(packed_perft(&start(pie, 6, 4), 2), 6 * 7);
    for rules in Rules::all() {
        for (pits, stones, depth) in [(1, 1, 3), (1, 4, 4), (2, 1, 5), (3, 3, 1), (3, 3, 5)] {
            let mut game = start(rules, pits, stones);
            assert_eq!(packed_perft(&game, depth), plain_perft(&mut game, depth), "{rules:?}");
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
        let mut game =
            Game::new(Setup::new(rows, [0, 0], Side::South).unwrap().position(Variant::Oware.rules()).unwrap());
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

fn federation_position(stones: usize) -> impl Strategy<Value = Position> {
    let rules = proptest::sample::select([Variant::Togyzkumalak, Variant::Mangala].map(Variant::rules).to_vec());
    arbitrary::position(rules, 1..=16, stones)
}

#[test]
fn two_stones_that_chase_each_other_end_togyzkumalak_by_repetition() {
    let fen: Fen = "1-0-0-0-0-0-0-0-0-1-0-0-0-0-0-0-0-0-80-80-S".parse().unwrap();
    let mut game = Game::new(fen.position(Variant::Togyzkumalak.rules()).unwrap());
    let counts = [18, 19, 20].map(|depth| packed_perft(&game, depth));
    assert_eq!(counts, [18, 19, 20].map(|depth| plain_perft(&mut game, depth)));
    // Each stone crosses, and the second side then sows the one in its last pit.
    while let Some(last) = game.position().legal_moves().iter().next_back() {
        game.play(last).unwrap();
    }
    assert_eq!((game.moves().len(), game.position().end().unwrap().cause), (18, EndCause::Repetition));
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
    fn packed_boards_follow_tuzdyks_and_even_captures(
        position in prop_oneof![federation_position(30), federation_position(162), federation_position(900)],
    ) {
        assert_both_rows_agree(&position);
        position.children().for_each(|(_, after)| assert_both_rows_agree(&after));
    }

    #[test]
    fn perft_ends_a_game_at_a_repetition(position in arbitrary::position(Just(Variant::Oware.rules()), 1..=3, 5)) {
        let mut game = Game::new(position);
        prop_assert_eq!(packed_perft(&game, 12), plain_perft(&mut game, 12));
    }
}
