//! The scoring moves of Avalanche. Past the store, a relay depends on both rows, so it is played against each in turn.

use std::hint::select_unpredictable as select;
use std::sync::Arc;

use sower_rules::MAX_PITS;

use super::maps::Maps;
use crate::layer::{Cell, Layer};
use sower_board::{ByteRow, Relays, lanes};
use sower_platform::Cpu;

/// The positions whose shares are fetched together, so that the waits for memory overlap.
const BATCH: usize = 32;

/// Raises `best`, for each row of `opponent_stones`, to what `mover` gets by a relay that reaches the store.
pub(super) fn raise(
    cpu: Cpu,
    maps: &Maps,
    smaller: &[Arc<Layer>],
    mover: u128,
    opponent_stones: usize,
    best: &mut [u8],
) {
    let opponents = maps.rows(opponent_stones);
    cpu.run(
        #[inline(always)]
        |_| match (&maps.narrow_relays, maps.sowings.relays()) {
            (Some(relays), _) if maps.ruleset.width() <= 6 => {
                raise_rows::<_, 6>(relays, maps, smaller, mover, opponents, best);
            }
            (Some(relays), _) => raise_rows::<_, 8>(relays, maps, smaller, mover, opponents, best),
            (None, Some(relays)) => raise_rows::<_, MAX_PITS>(relays, maps, smaller, mover, opponents, best),
            (None, None) => {}
        },
    );
}

#[inline(always)]
fn raise_rows<R: ByteRow, const LANES: usize>(
    relays: &Relays<R>,
    maps: &Maps,
    smaller: &[Arc<Layer>],
    mover: u128,
    opponents: &[u128],
    best: &mut [u8],
) {
    let Maps { ruleset, ref ranking, .. } = *maps;
    let pot = ruleset.pot(smaller.len() as u8);
    let mut found = [(Cell::ZERO, 0, false); BATCH];
    for begun in lanes(mover.filled()).filter_map(|lane| relays.as_far_as_store(R::narrowed(mover), lane)) {
        for (opponents, best) in opponents.chunks(BATCH).zip(best.chunks_mut(BATCH)) {
            for (found, &opponent) in found.iter_mut().zip(opponents) {
                let sown = relays.finish(begun.against(R::narrowed(opponent), ruleset.width()));
                let layer = &smaller[smaller.len() - usize::from(sown.gain)];
                let cell = layer
                    .cell(ranking.rank::<R, LANES>(sown.board.mover), ranking.rank::<R, LANES>(sown.board.opponent));
                cell.prefetch();
                *found = (cell, ruleset.pot(sown.gain), sown.again);
            }
            for (best, &(cell, gain, again)) in best.iter_mut().zip(&found[..opponents.len()]) {
                *best = select(again, gain.wrapping_add(cell.share()), pot.wrapping_sub(cell.share())).max(*best);
            }
        }
    }
}
