use super::shuffle::{SKIP, Shuffle};
use super::{Adjust, Cpu, FEATURE_CAP, HIDDEN, Neurons, RowFeatures, TILE};

#[inline(never)]
pub(super) fn run<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu::PLAIN)
}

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
    for step in shuffle.steps_within(best, source) {
        for (best, &pick) in best[step.target as usize..].iter_mut().zip(&step.picks) {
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

#[inline(never)]
pub(super) fn features(rows: [u128; 2], width: u8) -> RowFeatures {
    let pits = rows.map(|row| row.to_le_bytes().map(|stones| stones.min(FEATURE_CAP)));
    let (width, ring) = (usize::from(width), 2 * usize::from(width) + 1);
    let threat = |own: [u8; 16], other: [u8; 16]| {
        let haul = |lane: usize| {
            let stones = usize::from(own[lane]);
            let laps = stones > lane;
            let landing = (lane + usize::from(laps) * ring).checked_sub(stones).filter(|&landing| landing < width)?;
            let lands_alone = stones == ring || (0 < stones && stones < ring && own[landing] == 0);
            lands_alone.then(|| other[width - 1 - landing] + u8::from(laps))
        };
        (0..width).filter_map(haul).max().unwrap_or(0).min(FEATURE_CAP)
    };
    RowFeatures { pits, threats: [threat(pits[0], pits[1]), threat(pits[1], pits[0])] }
}

#[inline(never)]
pub(super) fn propagate(rows: &[&Neurons], outputs: &[Neurons; 3]) -> [i32; 3] {
    let add = |sums: [i16; HIDDEN], row: &&Neurons| std::array::from_fn(|nth| sums[nth].wrapping_add(row.0[nth]));
    let hidden = rows.iter().fold([0; HIDDEN], add);
    let product = |(&sum, &weight): (&i16, &i16)| i32::from(sum.max(0)) * i32::from(weight);
    outputs.each_ref().map(|output| hidden.iter().zip(&output.0).map(product).fold(0, i32::wrapping_add))
}
