//! The tables on disk: `tablebase`, and an engine whose cache is in every kind of trouble.

use std::fs;
use std::io::{Seek, SeekFrom, Write};
use std::path::PathBuf;

use crate::harness::{ENGINE, Finished, Folder, Process, project_file, run};

const SOLVE: &str = "solve --pits 5 --stones 4 --capture empty --multipv 1 --tablecache 10 --json";
const BUILD: &str = "tablebase build --pits 5 --capture empty --up-to";

#[track_caller]
fn assert_solves(solver: Process) {
    let answer = solver.finish_with("").json();
    assert_eq!((answer["value"].as_i64(), answer["exact"].as_bool()), (Some(12), Some(true)));
}

fn files(folder: &Folder) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.path("cache/sower/tables")).into_iter().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

/// No file may pass 20 kB, and a write beyond that would kill the engine.
fn with_a_file_size_limit(folder: &Folder, arguments: &str) -> Process {
    let script = format!("-c 'ulimit -f 40; exec \"$0\" {arguments}' {ENGINE}");
    Process::start(&mut folder.command("sh", &script))
}

#[test]
fn a_table_is_built_extended_listed_verified_and_cleared() {
    let folder = Folder::new();
    assert!(folder.run("tablebase list", "").output()[0].starts_with("0 table files"));
    assert!(folder.run(&format!("{BUILD} 6"), "").output()[1].starts_with("Built 8,008 of its 8,008 positions"));
    assert!(folder.run(&format!("{BUILD} 7"), "").output()[1].starts_with("Built 11,440 of its 19,448 positions"));
    let listed = folder.run("tablebase list", "").output();
    assert_eq!(listed[1].split_whitespace().take(4).collect::<Vec<_>>(), ["5", "empty", "0-7", "19,448"]);
    assert!(folder.run("tablebase verify", "").output()[0].ends_with("no damage"));

    folder.write("cache/sower/tables/notes.txt", "not a table");
    assert!(folder.run("tablebase clear", "").output()[0].starts_with("Removed 8 table files"));
    assert_eq!(files(&folder), [folder.path("cache/sower/tables/notes.txt")]);
}

#[test]
fn dir_names_another_folder() {
    let folder = Folder::new();
    folder.run(&format!("{BUILD} 3 --dir 'my tables'"), "").output();
    assert!(files(&folder).is_empty());
    assert!(folder.run("tablebase list --dir 'my tables'", "").output()[2].starts_with("4 table files"));
}

#[test]
fn a_table_too_big_is_refused_with_its_size() {
    run("tablebase build --pits 6 --up-to 60", "").assert_refused("too big for memory: it takes 11.");
    run("tablebase build --pits 16 --up-to 255", "").assert_refused("too big for any machine");
    run("tablebase build --up-to 256", "").assert_refused("0..=255");
}

#[test]
fn the_engine_caches_tables_within_its_limit() {
    let folder = Folder::new();
    assert_solves(folder.start(&SOLVE.replace("--tablecache 10", "--tablecache 0")));
    assert!(files(&folder).is_empty());
    assert_solves(folder.start(&SOLVE.replace("--tablecache 10", "--tablecache 1")));
    let bytes: u64 = files(&folder).iter().map(|file| file.metadata().unwrap().len()).sum();
    assert!((400_000..=1_000_000).contains(&bytes), "{bytes}");
}

#[test]
fn damaged_files_are_named_never_believed_and_rebuilt() {
    let folder = Folder::new();
    folder.run(&format!("{BUILD} 12"), "").output();
    let sound: Vec<_> = files(&folder).iter().map(|file| fs::read(file).unwrap()).collect();
    for (file, bytes) in files(&folder).iter().zip(&sound).skip(10) {
        fs::write(file, [&bytes[..64], &vec![0xFF; bytes.len() - 64]].concat()).unwrap();
    }
    let verdict = folder.run("tablebase verify", "");
    assert_eq!((verdict.code, verdict.lines.len()), (Some(1), 3));
    assert!(verdict.lines[0].ends_with("kalah-5-empty-010.sowertab: its checksum does not match"));

    assert_solves(folder.start(SOLVE));
    assert!(files(&folder).iter().zip(&sound).all(|(file, bytes)| fs::read(file).unwrap() == *bytes));
}

#[test]
fn several_processes_can_build_at_once() {
    let folder = Folder::new();
    let (solvers, builder) = ([SOLVE; 2].map(|solve| folder.start(solve)), folder.start(&format!("{BUILD} 18")));
    solvers.into_iter().for_each(assert_solves);
    builder.finish_with("").output();
    assert!(folder.run("tablebase verify", "").output()[0].starts_with("Checked 19 table files"));
}

#[test]
fn a_build_that_is_killed_leaves_only_sound_files() {
    let folder = Folder::new();
    let builder = folder.start(&format!("{BUILD} 28"));
    let started = std::time::Instant::now();
    while files(&folder).len() < 16 {
        assert!(started.elapsed().as_secs() < 120, "no table appears");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    drop(builder);
    folder.run("tablebase verify", "").output();
    assert_solves(folder.start(SOLVE));
}

#[test]
fn a_limit_on_file_size_fails_a_build_but_not_a_search() {
    let folder = Folder::new();
    with_a_file_size_limit(&folder, &format!("{BUILD} 14")).finish_with("").assert_refused("cannot write to");
    assert_solves(with_a_file_size_limit(&folder, SOLVE));
    assert!(files(&folder).iter().all(|file| file.extension().unwrap() == "sowertab"));
    folder.run("tablebase verify", "").output();
}

#[test]
fn a_cache_folder_that_cannot_be_made_fails_a_build_but_not_a_search() {
    let folder = Folder::new();
    folder.write("cache", "a file is in the way");
    folder.run(&format!("{BUILD} 5"), "").assert_refused("cannot write to");
    assert_solves(folder.start(SOLVE));
}

/// The stones in the last layer of a ruleset's files.
fn reach(folder: &Folder, id: &str) -> Option<usize> {
    (0..=255).take_while(|stones| folder.path(&format!("cache/sower/tables/{id}-{stones:03}.sowertab")).exists()).last()
}

/// The values of all its moves take long enough to earn more than fits.
fn solve_within_two_megabytes(folder: &Folder, capture: &str) {
    folder.run(&format!("solve --pits 5 --stones 4 --tablecache 2 --capture {capture}"), "").output();
}

#[test]
fn a_full_cache_gives_up_what_it_used_longest_ago() {
    // A table within 2 MB reaches 15 stones and takes 1.7 MB, so each pushes out most of the one before.
    let folder = Folder::new();
    for capture in ["standard", "opposite", "empty", "standard"] {
        solve_within_two_megabytes(&folder, capture);
        assert_eq!(reach(&folder, &format!("kalah-5-{capture}")), Some(15));
        assert!(files(&folder).iter().map(|file| file.metadata().unwrap().len()).sum::<u64>() <= 2_000_000);
    }
    assert_eq!(reach(&folder, "kalah-5-opposite"), None);
    assert!(reach(&folder, "kalah-5-empty").is_some());
}

#[test]
fn reading_a_cached_table_counts_as_using_it() {
    let folder = Folder::new();
    let solve = |capture: &str, megabytes: u8| {
        let flags = format!("--pits 5 --stones 4 --tablecache {megabytes} --capture {capture}");
        folder.run(&format!("solve {flags}"), "").output();
    };
    solve("standard", 1);
    solve("opposite", 2);
    let [kept, _] = ["standard", "opposite"].map(|capture| reach(&folder, &format!("kalah-5-{capture}")).unwrap());
    folder.run("solve --pits 5 --stones 4 --multipv 1 --tablecache 0", "").output();
    solve("empty", 2);
    assert_eq!([reach(&folder, "kalah-5-standard"), reach(&folder, "kalah-5-opposite")], [Some(kept), Some(8)]);
}

#[test]
fn the_users_tables_are_never_removed_and_leave_the_cache_its_room() {
    let folder = Folder::new();
    solve_within_two_megabytes(&folder, "empty");
    folder.run(&format!("{BUILD} 16"), "").output();
    let released = "kalah-2-standard-009.sowertab";
    let sample = fs::read(project_file(&format!("tests/data/tables/format-1/{released}"))).unwrap();
    folder.write(&format!("cache/sower/tables/{released}"), sample);
    let users = files(&folder);
    for capture in ["standard", "opposite"] {
        solve_within_two_megabytes(&folder, capture);
        assert_eq!(reach(&folder, &format!("kalah-5-{capture}")), Some(15));
    }
    assert!(users.iter().all(|file| file.exists()));
}

/// Solves the start, lets `spoil` at every table file, and solves again with an empty hash.
fn solve_across(folder: &Folder, flags: &str, spoil: impl Fn(&fs::File, u64)) -> Finished {
    let engine = folder.start(&format!("--pits 5 --stones 4 --capture empty {flags}"));
    engine.send("go solve");
    assert!(engine.reply().starts_with("bestmove"));
    for file in files(folder) {
        spoil(&fs::File::options().write(true).open(&file).unwrap(), file.metadata().unwrap().len());
    }
    engine.finish_with("newgame\ngo solve\n")
}

#[test]
fn a_table_that_changes_while_in_use_does_no_harm() {
    let cut_short = |file: &fs::File, _| file.set_len(0).unwrap();
    let zeroed = |mut file: &fs::File, length| {
        file.seek(SeekFrom::Start(64)).unwrap();
        file.write_all(&vec![0; length as usize - 64]).unwrap();
    };
    for spoil in [&cut_short as &dyn Fn(&fs::File, u64), &zeroed] {
        for first_run in [SOLVE, &format!("{BUILD} 16")] {
            let folder = Folder::new();
            folder.run(first_run, "").output();
            let lines = solve_across(&folder, "--tablecache 0", spoil).output();
            assert!(lines[lines.len() - 2].contains("score cp 1200 exact"), "{lines:?}");
        }
    }
}

#[test]
fn each_ruleset_has_tables_of_its_own_and_togyzkumalak_has_none() {
    let folder = Folder::new();
    folder.run("tablebase build --pits 3 --up-to 4 --variant avalanche --leftovers nobody", "").output();
    folder.run("tablebase build --pits 3 --up-to 5 --capture none --ending mover", "").output();
    assert_eq!([reach(&folder, "avalanche-3-nobody"), reach(&folder, "kalah-3-none-mover")], [Some(4), Some(5)]);
    let listed = folder.run("tablebase list", "").output();
    assert!(listed[1].contains("none-mover") && listed[2].contains("avalanche-nobody"), "{listed:?}");
    folder.run("tablebase build --variant togyzkumalak", "").assert_refused("has no endgame tables");
}

#[test]
fn an_oware_proof_builds_and_caches_its_tables_and_mends_a_damaged_one() {
    let folder = Folder::new();
    let outcome = || folder.run("solve --variant oware --outcome --json 0-0-0-1-4-0-0-0-2-0-1-3-18-19-N", "").json();
    assert_eq!((&outcome()["outcome"], reach(&folder, "oware-6")), (&"win".into(), Some(11)));
    let last = files(&folder).pop().unwrap();
    let (whole, mut spoilt) = (fs::read(&last).unwrap(), fs::read(&last).unwrap());
    spoilt[1000..].fill(u8::MAX);
    fs::write(&last, spoilt).unwrap();
    assert_eq!(outcome()["outcome"], "win");
    assert!(fs::read(&last).unwrap() == whole);
    folder.run("tablebase build --variant oware --up-to 31", "").assert_refused("at most 30");
}
