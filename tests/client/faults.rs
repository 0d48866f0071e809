use std::time::Duration;

use sower_client::{Deadlines, Engine, EngineCommand, Failure, Fault};
use sower_protocol::{Level, Request};

use crate::{ROOT, game, opening, pit, stand_in, wait_for};

const SHORT: Duration = Duration::from_millis(300);

fn failure(command: EngineCommand) -> Failure {
    Engine::start(command).ask(opening()).expect_err("a failure")
}

#[test]
fn a_program_that_cannot_start_is_explained() {
    for (program, cause) in [
        ("no-such-engine".to_owned(), "there is no program called no-such-engine on PATH"),
        (format!("{ROOT}/no-such-engine"), "there is no file"),
        (format!("{ROOT}/Cargo.toml"), "is not executable"),
    ] {
        let message = failure(EngineCommand::new(program)).to_string();
        assert!(message.contains("could not be started") && message.contains(cause), "{message}");
    }
}

#[test]
fn an_engine_that_never_greets_is_told_to_flush() {
    for fault in ["silent", "unflushed"] {
        let engine = Engine::start_with(stand_in(fault), Deadlines { reply: SHORT, ..Deadlines::default() });
        let failure = engine.wait_until_ready().unwrap_err();
        assert_eq!(failure.fault, Fault::Silent { command: "uci", waited: SHORT });
        assert!(failure.to_string().contains("flush"), "{failure}");
    }
}

#[test]
fn an_engine_that_never_moves_misses_its_deadline() {
    let deadlines = Deadlines { overrun: SHORT, untimed: SHORT, ..Deadlines::default() };
    let mut engine = Engine::start_with(stand_in("mute"), deadlines);
    let timed = engine.ask(Request::play(game(&[]), Level::Maximum(SHORT))).unwrap_err();
    assert_eq!(timed.fault, Fault::Silent { command: "go", waited: 2 * SHORT });
    let untimed = engine.ask(Request::new(game(&[]), sower_protocol::Limits::default())).unwrap_err();
    assert_eq!(untimed.fault, Fault::Silent { command: "go", waited: SHORT });
}

#[test]
fn a_crash_gives_its_status_and_its_last_words() {
    for fault in ["stillborn", "crashing"] {
        let message = failure(stand_in(fault)).to_string();
        assert!(message.contains("ended unexpectedly (exit status: 1)"), "{message}");
        assert!(message.ends_with("RuntimeError: the stand-in fell over"), "{message}");
    }
    assert_eq!(failure(stand_in("closing")).fault, Fault::Exited(None));
}

#[test]
fn a_flood_ends_the_engine_and_fills_no_queue() {
    for fault in ["flooding", "endless-line"] {
        let mut engine = Engine::start(stand_in(fault));
        engine.search(opening());
        let (events, log) = (engine.events(), engine.log());
        // Nothing is read until the engine is gone.
        wait_for("the engine to go", || (log.sender_count() == 1 && !events.is_empty()).then_some(()));
        assert!(events.len() < 50 && log.len() <= 1000, "{} events, {} lines", events.len(), log.len());
        let sower_client::Event::Failed { failure, .. } = crate::outcome(&engine) else { panic!("an answer") };
        assert_eq!(failure.fault, Fault::Flooding);
    }
}

#[test]
fn every_move_is_checked() {
    for (played, cause) in [
        ("3", "South's pit 3 is empty; legal moves are 1 2 4 5 6"),
        ("7", "this board has no pit 7"),
        ("a", "a is North's pit"),
        ("e2e4", "'e2e4' is not a move"),
        ("0000", "it named none"),
    ] {
        let mut engine = Engine::start(stand_in(&format!("illegal {played}")));
        let failure = engine.ask(Request::play(game(&[3]), Level::Iq(1))).unwrap_err();
        assert!(failure.to_string().contains(&format!("played an illegal move: {cause}")), "{failure}");
        assert_eq!(failure.exchange.last().unwrap().to_string(), format!("< bestmove {played}"));
    }
}

#[test]
fn noise_and_spare_answers_are_ignored() {
    for fault in ["chatty", "repeating"] {
        let mut engine = Engine::start(stand_in(fault));
        for _ in 0..3 {
            assert_eq!(engine.ask(opening()).unwrap().best, pit(6).into(), "{fault}");
        }
    }
}
