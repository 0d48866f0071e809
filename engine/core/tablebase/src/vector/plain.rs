use super::shuffle::{SKIP, Shuffle};
use super::{Adjust, TILE};

pub(super) fn unpack(packed: &[u8], bits: usize, count: usize, adjust: Adjust, bytes: &mut [u8]) {
    let (flip, add) = adjust.flip_and_add();
    let mask = u8::MAX >> (8 - bits);
    for (group, eight) in bytes.as_chunks_mut::<8>().0[..count.div_ceil(8)].iter_mut().enumerate() {
        let word: u64 = u64::from_le(bytemuck::pod_read_unaligned(&packed[group * bits..][..8]));
        *eight = std::array::from_fn(|nth| (((word >> (nth * bits)) as u8 & mask) ^ flip).wrapping_add(add));
    }
}

pub(super) fn pack(bytes: &[u8], bits: usize, packed: &mut [u8]) {
    for (group, eight) in packed.chunks_exact_mut(bits).zip(bytes.as_chunks::<8>().0) {
        let word = eight.iter().rev().fold(0, |word, &entry| word << bits | u64::from(entry));
        group.iter_mut().zip(word.to_le_bytes()).for_each(|(to, byte)| *to = byte);
    }
}

pub(super) fn raise_shuffled(best: &mut [u8], shuffle: &Shuffle, source: &[u8]) {
    for (step, picks) in shuffle.steps_within::<16>(best, source) {
        for (best, &pick) in best[step.target as usize..].iter_mut().zip(picks) {
            if pick != SKIP {
                *best = source[step.source as usize + usize::from(pick)].max(*best);
            }
        }
    }
}

pub(super) fn transpose(from: &[u8], from_stride: usize, to: &mut [u8], to_stride: usize) {
    for column in 0..TILE {
        for (row, to) in to[column * to_stride..][..TILE].iter_mut().enumerate() {
            *to = from[row * from_stride + column];
        }
    }
}
