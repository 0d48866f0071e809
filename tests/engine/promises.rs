//! What every later release must still do. The files in `tests/data/frozen` are added to, and never changed.

use std::fs;

use serde_json::Value;

use crate::harness::{Folder, project_file};
use crate::matches::engine_line;
use crate::transcript::replay;

/// The pieces of a frozen file, each of which starts with a command line.
fn cases(name: &str) -> Vec<String> {
    let text = fs::read_to_string(project_file("tests/data/frozen").join(name)).unwrap();
    let cases: Vec<_> = text.split("\n$ ").skip(1).map(|case| format!("$ {case}")).collect();
    assert!(!cases.is_empty());
    cases
}

#[test]
fn the_protocol_still_answers_as_it_did() {
    for session in cases("protocol.txt") {
        replay(&session);
    }
}

#[test]
fn the_subcommands_still_take_their_flags_and_give_their_fields() {
    let folder = Folder::new();
    folder.write("game.kgn", "[Pits \"3\"]\n[Stones \"2\"]\n[South \"Ada\"]\n1. 1 {a slip} 1");
    folder.write("openings.txt", "startpos moves 1\n");
    for case in cases("subcommands.txt") {
        let (line, sample) = case.split_once('\n').unwrap();
        let arguments = line.strip_prefix("$ sower-engine").unwrap().replace("$ENGINE", &engine_line(""));
        let output = folder.run(&arguments, "").output();
        if let Some(sample) = sample.lines().find(|line| line.starts_with('{')) {
            let [sample, now] = [sample, &output[0]].map(|text| serde_json::from_str(text).unwrap());
            assert_has_fields(&now, &sample, line);
        }
    }
}

/// `now` has each field of `sample`, with a value of the same type. A null in the sample stands for any type.
fn assert_has_fields(now: &Value, sample: &Value, place: &str) {
    match (now, sample) {
        (Value::Object(now), Value::Object(sample)) => {
            for (name, sample) in sample {
                let place = format!("{place} .{name}");
                assert_has_fields(now.get(name).unwrap_or_else(|| panic!("{place} is gone")), sample, &place);
            }
        }
        (Value::Array(now), Value::Array(sample)) => {
            assert!(now.len() >= sample.len(), "{place} is too short");
            now.iter().zip(sample).for_each(|(now, sample)| assert_has_fields(now, sample, place));
        }
        (_, Value::Null) => {}
        _ => assert_eq!(std::mem::discriminant(now), std::mem::discriminant(sample), "{place} is now {now}"),
    }
}
