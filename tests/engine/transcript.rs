//! Replays the sessions that are written down, a line at a time as a host would.
//!
//! `$` starts an engine, `>` is a line sent and `<` a line received. `…` is any text or, alone, any lines but errors.

use std::fs;

use crate::harness::{Folder, project_file};

const ANYTHING: &str = "…";

pub(crate) fn replay(session: &str) {
    let mut steps = session.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let arguments = steps.next().and_then(|line| line.strip_prefix("$ sower-engine")).expect("a session starts with $");
    let folder = Folder::new();
    let engine = folder.start(arguments);
    let mut may_skip = false;
    for step in steps {
        match step.split_at(2) {
            ("> ", line) => engine.send(line),
            ("< ", ANYTHING) => may_skip = true,
            ("< ", expected) => {
                let can_end = |line: &String| !may_skip || fits(expected, line) || line.contains("error:");
                let line = std::iter::from_fn(|| engine.read()).find(can_end).unwrap_or_default();
                assert!(fits(expected, &line), "expected {expected:?}, got {line:?}, in\n{session}");
                may_skip = false;
            }
            _ => panic!("{step:?} is neither sent nor received"),
        }
    }
    assert_eq!(engine.finish_with("").output(), [""; 0], "more was printed than stands in\n{session}");
}

fn fits(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once(ANYTHING) else { return pattern == line };
    let Some(line) = line.strip_prefix(start) else { return false };
    (0..=line.len()).filter_map(|skipped| line.get(skipped..)).any(|tail| fits(rest, tail))
}

fn specification() -> String {
    fs::read_to_string(project_file("protocol.md")).unwrap()
}

#[test]
fn every_session_in_the_specification_is_true() {
    let text = specification();
    let sessions: Vec<_> = text.split("```session\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(sessions.len() >= 10);
    sessions.into_iter().for_each(replay);
}

#[test]
fn the_specification_has_a_row_for_every_option_with_its_default() {
    let text = specification();
    for spec in sower_protocol::OPTIONS {
        let row = text.lines().find(|line| line.starts_with(&format!("| `{}` |", spec.name)));
        let default = row.and_then(|row| row.split('|').nth(3)).map(|cell| cell.trim_matches([' ', '`']));
        assert_eq!(default, Some(spec.default.value().as_str()), "{}", spec.name);
    }
}

#[test]
#[should_panic = "expected \"response …false\", got \"response true\""]
fn a_session_that_is_not_true_fails() {
    replay("$ sower-engine\n> query p1turn\n< response …false");
}
