//! `go` answers for the position that was meant, or for none.

use crate::harness::run;

const START: &str = "response 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S";
/// Legal in Kalah, where pit 3 earns a free turn, and not in Oware.
const KALAH_ONLY: &str = "position startpos moves C F";

/// The replies to `script`, with `error` for each error and `a move` for each `bestmove` that names one.
fn replies(script: impl AsRef<[u8]>) -> Vec<String> {
    let short = |line: String| match line.split(' ').collect::<Vec<_>>()[..] {
        ["info", "string", "error:", ..] => "error".to_owned(),
        ["bestmove", "0000"] => "no move".to_owned(),
        ["bestmove", _] => "a move".to_owned(),
        _ => line,
    };
    run("--iq 1", script).replies().into_iter().map(short).collect()
}

#[test]
fn a_refused_go_gets_its_bestmove_before_readyok() {
    let overlong = format!("go searchmoves {}", "1 ".repeat(1 << 20));
    for go in [b"go depth".as_slice(), b"GO infinite searchmoves 9", b"go ponder \xff", overlong.as_bytes()] {
        assert_eq!(replies([go, b"\nisready\ngo\n"].concat()), ["error", "no move", "readyok", "a move"]);
    }
}

#[test]
fn after_a_refused_position_go_is_refused_until_the_game_is_set_or_changed() {
    let overlong = format!("position startpos moves {}", "1 ".repeat(1 << 20));
    for position in
        [b"position startpos moves 3 3".as_slice(), b"position fen 1", b"position \xff", overlong.as_bytes()]
    {
        let then = |script: &str| replies([b"move 3\n", position, b"\n", script.as_bytes(), b"\ngo\n"].concat());
        for mend in ["position startpos", "newgame", "move 1", "undo", "setoption stones 3"] {
            assert_eq!(then(mend), ["error", "a move"], "{mend}");
        }
        for idle in
            ["setoption iq 2", "query p1turn", "go", "move 3", "setoption pits 6", "go\nsetoption capture empty"]
        {
            let replies = then(idle);
            assert_eq!(replies[replies.len() - 2..], ["error", "no move"], "{idle}");
        }
    }
}

#[test]
fn a_refused_move_leaves_go_alone() {
    assert_eq!(replies("move 3 3\ngo\n"), ["error", "a move"]);
}

#[test]
fn a_position_that_is_not_yet_used_follows_the_rules() {
    let then =
        |script: &str| replies(format!("position fen 1-0-5-2-0-4-0-0-S moves 1\n{script}\nquery position\n")).pop();
    for idle in ["isready", "setoption iq 2", "setoption ending mover", "move 9", "uci"] {
        assert_eq!(then(&format!("{idle}\nsetoption capture empty")).unwrap(), "response 0-0-5-2-0-4-1-0-N", "{idle}");
    }
    for user in
        ["go", "move 1", "undo", "query moves", "perft 1", "show", "newgame", "setoption pits 5\nsetoption pits 6"]
    {
        assert_eq!(then(&format!("{user}\nsetoption capture empty")).unwrap(), START, "{user}");
    }
}

#[test]
fn a_position_that_does_not_fit_the_new_rules_is_refused_until_it_does() {
    let script = format!("{KALAH_ONLY}\nsetoption variant oware\ngo\nsetoption variant kalah\ngo\nquery history\n");
    assert_eq!(replies(script), ["error", "error", "no move", "a move", "response 3-6"]);
    assert_eq!(
        replies("position startpos moves 3 swap\nsetoption pie true\nquery history\n"),
        ["error", "response 3 swap"]
    );
}

#[test]
fn a_clock_may_have_a_fraction() {
    assert_eq!(replies("go wtime 1000.5 btime 1e3 winc 0.25 binc -0.5\ngo p1time 2.5e-7\n"), ["a move", "a move"]);
}
