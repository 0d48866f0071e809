#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::{FEATURE_CAP, HIDDEN, Neurons, RowFeatures};

/// Each half of a register holds one row. A shuffle gives zero for a negative index, which drops the moves that land
/// elsewhere.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn features(rows: [u128; 2], width: u8) -> RowFeatures {
    let (zero, one, cap) = (_mm256_setzero_si256(), _mm256_set1_epi8(1), _mm256_set1_epi8(FEATURE_CAP as i8));
    let lanes = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    let (last_lane, ring) = (_mm256_set1_epi8(width as i8 - 1), _mm256_set1_epi8(2 * width as i8 + 1));

    let mover = _mm256_min_epu8(cast(rows), cap);
    let facing = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0x4E>(mover), _mm256_sub_epi8(last_lane, lanes));
    let facing_after_lap = _mm256_add_epi8(facing, one);
    let empty = _mm256_cmpeq_epi8(mover, zero);

    let landing = _mm256_sub_epi8(lanes, mover);
    let direct = _mm256_shuffle_epi8(_mm256_and_si256(facing, empty), _mm256_or_si256(landing, empty));
    let landing = _mm256_add_epi8(landing, ring);
    let elsewhere = _mm256_or_si256(_mm256_cmpgt_epi8(landing, last_lane), _mm256_cmpgt_epi8(mover, ring));
    let round = _mm256_shuffle_epi8(_mm256_and_si256(facing_after_lap, empty), _mm256_or_si256(landing, elsewhere));
    let full_circle = _mm256_and_si256(facing_after_lap, _mm256_cmpeq_epi8(mover, ring));

    let mut most = _mm256_min_epu8(_mm256_max_epu8(_mm256_max_epu8(direct, round), full_circle), cap);
    most = _mm256_max_epu8(most, _mm256_bsrli_epi128::<8>(most));
    most = _mm256_max_epu8(most, _mm256_bsrli_epi128::<4>(most));
    most = _mm256_max_epu8(most, _mm256_bsrli_epi128::<2>(most));
    most = _mm256_max_epu8(most, _mm256_bsrli_epi128::<1>(most));
    RowFeatures {
        pits: cast(mover),
        threats: [_mm256_extract_epi8::<0>(most) as u8, _mm256_extract_epi8::<16>(most) as u8],
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn propagate(rows: &[&Neurons], outputs: &[Neurons; 3]) -> [i32; 3] {
    let vectors = |row: &Neurons| -> [__m256i; HIDDEN / 16] { cast(row.0) };
    let mut hidden = [_mm256_setzero_si256(); _];
    for row in rows {
        let row = vectors(row);
        hidden = std::array::from_fn::<_, { HIDDEN / 16 }, _>(|nth| _mm256_add_epi16(hidden[nth], row[nth]));
    }
    let mut sums = [_mm256_setzero_si256(); 3];
    for (nth, hidden) in hidden.into_iter().enumerate() {
        let rectified = _mm256_max_epi16(hidden, _mm256_setzero_si256());
        for (sum, output) in sums.iter_mut().zip(outputs) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(rectified, vectors(output)[nth]));
        }
    }
    totals(sums)
}

/// The sum of each vector's lanes.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn totals(sums: [__m256i; 3]) -> [i32; 3] {
    let fold = |a, b| _mm256_add_epi32(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
    let (front, back) = (fold(sums[0], sums[1]), fold(sums[2], sums[2]));
    let halves = _mm256_add_epi32(_mm256_unpacklo_epi64(front, back), _mm256_unpackhi_epi64(front, back));
    let [first, second, third, _] =
        cast(_mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256::<1>(halves)));
    [first, second, third]
}
