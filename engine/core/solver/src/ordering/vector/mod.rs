//! The inner loops of the ordering network: in AVX-512, in AVX2, in 128-bit vectors, and in plain Rust.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod plain;
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
mod simd128;
#[cfg(test)]
mod tests;

use sower_platform::{Cpu, dispatch};

/// The neurons in the network's hidden layer.
pub const HIDDEN: usize = 64;

/// A weight for each of them.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Neurons(pub(crate) [i16; HIDDEN]);

/// The most that a [`RowFeatures`] counts in a pit.
const FEATURE_CAP: u8 = 31;

/// Two rows as the network sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowFeatures {
    /// The stones in each lane, up to [`FEATURE_CAP`].
    pub(crate) pits: [[u8; 16]; 2],
    /// The most of those that each row could capture with its next move.
    pub(crate) threats: [u8; 2],
}

#[inline(always)]
pub(crate) fn features(cpu: Cpu, rows: [u128; 2], width: u8) -> RowFeatures {
    dispatch!(cpu, features(rows, width))
}

/// Adds up `rows`, counts the negative sums as zero, and gives their dot product with each of `outputs`.
#[inline(always)]
pub(crate) fn propagate(cpu: Cpu, rows: &[&Neurons], outputs: &[Neurons; 3]) -> [i32; 3] {
    dispatch!(cpu, propagate(rows, outputs))
}
