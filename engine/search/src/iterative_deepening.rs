use std::cmp::Reverse;

use sower_rules::Pit;
use sower_solver::Stopped;

use crate::tree::{INFINITY, Tree, Value, Window};
use crate::{Certainty, Line, Score};

/// The choice to be made at the root.
#[derive(Clone, Copy)]
pub(crate) struct Choice<'a> {
    /// At least one legal move. Of two with equal scores, the earlier here wins.
    pub(crate) moves: &'a [Pit],
    pub(crate) multipv: usize,
    pub(crate) max_depth: u32,
    /// Whether the caller hears of each iteration.
    pub(crate) is_announced: bool,
}

/// Why the deepening ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Termination {
    Proven,
    /// The last depth was searched.
    Deepest,
    Stopped,
}

struct Candidate {
    /// Its place in [`Choice::moves`].
    precedence: usize,
    /// From the last search that gave it a value and not only a bound.
    score: i32,
    line: Vec<Pit>,
}

/// Searches deeper and deeper, leaving the best lines with the tree's time manager.
pub(crate) fn deepen<'w>(tree: &mut impl Tree<'w>, choice: Choice) -> Termination {
    let candidates = choice.moves.iter().enumerate();
    let mut root = Root {
        candidates: candidates.map(|(precedence, &pit)| Candidate { precedence, score: 0, line: vec![pit] }).collect(),
        ranks: choice.multipv.clamp(1, choice.moves.len()),
        finished: 0,
    };
    let mut difficulty = Difficulty::default();
    let mut depth = 1;
    loop {
        let outcome = root.iterate(tree, depth);
        root.record(tree, depth, outcome);
        let next = tree.next_depth(depth).filter(|_| depth < choice.max_depth);
        depth = match (outcome, next) {
            (Err(Stopped), _) => return Termination::Stopped,
            (Ok(true), _) => return Termination::Proven,
            (Ok(false), None) => return Termination::Deepest,
            (Ok(false), Some(next)) => next.min(choice.max_depth),
        };
        let timer = tree.timer();
        if timer.has_had_enough(difficulty.after(&root.candidates[0])) || timer.poll().is_err() {
            return Termination::Stopped;
        }
        if choice.is_announced {
            timer.announce();
        }
    }
}

struct Root {
    /// The first `ranks` are the best, in order.
    candidates: Vec<Candidate>,
    ranks: usize,
    /// How many candidates the current iteration has dealt with.
    finished: usize,
}

impl Root {
    /// Ranks the moves at `depth`, and says whether the ranking and its scores are proven.
    fn iterate<'w>(&mut self, tree: &mut impl Tree<'w>, depth: u32) -> Result<bool, Stopped> {
        let mut proven = true;
        for nth in 0..self.candidates.len() {
            self.finished = nth;
            let Candidate { precedence, score: mut expected, .. } = self.candidates[nth];
            let pit = self.candidates[nth].line[0];
            if nth >= self.ranks {
                let rival = &self.candidates[self.ranks - 1];
                let bar = rival.score - i32::from(precedence < rival.precedence);
                let value = tree.search(pit, nth, depth, Window::above(bar))?;
                if value.score <= bar {
                    proven &= value.proven;
                    continue;
                }
                expected = value.score;
            }
            let value = aspire(tree, pit, depth, expected)?;
            proven &= value.proven;
            let candidate = &mut self.candidates[nth];
            candidate.score = value.score;
            candidate.line.truncate(1);
            candidate.line.extend(tree.continuation());
            self.promote(nth);
        }
        Ok(proven)
    }

    /// Moves the `nth` candidate, whose score is fresh, to its place among the ranks.
    fn promote(&mut self, nth: usize) {
        let key = |candidate: &Candidate| (Reverse(candidate.score), candidate.precedence);
        let ranked = &self.candidates[..nth.min(self.ranks)];
        let place = ranked.partition_point(|rival| key(rival) < key(&self.candidates[nth]));
        self.candidates[place..=nth].rotate_right(1);
    }

    fn record<'w, T: Tree<'w>>(&self, tree: &mut T, depth: u32, outcome: Result<bool, Stopped>) {
        if outcome.is_ok() || T::KEEPS_PARTIAL_ITERATIONS && self.finished >= self.ranks {
            let certainty = if matches!(outcome, Ok(true)) { Certainty::Exact } else { Certainty::Estimate };
            let line = |candidate: &Candidate| Line {
                score: Score { centistones: tree.centistones(candidate.score), certainty },
                moves: candidate.line.iter().map(|&pit| pit.into()).collect(),
            };
            let lines = self.candidates[..self.ranks].iter().map(line).collect();
            tree.timer().record(depth, lines);
        }
    }
}

/// Finds the value of `pit`, starting with a narrow window around the `expected` score.
fn aspire<'w>(tree: &mut impl Tree<'w>, pit: Pit, depth: u32, expected: i32) -> Result<Value, Stopped> {
    let mut margin = if depth == 1 { INFINITY } else { tree.aspiration() };
    let mut window = Window { alpha: expected - margin, beta: expected + margin };
    loop {
        let value = tree.search(pit, 0, depth, window)?;
        if value.score <= window.alpha {
            window.alpha = value.score - margin;
        } else if value.score >= window.beta {
            window.beta = value.score + margin;
        } else {
            return Ok(value);
        }
        margin = INFINITY.min(2 * margin);
    }
}

/// How hard the choice looks, from how long the best move has stood.
#[derive(Default)]
struct Difficulty {
    favourite: Option<Pit>,
    iterations_unchanged: usize,
}

impl Difficulty {
    /// In percent of an ordinary choice.
    fn after(&mut self, best: &Candidate) -> u32 {
        const BY_STABILITY: [u32; 6] = [180, 140, 115, 100, 85, 70];
        let is_unchanged = self.favourite.replace(best.line[0]) == Some(best.line[0]);
        self.iterations_unchanged = if is_unchanged { self.iterations_unchanged + 1 } else { 0 };
        BY_STABILITY[self.iterations_unchanged.min(BY_STABILITY.len() - 1)]
    }
}
