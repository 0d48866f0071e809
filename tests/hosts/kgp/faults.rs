//! Servers that misbehave.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::agent::Agent;
use crate::server::{LARGE_BOARD, Server};

#[test]
fn a_refused_connection_names_the_address() {
    // The near end of a connection holds a port on which nothing can be listening.
    let server = Server::tcp();
    let holder = TcpStream::connect(server.address()).unwrap();
    let address = holder.local_addr().unwrap().to_string();
    Agent::start(&[&address]).fails_with(&format!("cannot connect to {address}: Connection refused"));
}

#[test]
fn a_dropped_connection_is_an_error() {
    for server in [Server::tcp(), Server::websocket()] {
        let agent = Agent::start(&[&server.address()]);
        drop(server.admit());
        agent.fails_with("lost the connection");
    }
}

#[test]
fn reconnect_backs_off_and_then_plays_on() {
    let server = Server::tcp();
    let agent = Agent::start(&[&server.address(), "--reconnect"]);
    let mut first = server.admit();
    first.send(&format!("6 state {LARGE_BOARD}"));
    first.read_after("set info:comment");
    drop(first);
    drop(server.accept());

    let mut third = server.admit();
    third.send("6 state <2,0,0,0,1,1,1>");
    assert!(third.moves_until_yield(6).iter().all(|&pit| pit == 2));
    third.send("goodbye");
    let output = agent.succeeds();
    assert!(output.contains("trying again in 1 s") && output.contains("trying again in 2 s"), "{output}");
}

#[test]
fn a_goodbye_straight_after_an_error_is_a_failure_that_reconnect_survives() {
    const DISMISSAL: &str = "error \"Received no pong\"\r\ngoodbye";
    let server = Server::tcp();
    let agent = Agent::start(&[&server.address()]);
    let mut peer = server.admit();
    peer.send(DISMISSAL);
    agent.fails_with("ended the session after an error: Received no pong");

    let agent = Agent::start(&[&server.address(), "--reconnect"]);
    let mut first = server.admit();
    first.send(DISMISSAL);
    let mut second = server.admit();
    second.send("error \"Illegal move\"\r\n6 ping\r\ngoodbye");
    assert_eq!(agent.succeeds().matches("trying again").count(), 1);
}

#[test]
fn a_server_that_never_greets_is_given_up() {
    for server in [Server::tcp(), Server::websocket()] {
        let agent = Agent::start(&[&server.address(), "--connect-timeout", "1"]);
        let _silent = server.accept_socket();
        agent.fails_with("did not answer within 1 s");
    }
}

#[test]
fn a_server_that_falls_silent_is_given_up() {
    let server = Server::tcp();
    let agent = Agent::start(&[&server.address(), "--idle-timeout", "1"]);
    let _silent = server.admit();
    agent.fails_with("nothing for 1 s");
}

#[test]
fn another_protocol_or_version_is_refused_and_not_tried_again() {
    for (greeting, cause) in
        [("SSH-2.0-\u{1b}[2J", "does not speak the Kalah Game Protocol"), ("kgp 2 0 0", "version 2")]
    {
        let server = Server::tcp();
        let agent = Agent::start(&[&server.address(), "--reconnect"]);
        let mut peer = server.accept();
        peer.send(greeting);
        agent.fails_with(cause);
    }
}

#[test]
fn a_web_page_in_place_of_a_websocket_suggests_the_path() {
    let server = Server::websocket();
    let agent = Agent::start(&[&server.address()]);
    let mut socket = server.accept_socket();
    assert!(socket.read(&mut [0; 4096]).unwrap() > 0);
    socket.write_all(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n").unwrap();
    agent.fails_with("HTTP 404 Not Found and not a WebSocket; the usual path is /socket");
}

#[test]
fn an_untrusted_certificate_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let trusted = folder.path().join("trusted.pem");
    drop(Server::secure(&trusted));
    let server = Server::secure(&folder.path().join("other.pem"));
    let agent = Agent::with_variables(&[&server.address()], &[("SSL_CERT_FILE", trusted.to_str().unwrap())]);
    assert!(server.try_accept().is_none());
    agent.fails_with("invalid peer certificate");
}

#[test]
fn an_overlong_line_ends_the_connection() {
    for (server, length) in [(Server::tcp(), 16_385), (Server::websocket(), 16_385), (Server::websocket(), 1 << 20)] {
        let agent = Agent::start(&[&server.address()]);
        let mut peer = server.admit();
        peer.send(&format!("{:16384}", "6 ping"));
        peer.read_until("@6 pong");
        peer.send(&"x".repeat(length));
        agent.fails_with("more than 16384 characters");
    }
}

#[test]
fn nonsense_and_impossible_boards_are_reported_and_play_goes_on() {
    let server = Server::tcp();
    let agent = Agent::start(&[&server.address()]);
    let mut peer = server.admit();
    let wide = format!("<17,0,0{}>", ",1".repeat(34));
    for (board, cause) in [
        ("<2,0,0,1,1,1>", "take 7 numbers"),
        ("<2,5,5,0,0,1,1>", "the game is over"),
        ("<1,0,0,900,900>", "960"),
        (&wide, "17"),
        ("<1,0,0,99999999999999999999,1>", "expected `state"),
        ("", "expected `state"),
    ] {
        peer.send(&format!("6 state {board}"));
        let complaint = peer.read_after("@6 error ");
        assert!(complaint.contains(cause), "{board}: {complaint}");
    }
    peer.send("\u{1b}[2J \0 ?!");
    peer.send("8 sing \"a command of a later version\"");
    peer.send("10@999 stop");
    peer.send("12 state <2,0,0,0,1,1,1>");
    assert_eq!(peer.moves_until_yield(12).last(), Some(&2));
    peer.send("goodbye");

    let output = agent.succeeds();
    assert_eq!(output.matches("cannot understand").count(), 7, "{output}");
    assert!(!output.contains('\u{1b}'), "{output}");
}

#[test]
fn a_server_that_sends_only_nonsense_is_given_up() {
    let server = Server::tcp();
    let agent = Agent::start(&[&server.address()]);
    let mut peer = server.admit();
    peer.send(&"?!\r\n".repeat(100));
    agent.fails_with("100 lines in a row that make no sense");
}
