use proptest::prelude::*;
use sower_rules::Side;

use super::*;

fn fault(line: &str) -> String {
    line.parse::<Incoming>().unwrap_err().to_string()
}

#[test]
fn a_line_may_have_an_id_a_reference_both_or_neither() {
    for (line, id, reference) in [
        ("stop", None, None),
        ("6 stop\r", Some(6), None),
        ("@4 stop", None, Some(4)),
        (" 6@4\tstop ", Some(6), Some(4)),
    ] {
        assert_eq!(line.parse(), Ok(Incoming { id, reference, command: ServerCommand::Stop }));
    }
}

#[test]
fn a_board_gives_the_stores_and_then_the_rows() {
    let ServerCommand::State(position) = "8 state <3,10,2,1,2,3,4,5,0>".parse::<Incoming>().unwrap().command else {
        panic!("not a state");
    };
    assert_eq!((position.row(Side::South), position.store(Side::South)), ([1, 2, 3].as_slice(), 10));
    assert_eq!((position.row(Side::North), position.store(Side::North)), ([4, 5, 0].as_slice(), 2));
}

#[test]
fn impossible_boards_name_their_fault() {
    assert_eq!(fault("state <2,0,0,1,1,1>"), "impossible board: 2 pits a side take 7 numbers, not 6");
    assert_eq!(fault("state <1,0,0,0,1>"), "impossible board: a row is empty, so the game is over");
    assert!(fault("state <0,0,0>").starts_with("impossible board"));
    assert!(fault("state <1,0,0,60000,60000>").starts_with("impossible board"));
    assert!(fault("state <1,0,0,-1,1>").starts_with("expected `state <"));
}

proptest! {
    #![proptest_config(sower_rules::arbitrary::seeded(512))]

    #[test]
    fn no_line_panics(line in r#"[0-9@ ]{0,24}(kgp|state|set|error|\PC{0,4}) <?[0-9, "\\]{0,30}>?\PC{0,3}"#) {
        let _ = line.parse::<Incoming>();
    }

    #[test]
    fn any_text_stays_one_argument(text in "(?s).{0,20}") {
        let value = text.replace(char::is_control, " ");
        let line = Outgoing::Set("info:name", text).to_string();
        let parsed = line.parse::<Incoming>().unwrap().command;
        prop_assert_eq!(parsed, ServerCommand::Set { option: "info:name".into(), value });
    }
}
