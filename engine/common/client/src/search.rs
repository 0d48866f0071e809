use std::time::Duration;

use sower_protocol::{Answer, Info, Limits, RankedLine, WrittenMove};
use sower_rules::{Game, Move};
use sower_text::tr;
use web_time::Instant;

use crate::Fault;

/// The longest `pv` that is kept.
const MAX_PV: usize = 256;

/// A `go` that has been sent, and what the engine has said about it so far.
#[derive(Debug)]
pub(crate) struct Search {
    game: Game,
    limits: Limits,
    pub(crate) started: Instant,
    lines: Vec<RankedLine>,
    ranks: usize,
    nodes: Option<u64>,
}

impl Search {
    pub(crate) const fn new(game: Game, limits: Limits, started: Instant) -> Self {
        Self { game, limits, started, lines: Vec::new(), ranks: 1, nodes: None }
    }

    /// The time that the limits give the engine, if they name one.
    pub(crate) fn allowance(&self) -> Option<Duration> {
        let times = [self.limits.movetime, self.limits.clock(self.game.position().side()).time];
        times.into_iter().flatten().min().filter(|_| !self.is_open_ended())
    }

    /// Whether `bestmove` is held back until `stop`.
    pub(crate) const fn is_open_ended(&self) -> bool {
        self.limits.infinite || self.limits.ponder
    }

    pub(crate) fn lines(&self) -> &[RankedLine] {
        &self.lines
    }

    /// Takes in a report, and says whether it had a score and a legal move.
    pub(crate) fn absorb(&mut self, info: &Info) -> bool {
        self.nodes = info.nodes.or(self.nodes);
        let pv = self.legal_part(&info.pv);
        let (Some(score), Some(first)) = (info.score, pv.first()) else { return false };
        let rank = info.multipv.unwrap_or(1).max(1);
        // Lines are kept by move, so that one which changes rank is neither doubled nor lost in mid-iteration.
        self.lines.retain(|line| line.pv[0] != *first);
        self.lines
            .insert((rank - 1).min(self.lines.len()), RankedLine { score, proven: info.proven, depth: info.depth, pv });
        self.ranks = self.ranks.max(rank);
        self.lines.truncate(self.ranks);
        true
    }

    fn legal_part(&mut self, pv: &[WrittenMove]) -> Vec<Move> {
        let played = self.game.moves().len();
        let legal = pv.iter().take(MAX_PV).map_while(|next| next.play(&mut self.game).ok().map(|()| next.meaning()));
        let legal = legal.collect();
        self.game.truncate(played);
        legal
    }

    pub(crate) fn answer(&self, best: Option<WrittenMove>, now: Instant) -> Result<Answer, Fault> {
        let position = self.game.position();
        let no_move = || tr!("it named none; legal moves are {legal}", legal = position.legal_moves());
        let judged = best.ok_or_else(no_move).and_then(|best| best.judge(position).map_err(|cause| cause.to_string()));
        Ok(Answer {
            best: judged.map_err(Fault::IllegalMove)?,
            lines: self.lines.clone(),
            nodes: self.nodes,
            elapsed: now.saturating_duration_since(self.started),
        })
    }
}
