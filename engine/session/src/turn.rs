//! `go turn`: a search for each sowing of the turn, all within one set of limits.

use std::time::Duration;

use sower_rules::{Game, Goal, Move, Position};
use sower_search::{Certainty, Clock, Control, Limits, Line, Report, SearchParams, Searcher};

/// A plain `go` at full strength takes at most a second, and so does a whole turn.
const DEFAULT_TIME: Duration = Duration::from_millis(900);
/// The percentage of the time and nodes left that a search gets if another may follow it. The first has looked at the
/// whole turn already, so it gets the most.
const FIRST_SHARE: u32 = 70;
const LATER_SHARE: u32 = 35;
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

/// The moves at the start of `line` that the side to move plays in a row.
pub(crate) fn first_turn<'a>(start: &Position, line: &'a [Move]) -> &'a [Move] {
    let mut position = Some(*start);
    let is_in_turn =
        |&&next: &&Move| position.take().inspect(|before| position = after_free_turn(before, next)).is_some();
    &line[..line.iter().take_while(is_in_turn).count()]
}

/// As [`Searcher::search`], but the best line of the result reaches the end of the turn. Every report is about the
/// position that was asked.
pub(crate) fn search(
    searcher: &mut Searcher,
    params: &SearchParams,
    control: &Control,
    observer: &mut dyn FnMut(&Report),
) -> Report {
    let Limits { depth, nodes, move_time, clock, .. } = params.limits;
    let is_limited = depth.is_some() || nodes.is_some() || clock.is_some() || params.iq > 0 || params.solve;
    let mut left = Limits { move_time: move_time.or((!is_limited).then_some(DEFAULT_TIME)), ..params.limits };
    let limits = share(left, FIRST_SHARE, params);
    let mut whole = searcher.search(&SearchParams { limits, ..*params }, control, observer);
    left = remainder(left, limits, &whole);

    let mut game = params.game.clone();
    // After a target or an outcome, the rest of the turn must keep the bound that was proven.
    let promise = whole.lines.first().and_then(Line::bounds).filter(|_| params.goal != Goal::Value);
    let goal = promise.map_or(params.goal, |bounds| Goal::Target(bounds.lower));
    // How far the line that is being followed has been searched. A proof outranks any depth.
    let mut quality = quality_of(&whole);
    let mut reported_at = whole.elapsed;
    for ply in 1.. {
        let Some(line) = whole.lines.first().map(|line| &line.moves) else { break };
        if !earns_free_turn(&mut game, line[ply - 1]) {
            break;
        }
        quality.1 = quality.1.saturating_sub(1);
        let has_next = ply < line.len();
        let is_spent = control.is_stopped() || left.nodes == Some(0) || left.move_time == Some(Duration::ZERO);
        let moves = game.position().legal_moves();
        let is_random = params.randomness > 0 && !params.solve;
        let is_settled = quality.0 && !is_random && (params.iq == 0 || params.solve);
        if has_next && (is_spent || is_settled || moves.len() == 1) {
            continue;
        }
        let mut next = SearchParams { game: &game, moves, multipv: 1, goal, ..*params };
        next.limits = share(left, LATER_SHARE, &next);
        let report = searcher.search(&next, control, &mut |report| {
            let (nodes, elapsed) = (whole.nodes + report.nodes, whole.elapsed + report.elapsed);
            if elapsed >= reported_at + REPORT_INTERVAL {
                reported_at = elapsed;
                observer(&Report { nodes, elapsed, ..whole.clone() });
            }
        });
        left = remainder(left, next.limits, &report);
        whole.nodes += report.nodes;
        whole.elapsed += report.elapsed;
        let keeps_promise = promise.zip(report.bounds()).is_some_and(|(promise, kept)| kept.lower >= promise.lower);
        if !has_next || is_random || keeps_promise || quality_of(&report) >= quality {
            quality = quality_of(&report);
            whole.lines[0].moves.splice(ply.., report.lines[0].moves.iter().copied());
        }
    }
    whole
}

fn after_free_turn(position: &Position, played: Move) -> Option<Position> {
    position.play(played).ok().filter(|after| after.side() == position.side() && !after.is_over())
}

/// Plays the move if it does.
fn earns_free_turn(game: &mut Game, played: Move) -> bool {
    after_free_turn(game.position(), played).is_some() && game.play(played).is_ok()
}

fn quality_of(report: &Report) -> (bool, u32) {
    let is_proven = report.lines.first().is_some_and(|line| line.score.certainty == Certainty::Exact);
    (is_proven, if is_proven { 0 } else { report.depth })
}

/// The search takes only a small part of a clock anyway.
fn share(left: Limits, percent: u32, params: &SearchParams) -> Limits {
    if params.moves.iter().all(|next| after_free_turn(params.game.position(), next).is_none()) {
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
