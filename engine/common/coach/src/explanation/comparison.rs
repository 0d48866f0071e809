//! Where two lines from one position part ways.

use sower_rules::Side;

use super::{Statement, plans};
use crate::turn::{PlayedTurn, sowings};

/// What a side must have gained over the other line, in [`PlayedTurn::worth`], for its first turn to be a reason.
/// It is what one free turn is worth.
const NEAR_EDGE: i32 = 2;
/// Its second turn must gain more, because that rests on a reply which the opponent need not play.
const FAR_EDGE: i32 = 3;
const SWEEP_EDGE: i32 = 2;
/// With no more in play than this, even the smallest capture is a large part of what is left.
const FEW_STONES: u16 = 12;
const SHORT_ROW: u16 = 9;
/// A run of captures or gifts is followed for this many sowings at most. An attack in Oware can take that long.
const MAX_RUN: usize = 10;

/// Both lines have at least one turn. The mover's turns have the even indices.
pub(super) struct Comparison<'a> {
    pub better: &'a [PlayedTurn],
    pub played: &'a [PlayedTurn],
}

/// A difference between the lines: a statement about each, and how big the difference is.
struct Reason {
    better: Option<Statement>,
    played: Option<Statement>,
    edge: i32,
}

impl Comparison<'_> {
    /// The statements about the better line, and those about the played one.
    pub(super) fn reasons(&self) -> (Vec<Statement>, Vec<Statement>) {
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
                (gain, loss) => gain
                    .or(loss)
                    .or_else(|| self.threat())
                    .or_else(|| self.captures())
                    .or_else(|| self.feeding())
                    .or_else(|| self.gifts())
                    .or_else(|| self.big_pits())
                    .into_iter()
                    .collect(),
            },
        };
        let (better, played): (Vec<_>, Vec<_>) =
            reasons.into_iter().map(|reason| (reason.better, reason.played)).unzip();
        (better.into_iter().flatten().collect(), played.into_iter().flatten().collect())
    }

    /// The better turn gains more at once.
    fn gain(&self) -> Option<Reason> {
        let (better, played) = (&self.better[0], &self.played[0]);
        let edge = edge(self.better, self.played, 0).filter(|&edge| edge >= NEAR_EDGE || played.worth() == 0)?;
        let is_short = played.is_tactical() && played.stored < better.stored;
        Some(Reason { better: Some(Statement::Gains), played: is_short.then_some(Statement::FallsShort), edge })
    }

    /// The played turn lets the opponent gain more at once.
    fn loss(&self) -> Option<Reason> {
        let edge = edge(self.played, self.better, 1).filter(|&edge| edge >= NEAR_EDGE)?;
        let prevention = if self.played[1].captured > 0 { plans::defence } else { plans::spoiling };
        let better = prevention(self.better).filter(|_| prevention(self.played).is_none());
        Some(Reason { better, played: Some(Statement::Allows), edge })
    }

    fn later_gain(&self) -> Option<Reason> {
        let edge = edge(self.better, self.played, 2).filter(|&edge| edge >= FAR_EDGE)?;
        Some(Reason { better: Some(Statement::Prepares), played: None, edge })
    }

    fn later_loss(&self) -> Option<Reason> {
        let edge = edge(self.played, self.better, 3).filter(|&edge| edge >= FAR_EDGE)?;
        Some(Reason { better: None, played: Some(Statement::AllowsLater), edge })
    }

    /// Only the better turn threatens a capture.
    fn threat(&self) -> Option<Reason> {
        let better = plans::threat(self.better)?;
        let is_alone = plans::threat(self.played).is_none();
        is_alone.then_some(Reason { better: Some(better), played: None, edge: 0 })
    }

    /// The first point at which the captures of both sides, taken together, clearly favour the better line.
    fn captures(&self) -> Option<Reason> {
        let least_edge = if self.has_few_stones() { NEAR_EDGE } else { FAR_EDGE };
        self.run(
            least_edge,
            MAX_RUN,
            |turn| (turn.side, turn.captured),
            |side, stones, turns| Statement::CapturesMore { side, stones, turns },
        )
    }

    /// The same for the captures of pits that go all the way round, which take long to ripen in Oware.
    fn big_pits(&self) -> Option<Reason> {
        let gain = |turn: &PlayedTurn| (turn.side, if turn.has_lap { turn.captured } else { 0 });
        let statement = |side, stones, turns| Statement::CapturesByLap { side, stones, turns };
        self.run(FAR_EDGE, 2 * MAX_RUN, gain, statement).filter(|_| !self.better[0].before.rules().has_free_turns())
    }

    /// The same for the stones that the sides hand each other. An ending that can go round is lost by the side that first
    /// runs out of moves within its own row.
    fn gifts(&self) -> Option<Reason> {
        let statement = |side: Side, stones, turns| Statement::GivesMore { side: side.opponent(), stones, turns };
        let counts = self.has_few_stones() && self.better[0].before.can_repeat();
        self.run(NEAR_EDGE, MAX_RUN, |turn| (turn.side.opponent(), turn.given), statement).filter(|_| counts)
    }

    fn has_few_stones(&self) -> bool {
        self.better[0].before.stones_in_play() <= FEW_STONES
    }

    /// The first point at which the better line is ahead by `least_edge`. `gain` says who gets how much by a turn, and
    /// `statement` is given the side that gets more, its stones, and the turns that it takes.
    fn run(
        &self,
        least_edge: i32,
        most_sowings: usize,
        gain: impl Fn(&PlayedTurn) -> (Side, u16),
        statement: impl Fn(Side, u16, usize) -> Statement,
    ) -> Option<Reason> {
        let mover = self.better[0].side;
        let gain =
            |turn: &PlayedTurn, side| Some(gain(turn)).filter(|&(by, _)| by == side).map_or(0, |(_, stones)| stones);
        let gained = |line: &[PlayedTurn], side| -> u16 { line.iter().map(|turn| gain(turn, side)).sum() };
        // Both sides get as many turns, so that a gain which is answered at once doesn't count.
        let mut starts =
            (2..=most_sowings).step_by(2).map_while(|turns| start(self.better, turns).zip(start(self.played, turns)));
        starts.find_map(|(better, played)| {
            let (side, edge) = self.difference(|side| [better, played].map(|line| gained(line, side)));
            let line = if side == mover { better } else { played };
            let turns = line.iter().rposition(|turn| gain(turn, side) > 0)? + 1;
            let statement = Some(statement(side, gained(line, side), turns));
            let (better, played) = if side == mover { (statement, None) } else { (None, statement) };
            (edge >= least_edge && sowings(&line[..turns]) <= most_sowings).then_some(Reason { better, played, edge })
        })
    }

    /// Where stones go round and round, a side wants its own to last, and the other's to run out. In Oware that counts
    /// only late, since seeds that are given early are soon sown back.
    fn feeding(&self) -> Option<Reason> {
        let (better, played) = (&self.better[0], &self.played[0]);
        // One stone is worth a mention only to a side that is short of them.
        let is_short = better.before.row(better.side.opponent()).iter().sum::<u16>() <= SHORT_ROW;
        let is_more = played.given > 2 * better.given + u16::from(!is_short);
        let counts = better.before.rules().has_tuzdyks() || (better.before.can_repeat() && is_short);
        let is_reason = counts && is_more && !played.after.is_over();
        let waits = (better.given + better.stored == 0 && !better.after.is_over()).then_some(Statement::Waits);
        is_reason.then_some(Reason { better: waits, played: Some(Statement::Feeds), edge: 0 })
    }

    /// Both lines soon end the game, and the final sweep favours the better one.
    fn ending(&self) -> Option<Reason> {
        let sweeps = [plans::near_sweep(self.better)?, plans::near_sweep(self.played)?];
        let swept = |side: Side| sweeps.map(|sweep| sweep[side.index()]);
        let (side, edge) = self.difference(swept);
        let ([better, played], is_mover) = (swept(side), side == self.better[0].side);
        (edge >= SWEEP_EDGE).then_some(Reason {
            better: Some(Statement::Sweeps { side, stones: better, is_less: !is_mover }),
            played: Some(Statement::Sweeps { side, stones: played, is_less: is_mover }),
            edge,
        })
    }

    /// `taken` gives the stones that a side takes in the better line and in the played one. This gives the side whose
    /// share does more to favour the better line, and how many stones that line is ahead by in all.
    fn difference(&self, taken: impl Fn(Side) -> [u16; 2]) -> (Side, i32) {
        let mover = self.better[0].side;
        let more = |[better, played]: [u16; 2]| i32::from(better) - i32::from(played);
        let (won, saved) = (more(taken(mover)), -more(taken(mover.opponent())));
        (if won >= saved { mover } else { mover.opponent() }, won + saved)
    }
}

impl Reason {
    fn is_far(&self) -> bool {
        self.better.iter().chain(&self.played).any(|statement| statement.turns() > 2)
    }
}

/// The first `turns` of `line`, or all of it if the game ends sooner. `None` if it is not known that far.
fn start(line: &[PlayedTurn], turns: usize) -> Option<&[PlayedTurn]> {
    line.get(..turns).or_else(|| line.last()?.after.is_over().then_some(line))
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
