//! `solve --proof` and `verify`.

use std::fs;

use crate::harness::{ENGINE, Folder, Process, project_file};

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
    let proven = |folder: &Folder, question| {
        fs::remove_file(folder.path("it.proof")).ok();
        proven(folder, question)
    };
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
    folder.run("solve --variant oware --proof it.proof", "").assert_refused("Kalah, Avalanche and Mangala");
    folder.run("solve - --proof it.proof", "").assert_refused("one position");
    assert_eq!(fs::read(folder.path("it.proof")).unwrap(), b"kept");
}

#[test]
fn no_other_kind_of_file_is_replaced() {
    let folder = Folder::new();
    for kept in
        [fs::read(project_file("tests/data/version-1.work")).unwrap(), b"Sower proof 2\n".to_vec(), vec![0; 9999]]
    {
        folder.write("it.proof", &kept);
        folder.run("solve --stones 9 --proof it.proof", "").assert_refused("is left as it is");
        assert_eq!(fs::read(folder.path("it.proof")).unwrap(), kept);
    }
}

#[test]
fn a_proof_is_replaced_only_by_one_that_says_as_much() {
    const BOARD: &str = "--pits 5 --stones 4 --tablecache 0";
    let folder = Folder::new();
    let stored = || fs::read(folder.path("it.proof")).unwrap();
    let solve = |question: &str| folder.run(&format!("solve {question} --proof it.proof"), "");
    proven(&folder, &format!("{BOARD} --outcome"));
    let win = stored();
    let upper_bound = solve(&format!("{BOARD} --target 30"));
    assert!(upper_bound.code == Some(1) && upper_bound.stderr.contains("which this proof does not"), "{upper_bound:?}");
    assert_eq!(stored(), win);

    proven(&folder, &format!("{BOARD} --multipv 1"));
    let value = stored();
    assert!(solve(&format!("{BOARD} --outcome")).stderr.starts_with("Kept it.proof, which answers this already"));
    for hurried in [format!("{BOARD} --movetime 0"), "--pits 8 --stones 8 --movetime 20".to_owned()] {
        assert_eq!((solve(&hurried).code, stored()), (Some(1), value.clone()), "{hurried}");
    }
    folder.write("it.proof", &value[..value.len() - 1]);
    proven(&folder, &format!("{BOARD} --outcome"));
}

#[test]
fn a_proof_of_nothing_is_neither_written_nor_passed() {
    let folder = Folder::new();
    let hurried = folder.run("solve --pits 8 --stones 8 --movetime 0 --proof it.proof", "");
    assert!(hurried.code == Some(1) && hurried.stderr.contains("before anything was proven"), "{hurried:?}");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);

    let mut empty =
        b"Sower proof 1\nkalah standard owner either none\n4-4-4-4-0-0-S\n0\nT\0\xf0\xff\x01\0.T\x01\xf0\xff\x01\0."
            .to_vec();
    empty.extend(crc32fast::hash(&empty).to_le_bytes());
    folder.write("it.proof", empty);
    folder.run("verify it.proof", "").assert_refused("the stores alone say that the margin is from -16 to +16");

    folder.run("solve --pits 4 --target -99 --proof it.proof", "").output();
    assert!(folder.run("verify it.proof --json", "").json()["lower"].as_i64() > Some(-30));
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_or_is_killed_leaves_the_old_proof_and_in_the_end_no_draft() {
    let folder = Folder::new();
    proven(&folder, "--pits 3 --stones 2 --tablecache 0");
    let old = fs::read(folder.path("it.proof")).unwrap();
    // A write beyond the limit kills the process, or fails if the signal is ignored.
    for (trap, code) in [("", None), ("trap '' XFSZ;", Some(1))] {
        let script =
            format!("{trap} ulimit -f 4; exec \"$0\" solve --pits 5 --stones 3 --tablecache 0 --proof it.proof");
        let finished = Process::start(folder.command("sh", "-c").args([&script, ENGINE])).finish_with("");
        assert_eq!((finished.code, fs::read(folder.path("it.proof")).unwrap()), (code, old.clone()), "{finished:?}");
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}
