#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::{cast, pod_read_unaligned};

use super::Adjust;
/// It waits for memory, and gains nothing from wider registers.
pub(super) use super::avx2::transpose;
use super::shuffle::Shuffle;

/// For each entry size, how 64 entries lie in their packed bytes and in eight words that hold eight entries each.
struct Packing {
    /// The packed byte for each byte of the words.
    spread: [u8; 64],
    /// The byte of the words for each packed byte.
    compact: [u8; 64],
    /// The bit of its word at which each entry starts.
    starts: [u8; 64],
}

static PACKINGS: [Packing; 5] = [packing(4), packing(5), packing(6), packing(7), packing(8)];

const fn packing(bits: usize) -> Packing {
    let mut packing = Packing { spread: [0; 64], compact: [0; 64], starts: [0; 64] };
    let mut byte = 0;
    while byte < 64 {
        packing.spread[byte] = (byte / 8 * bits + byte % 8) as u8;
        packing.compact[byte] = (byte / bits * 8 + byte % bits) as u8;
        packing.starts[byte] = (byte % 8 * bits) as u8;
        byte += 1;
    }
    packing
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
pub(super) fn unpack(packed: &[u8], bits: usize, count: usize, adjust: Adjust, bytes: &mut [u8]) {
    let Packing { spread, starts, .. } = PACKINGS[bits - 4];
    let (flip, add) = adjust.flip_and_add();
    let (mask, flip, add) =
        (_mm512_set1_epi8((u8::MAX >> (8 - bits)) as i8), _mm512_set1_epi8(flip as i8), _mm512_set1_epi8(add as i8));
    for (nth, block) in bytes.as_chunks_mut::<64>().0[..count.div_ceil(64)].iter_mut().enumerate() {
        let words = _mm512_permutexvar_epi8(cast(spread), pod_read_unaligned(&packed[8 * bits * nth..][..64]));
        let entries = _mm512_and_si512(_mm512_multishift_epi64_epi8(cast(starts), words), mask);
        *block = cast(_mm512_add_epi8(_mm512_xor_si512(entries, flip), add));
    }
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
pub(super) fn pack(bytes: &[u8], bits: usize, packed: &mut [u8]) {
    if bits == 8 {
        return packed.copy_from_slice(&bytes[..packed.len()]);
    }
    let join_bytes = _mm512_set1_epi16((1u16 | 1 << (8 + bits)) as i16);
    let join_pairs = _mm512_set1_epi32(1 | 1 << (16 + 2 * bits));
    let join_fours = _mm512_set1_epi64(4 * bits as i64);
    let first = |count: usize| u64::MAX >> (64 - count);
    let (mut packed, mut bytes) = (packed, bytes);
    while let Some(block) = packed.split_off_mut(..packed.len().min(8 * bits)).filter(|block| !block.is_empty()) {
        let Some(entries) = bytes.split_off(..bytes.len().min(64)).filter(|entries| !entries.is_empty()) else { break };
        // SAFETY: the mask covers only the bytes of `entries`.
        let entries = unsafe { _mm512_maskz_loadu_epi8(first(entries.len()), entries.as_ptr().cast()) };
        let fours = _mm512_madd_epi16(_mm512_maddubs_epi16(join_bytes, entries), join_pairs);
        let high = _mm512_sllv_epi64(_mm512_srli_epi64::<32>(fours), join_fours);
        let words = _mm512_or_si512(_mm512_maskz_mov_epi32(0x5555, fours), high);
        let compacted = _mm512_permutexvar_epi8(cast(PACKINGS[bits - 4].compact), words);
        // SAFETY: the mask covers only the bytes of `block`.
        unsafe { _mm512_mask_storeu_epi8(block.as_mut_ptr().cast(), first(block.len()), compacted) };
    }
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
pub(super) fn raise_shuffled(best: &mut [u8], shuffle: &Shuffle, source: &[u8]) {
    for (step, &picks) in shuffle.steps_within::<64>(best, source) {
        let picks: __m512i = cast(picks);
        // SAFETY: `steps_within` has checked both windows of every step.
        unsafe {
            let (target, source) =
                (best.as_mut_ptr().add(step.target as usize), source.as_ptr().add(step.source as usize));
            let picked = _mm512_permutex2var_epi8(
                _mm512_loadu_si512(source.cast()),
                picks,
                _mm512_loadu_si512(source.add(64).cast()),
            );
            let before = _mm512_loadu_si512(target.cast());
            _mm512_storeu_si512(
                target.cast(),
                _mm512_mask_max_epu8(before, !_mm512_movepi8_mask(picks), before, picked),
            );
        }
    }
}
