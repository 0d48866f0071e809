//! A short search of the free turns of Avalanche, which settles or orders a move before the prover looks at it.

use sower_board::{ByteRow, PackedBoard, Relays, Sown, lanes};
use sower_platform::Cpu;

/// A search may visit this many positions if it needs at most this many stones. One that needs more would hardly find
/// them, and is not made.
pub(crate) const MOST_POSITIONS: u8 = 12;

/// What a short search of the mover's free turns has found. Counts alone say little of how a turn of Avalanche will go.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FreeTurns {
    /// Stones that the mover can bank before the turn passes.
    pub(crate) gain: u8,
    /// The positions searched, which tell a turn with many choices from one with few.
    pub(crate) size: u8,
}

/// Searches only until it has banked `enough`.
#[inline(always)]
pub(crate) fn search_free_turns<R: ByteRow, const LANES: usize>(
    relays: &Relays<R>,
    cpu: Cpu,
    board: PackedBoard<R>,
    enough: i32,
) -> FreeTurns {
    if enough > MOST_POSITIONS.into() {
        return FreeTurns::default();
    }
    let mut left = MOST_POSITIONS;
    FreeTurns { gain: bank::<R, LANES>(relays, cpu, board, enough, &mut left), size: MOST_POSITIONS - left }
}

fn bank<R: ByteRow, const LANES: usize>(
    relays: &Relays<R>,
    cpu: Cpu,
    board: PackedBoard<R>,
    enough: i32,
    left: &mut u8,
) -> u8 {
    cpu.run(
        #[inline(always)]
        |cpu| {
            *left -= 1;
            let (mut best, mut free_turns, mut count) = (0, [Sown::default(); LANES], 0);
            for lane in lanes(board.mover.filled()) {
                let sown = relays.play(board, lane);
                best = sown.gain.max(best);
                if i32::from(best) >= enough {
                    return best;
                }
                free_turns[count] = sown;
                // An empty row may end the game.
                count += usize::from(sown.again & (sown.board.opponent != R::default()));
            }
            for sown in &free_turns[..count] {
                if *left == 0 || i32::from(best) >= enough {
                    break;
                }
                best = best
                    .max(sown.gain + bank::<R, LANES>(relays, cpu, sown.board, enough - i32::from(sown.gain), left));
            }
            best
        },
    )
}
