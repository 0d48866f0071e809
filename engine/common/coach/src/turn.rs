//! What a turn does, found by playing it.

use sower_rules::{Capture, Game, Hole, Move, Pit, Position, Setup, Side, Sowing, Step};

/// A search of a side's possible turns gives up after this many sowings. Chains of free turns can branch without end.
const MAX_SEARCHED: usize = 3000;
/// A smaller gain is too common to be worth a warning, a plan or a theme.
pub(crate) const NOTABLE_CAPTURE: u16 = 3;

/// About what a tuzdyk collects in the rest of a game, beyond what it would cost to wait for another.
const TUZDYK_WORTH: u16 = 8;

/// The moves that one side makes in a row, or the first few of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedTurn {
    pub side: Side,
    pub moves: Vec<Move>,
    pub before: Position,
    pub after: Position,
    pub free_turns: u16,
    /// Only the last move can capture, since a capture ends the turn.
    pub captured: u16,
    /// The stones that reached the store. Captures count, and the final sweep doesn't.
    pub stored: u16,
    /// The opponent's pit that it makes a tuzdyk.
    pub tuzdyk: Option<Pit>,
    /// The stones that it sows into the opponent's row, or into the opponent's tuzdyk, and doesn't capture.
    pub given: u16,
    pub has_relay: bool,
    /// One of its sowings went all the way round the board.
    pub has_lap: bool,
    /// What the final sweep brought South and North.
    pub swept: [u16; 2],
}

impl PlayedTurn {
    fn begin(position: Position) -> Self {
        Self {
            side: position.side(),
            moves: Vec::new(),
            before: position,
            after: position,
            free_turns: 0,
            captured: 0,
            stored: 0,
            tuzdyk: None,
            given: 0,
            has_relay: false,
            has_lap: false,
            swept: [0; 2],
        }
    }

    /// `None` if the move is illegal.
    fn then(&self, played: Move) -> Option<Self> {
        let mut next = self.clone();
        next.moves.push(played);
        let Some(pit) = played.pit() else {
            next.after = self.after.play(played).ok()?;
            return Some(next);
        };
        let sowing = self.after.sowing(pit).ok()?;
        // The first step lifts `pit` itself, and the next may put a stone straight back.
        let stones = usize::from(self.after.stones(self.side, pit));
        for step in &sowing.steps[1 + stones - self.after.rules().sowing.carried(stones)..] {
            match *step {
                Step::Lift { .. } => next.has_relay = true,
                Step::Drop(hole) => next.has_lap |= hole == Hole::Pit(self.side, pit),
                Step::Capture { .. } | Step::Tuzdyk { .. } => {}
                Step::Sweep { stones, by, .. } => next.swept[by.index()] += stones,
            }
        }
        next.after = sowing.after;
        next.free_turns += u16::from(sowing.is_free_turn());
        (next.captured, next.tuzdyk) = (sowing.captured(), sowing.new_tuzdyk());
        let opponents = |position: &Position| {
            position.row(self.side.opponent()).iter().sum::<u16>() + position.store(self.side.opponent())
        };
        // A sowing of Oware skips the pit that it came from.
        next.has_lap |= stones > self.after.rules().sowing.lap(self.after.width());
        next.given = opponents(&sowing.after).saturating_sub(opponents(&self.before));
        next.stored += sowing.after.store(self.side) - self.after.store(self.side) - next.swept[self.side.index()];
        Some(next)
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.after.is_over() || self.after.side() != self.side
    }

    /// Whether it does more than any sowing does, which is to drop a stone in the store on its way past.
    pub(crate) fn is_tactical(&self) -> bool {
        self.captured > 0 || self.free_turns > 0 || (self.has_relay && self.stored > 1)
    }

    /// Whether it is what gives its side more than half of all the stones, the final sweep aside.
    pub(crate) fn decides(&self) -> bool {
        let (before, half) = (self.before.store(self.side), self.before.total_stones() / 2);
        before <= half && before + self.stored > half
    }

    /// What the turn gains, for comparing it with others. A free turn counts as one stone, on top of the stone that it
    /// stores.
    pub(crate) fn worth(&self) -> i32 {
        i32::from(self.stored + self.free_turns + self.prize() - self.captured)
    }

    /// What its capture is worth.
    pub(crate) fn prize(&self) -> u16 {
        self.captured + self.tuzdyk.map_or(0, |_| TUZDYK_WORTH)
    }

    /// The capture that it threatens, if that is bigger than any that could have been made at once.
    pub(crate) fn threat(&self) -> Option<Self> {
        let threat = biggest_capture(&passed(&self.after)?).filter(|threat| threat.captured >= NOTABLE_CAPTURE)?;
        (threat.prize() > biggest_capture(&self.before)?.prize()).then_some(threat)
    }
}

pub(crate) fn sowings(turns: &[PlayedTurn]) -> usize {
    turns.iter().map(|turn| turn.moves.len()).sum()
}

/// The turns of `line`, as far as it is legal.
pub(crate) fn replay(start: &Position, line: &[Move]) -> Vec<PlayedTurn> {
    let mut turns: Vec<PlayedTurn> = Vec::new();
    for &played in line {
        let open = turns.last().filter(|turn| !turn.is_whole());
        let fresh = PlayedTurn::begin(turns.last().map_or(*start, |turn| turn.after));
        let Some(longer) = open.unwrap_or(&fresh).then(played) else { break };
        turns.pop_if(|turn| !turn.is_whole());
        turns.push(longer);
    }
    turns
}

/// Every whole turn of the side to move, the shortest first. `None` if there are too many to list.
pub(crate) fn every_turn(position: &Position) -> Option<Vec<PlayedTurn>> {
    let (mut whole, mut open, mut searched) = (Vec::new(), vec![PlayedTurn::begin(*position)], 0);
    while !open.is_empty() {
        for turn in std::mem::take(&mut open) {
            for longer in turn.after.legal_moves().iter().filter_map(|next| turn.then(next)) {
                searched += 1;
                if longer.is_whole() { &mut whole } else { &mut open }.push(longer);
            }
            if searched > MAX_SEARCHED {
                return None;
            }
        }
    }
    Some(whole)
}

/// The shortest of the turns that capture most, which may be nothing. `None` if that is not known, or if the
/// game has no captures.
pub(crate) fn biggest_capture(position: &Position) -> Option<PlayedTurn> {
    if position.rules().capture == Capture::None {
        return None;
    }
    every_turn(position)?.into_iter().rev().max_by_key(PlayedTurn::prize)
}

/// The same board with the other side to move, unless the game would then be over.
pub(crate) fn passed(position: &Position) -> Option<Position> {
    let passed = Setup { side: position.side().opponent(), ..*position.setup() }.position(position.rules()).ok()?;
    (!position.is_over() && !passed.is_over()).then(|| passed.without_pie())
}

/// What each pit of the side that is waiting would do, if it were that side's move.
pub fn threats(game: &Game) -> Vec<Sowing> {
    let Some(passed) = passed(game.position()) else { return Vec::new() };
    passed.legal_moves().pits.iter().filter_map(|pit| passed.sowing(pit).ok()).collect()
}
