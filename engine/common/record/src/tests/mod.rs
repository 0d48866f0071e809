mod ambiguity;
mod score_sheets;
mod variations;

use std::io;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use sower_protocol::{MoveList, Notation};
use sower_rules::{
    BoardSize, Capture, Ending, Fen, Game, HouseRules, Leftovers, Pit, Position, Rules, Side, Variant, arbitrary,
};

use crate::*;

const KGN: &str = include_str!("../../../../../tests/data/records/format-1.kgn");
const OGN: &str = include_str!("../../../../../tests/data/records/format-1.ogn");
/// A whole game, which ends 2-6.
const SHORT: &str = "[Pits \"2\"] [Stones \"2\"]\n1. 1-2";

fn record(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn read(bytes: &[u8]) -> Result<Record, ReadError> {
    Collection::read(bytes, Position::default())?.only()
}

fn refusal(text: &str) -> String {
    text.parse::<Record>().map_or_else(|error| error.to_string(), |record| format!("read as {record}"))
}

fn numbers(game: &Game) -> Vec<usize> {
    game.moves().iter().map(|pit| pit.number()).collect()
}

/// A sample of format 1 as it is written today.
fn in_format_2(text: &str) -> String {
    let with_house_rules = "[Capture \"standard\"]\n[Leftovers \"owner\"]\n[Ending \"either\"]\n[Pie \"false\"]";
    text.replace("[Format \"1\"]", "[Format \"2\"]").replace("[Capture \"standard\"]", with_house_rules)
}

#[test]
fn the_samples_of_format_1_are_read_and_written_again() {
    for (text, rules, moves) in
        [(KGN, Rules::default(), &[3, 6, 2, 1, 5, 5][..]), (OGN, Variant::Oware.rules(), &[2, 6, 3, 4])]
    {
        let record = record(text);
        assert_eq!((record.game().start().rules(), numbers(record.game()).as_slice()), (rules, moves));
        assert_eq!((record.player(Side::North), record.comment(0)), (Some("Sower, IQ 5"), Some("A short game")));
        assert_eq!(record.to_string(), in_format_2(text));
    }
    assert_eq!((record(KGN).tag("board"), record(KGN).comment(4)), (Some("Zoë's \"best\" one"), Some("a comment")));
}

#[test]
fn the_sample_of_format_2_is_read_and_written_again() {
    let text = include_str!("../../../../../tests/data/records/format-2.kgn");
    let house =
        HouseRules { leftovers: Leftovers::Finisher, ending: Ending::Mover, pie: true, ..HouseRules::default() };
    let read = record(text);
    assert_eq!(
        (read.game().start().rules(), numbers(read.game())),
        (Rules::new(Variant::Avalanche, house), vec![3, 0, 3, 1])
    );
    assert_eq!(read.to_string(), text);
    assert_eq!(
        record("[variant avalanche] [LEFTOVERS Finisher] [ending mover] [pie true] 3;Swap;3 1").game(),
        read.game()
    );
}

#[test]
fn every_record_is_written_in_the_newest_format() {
    for rules in Rules::all() {
        assert!(Record::new(Game::new(rules.start())).to_string().starts_with("[Format \"2\"]"), "{rules:?}");
    }
}

#[test]
fn in_format_1_the_names_of_the_new_rules_are_plain_tags() {
    let text = KGN.replace("[Board", "[Ending \"mover\"]\n[Pie \"apple\"]\n[Board");
    let read = Record::parse(&text, Rules { pie: true, ..Rules::default() }).unwrap();
    assert_eq!(
        (read.game(), read.tag("EndingNote"), read.tag("PieNote")),
        (record(KGN).game(), Some("mover"), Some("apple"))
    );
    assert_eq!(record(&read.to_string()), read);
    assert_eq!(record("[Variant Oware] [Ending resigned] B").tag("Ending"), Some("resigned"));
    assert_eq!(record("[Ending resigned] [Pie true] 3").tag("EndingNote"), Some("resigned"));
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
    ] {
        assert_eq!(read(&bytes).unwrap(), record(KGN));
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert!(read(&utf16(KGN, order)).unwrap_err().to_string().contains("UTF-16 with no byte-order mark"));
    }
}

#[test]
fn names_in_an_old_encoding_are_read_and_the_encoding_is_named() {
    for (encoding, south, north) in [
        (encoding_rs::WINDOWS_1251, "Айгерим Серикова", "Данияр Омаров"),
        (encoding_rs::WINDOWS_1254, "Ayşe Yılmaz", "Çağrı Öztürk"),
        (encoding_rs::WINDOWS_1252, "José Muñoz", "Jürgen"),
        (encoding_rs::UTF_8, "Әйгерім", "Çağrı"),
    ] {
        let text = format!("[South \"{south}\"]\n[North \"{north}\"]\n\n1. 4 5\n");
        let games = Collection::read(&*encoding.encode(&text).0, Position::default()).unwrap();
        assert_eq!(games.only().unwrap(), record(&text));
        assert_eq!(
            games.notice().is_some_and(|notice| notice.contains(encoding.name())),
            encoding != encoding_rs::UTF_8
        );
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
        "3 6 2 1 ; 4 4\n; 1\n5 5",
        "3$1 6+- 2 -+ 1= 5 ± 5 +/-",
        "1. 3-6 {x} 1. ... 2-1 (1... 2-3 {sad :( } ; or :) not\n 2. 1) (bien ; mais) 2. 5 2. … 5",
        "[FEN \"startpos\"] 3 6 2 1 5 5",
        "position startpos moves 3 6 2 1 5 5",
        "Game 3\n\n1. 3-6 2-1\n\n2. 5 5\n\n[Annotator \"Ada\"]\n",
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
fn titles_and_asides_are_kept_as_comments() {
    let record = record("Club night\n[South “Ada \"the Ace\" L”]\n3!? (4 is safer) {really} 6 # done");
    assert_eq!(record.player(Side::South), Some("Ada \"the Ace\" L"));
    let comments = [0, 1, 2].map(|plies| record.comment(plies).unwrap());
    assert_eq!(comments, ["Club night", "(4 is safer) really", "done"]);
    assert_eq!(record.tree()[record.main_line()[1]].note.mark, Some(Mark::Interesting));
}

#[test]
fn a_bare_position_takes_the_rules_in_force() {
    let rules = Rules::kalah(Capture::Empty);
    let pasted = Record::parse(" 1–0–2–3–5–7–n\n", rules).unwrap();
    assert_eq!(pasted.game(), &Game::new("1-0-2-3-5-7-N".parse::<Fen>().unwrap().position(rules).unwrap()));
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
        ("[Variant \"Bao\"]", "line 1: Sower does not play 'Bao'; its games are Kalah, Oware Abapa, Avalanche"),
        ("[Leftovers \"finsher\"]", "line 1: leftovers takes owner, finisher or nobody"),
        ("[Format 2] [Ending resigned]", "line 1: ending takes either or mover"),
        ("3 6\n[Pie true]", "line 2: the tag 'Pie' follows moves"),
        ("1 swap", "line 1, move 1, 'swap': swap only answers the first sowing"),
        ("[Format \"3\"]\n[Pits \"99\"]", "line 1: format 3 needs a newer Sower"),
        ("3 6\n[Pits \"8\"]", "line 2: the tag 'Pits' follows moves"),
        (&format!("{KGN}\n{KGN}"), "it holds 2 games"),
        (
            &format!("{SHORT} 1"),
            "line 2, move 1, '1': the game is over: South's row ran out of stones, and the score is 2-6",
        ),
        (&format!("[Result \"5-3\"] {SHORT}"), "line 1: the result is given as '5-3', but by the moves South's row"),
        ("[Pits \"4\n[South \"Ada\"]\n1", "line 1: a tag is written on one line"),
        ("1. ... 3", "line 1: the dots leave out South's move"),
        ("[Variant Oware] 1. b1f1 c1e2", "line 1, move 1, 'c1e2': C is South's pit"),
        (
            "[Variant Oware] [Result 48-0] B f C d",
            "line 1: the result is given as '48-0', but the moves have already reached 0-2",
        ),
        (" \n", "it holds no game"),
        ("Dear diary", "it holds no game"),
    ] {
        assert!(refusal(text).starts_with(message), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn what_is_too_large_or_no_text_is_refused() {
    assert!(matches!(Collection::read(io::repeat(b' '), Position::default()), Err(ReadError::FileTooLarge)));
    assert!(refusal(&" ".repeat(MAX_RECORD_BYTES + 1)).contains("larger than 1 MiB"));
    assert!(matches!(read(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), Err(ReadError::NotText)));
    assert!(
        refusal(&(0..=MAX_TAGS).map(|nth| ["[A", &nth.to_string(), " b]"].concat()).collect::<String>())
            .contains("at most 256 tags")
    );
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
fn a_backslash_is_an_escape_only_where_its_writer_meant_one() {
    let foreign = record(r#"[South "Bot \"] [North "\"Ace\" \\o/"] [Site "C:\new"] 3 {hm :\} 6 {a\\b}"#);
    let tags = ["South", "North", "Site"].map(|name| foreign.tag(name).unwrap());
    assert_eq!(tags, [r"Bot \", r#""Ace" \o/"#, r"C:\new"]);
    assert_eq!([1, 2].map(|plies| foreign.comment(plies).unwrap()), [r"hm :\", r"a\\b"]);
    let own = record(r#"[Format "1"] [South "Bot \"] [Site "a\nb"] 3 {hm :\} 6}"#);
    assert_eq!((own.tag("South"), own.tag("Site"), own.comment(1)), (Some(r"Bot \"), Some("a\nb"), Some("hm :} 6")));
}

#[test]
fn a_result_must_agree_with_a_game_that_was_played_out() {
    const MAJORITY: &str = "[Variant Oware] [FEN 0-0-0-0-0-1-1-2-1-0-0-0-23-20-S] F";
    for (game, right, wrong) in [
        (SHORT, ["2-6", "0-1", "2 : 6", "0–2"], ["6-2", "1-0", "1/2-1/2", "2-5", "4-4"]),
        (MAJORITY, ["25-20", "25-23", "1-0", "South won"], ["20-25", "0-1", "½-½", "26-22", "24-24"]),
    ] {
        for result in right {
            assert_eq!(record(&format!("[Result \"{result}\"] {game}")), record(game));
        }
        for result in wrong {
            assert!(refusal(&format!("[Result \"{result}\"] {game}")).contains("the result is given as"), "{result}");
            assert!(refusal(&format!("{game} {result}")).contains("the result is given as"), "{result}");
        }
    }
}

#[test]
fn oware_that_goes_on_after_its_end_keeps_the_later_moves_until_a_take_back() {
    let mut read = record("[Variant Oware] [FEN 0-0-0-0-1-1-1-2-1-0-0-0-23-19-S] 1. F+2 b {on} 2. E+3 26-22");
    assert_eq!((read.game().moves().len(), read.later_moves().len(), read.result().as_str()), (1, 2, "26-22"));
    assert!(read.to_string().ends_with("[Result \"26-22\"]\n\n1. F+2 b {on} 2. E+3\n"), "{read}");
    assert_eq!(record(&read.to_string()), read);
    read.truncate(0);
    assert_eq!(read, Record::new(Game::new(*read.game().start())));
}

#[test]
fn moves_that_fit_another_reading_get_a_hint() {
    const ZERO: &str = "The list seems to count pits from 0: add 1 to each";
    for text in ["[0, 2, 4]", "2 5 0", "4 1 5 2 4 4 5 2 3 2"] {
        assert!(refusal(text).ends_with(ZERO), "{}", refusal(text));
    }
    for text in ["2 2 0", "[4,4,4,4,4,4,0,4,4,4,4,4,4,0]", "0 6 1"] {
        assert!(!refusal(text).contains(ZERO), "{}", refusal(text));
    }
    for (text, tags) in [("FfBeBcDaAbCc", "[Variant \"Oware Abapa\"]"), ("1. 3 swap 2. 4", "[Pie \"true\"]")] {
        assert!(refusal(text).ends_with(&format!("legal under other rules: add {tags}")), "{}", refusal(text));
        record(&format!("{tags} {text}"));
    }
    assert!(!refusal("[Pits 3] [Stones 2] [Result 8-4] 3 1 2 1 2 1 3").contains("Ending"));
    assert!(!refusal("[Pie false] 1. 3 swap").contains("other rules"));
    assert!(refusal("3 3 0-1").ends_with("legal moves are 1 2 4 5 6"));
}

#[test]
fn the_fixed_words_for_players_read_back() {
    use sower_protocol::Level;
    let time = Duration::from_secs(2);
    for (text, player) in [
        ("Human", Player::Human),
        ("Sower, IQ 5", Player::Engine(Player::SOWER, Level::Iq(5))),
        ("Sower, Maximum", Player::Engine(Player::SOWER, Level::Maximum(time))),
        ("a, b, Beginner", Player::Engine("a, b", Level::Beginner)),
        ("Sower, IQ 0", Player::Named("Sower, IQ 0")),
        ("Lovelace, Ada", Player::Named("Lovelace, Ada")),
    ] {
        assert_eq!((Player::parse(text, time), player.to_string().as_str()), (player, text));
    }
}

/// The number of sowings in each game, or its error.
fn lengths(text: &str) -> Vec<String> {
    let games = Collection::parse(text, Rules::default()).unwrap();
    games
        .games()
        .map(|game| game.map_or_else(|error| error.to_string(), |game| game.game().moves().len().to_string()))
        .collect()
}

#[test]
fn games_are_told_apart_however_they_are_joined() {
    for text in [
        "[Event a]\n\n1. 3-6 *\n\n[Event b]\n\n1. 1 *",
        "[Event a] 3 6[Event b] 1",
        "[Event a] 3 6 1-0\n[Site b] 1",
        "[Event a] 1. 3-6\n[Site b] 1. 1",
        "Game 1\n[Event a]\n3 6\n\nGame 2 (the return\n======\n[Event b]\n1",
        "1. 3-6\n\n1. 1",
        "startpos moves 3 6\nposition fen 1-1-1-1-0-0-N moves 1",
        "Round one\n1. 3-6 0-1\nRound two\n1. 1",
        "[Format 1] 3 6 {\n\n[Format \"1\"] \\} }\n[Format 1] 1",
    ] {
        assert_eq!(lengths(text), ["2", "1"], "{text}");
    }
    assert_eq!(lengths("[Event a] [Result 1-0]\n\n[Event b] [Result 0-1]\n\n[Result *] 3"), ["0", "0", "1"]);
}

#[test]
fn a_damaged_game_hides_no_other_and_has_its_line_in_the_file() {
    for (moves, error) in
        [("3 3", "line 5, move 1"), ("3 {open", "line 5: the comment"), ("3 (open", "line 5: the remark")]
    {
        let found = lengths(&format!(
            "[Event \"a\"]\n3\n\n[Event \"b\"]\n{moves}\n\n[Event \"c\"]\n3 {{x}} 6 :)\n\n[Event \"d\"] 1"
        ));
        assert!(found.len() == 4 && found[0] == "1" && found[1].starts_with(error) && found[3] == "1", "{found:?}");
    }
}

#[test]
fn a_file_holds_ten_thousand_games() {
    let game = KGN.replace("a comment", &"a long comment ".repeat(20));
    let games = Collection::read(game.repeat(10_000).as_bytes(), Position::default()).unwrap();
    assert_eq!((games.count(), games.game(9999).unwrap()), (10_000, record(&game)));
}

const AWKWARD: &str = r#"([\\"“”'\[\]{}()<>&;#*?\n\r\t\x00 nAb3é-]|x7d|x29|\[%clk 0:00:01\]|\[Pits "2"\]|1\. ){0,12}"#;

/// A pattern that is a strategy by itself is parsed again for every value.
fn matching(pattern: &str) -> impl Strategy<Value = String> + use<> {
    proptest::string::string_regex(pattern).unwrap()
}

fn any_note() -> impl Strategy<Value = Note> {
    let (mark, clock) = (proptest::sample::select(&Mark::ALL[..]), (0..10_000_000u64).prop_map(Duration::from_millis));
    let parts = (
        prop_oneof![4 => matching(AWKWARD), 1 => Just("[%clk 0:00:01]".to_owned())],
        proptest::option::of(mark),
        proptest::option::of(clock),
    );
    parts.prop_map(|(comment, mark, clock)| Note { comment, mark, clock })
}

fn any_record() -> impl Strategy<Value = Record> {
    record_under(arbitrary::rules().boxed())
}

fn record_under(rules: BoxedStrategy<Rules>) -> impl Strategy<Value = Record> {
    let from_anywhere = arbitrary::position(rules.clone(), 1..=16, 90).prop_map(Game::new);
    let game = prop_oneof![4 => arbitrary::game(rules, 80), 1 => from_anywhere];
    let tags = vec((matching("South|result|Date|FEN|ending|Pie|[A-Za-z é]{0,4}"), matching(AWKWARD)), 0..4);
    let edits = vec((any::<Index>(), 0..12u8, vec(any::<Index>(), 1..7)), 0..24);
    (game, edits, tags, vec((any::<Index>(), any_note()), 0..8)).prop_map(|(game, edits, tags, notes)| {
        let mut record = Record::new(game);
        let nodes = |record: &Record| record.tree().subtree(NodeId::ROOT).collect::<Vec<_>>();
        for (place, kind, choices) in edits {
            let node = *place.get(&nodes(&record));
            match kind {
                0 => record.remove(node),
                1 => record.promote(node),
                2 => record.make_game(node),
                _ => drop(choices.into_iter().try_fold(node, |node, choice| {
                    let legal: Vec<_> = record.tree()[node].position.legal_moves().iter().collect();
                    (!legal.is_empty()).then(|| record.add_line(node, &[*choice.get(&legal)]).unwrap())
                })),
            }
        }
        for (name, value) in tags {
            record.set_tag(&name, &value);
        }
        for (place, note) in notes {
            record.set_note(*place.get(&nodes(&record)), &note);
        }
        record
    })
}

/// The moves that Aualé finds: after the tags, any of its letters outside `{…}` and `(…)`, each of which it ends at the
/// first closing sign. `None` where it fails, at a comment before the first move.
fn as_auale_reads(text: &str) -> Option<String> {
    let (mut letters, mut closer) = (String::new(), None);
    for c in text.lines().skip_while(|line| line.starts_with('[')).flat_map(str::chars) {
        match (closer, c) {
            (Some(wanted), _) => closer = closer.filter(|_| c != wanted),
            (None, '{') => closer = letters.chars().next().map(|_| Some('}'))?,
            (None, '(') => closer = Some(')'),
            (None, 'A'..='P' | 'a'..='p') => letters.push(c),
            _ => {}
        }
    }
    Some(letters)
}

proptest! {
    #![proptest_config(arbitrary::seeded(600))]

    #[test]
    fn what_is_written_reads_back_whatever_its_text_holds(written in any_record()) {
        prop_assert_eq!(read(written.to_string().as_bytes())?, written);
    }

    #[test]
    fn auale_finds_the_main_line_of_any_ogn(written in record_under(Just(Variant::Oware.rules()).boxed())) {
        let line = Notation::Letters.write_line(written.game().start(), written.game().moves());
        prop_assert_eq!(as_auale_reads(&written.to_string()), Some(MoveList(&line).to_string()));
    }

    #[test]
    fn records_that_are_joined_read_back(written in vec(any_record(), 1..4), gap in "\n{0,2}") {
        let text = written.iter().map(Record::to_string).collect::<Vec<_>>().join(&gap);
        let games = Collection::parse(&text, Rules::default())?.games().collect::<Result<Vec<_>, _>>()?;
        prop_assert_eq!(games, written);
    }

    #[test]
    fn a_damaged_record_is_refused_in_one_line_or_read_as_what_it_would_be_saved_as(
        whole in any_record(),
        (at, cut, junk) in (any::<Index>(), 0..30usize, matching(AWKWARD)),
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
