use proptest::prelude::*;
use sower_platform::Cpu;
use sower_rules::{Game, MAX_PITS, Rules, arbitrary};

use super::{Family, Network, NetworkId, Neurons, Weights, kernel, weights};
use crate::board::{Board, PackedRules, Wide, with_packed_rules};

/// The value and the uncertainty before they are clamped, and the policy.
fn outputs<G: PackedRules>(rules: &G, cpu: Cpu, game: &Game) -> ([i32; 2], [i32; MAX_PITS]) {
    let (position, mut neurons) = (game.position(), Neurons::new());
    let Network { inputs, weights, .. } = Network::built_in(position);
    let heads = kernel::heads(cpu, (inputs, weights), rules, &Board::new(position), &mut neurons);
    (heads, kernel::policy(cpu, weights, &neurons))
}

#[test]
fn every_board_has_weights_that_fit_it_and_are_written_as_they_were_read() {
    assert!(NetworkId::all().map(NetworkId::index).is_sorted_by(|a, b| a < b));
    for id in NetworkId::all() {
        let bytes = weights::built_in(id).bytes();
        let file = format!("{}/weights/{id}.bin", env!("CARGO_MANIFEST_DIR"));
        assert!(std::fs::read(file).unwrap() == bytes, "{id} is not in its own file");
        let weights = Weights::from_bytes(bytes).unwrap_or_else(|| panic!("{id} cannot be read"));
        assert!(weights.to_bytes() == bytes, "{id}");
        assert!(Network::new(id, weights).is_some(), "{id} needs training again");
    }
}

#[test]
fn a_family_has_one_variant_and_is_named_after_a_member() {
    assert!(Rules::all().all(|rules| Family::of(rules).rules().variant == rules.variant));
    assert_eq!(Family::ALL.map(|family| Family::of(family.rules())), Family::ALL);
}

#[test]
fn the_weights_take_at_most_six_megabytes() {
    assert!(NetworkId::all().map(|id| weights::built_in(id).bytes().len()).sum::<usize>() <= 6_000_000);
}

#[test]
fn weights_that_are_cut_short_or_for_another_board_are_refused() {
    let id = NetworkId { family: Family::Kalah, width: 6 };
    let bytes = weights::built_in(id).bytes();
    for len in [0, 10, 17, 100, bytes.len() - 1] {
        assert!(Weights::from_bytes(&bytes[..len]).is_none(), "{len}");
    }
    for other in NetworkId::all().filter(|&other| other != id) {
        assert!(Network::new(other, Weights::from_bytes(bytes).unwrap()).is_none(), "{other}");
    }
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
        let position = game.position();
        let plain = with_packed_rules!(Wide: position, |rules| outputs(&rules, Cpu::PLAIN, &game));
        for cpu in Cpu::available() {
            prop_assert_eq!(with_packed_rules!(Wide: position, |rules| outputs(&rules, cpu, &game)), plain, "{:?}", cpu);
            prop_assert_eq!(with_packed_rules!(position, |rules| outputs(&rules, cpu, &game)), plain, "{:?}", cpu);
        }
    }
}
