//! `solve --proof` and `verify`.

use std::fs;

use crate::harness::{Folder, project_file};

fn proven(folder: &Folder, question: &str) -> serde_json::Value {
    let solved = folder.run(&format!("solve {question} --json --proof it.proof"), "");
    assert!(solved.stderr.starts_with("Wrote a proof of "), "{}", solved.stderr);
    let solved = solved.json();
    let checked = folder.run("verify it.proof --json", "").json();
    assert_eq!((&solved["position"], &solved["variant"]), (&checked["position"], &checked["variant"]));
    assert_eq!(solved["proven"], serde_json::json!([checked["lower"], checked["upper"]]), "{question}");
    checked
}

#[test]
fn what_solve_proves_verify_confirms() {
    let folder = Folder::new();
    for (question, value) in [
        ("--stones 3 --multipv 1 --threads 2", 2),
        ("--pits 4 --stones 3", 6),
        ("--stones 2 --variant avalanche", 8),
        ("0-0-0-0-3-5-N", 2),
        ("0-1-2-2-3-5-S", -5),
    ] {
        let checked = proven(&folder, question);
        assert_eq!([&checked["lower"], &checked["upper"]], [value; 2], "{question}");
    }
    assert_eq!(proven(&folder, "startpos moves 1 --pits 4 --pie true --leftovers nobody")["pie"], "swap");
}

#[test]
fn a_target_and_an_outcome_have_smaller_proofs() {
    let folder = Folder::new();
    let size = || fs::metadata(folder.path("it.proof")).unwrap().len();
    proven(&folder, "--pits 5 --stones 4");
    let whole = size();
    assert!(proven(&folder, "--pits 5 --stones 4 --outcome")["lower"].as_i64() > Some(0) && 2 * size() < whole);
    assert!(proven(&folder, "--pits 5 --stones 4 --target 24")["upper"].as_i64() < Some(24) && 2 * size() < whole);
}

#[test]
fn a_proof_of_format_1_is_still_checked_and_said_in_words() {
    let folder = Folder::new();
    folder.write("it.proof", fs::read(project_file("tests/data/proofs/format-1.proof")).unwrap());
    let page = folder.run("verify it.proof", "").output();
    assert_eq!(page[0], "3-3-3-3-3-3-3-3-0-0-S");
    assert_eq!(page[2], "Proven: South is to move, and with perfect play South's final margin is exactly +6.");
}

#[test]
fn a_false_or_damaged_or_foreign_file_proves_nothing() {
    let folder = Folder::new();
    let sound = fs::read(project_file("tests/data/proofs/format-1.proof")).unwrap();
    let mut forged = sound[..sound.len() - 4].to_vec();
    let north_store = forged.windows(3).position(|bytes| bytes == b"0-S").unwrap();
    forged[north_store] = b'1';
    forged.extend(crc32fast::hash(&forged).to_le_bytes());
    for (file, cause) in [
        (&forged[..], " fails at "),
        (&sound[..sound.len() / 2], "damaged or cut short"),
        (b"Sower proof 2\n", "format 1"),
        (b"", "format 1"),
    ] {
        folder.write("it.proof", file);
        folder.run("verify it.proof", "").assert_refused(cause);
    }
    folder.run("verify absent.proof", "").assert_refused("cannot read absent.proof");
}

#[test]
fn a_proof_that_cannot_be_written_is_refused_before_the_search() {
    let folder = Folder::new();
    folder.write("it.proof", "kept");
    folder.run("solve --stones 9 --proof absent/it.proof", "").assert_refused("cannot write absent/it.proof");
    folder.run("solve --variant oware --proof it.proof", "").assert_refused("Kalah and Avalanche");
    folder.run("solve - --proof it.proof", "").assert_refused("one position");
    assert_eq!(fs::read(folder.path("it.proof")).unwrap(), b"kept");
}
