use sower_protocol::{Limits, Setting};
use sower_record::Cost;
use sower_rules::MAX_PITS;

use super::*;
use crate::model::Page;
use crate::model::tools::editor::Edit;
use crate::model::view::piles::holes;
use crate::model::view::words;

/// South's best turn is a chain of free turns.
const CHAIN: &str = "1-2-1-1-2-1-0-0-S";

fn small_game() -> Sitting {
    let mut sitting = Sitting::new();
    sitting.press(&[FewerPits; 3]).press(&[FewerStones, FewerStones, TwoPlayers]).play_out();
    sitting
}

#[test]
fn hint_analysis_and_review_go_to_our_analyst_at_full_strength_whoever_plays() {
    for (engine, command) in
        [None, Some("bot")].into_iter().flat_map(|engine| [Hint, Analysis, Review].map(|c| (engine, c)))
    {
        let mut sitting = Sitting::against(engine);
        let (_, request) = sitting.press(&[PreviousLevel; 2]).play(&[3]).send(command).asked(&Role::Analyst).unwrap();
        let at_full_strength = request.clone().with(Setting::Iq(0)).with(Setting::Randomness(0));
        assert_eq!(*request, at_full_strength, "{command:?}");
        assert_ne!(*request, Request::full_strength(request.game().clone(), Limits::default()), "it has a time");
    }
}

#[test]
fn a_hint_is_a_whole_turn_even_when_the_engines_line_stops_short() {
    let mut sitting = Sitting::with_record(CHAIN);
    let best = minimax(sitting.model.position());
    let chain = sitting.send(Hint).let_analyst_finish().model.scene().best_turn.unwrap();
    assert!(chain.moves.len() > 2 && sitting.said().contains("Hint: sow pit"), "{chain:?}");
    for (played, pit) in chain.moves.iter().enumerate() {
        assert_eq!(sitting.model.scene().best_turn.unwrap().moves, chain.moves[played..]);
        assert_eq!(value(sitting.model.position(), *pit), best);
        sitting.play(&[pit.number()]);
    }
    assert!(sitting.model.position().side() == Side::North || sitting.model.position().is_over());
    assert_eq!(sitting.model.scene().best_turn, None);
}

#[test]
fn analysis_shows_estimates_as_they_come_and_then_proofs() {
    let mut sitting = Sitting::with_record(CHAIN);
    let (ticket, request) = sitting.send(Analysis).asked(&Role::Analyst).unwrap();
    assert_eq!(*request, request.clone().with(Setting::MultiPv(MAX_PITS)));
    let early = vec![RankedLine { score: Score::Estimate(150), proven: None, depth: Some(3), pv: vec![pit(1).into()] }];
    sitting.send(Event::Engine(Role::Analyst, EngineNews::Progress(ticket, early)));
    assert_eq!(sitting.model.scene().values[0].score.to_string(), "≈+1.5");

    let values = sitting.let_analyst_finish().model.scene().values;
    assert_eq!(values.len(), 3);
    for shown in values {
        assert_eq!(shown.score.0, Score::Exact(Margin(value(sitting.model.position(), shown.played))));
    }
}

#[test]
fn analysis_without_a_proof_says_when_it_has_paused_and_goes_on_when_asked() {
    let mut sitting = Sitting::new();
    let estimate = RankedLine {
        score: Score::Estimate(150),
        proven: None,
        depth: Some(9),
        pv: [6, 6, 5, 5].map(|number| pit(number).into()).to_vec(),
    };
    let look = |sitting: &mut Sitting| {
        let (ticket, _) = sitting.asked(&Role::Analyst).unwrap();
        sitting.send(Event::Engine(
            Role::Analyst,
            EngineNews::Answered(ticket, answer(pit(6).into(), vec![estimate.clone()])),
        ));
        (words::forecast(sitting.model.analysis().unwrap()), sitting.model.status().offers)
    };
    let searching = ("South leads by about 1.5 · searching at depth 9…".to_owned(), vec![]);
    let paused = ("South leads by about 1.5 · paused at depth 9".to_owned(), vec![LookDeeper]);
    sitting.send(Analysis);
    assert_eq!([(); 3].map(|()| look(&mut sitting)), [searching.clone(), searching.clone(), paused.clone()]);
    for _ in 0..2 {
        assert_eq!(words::forecast(sitting.send(LookDeeper).model.analysis().unwrap()), searching.0);
        assert_eq!(look(&mut sitting), paused);
    }
}

#[test]
fn the_best_line_goes_on_to_the_end_when_the_engines_stops_short() {
    let mut sitting = Sitting::with_record("2-2-2-2-2-2-0-0-S");
    let line = sitting.send(Analysis).let_analyst_finish().model.analysis().unwrap().best_line();
    assert!(line.len() == 6 && !sitting.model.allows(LookDeeper), "{line:?}");
    let mut position = *sitting.model.position();
    for (side, &pit) in line.iter().flat_map(|turn| turn.moves.iter().map(|pit| (turn.side, pit))) {
        assert_eq!((side, value(&position, pit)), (position.side(), minimax(&position)));
        position = position.play(pit).unwrap();
    }
}

#[test]
fn a_pit_chosen_at_the_end_of_a_review_plays_on() {
    for earlier in [&[][..], &[3]] {
        let mut sitting = Sitting::new();
        sitting.play(earlier).send(Event::ShowPage(Page::Review)).play(&[1]);
        assert_eq!(sitting.moves(), [earlier, &[1]].concat());
        assert!(sitting.model.open_review().is_none() && sitting.thought().is_some());
        // The computer's move is not the player's to make.
        assert_eq!(sitting.send(Review).play(&[1]).moves().len(), earlier.len() + 1);
    }
}

#[test]
fn values_for_an_earlier_position_are_never_shown() {
    let mut sitting = Sitting::with_record(CHAIN);
    let (ticket, _) = sitting.send(Analysis).asked(&Role::Analyst).unwrap();
    let stale = EngineNews::Answered(ticket, solved(sitting.model.position()));
    assert!(sitting.play(&[3]).send(Event::Engine(Role::Analyst, stale)).model.scene().values.is_empty());
}

#[test]
fn a_position_is_typed_in_checked_and_then_played_by_hand_under_analysis() {
    let mut sitting = Sitting::new();
    sitting.send(SetUp).send(Edit::Clear).send(Edit::Width(2)).send(Edit::Mover(Side::North));
    assert!(!sitting.model.allows(FinishSetUp));
    for (hole, count) in holes(2).zip([2, 1, 0, 2, 1, 1]) {
        sitting.send(Edit::Count(hole, Some(count)));
    }
    assert!(sitting.said().contains("Total: 7 stones; a game with 2 a pit has 8"));
    assert!(sitting.send(Edit::Count(Hole::Store(Side::South), None)).said().contains("South store is not a number"));
    assert!(!sitting.send(Edit::Count(Hole::Store(Side::South), Some(999))).model.allows(FinishSetUp));
    sitting.send(Edit::Count(Hole::Store(Side::South), Some(1))).send(FinishSetUp);
    assert_eq!((sitting.fen().as_str(), sitting.humans()), ("2-1-2-1-1-1-N", [true, true]));
    assert!(sitting.let_analyst_finish().model.scene().best_turn.is_some());
    assert!(sitting.play(&[2]).let_analyst_finish().model.scene().best_turn.is_some());
}

#[test]
fn a_review_works_backwards_and_its_costs_are_those_of_minimax() {
    let mut sitting = small_game();
    let game = sitting.model.games.current.history.game().clone();
    let asked: Vec<_> = (sitting.send(Review).let_analyst_finish().effects.iter())
        .filter_map(|effect| match effect {
            Effect::Ask { role: Role::Analyst, request, .. } => Some(request.game().moves().len()),
            _ => None,
        })
        .collect();
    assert!(asked.len() > 1 && asked.is_sorted_by(|earlier, later| earlier > later), "{asked:?}");
    let rows = sitting.model.review_rows();
    assert_eq!(rows.len(), game.moves().len());
    for (row, position) in rows.iter().zip(game.positions()) {
        assert_eq!(row.0.cost, Some(Cost::Proven((minimax(position) - value(position, row.0.played)) as u32)));
    }
}

#[test]
fn a_review_can_be_stopped_and_resumed() {
    let mut sitting = small_game();
    assert_eq!(sitting.press(&[Review, StopReview]).asked(&Role::Analyst), None);
    assert!(sitting.model.open_review().unwrap().progress_text().starts_with("Stopped"));
    assert_eq!(
        sitting.send(Review).let_analyst_finish().model.open_review().unwrap().progress_text(),
        "Every cost is proven"
    );
}

#[test]
fn a_mistake_shows_the_better_move_and_is_retried_without_changing_the_game() {
    let mut sitting = small_game();
    let state = sitting.model.games.current.clone();
    let scene = sitting.send(Review).let_analyst_finish().send(NextMistake).model.scene();
    let (played, better) = (scene.played.unwrap(), scene.best_turn.unwrap().moves[0]);
    assert!(value(sitting.model.position(), better) > value(sitting.model.position(), played));

    assert_eq!(sitting.send(Retry).let_analyst_finish().model.scene().best_turn, None);
    assert!(sitting.model.review_rows().iter().all(|row| !row.to_string().contains("better")));
    assert!(sitting.play(&[played.number()]).said().contains("There is a better move."));
    assert!(
        sitting
            .send(Retry)
            .play(&[better.number()])
            .let_analyst_finish()
            .said()
            .contains(&format!("Pit {better} is best"))
    );
    assert!(sitting.send(Escape).said().contains("was better"), "Esc goes back to the review first");
    assert_eq!(sitting.send(Escape).model.games.current, state);
}

/// Answers the analyst's open question with its first legal move and this score.
fn estimate(sitting: &mut Sitting, score: i32) {
    let (ticket, request) = sitting.asked(&Role::Analyst).unwrap();
    let best = request.game().position().legal_moves().iter().next().unwrap();
    let line = RankedLine { score: Score::Estimate(score), proven: None, depth: Some(9), pv: vec![best] };
    sitting.send(Event::Engine(Role::Analyst, EngineNews::Answered(ticket, answer(best, vec![line]))));
}

#[test]
fn a_move_retried_in_a_proven_review_gets_no_estimate() {
    let mut sitting = small_game();
    sitting.send(Review).let_analyst_finish().press(&[GoToStart, Retry]).play(&[3]);
    for _ in 0..2 {
        estimate(&mut sitting, 390);
        assert!(sitting.said().starts_with("Checking pit 3"), "{}", sitting.said());
    }
    let start = *sitting.let_analyst_finish().model.position();
    let cost = minimax(&start) - value(&start, pit(3).into());
    assert!(cost > 0 && sitting.said().contains(&format!("Pit 3 costs {cost} stone")), "{}", sitting.said());
}

#[test]
fn no_better_move_is_named_where_no_mistake_is_counted() {
    let mut sitting = Sitting::with_record("2");
    sitting.press(&[Review, GoToStart]);
    for score in [0, 40] {
        estimate(&mut sitting, score);
    }
    assert_eq!(sitting.model.summary_rows()[0].to_string(), "South’s accuracy: about 100%. No mistakes found");
    assert_eq!(sitting.model.review_rows()[0].to_string(), "Move 1, South pit 2, cost about 0.4 stones");
    assert!(sitting.said().contains("too little to call a mistake") && sitting.model.scene().best_turn.is_none());
}
