//! `sower-engine match`.

use std::fs;

use serde_json::{Value, json};
use sower_record::Record;
use sower_rules::{Outcome, Side};

use crate::harness::{ENGINE, Folder, project_file, run};

/// A command line, quoted to be one argument.
fn quoted(program: &str, file: &str, arguments: &str) -> String {
    let line = format!("{program} {} {arguments}", shlex::try_quote(file).unwrap());
    shlex::try_quote(&line).unwrap().into_owned()
}

pub(crate) fn engine_line(flags: &str) -> String {
    quoted("", ENGINE, flags)
}

pub(crate) fn script(file: &str, arguments: &str) -> String {
    quoted("python3", project_file(file).to_str().unwrap(), arguments)
}

pub(crate) fn stand_in(fault: &str) -> String {
    script("tests/stand-ins/engine.py", fault)
}

/// A limit that is never met, so that no engine forfeits for a busy machine.
const UNHURRIED: &str = "--depth 9";

fn records(folder: &Folder, count: usize) -> Vec<Record> {
    assert_eq!(fs::read_dir(folder.path("games")).unwrap().count(), count);
    (1..=count)
        .map(|number| {
            sower_library::open(&folder.path(&format!("games/game-{number:04}.kgn"))).unwrap().only().unwrap()
        })
        .collect()
}

fn results(report: &Value) -> [u64; 3] {
    ["wins", "draws", "losses"].map(|field| report[field].as_u64().unwrap())
}

#[test]
fn the_smallest_engine_plays_paired_openings_and_the_records_bear_out_the_score() {
    let (folder, smallest) = (Folder::new(), script("docs/examples/smallest_engine.py", ""));
    let report =
        folder.run(&format!("match {smallest} --iq 1 --games 20 {UNHURRIED} --records games --json"), "").json();
    let records = records(&folder, 20);
    let mut counted = [0; 3];
    for (record, &side) in records.iter().zip(Side::BOTH.iter().cycle()) {
        assert_eq!(record.player(side), Some("Smallest"));
        counted[match record.game().position().outcome().unwrap() {
            Outcome::Win(winner) => 2 * usize::from(winner != side),
            Outcome::Draw => 1,
        }] += 1;
    }
    assert_eq!(results(&report), counted);
    let openings: Vec<_> = records.iter().map(|record| record.game().positions()[4]).collect();
    assert!(openings.chunks(2).all(|pair| pair[0] == pair[1]));
    assert_eq!(openings.iter().collect::<std::collections::HashSet<_>>().len(), 10);
}

#[test]
fn the_report_names_both_engines_and_gives_the_score_with_its_error() {
    let output =
        run(&format!("match {} --first-option iq=5 --iq 1 --games 20 {UNHURRIED}", engine_line("")), "").output();
    assert!(output[0].contains("(iq 5) against Sower") && output[0].ends_with("(iq 1)"), "{output:?}");
    let labels: Vec<_> = output[1..].iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(labels, ["Games", "Score", "Elo", "Margin", "First", "Second"]);
    assert!(output[2].contains("% ± "));
}

#[test]
fn the_same_seed_gives_the_same_match_at_any_concurrency() {
    let play = |flags: &str| {
        let report =
            run(&format!("match {} --iq 2 --games 12 {UNHURRIED} --json {flags}", engine_line("--iq 2")), "").json();
        [&report["pairs"], &report["mean_margin"], &report["first"]["sowings"]].map(Value::clone)
    };
    assert_eq!(play("--seed 1"), play("--seed 1 --concurrency 3"));
    assert_ne!(play("--seed 1"), play("--seed 2"));
}

#[test]
fn the_sequential_test_stops_early_either_way() {
    for (first, second, verdict) in [(5, 1, "H1"), (1, 5, "H0")] {
        let first = engine_line(&format!("--iq {first}"));
        let report =
            run(&format!("match {first} --iq {second} --games 2000 --sprt 0,100 {UNHURRIED} --json"), "").json();
        assert!(report["sprt"]["verdict"] == verdict && report["games"].as_u64() < Some(200), "{report}");
    }
}

#[test]
fn a_faulty_engine_forfeits_each_game_with_the_evidence() {
    for (fault, limits, cause) in [
        ("illegal", UNHURRIED, "played an illegal move: this board has no pit 16"),
        ("crashing", UNHURRIED, "the stand-in fell over"),
        ("mute", "--movetime 1 --grace 50 --second-go 'depth 1'", "did not answer 'go'"),
        ("slow 0.05", "--clock 60 --grace 60 --second-go 'depth 1'", "If it is only slow, raise --grace"),
    ] {
        let (folder, faulty) = (Folder::new(), stand_in(fault));
        let finished = folder.run(&format!("match {faulty} --iq 1 --games 2 {limits} --records games --json"), "");
        for evidence in ["Game 1: South forfeits", "Game 2: North forfeits", cause, "The position: ", "  > go "] {
            assert!(finished.stderr.contains(evidence), "{evidence:?} is not in {}", finished.stderr);
        }
        let report = finished.json();
        assert_eq!((results(&report), &report["first"]["forfeits"]), ([0, 0, 2], &json!(2)));
        assert_eq!(records(&folder, 2).iter().map(Record::result).collect::<Vec<_>>(), ["0-1", "1-0"]);
    }
}

#[test]
fn openings_come_from_a_file_and_a_short_list_earns_a_warning() {
    let folder = Folder::new();
    folder.write("list", "\u{feff}# two\r\n2-2-2-2-0-0-N\r\n\r\nstartpos moves 3\r\n");
    let line = format!("match {} --iq 1 --games 6 {UNHURRIED} --openings list --records games", engine_line("--iq 1"));
    assert!(folder.run(&line, "").output()[2].starts_with("Warning  only 2 different openings"));
    let widths: Vec<_> = records(&folder, 6).iter().map(|record| record.game().start().width()).collect();
    assert_eq!(widths, [2, 2, 6, 6, 2, 2]);
}

#[test]
fn openings_can_be_piped_in() {
    let line = format!("match {} --games 2 --depth 1 --first-go 'go nodes 9' --openings -", engine_line(""));
    let output = run(&line, "position startpos moves 3\n").output();
    assert!(output[0].contains("(go nodes 9)") && output[1].starts_with("Games    2:"), "{output:?}");
}

#[test]
fn one_even_pair_gives_no_elo() {
    let output = run(&format!("match {} --games 2 --sowings 0 --pits 1 {UNHURRIED}", engine_line("")), "").output();
    assert_eq!(output[3], "Elo      unknown: too few games");
}

#[test]
fn an_engine_that_cannot_be_told_the_rule_earns_a_warning() {
    let warnings = |first: &str, rule: &str| {
        let finished = run(&format!("match {first} --iq 1 --games 2 --depth 1 {rule}"), "");
        assert_eq!(finished.code, Some(0), "{finished:?}");
        finished.stderr.lines().filter(|line| line.starts_with("Warning")).map(str::to_owned).collect::<Vec<_>>()
    };
    let smallest = script("docs/examples/smallest_engine.py", "");
    for rule in [
        "capture empty",
        "capture none",
        "variant oware",
        "variant avalanche",
        "leftovers nobody",
        "ending mover",
        "pie true",
    ] {
        let warning = format!("Warning: Smallest does not advertise {rule}, so it is not told the rule.");
        assert_eq!(warnings(&smallest, &format!("--{rule}")), [warning]);
        assert_eq!(warnings(&engine_line(""), &format!("--{rule}")), [""; 0]);
    }
    assert_eq!(warnings(&smallest, "--capture standard"), [""; 0]);
    let report = run(&format!("match {smallest} --iq 1 --games 2 {UNHURRIED} --capture empty --json"), "").json();
    let unsupported = ["first", "second"].map(|engine| report[engine]["untold_rules"].to_string());
    assert_eq!(unsupported, [r#"{"capture":"empty"}"#, "{}"]);
}

#[test]
fn oware_and_the_other_capture_rules_are_played_out() {
    for board in ["--variant oware", "--capture opposite --pits 4", "--capture empty --stones 2"] {
        let report =
            run(&format!("match {} --iq 2 --games 4 {UNHURRIED} {board} --json", engine_line("--iq 2")), "").json();
        assert!(report["games"] == 4 && report["mean_margin"].is_number(), "{report}");
    }
}

#[test]
fn an_option_is_passed_on_even_when_it_is_our_own_default() {
    let report = run(&format!("match {0} {0} --iq 0 --games 2 --depth 1 --json", engine_line("--iq 3")), "").json();
    assert!(report["first"]["name"].as_str().unwrap().contains("(iq 0)"), "{report}");
}

#[test]
fn a_match_that_would_measure_something_else_is_refused() {
    let (folder, own, sound) = (Folder::new(), engine_line(""), stand_in("sound"));
    folder.write("list", "startpos\nstartpos moves 3 3\n");
    folder.write("headed", "fen\rstartpos\r");
    folder.write("game-0001.kgn", "3");
    for (arguments, cause) in [
        ("no-such-engine".to_owned(), "there is no program called no-such-engine"),
        (stand_in("stillborn"), "the stand-in fell over"),
        ("true bot.py".to_owned(), "If 'true bot.py' is one command, put it in quotes"),
        (format!("{own} --games 3"), "give an even number"),
        (format!("{own} --sprt 10,0"), "the smaller first"),
        (format!("{own} --equal-time --nodes 9"), "add --movetime"),
        (format!("{own} --first-go infinite"), "only depth, nodes, movetime and solve"),
        (format!("{own} --first-option pits=4"), "set it with --pits"),
        (format!("{own} --first-option iq=many"), "does not take 'many'"),
        (format!("{sound} --first-option iq=3"), "has no option 'iq'"),
        (format!("{sound} {sound} --iq 3"), "neither engine has the option iq"),
        (format!("{own} --pits 1 --stones 1"), "give fewer with --sowings"),
        (format!("{own} --openings list"), "list: line 2: move 2 of 2: South's pit 3 is empty"),
        (format!("{own} --openings headed"), "headed: line 1: 'fen' looks like a header"),
        (format!("{own} {own} {own} --sprt 0,5"), "compare two engines, not 3"),
        (format!("{own} --nth-option 3:iq=1"), "there is no engine 3"),
        (format!("{own} --nth-go 'depth 1'"), "begin with the engine's number"),
        ("true ".repeat(17), "at most 16 engines"),
        (format!("{own} --records ."), "holds the games of another match"),
    ] {
        folder.run(&format!("match {arguments}"), "").assert_refused(cause);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_match_reports_the_games_so_far() {
    let folder = Folder::new();
    let line = format!("match {} --iq 1 --games 100000 {UNHURRIED} --records games", engine_line("--iq 1"));
    let running = folder.start(&line);
    let pause = |_| std::thread::sleep(std::time::Duration::from_millis(10));
    (0..12_000).take_while(|_| !folder.path("games/game-0002.kgn").exists()).for_each(pause);
    folder.command("sh", &format!("-c 'kill -INT {}'", running.id())).status().unwrap();
    let finished = running.wait();
    assert!(finished.code == Some(1) && finished.stderr.contains("interrupted after"), "{finished:?}");
    assert!(finished.lines[1].starts_with("Games "), "{finished:?}");
}

#[cfg(unix)]
#[test]
fn a_match_that_is_paused_blames_no_engine() {
    let folder = Folder::new();
    let line =
        format!("match {} --games 2 --movetime 1 --grace 1500 --second-go 'depth 1' --json", stand_in("pausing 2"));
    let report = folder.run(&line, "").json();
    assert!(folder.path("paused").exists());
    assert!(report["first"]["forfeits"] == 0 && report["first"]["longest_ms"].as_f64() < Some(1500.0), "{report}");
}

#[test]
fn engines_that_differ_in_their_arguments_or_files_differ_in_name() {
    let folder = Folder::new();
    let smallest = fs::read(project_file("docs/examples/smallest_engine.py")).unwrap();
    folder.write("bot.py", &smallest);
    folder.write("old.py", &smallest);
    for (first, second, heading) in [
        ("bot.py 2", "bot.py 4", "Smallest 2 against Smallest 4"),
        ("bot.py", "old.py", "Smallest [bot.py] against Smallest [old.py]"),
        ("bot.py", "bot.py", "Smallest [first] against Smallest [second]"),
    ] {
        let line = format!("match 'python3 {first}' 'python3 {second}' --games 2 {UNHURRIED}");
        assert_eq!(folder.run(&line, "").output()[0], heading);
    }
}

#[test]
fn a_forfeit_says_what_the_engine_was_never_told() {
    let said = |board: &str| run(&format!("match {} --games 2 --depth 1 {board}", stand_in("illegal")), "").stderr;
    assert!(said("--pits 8").contains("It advertises no option for the board's size (8 pits a row and 64 stones),"));
    assert!(said("--stones 5 --pie true").contains("(6 pits a row and 60 stones) or pie true,"));
    assert!(!said("").contains("advertises"));
}

#[test]
fn the_new_rules_are_played_out_and_their_records_hold_them() {
    for (flags, tag) in [
        ("--variant avalanche", "[Variant \"Avalanche\"]"),
        ("--capture none --leftovers finisher --ending mover", "[Leftovers \"finisher\"]\n[Ending \"mover\"]"),
        ("--pie true --openings swapped", "1. 3 swap"),
    ] {
        let folder = Folder::new();
        folder.write("swapped", "startpos moves 3 swap");
        let line =
            format!("match {} --iq 2 --games 2 {UNHURRIED} {flags} --records games --json", engine_line("--iq 2"));
        assert!(folder.run(&line, "").json()["mean_margin"].is_number());
        for record in records(&folder, 2) {
            assert!(record.game().position().is_over() && record.to_string().contains(tag), "{record}");
        }
    }
}

#[test]
fn three_engines_each_play_the_others_and_get_a_cross_table() {
    let (folder, own) = (Folder::new(), engine_line(""));
    let line = format!(
        "match {} {own} {own} --second-option iq=1 --nth-option 3:iq=6 --games 6 {UNHURRIED}",
        stand_in("illegal")
    );
    let report = folder.run(&format!("{line} --concurrency 2 --records games --json"), "").json();
    let (engines, records) = (report["engines"].as_array().unwrap(), records(&folder, 18));
    assert!(engines[0]["name"].as_str().unwrap().ends_with("(iq 6)") && engines[2]["forfeits"] == 12, "{report}");
    for engine in engines {
        let is_win = |record: &&Record| {
            let [south, north] = [0, 1].map(|nth| record.result().split('-').nth(nth).unwrap().parse::<u16>().unwrap());
            south != north
                && engine["name"] == record.player(if south > north { Side::South } else { Side::North }).unwrap()
        };
        assert!(engine["games"] == 12 && engine["wins"] == records.iter().filter(is_win).count(), "{engine}");
    }
    assert!(records[..6].iter().all(|record| record.game().moves()[..4] == records[0].game().moves()[..4]));

    let page = folder.run(&line, "").output();
    let upset = format!("{:.1}%", 100.0 * report["pairings"][2]["score"].as_f64().unwrap());
    let cells = |row: usize| page[row].split_whitespace().rev().take(3).collect::<Vec<_>>();
    assert_eq!([cells(2), cells(3)], [["100.0%", "-", &upset], ["-", "0.0%", "0.0%"]]);
}
