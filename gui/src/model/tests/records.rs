use sower_rules::Variant;

use super::*;
use crate::model::game::PRESETS;

impl Sitting {
    fn copied(&mut self, command: Command) -> String {
        let copy = |effect: &Effect| if let Effect::Copy(text) = effect { Some(text.clone()) } else { None };
        self.send(command).effects.iter().rev().find_map(copy).unwrap()
    }
}

#[test]
fn a_game_against_the_computer_is_taken_up_where_it_was_left() {
    let mut sitting = Sitting::new();
    let copy = sitting.press(&[NextLevel, SwapSides]).play(&[3, 6]).copied(CopyGame);
    let pasted = Sitting::with_record(&copy);
    assert_eq!((pasted.moves(), pasted.humans(), pasted.level()), (vec![3, 6], [false, true], Level::Iq(4)));
}

#[test]
fn a_position_is_copied_and_pasted() {
    let copy = Sitting::new().play(&[3]).copied(CopyPosition);
    assert_eq!(copy, "4-4-0-5-5-5-4-4-4-4-4-4-1-0-S");
    assert_eq!(Sitting::with_record(&copy).fen(), copy);
}

#[test]
fn nobody_moves_unasked_in_a_strangers_record() {
    let mut sitting = Sitting::with_record("[South \"Ann\"]\n[North \"<b>Bo</b>\"]\n1. 1 {well & truly}");
    assert!(sitting.thought().is_none());
    assert_eq!(sitting.model.scene().names.unwrap(), ["South · Ann", "North · <b>Bo</b>"]);
    assert!(sitting.copied(CopyGame).contains("[North \"<b>Bo</b>\"]"));
}

#[test]
fn a_new_game_after_a_strangers_record_says_how_to_get_the_computer_back() {
    let mut sitting = Sitting::with_record("1. 1");
    assert!(sitting.send(NewGame).said().contains("press T to play the computer"));
    assert_eq!(sitting.send(TwoPlayers).humans(), [true, false]);
}

#[test]
fn a_wrong_record_names_the_line_the_move_and_the_cause_and_changes_nothing() {
    let mut sitting = Sitting::new();
    let before = sitting.play(&[3]).model.games.current.clone();
    let cause = sitting.send(Event::PasteText("[Pits \"6\"]\n1. 3-3".to_owned())).refusal().unwrap().to_lowercase();
    assert!(["line 2", "move 1", "empty"].iter().all(|part| cause.contains(part)), "{cause}");
    assert_eq!(sitting.model.games.current, before);
}

#[test]
fn oware_is_a_preset_that_is_saved_in_its_own_format() {
    let mut sitting = Sitting::new();
    sitting.send(Event::Start(PRESETS[2].setup(), Players::default())).play(&[6, 6]);
    assert_eq!(sitting.fen(), "5-5-5-5-4-0-5-5-5-5-4-0-0-0-S");
    assert_eq!(sitting.model.record().extension(), "ogn");
    let mut pasted = Sitting::with_record(&sitting.copied(CopyGame));
    assert_eq!(pasted.fen(), sitting.fen());
    assert_eq!(pasted.send(NewGame).model.position().rules(), Variant::Oware.rules());
}
