//! Commands take effect in order, but for the few that overtake a search. No test here measures a time: each search
//! that must be ended would otherwise never end.

use std::io;

use crate::harness::{ENGINE, Folder, Process, run};

/// A board on which no search ends by itself.
const ENDLESS: &str = "--pits 12 --stones 12";

fn kinds(replies: &[String]) -> Vec<&str> {
    replies.iter().map(|reply| reply.split(' ').next().unwrap()).collect()
}

/// An engine that has begun on `go`.
fn searching(folder: &Folder, go: &str) -> Process {
    let engine = folder.start(ENDLESS);
    engine.send(go);
    assert!(engine.read().unwrap().starts_with("info depth"));
    engine
}

#[test]
fn later_commands_and_their_errors_wait_for_a_search() {
    let script = "go depth 8 play\nquery p1turn\ndance\nisready\nperft 0\ngo depth 2\nquery gameover\n";
    let replies = run(ENDLESS, script).replies();
    assert_eq!(kinds(&replies), ["bestmove", "response", "info", "readyok", "nodes", "bestmove", "response"]);
}

#[test]
fn isready_is_answered_in_the_middle_of_a_search() {
    let folder = Folder::new();
    let engine = searching(&folder, "go depth 999");
    engine.send("isready");
    assert_eq!(engine.reply(), "readyok");
    assert_eq!(kinds(&engine.finish_with("stop\nisready\n").replies()), ["bestmove", "readyok"]);
}

#[test]
fn isready_is_answered_however_closely_it_follows_go() {
    let folder = Folder::new();
    let engine = folder.start("--iq 1");
    for gap in 0..4000 {
        engine.send(&format!("go infinite\n{}isready", "\n".repeat(gap % 40)));
        assert_eq!(engine.reply(), "readyok");
        engine.send("stop");
        assert!(engine.reply().starts_with("bestmove"));
    }
}

#[test]
fn stop_ends_every_search_before_it_and_none_after() {
    let folder = Folder::new();
    let engine = folder.start(ENDLESS);
    engine.send("go infinite\ngo solve\nmove 1\ngo ponder\nstop\nsetoption iq 5\ngo");
    let output = engine.finish_with("").output();
    let moves: Vec<_> = output.iter().filter_map(|line| line.strip_prefix("bestmove ")).collect();
    assert!(moves.len() == 4 && !moves.contains(&"0000") && moves[2] != "1", "{moves:?}");
    assert!(output[output.len() - 2].starts_with("info depth 5 "));
}

#[test]
fn a_stop_or_ponderhit_with_no_search_does_nothing() {
    let output = run("--iq 5", "stop\nponderhit\nstop\ngo\n").output();
    assert!(output[output.len() - 2].starts_with("info depth 5 "), "{output:?}");
}

#[test]
fn infinite_and_ponder_hold_their_move_even_when_it_is_proven() {
    for (go, release) in [("go infinite", "stop"), ("go ponder", "stop"), ("go ponder movetime 1", "ponderhit")] {
        let folder = Folder::new();
        let engine = folder.start("--pits 2 --stones 1");
        engine.send(go);
        while !engine.read().unwrap().contains(" exact ") {}
        engine.send("isready");
        assert_eq!(engine.reply(), "readyok");
        engine.send(release);
        assert!(engine.reply().starts_with("bestmove"));
    }
}

#[test]
fn ponderhit_starts_the_clock() {
    let folder = Folder::new();
    let engine = searching(&folder, "go ponder movetime 1");
    engine.send("isready");
    assert_eq!(engine.reply(), "readyok");
    engine.send("ponderhit");
    assert!(engine.reply().starts_with("bestmove"));
}

#[test]
fn the_end_of_input_finishes_what_was_asked_and_stops_what_would_never_end() {
    let output = run(ENDLESS, "go infinite\ngo ponder\nsetoption iq 7\ngo\n").output();
    assert_eq!(output.iter().filter(|line| line.starts_with("bestmove")).count(), 3);
    assert!(output[output.len() - 2].starts_with("info depth 7 "), "{output:?}");
}

#[test]
fn quit_needs_no_end_of_input_and_nothing_after_it_is_read() {
    let folder = Folder::new();
    let engine = folder.start("");
    engine.send("query p1turn\nquit\nquery p1turn");
    assert_eq!(engine.wait().replies(), ["response true"]);
}

#[test]
fn quit_cuts_a_long_search_short_and_says_so() {
    let folder = Folder::new();
    let engine = searching(&folder, "go solve");
    engine.send("quit");
    let replies = engine.wait().replies();
    assert!(replies[0].starts_with("info string quit cut this search short"), "{replies:?}");
    assert_eq!(kinds(&replies[1..]), ["bestmove"]);
}

#[test]
fn a_perft_that_is_stopped_gives_no_total() {
    let replies = run(ENDLESS, "perft 30\nstop\nisready\n").replies();
    assert_eq!(replies, ["info string perft was cut short, and has no total", "readyok"]);
}

#[test]
fn a_stop_is_heard_behind_4096_waiting_commands() {
    let script = format!("go solve\n{}stop\n", "query p1turn\n".repeat(4096));
    let replies = run(ENDLESS, script).replies();
    assert_eq!((kinds(&replies)[0], replies.len()), ("bestmove", 4097));
}

#[test]
fn a_full_queue_ends_an_infinite_search_and_loses_no_command() {
    let folder = Folder::new();
    let engine = folder.start(ENDLESS);
    engine.send(&format!("go infinite\n{}", "move 1\nundo\nquery p1turn\n".repeat(10_000)).repeat(2));
    for _ in 0..2 {
        assert!(engine.reply().starts_with("bestmove"));
        (0..10_000).for_each(|_| assert_eq!(engine.reply(), "response true"));
    }
}

#[test]
fn a_few_enormous_commands_fill_the_queue_too() {
    let folder = Folder::new();
    let engine = folder.start("--iq 1");
    engine.send(&format!("go infinite\n{}", format!("move {}\n", "A".repeat(1_000_000)).repeat(18)));
    assert!(engine.reply().starts_with("bestmove"));
    assert_eq!(engine.finish_with("").replies().len(), 18);
}

#[test]
fn the_engine_leaves_quietly_once_nobody_reads_it() {
    let (folder, (reader, writer)) = (Folder::new(), io::pipe().unwrap());
    let engine = Process::start(folder.command(ENGINE, ENDLESS).stdout(writer));
    drop(reader);
    engine.send("go infinite");
    assert_eq!(engine.wait().replies(), [""; 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let (folder, full) = (Folder::new(), std::fs::File::create("/dev/full").unwrap());
    let finished = Process::start(folder.command(ENGINE, "").stdout(full)).finish_with("isready\n");
    finished.assert_refused("cannot write to standard output");
}
