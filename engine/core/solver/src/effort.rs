//! A guess at the nodes in a proof, fitted to solved starts and to positions from games. It is mostly within a factor
//! of five, and worse on the widest boards.

use sower_board::Ruleset;

const LEAST_NODES: f64 = 20.0;
/// The log of what each stone in play multiplies the nodes by, on boards of one pit and up.
const PER_STONE: [f64; 6] = [0.0, 0.11, 0.18, 0.235, 0.3, 0.31];
const PER_STONE_AND_FURTHER_PIT: f64 = 0.024;
/// The log of what each layer of the tablebase divides them by, at most.
const PER_LAYER: f64 = 0.24;

/// How the proofs of one kind of game differ from those of Kalah.
struct Kind {
    factor: f64,
    /// What each pit beyond the sixth multiplies the nodes by.
    per_further_pit: f64,
    /// These two multiply the logs above.
    per_stone: f64,
    per_layer: f64,
    /// How many nodes of Kalah take as long as one of its own. The guesses count in those of Kalah.
    node_time: f64,
    /// No guess counts for more than this many times the work really done.
    trust: f64,
}

const KALAH: Kind =
    Kind { factor: 1.0, per_further_pit: 1.0, per_stone: 1.0, per_layer: 1.0, node_time: 1.0, trust: 340.0 };
/// One long turn may settle a position that looks huge.
const AVALANCHE: Kind = Kind { per_stone: 1.12, per_layer: 1.6, node_time: 5.0, trust: 2.0, ..KALAH };
/// Running out first wins the rest, so a lead in the stores settles less.
const MANGALA: Kind = Kind { factor: 4.0, ..KALAH };
/// Stones leave play only one at a time, and late.
const HOARDING: Kind = Kind { factor: 5.0, per_further_pit: 2.8, per_stone: 2.0, per_layer: 2.3, ..KALAH };

fn kind(ruleset: Ruleset) -> Kind {
    if ruleset.relays() {
        AVALANCHE
    } else if ruleset.takes_even_pits() {
        MANGALA
    } else if ruleset.is_hoarding() {
        HOARDING
    } else {
        KALAH
    }
}

/// The logs of what each stone multiplies the nodes by, and of what each layer divides them by.
fn slopes(ruleset: Ruleset) -> [f64; 2] {
    let (listed, kind) = (ruleset.width().min(PER_STONE.len()), kind(ruleset));
    let per_stone = PER_STONE[listed - 1] + PER_STONE_AND_FURTHER_PIT * (ruleset.width() - listed) as f64;
    let per_layer = (kind.per_layer * per_stone.min(PER_LAYER)).min(kind.per_stone * per_stone);
    [kind.per_stone * per_stone, per_layer]
}

/// For a position with `stones` in play, and a tablebase up to `reach`.
pub(crate) fn nodes(ruleset: Ruleset, stones: usize, reach: usize) -> f64 {
    if stones <= reach {
        return 1.0;
    }
    let [per_stone, per_layer] = slopes(ruleset);
    let (kind, further_pits) = (kind(ruleset), ruleset.width().saturating_sub(PER_STONE.len()));
    kind.factor
        * kind.per_further_pit.powi(further_pits as i32)
        * LEAST_NODES
        * (per_stone * stones as f64 - per_layer * reach as f64).exp()
}

/// The same in the game's own nodes.
pub(crate) fn own_nodes(ruleset: Ruleset, stones: usize, reach: usize) -> f64 {
    nodes(ruleset, stones, reach) / node_time(ruleset)
}

pub(crate) fn node_time(ruleset: Ruleset) -> f64 {
    kind(ruleset).node_time
}

/// The most that may be expected of a search that has done `work`, in nodes of Kalah.
pub(crate) fn most_expected(ruleset: Ruleset, work: f64) -> f64 {
    kind(ruleset).trust * work
}

/// The part of a search that one more layer of the tablebase saves.
pub(crate) fn saved_by_layer(ruleset: Ruleset) -> f64 {
    1.0 - (-slopes(ruleset)[1]).exp()
}
