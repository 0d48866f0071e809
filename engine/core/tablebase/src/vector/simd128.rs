//! The loops in 128-bit vectors, which the `wide` crate compiles to NEON on Arm and to SIMD in WebAssembly.

use bytemuck::{cast, pod_read_unaligned};
use wide::{u8x16, u16x8, u32x4, u64x2};

use super::packing::PACKINGS;
use super::shuffle::Shuffle;
use super::{Adjust, TILE, plain};

#[inline(always)]
fn load(bytes: &[u8], start: usize) -> u8x16 {
    pod_read_unaligned(&bytes[start..start + 16])
}

#[inline(always)]
fn store(bytes: &mut [u8], start: usize, vector: u8x16) {
    bytes[start..start + 16].copy_from_slice(vector.as_array());
}

pub(super) fn unpack(packed: &[u8], bits: usize, count: usize, adjust: Adjust, bytes: &mut [u8]) {
    let packing = &PACKINGS[bits - 4];
    let (first, lifts) = (u8x16::new(packing.pairs), u16x8::new(packing.lifts));
    let second = first + u8x16::splat(bits as u8);
    let (flip, add) = adjust.flip_and_add();
    for (nth, block) in bytes.as_chunks_mut::<16>().0[..count.div_ceil(16)].iter_mut().enumerate() {
        let source = load(packed, nth * 2 * bits);
        let entries = |pairs| cast((cast::<_, u16x8>(source.shuffle_zeroing(pairs)) * lifts) >> (16 - bits as u32));
        let entries = u8x16::narrow_i16x8(entries(first), entries(second));
        *block = ((entries ^ u8x16::splat(flip)) + u8x16::splat(add)).to_array();
    }
}

pub(super) fn pack(bytes: &[u8], bits: usize, packed: &mut [u8]) {
    let (compact, shift) = (u8x16::new(PACKINGS[bits - 4].compact), bits as u32);
    // Each store spills over into the next block, so the plain loop finishes the row.
    let (mut read, mut written) = (0, 0);
    while written + 16 <= packed.len() {
        let ones: u16x8 = cast(load(bytes, read));
        let twos: u32x4 = cast((ones & u16x8::splat(0xFF)) | ((ones >> 8) << shift));
        let fours: u64x2 = cast((twos & u32x4::splat(0xFFFF)) | ((twos >> 16) << (2 * shift)));
        let eights: u8x16 = cast((fours & u64x2::splat(0xFFFF_FFFF)) | ((fours >> 32) << (4 * shift)));
        store(packed, written, eights.shuffle_zeroing(compact));
        (read, written) = (read + 16, written + 2 * bits);
    }
    plain::pack(&bytes[read..], bits, &mut packed[written..]);
}

pub(super) fn raise_shuffled(best: &mut [u8], shuffle: &Shuffle, source: &[u8]) {
    for (step, picks) in shuffle.steps_within::<16>(best, source) {
        // SAFETY: `steps_within` has checked both windows of every step.
        unsafe {
            let target = best.as_mut_ptr().add(step.target as usize).cast::<[u8; 16]>();
            let window = u8x16::new(*source.as_ptr().add(step.source as usize).cast());
            *target = u8x16::new(*target).max(window.shuffle_zeroing(u8x16::new(*picks))).to_array();
        }
    }
}

pub(super) fn transpose(from: &[u8], from_stride: usize, to: &mut [u8], to_stride: usize) {
    for column in (0..TILE).step_by(16) {
        for row in (0..TILE).step_by(16) {
            let mut lines: [u8x16; 16] = std::array::from_fn(|nth| load(from, (row + nth) * from_stride + column));
            // Four perfect shuffles swap the four bits of a byte's row with those of its column.
            for _ in 0..4 {
                let before = lines;
                for nth in 0..8 {
                    lines[2 * nth] = u8x16::unpack_low(before[nth], before[nth + 8]);
                    lines[2 * nth + 1] = u8x16::unpack_high(before[nth], before[nth + 8]);
                }
            }
            for (nth, line) in lines.into_iter().enumerate() {
                store(to, (column + nth) * to_stride + row, line);
            }
        }
    }
}
