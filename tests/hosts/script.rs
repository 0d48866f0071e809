//! The Python example of the manual.

use sower_protocol::Fen;
use sower_rules::{BoardSize, Pit, Position, Rules, Side};

use crate::pipe::{ENGINE, example, run};

#[test]
fn the_example_plays_a_whole_legal_game() {
    let output = run("python3", &[example("play.py").to_str().unwrap(), ENGINE, "--stones", "3"]);
    assert!(output.status.success(), "{output:?}");
    let printed = String::from_utf8(output.stdout).unwrap();
    let (sowings, result) = printed.rsplit_once("Result ").unwrap();

    let mut position = Position::start(Rules::default(), BoardSize::new(6, 3).unwrap(), Side::South);
    for line in sowings.lines() {
        let pit = Pit::from_number(line.split(' ').nth(1).unwrap().parse().unwrap()).unwrap();
        let mover = position.side();
        position = position.play(pit).unwrap();
        assert_eq!(line, format!("{mover} {pit} {}", Fen::from(&position)));
    }
    assert_eq!(result.trim(), crate::cutegames::result(&position));
}

#[test]
fn the_example_names_an_engine_that_is_missing() {
    let output = run("python3", &[example("play.py").to_str().unwrap(), "no-such-engine"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("no-such-engine: "), "{output:?}");
}
