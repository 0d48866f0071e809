use proptest::collection::vec;
use proptest::prelude::*;
use sower_rules::{Capture, Rules, Step, arbitrary};

use super::*;
use crate::board::Board;

proptest! {
    #![proptest_config(arbitrary::seeded(400))]

    #[test]
    fn what_one_path_packs_the_other_unpacks(bits in 4..=8usize, groups in vec(any::<[u8; 8]>(), 1..30), total: u8) {
        let entries: Vec<_> = groups.concat().iter().map(|byte| byte >> (8 - bits)).collect();
        for (packer, unpacker) in Cpu::available().flat_map(|cpu| [(cpu, Cpu::PLAIN), (Cpu::PLAIN, cpu)]) {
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
        for cpu in Cpu::available() {
            let mut best = vec![40; 100 + SLACK];
            cpu.raise_shuffled(&mut best, &Shuffle::new(pairs.iter().copied()), &source);
            prop_assert_eq!(&best, &wanted);
        }
    }

    #[test]
    fn the_features_name_the_biggest_capture(position in arbitrary::position(Just(Rules::kalah(Capture::Opposite)), 1..=16, 60)) {
        let Board::<u128> { mover, waiter } = Board::of(&position);
        let plain = Cpu::PLAIN.features([mover, waiter], position.width() as u8);
        for cpu in Cpu::available() {
            prop_assert_eq!(cpu.features([mover, waiter], position.width() as u8), plain);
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
            prop_assert_eq!(cpu.propagate(&rows, &outputs), Cpu::PLAIN.propagate(&rows, &outputs));
        }
    }
}

#[test]
fn every_path_turns_a_tile_over() {
    let (from_stride, to_stride) = (TILE + 3, TILE + 5);
    let mut dice = fastrand::Rng::with_seed(1);
    let from: Vec<_> = (0..TILE * from_stride).map(|_| dice.u8(..)).collect();
    for cpu in Cpu::available() {
        let mut to = vec![0; TILE * to_stride];
        cpu.transpose(&from, from_stride, &mut to, to_stride);
        let turned = |at: usize| from.get(at % to_stride * from_stride + at / to_stride).copied().unwrap_or(0);
        assert!(to.iter().copied().eq((0..to.len()).map(turned)), "{cpu:?}");
    }
}
