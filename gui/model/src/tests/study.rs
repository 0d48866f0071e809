use sower_record::{Mark, NodeId};

use super::*;
use crate::Annotation;
use crate::view::moves::MoveRow;

const GAME: &str = "[Result 1-0] 1. 1 1 2. 5 6";

impl Driver {
    fn node(&self, pits: &[usize]) -> NodeId {
        let moves: Vec<_> = pits.iter().map(|&number| pit(number).into()).collect();
        self.model.state().record().tree().find(&moves).unwrap()
    }

    fn select(&mut self, pits: &[usize]) -> &mut Self {
        self.send(Event::Select(self.node(pits)))
    }

    fn rows(&self) -> Vec<String> {
        self.move_rows().iter().map(ToString::to_string).collect()
    }
}

#[test]
fn no_move_ever_replaces_a_game_that_has_a_result() {
    let mut driver = Driver::with_record(GAME);
    driver.send(PlayOn).play(&[1]).press(&[LeaveVariation, TakeBack]).play(&[5]).send(Event::GoTo(1)).play(&[2, 6]);
    assert_eq!(driver.text(), "1. 1 1 (1... 2 2. 6) 2. 5 6 (2... 5) (2... 6 3. 1)");
    assert_eq!(driver.record().result(), "1-0");
    assert!(!driver.model.allows(BringBack));
    assert_eq!(driver.rows()[2], "Variation: 1… 2 2. 6");
}

#[test]
fn stepping_stays_in_a_variation_until_it_is_left() {
    let mut driver = Driver::with_record("1. 1 1 (1... 2 2. 6 (2. 4)) 2. 5");
    assert_eq!(driver.select(&[1, 2]).send(GoToEnd).moves(), [1, 2, 6]);
    assert_eq!(driver.send(NextVariation).moves(), [1, 2, 4]);
    assert_eq!(driver.status().offers, [LeaveVariation]);
    assert_eq!(driver.press(&[StepBack, StepBack, StepForward]).moves(), [1, 1]);
    assert_eq!(driver.select(&[1, 2, 4]).press(&[LeaveVariation, GoToEnd]).moves(), [1, 1, 5]);
}

#[test]
fn the_computer_answers_in_a_variation_that_is_played_and_not_in_one_that_is_looked_at() {
    let mut driver = Driver::new();
    driver.play(&[1, 1]).send(GoToStart).play(&[2]);
    assert!(driver.thought().is_some());
    assert!(driver.select(&[1, 1]).select(&[2]).thought().is_none());
    assert_eq!(driver.send(PlayOn).play(&[1]).text(), "1. 1 (1. 2 1) 1... 1");
}

#[test]
fn promoting_and_deleting_can_be_undone_and_redone() {
    let text = "1. 1 1 (1... 2 2. 6 (2. 4)) 2. 5";
    for (command, changed) in [
        (Promote, "1. 1 1 (1... 2 2. 4 (2. 6)) 2. 5"),
        (MakeMainLine, "1. 1 2 (1... 1 2. 5) 2. 4 (2. 6)"),
        (DeleteVariation, "1. 1 1 (1... 2 2. 6) 2. 5"),
    ] {
        let mut driver = Driver::with_record(&format!("[Result 1-0] {text}"));
        let before = driver.select(&[1, 2, 4]).game();
        assert_eq!(driver.send(command).text(), changed);
        assert!(driver.toast().is_some_and(|(_, can_undo)| can_undo));
        assert_eq!(driver.send(UndoKeys).game(), before);
        assert_eq!((driver.send(Redo).text(), driver.send(TakeBack).text()), (changed.to_owned(), text.to_owned()));
    }
    assert_eq!(Driver::with_record(text).select(&[1, 1, 5]).send(DeleteFromHere).text(), "1. 1 1 (1... 2 2. 6 (2. 4))");
}

#[test]
fn comments_marks_and_tags_are_edited_and_one_undo_takes_back_a_whole_comment() {
    let mut driver = Driver::with_record("1. 1 1");
    let first = driver.node(&[1]);
    driver.send(Annotation::Tags(vec![("South", "Ann".to_owned())])).send(Annotation::Mark(Some(Mark::Dubious)));
    for typed in ["t", "to", "too ", "too slow"] {
        driver.send(Annotation::Comment(first, typed.to_owned()));
    }
    assert_eq!(driver.text(), "1. 1 {too slow} 1?!");
    assert_eq!(driver.rows()[1], "North pit 1 (Dubious move), stores 0 to 0");
    assert_eq!(driver.send(TakeBack).text(), "1. 1 1?!");
    assert_eq!(driver.scene().names.unwrap()[0], "South · Ann");
}

#[test]
fn a_comment_that_could_not_be_opened_again_is_refused() {
    let mut driver = Driver::with_record("1. 1");
    driver.send(Annotation::Comment(NodeId::ROOT, "}".repeat(600_000)));
    assert_eq!((driver.refusal(), driver.text().as_str()), (Some("A record is at most 1 MiB long"), "1. 1"));
}

#[test]
fn a_variation_that_would_lie_too_deep_is_refused() {
    let mut driver = Driver::with_record("[Variant Oware] [Pits 16] [Stones 9] [Result 1-0]");
    let legal = |driver: &Driver| driver.model.position().legal_moves().iter().map(Move::number).collect::<Vec<_>>();
    while driver.refusal().is_none() {
        let moves = legal(&driver);
        if driver.send(PlayOn).play(&[moves[0]]).refusal().is_none() {
            driver.press(&[StepBack, PlayOn]).play(&[moves[1]]);
        }
    }
    assert_eq!(driver.refusal(), Some("Variations may be nested at most 64 deep"));
    let record = driver.model.state().record();
    assert_eq!(record.to_string().parse::<sower_record::Record>().ok().as_ref(), Some(record));
}

#[test]
fn a_proven_best_line_goes_to_the_end_and_is_followed_or_added() {
    let mut driver = Driver::with_record("[Pits 3] [Stones 2] 1. 2");
    driver.send(Analysis).let_analyst_finish();
    let line: Vec<_> =
        driver.model.tools().analysis().unwrap().best_line().into_iter().flat_map(|turn| turn.moves).collect();
    let mut game = driver.model.state().cursor().game();
    for &played in &line {
        game.play(played).unwrap();
    }
    assert!(game.position().is_over() && game.turns().count() > 5);
    assert_eq!(driver.send(AddBestLine).moves(), [2]);
    let record = driver.model.state().record();
    assert!(record.tree().find(game.moves()).is_some() && record.game().moves().len() == 1);
    assert_eq!(driver.send(Event::FollowBestLine(2)).model.state().cursor().game(), game.up_to(3));
}

#[test]
fn a_long_list_shows_the_rows_near_the_cursor_and_leads_on_to_the_others() {
    let mut record: sower_record::Record = "[Variant Oware] [FEN 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S] A".parse().unwrap();
    let mut waiting = std::collections::VecDeque::from([NodeId::ROOT]);
    while record.sowings() < 1000 {
        let node = waiting.pop_front().unwrap();
        for played in record.tree()[node].position.legal_moves().iter() {
            waiting.push_back(record.add_line(node, &[played]).unwrap());
        }
    }
    let mut driver = Driver::with_record(&record.to_string());
    let mut pages = 0;
    while let Some(&MoveRow::More { is_earlier: false, nearest }) = driver.move_rows().last() {
        assert!(driver.send(Event::Select(nearest)).move_rows().iter().any(MoveRow::is_current));
        pages += 1;
    }
    assert!(pages > 2 && driver.rows()[0] == "Earlier moves…" && driver.rows().len() < 400);
}
