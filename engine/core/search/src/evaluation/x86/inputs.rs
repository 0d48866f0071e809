//! The plain inputs over again, in AVX2.

#[allow(clippy::wildcard_imports, reason = "nearly every line names another instruction")]
use std::arch::x86_64::*;

use bytemuck::must_cast as cast;

use crate::board::{Board, PackedRow, PackedRules};
use crate::evaluation::inputs::{Features, Inputs, MOST_PREY, Threat, has_threats};

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn features<G: PackedRules>(inputs: &Inputs, rules: &G, board: &Board<G::Row>) -> Features {
    let (own, other) = (lanes(&board.mover), lanes(&board.opponent));
    let pits = [cast(pit_inputs(inputs, own, 0)), cast(pit_inputs(inputs, other, 1))];
    let threats = if has_threats(rules) { threats(inputs, own, other) } else { [Threat::default(); 2] };
    inputs.assemble(rules, board, &pits, threats)
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes<R: PackedRow>(row: &R) -> __m256i {
    match row.words().next() {
        Some(bytes) if R::WORDS == 1 => _mm256_cvtepu8_epi16(_mm_cvtsi64_si128(bytes.cast_signed())),
        _ => cast(row.lanes()),
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn pit_inputs(inputs: &Inputs, mut row: __m256i, side: usize) -> __m256i {
    let (most, lap) = (_mm256_set1_epi16(inputs.counts as i16 - 1), _mm256_set1_epi16(inputs.lap as i16));
    loop {
        row = _mm256_sub_epi16(row, _mm256_and_si256(_mm256_cmpgt_epi16(row, most), lap));
        if _mm256_movemask_epi8(_mm256_cmpgt_epi16(row, most)) == 0 {
            return _mm256_add_epi16(row, cast(inputs.starts[side]));
        }
    }
}

/// Works on a byte a pit, with the mover's row in the low half of each vector and the other side's in the high half.
#[inline]
#[target_feature(enable = "avx2")]
fn threats(inputs: &Inputs, own: __m256i, other: __m256i) -> [Threat; 2] {
    const PITS: [[u8; 16]; 2] = [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]; 2];
    let all = |byte: usize| _mm256_set1_epi8(byte as i8);
    let at_most = |a, b| _mm256_cmpeq_epi8(_mm256_min_epu8(a, b), a);
    let (pits, zero, lap, last_pit) = (cast(PITS), all(0), all(inputs.lap), all(inputs.width - 1));

    let stones = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(own, other));
    let end = _mm256_adds_epu8(stones, pits);
    let comes_round = at_most(lap, end);
    let landing = _mm256_sub_epi8(end, _mm256_and_si256(comes_round, lap));
    let lands_at_home = _mm256_and_si256(at_most(stones, lap), at_most(landing, last_pit));
    let finds_empty = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(stones, landing), zero);
    let captures = _mm256_and_si256(lands_at_home, _mm256_or_si256(finds_empty, _mm256_cmpeq_epi8(stones, lap)));
    let captures = _mm256_andnot_si256(_mm256_cmpeq_epi8(stones, zero), captures);

    let facing_rows = _mm256_permute4x64_epi64::<0b01_00_11_10>(stones);
    let facing = _mm256_shuffle_epi8(facing_rows, _mm256_sub_epi8(last_pit, landing));
    let prey = _mm256_adds_epu8(facing, _mm256_and_si256(comes_round, all(1)));
    let prey = _mm256_and_si256(captures, _mm256_min_epu8(prey, all(MOST_PREY)));

    // The one instruction that searches a vector finds the least, so the keys are inverted.
    let keys = _mm256_max_epu16(_mm256_unpacklo_epi8(pits, prey), _mm256_unpackhi_epi8(pits, prey));
    let halves: [__m128i; 2] = cast(_mm256_xor_si256(keys, all(0xFF)));
    let best = |half| {
        let [pit, prey, ..] = (!_mm_cvtsi128_si32(_mm_minpos_epu16(half))).to_le_bytes();
        Threat { prey: prey.into(), pit: pit.into() }
    };
    [best(halves[0]), best(halves[1])]
}
