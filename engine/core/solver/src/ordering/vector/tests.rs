use proptest::collection::vec;
use proptest::prelude::*;
use sower_rules::{Capture, Rules, Step, arbitrary};

use super::*;
use sower_board::PackedBoard;

proptest! {
    #![proptest_config(arbitrary::seeded(400))]

    #[test]
    fn the_features_name_the_biggest_capture(position in arbitrary::position(Just(Rules::kalah(Capture::Opposite)), 1..=16, 60)) {
        let PackedBoard::<u128> { mover, opponent } = PackedBoard::of(&position);
        let plain = features(Cpu::PLAIN, [mover, opponent], position.width() as u8);
        for cpu in Cpu::available() {
            prop_assert_eq!(features(cpu, [mover, opponent], position.width() as u8), plain);
        }
        let steps = position.legal_moves().pits.iter().flat_map(|pit| position.sowing(pit).unwrap().steps);
        let biggest = steps.filter_map(|step| if let Step::Capture { stones, .. } = step { Some(stones) } else { None }).max();
        prop_assert_eq!(u16::from(plain.threats[0]), biggest.unwrap_or(0).min(FEATURE_CAP.into()));
    }

    #[test]
    fn every_path_gives_the_same_outputs(rows in vec(any::<[i16; HIDDEN]>(), 0..40), outputs: [[i16; HIDDEN]; 3]) {
        let (rows, outputs): (Vec<_>, _) = (rows.into_iter().map(Neurons).collect(), outputs.map(Neurons));
        let rows: Vec<_> = rows.iter().collect();
        for cpu in Cpu::available() {
            prop_assert_eq!(propagate(cpu, &rows, &outputs), propagate(Cpu::PLAIN, &rows, &outputs));
        }
    }
}
