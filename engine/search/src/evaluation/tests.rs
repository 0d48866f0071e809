use proptest::prelude::*;
use sower_rules::{Game, MAX_PITS, Variant, arbitrary};
use sower_solver::Cpu;

use super::{Network, Neurons, Weights, kernel, weights};
use crate::board::{Board, Narrow, Row, Wide};

fn files() -> impl Iterator<Item = (Variant, usize, &'static [u8])> {
    let boards = Variant::ALL.into_iter().flat_map(|variant| (1..=MAX_PITS).map(move |width| (variant, width)));
    boards.map(|(variant, width)| (variant, width, weights::built_in(variant, width)))
}

/// The value and the uncertainty before they are clamped, and the policy.
fn outputs<R: Row>(cpu: Cpu, game: &Game) -> ([i32; 2], [i32; MAX_PITS]) {
    let (position, mut neurons) = (game.position(), Neurons::new());
    let network = Network::built_in(position);
    let heads = kernel::heads(
        cpu,
        (&network.inputs, &network.weights),
        &Board::<R>::new(position),
        Some(position.rules().capture).filter(|&capture| capture != sower_rules::Capture::TwosAndThrees),
        &mut neurons,
    );
    (heads, kernel::policy(cpu, &network.weights, &neurons))
}

#[test]
fn every_board_has_weights_that_fit_it_and_are_written_as_they_were_read() {
    for (variant, width, bytes) in files() {
        let weights = Weights::from_bytes(bytes).unwrap_or_else(|| panic!("{variant}-{width} cannot be read"));
        assert!(weights.to_bytes() == bytes, "{variant}-{width}");
        assert!(Network::new(variant, width, weights).is_some(), "{variant}-{width} needs training again");
    }
}

#[test]
fn the_weights_take_at_most_two_megabytes() {
    assert!(files().map(|(_, _, bytes)| bytes.len()).sum::<usize>() <= 2_000_000);
}

#[test]
fn weights_that_are_cut_short_or_for_another_board_are_refused() {
    let bytes = weights::built_in(Variant::Kalah, 6);
    for len in [0, 10, 17, 100, bytes.len() - 1] {
        assert!(Weights::from_bytes(&bytes[..len]).is_none(), "{len}");
    }
    assert!(Network::new(Variant::Kalah, 7, Weights::from_bytes(bytes).unwrap()).is_none());
}

proptest! {
    #![proptest_config(arbitrary::seeded(2000))]

    #[test]
    fn every_kernel_and_kind_of_row_gives_the_plain_result(
        game in prop_oneof![
            arbitrary::game(arbitrary::rules(), 120),
            arbitrary::position(arbitrary::rules(), 1..=MAX_PITS, 960).prop_map(Game::new),
            arbitrary::position(arbitrary::rules(), 1..=MAX_PITS, 60).prop_map(Game::new),
        ],
    ) {
        let plain = outputs::<Wide>(Cpu::PLAIN, &game);
        for cpu in Cpu::available() {
            prop_assert_eq!(outputs::<Wide>(cpu, &game), plain, "{:?}", cpu);
            if Narrow::holds(game.position()) {
                prop_assert_eq!(outputs::<Narrow>(cpu, &game), plain, "{:?}", cpu);
            }
        }
    }
}
