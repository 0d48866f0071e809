use crate::alpha_beta::Window;

/// How a score stands to the value that was searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    /// What a fail-soft search of `window` has shown by returning `score`.
    #[inline]
    pub(crate) fn of(score: i32, window: Window) -> Self {
        if score >= window.beta {
            Self::Lower
        } else if score <= window.alpha {
            Self::Upper
        } else {
            Self::Exact
        }
    }
}

/// What a search found at one position. It packs into a word that is never zero:
///
/// ```text
/// 63      40 39     28 27    22 21    8 7     4 3       2    1     0
/// | score   | stores  | age    | depth | pit   | unused | proven | bound |
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) score: i32,
    pub(crate) bound: Bound,
    /// The bound holds for the real end of the game, and not only at this depth.
    pub(crate) proven: bool,
    pub(crate) depth: i32,
    /// The best move found.
    pub(crate) pit: usize,
}

pub(super) const AGES: u64 = 64;
pub(super) const AGE_SHIFT: u32 = 22;
pub(super) const STORES_MASK: u64 = 0xFFF << STORES_SHIFT;
pub(super) const STORES_SHIFT: u32 = 28;

impl Entry {
    /// Whether the score answers a search of `window`.
    #[inline]
    pub(crate) fn settles(&self, window: Window) -> bool {
        match self.bound {
            Bound::Lower => self.score >= window.beta,
            Bound::Upper => self.score <= window.alpha,
            Bound::Exact => true,
        }
    }

    #[inline]
    pub(super) fn pack(self, age: u64) -> u64 {
        (self.score as u64) << 40
            | age << AGE_SHIFT
            | (self.depth as u64) << 8
            | (self.pit as u64) << 4
            | u64::from(self.proven) << 2
            | self.bound as u64
    }

    #[inline]
    pub(super) fn unpack(word: u64) -> Option<Self> {
        let bound = match word & 3 {
            0 => return None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        let (score, pit) = ((word as i64 >> 40) as i32, (word >> 4 & 0xF) as usize);
        Some(Self { score, bound, proven: word & 4 != 0, depth: depth_of(word), pit })
    }
}

#[inline]
fn depth_of(word: u64) -> i32 {
    (word >> 8 & 0x3FFF) as i32
}

/// The entry of least priority is the one replaced. Priority rises with depth, and falls with age.
#[inline]
pub(super) fn priority(word: u64, age: u64, depth_lost_per_search: i32) -> i32 {
    let searches_ago = age.wrapping_sub(word >> AGE_SHIFT) % AGES;
    if word == 0 { i32::MIN } else { depth_of(word) - depth_lost_per_search * searches_ago as i32 }
}
