//! Variations, marks, clocks and early endings.

use super::*;

/// What Sower writes for `text`, after the tags and on one line.
fn moves(record: &Record) -> String {
    record.to_string().split_once("\n\n").map(|(_, moves)| moves.trim().replace('\n', " ")).unwrap_or_default()
}

fn node(record: &Record, pits: &[usize]) -> NodeId {
    let moves: Vec<_> = pits.iter().map(|&pit| Pit::from_number(pit).unwrap().into()).collect();
    record.tree().find(&moves).unwrap()
}

#[test]
fn the_samples_with_variations_are_read_and_written_again() {
    for (text, game, sowings) in [
        (include_str!("../../../../../tests/data/records/variations.kgn"), &[3, 6, 2, 1, 5][..], 14),
        (include_str!("../../../../../tests/data/records/variations.ogn"), &[2, 6, 3, 4], 8),
    ] {
        let read = record(text);
        assert_eq!(
            (numbers(read.game()).as_slice(), read.sowings(), read.to_string()),
            (game, sowings, in_format_2(text))
        );
    }
}

#[test]
fn a_variation_replaces_the_move_before_it_however_that_is_typed() {
    for (typed, saved) in [
        ("1. 3-6 (1. 4 1) 2-1", "1. 3-6 (1. 4 1) 1... 2-1"),
        ("3-6 (4) 2-1", "1. 3-6 (1. 4) 1... 2-1"),
        ("3-6 (-4)", "1. 3-6 (1. 3-4)"),
        ("3 6 (4)", "1. 3-6 (1. 3-4)"),
        ("1. 3 6 (1. 4)", "1. 3-6 (1. 4)"),
        ("1. 3 2. 6 (2. 4)", "1. 3-6 (1. 3-4)"),
        ("3 6 2 1 (1... 4)", "1. 3-6 2-1 (1... 4)"),
        ("1. 3 (1. 3-5) -6", "1. 3-6 (1. 3-5)"),
        ("1. 1 (1. 2 (1. 4) 1 (1... 3)) 1", "1. 1 (1. 2 1 (1... 3)) (1. 4) 1... 1"),
        ("1. 1 ({or} 1. 2 $2 1-0)", "1. 1 (1. 2? {or 1-0})"),
        ("1. 1! {a} (1. 1? {b} 3)", "1. 1! {a b ?} (1. 1 3)"),
        ("[Variant Oware] 1. B f (1... e {loses :( } 2. A) 2. C", r"1. B f (1... e {loses :\x28} 2. A) 2. C"),
        (
            "[Variant Oware] [FEN 4-4-4-4-4-4-4-4-4-4-4-4-0-0-N] 1... f (1... e) 2. A (2. B)",
            "1... f (1... e) 2. A (2. B)",
        ),
    ] {
        assert_eq!(moves(&record(typed)), saved, "{typed}");
    }
}

#[test]
fn brackets_that_hold_no_legal_line_stay_a_comment() {
    for aside in [
        "(4 is safer)",
        "(9)",
        "(1. 4)",
        "(2. 4)",
        "(1... 2-2)",
        "(4 (5) or so)",
        "()",
        "({just so})",
        "(4 [A b])",
        "(-- 1)",
        "({threat} — 3)",
        "(1... -- 2. 5)",
    ] {
        let read = record(&format!("1. 3-6 2-1 {aside} 2. 5"));
        assert_eq!((read.sowings(), read.comment(4)), (5, Some(aside)));
    }
    assert_eq!(moves(&record("1. 1 (1... 2)")), "1. 1 {(1... 2)}");
    assert_eq!(moves(&record("1. 1 (1. 2 (or so) 1)")), "1. 1 (1. 2 {(or so)} 1)");
}

#[test]
fn what_the_first_release_kept_as_a_comment_still_is_one() {
    let text = KGN.replace("a comment", "!? (1... 4) [%clk 0:01:00]");
    assert_eq!((record(&text).sowings(), record(&text).to_string()), (6, in_format_2(&text)));
}

/// A line of Oware, each of whose moves is the second choice at its place.
fn nested(depth: usize) -> Record {
    let mut record =
        Record::new(Game::new(Position::start(Variant::Oware.rules(), BoardSize::new(16, 9).unwrap(), Side::South)));
    (0..depth).fold(NodeId::ROOT, |node, _| {
        let mut legal = record.tree()[node].position.legal_moves().iter();
        record.add_line(node, &[legal.next().unwrap()]).unwrap();
        record.add_line(node, &[legal.next_back().unwrap()]).unwrap()
    });
    record
}

#[test]
fn variations_are_nested_to_a_limit() {
    let (deepest, deeper) = (nested(MAX_DEPTH), nested(MAX_DEPTH + 1));
    assert_eq!((deepest.check_limits(), record(&deepest.to_string())), (Ok(()), deepest));
    assert_eq!(deeper.check_limits(), Err(OverLimit::Depth));
    for text in [deeper.to_string(), format!("3\n{}{}", "(4 ".repeat(200_000), ")".repeat(200_000))] {
        assert!(refusal(&text).ends_with("variations may be nested at most 64 deep"), "{}", refusal(&text));
    }
}

#[test]
fn promoting_keeps_every_move_and_removing_keeps_the_other_lines() {
    let mut study = record("[Result 1-0] 1. 1 1 (1... 2 2. 6 (2. 4 {deep})) 2. 5");
    let deep = node(&study, &[1, 2, 4]);
    study.promote(deep);
    assert_eq!((moves(&study).as_str(), study.result().as_str()), ("1. 1 1 (1... 2 2. 4 {deep} (2. 6)) 2. 5", "1-0"));
    study.promote(deep);
    assert_eq!((moves(&study).as_str(), study.result().as_str()), ("1. 1 2 (1... 1 2. 5) 2. 4 {deep} (2. 6)", "*"));
    study.remove(node(&study, &[1, 1, 5]));
    study.remove(deep);
    assert_eq!((moves(&study).as_str(), numbers(study.game())), ("1. 1 2 (1... 1) (1... 2 2. 6)", vec![1, 2]));
    study.promote(node(&study, &[1, 2, 6]));
    assert_eq!(moves(&study), "1. 1 2 (1... 1) 2. 6");
}

#[test]
fn a_game_that_ended_early_keeps_its_ending_through_analysis_and_saving() {
    for end in [EarlyEnd::Resigned(Side::North), EarlyEnd::OutOfTime(Side::South), EarlyEnd::DrawAgreed] {
        let mut ended = record("3 6");
        ended.end_early(end);
        ended.add_line(ended.main_line()[2], &[Pit::from_number(2).unwrap().into()]).unwrap();
        let mut read = record(&ended.to_string());
        assert_eq!((read.early_end(), numbers(read.game()), read.sowings()), (Some(end), vec![3, 6], 3));
        read.truncate(1);
        assert_eq!(read.early_end(), None);
    }
    let forfeit = record("[Result 1-0] [Termination \"Time forfeit\"] 3");
    assert_eq!(forfeit.early_end(), Some(EarlyEnd::OutOfTime(Side::North)));
    assert_eq!(record("[Format 1] [Result 1-0] [Termination \"South resigned\"] 3").early_end(), None);
}

#[test]
fn clocks_are_read_as_pgn_has_them() {
    let read = record("[TimeControl \"90.5+2\"] 1 { [%clk 1:02:03.45] } 1 {[%clk soon]}");
    let control = TimeControl { base: Duration::from_millis(90_500), increment: Duration::from_secs(2) };
    assert_eq!((read.time_control(), control.to_string().as_str()), (Some(control), "90.5+2"));
    assert_eq!(read.tree()[read.main_line()[1]].note.clock, Some(Duration::from_millis(3_723_450)));
    assert_eq!(moves(&read), "1. 1 {[%clk 1:02:03.45]} 1 {[%clk soon]}");
    assert_eq!(["40/9000", "-", "0+1"].map(TimeControl::parse), [None; 3]);
}

#[test]
fn a_clock_is_found_beside_other_text() {
    let read = record("1. 4 {[%eval 0.2] [%clk 0:04:10] fast} 5 {[%clk\n0:03:20]}");
    assert_eq!(moves(&read), "1. 4 {[%clk 0:04:10]} {[%eval 0.2] fast} 5 {[%clk 0:03:20]}");
}

#[test]
fn a_game_keeps_the_move_number_that_it_begins_with() {
    for (fen, typed) in [
        ("4-4-0-5-5-0-5-5-5-5-4-4-2-0-N", "17... 1 {see move 18} (17... 3) 18. 5 3 19. 1"),
        ("4-4-0-5-5-0-5-5-5-5-4-4-2-0-N", "1. 1 5 2. 3"),
        ("startpos", "17. 4 5 18. 2"),
    ] {
        let read = record(&format!("[FEN \"{fen}\"] {typed}"));
        assert_eq!((moves(&read).as_str(), &record(&read.to_string())), (typed, &read));
    }
}
