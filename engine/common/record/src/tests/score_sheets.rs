//! Togyzkumalak as its players, `PlayOK` and `PlayStrategy` write it, and the boards of the games that have only one.

use sower_protocol::Score;
use sower_rules::{Fen, Margin, Move, Pit, Side, Variant};

use crate::{Collection, Cost, EarlyEnd, Effort, Record, Review};

const OPENING: &str = "1. 76 98 2. 66 87 3. 12 76 4. 25 78 5. 48 36x";

fn end(text: &str) -> String {
    Fen::from(text.parse::<Record>().unwrap_or_else(|error| panic!("{text}: {error}")).game().position()).to_string()
}

fn refusal(text: &str) -> String {
    text.parse::<Record>().unwrap_err().to_string()
}

#[test]
fn every_way_of_writing_an_opening_gives_the_same_game() {
    let wanted = end("[Variant Togyzkumalak] 7 9 6 8 1 7 2 7 4 3");
    assert!(wanted.contains("-x-"));
    for text in [
        OPENING,
        "76 98 66 87 12 76 25 78 48 36",
        "1. 76 98\n2. 66 87\n3. 12 76\n4. 25 78\n5. 48 36Х\n",
        "1\t76\t98\n2\t66\t87\n3\t12\t76\n4\t25\t78\n5\t48\t36х\n",
        "[White \"a\"]\n[Black \"b\"]\n\n1. 76(10) 98 2. 66 87(4) 3. 12(22) 76(8) 4. 25(34) 78 5.\n48(38) 36X 0-1",
        "[Variant \"Togyz Qumalaq\"] 1. g1d2 a2h1 2. f1d2 b2g1 3. a1h2 c2f1 4. b1e2 c2b2 5. d1b2 g2f1",
    ] {
        assert_eq!(end(text), wanted, "{text}");
    }
}

#[test]
fn it_is_written_as_a_score_sheet_and_reads_back() {
    let record: Record = format!("{OPENING} (5... 1)").parse().unwrap();
    let text = record.to_string();
    assert_eq!(text, format!("[Format \"2\"]\n[Variant \"Togyzkumalak\"]\n[Result \"*\"]\n\n{OPENING} (5... 15)\n"));
    assert_eq!(text.parse::<Record>().unwrap(), record);
}

#[test]
fn a_landing_a_store_or_an_x_that_the_move_contradicts_is_refused_with_the_move() {
    for (text, cause) in [
        ("1. 76 98 2. 65 87", "move 2, '65': the last stone of pit 6 falls in pit 6, not in pit 5"),
        ("[Variant Togyzkumalak] 1. 75 98", "move 1, '75': the last stone of pit 7 falls in pit 6, not in pit 5"),
        ("1. 76 98x", "move 1, '98x': x marks a new tuzdyk, and pit 9 makes none"),
        ("1. 76(12) 98", "move 1, '76(12)': it leaves 10 in White's kazan, not 12"),
        ("[Variant togyzkumalak] 1. g1f1", "move 1, 'g1f1': the last stone falls in Black pit 6, not in White pit 6"),
        ("1. 76 98 (1949)", "it leaves 0 in Black's kazan, not 1949"),
        ("1. 77 98", "If this is a score sheet of Togyzkumalak, add [Variant \"Togyzkumalak\"]"),
        ("1. 76x", "If this is a score sheet of Togyzkumalak"),
        ("1. 76 98 2. 66 870", "'870' is not a move; write the pit that is sown and the pit of its last stone"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn atsyrau_and_the_store_before_the_sweep_are_read_as_playok_writes_them() {
    let text = "[FEN 0-0-0-0-0-0-0-0-1-2-x-0-0-0-0-0-0-4-77-78-S] 1. 91 13(78) 0-1 {zero}";
    let record: Record = text.parse().unwrap();
    assert_eq!((record.result(), record.comment(2)), ("78-84".to_owned(), None));
}

#[test]
fn a_position_with_a_tuzdyk_is_togyzkumalak_in_either_notation() {
    let ours = "1-0-x-1-0-0-0-0-1-0-0-1-0-0-x-1-0-1-79-77-S";
    assert_eq!(end(ours), ours);
    assert_eq!(end("[FEN \"1S,1,1S,t,2,1S,2/1S,1,t,1S,4,1S 79 77 S 50\"]"), ours);
    assert!(refusal(&format!("[Variant Kalah] [FEN {ours}]")).contains("Kalah has none"));
}

#[test]
fn a_games_own_board_is_neither_changed_by_a_tag_nor_lent_to_another_game() {
    assert!(refusal("[Variant Mangala] [Stones 3] 1. 4").contains("Mangala is played on 6×4"));
    assert!(refusal("[Variant Mangala] [FEN 1-1-1-1-0-0-S]").contains("6 pits in a row, not 2"));
    let kalah = Collection::parse("[Variant Kalah] 1. 3-6", Variant::Togyzkumalak.rules()).unwrap().only().unwrap();
    assert_eq!(kalah.game().start().row(Side::South), [4; 6]);
}

#[test]
fn the_sample_of_format_2_is_read_and_written_again() {
    let text = include_str!("../../../../../tests/data/records/format-2-togyzkumalak.kgn");
    assert_eq!(end(text), "3-2-15-2-16-x-3-15-14-14-2-1-14-2-3-2-1-4-38-11-S");
    assert_eq!(text.parse::<Record>().unwrap().to_string(), text);
}

#[test]
fn a_plus_that_may_join_two_sowings_is_refused() {
    assert!(refusal("[Variant Mangala] 1. 4+1 4+5").contains("'+1': it may be a gain or the next sowing"));
    assert_eq!(end("1. 76+10 98"), end("1. 76 98"));
}

#[test]
fn white_and_black_resign_as_south_and_north_do() {
    let record: Record = "[Termination \"White resigned\"] 1. 76 98".parse().unwrap();
    assert_eq!(record.early_end(), Some(EarlyEnd::Resigned(Side::South)));
}

#[test]
fn a_move_that_reaches_82_costs_nothing_though_another_wins_by_more() {
    let record: Record = "[FEN 3-0-0-x-0-0-0-0-2-1-x-0-0-1-0-0-1-0-80-74-S] 1. 91".parse().unwrap();
    let mut review = Review::new(record.game().clone(), Effort::default());
    review.supply(Score::Exact(Margin(12)), &[Move::Sow(Pit::from_number(1).unwrap())]);
    assert_eq!((review.moves()[0].cost, review.moves()[0].better), (Some(Cost::Proven(0)), None));
}
