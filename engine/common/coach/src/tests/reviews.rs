use std::time::Duration;

use sower_protocol::{Level, Notation, Score};
use sower_record::{Effort, Mark, Record, Review};
use sower_rules::{Margin, Move, Position, Side};

use super::{line, worth};
use crate::{Accuracy, Sight, Summary, Verdict, accuracy, annotate, puzzles};

/// South's first move costs 12 stones, North's first 2, and North's third 10.
const GAME: &str = "[Pits 3] [Stones 2] 1. 1 1 2. 3 3 3. 1 2 4. 2";

fn best_line(mut position: Position) -> Vec<Move> {
    let next = || {
        let best = position.legal_moves().iter().max_by_key(|&next| worth(&position, next))?;
        position = position.play(best).unwrap();
        Some(best)
    };
    std::iter::from_fn(next).collect()
}

fn solved(record: &Record) -> Review {
    let mut review = Review::new(record.game().clone(), Effort::Full);
    while let Some(task) = review.task() {
        let line = best_line(*task.game.position());
        review.supply(Score::Exact(Margin(worth(task.game.position(), line[0]))), &line);
    }
    review
}

#[test]
fn accuracy_halves_with_the_cost_and_leaves_out_forced_moves() {
    let review = solved(&GAME.parse().unwrap());
    let choices = review.moves().into_iter().filter(|made| review.game().positions()[made.ply].legal_moves().len() > 1);
    let scores: Vec<_> = choices
        .filter(|made| made.side == Side::North)
        .map(|made| 100.0 * 0.5_f64.powf(made.cost.unwrap().stones() / 2.0))
        .collect();
    let percent = (scores.iter().sum::<f64>() / scores.len() as f64).round() as u8;
    assert_eq!(accuracy(&review, Side::North), Some(Accuracy { percent, is_proven: true }));
    assert_eq!(accuracy(&solved(&"[Pits 3] [Stones 2] 2".parse().unwrap()), Side::South).unwrap().percent, 100);
    assert_eq!(accuracy(&solved(&"[Pits 1] [Stones 2] 1".parse().unwrap()), Side::South), None);
}

#[test]
fn the_moments_are_the_three_that_mattered_most_in_the_order_of_the_game() {
    let mut review = Review::new(
        "[Pits 8] [Stones 1] 1 1 3 3 5 5 7 7 2 2".parse::<Record>().unwrap().game().clone(),
        Effort::PerPosition(Duration::ZERO),
    );
    let own: Vec<_> = review.moves().iter().filter(|made| made.side == Side::South).map(|made| made.ply).collect();
    let costs = [2, 8, 4, 20, 6];
    while let Some(task) = review.task() {
        let (ply, position) = (task.game.moves().len(), task.game.position());
        let south: i32 = 1 - own.iter().zip(costs).filter(|&(&at, _)| at < ply).map(|(_, cost)| cost).sum::<i32>();
        let other = position.legal_moves().iter().find(|next| review.game().moves().get(ply) != Some(next)).unwrap();
        review.supply(Score::Exact(Margin(if position.side() == Side::South { south } else { -south })), &[other]);
    }
    let summary = Summary::of(&review, Side::South, Sight::Whole, Notation::Auto);
    // The smallest is among them, because it lost the game.
    assert_eq!(summary.moments.iter().map(|made| made.reviewed.ply).collect::<Vec<_>>(), [own[0], own[1], own[3]]);
}

#[test]
fn a_loss_that_only_deep_play_shows_is_a_fine_point_against_a_low_level() {
    let record: Record = "[North \"Sower, IQ 2\"] 4".parse().unwrap();
    let mut review = Review::new(record.game().clone(), Effort::PerPosition(Duration::ZERO));
    review.supply(Score::Exact(Margin(2)), &line(&[3, 6, 1]));
    review.supply(Score::Exact(Margin(4)), &line(&[3, 6, 2, 1, 1]));
    let said = |sight| Verdict::of(&review, review.moves()[0], sight).judgement(&review, Notation::Auto);
    assert_eq!(said(Sight::in_record(&record, Side::South)), "A fine point at this level: pit 3 was stronger.");
    assert_eq!(
        said(Sight::against(Some(Level::Iq(9)))),
        "It cost 6 stones, and pit 3 was better. It turned a win into a loss."
    );
}

#[test]
fn a_move_that_gives_much_away_is_no_fine_point_at_any_level() {
    let said = |before, after: i32| {
        let record: Record = "3-3-1-9-0-8-0-0-0-0-8-0-4-12-S moves 4".parse().unwrap();
        let mut review = Review::new(record.game().clone(), Effort::PerPosition(Duration::ZERO));
        review.supply(Score::Exact(Margin(-after)), &line(&[6, 1, 1, 5]));
        review.supply(Score::Exact(Margin(before)), &line(&[3, 5, 2, 6]));
        Verdict::of(&review, review.moves()[0], Sight::against(Some(Level::Beginner)))
            .judgement(&review, Notation::Auto)
    };
    assert_eq!(said(20, -8), "It cost 28 stones, and pit 3 was better. It turned a win into a loss.");
    assert_eq!(said(6, -2), "It cost 8 stones, and pit 3 was better. It turned a win into a loss.");
    assert_eq!(said(20, 8), "It cost 12 stones, and pit 3 was better.");
    assert_eq!(said(20, 10), "A fine point at this level: pit 3 was stronger.");
}

#[test]
fn an_estimate_changes_the_result_only_from_one_clear_lead_to_another() {
    let mark = |centistones| {
        let mut record: Record = "[Variant Oware] A".parse().unwrap();
        let mut review = Review::new(record.game().clone(), Effort::PerPosition(Duration::ZERO));
        (0..2).for_each(|_| review.supply(Score::Estimate(centistones), &line(&[6])));
        annotate(&mut record, &review, [Sight::Whole; 2]);
        (review.moves()[0].result_change.is_some(), record.tree()[record.main_line()[1]].note.mark.unwrap())
    };
    assert_eq!([200, 390, 400].map(mark), [(false, Mark::Mistake), (false, Mark::Mistake), (true, Mark::Blunder)]);
}

#[test]
fn a_capture_that_was_there_to_see_is_a_mistake_at_any_level() {
    let record: Record = "1-0-0-0-6-1-1-0-0-0-0-2-18-19-S moves 1".parse().unwrap();
    let mut review = Review::new(record.game().clone(), Effort::PerPosition(Duration::ZERO));
    review.supply(Score::Exact(Margin(10)), &line(&[1, 6]));
    review.supply(Score::Exact(Margin(2)), &line(&[5, 6, 5]));
    let verdict = Verdict::of(&review, review.moves()[0], Sight::against(Some(Level::Beginner)));
    assert_eq!(
        verdict.judgement(&review, Notation::Auto),
        "It cost 12 stones, and pit 5 was better. It turned a win into a loss."
    );
}

#[test]
fn what_went_well_is_a_sound_turn_and_the_right_choices() {
    let praise = |moves: &str| {
        let summary = Summary::of(&solved(&moves.parse().unwrap()), Side::South, Sight::Whole, Notation::Auto);
        summary.praise.into_iter().map(|praise| praise.text).collect::<Vec<_>>()
    };
    assert_eq!(
        praise("[Pits 3] [Stones 2] 2"),
        ["Move 1 earned a free turn with pit 2.", "No choice gave anything away."]
    );
    assert_eq!(praise("[Pits 3] [Stones 2] 1"), [""; 0]);
}

#[test]
fn annotating_adds_marks_reasons_and_better_lines_and_keeps_what_was_written() {
    let mut record: Record = GAME.replace("1. 1 1", "1. 1 {a slip} 1!?").parse().unwrap();
    let (game, review) = (record.game().clone(), solved(&record));
    annotate(&mut record, &review, [Sight::Whole; 2]);
    let note = |moves: &[usize]| &record.tree()[record.tree().find(&line(moves)).unwrap()].note;
    assert_eq!(
        [&[1][..], &[1, 1], &[2]].map(|moves| note(moves).mark),
        [Some(Mark::Blunder), Some(Mark::Interesting), None]
    );
    assert!(
        note(&[1]).comment.starts_with("a slip\nSower: It cost 12 stones") && note(&[]).comment.contains("accuracy")
    );
    assert_eq!(record.game(), &game);

    let mut again: Record = record.to_string().parse().unwrap();
    annotate(&mut again, &review, [Sight::Whole; 2]);
    assert_eq!(again.to_string(), record.to_string());
}

#[test]
fn a_players_clear_mistakes_become_puzzles() {
    let review = solved(&GAME.parse().unwrap());
    let position = review.game().positions()[5];
    assert_eq!(puzzles::from_review(&review, Side::North), [(position, line(&[2])[0], Margin(6))]);
}
