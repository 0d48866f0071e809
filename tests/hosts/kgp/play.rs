use std::collections::HashSet;

use sower_rules::{BoardSize, Outcome, Position, Rules, Setup, Side};

use crate::agent::Agent;
use crate::server::{LARGE_BOARD, Peer, Server};

/// The agent is North, against one who always sows the first pit. As in a tournament, a majority ends the game.
fn beats_a_naive_player(mut peer: Peer, agent: Agent, size: usize) {
    let mut position = Position::start(Rules::default(), BoardSize::new(size, size).unwrap(), Side::South);
    let mut ids = (6..).step_by(2);
    let has_majority = |position: &Position, side| 2 * position.store(side) > position.total_stones();
    while !position.is_over() && !Side::BOTH.into_iter().any(|side| has_majority(&position, side)) {
        let pit = match position.side() {
            Side::South => position.legal_moves().pits.iter().next().unwrap(),
            Side::North => peer.ask(ids.next().unwrap(), &position),
        };
        position = position.play(pit).unwrap();
    }
    assert_eq!(Outcome::of(Side::North, position.lead(Side::North)), Outcome::Win(Side::North));
    peer.send("goodbye");
    agent.succeeds();
}

#[test]
fn wins_a_game_over_tcp() {
    let server = Server::tcp();
    let agent = Agent::start(&[&server.address(), "--movetime", "20"]);
    beats_a_naive_player(server.admit(), agent, 12);
}

#[test]
fn wins_a_game_over_a_websocket() {
    let server = Server::websocket();
    let agent = Agent::start(&[&server.address(), "--movetime", "20"]);
    beats_a_naive_player(server.admit(), agent, 8);
}

#[test]
fn wins_a_game_over_tls() {
    let certificate = tempfile::NamedTempFile::new().unwrap();
    let server = Server::secure(certificate.path());
    let trust = [("SSL_CERT_FILE", certificate.path().to_str().unwrap())];
    let agent = Agent::with_variables(&[&server.address(), "--movetime", "20"], &trust);
    beats_a_naive_player(server.admit(), agent, 6);
}

#[test]
fn a_quick_move_gives_way_to_the_proven_one_and_a_yield() {
    /// The final margin under perfect play, for South.
    fn value(position: &Position) -> i32 {
        let values = position.children().map(|(_, after)| value(&after));
        let best = if position.side() == Side::South { values.max() } else { values.min() };
        best.unwrap_or(position.lead(Side::South).0)
    }
    let position =
        Setup::new([&[2, 0, 3, 2], &[0, 0, 2, 0]], [0, 0], Side::South).unwrap().position(Rules::default()).unwrap();
    let is_best =
        |number| position.children().any(|(pit, after)| pit.number() == number && value(&after) == value(&position));

    let server = Server::tcp();
    let _agent = Agent::start(&[&server.address(), "--movetime", "3600000"]);
    let mut peer = server.admit();
    peer.send("6 state <4,0,0,2,0,3,2,0,0,2,0>");
    let moves = peer.moves_until_yield(6);
    assert!(!is_best(moves[0]) && is_best(*moves.last().unwrap()), "{moves:?}");
}

#[test]
fn a_ping_is_answered_during_a_search_and_nothing_follows_a_stop() {
    let server = Server::tcp();
    let _agent = Agent::start(&[&server.address()]);
    let mut peer = server.admit();
    peer.send(&format!("6 state {LARGE_BOARD}"));
    peer.read_after("set info:comment \"depth ");
    peer.send("8 ping");
    assert!(!peer.read_until("@8 pong").contains(&"@6 yield".to_owned()));

    peer.send("10@6 stop");
    peer.send("ping");
    peer.read_until("pong");
    peer.send("12 state <2,0,0,1,1,1,1>");
    let lines = peer.read_until("@12 yield");
    assert!(!lines.iter().any(|line| line.starts_with("@6")), "{lines:?}");
}

#[test]
fn small_boards_are_proven_while_a_large_one_stays_open() {
    let server = Server::tcp();
    let _agent = Agent::start(&[&server.address(), "--movetime", "3600000"]);
    let mut peer = server.admit();
    peer.send(&format!("6 state {LARGE_BOARD}"));
    peer.read_after("set info:comment \"depth ");
    peer.send("8 state <3,0,0,2,2,2,2,2,2>");
    peer.send("10 state <2,0,0,3,3,3,3>");
    let mut awaited = HashSet::from(["@8 yield", "@10 yield"]);
    while !awaited.is_empty() {
        let line = peer.read();
        assert_ne!(line, "@6 yield");
        awaited.remove(line.as_str());
    }
}

#[test]
fn a_move_that_the_server_was_not_ready_for_is_sent_again() {
    let server = Server::tcp();
    let _agent = Agent::start(&[&server.address()]);
    let mut peer = server.admit();
    peer.send("6 state <2,0,0,0,1,1,1>");
    let moves = peer.moves_until_yield(6);
    assert!(moves.len() > 1, "the first may be lost without a word");
    peer.send("8 error \"No state associated with id\"");
    assert_eq!(peer.moves_until_yield(6), [2]);
}

#[test]
fn a_request_with_no_id_gets_answers_with_no_reference() {
    let server = Server::tcp();
    let _agent = Agent::start(&[&server.address()]);
    let mut peer = server.admit();
    peer.send("state <2,0,0,0,1,1,1>");
    assert_eq!(peer.read_until("yield").last().unwrap(), "move 2");
}

#[test]
fn a_clock_for_the_whole_game_is_not_spent_on_one_move() {
    let server = Server::tcp();
    let _agent = Agent::start(&[&server.address(), "--movetime", "3600000"]);
    let mut peer = server.admit();
    peer.send("set time:mode absolute");
    peer.send("set time:clock 3");
    peer.send(&format!("6 state {LARGE_BOARD}"));
    assert!(!peer.moves_until_yield(6).is_empty());
}
