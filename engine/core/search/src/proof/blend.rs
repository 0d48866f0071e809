//! One answer from what is proven and what is only estimated.

use std::cmp::Reverse;

use sower_solver::{RootMove, Solution};

use crate::report::STONE;
use crate::{Line, Score};

/// A move with a proven lower bound is played unless another's estimate is more than this above that bound.
const RISK_PREMIUM: i32 = STONE;

/// The ranks that are proven, and then the estimates, each held within its move's bounds.
pub(super) fn lines(solution: &Solution, estimates: &[Line], ranks: usize) -> Vec<Line> {
    let open = &solution.root_moves[solution.ranked..];
    let held = |estimate: &Line| {
        let root_move = open.iter().find(|root_move| root_move.line[0] == estimate.moves[0])?;
        let centistones = estimate.score.centistones.clamp(least(root_move), root_move.bounds.upper.0 * STONE);
        Some((root_move, Line::new(Score::estimate(centistones), estimate.moves.clone())))
    };
    let mut guesses: Vec<_> = estimates.iter().filter_map(held).collect();
    guesses.sort_by_key(|(_, line)| Reverse(line.score.centistones));

    if let (1, Some(surest), Some((favourite, line))) = (ranks, open.first(), guesses.first_mut()) {
        let is_only_sure_win = least(surest) > 0 && least(favourite) <= 0;
        let is_as_good = least(surest) > least(favourite) && least(surest) + RISK_PREMIUM >= line.score.centistones;
        if is_only_sure_win || is_as_good {
            *line = Line::new(Score::estimate(least(surest)), surest.line.clone());
        }
    }
    proven(solution).chain(guesses.into_iter().map(|(_, line)| line)).take(ranks).collect()
}

pub(super) fn proven(solution: &Solution) -> impl Iterator<Item = Line> {
    let line = |root_move: &RootMove| Line::new(Score::exact(root_move.bounds.lower), root_move.line.clone());
    solution.root_moves[..solution.ranked].iter().map(line)
}

fn least(root_move: &RootMove) -> i32 {
    root_move.bounds.lower.0 * STONE
}

#[cfg(test)]
mod tests {
    use sower_rules::Bounds;
    use sower_rules::{Margin, Pit};

    use super::*;
    use crate::Certainty;

    fn blend(bounds: &[(usize, i32, i32)], ranked: usize, estimates: &[(usize, i32)]) -> Vec<(usize, i32, bool)> {
        let pit = |number| vec![Pit::from_number(number).unwrap().into()];
        let root_move = |&(number, lower, upper)| RootMove {
            bounds: Bounds { lower: Margin(lower), upper: Margin(upper) },
            line: pit(number),
        };
        let solution = Solution { root_moves: bounds.iter().map(root_move).collect(), ranked, is_finished: false };
        let estimates: Vec<_> =
            estimates.iter().map(|&(number, score)| Line::new(Score::estimate(score), pit(number))).collect();
        let summary =
            |line: &Line| (line.moves[0].number(), line.score.centistones, line.score.certainty == Certainty::Exact);
        lines(&solution, &estimates, estimates.len()).iter().map(summary).collect()
    }

    #[test]
    fn a_sure_win_is_not_traded_for_a_larger_but_doubtful_margin() {
        assert_eq!(blend(&[(1, 2, 40), (2, -40, 40)], 0, &[(2, 1500)]), [(1, 200, false)]);
        assert_eq!(blend(&[(1, 4, 40), (2, 2, 40)], 0, &[(2, 1500)]), [(2, 1500, false)]);
    }

    #[test]
    fn a_move_that_is_proven_worse_is_not_played() {
        assert_eq!(blend(&[(1, -4, 40), (2, -40, -6)], 0, &[(2, 300)]), [(1, -400, false)]);
    }

    #[test]
    fn estimates_follow_the_proven_ranks_within_their_bounds_and_are_never_exact() {
        let bounds = [(3, 8, 8), (2, 2, 2), (1, -40, 6)];
        assert_eq!(
            blend(&bounds, 1, &[(1, 950), (3, 700), (2, -50)]),
            [(3, 800, true), (1, 600, false), (2, 200, false)]
        );
    }
}
