use proptest::collection::vec;
use proptest::prelude::*;
use sower_rules::arbitrary;

use super::*;

proptest! {
    #![proptest_config(arbitrary::seeded(400))]

    #[test]
    fn what_one_path_packs_the_other_unpacks(bits in 4..=8usize, groups in vec(any::<[u8; 8]>(), 1..30), total: u8) {
        let entries: Vec<_> = groups.concat().iter().map(|byte| byte >> (8 - bits)).collect();
        for (packer, unpacker) in Cpu::available().flat_map(|cpu| [(cpu, Cpu::PLAIN), (Cpu::PLAIN, cpu)]) {
            let mut packed = vec![0; groups.len() * bits + SLACK];
            pack(packer, &entries, bits, &mut packed[..groups.len() * bits]);
            let mut unpacked = vec![0; entries.len() + SLACK];
            unpack(unpacker, &packed, bits, entries.len(), Adjust::SubtractFrom(total), &mut unpacked);
            prop_assert!(entries.iter().zip(unpacked).all(|(&entry, got)| got == total.wrapping_sub(entry)));
        }
    }

    #[test]
    fn a_shuffle_raises_each_target_to_its_sources(mut pairs in vec((0..100u32, 0..200u32), 0..300), source in vec(any::<u8>(), 200 + SLACK)) {
        pairs.sort_unstable();
        let mut wanted = vec![40; 100 + SLACK];
        for &(to, from) in &pairs {
            wanted[to as usize] = wanted[to as usize].max(source[from as usize]);
        }
        for cpu in Cpu::available() {
            let mut best = vec![40; 100 + SLACK];
            raise_shuffled(cpu, &mut best, &Shuffle::new(cpu, pairs.iter().copied()), &source);
            prop_assert_eq!(&best, &wanted);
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
        transpose(cpu, &from, from_stride, &mut to, to_stride);
        let turned = |at: usize| from.get(at % to_stride * from_stride + at / to_stride).copied().unwrap_or(0);
        assert!(to.iter().copied().eq((0..to.len()).map(turned)), "{cpu:?}");
    }
}
