use super::*;
use crate::model::game::games::MAX_REPLACED;

/// South plays 3-6, and North 2-1.
fn after_a_turn_each() -> Sitting {
    let mut sitting = Sitting::new();
    sitting.play(&[3, 6, 2, 1]);
    sitting
}

#[test]
fn take_back_and_redo_go_from_one_decision_of_the_player_to_the_next() {
    let mut sitting = after_a_turn_each();
    assert_eq!(sitting.send(TakeBack).moves(), [3]);
    assert!(sitting.send(TakeBack).moves().is_empty() && !sitting.model.allows(TakeBack));
    assert_eq!(sitting.send(Redo).moves(), [3]);
    assert_eq!(sitting.send(Redo).moves(), [3, 6, 2, 1]);
}

#[test]
fn the_computer_never_moves_in_the_past_unless_it_is_asked_to() {
    let mut sitting = after_a_turn_each();
    assert!(sitting.send(Event::GoTo(2)).thought().is_none());
    assert_eq!(sitting.model.status().offers, [PlayOn, GoToEnd]);
    assert!(sitting.send(PlayOn).thought().is_some());
}

#[test]
fn an_earlier_position_offers_the_way_back_to_the_latest() {
    let mut sitting = after_a_turn_each();
    assert_eq!(sitting.send(GoToStart).model.status().offers, [GoToEnd]);
    assert_eq!(sitting.send(GoToEnd).model.status().offers, []);
}

#[test]
fn a_new_move_is_played_at_once_and_the_old_line_can_be_brought_back() {
    let mut sitting = after_a_turn_each();
    assert_eq!(sitting.send(TakeBack).play(&[1]).moves(), [3, 1]);
    assert_eq!(sitting.model.replaced_rows()[0].title, "Other line from move 1");
    assert_eq!(sitting.send(BringBack).moves(), [3, 6, 2, 1]);
    assert_eq!(sitting.send(BringBack).moves(), [3, 1]);
}

#[test]
fn a_game_replaced_by_a_key_can_be_brought_back_after_later_moves() {
    for command in [NewGame, MorePits, MoreStones] {
        let mut sitting = after_a_turn_each();
        let before = sitting.model.games.current.clone();
        assert_eq!(sitting.press(&[command, command]).play(&[1]).send(BringBack).model.games.current, before);
    }
}

#[test]
fn replaced_games_have_a_limit() {
    let mut sitting = Sitting::new();
    for _ in 0..MAX_REPLACED + 5 {
        sitting.play(&[3]).send(NewGame);
    }
    assert_eq!(sitting.model.games.replaced().len(), MAX_REPLACED);
}

#[test]
fn the_move_list_is_grouped_by_turn() {
    let mut sitting = after_a_turn_each();
    let rows = sitting.press(&[GoToStart, StepForward]).model.turn_rows();
    let spoken: Vec<_> = rows.iter().map(ToString::to_string).collect();
    assert_eq!(spoken, ["Move 1, South pits 3 and 6, stores 2 to 0", "North pits 2 and 1, stores 2 to 1"]);
    assert_eq!([rows[0].current, rows[1].current], [Some(0), None]);
}

#[test]
fn every_move_is_saved() {
    let saves = |sitting: &Sitting| sitting.effects.iter().filter(|effect| matches!(effect, Effect::Autosave)).count();
    assert_eq!(saves(&after_a_turn_each()) - saves(&Sitting::new()), 4);
}
