//! Cute Games knows no rules: it asks the engines whose turn it is, and who has won.

use std::fs;

use serde_json::Value;
use sower_protocol::WrittenMove;
use sower_rules::{Fen, Outcome, Position, Rules, Side};

use super::{Hosted, example};
use crate::openings;

fn settings() -> Value {
    serde_json::from_str(&fs::read_to_string(example("cutegames.json")).unwrap()).unwrap()
}

/// Each table of options is sent in turn. A value that is not a JSON string crashes the real host.
fn start(options: &[&Value]) -> Hosted {
    let engine = Hosted::start("");
    engine.exchange("ugi", "ugiok");
    for (name, value) in options.iter().flat_map(|table| table.as_object().unwrap()) {
        engine.send(&format!("setoption name {name} value {}", value.as_str().unwrap()));
    }
    engine.exchange("isready", "readyok");
    engine
}

fn our_engines() -> [Hosted; 2] {
    let settings = settings();
    [0, 1].map(|index| start(&[&settings["options"], &settings["engines"][index]["options"]]))
}

/// It hears only a line of exactly two words, and waits for ever for one.
fn ask(engine: &Hosted, command: &str, reply: &str) -> String {
    engine.send(command);
    loop {
        if let [first, answer] = engine.read().split(' ').collect::<Vec<_>>()[..]
            && first == reply
        {
            return answer.to_owned();
        }
    }
}

/// The position is sent afresh before each query.
fn query(engine: &Hosted, position: &str, what: &str) -> String {
    engine.send(position);
    ask(engine, &format!("query {what}"), "response")
}

fn played(position: &Position, sowing: &str) -> Position {
    position.play(sowing.parse::<WrittenMove>().unwrap().meaning()).unwrap()
}

pub(super) fn result(position: &Position) -> &'static str {
    match position.outcome().unwrap() {
        Outcome::Win(Side::South) => "p1win",
        Outcome::Win(Side::North) => "p2win",
        Outcome::Draw => "draw",
    }
}

fn play(engines: &[Hosted; 2], position: Position, go: &str) {
    let line = if position == Position::default() {
        "position startpos".to_owned()
    } else {
        format!("position fen {}", Fen::from(&position))
    };
    play_from(engines, line, position, go);
}

/// Plays as the real host does, and checks every answer against the rules, as it can't. `line` sets up `position`.
fn play_from(engines: &[Hosted; 2], mut line: String, mut position: Position, go: &str) {
    for engine in engines {
        engine.exchange("isready", "readyok");
        engine.send("uginewgame");
    }
    for separator in std::iter::once(" moves ").chain(std::iter::repeat(" ")) {
        // It asks this in a finished game too.
        let is_south = query(&engines[0], &line, "p1turn") == "true";
        let mover = &engines[usize::from(!is_south)];
        mover.exchange("isready", "readyok");
        mover.send(&line);
        assert_eq!(query(mover, &line, "gameover"), position.is_over().to_string());
        if position.is_over() {
            break;
        }
        assert_eq!(is_south, position.side() == Side::South, "{line}");
        let sowing = ask(mover, go, "bestmove");
        position = played(&position, &sowing);
        line = format!("{line}{separator}{sowing}");
    }
    for engine in engines {
        assert_eq!(query(engine, &line, "gameover"), "true");
        assert_eq!(query(engine, &line, "result"), result(&position));
    }
}

#[test]
fn our_settings_ask_whose_turn_it_is() {
    // Without this, a loss on time after a free turn goes to the wrong side.
    assert_eq!(settings()["protocol"]["askturn"], true);
}

#[test]
fn a_match_runs_from_our_openings_under_each_time_control() {
    let mut engines = our_engines();
    let controls = ["go p1time 200 p2time 200 p1inc 1 p2inc 1", "go depth 5", "go nodes 2000", "go movetime 5"];
    for (opening, go) in openings::generate("--count 4", Rules::default()).into_iter().zip(controls) {
        play(&engines, opening, go);
        engines.reverse();
    }
    engines.into_iter().for_each(Hosted::quit);
}

#[test]
fn an_opening_that_ends_in_moves_is_taken_for_a_fen() {
    let line =
        crate::harness::run("openings --pie true --sowings 1 --count 1 --margin 99 --nodes 99", "").output().remove(0);
    let (fen, first) = line.split_once(" moves ").unwrap();
    let offer = played(&fen.parse::<Fen>().unwrap().position(Rules { pie: true, ..Rules::default() }).unwrap(), first);
    let engines = [(); 2].map(|()| start(&[&serde_json::json!({"pie": "true"})]));
    play_from(&engines, format!("position fen {line}"), offer, "go depth 3");
}

#[test]
fn the_options_of_its_own_sample_settings_are_accepted() {
    let options = serde_json::json!({"debug": "false", "threads": "1", "hash": "128", "ownbook": "false"});
    play(&[(); 2].map(|()| start(&[&options])), Position::default(), "go depth 3");
}

#[test]
fn its_successor_sends_the_position_once_and_then_each_move() {
    let engines = our_engines();
    let mut position = Position::default();
    for engine in &engines {
        engine.send("position startpos");
    }
    while ask(&engines[0], "query gameover", "response") == "false" {
        let sowing = ask(&engines[position.side().index()], "go depth 3", "bestmove");
        position = played(&position, &sowing);
        for engine in &engines {
            engine.send(&format!("moves {sowing}"));
        }
    }
    assert_eq!(ask(&engines[1], "query result", "response"), result(&position));
}
