//! Exact values, through the protocol and through `solve`.

use std::fs;

use serde_json::{Value, json};
use sower_protocol::Reply;
use sower_rules::{Bounds, Margin};

use crate::harness::{Folder, project_file, run};

const ENDING: &str = "2-6-4-10-3-10-10-9-N";

/// The positions of one capture rule, each with the value of every pit.
fn solved(capture: &str) -> Vec<(String, String)> {
    let table = fs::read_to_string(project_file("tests/data/solved.tsv")).unwrap();
    let rows = table.lines().filter_map(|line| line.strip_prefix(capture)?.trim().split_once('\t'));
    rows.map(|(fen, values)| (fen.to_owned(), values.to_owned())).collect()
}

/// The words of a report that follow `score cp`.
fn score(report: &str) -> Vec<&str> {
    report.split(' ').skip_while(|&word| word != "cp").skip(1).take(2).collect()
}

#[test]
fn every_move_has_the_value_that_an_independent_solver_found() {
    for (capture, threads) in [("standard", 1), ("opposite", 2), ("empty", 3)] {
        let cases = solved(capture);
        let input: Vec<_> = cases.iter().map(|(fen, _)| fen.as_str()).collect();
        let arguments = format!("solve - --capture {capture} --threads {threads} --tablecache 20");
        let rows = run(&arguments, input.join("\n")).output();
        assert!(cases.len() > 10 && rows.len() == cases.len());
        for (row, (fen, values)) in rows.iter().zip(&cases) {
            let fields: Vec<_> = row.split('\t').collect();
            assert_eq!((fields[0], &fields[2].replace('+', "")), (fen.as_str(), values));
        }
    }
}

#[test]
fn a_person_gets_the_result_each_move_and_the_best_line() {
    let page = run(&format!("solve {ENDING}"), "").output();
    let top = [ENDING, "North to move. With perfect play South wins by 2.", "", "pit   value"];
    assert_eq!(page[..7], [&top[..], &["  1      -2", "  3      -8", "  2     -20"]].concat());
    assert!(page[8].starts_with("Best line: 1"), "{page:?}");
    assert_eq!(run("solve 0-0-3-1-5-2-S", "").output(), ["0-0-0-0-5-6-S", "The game is over: North wins by 1."]);
}

#[test]
fn the_best_line_in_json_plays_out_to_its_value() {
    let answer = run("solve --pits 4 --stones 3 --capture empty --json", "").json();
    assert_eq!((&answer["value"], &answer["exact"], &answer["capture"]), (&json!(8), &json!(true), &json!("empty")));
    assert_eq!(answer["moves"].as_array().unwrap().len(), 4);
    let line: Vec<_> = answer["moves"][0]["line"].as_array().unwrap().iter().map(Value::to_string).collect();
    let end = run("--pits 4 --stones 3 --capture empty", format!("moves {}\nquery position", line.join(" "))).replies();
    assert!(end[0].starts_with("response 0-0-0-0-0-0-0-0-16-8-"), "{end:?}");
}

#[test]
fn the_best_line_goes_on_beyond_the_book_to_the_end_of_the_game() {
    let page = run("solve --stones 3 --multipv 1", "").output();
    let line = page.iter().find_map(|line| line.strip_prefix("Best line: ")).unwrap();
    let end = run("--stones 3", format!("moves {line}\nquery position")).replies();
    assert!(end[0].starts_with("response 0-0-0-0-0-0-0-0-0-0-0-0-19-17-"), "{page:?} {end:?}");
}

#[test]
fn a_position_may_be_written_as_the_protocol_writes_it() {
    const AFTER: &str = "2-0-3-2-2-2-1-0-S";
    let lines = "startpos moves 2\nPosition startpos moves B\n2-2-2-2-2-2-0-0-S moves 2 # a free turn\n\
         position fen 2-2-2-2-2-2-0-0-S moves 2";
    let rows = run("solve - --pits 3 --stones 2", lines).output();
    assert!(rows.len() == 4 && rows.iter().all(|row| row.starts_with(&format!("{AFTER}\t+4\t"))), "{rows:?}");
    assert_eq!(run("solve startpos moves 2 --pits 3 --stones 2 --json", "").json()["position"], AFTER);
    assert_eq!(run("solve - --json", format!("response {AFTER}")).json()["position"], AFTER);
    run("solve startpos moves 3 3", "").assert_refused("move 2 of 2: South's pit 3 is empty");
    run(&format!("solve {AFTER} --pits 4"), "").assert_refused("--pits says 4, but the position has 3 pits a row");
    run("solve ''", "").assert_refused("the position is empty");
}

#[test]
fn the_swap_gets_a_value_with_the_pits_and_json_names_every_rule() {
    let flags = "--pits 3 --stones 2 --variant avalanche --leftovers finisher --ending mover --pie true";
    let answer = run(&format!("solve startpos moves 2 --json {flags}"), "").json();
    let rules = ["variant", "capture", "leftovers", "ending", "pie"].map(|field| answer[field].clone());
    assert_eq!(json!(rules), json!(["avalanche", null, "finisher", "mover", true]));
    let moves = answer["moves"].as_array().unwrap();
    let (swaps, sowings): (Vec<_>, Vec<_>) = moves.iter().partition(|valued| valued["pit"] == 0);
    let [swap, kept] = [swaps[0], sowings[0]].map(|valued| valued["value"].as_i64().unwrap());
    assert_eq!((swap, sowings.len()), (-kept, 3));

    let row = run(&format!("solve - {flags}"), "startpos moves 2").output();
    let values: Vec<i64> = row[0].split('\t').nth(2).unwrap().split(' ').map(|value| value.parse().unwrap()).collect();
    assert_eq!((values.len(), values[3]), (4, swap));
}

#[test]
fn oware_is_written_in_letters_and_a_repetition_ends_its_line() {
    let page = run("solve --variant oware 0-1-0-1-3-3-S", "").output();
    assert!(page[1].ends_with("With perfect play it is a draw."), "{page:?}");
    assert!(page[4] == "  B       0" && page[6] == "Best line: B b A a", "{page:?}");
}

#[test]
fn a_bad_line_is_answered_in_its_place() {
    let input = [b"\xEF\xBB\xBF# two of four\r\n\r\n1-1-0-0-S\r\nnonsense\r\n\xFF\r\n", ENDING.as_bytes()].concat();
    let finished = run("solve - --json", &input);
    let answers: Vec<Value> = finished.lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let summary: Vec<_> = answers.iter().map(|answer| (answer["value"].as_i64(), answer["line"].as_i64())).collect();
    assert_eq!(summary, [(Some(0), None), (None, Some(4)), (None, Some(5)), (Some(-2), None)]);
    let said = "sower-engine: 2 answers, 0 not proven\nsower-engine: 2 lines were not positions";
    assert_eq!((finished.code, finished.stderr.trim()), (Some(1), said));
    assert!(run("solve -", input).lines[1].starts_with("error: line 4: 'nonsense' is not a position"));
    run("solve 1-2-3", "").assert_refused("is not a position");
}

#[test]
fn a_list_reads_the_same_in_any_encoding_and_with_any_line_ending() {
    let list = format!("# Zoë’s\n1-1-0-0-S\n{ENDING}\n");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    // With more threads, the line may take either of two equal moves.
    let clean = run("solve - --multipv 1 --threads 1", &list).output();
    assert_eq!(clean.len(), 2);
    for saved in [
        list.replace('\n', "\r").into_bytes(),
        [b"# Zo\xEB\x92s\r\n1-1-0-0-S\r\n", ENDING.as_bytes()].concat(),
        utf16(&format!("\u{feff}{}", list.replace('\n', "\r\n")), u16::to_le_bytes),
        utf16(&format!("\u{feff}{list}"), u16::to_be_bytes),
        format!("\"1-1-0-0-S\";\n;;\n{ENDING},\n").into_bytes(),
    ] {
        assert_eq!(run("solve - --multipv 1 --threads 1", saved).output(), clean);
    }
    assert!(run("solve -", utf16(&list, u16::to_be_bytes)).lines[0].contains("UTF-16 with no byte-order mark"));
}

#[test]
fn a_header_line_is_named_as_one() {
    for header in ["fen", "Position,Value", "Endings of 12 May 2026"] {
        let lines = run("solve -", format!("{header}\n{ENDING}")).lines;
        assert!(lines[0].starts_with(&format!("error: line 1: '{header}' looks like a header")), "{lines:?}");
        assert!(lines[1].starts_with(ENDING), "{lines:?}");
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let folder = Folder::new();
    let solver = folder.start("solve - --multipv 1");
    for _ in 0..2 {
        solver.send(ENDING);
        assert!(solver.reply().starts_with(&format!("{ENDING}\t-2\t-2 ? ?\t1")));
    }
}

#[test]
fn a_batch_in_bounded_memory_gives_the_same_answers_as_its_rules_change() {
    let rules = ["capture=empty", "capture=empty", "variant=avalanche", "capture=bad", "pits=2", "capture=empty"];
    let lines = rules.map(|rule| format!("startpos {rule}"));
    let values = |row: &String| row.split('\t').take(3).collect::<Vec<_>>().join(" ");
    let flags = "--pits 4 --stones 2 --threads 2";
    let unbounded: Vec<_> = run(&format!("solve - {flags}"), lines.join("\n")).lines.iter().map(values).collect();
    assert_eq!(unbounded.len(), lines.len());

    let arguments = format!("solve - {flags} --memory 100M");
    assert_eq!(run(&arguments, lines.join("\n")).lines.iter().map(values).collect::<Vec<_>>(), unbounded);
    let folder = Folder::new();
    let solver = folder.start(&arguments);
    for (line, answer) in lines.iter().zip(&unbounded) {
        solver.send(line);
        assert_eq!(&values(&solver.reply()), answer);
    }
}

#[test]
fn what_is_not_proven_in_time_is_marked() {
    let answer = run("solve --pits 9 --stones 9 --movetime 30 --json", "").json();
    let moves = answer["moves"].as_array().unwrap();
    assert!(moves.len() == 9 && moves.iter().chain([&answer]).all(|valued| valued["exact"] == false), "{answer}");
    assert!(run("solve --pits 9 --stones 9 --movetime 30", "").output()[1].contains("Not proven"));
}

#[test]
fn bounds_close_in_on_the_value() {
    let lines = run("--pits 5 --stones 4 --capture empty --tablecache 20", "go solve").output();
    let scores: Vec<_> = lines[..lines.len() - 1].iter().map(|line| score(line)).collect();
    assert_eq!(scores.last().unwrap()[..], ["1200", "exact"]);
    let bounds: Vec<_> = scores.iter().filter(|score| score[1].ends_with("bound")).collect();
    assert!(!bounds.is_empty());
    for bound in bounds {
        let value: i32 = bound[0].parse().unwrap();
        assert!(if bound[1] == "lowerbound" { value <= 1200 } else { value >= 1200 }, "{bound:?}");
    }
}

#[test]
fn a_target_or_the_outcome_ends_with_bounds_that_answer_it_and_a_turn_that_keeps_them() {
    const FLAGS: &str = "--pits 5 --stones 4 --capture empty --tablecache 5";
    let answer = |limits: &str| {
        let lines = run(FLAGS, format!("go solve {limits}")).output();
        let Ok(Some(Reply::Info(info))) = Reply::parse(&lines[lines.len() - 2]) else { panic!("{lines:?}") };
        let stones = Margin(info.score.unwrap().centistones() / 100);
        let Bounds { lower, upper } = info.proven.unwrap_or(Bounds::exactly(stones));
        assert!(lower <= stones && stones <= upper && (lower.0..=upper.0).contains(&12), "{lines:?}");
        (lower.0, upper.0, lines[lines.len() - 1].replace("bestmove", "startpos moves"))
    };
    assert!(answer("outcome").0 > 0 && answer("target 13").1 == 12 && answer("target -3").0 >= -3);
    let (lower, _, after_turn) = answer("turn target 11");
    assert_eq!(
        (lower, &run(&format!("solve {after_turn} --json --multipv 1 {FLAGS}"), "").json()["value"]),
        (12, &json!(-12))
    );
}

#[test]
fn solve_answers_a_target_or_the_outcome_in_words_rows_and_json() {
    const BOARD: &str = "--pits 5 --stones 4 --capture empty --tablecache 5";
    let page = run(&format!("solve --outcome {BOARD}"), "").output();
    assert!(page[1].starts_with("South to move. With perfect play South wins by at least "), "{page:?}");
    let page = run(&format!("solve --target 20 {BOARD}"), "").output();
    assert!(page[2] == "South cannot reach the target of +20." && page[3].contains(" proven to be "), "{page:?}");

    let answer = run(&format!("solve --target -3 --json {BOARD}"), "").json();
    assert_eq!((&answer["target"], &answer["reached"], &answer["exact"]), (&json!(-3), &json!(true), &json!(false)));
    assert!(answer["proven"][0].as_i64() >= Some(-3) && answer["proven"] == answer["moves"][0]["proven"], "{answer}");
    assert_eq!(run(&format!("solve {ENDING} --outcome --json"), "").json()["outcome"], "loss");
    assert_eq!(run(&format!("solve {ENDING} --json"), "").json()["proven"], json!([-2, -2]));

    let rows = run(&format!("solve - --target 20 {BOARD}"), "startpos\nstartpos target=0\nstartpos outcome").output();
    let ends: Vec<_> = rows.iter().map(|row| row.split('\t').skip(5).collect::<String>()).collect();
    assert_eq!(ends, ["reached=false", "reached=true", "outcome=win"]);
    run("solve --target 2 --outcome", "").assert_refused("cannot be used with");
    run("solve --target 2.5", "").assert_refused("a whole number of stones");
}

#[test]
fn a_batch_on_several_threads_answers_in_order_with_each_lines_id_and_rules() {
    let cases: Vec<_> =
        ["standard", "empty"].iter().flat_map(|&rule| solved(rule).into_iter().map(move |case| (rule, case))).collect();
    let line =
        |(nth, (rule, (fen, _))): (usize, &(&str, (String, String)))| format!("id=é{nth} {fen} capture={rule} # x=1\n");
    let input: String = cases.iter().enumerate().map(line).collect();
    let rows = run("solve - --threads 4 --tablecache 20 --variant kalah --capture opposite", input).output();
    assert_eq!(rows.len(), cases.len());
    for (nth, (row, (_, (_, values)))) in rows.iter().zip(&cases).enumerate() {
        let fields: Vec<_> = row.split('\t').collect();
        assert_eq!((&fields[2].replace('+', ""), fields[4]), (values, format!("id=é{nth}").as_str()));
    }

    let bad = [
        "1-2 id=a",
        "id=b",
        "startpos depth=3 id=c",
        "startpos id=d id=e",
        "startpos target=1 outcome",
        "startpos pie=1",
    ];
    let errors: Vec<Value> =
        run("solve - --json", bad.join("\n")).lines.iter().map(|line| line.parse().unwrap()).collect();
    let reasons = ["not a position", "missing", "no 'depth='", "one id=", "not two", "true or false"];
    assert_eq!(
        json!(errors.iter().map(|error| &error["id"]).collect::<Vec<_>>()),
        json!(["a", "b", "c", null, null, null])
    );
    for (error, cause) in errors.iter().zip(reasons) {
        assert!(error["error"].as_str().unwrap().contains(cause), "{error}");
    }
}

#[test]
fn a_timed_search_ends_with_its_proof() {
    let lines = run("--pits 6 --stones 2 --capture empty --ownbook false", "go movetime 3600000").output();
    assert_eq!(score(&lines[lines.len() - 2]), ["1000", "exact"]);
}

#[test]
fn a_long_try_at_a_proof_comes_after_a_fair_move() {
    let folder = Folder::new();
    let engine = folder.start("--stones 6 --tablecache 0 --ownbook false");
    engine.send("go movetime 200000");
    let first = engine.read().unwrap();
    assert!(first.starts_with("info depth 1 ") && engine.read().unwrap().starts_with("info depth 2 "), "{first}");
}

#[test]
fn the_book_answers_at_once_unless_it_is_turned_off() {
    let lines = run("", "go\nsetoption ownbook false\ngo solve nodes 5000").output();
    assert_eq!((score(&lines[0]), lines[1].as_str()), (vec!["800", "exact"], "bestmove 3"));
    assert!(lines[0].contains(" nodes 0 ") && lines[2..].iter().all(|line| !line.contains("exact")), "{lines:?}");
}

#[test]
fn analysis_of_six_stones_begins_with_every_value() {
    let lines = run("--stones 6 --multipv 6", "go movetime 1000").output();
    let values = ["400", "200", "0", "0", "0", "-200"].map(|value| vec![value, "exact"]);
    assert_eq!(lines[..6].iter().map(|line| score(line)).collect::<Vec<_>>(), values);
    assert_eq!(lines[6..], ["bestmove 1"]);
}

#[test]
fn an_untimed_script_has_the_same_moves_and_scores_whatever_the_cache_holds() {
    let fens = ["1-1-1-2-2-2-4-3-5-2-4-5-0-0-S", "2-2-1-3-6-2-3-3-2-1-2-3-0-0-S", "2-2-2-2-2-2-2-2-2-2-2-2-0-0-S"];
    let script = fens.map(|fen| format!("position fen {fen}\ngo solve\ngo nodes 3000\n")).concat();
    let folder = Folder::new();
    let finals = || -> Vec<_> {
        let lines = folder.run("--seed 1 --tablecache 0 --ownbook false", &script).output();
        let ends = lines.windows(2).filter(|pair| pair[1].starts_with("bestmove"));
        ends.map(|pair| format!("{} {}", score(&pair[0]).join(" "), pair[1])).collect()
    };
    let without_table = finals();
    folder.run("tablebase build --up-to 17", "").output();
    assert_eq!(without_table.len(), 6);
    assert_eq!(finals(), without_table);
}

#[test]
fn a_search_limited_by_nodes_does_not_depend_on_the_cache() {
    let (folder, script) = (Folder::new(), "go solve nodes 20000\ngo nodes 20000\ngo depth 9");
    let untimed = || -> Vec<_> {
        let lines = folder.run("--stones 3 --ownbook false", script).output();
        let is_timing = |pair: &[&str]| matches!(pair[0], "time" | "nps");
        let words = |line: &String| {
            let words: Vec<_> = line.split(' ').collect();
            words.windows(2).filter(|pair| !is_timing(pair)).map(|pair| pair[1]).collect::<Vec<_>>().join(" ")
        };
        lines.iter().map(words).collect()
    };
    let before = untimed();
    assert!(!folder.path("cache").exists());
    folder.run("tablebase build --up-to 15", "").output();
    assert_eq!(untimed(), before);
}

#[test]
fn an_oware_value_that_depends_on_earlier_positions_names_them() {
    let solve = |question: &str| run(&format!("solve --variant oware --json {question}"), "").json();
    let reached = solve("1-3-2-1-21-20-S moves 2 1 2 1 1 2 1 1");
    let [alone, again] = ["position", "history"].map(|field| solve(reached[field].as_str().unwrap()));
    assert_eq!([&reached["value"], &again["value"], &alone["value"]], [0, 0, 5]);
    assert!(alone.get("history").is_none());
}
