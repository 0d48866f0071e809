#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::packing::PACKINGS;
use super::shuffle::Shuffle;
use super::{Adjust, Cpu, FEATURE_CAP, HIDDEN, Neurons, RowFeatures, TILE, plain};
use crate::cpu::Instructions;

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
pub(super) fn run<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu(Instructions::Avx2))
}

#[target_feature(enable = "avx2")]
pub(super) fn unpack(packed: &[u8], bits: usize, count: usize, adjust: Adjust, bytes: &mut [u8]) {
    let packing = &PACKINGS[bits - 4];
    let first = _mm256_broadcastsi128_si256(cast(packing.pairs));
    let second = _mm256_add_epi8(first, _mm256_set1_epi8(bits as i8));
    let lifts = _mm256_broadcastsi128_si256(cast(packing.lifts));
    let lowering = _mm_cvtsi32_si128(16 - bits as i32);
    let (flip, add) = adjust.flip_and_add();
    let (flip, add) = (_mm256_set1_epi8(flip as i8), _mm256_set1_epi8(add as i8));

    let blocks = &mut bytes.as_chunks_mut::<32>().0[..count.div_ceil(32)];
    assert!(packed.len() >= blocks.len() * 4 * bits + 16);
    for (nth, block) in blocks.iter_mut().enumerate() {
        // SAFETY: both loads end within 16 bytes of this block's end, which the assertion covers.
        let source = unsafe {
            let start = packed.as_ptr().add(nth * 4 * bits);
            _mm256_loadu2_m128i(start.add(2 * bits).cast(), start.cast())
        };
        let entries = |pairs| _mm256_srl_epi16(_mm256_mullo_epi16(_mm256_shuffle_epi8(source, pairs), lifts), lowering);
        *block =
            cast(_mm256_add_epi8(_mm256_xor_si256(_mm256_packus_epi16(entries(first), entries(second)), flip), add));
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn pack(bytes: &[u8], bits: usize, packed: &mut [u8]) {
    if bits == 8 {
        return packed.copy_from_slice(&bytes[..packed.len()]);
    }
    let compact = _mm256_broadcastsi128_si256(cast(PACKINGS[bits - 4].compact));
    let join_bytes = _mm256_set1_epi16((1u16 | 1 << (8 + bits)) as i16);
    let join_pairs = _mm256_set1_epi32(1 | 1 << (16 + 2 * bits));
    let join_fours = _mm256_set1_epi64x(4 * bits as i64);

    // Each store spills over into the next block, so the plain loop finishes the row.
    let (mut read, mut written) = (0, 0);
    while written + 2 * bits + 16 <= packed.len() {
        let entries: __m256i = bytemuck::pod_read_unaligned(&bytes[read..read + 32]);
        let fours = _mm256_madd_epi16(_mm256_maddubs_epi16(join_bytes, entries), join_pairs);
        let low = _mm256_blend_epi32::<0xAA>(fours, _mm256_setzero_si256());
        let eights = _mm256_or_si256(low, _mm256_sllv_epi64(_mm256_srli_epi64::<32>(fours), join_fours));
        for half in cast::<_, [[u8; 16]; 2]>(_mm256_shuffle_epi8(eights, compact)) {
            packed[written..written + 16].copy_from_slice(&half);
            written += 2 * bits;
        }
        read += 32;
    }
    plain::pack(&bytes[read..], bits, &mut packed[written..]);
}

#[target_feature(enable = "avx2")]
pub(super) fn raise_shuffled(best: &mut [u8], shuffle: &Shuffle, source: &[u8]) {
    for step in shuffle.steps_within(best, source) {
        // SAFETY: `steps_within` has checked both windows of every step.
        unsafe {
            let target = best.as_mut_ptr().add(step.target as usize);
            let picked =
                _mm_shuffle_epi8(_mm_loadu_si128(source.as_ptr().add(step.source as usize).cast()), cast(step.picks));
            _mm_storeu_si128(target.cast(), _mm_max_epu8(_mm_loadu_si128(target.cast()), picked));
        }
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn transpose(from: &[u8], from_stride: usize, to: &mut [u8], to_stride: usize) {
    assert!(from.len() >= (TILE - 1) * from_stride + TILE && to.len() >= (TILE - 1) * to_stride + TILE);
    for column in (0..TILE).step_by(16) {
        for row in (0..TILE).step_by(32) {
            let mut lines = [_mm256_setzero_si256(); 16];
            for (nth, line) in lines.iter_mut().enumerate() {
                // SAFETY: both loads are within the tile, which the assertion covers.
                *line = unsafe {
                    let start = from.as_ptr().add((row + nth) * from_stride + column);
                    _mm256_loadu2_m128i(start.add(16 * from_stride).cast(), start.cast())
                };
            }
            // Four perfect shuffles swap the four bits of a byte's row with those of its column.
            for _ in 0..4 {
                let before = lines;
                for nth in 0..8 {
                    lines[2 * nth] = _mm256_unpacklo_epi8(before[nth], before[nth + 8]);
                    lines[2 * nth + 1] = _mm256_unpackhi_epi8(before[nth], before[nth + 8]);
                }
            }
            for (nth, line) in lines.into_iter().enumerate() {
                // SAFETY: the store is within the tile, which the assertion covers.
                unsafe { _mm256_storeu_si256(to.as_mut_ptr().add((column + nth) * to_stride + row).cast(), line) };
            }
        }
    }
}

/// Each half of a register holds one row. A shuffle gives zero for a negative index, which drops the moves that land
/// elsewhere.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn features(rows: [u128; 2], width: u8) -> RowFeatures {
    let (zero, one, cap) = (_mm256_setzero_si256(), _mm256_set1_epi8(1), _mm256_set1_epi8(FEATURE_CAP as i8));
    let lanes = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    let (last_lane, ring) = (_mm256_set1_epi8(width as i8 - 1), _mm256_set1_epi8(2 * width as i8 + 1));

    let own = _mm256_min_epu8(cast(rows), cap);
    let facing = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0x4E>(own), _mm256_sub_epi8(last_lane, lanes));
    let facing_after_lap = _mm256_add_epi8(facing, one);
    let empty = _mm256_cmpeq_epi8(own, zero);

    let landing = _mm256_sub_epi8(lanes, own);
    let direct = _mm256_shuffle_epi8(_mm256_and_si256(facing, empty), _mm256_or_si256(landing, empty));
    let landing = _mm256_add_epi8(landing, ring);
    let elsewhere = _mm256_or_si256(_mm256_cmpgt_epi8(landing, last_lane), _mm256_cmpgt_epi8(own, ring));
    let round = _mm256_shuffle_epi8(_mm256_and_si256(facing_after_lap, empty), _mm256_or_si256(landing, elsewhere));
    let full_circle = _mm256_and_si256(facing_after_lap, _mm256_cmpeq_epi8(own, ring));

    let mut most = _mm256_min_epu8(_mm256_max_epu8(_mm256_max_epu8(direct, round), full_circle), cap);
    most = _mm256_max_epu8(most, _mm256_bsrli_epi128::<8>(most));
    most = _mm256_max_epu8(most, _mm256_bsrli_epi128::<4>(most));
    most = _mm256_max_epu8(most, _mm256_bsrli_epi128::<2>(most));
    most = _mm256_max_epu8(most, _mm256_bsrli_epi128::<1>(most));
    RowFeatures {
        pits: cast(own),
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
    let fold = |a, b| _mm256_add_epi32(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
    let (front, back) = (fold(sums[0], sums[1]), fold(sums[2], sums[2]));
    let halves = _mm256_add_epi32(_mm256_unpacklo_epi64(front, back), _mm256_unpackhi_epi64(front, back));
    let [first, second, third, _] =
        cast(_mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256::<1>(halves)));
    [first, second, third]
}
