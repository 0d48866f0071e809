//! The one detection of the processor. The playing search and the trainers use it too.

/// Proof of which vector instructions may be used: only detection makes one that allows any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(pub(crate) Instructions);

/// Each includes those before it that its kind of processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Instructions {
    Plain,
    /// NEON on Arm, and SIMD in WebAssembly. Every such processor has them.
    Simd128,
    /// With BMI1, BMI2 and LZCNT, which came with it.
    Avx2,
    /// With BW, DQ and VL.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only x86 detects it"))]
    Avx512,
}

impl Cpu {
    pub const PLAIN: Self = Self(Instructions::Plain);

    /// The best that this processor has.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") {
                return Self(if has!("avx512bw") && has!("avx512dq") && has!("avx512vl") {
                    Instructions::Avx512
                } else {
                    Instructions::Avx2
                });
            }
        }
        if cfg!(any(target_arch = "aarch64", target_arch = "wasm32")) {
            Self(Instructions::Simd128)
        } else {
            Self::PLAIN
        }
    }

    /// All that this processor can run, fastest first, so that a test can hold them against each other.
    pub fn available() -> impl Iterator<Item = Self> {
        let best = Self::detect().0;
        let lesser = [Instructions::Avx2, Instructions::Plain].into_iter().filter(move |&lesser| lesser < best);
        [best].into_iter().chain(lesser).map(Self)
    }

    /// In WebAssembly it is a constant, which leaves the plain code out of the download.
    #[inline]
    pub const fn has_simd128(self) -> bool {
        cfg!(target_arch = "wasm32") || matches!(self.0, Instructions::Simd128)
    }

    #[inline]
    pub const fn has_avx2(self) -> bool {
        matches!(self.0, Instructions::Avx2 | Instructions::Avx512)
    }

    #[inline]
    pub const fn has_avx512(self) -> bool {
        matches!(self.0, Instructions::Avx512)
    }
}

/// Tells the compiler that the branch which calls it is seldom taken.
#[cold]
#[inline]
pub(crate) fn unlikely() {}

#[cfg(target_arch = "aarch64")]
#[test]
fn arm_uses_neon_and_can_be_held_against_the_plain_code() {
    assert!(Cpu::available().map(Cpu::has_simd128).eq([true, false]));
}
