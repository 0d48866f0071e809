//! Engines other than ours, and engines that fail.

use crate::agent::{Agent, scripted_engine};
use crate::server::{LARGE_BOARD, Server};

#[test]
fn an_engine_that_only_says_bestmove_is_enough() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::tcp();
    let _agent = Agent::start(&[&server.address(), "--engine", &scripted_engine(folder.path(), "echo bestmove 5")]);
    let mut peer = server.admit();
    peer.send(&format!("6 state {LARGE_BOARD}"));
    assert_eq!(peer.moves_until_yield(6).last(), Some(&5));
}

#[test]
fn a_silent_engine_holds_up_neither_a_move_nor_a_pong_nor_the_goodbye() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::tcp();
    let agent = Agent::start(&[&server.address(), "--engine", &scripted_engine(folder.path(), ":")]);
    let mut peer = server.admit();
    peer.send(&format!("6 state {LARGE_BOARD}"));
    assert_eq!(peer.read(), "@6 move 1");
    peer.send("8 ping");
    peer.read_until("@8 pong");
    peer.send("goodbye");
    agent.succeeds();
}

#[test]
fn an_engine_that_crashes_or_cheats_once_is_started_again() {
    for (misdeed, report) in [("exit 3", "3"), ("echo bestmove 9", "9")] {
        let folder = tempfile::tempdir().unwrap();
        let on_go = format!("if [ -e failed ]; then echo bestmove 5; else : >failed; {misdeed}; fi");
        let server = Server::tcp();
        let agent = Agent::start(&[&server.address(), "--engine", &scripted_engine(folder.path(), &on_go)]);
        let mut peer = server.admit();
        peer.send(&format!("6 state {LARGE_BOARD}"));
        let moves = peer.moves_until_yield(6);
        assert!(moves.last() == Some(&5) && !moves.contains(&9), "{moves:?}");
        peer.send("goodbye");
        let output = agent.succeeds();
        assert!(
            output.lines().any(|line| line.contains("starting the engine again") && line.contains(report)),
            "{output}"
        );
    }
}

#[test]
fn an_engine_that_always_crashes_is_given_up() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::tcp();
    let engine = scripted_engine(folder.path(), "echo out of stones >&2; exit 3");
    let agent = Agent::start(&[&server.address(), "--reconnect", "--engine", &engine]);
    let mut peer = server.admit();
    peer.send(&format!("6 state {LARGE_BOARD}"));
    agent.fails_with("out of stones");
}

#[test]
fn a_missing_engine_is_named() {
    let server = Server::tcp();
    Agent::start(&[&server.address(), "--engine", "no-such-engine"]).fails_with("no-such-engine");
}
