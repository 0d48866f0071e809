use sower_protocol::Notation;
use sower_rules::Bounds;

use super::*;
use crate::tools::Page;
use crate::tools::demonstration::Demonstration;
use crate::view::coaching::SummaryRow;
use crate::words;

/// North threatens to capture 4 stones with pit 1, and South's pit 1 lets it.
const THREAT: &str = "1-3-1-1-0-1-2-3-S";

impl Driver {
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
        while let Some(&(Phase::Marking { ticket, .. } | Phase::Sowing { ticket, .. } | Phase::Resting { ticket })) =
            self.model.demonstration().map(Demonstration::phase)
        {
            marked.extend(self.scene().marked);
            assert!(self.scene().choices.is_empty() && self.status().offers == [EndShowMe]);
            self.send(Event::Elapsed(ticket));
        }
        marked
    }
}

fn reviewed(record: &str) -> Driver {
    let mut driver = Driver::with_record(record);
    driver.send(Review).let_analyst_explain().send(NextMistake);
    driver
}

#[test]
fn a_hint_says_why_and_show_me_plays_it_and_returns() {
    let mut driver = Driver::with_record("1-2-1-1-2-1-0-0-S");
    assert!(!driver.send(Hint).model.allows(ShowMe));
    let (why, scene) = (driver.let_analyst_explain().ask(Tools::explanation).unwrap(), driver.scene());
    assert!(why.to_string().contains("free turn") && driver.status().detail.ends_with(&why.to_string()), "{why}");
    let state = driver.model.state().clone();
    assert_eq!(driver.send(ShowMe).watch(), why.better_line());
    assert_eq!((driver.model.state(), driver.scene()), (&state, scene));
}

#[test]
fn show_me_plays_the_better_line_and_then_what_the_mistake_allows() {
    let mut driver = reviewed(&format!("{THREAT} moves 1"));
    let (why, detail) = (driver.model.tools().explanation(driver.model.state()).unwrap(), driver.status().detail);
    assert!(detail.ends_with(&why.to_string()) && !why.played_line().is_empty(), "{detail}");
    assert_eq!(driver.send(ShowMe).watch(), [why.better_line(), why.played_line()].concat());
    assert_eq!(driver.status().detail, detail);
}

#[test]
fn input_ends_show_me_and_plays_no_move() {
    for input in [Event::PitKey(pit(2)), Event::Choose(Hole::Pit(Side::South, pit(2))), Escape.into(), Event::Hurry] {
        let mut driver = reviewed(&format!("{THREAT} moves 1"));
        let scene = driver.scene();
        driver.send(ShowMe).send(input);
        assert!(driver.model.demonstration().is_none() && driver.scene() == scene && !driver.has_quit());
    }
}

#[test]
fn a_wrong_retry_hears_what_it_allows_and_not_the_answer() {
    let mut driver = reviewed(&format!("{THREAT} moves 1"));
    let why = driver.model.tools().explanation(driver.model.state()).unwrap();
    let detail = driver.send(Retry).play(&[1]).let_analyst_explain().status().detail;
    assert_eq!(detail, format!("There is a better move. {}", why.clone().without_answer()));
    assert!(driver.summary_rows().iter().all(|row| !row.to_string().contains(&why.to_string())));
    assert_eq!(driver.send(ShowMe).watch(), why.played_line());
}

#[test]
fn a_review_against_a_low_level_leads_with_the_players_summary_and_shows_no_perfect_values() {
    // With so many stones in the stores, a cost of 12 is less than a sixth of them all.
    let driver = reviewed("[FEN 2-2-2-2-2-2-40-40-S] [South Human] [North \"Sower, IQ 2\"] 1. 1 1 2. 3 3 3. 1");
    let rows = driver.summary_rows();
    assert!(
        matches!(&rows[0], SummaryRow::Accuracy { title, total, .. } if title.starts_with("Your") && total.is_empty())
    );
    let (review, verdict) =
        (driver.model.tools().open_review().unwrap(), driver.model.tools().verdict(driver.model.state()).unwrap());
    assert!(
        rows.last().unwrap().to_string().starts_with(&verdict.title(review.findings(), Notation::Auto)),
        "{rows:?}"
    );
    assert!(driver.scene().values.is_empty() && !driver.announced().contains("loss"), "{}", driver.announced());

    let between_people = reviewed("[FEN 2-2-2-2-2-2-40-40-S] 1. 1 1 2. 3 3 3. 1");
    assert!(between_people.scene().values.len() == 2 && between_people.announced().contains("a win into a loss"));
}

#[test]
fn an_opponents_pit_tells_its_threat() {
    let scene = Driver::with_record(THREAT).scene();
    assert_eq!(
        view::describe_hole(&scene, Hole::Pit(Side::North, pit(1))),
        "North pit 1, 1 stone, threatens to capture 4"
    );
    assert_eq!(words::threat(scene.threat(Side::North, pit(3)).unwrap()), "Threat: free turn");
}

#[test]
fn a_proven_win_is_told_before_its_size_is_known() {
    let proven = Some(Bounds { lower: Margin(10), upper: Margin(48) });
    for (command, expected) in
        [(Analysis, "Proven win for North, by at least 10"), (Review, "Proven win for North, by at least 10.")]
    {
        let mut driver = Driver::with_record("1");
        let (ticket, _) = driver.send(command).asked(&Role::Analyst).unwrap();
        let line = RankedLine { score: Score::Estimate(1110), proven, depth: Some(9), pv: vec![pit(3).into()] };
        driver.send(Event::Engine(Role::Analyst, EngineNews::Answered(ticket, answer(pit(3).into(), vec![line]))));
        let forecast = view::forecast(&driver.model);
        let announced = forecast.unwrap_or_else(|| driver.send(GoToStart).announced());
        assert!(announced.contains(expected), "{announced}");
    }
}

#[test]
fn a_review_is_added_to_the_record_and_undone() {
    let mut driver = Driver::with_record(&format!("{THREAT} moves 1"));
    let before = driver.record().to_string();
    assert!(!driver.send(Review).model.allows(SaveReview));
    let after = driver.let_analyst_explain().send(SaveReview).record().to_string();
    assert!(after.contains("1?") && after.contains("Sower: It cost 4 stones") && after.contains("(1. 3-2"), "{after}");
    assert!(driver.model.tools().panel() == Some(Page::Moves) && driver.toast().is_some_and(|(_, can_undo)| can_undo));
    assert_eq!(driver.send(UndoKeys).record().to_string(), before);
}
