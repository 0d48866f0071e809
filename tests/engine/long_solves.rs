//! Interrupts, checkpoints, and solves that are split among processes.

use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::harness::{Finished, Folder, project_file, run};

/// Its value is +12, and with no tablebase it takes some millions of nodes.
const BOARD: &str = "--pits 5 --stones 4 --capture empty";

fn wait_for(mut has_come: impl FnMut() -> bool) {
    for _ in 0..120_000 {
        if has_come() {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
    panic!("it never came");
}

fn values(answer: &Value) -> Vec<(i64, i64)> {
    let of_move = |entry: &Value| (entry["pit"].as_i64().unwrap(), entry["value"].as_i64().unwrap());
    let mut values: Vec<_> = answer["moves"].as_array().unwrap().iter().map(of_move).collect();
    values.sort_unstable();
    values
}

/// Runs the rounds to their end. `deliver` stands between the workers and the merge.
fn solve_in_rounds(folder: &Folder, split: &str, mut deliver: impl FnMut(Vec<String>) -> String) -> (Value, String) {
    let (mut round, mut notes) = (folder.run(&format!("split job.work {split}"), "").output(), String::new());
    for _ in 0..200 {
        // The units carry their rules, so the workers' own don't matter.
        let answers = folder.run("solve - --json --variant oware --tablecache 5", round.join("\n")).output();
        let Finished { code, lines, stderr } = folder.run("merge job.work --json", deliver(answers));
        notes.push_str(&stderr);
        if code == Some(0) {
            return (lines[0].parse().unwrap(), notes);
        } else if stderr.contains("no answer is new") {
            assert!(code == Some(1) && lines.is_empty(), "{notes}");
            continue;
        }
        assert!(code == Some(3) && !lines.is_empty(), "{notes}");
        round = lines;
    }
    panic!("the rounds never end: {notes}");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_prints_what_is_known_and_ends_the_program_by_that_signal() {
    for (signal, arguments) in [("INT", "solve --json"), ("TERM", "solve - --json --threads 2")] {
        let folder = Folder::new();
        let solver = folder.start(&format!("{arguments} --pits 8 --stones 8 --tablecache 0 --hash 8"));
        solver.send("startpos id=first\nstartpos\nstartpos\nstartpos");
        // The processor time shows that the search has begun.
        let stat = || fs::read_to_string(format!("/proc/{}/stat", solver.id())).unwrap();
        wait_for(|| stat().split(' ').nth(13).unwrap().parse::<u32>().unwrap() >= 10);
        assert!(folder.command("sh", &format!("-c 'kill -{signal} {}'", solver.id())).status().unwrap().success());
        let Finished { code, lines, stderr, .. } = solver.wait();
        assert_eq!(stderr.contains("stopped before the end"), arguments.contains(" - "), "{stderr}");
        let answer: Value = lines[0].parse().unwrap();
        assert!(code.is_none() && lines.len() <= 2, "{code:?} {lines:?}");
        assert!(answer["exact"] == false && answer["proven"][0].as_i64() < answer["proven"][1].as_i64(), "{answer}");
    }
}

#[test]
fn a_checkpoint_survives_a_kill_and_a_torn_line_and_no_unit_is_solved_twice() {
    let (folder, command) = (Folder::new(), format!("solve {BOARD} --json --tablecache 1 --checkpoint job.work"));
    let stored = || fs::read_to_string(folder.path("job.work")).unwrap_or_default();
    let solver = folder.start(&command);
    wait_for(|| stored().matches("proven").count() >= 2);
    drop(solver);
    let before = stored();
    folder.write("job.work", format!("{before}12345678 {{\"proven\":{{\"path\":[1],\"bou"));

    let resumed = folder.run(&command, "");
    assert!(resumed.stderr.contains("passed over 1 damaged line"), "{resumed:?}");
    let (answer, after) = (resumed.json(), stored());
    assert_eq!(values(&answer), values(&run(&format!("solve {BOARD} --json --tablecache 5"), "").json()));
    let asked = |line: &str| line.split_once(",\"too_big").map(|(fact, _)| fact[9..].to_owned());
    let mut facts: Vec<_> = after.lines().filter_map(asked).collect();
    assert!(after.starts_with(&before) && facts.len() > before.matches("proven").count());
    facts.sort();
    assert!(facts.windows(2).all(|pair| pair[0] != pair[1]), "{after}");

    assert_eq!(folder.run(&command, "").json()["moves"], answer["moves"]);
    assert_eq!(stored(), after);
}

#[test]
fn a_work_file_of_version_1_is_taken_up_and_any_other_file_is_left_alone() {
    let (folder, sample) = (Folder::new(), fs::read_to_string(project_file("tests/data/version-1.work")).unwrap());
    for text in [sample.clone(), format!("\u{feff}{}", sample.replace('\n', "\r\n"))] {
        folder.write("job.work", &text);
        let answer = folder.run("merge job.work --json", "").json();
        assert_eq!(
            (&answer["value"], &answer["exact"], &answer["moves"][0]["pit"]),
            (&json!(6), &json!(true), &json!(2))
        );
    }
    let headless = sample.lines().filter(|line| !line.contains("job")).collect::<Vec<_>>().join("\n");
    for (text, cause) in [
        (sample.as_str(), "work file of another solve: 3-3-3-3-3-3-3-3-0-0-S variant=kalah"),
        (&sample.replace("work 1", "work 3"), "up to version 2"),
        (&headless, "lost the line"),
        ("my thesis", "not a work file"),
    ] {
        folder.write("job.work", text);
        folder.run("solve --pits 3 --checkpoint job.work", "").assert_refused(cause);
        assert_eq!(fs::read_to_string(folder.path("job.work")).unwrap(), text);
    }
    folder.run("merge nothing.work", "").assert_refused("nothing.work");
    folder.run("split oware.work --variant oware", "").assert_refused("only Kalah, Avalanche and Mangala");
    assert!(["nothing", "oware"].iter().all(|name| !folder.path(&format!("{name}.work")).exists()));
}

#[test]
fn joined_work_files_give_each_game_only_its_own_answers() {
    let (folder, board) = (Folder::new(), "--pits 4 --stones 3 --multipv 1 --json");
    let [first, second] =
        [1, 2].map(|version| fs::read_to_string(project_file(&format!("tests/data/version-{version}.work"))).unwrap());
    folder.run("split other.work --pits 4 --stones 3 --capture none", "").output();
    let other = fs::read_to_string(folder.path("other.work")).unwrap();
    let value = |arguments: &str| folder.run(&format!("solve {board} {arguments}"), "").json()["value"].clone();
    let truth = value("--capture none");
    assert_ne!(truth, 6);
    let job = r#"{"job":{"question":"3-3-3-3-3-3-3-3-0-0-S variant=kalah capture=none leftovers=owner ending=either pie=false","multipv":1,"units":2}}"#;
    let other_of_version_1 = format!("sower-work 1\n{:08x} {job}\n", crc32fast::hash(job.as_bytes()));
    for solved in [&first, &second] {
        let facts = solved.lines().skip(2).collect::<Vec<_>>().join("\n");
        for joined in [
            format!("{solved}{other}"),
            format!("{other}{solved}"),
            format!("{solved}{other_of_version_1}"),
            format!("{other_of_version_1}{solved}"),
            format!("{other}{facts}"),
        ] {
            folder.write("job.work", &joined);
            assert_eq!(value("--capture none --checkpoint job.work"), truth, "{joined}");
            assert_eq!(folder.run("merge job.work --json", "").json()["value"], truth, "{joined}");
        }
        folder.write("job.work", format!("{other}{solved}"));
        assert_eq!(folder.run("merge job.work --json", "").json()["value"], 6);
    }
}

#[test]
fn a_merge_that_learns_nothing_fails_unless_it_was_given_nothing() {
    let folder = Folder::new();
    let round = folder.run("split job.work --pits 4 --stones 4", "").output();
    folder.write("first", folder.run("solve - --json", &round[0]).output().remove(0));
    folder.write("empty", "");
    assert_eq!(folder.run("merge job.work first", "").code, Some(3));
    for answers in ["first", "empty", "absent"] {
        folder.run(&format!("merge job.work {answers}"), "").assert_refused("no answer is new");
    }
    folder.run("merge job.work", "Killed\n").assert_refused("no answer is new");
    assert_eq!(folder.run("merge job.work", "").code, Some(3));
}

/// Runs the manual's loop as it is printed. `worker` is shell code that runs before each worker.
#[cfg(target_os = "linux")]
fn run_the_manuals_loop(folder: &Folder, worker: &str) -> Finished {
    use std::os::unix::fs::PermissionsExt;

    use crate::harness::{ENGINE, Process};

    let manual = fs::read_to_string(project_file("docs/long-solves.md")).unwrap();
    let recipe =
        manual.split("```sh\n").filter_map(|rest| rest.split_once("```")).find(|(code, _)| code.contains("parallel"));
    let recipe = recipe.unwrap().0;
    let help = run("merge --help", "").output();
    assert!(recipe.lines().all(|line| help.contains(&format!("  {line}"))), "{help:?}");
    folder.write("sower-engine", format!("#!/bin/sh\nif [ $1 = solve ]; then {worker}; fi\nexec '{ENGINE}' \"$@\"\n"));
    fs::set_permissions(folder.path("sower-engine"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path("").display(), std::env::var("PATH").unwrap());
    Process::start(folder.command("sh", "-c").arg(recipe).env("PATH", path).env("HOME", folder.path("")))
        .finish_with("")
}

#[cfg(target_os = "linux")]
#[test]
fn the_manuals_loop_gives_the_value_though_a_worker_dies() {
    let page = run_the_manuals_loop(&Folder::new(), "! mkdir died 2> /dev/null || exit 1").output();
    assert_eq!(page[1], "South to move. With perfect play South wins by 10.");
}

#[cfg(target_os = "linux")]
#[test]
fn the_manuals_loop_ends_with_no_result_when_it_cannot_go_on() {
    let folder = Folder::new();
    run_the_manuals_loop(&folder, "exit 1").assert_refused("no answer is new");

    // The worker's nearest ancestor that runs Perl is GNU parallel. It is interrupted once an answer is in.
    let interrupt = "mkdir first 2> /dev/null || { until [ -s answers ]; do sleep 0.1; done; pid=$$; \
        until grep -q parallel /proc/$pid/cmdline && grep -q -- --pipe /proc/$pid/cmdline; do \
        pid=$(sed -n 's/^PPid:\\s*//p' /proc/$pid/status); done; kill -INT $pid; exit 1; }";
    let stopped = run_the_manuals_loop(&folder, interrupt);
    assert!(stopped.code == Some(1) && stopped.lines.is_empty() && !stopped.stderr.contains("answers:"), "{stopped:?}");

    folder.write("6x5.work", fs::read(project_file("tests/data/version-2.work")).unwrap());
    run_the_manuals_loop(&folder, ":").assert_refused("another solve");
}

#[test]
fn rounds_reach_the_answer_of_one_process_under_any_rules_and_goal() {
    for (asked, units) in [
        ("--pits 4 --stones 3 --multipv 4", 6),
        ("--pits 3 --stones 3 --variant avalanche --leftovers nobody --ending mover --multipv 3", 20),
        ("--pits 3 --stones 3 --pie true --multipv 3", 50),
        ("startpos moves 3 --pits 3 --stones 2 --pie true --capture none --leftovers finisher --multipv 4", 4),
        ("--pits 4 --stones 3 --target 7", 8),
        ("--pits 4 --stones 3 --target 5", 8),
        ("--pits 4 --stones 4 --outcome", 1),
    ] {
        let (merged, _) =
            solve_in_rounds(&Folder::new(), &format!("{asked} --units {units}"), |answers| answers.join("\n"));
        let alone = run(&format!("solve {asked} --json"), "").json();
        assert_eq!((&merged["reached"], &merged["outcome"]), (&alone["reached"], &alone["outcome"]), "{asked}");
        if asked.contains("multipv") {
            assert_eq!(values(&merged), values(&alone), "{asked}");
        }
    }
    let folder = Folder::new();
    assert!(folder.run("split over.work 0-0-3-1-5-2-S", "").output().is_empty());
    assert_eq!(folder.run("merge over.work", "").output()[1], "The game is over: North wins by 1.");
}

#[test]
fn lost_repeated_damaged_and_foreign_answers_do_no_harm() {
    let other = Folder::new();
    let foreign = other.run("split job.work --pits 4 --stones 3 --capture empty", "").output();
    let foreign = other.run("solve - --json", foreign.join("\n")).output().remove(0);
    let mut count = 0;
    let (answer, notes) = solve_in_rounds(&Folder::new(), "--pits 4 --stones 3 --units 30", |answers| {
        let mangle = |answer: String| {
            count += 1;
            let mut lie: Value = answer.parse().unwrap();
            lie["proven"] = json!([-9, -9]);
            match count % 6 {
                0 => String::new(),
                1 => answer[..answer.len() / 2].to_owned(),
                2 => lie.to_string(),
                3 => format!("{foreign}\nKilled\n{answer}"),
                _ => format!("node7\t{answer}\r\n{answer}"),
            }
        };
        answers.into_iter().map(mangle).collect::<Vec<_>>().join("\n")
    });
    assert_eq!((&answer["value"], &answer["exact"]), (&json!(6), &json!(true)));
    for cause in ["cut short", "it is damaged", "another solve", "not JSON"] {
        assert!(notes.contains(cause), "{cause} is not in {notes}");
    }
}

#[test]
fn a_unit_that_runs_out_of_time_is_split() {
    let folder = Folder::new();
    let round = folder.run("split job.work --pits 8 --stones 8 --units 1 --outcome", "").output();
    let answers = folder.run("solve - --json --movetime 1", round.join("\n")).output();
    let next = folder.run("merge job.work", answers.join("\n"));
    assert!(next.code == Some(3) && next.lines.iter().all(|unit| !round.contains(unit)), "{round:?} {next:?}");
}

#[test]
fn memory_is_one_size_with_a_unit_that_the_machine_has() {
    assert_eq!(run("solve --pits 4 --stones 3 --json --memory 100M", "").json()["value"], 6);
    assert_eq!(run("solve - --pits 4 --stones 3 --json --memory 100M --threads 2", "startpos").json()["value"], 6);
    run("solve --memory 12", "").assert_refused("with its unit");
    run("solve --memory 1G --hash 5", "").assert_refused("cannot be used with");
    if cfg!(target_os = "linux") {
        run("solve --memory 9000T", "").assert_refused("is free");
    }
}
