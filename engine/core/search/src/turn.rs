//! A whole turn: a search for each of its sowings, all within one set of limits.
//!
//! What the first search proves is about the first sowing. The turn keeps it only if each later sowing is proven to, and
//! the limits may end before that. So the turn is judged by the proof of the line that it really follows.

use std::time::Duration;

use sower_rules::{Bounds, Game, Goal, Margin, Move, Position};

use crate::{Clock, Control, Limits, Report, SearchParams, Searcher};

/// A plain `go` at full strength takes at most a second, and so does a whole turn.
const DEFAULT_TIME: Duration = Duration::from_millis(900);
/// The percentage of the time and nodes left that a search gets if another may follow it. The first has looked at the
/// whole turn already, so it gets the most.
const FIRST_SHARE: u32 = 70;
const LATER_SHARE: u32 = 35;
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

/// The line that the turn follows, and what is known of it.
struct TurnSoFar {
    /// From the position that was asked.
    moves: Vec<Move>,
    /// The least margin that is proven, if that is more than the stores say.
    least: Option<Margin>,
    /// How many of the moves are proven to keep `least`.
    sure_moves: usize,
    /// Its search proved all that it was asked to.
    is_settled: bool,
    /// How many of the moves its search looked at.
    horizon: usize,
}

impl TurnSoFar {
    /// Follows the moves already `played` with the best line of `report`, which answers `params`.
    fn new(played: &[Move], params: &SearchParams, report: &Report) -> Option<Self> {
        let (line, position) = (report.lines.first()?, params.game.position());
        let by_stores = Bounds::widest(&position.play(line.moves[0]).ok()?, position.side()).lower;
        Some(Self {
            moves: [played, &line.moves].concat(),
            least: line.bounds().map(|bounds| bounds.lower).filter(|&least| least > by_stores),
            sure_moves: played.len() + line.sure_moves,
            is_settled: line.bounds().is_some_and(|bounds| params.goal.is_settled(bounds)),
            horizon: played.len() + report.depth as usize,
        })
    }

    /// Whether its first `plies` moves give up nothing that is proven.
    fn is_sure_for(&self, plies: usize) -> bool {
        self.least.is_none() || self.sure_moves >= plies
    }

    /// Of two ways to play the move at `ply`, the greater is better. One that settles the question comes first. In a solve
    /// the better proven bound comes next, but not in play, where an estimate may be far above it. The deeper comes last.
    fn merit(&self, ply: usize, is_solving: bool) -> Option<(bool, Option<Margin>, usize)> {
        let is_sure = self.is_sure_for(ply + 1);
        let merit = if is_sure && self.is_settled {
            (true, None, 0)
        } else {
            (false, self.least.filter(|_| is_sure && is_solving), self.horizon)
        };
        (ply < self.moves.len()).then_some(merit)
    }
}

impl Searcher {
    /// As [`Searcher::search`], and gives the turn to play. Every report is about the position that was asked. Unless
    /// chance chose a move, the last one's best line begins with the turn, and claims only what all of it achieves.
    pub fn search_turn(
        &mut self,
        params: &SearchParams,
        control: &Control,
        observer: &mut dyn FnMut(&Report),
    ) -> (Report, Vec<Move>) {
        let Limits { depth, nodes, move_time, clock, .. } = params.limits;
        let is_limited = depth.is_some() || nodes.is_some() || clock.is_some() || params.iq > 0 || params.solve;
        let mut left = Limits { move_time: move_time.or((!is_limited).then_some(DEFAULT_TIME)), ..params.limits };
        // Which of several equal moves a proof's line takes depends on the cache. A search of its own always takes the
        // same, so there is one for each move wherever the answer is promised to be repeatable.
        let is_timed = left.move_time.is_some() || clock.is_some();
        let is_random = params.randomness > 0 && !params.solve;
        let follows_proof = params.goal != Goal::Value || is_timed && !params.is_look_ahead() && !is_random;

        let limits = share(left, FIRST_SHARE, params);
        let mut whole = self.search(&SearchParams { limits, ..*params }, control, observer);
        left = remainder(left, limits, &whole);
        let Some(mut course) = TurnSoFar::new(&[], params, &whole) else { return (whole, Vec::new()) };
        let mut turn = vec![whole.random_move.unwrap_or(course.moves[0])];
        let (mut game, mut reported_at) = (params.game.clone(), whole.elapsed);
        while play_on(&mut game, turn[turn.len() - 1]) {
            let (ply, moves) = (turn.len(), game.position().legal_moves());
            if !course.moves.starts_with(&turn) {
                course = TurnSoFar { moves: turn.clone(), least: None, is_settled: false, ..course };
            }
            if let (1, Some(forced)) = (moves.len(), moves.iter().next()) {
                course.sure_moves += usize::from(course.sure_moves == ply);
                course.moves.extend((course.moves.len() == ply).then_some(forced));
            }
            let is_spent = control.is_stopped() || left.nodes == Some(0) || left.move_time == Some(Duration::ZERO);
            let needs_no_search = course.is_sure_for(ply + 1) && (is_spent || course.is_settled && follows_proof);
            if ply < course.moves.len() && (moves.len() == 1 || needs_no_search) {
                turn.push(course.moves[ply]);
                continue;
            }

            // Once a target or an outcome is settled, the rest of the turn has only to keep the bound.
            let to_keep =
                course.least.filter(|_| params.goal != Goal::Value && course.is_settled && course.is_sure_for(ply));
            let goal = to_keep.map_or(params.goal, Goal::Target);
            let mut next = SearchParams { game: &game, moves, multipv: 1, goal, ..*params };
            next.limits = share(left, LATER_SHARE, &next);
            let report = self.search(&next, control, &mut |report| {
                let (nodes, elapsed) = (whole.nodes + report.nodes, whole.elapsed + report.elapsed);
                if elapsed >= reported_at + REPORT_INTERVAL {
                    reported_at = elapsed;
                    observer(&Report { nodes, elapsed, ..whole.clone() });
                }
            });
            left = remainder(left, next.limits, &report);
            whole.nodes += report.nodes;
            whole.elapsed += report.elapsed;
            whole.random_move = whole.random_move.or(report.random_move);
            let is_no_worse = |other: &TurnSoFar| other.merit(ply, params.solve) >= course.merit(ply, params.solve);
            course = TurnSoFar::new(&turn, &next, &report).filter(is_no_worse).unwrap_or(course);
            turn.push(report.random_move.unwrap_or(course.moves[ply]));
        }

        if whole.random_move.is_none() {
            let best = &mut whole.lines[0];
            let by_stores = Bounds::widest(game.position(), params.game.position().side()).lower;
            let least =
                course.least.filter(|_| course.is_sure_for(turn.len())).map_or(by_stores, |least| least.max(by_stores));
            (best.moves, best.sure_moves) = (course.moves, course.sure_moves.max(turn.len()));
            if let Some(bounds) = best.bounds() {
                best.hold_within(Bounds { lower: least.min(bounds.upper), ..bounds });
            }
        }
        (whole, turn)
    }
}

fn is_free_turn(position: &Position, played: Move) -> bool {
    position.play(played).is_ok_and(|after| after.side() == position.side() && !after.is_over())
}

/// Plays a legal move, and says whether the turn goes on.
fn play_on(game: &mut Game, played: Move) -> bool {
    let goes_on = is_free_turn(game.position(), played);
    game.play(played).is_ok() && goes_on
}

/// Gives `percent` of the nodes and the move time to a search that another may follow. The clock is not divided, since
/// a search takes only a small part of it anyway.
fn share(left: Limits, percent: u32, params: &SearchParams) -> Limits {
    if !params.moves.iter().any(|next| is_free_turn(params.game.position(), next)) {
        return left;
    }
    let nodes = left.nodes.map(|nodes| (u128::from(nodes) * u128::from(percent) / 100) as u64);
    Limits { nodes, move_time: left.move_time.map(|time| time * percent / 100), ..left }
}

/// What is left after a search that was `given` part of it. Time spent pondering is not charged.
fn remainder(left: Limits, given: Limits, report: &Report) -> Limits {
    let spend = |time: Duration, most: Duration| {
        time.saturating_sub(if left.ponder { report.elapsed.min(most) } else { report.elapsed })
    };
    let clock = |clock: Clock| Clock {
        remaining: spend(clock.remaining, clock.remaining / 2),
        increment: Duration::ZERO,
        ..clock
    };
    Limits {
        nodes: left.nodes.map(|nodes| nodes.saturating_sub(report.nodes)),
        move_time: left.move_time.zip(given.move_time).map(|(time, most)| spend(time, most)),
        clock: left.clock.map(clock),
        ..left
    }
}
