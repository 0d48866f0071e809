use serde_json::{Value, json};
use sower_catalogue::Shelf;

use super::*;

const SAMPLES: [&str; 3] = [
    include_str!("../../../samples/game-format-1-lines.json"),
    GAME,
    include_str!("../../../samples/game-format-2.json"),
];

fn records(folder: &TempDir) -> Vec<Record> {
    let files = sower_library::record_files(&library(folder).shelf(Shelf::Games)).into_iter().flatten();
    files.map(|file| sower_library::open(&file.path()).unwrap().only().unwrap()).collect()
}

/// The samples, and a fourth slot that has the games of the third as they would be if they had been opened again.
fn slots() -> Vec<String> {
    let mut again: Value = serde_json::from_str(SAMPLES[2]).unwrap();
    (again["game"]["id"], again["set_aside"][0]["id"]) = (json!(70), json!(80));
    SAMPLES.map(str::to_owned).into_iter().chain([again.to_string()]).collect()
}

fn write_slots(folder: &TempDir, which: impl Fn(usize) -> bool) {
    for (index, slot) in slots().iter().enumerate().filter(|&(index, _)| which(index)) {
        fs::write(folder.path().join(format!("game-{}.json", index + 1)), slot).unwrap();
    }
}

fn assert_each_game_is_there_once(folder: &TempDir) {
    let kept = records(folder);
    for sample in SAMPLES.map(|sample| serde_json::from_str::<Value>(sample).unwrap()) {
        for game in [&sample["game"], &sample["set_aside"][0]] {
            let old: Record = game["record"].as_str().unwrap().parse().unwrap();
            let is_it = |new: &&Record| {
                new.tree() == old.tree() && old.tags().all(|(name, value)| new.tag(name) == Some(value))
            };
            assert_eq!(kept.iter().filter(is_it).count(), 1, "{old}");
        }
    }
    assert_eq!(kept.len(), 6);
}

#[test]
fn every_game_of_every_slot_reaches_the_library_with_what_stood_beside_its_record() {
    let folder = tempdir().unwrap();
    write_slots(&folder, |_| true);
    drop(claim(&folder));
    assert_each_game_is_there_once(&folder);
    let tags =
        |record: &Record| ["South", "North", "Date", "Mode"].map(|name| record.tag(name).unwrap_or("-")).join("|");
    let all: Vec<_> = records(&folder).iter().map(tags).collect();
    for wanted in ["python3, Beginner|Human|-|-", "-|-|2026.03.14|phone", "Human|Sower, IQ 3|-|-"] {
        assert!(all.iter().any(|tags| tags == wanted), "{wanted} is not in {all:?}");
    }
}

/// A kill leaves some of the slots as they were, and for the one in hand only some of its games in the library.
#[test]
fn a_migration_that_is_killed_at_any_point_is_finished_by_the_next_start() {
    for (old_slots, lost) in (1..16).flat_map(|old_slots| (0..7).map(move |lost| (old_slots, lost))).step_by(4) {
        let folder = tempdir().unwrap();
        write_slots(&folder, |_| true);
        drop(claim(&folder));
        write_slots(&folder, |index| lost > 0 || old_slots >> index & 1 == 1);
        let mut files: Vec<_> = sower_library::record_files(&library(&folder).shelf(Shelf::Games))
            .unwrap()
            .map(|file| file.path())
            .collect();
        files.sort();
        files.iter().rev().take(lost).for_each(|file| fs::remove_file(file).unwrap());
        drop(claim(&folder));
        assert_each_game_is_there_once(&folder);
    }
}

#[test]
fn games_that_cannot_be_written_wait_in_their_slots() {
    let folder = folder_with("data", "a file where the folder should be");
    write_slots(&folder, |index| index < 3);
    drop(claim(&folder));
    fs::remove_file(folder.path().join("data")).unwrap();
    drop(claim(&folder));
    assert_each_game_is_there_once(&folder);
}

#[test]
fn one_damaged_game_costs_no_other() {
    let folder = folder_with("game-1.json", &GAME.replace("1. B f", "1. B B"));
    assert!(claim(&folder).1.is_none() && folder.path().join("game-1.damaged-1").exists());
    assert_eq!(records(&folder).iter().map(|record| record.comment(2)).collect::<Vec<_>>(), [Some("a comment")]);
}

#[test]
fn changes_that_were_not_saved_to_a_file_are_still_laid_over_it() {
    let (folder, mut old) =
        (folder_with("ann.kgn", "[Variant Avalanche] 6"), serde_json::from_str::<Value>(SAMPLES[2]).unwrap());
    old["game"]["file"] = json!(folder.path().join("ann.kgn"));
    fs::write(folder.path().join("game-1.json"), old.to_string()).unwrap();
    drop(claim(&folder));
    let study = library(&folder).open_study(&folder.path().join("ann.kgn")).unwrap().0;
    assert_eq!((study.chapters().len(), study.has_unsaved_changes(), study.record(0).unwrap().sowings()), (1, true, 2));
}
