//! The inner loops of tablebase building: in AVX-512, in AVX2, in 128-bit vectors, and in plain Rust.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
mod packing;
mod plain;
mod shuffle;
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
mod simd128;
#[cfg(test)]
mod tests;

pub(crate) use shuffle::Shuffle;

use sower_platform::{Cpu, dispatch};

/// The bytes that a buffer must have beyond its contents, because vector code works in whole registers.
pub(crate) const SLACK: usize = 128;
/// The side of the square that [`transpose`] turns over.
pub(crate) const TILE: usize = 64;

/// What is done to each entry as it is unpacked.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Adjust {
    Add(u8),
    SubtractFrom(u8),
}

impl Adjust {
    /// `(x ^ flip) + add`, as both are one sum in two's complement.
    fn flip_and_add(self) -> (u8, u8) {
        match self {
            Self::Add(term) => (0, term),
            Self::SubtractFrom(total) => (u8::MAX, total.wrapping_add(1)),
        }
    }
}

/// Reads `count` entries of 4 to 8 `bits` into a byte each. Both buffers need their slack.
pub(crate) fn unpack(cpu: Cpu, packed: &[u8], bits: usize, count: usize, adjust: Adjust, bytes: &mut [u8]) {
    dispatch!(cpu, unpack(packed, bits, count, adjust, bytes));
}

/// Fills `packed` with entries of 4 to 8 `bits`, eight to every `bits` bytes.
pub(crate) fn pack(cpu: Cpu, bytes: &[u8], bits: usize, packed: &mut [u8]) {
    dispatch!(cpu, pack(bytes, bits, packed));
}

/// Raises each of `best` to the source that `shuffle` names for it. Both buffers need their slack.
pub(crate) fn raise_shuffled(cpu: Cpu, best: &mut [u8], shuffle: &Shuffle, source: &[u8]) {
    dispatch!(cpu, raise_shuffled(best, shuffle, source));
}

/// Raises each of `best` to its fellow in `source`.
pub(crate) fn raise(cpu: Cpu, best: &mut [u8], source: &[u8]) {
    cpu.run(|_| best.iter_mut().zip(source).for_each(|(best, &other)| *best = other.max(*best)));
}

/// Turns over one tile, between matrices whose rows are the given strides apart.
pub(crate) fn transpose(cpu: Cpu, from: &[u8], from_stride: usize, to: &mut [u8], to_stride: usize) {
    dispatch!(cpu, transpose(from, from_stride, to, to_stride));
}
