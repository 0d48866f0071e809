use std::fs;

use std::path::Path;

use sower_catalogue::{Change, GameName, Kept, OnOthers, Query, Shelf, Study};
use sower_record::Record;
use sower_rules::{Pit, Variant};

use super::*;

const KGN: &str = include_str!("../../../../tests/data/records/format-1.kgn");
const OGN: &str = include_str!("../../../../tests/data/records/format-1.ogn");
const LINKS: &str = include_str!("../../../../tests/data/links-format-1.json");

fn record(text: &str) -> Record {
    text.parse().unwrap()
}

/// Saves one game, and replaces any others.
fn save(record: &Record, path: &Path) -> Result<Study, SaveError> {
    let (mut study, mut library) = (Study::default(), Library::new(path.with_extension("library")));
    study.set_game(None, None, record);
    let study = study.moved_to(path.to_owned());
    match library.save_study(&study, OnOthers::Ask) {
        Err(SaveError::Taken { revision, .. }) => library.save_study(&study, OnOthers::Replace(revision)),
        saved => saved,
    }
}

fn keep(library: &mut Library, kept: &mut Kept, text: &str) {
    let mut receipts = Vec::new();
    library.queue(Change::Keep(kept.next(text.to_owned())));
    library.flush(&mut receipts).unwrap();
    kept.confirm(&receipts[0]);
}

#[test]
fn saving_replaces_a_file_but_never_names_kalah_ogn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.OGN");
    fs::write(&path, "B f").unwrap();
    assert_eq!(open(&path).and_then(|games| games.only()).unwrap().game().start().rules(), Variant::Oware.rules());
    save(&record(OGN), &path).unwrap();
    assert!(matches!(save(&record(KGN), &path), Err(SaveError::NotOware(_))));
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
        assert!(matches!(save(&record(KGN), &path), Err(SaveError::NoRecord)), "{kept}");
        assert_eq!(fs::read_to_string(&path).unwrap(), kept);
    }
    fs::write(&path, "\n").unwrap();
    save(&record(KGN), &path).unwrap();
}

#[test]
fn saving_into_a_file_of_several_games_drops_none() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.kgn");
    let (first, broken) = ("Club night\n[Event \"a\"]\n3,6 ; as typed", "[Event \"c\"]\n3 3");
    fs::write(&path, format!("{first}\n\n[Event \"b\"]\n1\n\n{broken}").replace('\n', "\r\n")).unwrap();
    let mut library = Library::new(folder.path().join("data"));
    let mut study = library.open_study(&path).unwrap().0;
    let mut second = study.record(1).unwrap();
    for pit in [1, 2] {
        second.play(Pit::from_number(pit).unwrap()).unwrap();
        study.set_game(Some(1), None, &second);
        study = library.save_study(&study, OnOthers::Ask).unwrap();
    }
    for game in [KGN, OGN] {
        let mut other = Study::default();
        other.set_game(None, None, &record(game));
        library.save_study(&other.moved_to(path.clone()), OnOthers::Add).unwrap();
    }
    let [kgn, ogn] = [KGN, OGN].map(|text| record(text).to_string());
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("{first}\n\n{second}\n{broken}\n\n{kgn}\n{ogn}"));
}

#[test]
fn games_with_no_tags_keep_their_variant_in_a_file_of_another_kind() {
    let folder = tempfile::tempdir().unwrap();
    let ([from, to], mut library) =
        (["a.ogn", "b.kgn"].map(|name| folder.path().join(name)), Library::new(folder.path().into()));
    fs::write(&from, "B f").unwrap();
    library.save_study(&library.open_study(&from).unwrap().0.moved_to(to.clone()), OnOthers::Ask).unwrap();
    assert_eq!(open(&to).unwrap().only().unwrap(), open(&from).unwrap().only().unwrap());
}

#[test]
fn a_text_that_its_writer_has_not_seen_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (mut library, name) = (Library::new(folder.path().into()), GameName::new(Some("2027.01.02"), 255, "kgn"));
    let mut kept = Kept::new(name.clone(), None);
    keep(&mut library, &mut kept, "1");
    fs::write(library.path(&name), "a damaged file").unwrap();
    keep(&mut library, &mut kept, "1 1");
    keep(&mut library, &mut kept, "1 1 2");
    assert_eq!((kept.name().0.as_str(), kept.name().id()), ("2027-01-02-0000000000ff.v2.kgn", 255));
    assert_eq!(
        [&name, kept.name()].map(|name| fs::read_to_string(library.path(name)).unwrap()),
        ["a damaged file", "1 1 2"]
    );
}

#[test]
fn links_of_format_1_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let (library, path) = (Library::new(folder.path().into()), folder.path().join("club.kgn"));
    fs::write(&path, "[Event a]\n1\n\n[Event b]\n2\n").unwrap();
    for (file, text) in [(library.path(&GameName("copy.kgn".into())), "1 {new}"), (library.links_path(&path), LINKS)] {
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, text)).unwrap();
    }
    let study = library.open_study(&path).unwrap().0;
    assert_eq!((study.chapters().len(), study.record(0).unwrap().comment(1)), (1, Some("new")));
}

#[test]
fn the_index_follows_the_files_whatever_its_cache_holds() {
    let folder = tempfile::tempdir().unwrap();
    let (games, cache) = (Library::new(folder.path().into()).shelf(Shelf::Games), folder.path().join("cache"));
    let list = || {
        let mut index = Index::new(folder.path().into(), Some(cache.clone()));
        let found = index.scan().find(&Query::default(), "");
        index.write_cache().unwrap();
        found
            .iter()
            .map(|file| format!("{} {:?}", file.name, file.entry.as_ref().ok().map(|entry| entry.turns)))
            .collect::<Vec<_>>()
    };
    fs::create_dir_all(games.join("folder.kgn")).unwrap();
    for (name, text) in [("done.kgn", "[Result 1-0] 1"), ("on.ogn", "A a"), (".swap.kgn", "x"), ("notes.txt", "x")] {
        fs::write(games.join(name), text).unwrap();
    }
    let listed = ["folder.kgn None", "on.ogn Some(2)", "done.kgn Some(1)"];
    assert_eq!([list(), list()], [listed; 2]);
    let cached = fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
    let mut bytes = fs::read(&cached).unwrap();
    *bytes.iter_mut().find(|byte| **byte == b'd').unwrap() = b'g';
    fs::write(&cached, bytes).unwrap();
    assert_eq!(list(), listed);
    fs::remove_file(games.join("done.kgn")).and_then(|()| fs::write(games.join("on.ogn"), "A a B")).unwrap();
    assert_eq!(list(), ["folder.kgn None", "on.ogn Some(3)"]);
}
