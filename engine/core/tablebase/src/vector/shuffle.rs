/// The bytes that one instruction rearranges.
pub(super) const WINDOW: usize = 16;
/// Marks a byte of a step that takes nothing.
pub(super) const SKIP: u8 = 0x80;

/// Sources for sixteen neighbouring targets, all within sixteen bytes.
#[derive(Clone, Copy)]
pub(super) struct ShuffleStep {
    pub(super) target: u32,
    pub(super) source: u32,
    pub(super) picks: [u8; WINDOW],
}

/// A fixed set of (target, source) pairs, compiled into byte shuffles. Moves map neighbouring rows to neighbouring
/// rows, so a step usually serves several pairs.
#[derive(Default)]
pub(crate) struct Shuffle {
    steps: Vec<ShuffleStep>,
    target_span: usize,
    source_span: usize,
}

impl Shuffle {
    /// `pairs` come in order of target. A target may have any number of sources.
    pub(crate) fn new(pairs: impl Iterator<Item = (u32, u32)>) -> Self {
        let mut shuffle = Self::default();
        // Steps for one window of targets go to different rounds, so that none waits for the store before it.
        let mut rounds = Vec::new();
        let mut window: Vec<(u32, u32)> = Vec::new();
        for (target, source) in pairs {
            if window.first().is_some_and(|&(_, first)| first / WINDOW as u32 != target / WINDOW as u32) {
                shuffle.compile(&mut window, &mut rounds);
            }
            window.push((source, target));
        }
        shuffle.compile(&mut window, &mut rounds);
        shuffle.steps = rounds.concat();
        shuffle
    }

    fn compile(&mut self, window: &mut Vec<(u32, u32)>, rounds: &mut Vec<Vec<ShuffleStep>>) {
        window.sort_unstable();
        let mut round = 0;
        while let Some(&(source, target)) = window.first() {
            let mut step = ShuffleStep { target: target - target % WINDOW as u32, source, picks: [SKIP; WINDOW] };
            window.retain(|&(source, target)| {
                let pick = &mut step.picks[target as usize % WINDOW];
                let fits = *pick == SKIP && source - step.source < WINDOW as u32;
                if fits {
                    *pick = (source - step.source) as u8;
                }
                !fits
            });
            self.target_span = self.target_span.max(step.target as usize + WINDOW);
            self.source_span = self.source_span.max(step.source as usize + WINDOW);
            rounds.resize_with(rounds.len().max(round + 1), Vec::new);
            rounds[round].push(step);
            round += 1;
        }
    }

    /// No source beyond so many is read.
    pub(crate) fn source_span(&self) -> usize {
        self.source_span
    }

    /// The steps, each of which is sure to lie within both buffers.
    pub(super) fn steps_within(&self, targets: &[u8], sources: &[u8]) -> &[ShuffleStep] {
        assert!(self.target_span <= targets.len() && self.source_span <= sources.len());
        &self.steps
    }
}
