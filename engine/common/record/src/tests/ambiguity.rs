//! Texts that could be read in two ways. Each is read in the right one, or is refused.

use super::*;

/// For each game, the names of its tags and its sowings, or else its error.
fn games(text: &str) -> Vec<String> {
    let summary = |read: Record| {
        let board = (*read.game().start() != Position::default()).then_some("board");
        let tags: Vec<_> = board.into_iter().chain(read.tags().map(|(name, _)| name)).collect();
        format!("{} {:?}", tags.join(" "), numbers(read.game()))
    };
    let games = Collection::parse(text, Rules::default()).unwrap();
    games.games().map(|game| game.map_or_else(|error| error.to_string(), summary)).collect()
}

#[test]
fn no_tag_passes_to_the_next_game() {
    const FEN: &str = "4-4-0-5-5-0-5-5-5-5-4-4-2-0-N";
    for first in [
        format!("[FEN \"{FEN}\"]\n\n*\n\n"),
        format!("[FEN \"{FEN}\"] *"),
        format!("[FEN \"{FEN}\"]\n\n{{North to play and win}}\n"),
        format!("[FEN \"{FEN}\"]\n\nSecond game\n"),
        format!("{FEN}\n\n"),
    ] {
        assert_eq!(games(&format!("{first}[Event b]\n\n1. 4 1")), ["board []", "Event [4, 1]"], "{first}");
    }
    for (text, wanted) in [
        ("[South a]\n[Result 1-0]\n\n[Pits 5]\n[South b]\n\n1. 4", &["South Result []", "board South [4]"][..]),
        ("[South a]\n1. 4\n[Result 1-0]\n\n[South b]\n1. 5", &["South Result [4]", "South [5]"]),
        ("[Event a]\n1. 4\n\n[South b]\n[Result 1-0]", &["Event [4]", "South Result []"]),
        ("[South a]\n[Result 1-0]\n\n[White b]\n\n1. 4", &["South Result []", "South White [4]"]),
        ("[South a]\n1. 4 [Kofi resigns] 1-0", &["South Result [4]"]),
        ("[South a]\n1. 4\n[Black resigns]", &["South [4]"]),
        ("[South a]\n1. 4\n[Result \"1-0\"]\n[Date \"2020.01.01\"]", &["South Date Result [4]"]),
        ("[South a]\n1. 4\n[Result 1-0]\n[South b]\n\n1. 5\n[Result 0-1]", &["South Result [4]", "South Result [5]"]),
        ("[South a]\n1. 4\n\n-----\n\n[South b]\n1. 5", &["South [4]", "South [5]"]),
        ("[Event a]\n1. 4\n[South b]\n5", &["Event [4]", "South [5]"]),
        ("[Event a]\n[Pits 5]\n[Event a]\n[South b]\n\n1. 4", &["board Event South [4]"]),
        ("[Event a]\n\n[Pits 5]\n\n[South-Team b]\n\n1. 4", &["board Event South_Team [4]"]),
        ("[Event a]\n[Pits 5]\n[Event b]\n\n1. 4", &["line 3: the tag 'Event' has another value on line 1"]),
    ] {
        assert_eq!(games(text), wanted, "{text}");
    }
    assert!(refusal("[Event a]\n[South Team \"b\"]\n[Pits 5]\n\n1. 4").starts_with("line 2: a tag is written"));
}

#[test]
fn a_move_number_is_never_played_and_a_move_is_never_taken_for_one() {
    for text in [
        "1 . 4 5 2 . 2 6",
        "1 .4 5\n2 .2 6",
        "1. 4 {x} 1 ... 5 2. 2 6",
        "1. 4 1 . . . 5 2. 2 6",
        "1. 4 ... 5 2. 2 ... 6",
        "1. 4 ...\n1... 5\n2. 2 ...\n2... 6",
        "1. 4 5 2. 2 6 ...",
        "1. 4 5 2. 2 6.",
        "1. 4 5 2. 2 6\n3.\n4.",
        "4 5 2 6 .",
        "No\tSouth\tNorth\n1\t4\t5\n2\t2\t6\n3\n4\n5\n6\n7",
    ] {
        assert_eq!(games(text), [" [4, 5, 2, 6]"], "{text}");
    }
    assert_eq!(games("1. 4 5 2. 2 ..."), [" [4, 5, 2]"]);
    for (text, cause) in [
        ("1\t5\t1\n2\t4\t3\n3\t6\t2", "the first column may be moves or move numbers"),
        ("1\t5\t1\n2\t4\t3\n2\t6\t2", "the first column may be moves or move numbers"),
        ("1;5;1\n2;4;3", "the first column may be moves or move numbers"),
        ("1. 4 5 2 2 6", "'2' may be a move or a move number"),
        ("1. 4\n2. 1\n3 5", "'3' may be a move or a move number"),
        ("1. 4 2 2... 3 3. 1", "no move may be left out"),
        ("1. 4 2.", "'2.' may be a move or a move number"),
        ("1. 3 1 ... 5", "'1 ...' may be a move or a move number"),
        ("1 . 2 . 3", "no move follows the move number 1"),
        ("1 . 4 5 3 . 6", "the move number 3 follows 1"),
        ("17. 4 5", "needs a FEN tag"),
        ("1. 4 -- 2. 2 5", "a side can't pass"),
    ] {
        assert!(refusal(text).contains(cause), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn results_are_read_as_people_write_them_and_must_agree() {
    for (written, result) in [
        ("1:0", "1-0"),
        ("0 : 1", "0-1"),
        ("1/2", "1/2-1/2"),
        ("½:½", "1/2-1/2"),
        ("0.5-0.5", "1/2-1/2"),
        ("0-0", "0-0"),
        ("2–0", "2-0"),
    ] {
        for text in [
            format!("1. 4 5 2. 2 {written}"),
            format!("[Result \"{written}\"] 1. 4 5 2. 2 *"),
            format!("[Result *] 4 5 2 {written}"),
        ] {
            assert_eq!(
                (record(&text).result().as_str(), numbers(record(&text).game())),
                (result, vec![4, 5, 2]),
                "{text}"
            );
        }
    }
    assert_eq!(record(&format!("{SHORT} 2:6")), record(SHORT));
    let in_words = record("[Result \"North wins\"] 1. 4 0-1");
    assert_eq!((in_words.result().as_str(), in_words.tag("ResultNote")), ("0-1", Some("North wins")));
    assert_eq!(record("[Termination \"North resigned\"] 1. 4").result(), "1-0");
    for text in [
        "[Result 1-0] 1. 4 0-1",
        "[Result 1/2] 1. 4 0-0",
        "1. 4 1-0 0-1",
        "[Result Draw] 1. 4 1-0",
        "[Result \"1-0 (forfeit)\"] 1. 4 0-1",
        "1. 4 1-0\n[Result 0-1]",
        "[Result 1-0] [Termination \"South resigned\"] 1. 4",
        "[Variant Oware] [Result 25-23] 1. B f 26-22",
    ] {
        assert!(refusal(text).contains("the result is given both as"), "{text:?}: {}", refusal(text));
    }
    assert!(refusal("1. 4 * 5").contains("it follows the result"));
}

#[test]
fn other_programs_fen_tags_are_read() {
    let start = |tags: &str| Fen::from(record(tags).game().position()).to_string();
    assert_eq!(start("[Variant Oware] [FEN \"2S,4,1S/1S,3S,3,1S 21 19 N 50\"]"), "1-3-0-0-0-1-1-0-0-0-0-2-21-19-N");
    let opened = record("[Pie true] [FEN \"4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves 3\"]\n\n1... swap 2. 4 1 0-1");
    assert_eq!(opened, record("[Pie true] 1. 3 swap 2. 4 1 0-1"));
}
