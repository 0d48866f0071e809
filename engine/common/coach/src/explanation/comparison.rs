//! Where two lines from one position part ways.

use sower_rules::{Position, Side};

use super::{Claim, plans};
use crate::turn::PlayedTurn;

/// What a side must have gained over the other line, in [`PlayedTurn::worth`], for its first turn to be a reason.
/// It is what one free turn is worth.
const NEAR_EDGE: i32 = 2;
/// The same for its second turn, which rests on a reply that could have been another.
const FAR_EDGE: i32 = 3;
const SWEEP_EDGE: i32 = 2;
/// A run of captures is followed for this many sowings at most. Oware's attacks take that long to ripen.
const HARVEST_SOWINGS: usize = 10;

/// Both lines have at least one turn. The mover's are the even ones.
pub(super) struct Comparison<'a> {
    pub position: &'a Position,
    pub better: &'a [PlayedTurn],
    pub played: &'a [PlayedTurn],
}

/// A difference between the lines: what is said of the better, what of the played, and its size.
struct Reason {
    better: Option<Claim>,
    played: Option<Claim>,
    edge: i32,
}

impl Comparison<'_> {
    /// The claims about the better line, and those about the played one.
    pub(super) fn reasons(&self) -> (Vec<Claim>, Vec<Claim>) {
        let (gain, loss) = (nearer(self.gain(), self.later_gain()), nearer(self.loss(), self.later_loss()));
        let tactics = gain.iter().chain(&loss).map(|reason| reason.edge).sum();
        let reasons: Vec<_> = match self.ending().filter(|ending| ending.edge > tactics) {
            Some(ending) => {
                self.gain().map(|gain| Reason { played: None, ..gain }).into_iter().chain([ending]).collect()
            }
            // Two reasons that each take several turns to tell are too much to read.
            None => match (gain, loss) {
                (Some(gain), Some(loss)) if gain.is_far() && loss.is_far() => {
                    vec![if gain.edge >= loss.edge { gain } else { loss }]
                }
                (Some(gain), Some(loss)) => vec![Reason { played: None, ..gain }, Reason { better: None, ..loss }],
                (gain, loss) => {
                    gain.or(loss).or_else(|| self.threat()).or_else(|| self.harvest()).into_iter().collect()
                }
            },
        };
        let (better, played): (Vec<_>, Vec<_>) =
            reasons.into_iter().map(|reason| (reason.better, reason.played)).unzip();
        (better.into_iter().flatten().collect(), played.into_iter().flatten().collect())
    }

    /// The better turn gains more at once.
    fn gain(&self) -> Option<Reason> {
        let (own, other) = (&self.better[0], &self.played[0]);
        let edge = edge(self.better, self.played, 0).filter(|&edge| edge >= NEAR_EDGE || other.worth() == 0)?;
        let is_short = other.is_tactical() && other.stored < own.stored;
        Some(Reason {
            better: Some(Claim::Gains { own: own.clone() }),
            played: is_short.then(|| Claim::FallsShort { own: other.clone() }),
            edge,
        })
    }

    /// The played turn lets the opponent gain more at once.
    fn loss(&self) -> Option<Reason> {
        let edge = edge(self.played, self.better, 1).filter(|&edge| edge >= NEAR_EDGE)?;
        let reply = self.played[1].clone();
        let prevention = if reply.captured > 0 { plans::defence } else { plans::spoiling };
        let better =
            prevention(self.position, self.better).filter(|_| prevention(self.position, self.played).is_none());
        Some(Reason { better, played: Some(Claim::Allows { own: self.played[0].clone(), reply }), edge })
    }

    fn later_gain(&self) -> Option<Reason> {
        let edge = edge(self.better, self.played, 2).filter(|&edge| edge >= FAR_EDGE)?;
        let [own, reply, next] = self.better.first_chunk()?.clone();
        Some(Reason { better: Some(Claim::Prepares { own, reply, next }), played: None, edge })
    }

    fn later_loss(&self) -> Option<Reason> {
        let edge = edge(self.played, self.better, 3).filter(|&edge| edge >= FAR_EDGE)?;
        let [own, reply, answer, blow] = self.played.first_chunk()?.clone();
        Some(Reason { better: None, played: Some(Claim::AllowsLater { own, reply, answer, blow: blow.into() }), edge })
    }

    /// Only the better turn threatens a capture.
    fn threat(&self) -> Option<Reason> {
        let better = plans::threat(self.position, self.better)?;
        let is_alone = plans::threat(self.position, self.played).is_none();
        is_alone.then_some(Reason { better: Some(better), played: None, edge: 0 })
    }

    /// The first point at which the captures of both sides, taken together, clearly favour the better line.
    fn harvest(&self) -> Option<Reason> {
        let mover = self.position.side();
        let is_near = |line: &[PlayedTurn]| line.iter().map(|turn| turn.moves.len()).sum::<usize>() <= HARVEST_SOWINGS;
        // Both sides get as many turns, so that a capture which is answered at once doesn't count.
        (2..).step_by(2).map_while(|turns| self.better.get(..turns).zip(self.played.get(..turns))).find_map(
            |(better, played)| {
                let captured = |line: &[PlayedTurn], side| -> u16 {
                    line.iter().filter(|turn| turn.side == side).map(|turn| turn.captured).sum()
                };
                let more = |side| i32::from(captured(better, side)) - i32::from(captured(played, side));
                let (won, saved) = (more(mover), -more(mover.opponent()));
                let (line, side) = if won >= saved { (better, mover) } else { (played, mover.opponent()) };
                let turns = line.iter().rposition(|turn| turn.side == side && turn.captured > 0)? + 1;
                let claim = Some(Claim::Harvests { own: line[0].clone(), side, stones: captured(line, side), turns });
                let (better, played) = if side == mover { (claim, None) } else { (None, claim) };
                (won + saved >= FAR_EDGE && is_near(&line[..turns])).then_some(Reason {
                    better,
                    played,
                    edge: won + saved,
                })
            },
        )
    }

    /// Both lines soon end the game, and the final sweep favours the better one.
    fn ending(&self) -> Option<Reason> {
        let (better, played) = (plans::near_sweep(self.better)?, plans::near_sweep(self.played)?);
        let mover = self.position.side();
        let more = |side: Side| i32::from(better[side.index()]) - i32::from(played[side.index()]);
        let (won, saved) = (more(mover), -more(mover.opponent()));
        let side = if won >= saved { mover } else { mover.opponent() };
        let claim = |line: &[PlayedTurn], swept: [u16; 2], is_less| {
            Some(Claim::Sweeps { own: line[0].clone(), side, stones: swept[side.index()], is_less })
        };
        (won + saved >= SWEEP_EDGE).then(|| Reason {
            better: claim(self.better, better, side != mover),
            played: claim(self.played, played, side == mover),
            edge: won + saved,
        })
    }
}

impl Reason {
    fn is_far(&self) -> bool {
        self.better.iter().chain(&self.played).any(|claim| claim.turns() > 2)
    }
}

/// The near reason, unless the far one is much the bigger.
fn nearer(near: Option<Reason>, far: Option<Reason>) -> Option<Reason> {
    match (near, far) {
        (Some(near), Some(far)) if far.edge > 2 * near.edge + FAR_EDGE => Some(far),
        (near, far) => near.or(far),
    }
}

/// If the turn at `index` of `line` has a tactic, how much more it gains than the same turn of `other`. Gains that
/// `other` only makes sooner don't count. `None` if it gains no more, or if `other` is not known that far.
fn edge(line: &[PlayedTurn], other: &[PlayedTurn], index: usize) -> Option<i32> {
    line.get(index).filter(|turn| turn.is_tactical())?;
    other.get(index).filter(|turn| turn.is_whole()).or_else(|| other.last().filter(|turn| turn.after.is_over()))?;
    let more = |index| {
        let worth = |line: &[PlayedTurn]| line.get(index).map_or(0, |turn: &PlayedTurn| turn.worth());
        worth(line) - worth(other)
    };
    let earlier = index.checked_sub(2).map_or(0, more);
    Some(more(index) + earlier.min(0)).filter(|&edge| edge > 0)
}
