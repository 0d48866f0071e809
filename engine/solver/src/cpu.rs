//! The one detection of the processor. The playing search and the trainers use it too.

/// Proof of which vector instructions may be used: only detection makes one that allows any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(pub(crate) Instructions);

/// Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Instructions {
    Plain,
    /// With BMI1, BMI2 and LZCNT, which came with it.
    Avx2,
    /// With BW, DQ and VL.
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
        Self::PLAIN
    }

    /// All that this processor can run, fastest first, so that a test can hold them against each other.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [Instructions::Avx512, Instructions::Avx2, Instructions::Plain];
        all.into_iter().filter(|&instructions| instructions <= Self::detect().0).map(Self)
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
