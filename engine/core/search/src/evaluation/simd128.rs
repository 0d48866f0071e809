//! The layers in 128-bit vectors, which the `wide` crate compiles to NEON on Arm and to SIMD in WebAssembly.

use bytemuck::must_cast as cast;
use wide::{i8x16, i16x8, i16x16, i32x4};

use super::layers::Sums;
use super::weights::{BLOCK, Dense, Fan, OUTPUTS, scale};

#[inline]
pub(super) fn first(fans: &[Fan], features: &[u16]) -> [i16; BLOCK] {
    let mut sums = [i16x16::ZERO; BLOCK / 16];
    for &feature in features {
        let fan: [i8x16; BLOCK / 16] = cast(fans[usize::from(feature)].0);
        for (sum, weights) in sums.iter_mut().zip(fan) {
            *sum += i16x16::from_i8x16(weights);
        }
    }
    for sum in &mut sums {
        *sum = sum.max(i16x16::ZERO).min(i16x16::splat(scale::CEILING as i16));
    }
    cast(sums)
}

#[inline]
pub(super) fn dense(dense: &Dense, neurons: &[i16; BLOCK], sums: Sums) -> Sums {
    let mut sums: [i32x4; OUTPUTS / 4] = cast(sums);
    for (&pair, &weights) in neurons.as_chunks::<2>().0.iter().zip(&dense.0) {
        let pairs: i16x8 = cast(i32x4::splat(cast(pair)));
        for (sum, weights) in sums.iter_mut().zip(cast::<_, [i16x8; OUTPUTS / 4]>(weights)) {
            *sum += pairs.dot(weights);
        }
    }
    cast(sums)
}
