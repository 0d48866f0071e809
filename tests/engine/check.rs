//! `sower-engine check`.

use std::fs;

use crate::harness::{ENGINE, Finished, Folder, project_file, run};
use crate::matches::{engine_line, script, stand_in};

/// The mark of each part but `time` and `stop`, which depend on how busy the machine is.
fn marks(lines: &[String]) -> String {
    let parts = lines.iter().map(|line| line.split_whitespace().take(2).collect::<Vec<_>>().join(" "));
    parts.filter(|part| !part.ends_with("time") && !part.ends_with("stop")).collect::<Vec<_>>().join(", ")
}

fn evidence(finished: &Finished, part: &str) -> String {
    assert!(finished.code == Some(1) && finished.stderr.contains(&format!("check of its {part}")), "{finished:?}");
    finished.lines.join("\n")
}

#[test]
fn sower_passes_in_every_kind_of_game() {
    for game in
        ["--pits 4 --stones 3", "--variant oware --pits 3 --stones 2", "--variant avalanche --pits 3 --pie true"]
    {
        let lines = run(&format!("check {} --games 2 --movetime 2 {game}", engine_line("--tablecache 0")), "").output();
        assert!(marks(&lines).starts_with("ok handshake, ok game, ok queries, ok moves"), "{lines:?}");
    }
}

#[test]
fn the_smallest_engine_passes_without_what_is_optional() {
    let lines = run(&format!("check {} --games 3", script("docs/examples/smallest_engine.py", "")), "").output();
    assert_eq!(marks(&lines), "ok handshake, ok game, skip queries, ok moves, skip proofs, ok limits, ok quit");
}

#[test]
fn a_wrong_rule_is_shown_at_the_first_move_that_it_changes() {
    let folder = Folder::new();
    let deaf_to_options = "while read -r line; do case $line in setoption*) ;; *) echo \"$line\" ;; esac; done";
    folder.write("wrong.sh", format!("{deaf_to_options} | '{ENGINE}' --capture opposite"));
    let shown = evidence(&folder.run("check 'sh wrong.sh'", ""), "queries");
    let command = shown.lines().find_map(|line| line.strip_prefix("To set it up: ")).unwrap();
    let after = |capture| run(&format!("--capture {capture}"), format!("{command}\nquery position")).replies().concat();
    let [wrong, right] = ["opposite", "standard"].map(|capture| after(capture).replace("response ", ""));
    assert!(shown.contains(&format!("'query position' gave {wrong}, but by the rules it is {right}.")), "{shown}");
    assert_eq!(command.split(' ').count(), "position fen F moves M".split(' ').count(), "{command}");
}

#[test]
fn with_no_queries_an_illegal_move_is_traced_back_to_the_wrong_rule() {
    let folder = Folder::new();
    let smallest = fs::read_to_string(project_file("docs/examples/smallest_engine.py")).unwrap();
    folder.write("bot.py", smallest.replace("board[pit] = board[facing] = 0", "board[pit] = 0"));
    let shown = evidence(&folder.run("check 'python3 bot.py'", ""), "moves");
    assert!(shown.contains("played an illegal move") && shown.contains("  > go movetime 10"), "{shown}");
    let suspect = shown.split("seems to go wrong at\n").nth(1).unwrap().lines().next().unwrap();
    let after = |capture| run(&format!("--capture {capture}"), format!("{suspect}\nquery position")).replies();
    assert_ne!(after("standard"), after("none"), "{suspect} is no capture");
}

#[test]
fn each_fault_fails_its_part() {
    for (fault, part, cause) in [
        ("stillborn", "handshake", "the stand-in fell over"),
        ("crashing", "moves", "The position is 2-2-2-2-2-2-0-0-S"),
        ("endless-line", "moves", "printed far more"),
        ("boastful", "moves", "it calls a margin of +9 exact, but the value is +4."),
    ] {
        let shown = evidence(&run(&format!("check {} --pits 3 --stones 2", stand_in(fault)), ""), part);
        assert!(shown.contains(&format!("FAIL  {part}")) && shown.contains(cause), "{shown}");
    }
}
