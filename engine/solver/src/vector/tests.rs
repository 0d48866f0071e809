use proptest::collection::vec;
use proptest::prelude::*;
use sower_rules::{Capture, Rules, Step, arbitrary};

use super::*;
use crate::board::Board;

fn both() -> [Cpu; 2] {
    [Cpu::PLAIN, Cpu::detect()]
}

proptest! {
    #![proptest_config(arbitrary::seeded(400))]

    #[test]
    fn what_one_path_packs_the_other_unpacks(bits in 4..=8usize, groups in vec(any::<[u8; 8]>(), 1..30), total: u8) {
        let entries: Vec<_> = groups.concat().iter().map(|byte| byte >> (8 - bits)).collect();
        for (packer, unpacker) in both().into_iter().zip(both().into_iter().rev()) {
            let mut packed = vec![0; groups.len() * bits + SLACK];
            packer.pack(&entries, bits, &mut packed[..groups.len() * bits]);
            let mut unpacked = vec![0; entries.len() + SLACK];
            unpacker.unpack(&packed, bits, entries.len(), Adjust::SubtractFrom(total), &mut unpacked);
            prop_assert!(entries.iter().zip(unpacked).all(|(&entry, got)| got == total.wrapping_sub(entry)));
        }
    }

    #[test]
    fn a_shuffle_raises_each_target_to_its_sources(mut pairs in vec((0..100u32, 0..200u32), 0..300), source in vec(any::<u8>(), 264)) {
        pairs.sort_unstable();
        let mut wanted = vec![40; 100 + SLACK];
        for &(to, from) in &pairs {
            wanted[to as usize] = wanted[to as usize].max(source[from as usize]);
        }
        for cpu in both() {
            let mut best = vec![40; 100 + SLACK];
            cpu.raise_shuffled(&mut best, &Shuffle::new(pairs.iter().copied()), &source);
            prop_assert_eq!(&best, &wanted);
        }
    }

    #[test]
    fn the_features_name_the_biggest_capture(position in arbitrary::position(Just(Rules::kalah(Capture::Opposite)), 1..=16, 60)) {
        let Board::<u128> { mover, waiter } = Board::of(&position);
        let [plain, fast] = both().map(|cpu| cpu.features([mover, waiter], position.width() as u8));
        prop_assert_eq!(plain, fast);
        let steps = position.legal_moves().pits.iter().flat_map(|pit| position.sowing(pit).unwrap().steps);
        let biggest = steps.filter_map(|step| if let Step::Capture { stones, .. } = step { Some(stones) } else { None }).max();
        prop_assert_eq!(u16::from(plain.threats[0]), biggest.unwrap_or(0).min(FEATURE_CAP.into()));
    }

    #[test]
    fn both_paths_give_the_same_dot_products(values: [i16; 32], first: [i16; 32], second: [i16; 32]) {
        let [plain, fast] = both().map(|cpu| cpu.rectified_dots(&values, [&first, &second]));
        prop_assert_eq!(plain, fast);
    }
}
