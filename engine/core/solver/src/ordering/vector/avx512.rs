#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

/// Two rows fill only half of a wider register.
pub(super) use super::avx2::features;
use super::{HIDDEN, Neurons, avx2};

#[inline]
#[target_feature(enable = "avx512bw,avx512vnni")]
pub(super) fn propagate(rows: &[&Neurons], outputs: &[Neurons; 3]) -> [i32; 3] {
    let vectors = |row: &Neurons| -> [__m512i; HIDDEN / 32] { cast(row.0) };
    let (mut front, mut back) = (_mm512_setzero_si512(), _mm512_setzero_si512());
    // The summaries come first in `rows`, and are the last to be known.
    for row in rows.iter().rev() {
        let row = vectors(row);
        (front, back) = (_mm512_add_epi16(front, row[0]), _mm512_add_epi16(back, row[1]));
    }
    let (front, back) =
        (_mm512_max_epi16(front, _mm512_setzero_si512()), _mm512_max_epi16(back, _mm512_setzero_si512()));
    let product = |output: &Neurons| {
        let weights = vectors(output);
        let sums = _mm512_dpwssd_epi32(_mm512_madd_epi16(front, weights[0]), back, weights[1]);
        _mm256_add_epi32(_mm512_castsi512_si256(sums), _mm512_extracti64x4_epi64::<1>(sums))
    };
    avx2::totals([product(&outputs[0]), product(&outputs[1]), product(&outputs[2])])
}
