use std::fs;

use sower_rules::Pit;

use super::*;

const KGN: &str = include_str!("../../../../tests/data/records/format-1.kgn");
const OGN: &str = include_str!("../../../../tests/data/records/format-1.ogn");

fn record(text: &str) -> Record {
    text.parse().unwrap()
}

#[test]
fn saving_replaces_a_file_but_never_names_kalah_ogn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.OGN");
    fs::write(&path, "B f").unwrap();
    assert_eq!(open(&path).and_then(|games| games.only()).unwrap().game().start().rules(), Variant::Oware.rules());
    save(&record(OGN), &path, None).unwrap();
    assert!(matches!(save(&record(KGN), &path, None), Err(SaveError::NotOware(_))));
    assert_eq!(fs::read_to_string(&path).unwrap(), record(OGN).to_string());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn saving_replaces_no_other_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.kgn");
    let chess = "[Event \"a\"]\n\n1. e4 e5 *\n\n[Event \"b\"]\n\n1. d4 *\n";
    for kept in [
        "Dear diary",
        "[todo]\n# call Bob",
        "[one]\nsize=3\n\n[two]\nsize=4",
        chess,
        "Sower proof 1\n\0\x01",
        "[Format \"99\"] 3",
        "1. 3 3",
    ] {
        fs::write(&path, kept).unwrap();
        assert!(matches!(save(&record(KGN), &path, None), Err(SaveError::NoRecord)), "{kept}");
        assert_eq!(fs::read_to_string(&path).unwrap(), kept);
    }
    fs::write(&path, "\n").unwrap();
    save(&record(KGN), &path, None).unwrap();
}

#[test]
fn saving_into_a_file_of_several_games_drops_none() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.kgn");
    let (first, broken) = ("Club night\n[Event \"a\"]\n3,6 ; as typed", "[Event \"c\"]\n3 3");
    fs::write(&path, format!("{first}\n\n[Event \"b\"]\n1\n\n{broken}").replace('\n', "\r\n")).unwrap();
    let games = open(&path).unwrap();
    let (mut second, mut origin) = (games.game(1).unwrap(), games.origin(1));
    for pit in [1, 2] {
        second.play(Pit::from_number(pit).unwrap()).unwrap();
        let place = save(&second, &path, Some(&origin)).unwrap().unwrap();
        assert_eq!((place.number, place.of), (2, 3));
        origin = place.origin;
    }
    // Neither this game nor the old second one is in the file, so each goes last.
    save(&record(KGN), &path, None).unwrap();
    save(&record(OGN), &path, Some(&games.origin(1))).unwrap();
    let [kgn, ogn] = [KGN, OGN].map(|text| record(text).to_string());
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("{first}\n\n{second}\n{broken}\n\n{kgn}\n{ogn}"));
}

#[test]
fn a_record_that_could_not_be_opened_again_is_not_saved() {
    let (mut long, path) = (record(KGN), tempfile::tempdir().unwrap().path().join("a.kgn"));
    long.set_comment(1, &"x".repeat(sower_record::MAX_RECORD_BYTES));
    assert!(matches!(save(&long, &path, None), Err(SaveError::OverLimit(_))));
}
