use sower_protocol::{Limits, Setting};
use sower_record::Cost;
use sower_rules::MAX_PITS;

use super::*;
use crate::board::piles::holes;
use crate::tools::Page;
use crate::tools::editor::Edit;

/// South's best turn is a chain of free turns.
const CHAIN: &str = "1-2-1-1-2-1-0-0-S";

fn small_game() -> Driver {
    let mut driver = Driver::new();
    driver.press(&[FewerPits; 3]).press(&[FewerStones, FewerStones, TwoPlayers]).play_out();
    driver
}

#[test]
fn hint_analysis_and_review_go_to_our_analyst_at_full_strength_whoever_plays() {
    for (engine, command) in
        [None, Some("bot")].into_iter().flat_map(|engine| [Hint, Analysis, Review].map(|c| (engine, c)))
    {
        let mut driver = Driver::against(engine);
        let (_, request) = driver.press(&[PreviousLevel; 2]).play(&[3]).send(command).asked(&Role::Analyst).unwrap();
        let at_full_strength = request.clone().with(Setting::Iq(0)).with(Setting::Randomness(0));
        assert_eq!(*request, at_full_strength, "{command:?}");
        assert_ne!(*request, Request::full_strength(request.game().clone(), Limits::default()), "it has a time");
    }
}

#[test]
fn a_hint_is_a_whole_turn_even_when_the_engines_line_stops_short() {
    let mut driver = Driver::with_record(CHAIN);
    let best = minimax(driver.model.position());
    let chain = driver.send(Hint).let_analyst_finish().scene().best_turn.unwrap();
    assert!(chain.moves.len() > 2 && driver.announced().contains("Hint: sow pit"), "{chain:?}");
    for (played, pit) in chain.moves.iter().enumerate() {
        assert_eq!(driver.scene().best_turn.unwrap().moves, chain.moves[played..]);
        assert_eq!(value(driver.model.position(), *pit), best);
        driver.play(&[pit.number()]);
    }
    assert!(driver.model.position().side() == Side::North || driver.model.position().is_over());
    assert_eq!(driver.scene().best_turn, None);
}

#[test]
fn analysis_shows_estimates_as_they_come_and_then_proofs() {
    let mut driver = Driver::with_record(CHAIN);
    let (ticket, request) = driver.send(Analysis).asked(&Role::Analyst).unwrap();
    assert_eq!(*request, request.clone().with(Setting::MultiPv(MAX_PITS)));
    let early = vec![RankedLine { score: Score::Estimate(150), proven: None, depth: Some(3), pv: vec![pit(1).into()] }];
    driver.send(Event::Engine(Role::Analyst, EngineNews::Progress(ticket, early)));
    assert_eq!(driver.scene().values[0].score.to_string(), "≈+1.5");

    let values = driver.let_analyst_finish().scene().values;
    assert_eq!(values.len(), 3);
    for shown in values {
        assert_eq!(shown.score.0, Score::Exact(Margin(value(driver.model.position(), shown.played))));
    }
}

#[test]
fn analysis_without_a_proof_says_when_it_has_paused_and_goes_on_when_asked() {
    let mut driver = Driver::new();
    let estimate = RankedLine {
        score: Score::Estimate(150),
        proven: None,
        depth: Some(9),
        pv: [6, 6, 5, 5].map(|number| pit(number).into()).to_vec(),
    };
    let look = |driver: &mut Driver| {
        let (ticket, _) = driver.asked(&Role::Analyst).unwrap();
        driver.send(Event::Engine(
            Role::Analyst,
            EngineNews::Answered(ticket, answer(pit(6).into(), vec![estimate.clone()])),
        ));
        (view::forecast(&driver.model).unwrap(), driver.status().offers)
    };
    let searching = ("South leads by about 1.5 · searching at depth 9…".to_owned(), vec![]);
    let paused = ("South leads by about 1.5 · paused at depth 9".to_owned(), vec![LookDeeper]);
    driver.send(Analysis);
    assert_eq!([(); 3].map(|()| look(&mut driver)), [searching.clone(), searching.clone(), paused.clone()]);
    for _ in 0..2 {
        assert_eq!(view::forecast(&driver.send(LookDeeper).model).unwrap(), searching.0);
        assert_eq!(look(&mut driver), paused);
    }
}

#[test]
fn the_best_line_goes_on_to_the_end_when_the_engines_stops_short() {
    let mut driver = Driver::with_record("2-2-2-2-2-2-0-0-S");
    let line = driver.send(Analysis).let_analyst_finish().model.tools().analysis().unwrap().best_line();
    assert!(line.len() == 6 && !driver.model.allows(LookDeeper), "{line:?}");
    let mut position = *driver.model.position();
    for (side, &pit) in line.iter().flat_map(|turn| turn.moves.iter().map(|pit| (turn.side, pit))) {
        assert_eq!((side, value(&position, pit)), (position.side(), minimax(&position)));
        position = position.play(pit).unwrap();
    }
}

#[test]
fn a_pit_chosen_at_the_end_of_a_review_plays_on() {
    for earlier in [&[][..], &[3]] {
        let mut driver = Driver::new();
        driver.play(earlier).send(Event::ShowPage(Page::Review)).play(&[1]);
        assert_eq!(driver.moves(), [earlier, &[1]].concat());
        assert!(driver.model.tools().open_review().is_none() && driver.thought().is_some());
        // The computer's move is not the player's to make.
        assert_eq!(driver.send(Review).play(&[1]).moves().len(), earlier.len() + 1);
    }
}

#[test]
fn values_for_an_earlier_position_are_never_shown() {
    let mut driver = Driver::with_record(CHAIN);
    let (ticket, _) = driver.send(Analysis).asked(&Role::Analyst).unwrap();
    let stale = EngineNews::Answered(ticket, solved(driver.model.position()));
    assert!(driver.play(&[3]).send(Event::Engine(Role::Analyst, stale)).scene().values.is_empty());
}

#[test]
fn a_position_is_typed_in_checked_and_then_played_by_hand_under_analysis() {
    let mut driver = Driver::new();
    driver.send(SetUp).send(Edit::Clear).send(Edit::Width(2)).send(Edit::Mover(Side::North));
    assert!(!driver.model.allows(FinishSetUp));
    for (hole, count) in holes(2).zip([2, 1, 0, 2, 1, 1]) {
        driver.send(Edit::Count(hole, crate::tools::editor::Count::Stones(count)));
    }
    assert!(driver.announced().contains("Total: 7 stones; a game with 2 a pit has 8"));
    assert!(
        driver
            .send(Edit::Count(Hole::Store(Side::South), crate::tools::editor::Count::Unreadable))
            .announced()
            .contains("South store is not a number")
    );
    assert!(
        !driver
            .send(Edit::Count(Hole::Store(Side::South), crate::tools::editor::Count::Stones(999)))
            .model
            .allows(FinishSetUp)
    );
    driver.send(Edit::Count(Hole::Store(Side::South), crate::tools::editor::Count::Stones(1))).send(FinishSetUp);
    assert_eq!((driver.fen().as_str(), driver.humans()), ("2-1-2-1-1-1-N", [true, true]));
    assert!(driver.let_analyst_finish().scene().best_turn.is_some());
    assert!(driver.play(&[2]).let_analyst_finish().scene().best_turn.is_some());
}

#[test]
fn a_review_works_backwards_and_its_costs_are_those_of_minimax() {
    let mut driver = small_game();
    let game = driver.model.state().cursor().line().clone();
    let asked: Vec<_> = (driver.send(Review).let_analyst_finish().effects.iter())
        .filter_map(|effect| match effect {
            Effect::Ask { role: Role::Analyst, request, .. } => Some(request.game().moves().len()),
            _ => None,
        })
        .collect();
    assert!(asked.len() > 1 && asked.is_sorted_by(|earlier, later| earlier > later), "{asked:?}");
    let rows = driver.review_rows();
    assert_eq!(rows.len(), game.moves().len());
    for (row, position) in rows.iter().zip(game.positions()) {
        assert_eq!(
            row.reviewed.cost,
            Some(Cost::Proven((minimax(position) - value(position, row.reviewed.played)) as u32))
        );
    }
}

#[test]
fn a_review_can_be_stopped_and_resumed() {
    let mut driver = small_game();
    assert_eq!(driver.press(&[Review, StopReview]).asked(&Role::Analyst), None);
    assert!(view::review_progress(driver.model.tools().open_review().unwrap()).starts_with("Stopped"));
    assert_eq!(
        view::review_progress(driver.send(Review).let_analyst_finish().model.tools().open_review().unwrap()),
        "Every cost is proven"
    );
}

#[test]
fn a_mistake_shows_the_better_move_and_is_retried_without_changing_the_game() {
    let mut driver = small_game();
    let state = driver.model.state().clone();
    let scene = driver.send(Review).let_analyst_finish().send(NextMistake).scene();
    let (played, better) = (scene.played.unwrap(), scene.best_turn.unwrap().moves[0]);
    assert!(value(driver.model.position(), better) > value(driver.model.position(), played));

    assert_eq!(driver.send(Retry).let_analyst_finish().scene().best_turn, None);
    assert!(driver.review_rows().iter().all(|row| !row.to_string().contains("better")));
    assert!(driver.play(&[played.number()]).announced().contains("There is a better move."));
    assert!(
        driver
            .send(Retry)
            .play(&[better.number()])
            .let_analyst_finish()
            .announced()
            .contains(&format!("Pit {better} is best"))
    );
    assert!(driver.send(Escape).announced().contains("was better"), "Esc goes back to the review first");
    assert_eq!(driver.send(Escape).model.state(), &state);
}

/// Answers the analyst's open question with its first legal move and this score.
fn estimate(driver: &mut Driver, score: i32) {
    let (ticket, request) = driver.asked(&Role::Analyst).unwrap();
    let best = request.game().position().legal_moves().iter().next().unwrap();
    let line = RankedLine { score: Score::Estimate(score), proven: None, depth: Some(9), pv: vec![best] };
    driver.send(Event::Engine(Role::Analyst, EngineNews::Answered(ticket, answer(best, vec![line]))));
}

#[test]
fn a_move_retried_in_a_proven_review_gets_no_estimate() {
    let mut driver = small_game();
    driver.send(Review).let_analyst_finish().press(&[GoToStart, Retry]).play(&[3]);
    for _ in 0..2 {
        estimate(&mut driver, 390);
        assert!(driver.announced().starts_with("Checking pit 3"), "{}", driver.announced());
    }
    let start = *driver.let_analyst_finish().model.position();
    let cost = minimax(&start) - value(&start, pit(3).into());
    assert!(cost > 0 && driver.announced().contains(&format!("Pit 3 costs {cost} stone")), "{}", driver.announced());
}

#[test]
fn no_better_move_is_named_where_no_mistake_is_counted() {
    let mut driver = Driver::with_record("2");
    driver.press(&[Review, GoToStart]);
    for score in [0, 40] {
        estimate(&mut driver, score);
    }
    assert_eq!(driver.summary_rows()[0].to_string(), "South’s accuracy: about 100%. No mistakes found");
    assert_eq!(driver.review_rows()[0].to_string(), "Move 1, South pit 2, cost about 0.4 stones");
    assert!(driver.announced().contains("too little to call a mistake") && driver.scene().best_turn.is_none());
}
