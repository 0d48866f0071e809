use bytemuck::cast;
use wide::{i8x16, i16x8, i32x4, u8x16, u64x2};

use super::{FEATURE_CAP, HIDDEN, Neurons, RowFeatures};

/// A shuffle gives zero for a negative index, which drops the moves that land elsewhere.
#[inline(always)]
pub(super) fn features(rows: [u128; 2], width: u8) -> RowFeatures {
    let (one, cap) = (u8x16::splat(1), u8x16::splat(FEATURE_CAP));
    let lanes = u8x16::new(std::array::from_fn(|lane| lane as u8));
    let (last_lane, ring) = (u8x16::splat(width - 1), u8x16::splat(2 * width + 1));
    let exceeds = |a: u8x16, b: u8x16| cast::<_, u8x16>(cast::<_, i8x16>(a).simd_gt(cast::<_, i8x16>(b)));
    let pits = [cast::<_, u8x16>(rows[0]).min(cap), cast::<_, u8x16>(rows[1]).min(cap)];

    let mut capture_sizes = [u8x16::ZERO; 2];
    for (captured, (mover, opponent)) in capture_sizes.iter_mut().zip([(pits[0], pits[1]), (pits[1], pits[0])]) {
        let (facing, empty) = (opponent.shuffle_zeroing(last_lane - lanes), mover.simd_eq(u8x16::ZERO));
        let direct = (facing & empty).shuffle_zeroing((lanes - mover) | empty);
        let landing = lanes - mover + ring;
        let elsewhere = exceeds(landing, last_lane) | exceeds(mover, ring);
        let round = ((facing + one) & empty).shuffle_zeroing(landing | elsewhere);
        *captured = direct.max(round).max((facing + one) & mover.simd_eq(ring));
    }

    // Interleaved, both rows fold down together: one in the even bytes and one in the odd.
    let most = u8x16::unpack_low(capture_sizes[0], capture_sizes[1])
        .max(u8x16::unpack_high(capture_sizes[0], capture_sizes[1]))
        .min(cap);
    let most = most.max(cast(u64x2::splat(cast::<_, u64x2>(most).to_array()[1])));
    let most = most.max(cast(cast::<_, u64x2>(most) >> 32));
    let most = most.max(cast(cast::<_, u64x2>(most) >> 16)).to_array();
    RowFeatures { pits: cast(pits), threats: [most[0], most[1]] }
}

#[inline(always)]
pub(super) fn propagate(rows: &[&Neurons], outputs: &[Neurons; 3]) -> [i32; 3] {
    let vectors = |row: &Neurons| -> [i16x8; HIDDEN / 8] { cast(row.0) };
    let mut hidden = [i16x8::ZERO; HIDDEN / 8];
    for row in rows {
        for (sum, weights) in hidden.iter_mut().zip(vectors(row)) {
            *sum += weights;
        }
    }
    let mut sums = [i32x4::ZERO; 3];
    for (nth, hidden) in hidden.into_iter().enumerate() {
        let rectified = hidden.max(i16x8::ZERO);
        for (sum, output) in sums.iter_mut().zip(outputs) {
            *sum += rectified.dot(vectors(output)[nth]);
        }
    }
    sums.map(i32x4::reduce_add)
}
