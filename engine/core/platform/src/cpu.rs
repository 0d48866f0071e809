//! The one detection of the processor, and the choice of code that follows from it.
#![cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "a call to code for newer instructions"))]

/// Proof of which vector instructions may be used: only detection makes one that allows any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(Instructions);

/// Each includes those before it that its kind of processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Instructions {
    Plain,
    /// NEON on Arm, and SIMD in WebAssembly. Every such processor has them.
    Simd128,
    /// AVX2 together with BMI1, BMI2 and LZCNT, which came with it.
    Avx2,
    /// AVX-512 together with its extensions BW, DQ, VL, VBMI and VNNI, as Ice Lake and Zen 4 have it.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only x86 detects it"))]
    Avx512,
}

impl Cpu {
    pub const PLAIN: Self = Self(Instructions::Plain);

    /// The best that this processor has. On x86, `SOWER_INSTRUCTIONS` may hold it to `avx2` or `plain`.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use is_x86_feature_detected as has;
            static MOST: std::sync::LazyLock<Instructions> =
                std::sync::LazyLock::new(|| match std::env::var("SOWER_INSTRUCTIONS").as_deref() {
                    Ok("plain") => Instructions::Plain,
                    Ok("avx2") => Instructions::Avx2,
                    _ => Instructions::Avx512,
                });
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") {
                let has_avx512 = has!("avx512bw")
                    && has!("avx512dq")
                    && has!("avx512vl")
                    && has!("avx512vbmi")
                    && has!("avx512vnni");
                return Self(MOST.min(if has_avx512 { Instructions::Avx512 } else { Instructions::Avx2 }));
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

    /// Runs `work` compiled for the best instructions, as far as it is inlined. The `Cpu` that it is given is a
    /// constant there, so its choices cost nothing.
    #[inline]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        #[inline(never)]
        fn run_as<T, const HAS_SIMD128: bool>(work: impl FnOnce(Cpu) -> T) -> T {
            work(if HAS_SIMD128 { Cpu(Instructions::Simd128) } else { Cpu::PLAIN })
        }

        #[cfg(target_arch = "x86_64")]
        if self.has_avx512() {
            #[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vnni,bmi1,bmi2,lzcnt")]
            fn run_avx512<T>(work: impl FnOnce(Cpu) -> T) -> T {
                work(Cpu(Instructions::Avx512))
            }
            // SAFETY: a `Cpu` has these instructions only if they were detected.
            return unsafe { run_avx512(work) };
        } else if self.has_avx2() {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
            fn run_avx2<T>(work: impl FnOnce(Cpu) -> T) -> T {
                work(Cpu(Instructions::Avx2))
            }
            // SAFETY: a `Cpu` has these instructions only if they were detected.
            return unsafe { run_avx2(work) };
        }
        #[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
        if self.has_simd128() {
            return run_as::<T, true>(work);
        }
        run_as::<T, false>(work)
    }
}

/// Calls the fastest version of a loop that `$cpu` can run, from the caller's modules `avx512`, `avx2`, `simd128` and
/// `plain`.
#[macro_export]
macro_rules! dispatch {
    ($cpu:ident, $name:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if $cpu.has_avx512() {
            // SAFETY: a `Cpu` has these instructions only if they were detected.
            return unsafe { avx512::$name($($argument),*) };
        } else if $cpu.has_avx2() {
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

/// Tells the compiler that the branch which calls it is seldom taken.
#[cold]
#[inline]
pub fn unlikely() {}

#[cfg(target_arch = "aarch64")]
#[test]
fn arm_uses_neon_and_can_be_held_against_the_plain_code() {
    assert!(Cpu::available().map(Cpu::has_simd128).eq([true, false]));
}
