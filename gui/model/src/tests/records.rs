use sower_rules::Variant;

use super::*;
use crate::Annotation;
use crate::game::PRESETS;
use crate::tools::editor::Edit;

impl Driver {
    fn copied(&mut self, command: Command) -> String {
        let copy = |effect: &Effect| if let Effect::Copy(text) = effect { Some(text.clone()) } else { None };
        self.send(command).effects.iter().rev().find_map(copy).unwrap()
    }
}

#[test]
fn a_game_against_the_computer_is_taken_up_where_it_was_left() {
    let mut driver = Driver::new();
    let copy = driver.press(&[NextLevel, SwapSides]).play(&[3, 6]).copied(CopyGame);
    let other = Driver::with_record(&copy);
    assert_eq!((other.moves(), other.humans(), other.level()), (vec![3, 6], [false, true], Level::Iq(4)));
}

#[test]
fn a_position_is_copied_and_pasted() {
    let copy = Driver::new().play(&[3]).copied(CopyPosition);
    assert_eq!(copy, "4-4-0-5-5-5-4-4-4-4-4-4-1-0-S");
    assert_eq!(Driver::with_record(&copy).fen(), copy);
}

#[test]
fn nobody_moves_unasked_in_a_strangers_record() {
    let mut driver = Driver::with_record("[South \"Ann\"]\n[North \"<b>Bo</b>\"]\n1. 1 {well & truly}");
    assert!(driver.thought().is_none());
    assert_eq!(driver.scene().names.unwrap(), ["South · Ann", "North · <b>Bo</b>"]);
    assert!(driver.copied(CopyGame).contains("[North \"<b>Bo</b>\"]"));
}

#[test]
fn a_new_game_after_a_set_up_or_a_strangers_record_is_the_players_own() {
    let strangers = pasted("[Variant \"Oware Abapa\"]\n1. F");
    let typed = [SetUp.into(), Edit::Width(3).into(), Edit::Rules(Variant::Oware.rules()).into(), FinishSetUp.into()];
    for visits in [typed.to_vec(), vec![strangers.clone()], [&typed[..], &[strangers]].concat()] {
        for command in [NewGame, Rematch] {
            let mut driver = Driver::new();
            let own = *driver.press(&[MoreStones, NextLevel]).model.position();
            visits.iter().cloned().fold(&mut driver, Driver::send);
            assert_eq!(driver.humans(), [true, true]);
            assert_eq!(*driver.send(command).model.position(), own);
            assert_eq!((driver.humans(), driver.level()), ([true, false], Level::Iq(4)));
        }
    }
}

#[test]
fn a_record_that_goes_on_after_the_end_says_why_the_game_stops_and_keeps_the_rest() {
    let text = "[Variant \"Oware Abapa\"]\n[FEN \"1-0-0-0-0-1-1-2-0-0-0-0-23-20-S\"]\n1. F b 2. A c";
    let mut driver = Driver::with_record(text);
    let announced = driver.announced();
    assert!(
        announced.contains("because South has more than half of the stones. Saving keeps the record’s 3 later"),
        "{announced}"
    );
    assert!(driver.copied(CopyGame).contains("b 2. A c"));
    assert!(!driver.send(StepBack).announced().contains("ends here"));
}

#[test]
fn oware_is_a_preset_that_is_saved_in_its_own_format() {
    let mut driver = Driver::new();
    driver.send(Event::Start(PRESETS[3].setup(), Players::default())).play(&[6, 6]);
    assert_eq!(driver.fen(), "5-5-5-5-4-0-5-5-5-5-4-0-0-0-S");
    assert_eq!(driver.record().extension(), "ogn");
    let mut pasted = Driver::with_record(&driver.copied(CopyGame));
    assert_eq!(pasted.fen(), driver.fen());
    assert_eq!(pasted.send(NewGame).model.position().rules(), Variant::Oware.rules());
}

#[test]
fn a_record_with_a_result_opens_as_finished_and_the_result_can_be_changed() {
    let mut driver = Driver::with_record("[South \"Human\"] [North \"Sower, IQ 3\"] [Result \"0-1\"] 1");
    assert_eq!((driver.status().headline.as_str(), driver.thought()), ("Sower wins, 0-1", None));
    let mut give = |label: &str| {
        let (_, values) = view::result_choices(&driver.model).into_iter().find(|(own, _)| own == label).unwrap();
        driver.send(Annotation::Tags(["Result", "Termination"].into_iter().zip(values).collect()));
        (driver.record().result(), driver.thought().is_some())
    };
    assert_eq!(give("Unfinished"), ("*".to_owned(), true));
    assert_eq!(give("North lost on time"), ("1-0".to_owned(), false));
    assert!(driver.model.progress().games.is_empty());
}

#[test]
fn autoplay_never_writes_into_an_opened_game() {
    for before in [&[][..], &[TakeBack], &[GoToStart]] {
        let mut driver = Driver::with_record("[South \"Human\"] [North \"Sower, IQ 3\"] 1 1");
        let opened = driver.record();
        driver.press(before).send(Autoplay).play(&[4, 4]).play(&[5]);
        assert!(driver.record().sowings() > 3 && driver.record().tags().eq(opened.tags()));
        assert_eq!(driver.record().game(), opened.game());
    }
}

#[test]
fn deleted_moves_are_restored_whatever_has_been_played_since() {
    let mut driver = Driver::with_record("1. 1 (1. 2! {sly} 1 (1... 3)) 1... 1");
    assert!(!driver.model.allows(RestoreLine));
    driver.send(Event::GoTo(1)).press(&[NextVariation, DeleteVariation, GoToEnd]).play(&[2]);
    assert_eq!(driver.text(), "1. 1 1 2. 2");
    assert_eq!(driver.press(&[NewGame, BringBack, RestoreLine]).text(), "1. 1 (1. 2! {sly} 1 (1... 3)) 1... 1 2. 2");
    assert_eq!((driver.moves(), driver.model.allows(RestoreLine)), (vec![2], false));
}
