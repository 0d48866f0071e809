use sower_protocol::Notation;
use sower_rules::Bounds;

use super::*;
use crate::model::Page;
use crate::model::view::coaching::SummaryRow;
use crate::model::view::words;

/// North threatens to capture 4 stones with pit 1, and South's pit 1 lets it.
const THREAT: &str = "1-3-1-1-0-1-2-3-S";

impl Sitting {
    /// As `let_analyst_finish`, with each line played out to the end of the game.
    fn let_analyst_explain(&mut self) -> &mut Self {
        let mut answered = None;
        while let Some((ticket, request)) = self.asked(&Role::Analyst).filter(|&(ticket, _)| Some(ticket) != answered) {
            let (mut position, mut found) = (*request.game().position(), solved(request.game().position()));
            found.lines[0].pv.clear();
            while !position.is_over() {
                let best = position.legal_moves().iter().max_by_key(|&next| value(&position, next)).unwrap();
                found.lines[0].pv.push(best);
                position = position.play(best).unwrap();
            }
            answered = Some(ticket);
            self.send(Event::Engine(Role::Analyst, EngineNews::Answered(ticket, found)));
        }
        self
    }

    /// Lets Show Me run to its end, and gives each move that it marked.
    fn watch(&mut self) -> Vec<Move> {
        let mut marked = Vec::new();
        while let Some(&(ticket, _)) = self.model.demonstration.as_ref() {
            marked.extend(self.model.scene().marked);
            assert!(self.model.scene().choices.is_empty() && self.model.status().offers == [EndShowMe]);
            self.send(Event::Elapsed(ticket));
        }
        marked
    }
}

fn reviewed(record: &str) -> Sitting {
    let mut sitting = Sitting::with_record(record);
    sitting.send(Review).let_analyst_explain().send(NextMistake);
    sitting
}

#[test]
fn a_hint_says_why_and_show_me_plays_it_and_returns() {
    let mut sitting = Sitting::with_record("1-2-1-1-2-1-0-0-S");
    assert!(!sitting.send(Hint).model.allows(ShowMe));
    let (why, scene) = (sitting.let_analyst_explain().model.explanation().unwrap(), sitting.model.scene());
    assert!(
        why.to_string().contains("free turn") && sitting.model.status().detail.ends_with(&why.to_string()),
        "{why}"
    );
    let state = sitting.model.state().clone();
    assert_eq!(sitting.send(ShowMe).watch(), why.better_line());
    assert_eq!((sitting.model.state(), sitting.model.scene()), (&state, scene));
}

#[test]
fn show_me_plays_the_better_line_and_then_what_the_mistake_allows() {
    let mut sitting = reviewed(&format!("{THREAT} moves 1"));
    let (why, detail) = (sitting.model.explanation().unwrap(), sitting.model.status().detail);
    assert!(detail.ends_with(&why.to_string()) && !why.played_line().is_empty(), "{detail}");
    assert_eq!(sitting.send(ShowMe).watch(), [why.better_line(), why.played_line()].concat());
    assert_eq!(sitting.model.status().detail, detail);
}

#[test]
fn input_ends_show_me_and_plays_no_move() {
    for input in [Event::PitKey(pit(2)), Event::Choose(Hole::Pit(Side::South, pit(2))), Escape.into(), Event::Hurry] {
        let mut sitting = reviewed(&format!("{THREAT} moves 1"));
        let scene = sitting.model.scene();
        sitting.send(ShowMe).send(input);
        assert!(sitting.model.demonstration.is_none() && sitting.model.scene() == scene && !sitting.has_quit());
    }
}

#[test]
fn a_wrong_retry_hears_what_it_allows_and_not_the_answer() {
    let mut sitting = reviewed(&format!("{THREAT} moves 1"));
    let why = sitting.model.explanation().unwrap();
    let detail = sitting.send(Retry).play(&[1]).let_analyst_explain().model.status().detail;
    assert_eq!(detail, format!("There is a better move. {}", why.clone().without_answer()));
    assert!(sitting.model.summary_rows().iter().all(|row| !row.to_string().contains(&why.to_string())));
    assert_eq!(sitting.send(ShowMe).watch(), why.played_line());
}

#[test]
fn a_review_against_a_low_level_leads_with_the_players_summary_and_shows_no_perfect_values() {
    // With so many stones in the stores, a cost of 12 is less than a sixth of them all.
    let sitting = reviewed("[FEN 2-2-2-2-2-2-40-40-S] [South Human] [North \"Sower, IQ 2\"] 1. 1 1 2. 3 3 3. 1");
    let rows = sitting.model.summary_rows();
    assert!(
        matches!(&rows[0], SummaryRow::Accuracy { title, total, .. } if title.starts_with("Your") && total.is_empty())
    );
    let (review, verdict) = (sitting.model.open_review().unwrap(), sitting.model.verdict().unwrap());
    assert!(
        rows.last().unwrap().to_string().starts_with(&verdict.title(review.findings(), Notation::Auto)),
        "{rows:?}"
    );
    assert!(sitting.model.scene().values.is_empty() && !sitting.said().contains("loss"), "{}", sitting.said());

    let between_people = reviewed("[FEN 2-2-2-2-2-2-40-40-S] 1. 1 1 2. 3 3 3. 1");
    assert!(between_people.model.scene().values.len() == 2 && between_people.said().contains("a win into a loss"));
}

#[test]
fn an_opponents_pit_tells_its_threat() {
    let scene = Sitting::with_record(THREAT).model.scene();
    assert_eq!(words::hole(&scene, Hole::Pit(Side::North, pit(1))), "North pit 1, 1 stone, threatens to capture 4");
    assert_eq!(words::threat(scene.threat(Side::North, pit(3)).unwrap()), "Threat: free turn");
}

#[test]
fn a_proven_win_is_told_before_its_size_is_known() {
    let proven = Some(Bounds { lower: Margin(10), upper: Margin(48) });
    for (command, expected) in [(Analysis, "North wins by at least 10"), (Review, "North wins by at least 10.")] {
        let mut sitting = Sitting::with_record("1");
        let (ticket, _) = sitting.send(command).asked(&Role::Analyst).unwrap();
        let line = RankedLine { score: Score::Estimate(1110), proven, depth: Some(9), pv: vec![pit(3).into()] };
        sitting.send(Event::Engine(Role::Analyst, EngineNews::Answered(ticket, answer(pit(3).into(), vec![line]))));
        let forecast = sitting.model.analysis().map(words::forecast);
        let said = forecast.unwrap_or_else(|| sitting.send(GoToStart).said());
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_review_is_added_to_the_record_and_undone() {
    let mut sitting = Sitting::with_record(&format!("{THREAT} moves 1"));
    let before = sitting.model.record().to_string();
    assert!(!sitting.send(Review).model.allows(SaveReview));
    let after = sitting.let_analyst_explain().send(SaveReview).model.record().to_string();
    assert!(after.contains("1?") && after.contains("Sower: It cost 4 stones") && after.contains("(1. 3-2"), "{after}");
    assert!(sitting.model.panel() == Some(Page::Moves) && sitting.toast().is_some_and(|(_, can_undo)| can_undo));
    assert_eq!(sitting.send(UndoKeys).model.record().to_string(), before);
}
