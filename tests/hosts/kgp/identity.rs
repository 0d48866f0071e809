//! Where the agent connects, and who it says it is.

use std::fs;

use crate::agent::{Agent, scripted_engine};
use crate::server::{LARGE_BOARD, Server};

const TOKEN: &str = "hush-7f3a";

#[test]
fn the_variables_of_a_tournament_give_the_address() {
    let server = Server::tcp();
    let agent = Agent::with_variables(&[], &[("KGP_HOST", "127.0.0.1"), ("KGP_PORT", &server.port().to_string())]);
    let mut peer = server.accept();
    let introduction = peer.greet();
    assert_eq!(introduction[0], "set info:name \"Sower\"");
    peer.send("goodbye");
    agent.succeeds();
}

#[test]
fn with_no_token_each_run_has_its_own_and_keeps_it_when_it_reconnects() {
    let token = |server: &Server| server.accept().greet().into_iter().find(|line| line.contains("auth:token")).unwrap();
    let servers = [Server::tcp(), Server::tcp()];
    let _agents = servers.each_ref().map(|server| Agent::start(&[&server.address(), "--reconnect"]));
    let [first, second] = servers.each_ref().map(token);
    assert_ne!(first, second);
    assert_eq!(token(&servers[0]), first);
}

#[test]
fn there_is_no_default_server() {
    Agent::start(&[]).fails_with("no server given");
}

#[test]
fn a_name_stays_one_argument_of_one_line() {
    let server = Server::tcp();
    let _agent = Agent::start(&[&server.address(), "--name", "Awa \"é\\\r\nmode verify"]);
    assert_eq!(server.accept().greet()[0], r#"set info:name "Awa \"é\\  mode verify""#);
}

#[test]
fn the_token_reaches_the_server_but_no_log_and_no_engine() {
    let folder = tempfile::tempdir().unwrap();
    let engine = scripted_engine(folder.path(), "env >environment; echo bestmove 1");
    let server = Server::websocket();
    let variables = [("KGP_TOKEN", TOKEN), ("RUST_LOG", "trace,tungstenite::protocol=trace")];
    let agent = Agent::with_variables(&[&server.address(), "--engine", &engine], &variables);
    let mut peer = server.accept();
    assert!(peer.greet().contains(&format!("set auth:token \"{TOKEN}\"")));
    peer.send(&format!("6 error \"{TOKEN} is too weak\""));
    peer.send(&format!("?! {TOKEN}"));
    peer.send(&format!("8 state {LARGE_BOARD}"));
    peer.moves_until_yield(8);
    peer.send("goodbye");

    let output = agent.succeeds();
    assert!(output.contains("set auth:token") && output.contains("is too weak"), "{output}");
    assert!(!output.contains(TOKEN) && !output.contains("tungstenite"), "{output}");
    assert!(!fs::read_to_string(folder.path().join("environment")).unwrap().contains(TOKEN));
}

#[test]
fn a_token_file_is_trimmed_and_comes_before_the_variable() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("\u{feff}{TOKEN}\r\n")).unwrap();
    let server = Server::tcp();
    let arguments = [&server.address(), "--token-file", file.path().to_str().unwrap()];
    let _agent = Agent::with_variables(&arguments, &[("KGP_TOKEN", "another")]);
    assert!(server.accept().greet().contains(&format!("set auth:token \"{TOKEN}\"")));
}

#[test]
fn a_file_that_holds_no_token_is_refused() {
    let server = Server::tcp();
    let file = tempfile::NamedTempFile::new().unwrap();
    for (content, cause) in
        [("\n".to_owned(), "is empty"), ("a\nb".to_owned(), "one line"), ("a".repeat(100_000), "longer")]
    {
        fs::write(&file, content).unwrap();
        Agent::start(&[&server.address(), "--token-file", file.path().to_str().unwrap()]).fails_with(cause);
    }
}
