use super::*;
use crate::model::tools::editor::Edit;
use crate::model::view::scene::Orientation;

/// Both rows are 1-2-1, from which South's best turn has several moves.
fn guided(mover: Side) -> Sitting {
    let mut sitting = Sitting::new();
    sitting.send(PhoneGame).send(Edit::Width(3));
    for (number, count) in (1..).zip([1, 2, 1]) {
        sitting.send(Edit::Count(Hole::Pit(Side::South, pit(number)), Some(count)));
    }
    sitting.send(Edit::CopyRow).send(Edit::Mover(mover)).send(FinishSetUp).let_analyst_finish();
    sitting
}

#[test]
fn the_best_turn_is_listed_and_ticked_off_with_no_wait_and_no_new_search() {
    let mut sitting = guided(Side::South);
    assert_eq!(
        (sitting.fen().as_str(), sitting.model.scene().orientation),
        ("1-2-1-1-2-1-0-0-S", Orientation::SouthUpright)
    );
    assert_eq!(
        sitting.model.guide_text(),
        format!("With best play, you win by {}.", minimax(sitting.model.position()))
    );
    let (listed, searches) = (sitting.model.guide_rows(), sitting.asked(&Role::Analyst).map(|(ticket, _)| ticket));
    assert!(listed.len() > 2 && listed[0].to_string() == "Step 1, pit 3, 1 stone, next", "{listed:?}");
    for entered in &listed {
        assert!(sitting.said().contains(&format!("Next, pit {}.", entered.played)));
        let rows = sitting.send(Event::PitKey(entered.played.pit().unwrap())).model.guide_rows();
        assert!(rows.iter().map(|row| (row.played, row.stones)).eq(listed.iter().map(|row| (row.played, row.stones))));
        assert_eq!(rows.iter().filter(|row| row.to_go == 0).count(), entered.number);
    }
    assert_eq!(sitting.asked(&Role::Analyst).map(|(ticket, _)| ticket), searches);
}

#[test]
fn several_moves_are_entered_at_once_and_a_slip_gets_a_new_list() {
    let mut sitting = guided(Side::South);
    let listed: Vec<_> = sitting.model.guide_rows().iter().map(|row| row.played.number()).collect();
    assert_eq!(sitting.send(Event::FollowGuide(2)).moves(), listed[..2]);
    assert_eq!(sitting.send(Event::FollowGuide(usize::MAX)).moves(), listed);

    let rows = sitting.send(GoToStart).play(&[2]).let_analyst_finish().model.guide_rows();
    let now = *sitting.model.position();
    assert_eq!((rows[0].played.number(), rows[0].to_go, value(&now, rows[1].played)), (2, 0, minimax(&now)));
}

#[test]
fn their_moves_are_entered_by_hand_and_leaving_starts_the_players_own_game() {
    let mut sitting = guided(Side::North);
    assert!(sitting.said().contains("Your opponent’s turn") && sitting.model.guide_rows().is_empty());
    assert!(!sitting.play(&[1]).let_analyst_finish().model.guide_rows().is_empty());
    assert_eq!((sitting.send(NewGame).size(), sitting.humans()), ((6, 4), [true, false]));
    assert_eq!(sitting.model.scene().orientation, Orientation::South);
    assert!(sitting.send(BringBack).model.is_guiding());
}
