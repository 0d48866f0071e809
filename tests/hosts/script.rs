//! The Python example of the manual.

use sower_rules::{BoardSize, Fen, Pit, Position, Rules, Side};

use super::example;
use crate::harness::{ENGINE, Finished, Folder, Process};

fn play(engine: &[&str]) -> Finished {
    let folder = Folder::new();
    Process::start(folder.command("python3", "").arg(example("play.py")).args(engine)).wait()
}

#[test]
fn the_example_plays_a_whole_legal_game() {
    let printed = play(&[ENGINE, "--stones", "3"]).output().join("\n");
    let (sowings, result) = printed.rsplit_once("Result ").unwrap();

    let mut position = Position::start(Rules::default(), BoardSize::new(6, 3).unwrap(), Side::South);
    for line in sowings.lines() {
        let pit = Pit::from_number(line.split(' ').nth(1).unwrap().parse().unwrap()).unwrap();
        let mover = position.side();
        position = position.play(pit).unwrap();
        assert_eq!(line, format!("{mover} {pit} {}", Fen::from(&position)));
    }
    assert_eq!(result.trim(), super::cutegames::result(&position));
}

#[test]
fn the_example_names_an_engine_that_is_missing() {
    let finished = play(&["no-such-engine"]);
    assert!(finished.code == Some(1) && finished.stderr.starts_with("no-such-engine: "), "{finished:?}");
}
