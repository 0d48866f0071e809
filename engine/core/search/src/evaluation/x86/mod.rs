//! The plain kernel over again, in vector instructions.

#![expect(unsafe_code, reason = "vector instructions, chosen at run time")]

mod inputs;

use sower_platform::Cpu;

use super::inputs::Inputs;
use super::layers::{self, Neurons, Sums};
use super::weights::{BLOCK, Dense, Fan, Weights, scale};
use crate::board::{Board, PackedRules};

/// Proof that this processor has AVX2, and perhaps AVX-512.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vectors {
    has_avx512: bool,
}

impl Vectors {
    #[inline]
    pub(super) fn of(cpu: Cpu) -> Option<Self> {
        cpu.has_avx2().then_some(Self { has_avx512: cpu.has_avx512() })
    }

    #[inline]
    pub(super) fn heads<G: PackedRules>(
        self,
        network: (&Inputs, &Weights),
        rules: &G,
        board: &Board<G::Row>,
        neurons: &mut Neurons,
    ) -> [i32; 2] {
        let heads = if self.has_avx512 { avx512::heads } else { avx2::heads };
        // SAFETY: `self` exists, so its instructions were detected.
        unsafe { heads(network, rules, board, neurons) }
    }

    #[inline]
    pub(super) fn policy(self, weights: &Weights, neurons: &Neurons) -> Sums {
        let policy = if self.has_avx512 { avx512::policy } else { avx2::policy };
        // SAFETY: `self` exists, so its instructions were detected.
        unsafe { policy(weights, neurons) }
    }
}

/// A module with the kernel for one width of vector. `$half` is a vector half as wide.
macro_rules! kernel {
    ($name:ident, $feature:literal, $vector:ident, $half:ident, $widen:ident, $splat16:ident, $splat32:ident,
     $add16:ident, $add32:ident, $min16:ident, $max16:ident, $multiply_pairs:ident) => {
        mod $name {
            use std::arch::x86_64::{
                $add16, $add32, $half, $max16, $min16, $multiply_pairs, $splat16, $splat32, $vector, $widen,
            };

            use bytemuck::must_cast as cast;

            use super::{BLOCK, Board, Dense, Fan, Inputs, Neurons, PackedRules, Sums, Weights};
            use super::{inputs, layers, scale};

            const PER_BLOCK: usize = size_of::<[i16; BLOCK]>() / size_of::<$vector>();
            const PER_SUMS: usize = size_of::<Sums>() / size_of::<$vector>();

            #[target_feature(enable = $feature)]
            pub(super) fn heads<G: PackedRules>(
                network: (&Inputs, &Weights),
                rules: &G,
                board: &Board<G::Row>,
                neurons: &mut Neurons,
            ) -> [i32; 2] {
                let features = inputs::features(network.0, rules, board);
                layers::heads(
                    network.1,
                    features.as_slice(),
                    neurons,
                    |fans, features| first(fans, features),
                    |weights, neurons, sums| dense(weights, neurons, sums),
                )
            }

            #[target_feature(enable = $feature)]
            pub(super) fn policy(weights: &Weights, neurons: &Neurons) -> Sums {
                layers::policy(weights, neurons, |weights, neurons, sums| dense(weights, neurons, sums))
            }

            #[inline]
            #[target_feature(enable = $feature)]
            fn first(fans: &[Fan], features: &[u16]) -> [i16; BLOCK] {
                let mut sums = [$splat16(0); PER_BLOCK];
                for &feature in features {
                    let fan: [$half; PER_BLOCK] = cast(fans[usize::from(feature)].0);
                    for (sum, weights) in sums.iter_mut().zip(fan) {
                        *sum = $add16(*sum, $widen(weights));
                    }
                }
                for sum in &mut sums {
                    *sum = $min16($max16(*sum, $splat16(0)), $splat16(scale::CEILING as i16));
                }
                cast(sums)
            }

            #[inline]
            #[target_feature(enable = $feature)]
            fn dense(dense: &Dense, neurons: &[i16; BLOCK], sums: Sums) -> Sums {
                let mut sums: [$vector; PER_SUMS] = cast(sums);
                for (&pair, &weights) in neurons.as_chunks::<2>().0.iter().zip(&dense.0) {
                    for (sum, weights) in sums.iter_mut().zip(cast::<_, [$vector; PER_SUMS]>(weights)) {
                        *sum = $add32(*sum, $multiply_pairs($splat32(cast(pair)), weights));
                    }
                }
                cast(sums)
            }
        }
    };
}

kernel! {
    avx2, "avx2", __m256i, __m128i, _mm256_cvtepi8_epi16, _mm256_set1_epi16, _mm256_set1_epi32,
    _mm256_add_epi16, _mm256_add_epi32, _mm256_min_epi16, _mm256_max_epi16, _mm256_madd_epi16
}
kernel! {
    avx512, "avx512bw", __m512i, __m256i, _mm512_cvtepi8_epi16, _mm512_set1_epi16, _mm512_set1_epi32,
    _mm512_add_epi16, _mm512_add_epi32, _mm512_min_epi16, _mm512_max_epi16, _mm512_madd_epi16
}
