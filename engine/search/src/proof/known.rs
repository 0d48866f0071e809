//! What one search has proven of each move, kept apart from its estimates so that no later stage can lose it.

use std::cmp::Reverse;

use sower_rules::{Bounds, Goal, Margin, Move, Position};
use sower_solver::RootMove;

use crate::report::STONE;
use crate::{Certainty, Line, Report, Score};

pub(crate) struct Known {
    /// In the order that breaks ties.
    root_moves: Vec<RootMove>,
    /// The least that the stores alone promise.
    floor: Margin,
    /// `None` in play, where the move to give is not always the one with the best proof.
    goal: Option<Goal>,
}

impl Known {
    /// Knows only what the stores say. There must be a legal move among `moves`.
    pub(crate) fn new(position: &Position, moves: &[Move], goal: Option<Goal>) -> Self {
        let root_move = |&first| {
            let bounds = Bounds::widest(&position.play(first).ok()?, position.side());
            Some(RootMove { bounds, line: vec![first] })
        };
        let root_moves: Vec<_> = moves.iter().filter_map(root_move).collect();
        Self { floor: best_of(&root_moves).lower, root_moves, goal }
    }

    /// On the value of the position, if it is played only by these moves.
    pub(crate) fn bounds(&self) -> Bounds {
        best_of(&self.root_moves)
    }

    pub(crate) fn of(&self, first: Move) -> Option<Bounds> {
        self.root_moves.iter().find(|known| known.line[0] == first).map(|known| known.bounds)
    }

    /// `line` must secure the lower bound.
    pub(crate) fn learn(&mut self, line: &[Move], bounds: Bounds) {
        for known in self.root_moves.iter_mut().filter(|known| known.line[0] == line[0]) {
            if (bounds.lower, line.len()) > (known.bounds.lower, known.line.len()) {
                known.line = line.to_vec();
            }
            known.bounds.narrow(bounds);
        }
    }

    /// Gives `report` and each of its lines their bounds, and holds the estimates within them.
    pub(crate) fn annotate(&self, report: &mut Report) {
        let ranked = report.lines.iter().take_while(|line| line.score.certainty == Certainty::Exact).count();
        let (proven, open) = report.lines.split_at_mut(ranked);
        let is_open = |known: &&RootMove| proven.iter().all(|line| line.moves[0] != known.line[0]);
        let unranked: Vec<_> = self.root_moves.iter().filter(is_open).collect();
        for line in open.iter_mut() {
            line.proven = self.of(line.moves[0]);
            if line.score.certainty == Certainty::Estimate {
                hold(line);
            }
        }
        open.sort_by_key(|line| Reverse(line.score.centistones));
        if let (Some(goal), Some(surest)) = (self.goal, unranked.iter().min_by_key(|known| Reverse(known.bounds.lower)))
            && open.first().is_some_and(|line| line.score.certainty == Certainty::Estimate)
            && (surest.bounds.lower > self.floor || goal.is_settled(self.bounds()))
        {
            show(open, surest, goal != Goal::Value && ranked == 0 || open.len() == 1);
        }
        // The first open rank stands for the best of all the open moves, whichever that turns out to be.
        if let (Some(first), Some(upper)) = (open.first_mut(), unranked.iter().map(|known| known.bounds.upper).max()) {
            first.proven = first.proven.map(|own| Bounds { upper, ..own });
            hold(first);
        }
        report.proven = Some(self.bounds());
    }
}

/// Sees that the move with the best proof is among the `open` ranks, and is the first of them if it `leads`.
fn show(open: &mut [Line], surest: &RootMove, leads: bool) {
    let favourite = open[0].clone();
    if leads && favourite.proven.is_some_and(|own| own.lower == surest.bounds.lower) {
        return;
    }
    let place = open.iter().position(|line| line.moves[0] == surest.line[0]).unwrap_or_else(|| {
        let (last, score) = (open.len() - 1, Score::estimate(surest.bounds.lower.0 * STONE));
        open[last] = Line { score, proven: Some(surest.bounds), moves: surest.line.clone() };
        last
    });
    if leads {
        open[place].score.centistones = open[place].score.centistones.max(favourite.score.centistones);
        open[..=place].rotate_right(1);
    } else {
        open.sort_by_key(|line| Reverse(line.score.centistones));
    }
}

fn hold(line: &mut Line) {
    if let Some(Bounds { lower, upper }) = line.proven {
        line.score.centistones = line.score.centistones.clamp(lower.0 * STONE, upper.0 * STONE);
    }
}

fn best_of(root_moves: &[RootMove]) -> Bounds {
    let best = root_moves.iter().map(|known| known.bounds).reduce(Bounds::max);
    best.unwrap_or(Goal::Value.window())
}
