use std::sync::Arc;

use sower_record::Record;
use sower_rules::{Position, Variant};

use super::*;

fn catalogue(games: &[&str]) -> Catalogue {
    let file = |(nth, text): (usize, &&str)| {
        let (name, entry) = (GameName(nth.to_string()), Ok(Entry::of(&text.parse().unwrap())));
        Arc::new(Filed { shelf: Shelf::Games, name, modified: 0, entry })
    };
    Catalogue::new(games.iter().enumerate().map(file).collect())
}

#[test]
fn each_search_and_filter_finds_its_games_with_the_unfinished_and_the_latest_first() {
    let games = catalogue(&[
        r#"[South "Human"] [North "Sower, IQ 3"] [Date "2026.03.14"] [Result "1-0"] 1"#,
        r#"[South "Sam"] [North "Léa"] [Date "2027.01.02"] [Result "1-0"] 1"#,
        r#"[South "Ann"] [North "Bo"] [Event "Club Night"] [Result "1/2-1/2"] 1"#,
        r#"[Variant "Oware"] [Mode "phone"] [Date "1999.01.01"] A"#,
    ]);
    let found = |query: Query| games.find(&query, "Léa").iter().map(|file| file.name.0.as_str()).collect::<String>();
    let filtered = Filter::ALL.map(|filter| found(Query { filter, ..Query::default() }));
    assert_eq!(filtered, ["3102", "3", "0", "1", "2", "0", "312", "3", ""]);
    let searched = ["lea SAM", "2026-03", "club", "oware", "lea ann"]
        .map(|typed| found(Query { words: Words::new(typed), ..Query::default() }));
    assert_eq!(searched, ["1", "0", "2", "3", ""]);
    assert_eq!(found(Query { variant: Some(Variant::Oware), ..Query::default() }), "3");
}

#[test]
fn explore_counts_a_position_however_it_was_reached_but_only_in_main_lines_under_the_same_rules() {
    let position: Position = *"1".parse::<Record>().unwrap().game().position();
    let from_there = format!("[FEN \"{}\"] [Result \"0-1\"] 2", sower_rules::Fen::from(&position));
    let games = catalogue(&["[Result \"1-0\"] 1 2", &from_there, "1 2 (1... 4)", "[Capture none] 1 2", "2 2"]);
    let moves = explore(&position, &games, None);
    assert_eq!((moves[0].0.number(), moves[0].1), (2, Tally { games: 3, wins: 1, draws: 0, losses: 1 }));
    assert!(moves.len() == 6 && moves[1..].iter().all(|(_, tally)| tally.games == 0));
}

#[test]
fn a_date_in_a_name_leads_to_no_other_folder() {
    assert_eq!(GameName::new(Some("../../x"), 1, "kgn").0, "undated-000000000001.kgn");
}

#[test]
fn explore_counts_a_game_once_if_both_the_library_and_the_open_file_have_it() {
    let (file, rules) = ("[South Ann] 1 1 {a note}\n\n[South Bo] 1 1", Variant::Kalah.rules());
    let study = Study::new(None, &sower_record::Collection::parse(file, rules).unwrap());
    let games = catalogue(&["[South Ann] 1 1", "[South Cy] 1 1"]);
    assert_eq!(explore(&rules.start(), &games, Some(&study))[0].1.games, 3);
}
