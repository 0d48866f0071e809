//! `sower-engine review`.

use serde_json::{Value, json};
use sower_record::{MAX_RECORD_BYTES, Record};
use sower_rules::{Fen, Position, Side};

use crate::harness::{Folder, project_file, run};

/// A game on a board small enough to work out by brute force.
const GAME: &str = "[Pits \"3\"]\n[Stones \"2\"]\n[South \"Zoë\"]\n\n1. 1 {a slip} 1 2. 3 3 3. 1 2 4. 2\n";

/// South's final margin with best play.
fn solve(position: &Position) -> i32 {
    let values = position.children().map(|(_, child)| solve(&child));
    let best = if position.side() == Side::South { values.max() } else { values.min() };
    best.unwrap_or(position.lead(Side::South).0)
}

fn review(record: impl AsRef<[u8]>) -> Value {
    run("review --json -", record).json()
}

#[test]
fn every_cost_and_margin_is_that_of_perfect_play() {
    let (report, record) = (review(GAME), GAME.parse::<Record>().unwrap());
    let positions = record.game().positions();
    let moves = report["moves"].as_array().unwrap();
    assert_eq!(moves.len(), record.game().moves().len());
    for (reviewed, pair) in moves.iter().zip(positions.windows(2)) {
        let (before, after) = (solve(&pair[0]), solve(&pair[1]));
        assert_eq!(reviewed["cost"], json!({ "stones": (before - after).abs(), "exact": true }));
        assert_eq!(reviewed["margin"], json!({ "stones": after, "exact": true }));
        assert_eq!(reviewed["result_change"].is_object(), before.signum() != after.signum());
        let better = pair[0].children().find(|(pit, _)| reviewed["better"] == pit.number());
        assert_eq!(better.map(|(_, child)| solve(&child)), (before != after).then_some(before));
    }
    assert!(moves.iter().any(|reviewed| reviewed["result_change"].is_object()));
}

#[test]
fn the_page_has_a_row_for_each_move_and_ends_with_the_position() {
    let (output, record) = (run("review -", GAME).output(), GAME.parse::<Record>().unwrap());
    assert_eq!(output[0], "Zoë (South) against North: Kalah on 3 pits, standard capture");
    let rows = output.iter().filter(|line| line.contains(".  South") || line.contains(".  North"));
    assert_eq!(rows.count(), record.game().moves().len());
    assert!(!output.concat().contains('~'), "{output:?}");
    assert_eq!(*output.last().unwrap(), Fen::from(record.game().position()).to_string());
}

#[test]
fn an_unfinished_game_on_a_big_board_gets_estimates_that_are_marked() {
    let record = "[Pits \"12\"] [Stones \"12\"] 2 3";
    let output = run("review --movetime 5 -", record).output().join("\n");
    assert!(output.contains("~ marks an estimate") && output.contains("not played out"), "{output}");
    let report = run("review --movetime 5 --json -", record).json();
    assert!(report["result"].is_null() && report["best_line"][0].is_number(), "{report}");
    assert!(report["moves"].as_array().unwrap().iter().all(|reviewed| reviewed["cost"]["exact"] == false));
}

#[test]
fn a_record_reads_the_same_however_it_was_saved() {
    // Not the lines of play, which a time limit may cut short.
    let reading = |saved: Vec<u8>| {
        let report = review(saved);
        let sowing = |made: &Value| json!([made["position"], made["pit"], made["comment"], made["cost"]]);
        let moves: Vec<_> = report["moves"].as_array().unwrap().iter().map(sowing).collect();
        json!([report["tags"], moves, report["final"]])
    };
    let clean = reading(GAME.into());
    let utf16: Vec<_> = format!("\u{feff}{GAME}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows_1252: Vec<_> = GAME.replace('\n', "\r\n").chars().map(|c| c as u8).collect();
    let typed = "[pits “3”]\n\n[STONES “2”]\n[south “Zoë”]\n1.A {a slip}, a,\n\n2.C, c, 3.A, b, 4.B";
    for saved in [utf16, windows_1252, typed.into()] {
        assert_eq!(reading(saved), clean);
    }
}

#[test]
fn a_wrong_record_gets_its_line_its_move_and_the_cause() {
    run("review -", "1. 3-6 2-1\n2. 3").assert_refused("line 2, move 2, '3': South's pit 3 is empty");
    run("review -", "").assert_refused("it holds no game");
    run("review -", " ".repeat(MAX_RECORD_BYTES + 1)).assert_refused("larger than 1 MiB");
    run("review missing.kgn", "").assert_refused("missing.kgn: ");
}

#[test]
fn one_bad_file_does_not_keep_the_others_from_their_review() {
    let folder = Folder::new();
    folder.write("good.kgn", GAME);
    folder.write("bad.kgn", "3 3");
    folder.write("oware.ogn", "B f");
    let finished = folder.run("review --json --movetime 5 good.kgn bad.kgn oware.ogn", "");
    let reports: Vec<Value> = finished.lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let named: Vec<_> = reports.iter().map(|report| (report["file"].clone(), report["variant"].clone())).collect();
    assert_eq!(named, [(json!("good.kgn"), json!("kalah")), (json!("oware.ogn"), json!("oware"))]);
    assert!(finished.code == Some(1) && finished.stderr.contains("bad.kgn: line 1"), "{finished:?}");
}

#[test]
fn a_name_stays_text_on_one_line() {
    let output = run("review -", "[Format 1] [Pits \"1\"] [South \"<b>a\\nb\u{1b}[2J\"] 1").output();
    assert!(output[0].starts_with("<b>a b [2J (South) against North"), "{output:?}");
}

#[test]
fn records_as_other_programs_write_them_end_where_they_should() {
    let folder = project_file("tests/data/records");
    let cases = std::fs::read_to_string(folder.join("cases.tsv")).unwrap();
    for case in cases.lines().filter(|line| !line.starts_with('#')).skip(1) {
        let [file, ends, says] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let scratch = Folder::new();
        scratch.write(file, std::fs::read(folder.join(file)).unwrap());
        let finished = scratch.run(&format!("review --json --movetime 1 --tablecache 0 {file}"), "");
        let games: Vec<Value> = finished.lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect();
        let found: Vec<_> =
            games.iter().map(|game| game["final"].as_str().unwrap().rsplit_once('-').unwrap().0).collect();
        assert_eq!(if finished.code == Some(0) { found.join(" ") } else { "refused".into() }, ends, "{file}");
        let said = games.iter().fold(finished.stderr.replace(file, ""), |said, game| said + &game["tags"].to_string());
        assert!(said.contains(says), "{file}: {said}");
    }
}

#[test]
fn each_game_of_a_file_is_reviewed_and_each_player_gets_a_total() {
    let swapped = GAME.replace("South", "North");
    let games = format!("{GAME}\n[Pits \"3\"]\n4\n\n{swapped}");
    let finished = run("review --json -", &games);
    let numbers: Vec<_> = finished.lines.iter().map(|line| line.parse::<Value>().unwrap()["game"].clone()).collect();
    assert_eq!(numbers, [1, 3]);
    assert!(finished.code == Some(1) && finished.stderr.contains("-, game 2: line 8, move 1"), "{finished:?}");

    let lines = run("review -", &games).lines;
    let totals: Vec<Vec<_>> = lines[lines.len() - 3..].iter().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(totals[0][4..], ["3", "2", "12", "12.0", "North"]);
    assert_eq!(totals[2][4..], ["7", "3", "24", "12.0", "Zoë"]);
    assert_eq!([totals[0][0], totals[2][0]], ["1", "2"]);
}

#[test]
fn flags_give_the_board_and_rules_of_a_record_that_names_none() {
    let flags = "review --json --movetime 1 --pits 3 --stones 2 --variant oware -";
    let bare = run(flags, "[FEN \"startpos\"] 1. A").json();
    assert_eq!([&bare["variant"], &bare["start"]], ["oware", "2-2-2-2-2-2-0-0-S"]);
    let own = run(flags, include_str!("../data/records/format-1.ogn")).json();
    assert_eq!(own["start"], "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S");
}

#[test]
fn a_swap_is_pit_0_and_the_house_rules_are_named() {
    let game = "[Pits 3] [Stones 2] [Pie true] [Leftovers nobody] 1. 1 swap 2. 2";
    let (report, record) = (review(game), game.parse::<Record>().unwrap());
    assert_eq!(json!([report["pie"], report["leftovers"], report["ending"]]), json!([true, "nobody", "either"]));
    assert_eq!(report["moves"][1]["pit"], 0);
    for (ply, position) in record.game().positions()[1..].iter().enumerate() {
        assert_eq!(report["moves"][ply]["margin"], json!({ "stones": solve(position), "exact": true }));
    }
    let page = run("review -", game).output();
    assert!(
        page[0].ends_with("standard capture, leftovers nobody, pie rule")
            && page.iter().any(|row| row.contains("North swap")),
        "{page:?}"
    );
}

#[test]
fn the_page_and_the_json_give_the_same_reason_for_each_mistake() {
    let (page, report) = (run("review -", GAME).output().join(" "), review(GAME));
    let page = page.split_whitespace().collect::<Vec<_>>().join(" ");
    for reviewed in report["moves"].as_array().unwrap() {
        let explanation = &reviewed["explanation"];
        assert_eq!(explanation["better_line"][0], reviewed["better"]);
        assert!(explanation["text"].as_str().is_none_or(|text| page.contains(text)), "{explanation} {page}");
    }
    assert!(report["moves"][0]["explanation"]["text"].as_str().unwrap().starts_with("Pit 2 earns a free turn"));
    let south = &report["summary"]["south"];
    assert_eq!(south["moments"], json!([0]));
    assert!(page.contains(&format!("South's accuracy is {}%.", south["accuracy"]["percent"])), "{page}");
}

#[test]
fn an_annotated_file_keeps_every_game_and_comment_and_is_annotated_only_once() {
    let annotate = |games: &str| run("review --annotate -", games).output().join("\n");
    let once = annotate(&format!("{GAME}\n{}", GAME.replace("1 {a slip}", "1!")));
    assert!(once.contains("1??") && once.contains("a slip\nSower: It cost 12 stones, and pit 2 was better."), "{once}");
    assert_eq!(annotate(&once), once);
    let finished = run("review --json -", &once);
    let marks: Vec<_> =
        finished.lines.iter().map(|line| line.parse::<Value>().unwrap()["moves"][0]["mark"].clone()).collect();
    assert_eq!(marks, ["??", "!"]);
}

#[test]
fn a_win_that_is_proven_before_its_size_is_known_is_told() {
    // South has 10 more than half of all the stones, and the 108 in play are far too many to solve in the time.
    let position = "9-9-9-9-9-9-9-9-9-9-9-9-128-0-N";
    let page = run("review --movetime 5 --tablecache 0 -", position).output().join("\n");
    let least = page
        .split_once("Proven win for South, by at least ")
        .and_then(|(_, rest)| rest.lines().next()?.parse::<i32>().ok());
    assert!(least.is_some_and(|least| least >= 20), "{page}");
}

#[test]
fn a_game_that_ended_early_counts_by_its_result() {
    let mut games = std::fs::read_to_string(project_file("tests/data/records/ended-early.kgn")).unwrap();
    for result in ["1/2-1/2", "0-0", "*"] {
        games = format!("{games}\n[South \"Ama\"]\n[North \"Kofi\"]\n\n1. 4 {result}\n");
    }
    let lines = run("review --movetime 1 -", &games).output();
    let totals: Vec<Vec<_>> = lines[lines.len() - 2..].iter().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!([&totals[0][..4], &totals[1][..4]], [["5", "2", "1", "1"], ["5", "0", "1", "3"]], "{totals:?}");
    assert!(lines.iter().any(|line| line.starts_with("The game was not played out: 1-0, North resigned.")));
    let points = |line: &String| line.parse::<Value>().unwrap()["points"].clone();
    let points: Vec<_> = run("review --json --movetime 1 -", &games).output().iter().map(points).collect();
    assert_eq!(json!(points), json!([[1.0, 0.0], [0.0, 1.0], [0.5, 0.5], [0.0, 0.0], null]));
}

#[test]
fn a_game_that_begins_later_is_reviewed_by_its_own_numbers() {
    let report = run("review --json --movetime 1 -", include_str!("../data/records/north-first.kgn")).json();
    let numbers: Vec<_> = report["moves"].as_array().unwrap().iter().map(|made| made["number"].clone()).collect();
    assert_eq!(numbers, [17, 18, 18, 19]);
}

#[test]
fn the_flags_that_a_hint_names_make_the_file_read() {
    for (game, flags) in [
        ("[FEN \"startpos\"]\n\n1. F f 2. B e 3. B c 4. D a 5. A b 6. C c *", "--variant oware"),
        ("[FEN \"startpos moves 3\"]\n\n1... swap 2. 4 *", "--pie true"),
        (include_str!("../data/records/fed-row-no-hint.kgn"), "--ending mover"),
    ] {
        run("review -", game).assert_refused(&format!("or give review {flags}\n"));
        run(&format!("review --json --movetime 1 {flags} -"), game).json();
    }
}

#[test]
fn an_empty_folder_does_not_keep_the_other_games_from_their_review() {
    let folder = Folder::new();
    folder.write("game.kgn", "[Pits \"2\"] [Stones \"1\"] 1");
    std::fs::create_dir(folder.path("empty")).unwrap();
    let finished = folder.run("review game.kgn empty game.kgn --json", "");
    assert_eq!((finished.code, finished.lines.len()), (Some(1), 2), "{finished:?}");
    assert!(finished.stderr.contains("empty: it holds no .kgn, .ogn or .pgn file"), "{finished:?}");
}
