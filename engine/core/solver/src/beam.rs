//! A beam search for the best ways to end a turn of Avalanche. A turn can be played in many thousands of ways, and a
//! depth-first search that begins with the wrong move refutes most of them before it finds a good one.

use std::cmp::Reverse;
use std::iter::successors;

use sower_rules::{Bounds, MAX_PITS, Move, PieStage, Pit, Position};

use crate::free_turns::{MOST_POSITIONS, search_free_turns};
use sower_board::{ByteRow, PackedBoard, Relays, Ruleset, Sowings, Sown, lanes};
use sower_platform::Cpu;

/// About the most relays that it makes after each first move: a millisecond or two.
const RELAYS: usize = 40_000;
/// For each first move, the ends that are looked at closely, and those of them that are kept.
const SHORTLIST: usize = 256;
const KEPT: usize = 32;

/// A whole turn, and where it leads.
#[derive(Clone)]
pub(crate) struct TurnEnd {
    pub(crate) line: Vec<Move>,
    pub(crate) after: Position,
    /// What is proven of the final margin of the side that plays it.
    pub(crate) bounds: Bounds,
    /// The stones that it banks, less those that the other side can bank in reply.
    merit: i32,
}

/// A turn so far.
#[derive(Clone, Copy)]
struct Partial {
    /// Its gain is that of all the moves.
    sown: Sown<u128>,
    lane: usize,
    /// Where the turn before its last move stands among those that were followed.
    parent: Option<usize>,
}

/// Turns that begin with each of `moves`, the most promising first. There are none unless the rules have relays.
pub(crate) fn best_turn_ends(sowings: &Sowings<u128>, cpu: Cpu, position: &Position, moves: &[Move]) -> Vec<TurnEnd> {
    let Some(relays) = sowings.relays().filter(|_| position.pie_stage() == PieStage::Over) else { return Vec::new() };
    let is_wanted = |&pit: &Pit| moves.contains(&pit.into());
    let pits = position.legal_moves().pits.iter().filter(is_wanted);
    let mut ends: Vec<_> = pits
        .flat_map(|pit| ends_after(sowings.ruleset, relays, cpu, position, position.width() - pit.number()))
        .collect();
    ends.sort_by_key(|end| Reverse(end.merit));
    ends
}

fn ends_after(ruleset: Ruleset, relays: &Relays<u128>, cpu: Cpu, position: &Position, lane: usize) -> Vec<TurnEnd> {
    let beam_width = RELAYS / (usize::from(position.stones_in_play()) * position.width());
    let keep_richest = |turns: &mut Vec<Partial>, count: usize| {
        turns.sort_by_key(|turn| Reverse(turn.sown.gain));
        turns.truncate(count);
    };
    let goes_on = |Partial { sown, .. }: &Partial| sown.again && sown.board.mover != 0 && sown.board.opponent != 0;

    let mut reached = vec![Partial { sown: relays.play(PackedBoard::of(position), lane), lane, parent: None }];
    let (mut followed, mut ends) = (Vec::new(), Vec::new());
    while !reached.is_empty() {
        let (mut beam, ended): (Vec<_>, Vec<_>) = reached.drain(..).partition(goes_on);
        ends.extend(ended);
        keep_richest(&mut beam, beam_width);
        for turn @ Partial { sown: before, .. } in beam {
            reached.extend(lanes(before.board.mover.filled()).map(|lane| {
                let sown = relays.play(before.board, lane);
                Partial { sown: Sown { gain: before.gain + sown.gain, ..sown }, lane, parent: Some(followed.len()) }
            }));
            followed.push(turn);
        }
    }

    keep_richest(&mut ends, SHORTLIST);
    let merit = |Sown { board, gain, again }| {
        let reply =
            if again { 0 } else { search_free_turns::<_, MAX_PITS>(relays, cpu, board, MOST_POSITIONS.into()).gain };
        i32::from(gain) - i32::from(reply)
    };
    ends.sort_by_cached_key(|end| Reverse(merit(end.sown)));
    let unpack = |&end: &Partial| {
        let backwards = successors(Some(end), |turn| Some(followed[turn.parent?]));
        let mut moves: Vec<_> =
            backwards.filter_map(|turn| Pit::from_number(position.width() - turn.lane)).map(Move::Sow).collect();
        moves.reverse();
        let after = position_after(ruleset, position, end.sown);
        TurnEnd { line: moves, after, bounds: Bounds::widest(&after, position.side()), merit: merit(end.sown) }
    };
    ends.iter().take(KEPT).map(unpack).collect()
}

fn position_after(ruleset: Ruleset, start: &Position, Sown { board, gain, again }: Sown<u128>) -> Position {
    let (mover, mut stores) = (start.side(), start.setup().stores);
    stores[mover.index()] += u16::from(gain);
    board.position(ruleset, stores, if again { mover } else { mover.opponent() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use sower_rules::{SowingRule, arbitrary};

    use super::*;

    proptest! {
        #![proptest_config(arbitrary::seeded(100))]

        #[test]
        fn every_end_can_be_reached_by_the_plain_rules(
            position in arbitrary::position(arbitrary::solvable().prop_filter("", |rules| rules.sowing == SowingRule::Relay), 1..=10, 24)
        ) {
            let moves: Vec<_> = position.legal_moves().iter().collect();
            let ends = best_turn_ends(&Sowings::new(Ruleset::of(&position).unwrap()), Cpu::detect(), &position, &moves);
            prop_assert_eq!(ends.is_empty(), position.is_over());
            for TurnEnd { line, after, .. } in ends {
                prop_assert_eq!(line.iter().try_fold(position, |before, &next| before.play(next)), Ok(after));
            }
        }
    }
}
