use super::*;
use crate::preferences::Orientation;
use crate::tools::editor::Edit;

/// Both rows are 1-2-1, from which South's best turn has several moves.
fn guided(mover: Side) -> Driver {
    let mut driver = Driver::new();
    driver.send(PhoneGame).send(Edit::Width(3));
    for (number, count) in (1..).zip([1, 2, 1]) {
        driver.send(Edit::Count(Hole::Pit(Side::South, pit(number)), crate::tools::editor::Count::Stones(count)));
    }
    driver.send(Edit::CopyRow).send(Edit::Mover(mover)).send(FinishSetUp).let_analyst_finish();
    driver
}

#[test]
fn the_best_turn_is_listed_and_ticked_off_with_no_wait_and_no_new_search() {
    let mut driver = guided(Side::South);
    assert_eq!((driver.fen().as_str(), driver.scene().orientation), ("1-2-1-1-2-1-0-0-S", Orientation::SouthUpright));
    assert_eq!(driver.guide_text(), format!("With best play, you win by {}.", minimax(driver.model.position())));
    let (listed, searches) = (driver.guide_rows(), driver.asked(&Role::Analyst).map(|(ticket, _)| ticket));
    assert!(listed.len() > 2 && listed[0].to_string() == "Step 1, pit 3, 1 stone, next", "{listed:?}");
    for entered in &listed {
        assert!(driver.announced().contains(&format!("Next, pit {}.", entered.played)));
        let rows = driver.send(Event::PitKey(entered.played.pit().unwrap())).guide_rows();
        assert!(rows.iter().map(|row| (row.played, row.stones)).eq(listed.iter().map(|row| (row.played, row.stones))));
        assert_eq!(rows.iter().filter(|row| row.to_go == 0).count(), entered.number);
    }
    assert_eq!(driver.asked(&Role::Analyst).map(|(ticket, _)| ticket), searches);
}

#[test]
fn several_moves_are_entered_at_once_and_a_slip_gets_a_new_list() {
    let mut driver = guided(Side::South);
    let listed: Vec<_> = driver.guide_rows().iter().map(|row| row.played.number()).collect();
    assert_eq!(driver.send(Event::FollowGuide(2)).moves(), listed[..2]);
    assert_eq!(driver.send(Event::FollowGuide(usize::MAX)).moves(), listed);

    let rows = driver.send(GoToStart).play(&[2]).let_analyst_finish().guide_rows();
    let now = *driver.model.position();
    assert_eq!((rows[0].played.number(), rows[0].to_go, value(&now, rows[1].played)), (2, 0, minimax(&now)));
}

#[test]
fn their_moves_are_entered_by_hand_and_leaving_starts_the_players_own_game() {
    let mut driver = guided(Side::North);
    assert!(driver.announced().contains("Your opponent’s turn") && driver.guide_rows().is_empty());
    assert!(!driver.play(&[1]).let_analyst_finish().guide_rows().is_empty());
    assert_eq!((driver.send(NewGame).size(), driver.humans()), ((6, 4), [true, false]));
    assert_eq!(driver.scene().orientation, Orientation::South);
    assert!(driver.send(BringBack).ask(Tools::is_guiding));
}
