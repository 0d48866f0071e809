//! What counts as a line, and that none does harm.

use sower_protocol::{MAX_LINE_BYTES, Reply};

use crate::harness::run;

#[test]
fn a_script_means_the_same_however_it_was_saved_or_typed() {
    for script in [
        "move 3 6\nquery position\n",
        "move 3 6\nquery position",
        "\u{feff}move 3 6\r\nquery position\r\n",
        "\n\n  MOVE \t 3   6  \n# a comment\n\tQuery Position # another\n\n",
        "moves CF\n\u{feff}query position\r",
        "move 3-6\nquery\u{a0}position\n",
        "position StartPos Moves 3,6\nquery position\n",
    ] {
        assert_eq!(run("", script).replies(), ["response 4-4-0-5-5-0-5-5-5-5-4-4-2-0-N"], "{script:?}");
    }
}

#[test]
fn no_input_gets_no_output() {
    assert_eq!(run("", "").replies(), [""; 0]);
}

#[test]
fn the_longest_line_is_obeyed_and_a_longer_one_is_dropped_whole() {
    let padded = |length: usize| format!("move{}3", " ".repeat(length - 5));
    let refusal = "info string error: the line is longer than 1048576 bytes";
    let script = |line: String| run("", format!("{line}\r\nquery moves\n")).replies();
    assert_eq!(script(padded(MAX_LINE_BYTES)), ["response 1 2 4 5 6"]);
    assert_eq!(script(padded(MAX_LINE_BYTES + 1)), [refusal, "response 1 2 3 4 5 6"]);
    assert_eq!(script(" ".repeat(20 * MAX_LINE_BYTES) + "move 3"), [refusal, "response 1 2 3 4 5 6"]);
}

#[test]
fn bytes_that_are_not_text_are_one_error() {
    assert_eq!(
        run("", b"move \xff\xfe3\nisready\n").replies(),
        ["info string error: the line is not UTF-8 text", "readyok"]
    );
}

#[test]
fn an_error_quotes_little_and_nothing_that_a_terminal_would_act_on() {
    let replies = run("", format!("\u{1b}[2J\u{7}\u{202e}{}\n", "x".repeat(100_000))).replies();
    assert_eq!(replies, ["info string error: unknown command '?[2J??xxxxxxxxxxxxxxxxxx...'; send 'help' for the list"]);
}

#[test]
fn no_mixture_of_the_protocols_words_upsets_the_engine() {
    const STARTS: &str = "go,go,go play,go searchmoves,move,move,moves,undo,newgame,query,query result,position,\
        position fen,position startpos moves,setoption,setoption pits,setoption stones,setoption iq,setoption multipv,\
        setoption seed,setoption randomness,setoption variant,setoption capture,setoption notation,debug,ponderhit,uci,";
    const WORDS: &str = "0 1 1 2 2 3 4 6 16 17 30 -1 1e9 99999999999999999999 A b Cd p oware kalah empty letters on \
        depth nodes movetime wtime btime p1inc movestogo infinite ponder solve play moves name value # é \0 \
        1-1-0-0-S 0-0-0-0-N 960-0-0-0-S 0-1-959-0-0-0-N 480-480-0-0-S 1-0-0-1-9-9-S";
    let (starts, words): (Vec<_>, Vec<_>) = (STARTS.split(',').collect(), WORDS.split(' ').collect());
    let mut dice = fastrand::Rng::with_seed(1);
    let mut line = || {
        let (start, length) = (dice.choice(&starts).unwrap(), dice.choice([0, 1, 1, 1, 2, 3]).unwrap());
        let rest: Vec<_> = (0..length).map(|_| *dice.choice(&words).unwrap()).collect();
        format!("{start} {}\nstop\n", rest.join(" "))
    };
    let script: String = (0..10_000).map(|_| line()).collect();
    let output = run("--hash 1", script + "query gameover\nisready\n").output();
    assert_eq!(output.last().unwrap(), "readyok");
    assert!(output.iter().filter(|line| line.starts_with("bestmove")).count() > 100);
    for line in output {
        assert!(matches!(Reply::parse(&line), Ok(Some(_))), "{line:?}");
    }
}
