//! What each move of a game cost. The review names one position at a time, and is handed its value.
//!
//! A move's cost is the value of the position before it less the value of the position after it, so each position
//! needs only its best move. They are taken from the last to the first, because an engine that keeps its hash finds
//! much of each in the one that follows it.

mod cost;
mod schedule;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use sower_protocol::{Limits, Score};
use sower_rules::{Bounds, Game, IllegalMove, Move, Side};

pub use self::cost::{Cost, MoveReview, ResultChange};
use self::schedule::Pass;
pub use self::schedule::{Effort, ReviewStage};

/// A search that the review needs, at full strength.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// The game up to the position in question.
    pub game: Game,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReviewProgress {
    pub stage: ReviewStage,
    /// How much of this stage is done, from 0 to 1.
    pub fraction: f64,
    /// How many moves have a cost.
    pub valued: usize,
    /// How many moves have a proven cost.
    pub proven: usize,
    pub moves: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Valuation {
    /// The value is for South, and is either exact or an estimate.
    value: Score,
    line: Vec<Move>,
}

/// A review under way. It can be read at any point, and is cancelled by feeding it no more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    game: Game,
    /// There is one for each position. Positions that are finished or have a forced move are never searched.
    valuations: Vec<Option<Valuation>>,
    /// What searches that fell short of a value have proven, for South, by ply.
    bounds: HashMap<usize, Bounds>,
    /// The passes that are still to be finished. The current one is last.
    passes: Vec<Pass>,
    /// The positions that the current pass has still to search. The next is last.
    queue: Vec<usize>,
    pass_length: usize,
    effort: Effort,
    /// Earlier positions are never searched.
    first_ply: usize,
    /// See [`crate::Record::first_turn`].
    first_turn: usize,
}

impl Review {
    pub fn new(game: Game, effort: Effort) -> Self {
        let valuations = vec![None; game.positions().len()];
        Self::resume(game, valuations, 0, effort)
    }

    /// Numbers the moves as a record does that begins after `first_turn` turns.
    pub fn numbered_from(self, first_turn: usize) -> Self {
        Self { first_turn, ..self }
    }

    fn resume(game: Game, valuations: Vec<Option<Valuation>>, first_ply: usize, effort: Effort) -> Self {
        let passes = effort.passes(&game).into_iter().rev().collect();
        let mut review = Self {
            game,
            valuations,
            bounds: HashMap::new(),
            passes,
            queue: Vec::new(),
            pass_length: 0,
            effort,
            first_ply,
            first_turn: 0,
        };
        review.begin_pass();
        review
    }

    /// A review of the first `ply` moves and then `tried`. It keeps what this one knows, so that the costs of the two
    /// can be compared, and needs a search only of the position after `tried`.
    pub fn retry(&self, ply: usize, tried: Move) -> Result<Self, IllegalMove> {
        let mut game = self.game.up_to(ply);
        let ply = game.moves().len();
        game.play(tried)?;
        let known = self.margin(ply + 1).filter(|_| self.game.moves().get(ply) == Some(&tried));
        let mut valuations = self.valuations[..=ply].to_vec();
        valuations.push(known.map(|value| Valuation { value, line: self.best_line(ply + 1).to_vec() }));
        let first_ply = (ply..=ply + 1).find(|&ply| valuations[ply].is_none()).unwrap_or(ply + 2);
        let mut retry = Self::resume(game, valuations, first_ply, self.effort).numbered_from(self.first_turn);
        retry.bounds.extend(self.bounds.iter().filter(|&(&at, _)| at <= ply + usize::from(known.is_some())));
        // Against an estimate, a proof would take long and still give only an estimated cost.
        if self.margin(ply).is_some_and(|before| !before.is_exact()) {
            retry.passes.retain(|pass| pass.stage != ReviewStage::Proving);
        }
        Ok(retry)
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The search to make next, or `None` once the review is done. It stays the same until [`Self::supply`].
    pub fn task(&self) -> Option<Assignment> {
        Some(Assignment { game: self.game.up_to(*self.queue.last()?), limits: self.passes.last()?.limits.clone() })
    }

    /// Hands in what the search for [`Self::task`] proved for the side to move. It comes before [`Self::supply`].
    pub fn narrow(&mut self, proven: Bounds) {
        let Some(&ply) = self.queue.last() else { return };
        let proven = proven.seen_by(Side::South, self.game.positions()[ply].side());
        self.bounds.entry(ply).or_insert(proven).narrow(proven);
    }

    /// What is proven of a [`Self::margin`] that is not exact.
    pub fn bounds(&self, plies: usize) -> Option<Bounds> {
        let ply = (plies..self.valuations.len()).find(|&ply| !self.is_forced(ply))?;
        (!self.margin(ply).is_some_and(Score::is_exact)).then(|| self.proven_at(ply))
    }

    /// Hands in what the search for [`Self::task`] found: its score for the side to move, and its line of play.
    pub fn supply(&mut self, score: Score, line: &[Move]) {
        let Some(ply) = self.queue.pop() else { return };
        let position = &self.game.positions()[ply];
        let is_failed_proof = !score.is_exact() && self.stage() == ReviewStage::Proving;
        if is_failed_proof {
            // Earlier positions have more stones in play, and are harder still.
            self.queue.clear();
        } else if line.first().is_some_and(|&best| position.legal_moves().contains(best)) {
            let score = if score.is_exact() { score } else { Score::Estimate(score.centistones()) };
            self.valuations[ply] = Some(Valuation { value: for_side(score, position.side()), line: line.to_vec() });
        }
        if self.queue.is_empty() {
            self.passes.pop();
            self.begin_pass();
        }
    }

    fn begin_pass(&mut self) {
        let is_open = |&ply: &usize| {
            let is_proven = self.valuations[ply].as_ref().is_some_and(|valuation| valuation.value.is_exact());
            !is_proven && !self.is_forced(ply) && !self.game.positions()[ply].is_over()
        };
        self.queue = (self.first_ply..self.valuations.len()).filter(is_open).collect();
        if self.queue.is_empty() || self.passes.is_empty() {
            self.passes.clear();
            self.queue.clear();
        }
        self.pass_length = self.queue.len();
    }

    /// Whether the game went on from this position by its only move.
    fn is_forced(&self, ply: usize) -> bool {
        ply < self.game.moves().len() && self.game.positions()[ply].legal_moves().len() == 1
    }

    fn stage(&self) -> ReviewStage {
        self.passes.last().map_or(ReviewStage::Done, |pass| pass.stage)
    }

    /// South's final margin with best play after `plies` sowings, as far as it is known.
    pub fn margin(&self, plies: usize) -> Option<Score> {
        let ply = (plies..self.valuations.len()).find(|&ply| !self.is_forced(ply))?;
        let position = &self.game.positions()[ply];
        if position.is_over() {
            return Some(Score::Exact(position.lead(Side::South)));
        }
        let Bounds { lower, upper } = self.proven_at(ply);
        Some(match self.valuations[ply].as_ref()?.value {
            // The estimate may be older than the bounds.
            Score::Estimate(value) => Score::Estimate(value.max(100 * lower.0).min(100 * upper.0)),
            value => value,
        })
    }

    /// What the stores and the searches have proven of South's margin at `ply`.
    fn proven_at(&self, ply: usize) -> Bounds {
        let mut bounds = Bounds::widest(&self.game.positions()[ply], Side::South);
        self.bounds.get(&ply).into_iter().for_each(|&proven| bounds.narrow(proven));
        bounds
    }

    /// The points of the graph: [`Self::margin`] at the start, and after each sowing.
    pub fn margins(&self) -> Vec<Option<Score>> {
        (0..self.valuations.len()).map(|plies| self.margin(plies)).collect()
    }

    /// The best play that was found after `plies` sowings. It is empty if that position has not been searched.
    pub fn best_line(&self, plies: usize) -> &[Move] {
        self.valuations.get(plies).and_then(Option::as_ref).map_or(&[], |valuation| &valuation.line)
    }

    /// What is known of each sowing, in the order of the game.
    pub fn moves(&self) -> Vec<MoveReview> {
        let turns = (self.first_turn..).zip(self.game.turns());
        turns.flat_map(|(index, turn)| turn.plies.map(move |ply| MoveReview::of(self, ply, index / 2 + 1))).collect()
    }

    pub fn progress(&self) -> ReviewProgress {
        let moves = self.moves();
        let costs = || moves.iter().filter_map(|reviewed| reviewed.cost);
        ReviewProgress {
            stage: self.stage(),
            fraction: 1.0 - self.queue.len() as f64 / self.pass_length.max(1) as f64,
            valued: costs().count(),
            proven: costs().filter(|cost| cost.is_proven()).count(),
            moves: moves.len(),
        }
    }
}

/// Turns a score for South into one for `side`, or back.
fn for_side(score: Score, side: Side) -> Score {
    if side == Side::South { score } else { -score }
}
