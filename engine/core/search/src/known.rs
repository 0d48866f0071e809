//! What one search has proven of each move, kept apart from its estimates so that no later stage can lose it.

use std::cmp::Reverse;

use sower_rules::{Bounds, Goal, Margin, Move, Position};
use sower_solver::RootMove;

use crate::report::STONE;
use crate::{Certainty, Line, Report, Score};

/// Ties go to the pit nearest the store, which makes a proof about a tenth longer. In proofs of more nodes than this,
/// they go to whichever move is proven first.
pub(crate) const COSTLY_EFFORT: f64 = 1e5;

pub(crate) struct Known {
    /// In the order that breaks ties.
    root_moves: Vec<RootMove>,
    /// The least that the stores alone promise.
    floor: Margin,
    /// `None` in play, where the move to give is not always the one with the best proof.
    goal: Option<Goal>,
    /// A move that only seems to win may then let the game go round for ever.
    can_repeat: bool,
}

impl Known {
    /// Knows only what the stores say. There must be a legal move among `moves`.
    pub(crate) fn new(position: &Position, moves: &[Move], goal: Option<Goal>) -> Self {
        let root_move = |&first| {
            let bounds = Bounds::widest(&position.play(first).ok()?, position.side());
            Some(RootMove { bounds, line: vec![first] })
        };
        let root_moves: Vec<_> = moves.iter().filter_map(root_move).collect();
        Self { floor: best_of(&root_moves).lower, root_moves, goal, can_repeat: position.can_repeat() }
    }

    /// The bounds on the value of the position, if it is played only by these moves.
    pub(crate) fn bounds(&self) -> Bounds {
        best_of(&self.root_moves)
    }

    pub(crate) fn of(&self, first: Move) -> Option<Bounds> {
        self.root_moves.iter().find(|known| known.line[0] == first).map(|known| known.bounds)
    }

    /// The move with the best proof, and the least margin that it gets.
    pub(crate) fn surest(&self) -> Option<(Move, Margin)> {
        let surest = self.root_moves.iter().min_by_key(|known| Reverse(known.bounds.lower))?;
        Some((surest.line[0], surest.bounds.lower))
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
        let lines = &mut report.lines;
        let mut ranked = lines.iter().take_while(|line| line.score.certainty == Certainty::Exact).count();
        // A rank whose bounds meet is exact, and then the next is the first open one.
        while ranked < lines.len() {
            self.annotate_from(ranked, lines);
            if lines[ranked].score.certainty != Certainty::Exact {
                break;
            }
            ranked += 1;
        }
        report.proven = Some(self.bounds());
    }

    fn annotate_from(&self, ranked: usize, lines: &mut [Line]) {
        let (proven, open) = lines.split_at_mut(ranked);
        let is_open = |known: &&RootMove| proven.iter().all(|line| line.moves[0] != known.line[0]);
        let unranked: Vec<_> = self.root_moves.iter().filter(is_open).collect();
        let surest = unranked.iter().min_by_key(|known| Reverse(known.bounds.lower));
        let (Some(surest), Some(upper)) = (surest, unranked.iter().map(|known| known.bounds.upper).max()) else {
            return;
        };
        // A `lowerbound` or an `upperbound` is already about all the open moves, and stands alone.
        if !matches!(open[0].score.certainty, Certainty::AtLeast | Certainty::AtMost) {
            for line in open.iter_mut() {
                self.apply_bounds(line, None);
            }
            open.sort_by_key(|line| Reverse(line.score.centistones));
            let is_best = surest.bounds.lower == upper;
            let is_asked_for = |goal: Goal| surest.bounds.lower > self.floor || goal.is_settled(self.bounds());
            let is_result_at_risk = self.can_repeat && ranked == 0 && risks_result(open, surest.bounds.lower);
            if is_best || is_result_at_risk || self.goal.is_some_and(is_asked_for) {
                let is_bound_wanted = self.goal != Some(Goal::Value) && ranked == 0;
                self.rank_surest(open, surest, is_best || is_result_at_risk || is_bound_wanted || open.len() == 1);
            }
        }
        // The first open rank stands for the best of all the open moves, whichever that turns out to be.
        self.apply_bounds(&mut open[0], Some(upper));
    }

    /// Gives `line` the bounds of its move, or else `upper` for their upper end.
    fn apply_bounds(&self, line: &mut Line, upper: Option<Margin>) {
        let Some(known) = self.root_moves.iter().find(|known| known.line[0] == line.moves[0]) else { return };
        let is_followed = self.goal.is_some() && known.bounds.lower > self.floor || known.bounds.exact().is_some();
        if is_followed && !line.moves.starts_with(&known.line) {
            line.moves.clone_from(&known.line);
        }
        line.sure_moves = line.moves.iter().zip(&known.line).take_while(|(own, sure)| own == sure).count();
        line.hold_within(Bounds { upper: upper.unwrap_or(known.bounds.upper), ..known.bounds });
    }

    /// Sees that the move with the best proof is among the `open` ranks, and is the first of them if it `leads`.
    fn rank_surest(&self, open: &mut [Line], surest: &RootMove, leads: bool) {
        let favourite = open[0].clone();
        if leads && favourite.bounds().is_some_and(|own| own.lower == surest.bounds.lower) {
            return;
        }
        let place = open.iter().position(|line| line.moves[0] == surest.line[0]).unwrap_or_else(|| {
            let last = open.len() - 1;
            open[last] = Line::new(Score::estimate(surest.bounds.lower.0 * STONE), surest.line.clone());
            self.apply_bounds(&mut open[last], None);
            last
        });
        if leads {
            open[place].score.centistones = open[place].score.centistones.max(favourite.score.centistones);
            open[..=place].rotate_right(1);
        } else {
            open.sort_by_key(|line| Reverse(line.score.centistones));
        }
    }
}

/// Whether the first of `open` may throw away the win of a move that is proven to get `least`, or its draw for no hope of
/// more. A search for one rank has chosen its draw already.
fn risks_result(open: &[Line], least: Margin) -> bool {
    let own = open[0].bounds().map_or(i32::MIN, |own| own.lower.0);
    least.0 > 0 && own <= 0 || least.0 == 0 && own < 0 && open.len() > 1 && open[0].score.centistones <= 0
}

fn best_of(root_moves: &[RootMove]) -> Bounds {
    let best = root_moves.iter().map(|known| known.bounds).reduce(Bounds::max);
    best.unwrap_or(Goal::Value.window())
}
