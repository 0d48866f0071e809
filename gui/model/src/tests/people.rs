use sower_rules::BoardSize;

use super::*;
use crate::Annotation;

fn friends(size: BoardSize) -> Driver {
    let players = Players { is_two_player: true, names: ["Léa", "Sam"].map(str::to_owned), ..Players::default() };
    let mut driver = Driver::new();
    driver.send(Event::Start(GameSetup { size, ..GameSetup::default() }, players));
    driver
}

#[test]
fn sentences_call_people_by_their_names() {
    let mut driver = friends(BoardSize::new(3, 2).unwrap());
    assert_eq!(driver.play(&[3]).announced(), "Léa sowed pit 3. Sam’s turn. Léa has 1, Sam 0.");
    driver.play_out().send(Review).let_analyst_finish().send(NextMistake);
    let said = driver.summary_rows().iter().map(ToString::to_string).chain([driver.announced()]).collect::<String>();
    assert!(said.contains("Léa’s accuracy") && !said.contains("South") && !said.contains("North"), "{said}");
}

#[test]
fn a_rematch_keeps_the_names_and_a_running_score() {
    let mut driver = friends(BoardSize::default());
    assert_eq!(driver.play(&[1]).send(Resign).status().headline, "Sam resigned");
    assert_eq!(driver.send(Rematch).status().detail, "Games won: Léa 1, Sam 0.");
    driver.play(&[1]).press(&[OfferDraw, AcceptDraw, Rematch]).play(&[1, 1]).send(Resign);
    assert_eq!(driver.status().advice, "Games won: Léa 1, Sam 1. 1 was drawn.");
    assert_eq!(driver.press(&[TwoPlayers, Harder]).model.state().series.games(), 0);
}

#[test]
fn a_name_goes_with_its_person_to_the_other_side_and_to_later_games() {
    let mut driver = Driver::new();
    driver.send(Annotation::Tags(vec![("South", "Léa".to_owned())])).send(SwapSides);
    assert_eq!(Side::BOTH.map(|side| driver.record().player(side).unwrap().to_owned()), ["Sower, IQ 3", "Léa"]);
    driver.send(pasted("[South \"Ann\"] [North \"Sower, IQ 1\"] 3")).send(NewGame);
    assert_eq!(driver.scene().names.unwrap()[0], "South · Léa");
}

#[test]
fn a_finished_game_keeps_its_opponent_whatever_level_is_chosen_next() {
    let mut driver = Driver::new();
    driver.play(&[1, 1]).press(&[Resign, NextLevel]);
    assert_eq!(driver.record().player(Side::North), Some("Sower, IQ 3"));
    assert_eq!(driver.scene().names.unwrap()[1], "North · Sower, IQ 3");
}

#[test]
fn a_phone_game_has_its_friend_is_corrected_in_the_guide_and_leads_back_to_the_game_before() {
    let mut driver = Driver::new();
    let before = driver.play(&[3]).model.state().clone();
    driver.send(PhoneGame).send(Event::NameFriend("Sam".to_owned())).send(FinishSetUp).play(&[1]);
    assert_eq!(driver.status().headline, "Sam’s turn");
    let slip =
        crate::tools::editor::Edit::Count(Hole::Pit(Side::North, pit(1)), crate::tools::editor::Count::Stones(7));
    driver.send(CorrectCounts).send(slip).send(FinishSetUp);
    assert!(driver.ask(Tools::is_guiding) && driver.fen() == "0-5-5-5-5-4-7-4-4-4-4-4-0-0-N");
    assert_eq!(driver.scene().names.unwrap(), ["Me", "Sam"]);
    assert_eq!(driver.send(LeavePhoneGame).model.state(), &before);
}

#[test]
fn only_the_last_lesson_on_the_rules_offers_a_game_against_beginner() {
    let (mut driver, mut tasks) = (Driver::new(), 1);
    let lessons = sower_coach::lessons::CHAPTERS[0].lessons;
    driver.send(Event::Practise(crate::practice::Course::Lesson(&lessons[0])));
    while !driver.send(ShowSolution).settle().model.allows(PlayBeginner) && tasks < 99 {
        tasks += 1;
        driver.send(NextExercise);
    }
    assert_eq!(tasks, lessons.iter().map(|lesson| lesson.tasks.len()).sum::<usize>());
    driver.send(PlayBeginner);
    assert_eq!(
        (driver.level(), driver.humans(), driver.model.tools().is_playing()),
        (Level::Beginner, [true, false], true)
    );
}

#[test]
fn a_rematch_of_a_pasted_game_is_between_its_people_and_counts_it() {
    let mut driver = Driver::new();
    let text = r#"[South "Léa"] [North "Sam"] [Result "0-1"] [Termination "South resigned"] 1 1"#;
    let games = sower_record::Collection::parse(text, sower_rules::Rules::default()).unwrap();
    driver.send(Event::Pasted(Box::new(sower_catalogue::Study::new(None, &games)))).send(Rematch).play(&[1]);
    assert_eq!([driver.record().player(Side::South), driver.record().player(Side::North)], [Some("Léa"), Some("Sam")]);
    assert_eq!(driver.model.state().series.wins, [0, 1]);
}
