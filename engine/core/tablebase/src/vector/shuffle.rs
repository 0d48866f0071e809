use sower_platform::Cpu;

/// Marks a byte of a step that takes nothing.
pub(super) const SKIP: u8 = 0x80;

/// The neighbouring targets that one instruction serves, and the neighbouring sources that it can reach.
pub(super) const NARROW: [usize; 2] = [16, 16];
pub(super) const WIDE: [usize; 2] = [64, 128];

/// Where a step's window of targets and its window of sources begin.
#[derive(Clone, Copy)]
pub(super) struct Windows {
    pub(super) target: u32,
    pub(super) source: u32,
}

/// A fixed set of (target, source) pairs, compiled into byte shuffles. Moves map neighbouring rows to neighbouring
/// rows, so a step usually serves several pairs.
pub(crate) struct Shuffle {
    shape: [usize; 2],
    windows: Vec<Windows>,
    /// For each target of each step, the place of its source in the window, or [`SKIP`].
    picks: Vec<u8>,
    target_span: usize,
    source_span: usize,
}

impl Shuffle {
    /// `pairs` come in order of target. A target may have any number of sources.
    pub(crate) fn new(cpu: Cpu, pairs: impl Iterator<Item = (u32, u32)>) -> Self {
        let shape @ [targets, sources] = if cpu.has_avx512() { WIDE } else { NARROW };
        // Steps for one window of targets go to different rounds, so that none waits for the store before it.
        let mut rounds: Vec<(Vec<Windows>, Vec<u8>)> = Vec::new();
        let (mut pairs, mut window) = (pairs.peekable(), Vec::new());
        while let Some(&(first, _)) = pairs.peek() {
            let target = first - first % targets as u32;
            while let Some((to, from)) = pairs.next_if(|&(to, _)| to - target < targets as u32) {
                window.push((from, (to - target) as usize));
            }
            for round in 0.. {
                let Some(source) = window.iter().map(|&(from, _)| from).min() else { break };
                rounds.resize_with(rounds.len().max(round + 1), Default::default);
                let mut picks = [SKIP; WIDE[0]];
                window.retain(|&(from, to)| {
                    let fits = picks[to] == SKIP && from - source < sources as u32;
                    if fits {
                        picks[to] = (from - source) as u8;
                    }
                    !fits
                });
                rounds[round].0.push(Windows { target, source });
                rounds[round].1.extend(&picks[..targets]);
            }
        }
        let (windows, picks): (Vec<_>, Vec<_>) = rounds.into_iter().unzip();
        let (windows, picks) = (windows.concat(), picks.concat());
        let end =
            |start: fn(&Windows) -> u32, size| windows.iter().map(start).max().map_or(0, |last| last as usize + size);
        let (target_span, source_span) = (end(|step| step.target, targets), end(|step| step.source, sources));
        Self { shape, windows, picks, target_span, source_span }
    }

    /// No source beyond so many is read.
    pub(crate) fn source_span(&self) -> usize {
        self.source_span
    }

    /// The steps, each of which is sure to lie within both buffers. It must have been compiled for so many `TARGETS`.
    #[inline]
    pub(super) fn steps_within<const TARGETS: usize>(
        &self,
        targets: &[u8],
        sources: &[u8],
    ) -> impl Iterator<Item = (&Windows, &[u8; TARGETS])> + use<'_, TARGETS> {
        assert!(self.shape[0] == TARGETS && self.target_span <= targets.len() && self.source_span <= sources.len());
        self.windows.iter().zip(self.picks.as_chunks().0)
    }
}
