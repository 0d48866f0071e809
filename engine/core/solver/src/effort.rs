//! A guess at the nodes in a proof, fitted to solved starts and to positions from games. It is mostly within a factor
//! of five, and worse on the widest boards.

use sower_board::Ruleset;

const LEAST_NODES: f64 = 20.0;
/// The log of what each stone in play multiplies the nodes by, on boards of one pit and up.
const PER_STONE: [f64; 6] = [0.0, 0.11, 0.18, 0.235, 0.3, 0.31];
const PER_STONE_AND_FURTHER_PIT: f64 = 0.024;
/// The log of what each layer of the tablebase divides them by, at most.
const PER_LAYER: f64 = 0.24;
/// Long turns take stones out of play sooner. A node of Avalanche is several times as slow, and counts as that many.
const RELAY_GROWTH: f64 = 0.9;
/// Running out first wins the rest, so a lead in the stores settles less.
const MANGALA_FACTOR: f64 = 4.0;

/// For a position with `stones` in play, and a tablebase up to `reach`.
pub(crate) fn nodes(ruleset: Ruleset, stones: usize, reach: usize) -> f64 {
    if stones <= reach {
        return 1.0;
    }
    let listed = ruleset.width().min(PER_STONE.len());
    let per_stone = PER_STONE[listed - 1] + PER_STONE_AND_FURTHER_PIT * (ruleset.width() - listed) as f64;
    let per_stone = per_stone * if ruleset.relays() { RELAY_GROWTH } else { 1.0 };
    let factor = if ruleset.takes_even_pits() { MANGALA_FACTOR } else { 1.0 };
    factor * LEAST_NODES * (per_stone * stones as f64 - per_stone.min(PER_LAYER) * reach as f64).exp()
}
