//! Certificates that are written by hand, from the manual's description of the format.

use sower_checker::Certificate;

const RULES: &str = "kalah standard owner either none";

fn claim(kind: u8, side: u8, bound: i16, pits: &[u8], script: &[u8]) -> Vec<u8> {
    [&[kind, side][..], &bound.to_le_bytes(), pits, &(script.len() as u16).to_le_bytes(), script].concat()
}

fn verify(rules: &str, fen: &str, reach: &str, claims: &[Vec<u8>]) -> Result<[i32; 2], String> {
    let mut file = [format!("Sower proof 1\n{rules}\n{fen}\n{reach}\n").into_bytes(), claims.concat()].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    Certificate::parse(&file)?.verify(1)
}

/// South wins 2×1 by 2: pit 2 earns a free turn, and then pit 1 captures North's pit 1 and ends the game.
fn two_by_one(lemma: Vec<u8>, south: (i16, &[u8]), north: (i16, &[u8])) -> Result<[i32; 2], String> {
    let theorems = [claim(b'T', 0, south.0, &[], south.1), claim(b'T', 1, north.0, &[], north.1)];
    verify(RULES, "1-1-1-1-0-0-S", "0", &[&[lemma], &theorems[..]].concat())
}

fn lemma(bound: i16, script: &[u8]) -> Vec<u8> {
    claim(b'L', 0, bound, &[1, 0, 1, 1], script)
}

const SOUTH: (i16, &[u8]) = (2, b"\x02@\0\0\0\0");
const NORTH: (i16, &[u8]) = (-4, b".");

#[test]
fn the_manuals_example_holds() {
    assert_eq!(two_by_one(lemma(1, b"\x01."), SOUTH, NORTH), Ok([2, 4]));
}

#[test]
fn each_kind_of_fault_is_named_with_its_position() {
    let sound = || lemma(1, b"\x01.");
    for (verdict, fault) in [
        (two_by_one(lemma(2, b"\x01."), SOUTH, NORTH), "claim 0 fails at 0-0-0-1-2-0-N: South is sure of +1, not +2"),
        (two_by_one(lemma(0, b"\x01."), SOUTH, NORTH), "claim 1 fails at 1-0-1-1-1-0-S: South is sure of +1, not +2"),
        (two_by_one(lemma(1, b"\x02."), SOUTH, NORTH), "claim 0 fails at 1-0-1-1-0-0-S: its move is not legal"),
        (two_by_one(lemma(1, b"\x11."), SOUTH, NORTH), "claim 0 fails at 1-0-1-1-0-0-S: its move is not legal"),
        (two_by_one(lemma(1, b"\x01"), SOUTH, NORTH), "claim 0 fails at 0-0-0-1-2-0-N: the script has no step for it"),
        (two_by_one(lemma(1, b"\x01*"), SOUTH, NORTH), "claim 0 fails at 0-0-0-1-2-0-N: the game is over"),
        (
            two_by_one(lemma(1, b"\x01.."), SOUTH, NORTH),
            "claim 0 fails at 1-0-1-1-0-0-S: its script has bytes to spare",
        ),
        (
            two_by_one(lemma(9, b"@\0\0\0\0"), SOUTH, NORTH),
            "claim 0 fails at 1-0-1-1-0-0-S: lemma 0 has not come before",
        ),
        (
            two_by_one(sound(), (1, b"@\0\0\0\0"), NORTH),
            "claim 1 fails at 1-1-1-1-0-0-S: lemma 0 is about another position",
        ),
        (
            two_by_one(sound(), SOUTH, (2, b"@\x01\0\0\0")),
            "claim 2 fails at 1-1-1-1-0-0-S: lemma 1 has not come before",
        ),
        (two_by_one(sound(), SOUTH, (-2, b".")), "claim 2 fails at 1-1-1-1-0-0-S: North is sure of -4, not -2"),
        (
            two_by_one(sound(), SOUTH, (-4, b"\x01.")),
            "claim 2 fails at 1-1-1-1-0-0-S: the step is for the wrong side to move",
        ),
    ] {
        assert_eq!(verdict, Err(fault.to_owned()));
    }
}

#[test]
fn the_table_is_its_own_and_knows_nothing_of_a_swap() {
    let theorems = |value: i16| [claim(b'T', 0, value, &[], b"."), claim(b'T', 1, -value, &[], b".")];
    assert_eq!(verify(RULES, "3-3-3-3-3-3-0-0-S", "18", &theorems(2)), Ok([2, 2]));
    assert!(verify(RULES, "3-3-3-3-3-3-0-0-S", "18", &theorems(4)).unwrap_err().contains("sure of +2, not +4"));
    let with_pie = verify("kalah standard owner either first", "3-3-3-3-3-3-0-0-S", "18", &theorems(2));
    assert!(with_pie.unwrap_err().ends_with("a swap may yet be made"));
}

#[test]
fn a_header_beyond_the_limits_is_refused_at_once() {
    let theorems = [claim(b'T', 0, -300, &[], b"."), claim(b'T', 1, -300, &[], b".")];
    let wide = format!("{}0-0-S", "1-".repeat(34));
    for (rules, fen, reach, cause) in [
        (RULES, "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "30", "8 GB"),
        (RULES, "1-1-0-0-S", "128", "127 stones"),
        (RULES, "200-56-0-0-S", "0", "255 stones"),
        (RULES, "0-0-S", "0", "FEN"),
        (RULES, &wide, "0", "FEN"),
        ("oware standard owner either none", "1-1-0-0-S", "0", "rules"),
        ("avalanche standard owner either none", "1-1-0-0-S", "0", "rules"),
    ] {
        assert!(verify(rules, fen, reach, &theorems).unwrap_err().contains(cause), "{rules} {fen} {reach}");
    }
}
