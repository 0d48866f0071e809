//! A batch that is stopped and resumed, and what it says at its end.

use std::fs;

use crate::harness::{Folder, project_file, run};

const SAMPLE_LINES: &str = "id=a 3-3-3-3-3-3-3-3-0-0-S\n1-0-2-0-1-1-4-3-S capture=empty outcome\n";
const HARD: &str = "startpos pits=8 stones=8\n";

/// Different endings on three pits, each with an id.
fn endings(count: usize) -> Vec<String> {
    let pits = |number: usize| (0..6).map(move |pit| (1 + (number >> (2 * pit) & 3)).to_string());
    (0..count).map(|number| format!("id={number} {}-0-0-S", pits(number).collect::<Vec<_>>().join("-"))).collect()
}

/// A row without its best line, which may depend on the positions before it.
fn values(rows: &[String]) -> Vec<Vec<&str>> {
    rows.iter()
        .map(|row| row.split('\t').enumerate().filter(|&(nth, _)| nth != 3).map(|(_, cell)| cell).collect())
        .collect()
}

#[test]
fn a_batch_ends_by_saying_how_many_answers_are_not_proven() {
    let finished = run("solve - --movetime 300 --tablecache 0", format!("{HARD}0-0-1-0-0-1-0-0-S\n{HARD}"));
    assert!(finished.stderr.ends_with("3 answers, 2 not proven\n"), "{finished:?}");
    assert!(run("solve -", "0-0-1-0-0-1-0-0-S").stderr.ends_with("1 answer, 0 not proven\n"));
}

#[test]
fn a_batch_that_is_killed_goes_on_where_it_was_and_prints_every_answer() {
    let (folder, lines, command) = (Folder::new(), endings(300), "solve - --checkpoint batch");
    let solver = folder.start(command);
    solver.send(&lines[..100].join("\n"));
    let before: Vec<_> = (0..100).map(|_| solver.read().unwrap()).collect();
    folder.run(command, "").assert_refused("another process is using");
    drop(solver);
    let stored = || fs::read_to_string(folder.path("batch")).unwrap();
    folder.write("batch", format!("{}12345678 {{\"asked\":{{\"quest", stored()));

    let resumed = folder.run(command, lines.join("\n"));
    assert!(resumed.stderr.contains("passed over 1 damaged line"), "{resumed:?}");
    assert!(resumed.stderr.ends_with("300 answers (100 from the checkpoint), 0 not proven\n"), "{resumed:?}");
    let (rows, whole) = (resumed.output(), stored());
    assert_eq!(rows[..100], before);
    assert_eq!(values(&rows), values(&run("solve -", lines.join("\n")).output()));

    let backwards = folder.run(command, lines.iter().rev().cloned().collect::<Vec<_>>().join("\n")).output();
    assert!(backwards.iter().rev().eq(&rows));
    assert_eq!(stored(), whole);
}

#[test]
fn a_checkpoint_answers_only_the_same_question() {
    let (folder, fen) = (Folder::new(), "3-3-3-3-3-3-3-3-0-0-S");
    let is_recalled = |flags: &str, line: &str| {
        let finished = folder.run(&format!("solve - --checkpoint batch {flags}"), line);
        assert_eq!(finished.code, Some(0), "{finished:?}");
        finished.stderr.contains("from the checkpoint")
    };
    for flags in [
        "",
        "--json",
        "--ownbook false",
        "--multipv 1",
        "--capture none",
        "--variant avalanche",
        "--target 2",
        "--outcome",
    ] {
        assert_eq!([is_recalled(flags, fen), is_recalled(flags, fen)], [false, true], "{flags}");
    }
    assert!(!is_recalled("", &format!("{fen} id=new")));
    let recalled = [20, 20, 10, 40].map(|time| is_recalled(&format!("--movetime {time} --tablecache 0"), HARD));
    assert_eq!(recalled, [false, true, true, false], "an estimate serves only if it had as much time");
}

#[test]
fn a_checkpoint_of_version_1_is_taken_up_and_any_other_file_is_left_alone() {
    let (folder, sample) = (Folder::new(), fs::read_to_string(project_file("tests/data/version-1.batch")).unwrap());
    for text in [sample.clone(), format!("\u{feff}{}", sample.replace('\n', "\r\n"))] {
        folder.write("batch", &text);
        let finished = folder.run("solve - --checkpoint batch", SAMPLE_LINES);
        assert!(finished.stderr.contains("2 answers (2 from the checkpoint)"), "{finished:?}");
        assert!(finished.output()[0].starts_with("3-3-3-3-3-3-3-3-0-0-S\t+6\t"));
    }
    let work = fs::read_to_string(project_file("tests/data/version-2.work")).unwrap();
    for (text, cause) in [
        (sample.replace("batch 1", "batch 2").as_str(), "up to version 1"),
        (&work, "not a batch checkpoint"),
        (SAMPLE_LINES, "not a batch checkpoint"),
    ] {
        folder.write("batch", text);
        folder.run("solve - --checkpoint batch", SAMPLE_LINES).assert_refused(cause);
        assert_eq!(fs::read_to_string(folder.path("batch")).unwrap(), text);
    }
}
