#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::packing::PACKINGS;
use super::shuffle::Shuffle;
use super::{Adjust, TILE, plain};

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
    for (step, picks) in shuffle.steps_within::<16>(best, source) {
        // SAFETY: `steps_within` has checked both windows of every step.
        unsafe {
            let target = best.as_mut_ptr().add(step.target as usize);
            let picked =
                _mm_shuffle_epi8(_mm_loadu_si128(source.as_ptr().add(step.source as usize).cast()), cast(*picks));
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
