use std::time::Duration;

use sower_protocol::{Info, Limits, Options, Reply, Score, WrittenMove};
use sower_rules::{Fen, Margin, MoveSet, Position};
use sower_search::{Certainty, Clock, Control, Report, SearchParams};

use crate::{Driver, Failure, Session, query};

/// After this long at a high `iq`, the user is told that `iq` is a depth and not a strength.
const LONG_LOOK_AHEAD: Duration = Duration::from_secs(5);

/// What a `go` has found.
pub struct Decision {
    pub report: Report,
    /// The chosen move, or after `go turn` the whole turn. It is empty in a finished game.
    pub moves: Vec<WrittenMove>,
    /// Whether announcing them also plays them.
    pub plays: bool,
}

impl Decision {
    /// The word that follows `bestmove`.
    pub fn word(&self) -> String {
        if self.moves.is_empty() { "0000".to_owned() } else { query::dashed(&self.moves) }
    }
}

impl Session {
    /// Sends the reports along the way, and leaves the game as it is.
    pub fn go(&mut self, limits: &Limits, control: &Control, driver: &dyn Driver) -> Result<Decision, Failure> {
        let position = *self.host_game.game_to_search()?.position();
        let moves = moves_to_search(limits, &position)?;
        self.host_game.mark_used();
        driver.begin_search();
        let (options, game) = (&self.options, self.host_game.game());
        let params = SearchParams {
            game,
            moves,
            multipv: options.multipv,
            iq: options.iq,
            solve: limits.solve,
            goal: limits.goal,
            randomness: options.randomness.into(),
            own_book: options.ownbook,
            threads: options.threads,
            limits: search_limits(limits, &position),
        };
        if self.is_debugging {
            let (fen, iq) = (Fen::from(&position), options.iq);
            driver.send(&Reply::Message(format!("searching {fen} at iq {iq}: {limits}")));
        }
        let mut owes_advice = options.iq > 0 && !limits.solve;
        let observer = &mut |report: &Report| {
            send_report(report, &position, options, driver);
            if report.elapsed >= LONG_LOOK_AHEAD && std::mem::take(&mut owes_advice) {
                let advice = "iq is the number of sowings to look ahead, and each one more takes longer; iq 0 is the \
                              strongest, and 'stop' gives the best move so far";
                driver.send(&Reply::Message(advice.to_owned()));
            }
        };
        let (report, chosen) = if limits.turn {
            self.searcher.search_turn(&params, control, observer)
        } else {
            let report = self.searcher.search(&params, control, observer);
            let chosen = report.chosen_move().into_iter().collect();
            (report, chosen)
        };
        if (limits.infinite || limits.ponder) && !control.is_stopped() {
            // It may be long before the move is wanted.
            send_report(&report, &position, options, driver);
        }
        Ok(Decision { report, moves: options.notation.write_line(&position, &chosen), plays: limits.play })
    }

    /// Ends a `go` with its final report and its `bestmove`. No other command may come between the two.
    pub fn announce(&mut self, decision: &Decision, is_cut_short: bool, driver: &dyn Driver) -> Result<(), Failure> {
        if is_cut_short {
            driver.send(&"info string quit cut this search short; end the input without quit to let it finish");
        }
        if decision.report.random_move.is_some() {
            driver
                .send(&"info string randomness chose bestmove; the reports are about the best play, and not about it");
        }
        send_report(&decision.report, self.game().position(), &self.options, driver);
        driver.send(&format_args!("bestmove {}", decision.word()));
        if decision.plays {
            self.host_game.play(&decision.moves)?;
        }
        Ok(())
    }
}

fn moves_to_search(limits: &Limits, position: &Position) -> Result<MoveSet, Failure> {
    if limits.searchmoves.is_empty() || position.is_over() {
        return Ok(position.legal_moves());
    }
    let judged: Result<MoveSet, _> = limits.searchmoves.iter().map(|written| written.judge(position)).collect();
    Ok(judged.map_err(|cause| format!("searchmoves: {cause}"))?)
}

fn search_limits(limits: &Limits, position: &Position) -> sower_search::Limits {
    let clock = limits.clock(position.side());
    sower_search::Limits {
        depth: limits.depth,
        nodes: limits.nodes,
        move_time: limits.movetime,
        clock: clock.time.map(|remaining| Clock {
            remaining,
            increment: clock.increment.unwrap_or_default(),
            moves_to_go: limits.movestogo.filter(|&moves| moves > 0),
        }),
        infinite: limits.infinite,
        ponder: limits.ponder,
    }
}

fn send_report(report: &Report, position: &Position, options: &Options, driver: &dyn Driver) {
    for (index, line) in report.lines.iter().enumerate() {
        let centistones = line.score.centistones;
        driver.send(&Reply::Info(Info {
            depth: Some(report.depth),
            multipv: (options.multipv > 1).then_some(index + 1),
            score: Some(match line.score.certainty {
                Certainty::Estimate => Score::Estimate(centistones),
                Certainty::Exact => Score::Exact(Margin(centistones / 100)),
                Certainty::AtLeast => Score::LowerBound(centistones),
                Certainty::AtMost => Score::UpperBound(centistones),
            }),
            nodes: Some(report.nodes),
            time: Some(report.elapsed),
            nps: Some(nodes_per_second(report.nodes, report.elapsed)),
            proven: line.proven,
            pv: options.notation.write_line(position, &line.moves),
        }));
    }
}

pub fn nodes_per_second(nodes: u64, time: Duration) -> u64 {
    (u128::from(nodes) * 1_000_000 / time.as_micros().max(1)) as u64
}
