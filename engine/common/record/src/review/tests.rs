use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use sower_rules::{Margin, Move, Outcome, Pit, Position, arbitrary};

use super::*;
use crate::Record;

/// The final margin for `side`, by plain minimax.
fn solve(position: &Position, side: Side) -> Margin {
    let values = position.children().map(|(_, child)| solve(&child, side));
    let best = if position.side() == side { values.max() } else { values.min() };
    best.unwrap_or_else(|| position.lead(side))
}

fn worth(position: &Position, pit: Move) -> Margin {
    solve(&position.play(pit).unwrap(), position.side())
}

fn game(moves: &str) -> Game {
    moves.parse::<Record>().unwrap().game().clone()
}

fn pit(number: usize) -> Move {
    Pit::from_number(number).unwrap().into()
}

/// Answers every task with `score`, and gives the stage and the ply of each.
fn run(review: &mut Review, score: impl Fn(ReviewStage, usize) -> Score) -> Vec<(ReviewStage, usize)> {
    let mut asked = Vec::new();
    while let Some(task) = review.task() {
        let (stage, ply) = (review.progress().stage, task.game.moves().len());
        asked.push((stage, ply));
        review.supply(score(stage, ply), &[task.game.position().legal_moves().iter().next().unwrap()]);
    }
    asked
}

#[test]
fn passes_go_backwards_skip_what_is_proven_and_give_up_at_the_first_failed_proof() {
    use ReviewStage::{Deepening, Estimating, Proving};
    let mut review = Review::new(game("3-6 2"), Effort::Full);
    let asked = run(&mut review, |stage, ply| match (stage, ply) {
        (Estimating, 3) | (Proving, 2) => Score::Exact(Margin(2)),
        (Proving, _) => Score::LowerBound(-900),
        _ => Score::Estimate(150),
    });
    let plies = |of| asked.iter().filter(|(stage, _)| *stage == of).map(|&(_, ply)| ply).collect::<Vec<_>>();
    assert_eq!([Estimating, Deepening, Proving].map(plies), [vec![3, 2, 1, 0], vec![2, 1, 0], vec![2, 1]]);
    let (estimate, proven) = (Some(Score::Estimate(150)), Some(Score::Exact(Margin(-2))));
    assert_eq!(review.margins(), [estimate, estimate, proven, proven]);
    assert_eq!(
        review.progress(),
        ReviewProgress { stage: ReviewStage::Done, fraction: 1.0, valued: 3, proven: 1, moves: 3 }
    );
}

#[test]
fn a_time_for_each_position_makes_one_pass() {
    let time = Duration::from_millis(70);
    let mut review = Review::new(game("3-6"), Effort::PerPosition(time));
    assert_eq!(review.task().unwrap().limits, Limits::movetime(time));
    assert_eq!(run(&mut review, |_, _| Score::Estimate(0)).len(), 3);
}

#[test]
fn a_cost_that_rests_on_an_estimate_is_an_estimate() {
    let mut review = Review::new(game("1 1 2"), Effort::PerPosition(Duration::ZERO));
    assert!(review.moves().iter().all(|reviewed| reviewed.cost.is_none()));
    for (score, best) in [(Score::Estimate(0), 3), (Score::UpperBound(-500), 2), (Score::Estimate(444), 3)] {
        review.supply(score, &[pit(best)]);
    }
    review.supply(Score::Exact(Margin(8)), &[pit(3)]);
    let [blunder, lucky, best] = review.moves()[..] else { panic!("three moves") };
    assert_eq!((blunder.cost.unwrap().to_string(), blunder.better), ("~12.4".to_owned(), Some(pit(3))));
    let [before, after] = Side::BOTH.map(Outcome::Win);
    assert_eq!(blunder.result_change, Some(ResultChange { before, after, is_proven: false }));
    for costless in [lucky, best] {
        assert_eq!((costless.cost, costless.better, costless.result_change), (Some(Cost::Estimated(0)), None, None));
    }
}

proptest! {
    #![proptest_config(arbitrary::seeded(150))]

    #[test]
    fn costs_are_those_of_plain_minimax(
        start in arbitrary::position(arbitrary::kalah(), 2..=4, 9),
        choices in vec(any::<Index>(), 0..12),
    ) {
        let mut game = Game::new(start);
        for choice in choices {
            let legal: Vec<_> = game.position().legal_moves().iter().collect();
            if !legal.is_empty() {
                game.play(*choice.get(&legal))?;
            }
        }
        let mut review = Review::new(game.clone(), Effort::Full);
        while let Some(task) = review.task() {
            let position = task.game.position();
            let (value, best) = position.legal_moves().iter().map(|pit| (worth(position, pit), pit)).max().unwrap();
            review.supply(Score::Exact(value), &[best]);
        }
        let margins: Vec<_> = game.positions().iter().map(|at| Some(Score::Exact(solve(at, Side::South)))).collect();
        prop_assert_eq!(review.margins(), margins);
        for (reviewed, position) in review.moves().into_iter().zip(game.positions()) {
            let (best, got) = (solve(position, position.side()), worth(position, reviewed.played));
            prop_assert_eq!(reviewed.cost, Some(Cost::Proven((best - got).0 as u32)));
            prop_assert_eq!(reviewed.better.map(|pit| worth(position, pit)), (best != got).then_some(best));
            prop_assert_eq!(reviewed.result_change.is_some(), best.0.signum() != got.0.signum());
        }
    }
}

#[test]
fn a_retry_searches_one_position_and_costs_what_perfect_play_says() {
    let finish = |review: &mut Review| {
        let mut searches = 0;
        while let Some(Assignment { game, .. }) = review.task() {
            let position = game.position();
            let best = position.legal_moves().iter().max_by_key(|&next| worth(position, next)).unwrap();
            review.supply(Score::Exact(worth(position, best)), &[best]);
            searches += 1;
        }
        searches
    };
    let mut review = Review::new(game("[Pits 3] [Stones 2] 1 1 3 3 1"), Effort::Full);
    finish(&mut review);
    for (ply, &played) in review.game().moves().iter().enumerate() {
        let position = &review.game().positions()[ply];
        for (tried, after) in position.children() {
            let mut retry = review.retry(ply, tried).unwrap();
            assert_eq!(finish(&mut retry), i32::from(tried != played && !after.is_over()));
            let loss = solve(position, position.side()).0 - worth(position, tried).0;
            assert_eq!(retry.moves()[ply].cost, Some(Cost::Proven(loss as u32)));
        }
    }
}

#[test]
fn what_a_failed_proof_showed_is_kept_and_holds_the_estimate() {
    let mut review = Review::new(game("1"), Effort::Full);
    while review.progress().stage != ReviewStage::Proving {
        review.supply(Score::Estimate(-400), &[pit(2)]);
    }
    // North is to move.
    review.narrow(Bounds { lower: Margin(-30), upper: Margin(-10) });
    review.supply(Score::Estimate(-1100), &[pit(2)]);
    assert_eq!((review.task(), review.bounds(0)), (None, Some(Bounds { lower: Margin(-48), upper: Margin(48) })));
    assert_eq!(review.bounds(1), Some(Bounds { lower: Margin(10), upper: Margin(30) }));
    assert_eq!(review.margin(1), Some(Score::Estimate(1000)));
}

#[test]
fn an_estimate_finds_no_mistake_in_a_race_whose_winner_is_proven() {
    let cost = |is_proven: bool| {
        let mut review = Review::new(game("[Variant \"Oware\"] 1. A"), Effort::PerPosition(std::time::Duration::ZERO));
        for (sign, centistones) in [(-1, 900), (1, 1400)] {
            let won = Bounds { lower: Margin(5), upper: Margin(20) };
            review.narrow(if !is_proven {
                sower_rules::Goal::Value.window()
            } else if sign > 0 {
                won
            } else {
                -won
            });
            review.supply(Score::Estimate(sign * centistones), &[pit(2)]);
        }
        review.moves()[0].cost
    };
    assert_eq!([false, true].map(cost), [500, 0].map(|cost| Some(Cost::Estimated(cost))));
}
