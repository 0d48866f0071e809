use super::*;
use crate::view::moves::Style;

/// South plays 3-6, and North 2-1.
fn after_a_turn_each() -> Driver {
    let mut driver = Driver::new();
    driver.play(&[3, 6, 2, 1]);
    driver
}

#[test]
fn take_back_and_redo_go_from_one_decision_of_the_player_to_the_next() {
    let mut driver = after_a_turn_each();
    assert_eq!(driver.send(TakeBack).moves(), [3]);
    assert!(driver.send(TakeBack).moves().is_empty() && !driver.model.allows(TakeBack));
    assert_eq!(driver.send(Redo).moves(), [3]);
    assert_eq!(driver.send(Redo).moves(), [3, 6, 2, 1]);
}

#[test]
fn the_computer_never_moves_in_the_past_unless_it_is_asked_to() {
    let mut driver = after_a_turn_each();
    assert!(driver.send(Event::GoTo(2)).thought().is_none());
    assert_eq!(driver.status().offers, [PlayOn, GoToEnd]);
    assert!(driver.send(PlayOn).thought().is_some());
}

#[test]
fn an_earlier_position_offers_the_way_back_to_the_latest() {
    let mut driver = after_a_turn_each();
    assert_eq!(driver.send(GoToStart).status().offers, [GoToEnd]);
    assert_eq!(driver.send(GoToEnd).status().offers, []);
}

#[test]
fn after_a_take_back_the_game_goes_on_with_the_new_move_and_keeps_the_old_as_a_variation() {
    let mut driver = after_a_turn_each();
    assert_eq!(driver.send(TakeBack).play(&[1]).moves(), [3, 1]);
    assert_eq!(driver.play(&[1]).text(), "1. 3-1 (1. 3-6 2-1) 1... 1");
    assert!(!driver.model.allows(BringBack) && driver.status().offers.is_empty());
}

#[test]
fn a_game_replaced_by_a_key_can_be_brought_back_after_later_moves() {
    for command in [NewGame, MorePits, MoreStones] {
        let mut driver = after_a_turn_each();
        let before = driver.model.state().clone();
        assert_eq!(driver.press(&[command, command]).play(&[1]).send(BringBack).model.state(), &before);
    }
}

#[test]
fn the_move_list_is_grouped_by_turn() {
    let mut driver = after_a_turn_each();
    let rows = driver.press(&[GoToStart, StepForward]).move_rows();
    let spoken: Vec<_> = rows.iter().map(ToString::to_string).collect();
    assert_eq!(spoken, ["Move 1, South pits 3 and 6, stores 2 to 0", "North pits 2 and 1, stores 2 to 1"]);
    assert_eq!([rows[0].pieces()[0].style, rows[0].pieces()[1].style], [Style::Current, Style::Move]);
}

#[test]
fn every_move_is_saved() {
    let saves = |driver: &Driver| driver.effects.iter().filter(|effect| matches!(effect, Effect::Autosave)).count();
    assert_eq!(saves(&after_a_turn_each()) - saves(&Driver::new()), 4);
}
