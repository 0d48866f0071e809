//! The estimated chance and size of a proof, and how they follow from those of the moves. The network is trained to
//! agree with this rule, and the prover looks ahead with it.

use sower_board::Ruleset;

/// The log-odds of success, the log of the nodes in a proof, and the same for a refutation.
pub const OUTPUTS: usize = 3;
/// An input weight or a whole-number estimate of this much stands for 1.
pub const UNIT: i32 = 256;

/// The odds of what is known, and the most that an estimate may claim.
const CERTAIN: f32 = 30.0;
const LIKELIEST: f32 = 25.0;
/// No proof this big will be finished, and sums of bigger ones could overflow.
const MOST_NODES: f32 = 40.0;
/// Where both sides hoard, their quiet moves can come in any order. This part of a refutation is then met again in
/// the biggest of its fellows.
const SHARED_IN_HOARDING: f32 = 0.9;

/// What a move is expected to bring its maker, in [`UNIT`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveEstimate {
    /// The log-odds that the move takes as much as is needed.
    pub log_odds: i32,
    /// The log of the nodes that it takes to prove that it does.
    pub log_nodes: i32,
    /// The log of the nodes that it takes to prove that it does not.
    pub log_refutation_nodes: i32,
}

impl MoveEstimate {
    /// The log of the nodes that a search of the move is expected to take, whatever it finds.
    #[inline]
    pub fn log_cost(self) -> i32 {
        (self.log_nodes + self.log_odds.min(0)).max(self.log_refutation_nodes - self.log_odds.max(0))
    }

    /// The log of the chance squared over the cost: higher for a move to try sooner.
    #[inline]
    pub fn promise(self) -> i32 {
        let odds = self.log_odds;
        // Three lines that trace log(1 + e^-odds).
        let surprise = (-odds).max(UNIT * 7 / 10 - (odds >> 1)).max(UNIT * 3 / 10 - ((5 * odds) >> 6)).max(0);
        -self.log_nodes - 2 * surprise
    }
}

/// Whether the mover can take what is asked, and what either answer costs. All three are natural logarithms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProofEstimate {
    pub odds: f32,
    pub proof_nodes: f32,
    pub refutation_nodes: f32,
}

impl ProofEstimate {
    /// Takes the three outputs of a network, and keeps each within its range.
    #[inline]
    pub fn new([odds, proof_nodes, refutation_nodes]: [f32; OUTPUTS]) -> Self {
        let [proof_nodes, refutation_nodes] = [proof_nodes, refutation_nodes].map(|log| log.clamp(0.0, MOST_NODES));
        Self { odds: odds.clamp(-LIKELIEST, LIKELIEST), proof_nodes, refutation_nodes }
    }

    /// An answer that needs no search.
    pub const fn settled(answer: bool) -> Self {
        Self { odds: if answer { CERTAIN } else { -CERTAIN }, proof_nodes: -CERTAIN, refutation_nodes: -CERTAIN }
    }

    /// The estimate of a question, from those of all its moves as their maker sees them.
    /// A proof tries the most promising move and, if that fails, the surest. A refutation needs every move.
    #[inline(always)]
    pub fn of_moves(moves: &[Self], ruleset: Ruleset) -> Self {
        let log_with_own = |nodes_below: f32| rough_ln(1.0 + nodes_below);
        let lost = Self::settled(false);
        let first = moves.iter().copied().max_by_key(|option| option.promise()).unwrap_or(lost);
        let surest = moves.iter().fold(first, |best, &other| if other.odds > best.odds { other } else { best });
        let misses = 1.0 - first.chance() / surest.chance();
        let at_once = log_with_own(rough_exp(first.proof_nodes));
        let second_time = log_with_own(rough_exp(first.refutation_nodes) + rough_exp(surest.proof_nodes));
        let refutations = moves.iter().map(|option| rough_exp(option.refutation_nodes));
        let (all, biggest) = refutations.fold((0.0, 0.0), |(all, biggest), nodes| (all + nodes, nodes.max(biggest)));
        let shared = if ruleset.is_hoarding() { SHARED_IN_HOARDING } else { 0.0 };
        Self {
            odds: surest.odds,
            proof_nodes: at_once + misses * (second_time - at_once),
            refutation_nodes: log_with_own(all - shared * (all - biggest)),
        }
    }

    /// Turns the estimate after a move into its maker's. The same side is asked if `again`.
    #[inline]
    pub fn for_maker(self, again: bool) -> Self {
        let turned = Self { odds: -self.odds, proof_nodes: self.refutation_nodes, refutation_nodes: self.proof_nodes };
        if again { self } else { turned }
    }

    #[inline]
    pub fn chance(self) -> f32 {
        1.0 / (1.0 + rough_exp(-self.odds))
    }

    /// As [`MoveEstimate::promise`].
    #[inline]
    pub fn promise(self) -> i32 {
        let [log_odds, log_nodes] = [self.odds, self.proof_nodes].map(|log| (log * UNIT as f32) as i32);
        MoveEstimate { log_odds, log_nodes, ..MoveEstimate::default() }.promise()
    }

    /// Goes `part` of the way to `other`, unless it is certain.
    #[inline]
    pub(crate) fn toward(self, other: Self, part: f32) -> Self {
        let part = if self.odds.abs() >= CERTAIN { 0.0 } else { part };
        let between = |own: f32, other: f32| own + part * (other - own);
        Self {
            odds: between(self.odds, other.odds),
            proof_nodes: between(self.proof_nodes, other.proof_nodes),
            refutation_nodes: between(self.refutation_nodes, other.refutation_nodes),
        }
    }
}

/// The bits of a float are nearly a straight line in its logarithm. These give the line's slope and its value at 1.
const BITS_PER_LOG: f32 = (1 << 23) as f32 / std::f32::consts::LN_2;
const BITS_OF_ONE: i32 = 1f32.to_bits() as i32;

/// Up to about 6% too high, which no estimate minds, and much faster than `exp`. `log` must be between -80 and 80.
#[inline]
pub(crate) fn rough_exp(log: f32) -> f32 {
    f32::from_bits(((log * BITS_PER_LOG) as i32 + BITS_OF_ONE) as u32)
}

/// The inverse of [`rough_exp`].
#[inline]
fn rough_ln(number: f32) -> f32 {
    (number.to_bits() as i32 - BITS_OF_ONE) as f32 / BITS_PER_LOG
}

impl From<MoveEstimate> for ProofEstimate {
    #[inline]
    fn from(MoveEstimate { log_odds, log_nodes, log_refutation_nodes }: MoveEstimate) -> Self {
        Self::new([log_odds, log_nodes, log_refutation_nodes].map(|log| log as f32 / UNIT as f32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(chance: f32, proof_nodes: f32, refutation_nodes: f32) -> ProofEstimate {
        ProofEstimate {
            odds: -rough_ln((1.0 - chance) / chance),
            proof_nodes: rough_ln(proof_nodes),
            refutation_nodes: rough_ln(refutation_nodes),
        }
    }

    fn ruleset(id: &str) -> Ruleset {
        Ruleset::from_id(id).unwrap()
    }

    fn rounded(estimate: ProofEstimate) -> [u32; 3] {
        [100.0 * estimate.chance(), rough_exp(estimate.proof_nodes), rough_exp(estimate.refutation_nodes)]
            .map(|x| x.round() as u32)
    }

    #[test]
    fn the_rough_exponential_is_near_the_true_one_and_has_its_inverse() {
        for log in (-800..=800).map(|tenths| tenths as f32 / 10.0) {
            assert!((0.999..1.062).contains(&(rough_exp(log) / log.exp())), "{log}");
            assert!((rough_ln(rough_exp(log)) - log).abs() < 1e-4, "{log}");
        }
    }

    #[test]
    fn a_proof_needs_one_move_and_a_refutation_all() {
        let moves = [estimate(0.2, 500.0, 30.0), estimate(0.9, 100.0, 700.0), ProofEstimate::settled(false)];
        assert_eq!(rounded(ProofEstimate::of_moves(&moves, ruleset("kalah-6-standard"))), [90, 101, 731]);
        assert_eq!(rounded(ProofEstimate::of_moves(&moves, ruleset("kalah-6-none"))), [90, 101, 704]);
    }

    #[test]
    fn a_move_that_is_known_to_be_enough_ends_the_proof() {
        let moves = [estimate(0.99, 2.0, 30.0), ProofEstimate::settled(false).for_maker(false)];
        assert_eq!(rounded(ProofEstimate::of_moves(&moves, ruleset("kalah-6-standard")))[..2], [100, 1]);
    }
}
