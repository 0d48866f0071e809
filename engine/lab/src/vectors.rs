//! Arithmetic on short arrays, in a fixed order, so that the weights do not depend on the processor's vectors.

#![expect(clippy::inline_always, reason = "only inlined code gets the vector instructions of its caller")]

use std::array;

#[inline(always)]
pub(crate) fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    // Working on copies shows the compiler that the two arrays don't overlap.
    let (mut total, terms) = (*sums, *terms);
    for (sum, term) in total.iter_mut().zip(terms) {
        *sum += term * factor;
    }
    *sums = total;
}

/// The sum is kept in lanes, because the compiler may not reorder floating-point sums to use vectors.
#[inline(always)]
pub(crate) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        lanes = array::from_fn(|lane| lanes[lane] + a[lane] * b[lane]);
    }
    let half: [f32; 4] = array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (half[0] + half[2]) + (half[1] + half[3])
}
