//! Anything wrong gets one line that names the cause, and changes nothing.

use crate::harness::run;

/// Each is sent after `move 3`, with part of the error that it earns.
const MISTAKES: &[(&str, &str)] = &[
    ("dance", "unknown command 'dance'; send 'help'"),
    ("4", "to play that pit, send 'move 4'"),
    ("iq 4", "to set that option, send 'setoption iq VALUE'"),
    ("isready now", "unexpected 'now' after isready"),
    ("undo 2", "unexpected '2' after undo"),
    ("quit now", "unexpected 'now' after quit"),
    ("move", "move needs a pit"),
    ("move 0", "'0' is not a move"),
    ("move 1 e2e4", "'e2e4' is not a move"),
    ("move 3", "South's pit 3 is empty; legal moves are 1 2 4 5 6"),
    ("move 7", "this board has no pit 7"),
    ("move a", "a is North's pit, but South is to move"),
    ("move 6 3 3", "move 3 of 3: South's pit 3 is empty"),
    ("position", "position needs startpos or fen"),
    ("position fen", "fen needs a position"),
    ("position fen 1-1-0-0", "'1-1-0-0' is not a position"),
    ("position fen 1-1-1-0-0-S", "an even count of numbers from 4 to 34, not 5"),
    ("position fen 960-1-0-0-S", "at most 960 stones"),
    ("position fen 99999999999999999999999999999999999999999-1-0-0-S", "at most 960 stones"),
    ("position startpos 3", "expected 'moves' after the position, not '3'"),
    ("position startpos moves 3 3", "move 2 of 2: South's pit 3 is empty"),
    ("position fen 0-1-0-0-S moves 1", "the game is over"),
    ("setoption", "setoption needs a name and a value"),
    ("setoption colour red", "no option 'colour'; choose pits, stones, iq"),
    ("setoption pits", "pits needs a whole number from 1 to 16"),
    ("setoption pits 0", "from 1 to 16, not '0'"),
    ("setoption pits 17", "from 1 to 16, not '17'"),
    ("setoption stones 31", "from 1 to 30, not '31'"),
    ("setoption pits 4 5", "unexpected '5' after the value of pits"),
    ("setoption name iq value 1001", "from 0 to 1000"),
    ("setoption multipv 18", "from 1 to 17"),
    ("setoption seed 18446744073709551616", "seed takes a whole number"),
    ("setoption randomness 101", "from 0 to 100"),
    ("setoption threads 257", "from 1 to 256"),
    ("setoption hash 1048577", "from 1 to 1048576"),
    ("setoption capture all", "capture takes standard, opposite, empty or none, not 'all'"),
    ("setoption variant chess", "variant takes kalah, oware, avalanche, togyzkumalak or mangala"),
    ("setoption ownbook 1", "ownbook takes true or false"),
    ("go mate 3", "go has no limit 'mate'"),
    ("go depth", "depth needs a whole number"),
    ("go nodes -1", "nodes takes a whole number"),
    ("go movetime 1.5", "a whole number of milliseconds, not '1.5'"),
    ("go wtime NaN", "a number of milliseconds, not 'NaN'"),
    ("go searchmoves depth 1", "searchmoves needs at least one move"),
    ("go infinite play searchmoves 1 3", "searchmoves: South's pit 3 is empty"),
    ("query", "query needs position, moves, p1turn, gameover, result, stores, history or steps"),
    ("query steps", "steps needs a move"),
    ("query steps 3", "South's pit 3 is empty"),
    ("query steps 1 2", "unexpected '2' after query"),
    ("query steps 1-2", "'1-2' is not a move"),
    ("perft 65", "perft takes a whole number from 0 to 64"),
    ("debug maybe", "debug takes on or off"),
];

#[test]
fn each_mistake_is_named_and_changes_nothing() {
    // The handshake shows every option, and taking back shows the history.
    let probe = "uci\nquery position\nundo\nquery position\nundo\n";
    let untouched = run("", format!("move 3\n{probe}")).replies();
    for (line, cause) in MISTAKES {
        let replies = run("", format!("move 3\n{line}\n{probe}")).replies();
        assert!(replies[0].starts_with("info string error: ") && replies[0].contains(cause), "{line}: {}", replies[0]);
        let (ending, rest) = replies[1..].split_at(usize::from(line.starts_with("go")));
        assert!(ending.iter().all(|reply| reply == "bestmove 0000") && rest == untouched, "{line}: {replies:?}");
    }
}

#[test]
fn strict_stops_at_the_first_mistake_and_gives_its_line() {
    let finished = run("--strict", "# a comment\n\nmove 3\nquery p1turn\nmove 3\nquery p1turn\n");
    assert_eq!((finished.code, finished.lines), (Some(1), vec!["response true".to_owned()]));
    assert_eq!(finished.stderr, "sower-engine: line 5: South's pit 3 is empty; legal moves are 1 2 4 5 6\n");
}

#[test]
fn strict_finishes_the_search_that_came_before_the_mistake() {
    let finished = run("--strict --iq 8", "go\ndance\ngo\n");
    assert_eq!(finished.lines.iter().filter(|line| line.starts_with("bestmove")).count(), 1);
    assert!(finished.code == Some(1) && finished.stderr.contains("line 2: unknown command"), "{finished:?}");
}

#[test]
fn strict_lets_a_good_script_pass() {
    assert_eq!(run("--strict", "move 3\nstop\nponderhit\nisready\nquit\ndance\n").replies(), ["readyok"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_that_cannot_be_had_is_an_error_and_the_old_one_stays() {
    use crate::harness::{ENGINE, Folder, Process};

    let folder = Folder::new();
    let mut capped = folder.command("sh", "-c 'ulimit -v 4000000 && exec \"$0\" --iq 2'");
    let replies = Process::start(capped.arg(ENGINE)).finish_with("setoption hash 8000\ngo\n").replies();
    assert!(replies[0].starts_with("info string error: ") && replies[0].contains("8000 MiB"), "{replies:?}");
    assert_eq!(replies[1..], ["bestmove 3"]);
}
