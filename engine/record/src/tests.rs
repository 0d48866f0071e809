use std::{fs, io};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use sower_protocol::Fen;
use sower_rules::{Capture, Game, Pit, Rules, Side, Variant, arbitrary};

use crate::*;

const KGN: &str = include_str!("../../../tests/data/records/format-1.kgn");
const OGN: &str = include_str!("../../../tests/data/records/format-1.ogn");
/// A whole game, which ends 2-6.
const SHORT: &str = "[Pits \"2\"] [Stones \"2\"]\n1. 1-2";

fn record(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn read(bytes: &[u8]) -> Result<Record, ReadError> {
    Record::read(bytes, Rules::default())
}

fn refusal(text: &str) -> String {
    text.parse::<Record>().map_or_else(|error| error.to_string(), |record| format!("read as {record}"))
}

fn numbers(game: &Game) -> Vec<usize> {
    game.moves().iter().map(|pit| pit.number()).collect()
}

#[test]
fn the_samples_of_format_1_are_read_and_written_again() {
    for (text, rules, moves) in
        [(KGN, Rules::default(), &[3, 6, 2, 1, 5, 5][..]), (OGN, Variant::Oware.rules(), &[2, 6, 3, 4])]
    {
        let record = record(text);
        assert_eq!((record.game().start().rules(), numbers(record.game()).as_slice()), (rules, moves));
        assert_eq!((record.player(Side::North), record.comment(0)), (Some("Sower, IQ 5"), Some("A short game")));
        assert_eq!(record.to_string(), text);
    }
    assert_eq!((record(KGN).tag("board"), record(KGN).comment(4)), (Some("Zoë's \"best\" one"), Some("a comment")));
}

#[test]
fn a_record_reads_the_same_in_any_encoding_and_with_any_line_ending() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let marked = format!("\u{feff}{KGN}");
    for bytes in [
        marked.clone().into_bytes(),
        KGN.replace('\n', "\r\n").into_bytes(),
        KGN.replace('\n', "\r").into_bytes(),
        format!("{}\x1a", KGN.replace('\n', " \n\n\t")).into_bytes(),
        encoding_rs::WINDOWS_1252.encode(&KGN.replace('-', "–")).0.into_owned(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(KGN, u16::to_le_bytes),
        utf16(KGN, u16::to_be_bytes),
    ] {
        assert_eq!(read(&bytes).unwrap(), record(KGN));
    }
}

#[test]
fn moves_read_the_same_however_they_are_typed() {
    for text in [
        "3 6 2 1 5 5",
        "3 6 2 1 5 5.",
        "3, 6, 2, 1, 5, 5",
        "[3, 6, 2, 1, 5, 5]",
        "[Pits 6]\n[ 3 6 2 1 5 5 ]",
        "[3-6] [2-1] [5] [5]",
        "[C, F, b, a, E, e]",
        "3;6; 2;1 | 5 5",
        "CFbaEe",
        "1. C-F b-a 2. E e *",
        "1.3-6 2-1 2.5 5",
        "1. 3–6 2—1\u{a0}2. 5 5 3.",
        "1. 3 - 6 2 -1 2. 5 5",
        "1) 3-6\n2) 2-1\n3) 5\n4) 5",
        "1. 3-6! 1... 2-1 (2-3 (or 4) is worse) 2. 5?? ; a slip\n2… 5 1-0",
        "```\n3 6 2 1 5 5\n```",
        "Game 3\n======\n\n3 6 2 1 5 5",
        "A game with Ada, 12.10.2026\n3 6 2 1 5 5",
        "# notes\n3 6 2 // so far\n1 5 5",
        "1. Round (club night)\n[Draft] one\n[pits 6] [STONES: '4']\n[ capture = “Standard” ]\n3 6 2 1 5 5\n[Result \"*\"]",
        "position fen 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves 3 6 2 1 5 5",
    ] {
        assert_eq!(record(text).game(), record(KGN).game(), "{text}");
    }
}

#[test]
fn titles_asides_and_marks_are_kept_as_comments() {
    let record = record("Club night\n[South “Ada \"the Ace\" L”]\n3!? (4 is safer) {really} 6 # done");
    assert_eq!(record.player(Side::South), Some("Ada \"the Ace\" L"));
    let comments = [0, 1, 2].map(|plies| record.comment(plies).unwrap());
    assert_eq!(comments, ["Club night", "!? (4 is safer) really", "done"]);
}

#[test]
fn a_bare_position_takes_the_rules_in_force() {
    let rules = Rules::kalah(Capture::Empty);
    let pasted = Record::parse(" 1–0–2–3–5–7–n\n", rules).unwrap();
    assert_eq!(pasted.game(), &Game::new("1-0-2-3-5-7-N".parse::<Fen>().unwrap().position(rules)));
}

#[test]
fn a_record_in_the_manner_of_auale_is_read() {
    let text = "[Variant \"Oware Abapa\"]\n[South \"?\"]\n[Result \"3-29\"]\n\n1. B f { a\ncomment } 2. C d+2 3-29\n";
    let read = record(text);
    assert_eq!((read.game(), read.player(Side::South)), (record(OGN).game(), None));
    assert_eq!((read.comment(2), read.result().as_str()), (Some("a\ncomment"), "3-29"));
}

#[test]
fn a_wrong_record_gets_its_line_move_and_cause() {
    for (text, message) in [
        ("1. 3-6 2-1\n2. 5 2-2", "line 2, move 2, '2-2': North's pit 2 earns no free turn"),
        ("\n3 6\n2 1 6", "line 3, move 2, '6': South's pit 6 is empty; legal moves are 1 2 4 5"),
        ("1. c", "line 1, move 1, 'c': c is North's pit, but South is to move"),
        ("36 21", "line 1, move 1, '36': '36' is not a move"),
        ("3 6 oops 2\n1 5", "line 1, move 1, 'oops'"),
        ("CFbx\nEe", "line 1, move 1, 'CFbx'"),
        ("Moves: 3 6\n2 1", "line 1, move 1, 'Moves:'"),
        ("1. 3-6 2-1\n3. 5 5", "line 2: the move number 3 follows 1"),
        ("3. 6. 2. 1.", "line 1: the move number 3 comes first"),
        ("3 {never closed\n6", "line 1: the comment that starts with { is never closed"),
        ("[South \"Ada\n3", "line 1: a tag is written on one line"),
        ("[Pits \"17\"]", "line 1: pits takes a whole number from 1 to 16, not '17'"),
        ("[Pits \"6\"]\n[pits \"5\"]", "line 2: the tag 'pits' has another value on line 1"),
        ("[Pits \"6\"]\n[FEN \"1-1-0-0-S\"]", "line 1: the Pits tag says 6, but the position has 1"),
        ("[Variant \"Avalanche\"]", "line 1: Sower plays Kalah and Oware Abapa, not 'Avalanche'"),
        ("[Format \"2\"]\n[Pits \"99\"]", "line 1: format 2 needs a newer Sower"),
        ("3 6\n[Pits \"8\"]", "line 2: the tag 'Pits' follows moves"),
        (&format!("{KGN}\n{KGN}"), "line 14: the tag 'Format' follows moves; a record holds one game"),
        (&format!("{SHORT} 1"), "line 2, move 1, '1': the game is over"),
        (&format!("[Result \"5-3\"] {SHORT}"), "line 1: the result is given as 5-3, but the moves end 2-6"),
        (" \n", "it holds no game"),
        ("Dear diary", "it holds no game"),
    ] {
        assert!(refusal(text).starts_with(message), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn what_is_too_large_or_no_text_is_refused() {
    assert!(matches!(Record::read(io::repeat(b' '), Rules::default()), Err(ReadError::TooLarge)));
    assert!(matches!(read(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), Err(ReadError::NotText)));
    assert!(refusal(&"[A \"b\"]".repeat(MAX_TAGS + 1)).contains("at most 256 tags"));
    assert!(refusal(&format!("3 {}", "(".repeat(500_000))).contains("never closed"));
}

#[test]
fn a_stated_result_lasts_until_the_moves_change() {
    let mut forfeit = record("[Result \"0-1\"] [Termination \"time\"] 3 {one} 6 {two}");
    forfeit.truncate(2);
    assert_eq!(forfeit.result(), "0-1");
    forfeit.truncate(1);
    forfeit.play(Pit::from_number(1).unwrap()).unwrap();
    assert_eq!(forfeit, record("3 {one} 1"));
}

#[test]
fn saving_replaces_a_file_but_never_names_kalah_ogn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.OGN");
    fs::write(&path, "B f").unwrap();
    assert_eq!(Record::open(&path).unwrap().game().start().rules(), Variant::Oware.rules());
    record(OGN).save(&path).unwrap();
    assert!(matches!(record(KGN).save(&path), Err(SaveError::KalahAsOgn)));
    assert_eq!(fs::read_to_string(&path).unwrap(), OGN);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

const AWKWARD: &str = r#"([\\"“”'\[\]{}()<>&;#*?\n\r\t\x00 nAb3é-]|x7d|\[Pits "2"\]|1\. ){0,12}"#;

fn any_record() -> impl Strategy<Value = Record> {
    let from_anywhere = arbitrary::position(arbitrary::rules(), 1..=16, 90).prop_map(Game::new);
    let game = prop_oneof![4 => arbitrary::game(arbitrary::rules(), 80), 1 => from_anywhere];
    let tags = vec(("South|result|Date|FEN|[A-Za-z é]{0,4}", AWKWARD), 0..4);
    (game, tags, vec((any::<Index>(), AWKWARD), 0..6)).prop_map(|(game, tags, comments)| {
        let places = game.positions().len();
        let mut record = Record::new(game);
        for (name, value) in tags {
            record.set_tag(&name, &value);
        }
        for (place, text) in comments {
            record.set_comment(place.index(places), &text);
        }
        record
    })
}

proptest! {
    #![proptest_config(arbitrary::seeded(600))]

    #[test]
    fn what_is_written_reads_back_whatever_its_text_holds(written in any_record()) {
        prop_assert_eq!(read(written.to_string().as_bytes())?, written);
    }

    #[test]
    fn a_damaged_record_is_refused_in_one_line_or_read_as_what_it_would_be_saved_as(
        whole in any_record(),
        (at, cut, junk) in (any::<Index>(), 0..30usize, AWKWARD),
    ) {
        let mut bytes = whole.to_string().into_bytes();
        let at = at.index(bytes.len());
        bytes.splice(at..bytes.len().min(at + cut), junk.bytes());
        match read(&bytes) {
            Ok(damaged) => prop_assert_eq!(record(&damaged.to_string()), damaged),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control), "{}", error),
        }
    }
}
