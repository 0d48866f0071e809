//! The inner loops of tablebase building and of the network: in AVX2, in 128-bit vectors, and in plain Rust.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
mod packing;
mod plain;
mod shuffle;
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
mod simd128;
#[cfg(test)]
mod tests;

pub(crate) use shuffle::Shuffle;

use crate::Cpu;

/// The bytes that a buffer must have beyond its contents, because vector code works in whole registers.
pub(crate) const SLACK: usize = 64;
/// The side of the square that [`Cpu::transpose`] turns over.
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

/// Calls the fastest version of a loop that `$cpu` can run.
macro_rules! dispatch {
    ($cpu:ident.$name:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if $cpu.has_avx2() {
            // SAFETY: a `Cpu` has these instructions only if they were detected.
            return unsafe { avx2::$name($($argument),*) };
        }
        #[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
        if $cpu.has_simd128() {
            return simd128::$name($($argument),*);
        }
        plain::$name($($argument),*)
    }};
}

impl Cpu {
    /// Runs `work` compiled for the best instructions, as far as it is inlined. The `Cpu` that it is given is a
    /// constant there, so its choices cost nothing.
    #[inline]
    pub(crate) fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        dispatch!(self.run(work))
    }

    /// Reads `count` entries of 4 to 8 `bits` into a byte each. Both buffers need their slack.
    pub(crate) fn unpack(self, packed: &[u8], bits: usize, count: usize, adjust: Adjust, bytes: &mut [u8]) {
        dispatch!(self.unpack(packed, bits, count, adjust, bytes));
    }

    /// Fills `packed` with entries of 4 to 8 `bits`, eight to every `bits` bytes.
    pub(crate) fn pack(self, bytes: &[u8], bits: usize, packed: &mut [u8]) {
        dispatch!(self.pack(bytes, bits, packed));
    }

    /// Raises each of `best` to the source that `shuffle` names for it. Both buffers need their slack.
    pub(crate) fn raise_shuffled(self, best: &mut [u8], shuffle: &Shuffle, source: &[u8]) {
        dispatch!(self.raise_shuffled(best, shuffle, source));
    }

    /// Raises each of `best` to its fellow in `source`.
    pub(crate) fn raise(self, best: &mut [u8], source: &[u8]) {
        self.run(|_| best.iter_mut().zip(source).for_each(|(best, &other)| *best = other.max(*best)));
    }

    #[inline(always)]
    pub(crate) fn features(self, rows: [u128; 2], width: u8) -> RowFeatures {
        dispatch!(self.features(rows, width))
    }

    /// Adds up `rows`, counts the negative sums as zero, and gives their dot product with each of `outputs`.
    #[inline(always)]
    pub(crate) fn propagate(self, rows: &[&Neurons], outputs: &[Neurons; 3]) -> [i32; 3] {
        dispatch!(self.propagate(rows, outputs))
    }

    /// Turns over one tile, between matrices whose rows are the given strides apart.
    pub(crate) fn transpose(self, from: &[u8], from_stride: usize, to: &mut [u8], to_stride: usize) {
        dispatch!(self.transpose(from, from_stride, to, to_stride));
    }
}
