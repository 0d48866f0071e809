/// Adam (Kingma and Ba, 2015).
pub(super) struct Adam {
    /// The running mean of each gradient, and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.998;
/// Keeps rare inputs from taking huge steps, and their running means from becoming subnormal, which is slow.
const FLOOR: f32 = 1e-4;

impl Adam {
    pub(super) fn new(parameters: usize) -> Self {
        Self { means: vec![0.0; parameters], squares: vec![0.0; parameters], steps: 0 }
    }

    /// Moves `parameters` against `gradient`, and clears it.
    #[inline(always)]
    pub(super) fn step(&mut self, parameters: &mut [f32], gradient: &mut [f32], rate: f32) {
        self.steps += 1;
        let rate = rate * (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt() / (1.0 - MEAN_DECAY.powi(self.steps));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((parameter, slope), (mean, square)) in parameters.iter_mut().zip(gradient).zip(moments) {
            *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * (*slope + FLOOR * FLOOR * FLOOR);
            *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * (*slope * *slope + FLOOR);
            *parameter -= rate * *mean / square.sqrt();
            *slope = 0.0;
        }
    }
}
