use std::fs;

use sower_remote::{Action, Offer, Refusal, Request};
use tokio::io::AsyncReadExt;
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::games::KALAH;
use crate::harness::{Client, Server, Socket, act, secret};

#[tokio::test]
async fn a_bad_message_is_refused_by_name_and_harms_no_other_game() {
    let server = Server::start(&[]);
    let mut pair = server.pair(1, KALAH).await;
    let open = Request::Open { game: pair[0].standing.id, secret: secret(9) }.to_string();
    let create = |record: &str| Request::Create { nonce: 5, secret: secret(9), record: record.to_owned() }.to_string();
    let pong = Message::from(Request::Pong(1).to_string());
    for (messages, refusal) in [
        (vec!["hello".into()], Refusal::Malformed),
        (vec![vec![1, 2, 3].into()], Refusal::Malformed),
        (vec![pong.clone()], Refusal::Malformed),
        (vec![open.replace("a9a9", "zz").into()], Refusal::Malformed),
        (vec![open.clone().into(), open.clone().into()], Refusal::Malformed),
        (vec![open.clone().into(), "[".repeat(2000).into()], Refusal::Malformed),
        (vec![create("[Pits 99]").into()], Refusal::Malformed),
        (vec![create("[FEN 0-0-0-0-3-3-S]").into()], Refusal::Malformed),
        (vec![create("[TimeControl 4000000000+4000000000] [Pits 6]").into()], Refusal::Malformed),
        (vec!["x".repeat(3000).into()], Refusal::TooBig),
        (vec![open.clone().into(), "x".repeat(60_000).into()], Refusal::TooBig),
        ([vec![open.clone().into()], vec![pong; 1000]].concat(), Refusal::TooFrequent),
        (
            vec![Request::Open { game: "00000000abcd".parse().unwrap(), secret: secret(9) }.to_string().into()],
            Refusal::NoSuchGame,
        ),
    ] {
        let mut socket = Socket::connect(&server.address, &[]).await.unwrap();
        for message in messages {
            socket.send(message).await;
        }
        let end = loop {
            if let Err(end) = socket.next().await {
                break end;
            }
        };
        assert_eq!((end, socket.next().await.err()), (Some(refusal), Some(None)));
    }
    act(&mut pair, 0, Action::Move(1)).await;
}

#[tokio::test]
async fn no_secret_reaches_a_client_the_log_or_the_database() {
    let mut server = Server::start(&[]);
    let mut pair = server.pair(1, KALAH).await;
    act(&mut pair, 0, Action::Move(1)).await;
    pair[0].socket.send(format!("{{\"open\":\"{}\"}}", "a1".repeat(16))).await;
    while pair[0].hear().await.is_ok() {}
    server.kill();
    let mut seen = vec![format!("{:?}", pair.map(|client| client.standing)).into_bytes()];
    seen.extend(["log", "sower.sqlite", "sower.sqlite-wal"].map(|name| fs::read(server.file(name)).unwrap()));
    assert!(String::from_utf8_lossy(&seen[1]).contains("a game has been created"));
    // The last is a1 as a WebSocket library's own trace would print it.
    for secret in [&[0xA1; 8][..], &[0xA2; 8], b"a1a1a1a1", b"a2a2a2a2", b"6131613161316131"] {
        assert!(!seen.iter().any(|bytes| bytes.windows(secret.len()).any(|window| window == secret)));
    }
}

fn status_of(refused: Result<Socket, Error>) -> u16 {
    match refused {
        Err(Error::Http(response)) => response.status().as_u16(),
        other => panic!("{:?}", other.err()),
    }
}

#[tokio::test]
async fn only_its_own_page_may_connect() {
    let server = Server::start(&[]);
    assert!(Socket::connect(&server.address, &[("origin", &format!("http://{}", server.address))]).await.is_ok());
    for origin in ["https://example.org", "null", "http://127.0.0.1"] {
        assert_eq!(status_of(Socket::connect(&server.address, &[("origin", origin)]).await), 403);
    }
}

#[tokio::test]
async fn a_forwarded_address_counts_only_from_a_proxy_that_was_named() {
    let create = async |server: &Server, nonce, forwarded| {
        let socket = Socket::connect(&server.address, &[("x-forwarded-for", forwarded)]).await.unwrap();
        socket.greet(Request::Create { nonce, secret: secret(1), record: KALAH.to_owned() }).await
    };
    let direct = Server::start(&["--games-per-address", "1"]);
    assert!(create(&direct, 1, "192.0.2.1").await.is_ok());
    assert_eq!(create(&direct, 2, "192.0.2.2").await.err(), Some(Some(Refusal::TooManyGames)));

    let proxied =
        Server::start(&["--games-per-address", "1", "--connections-per-address", "2", "--proxy", "127.0.0.1"]);
    let held = [create(&proxied, 1, "192.0.2.1").await, create(&proxied, 2, "2001:db8::1").await];
    assert!(held.iter().all(Result::is_ok));
    for (nonce, forwarded) in [(3, "192.0.2.7, 192.0.2.1"), (4, "2001:db8::2")] {
        assert_eq!(create(&proxied, nonce, forwarded).await.err(), Some(Some(Refusal::TooManyGames)));
    }
    let game = held[0].as_ref().unwrap().standing.id;
    let mut ends = Vec::new();
    for _ in 0..3 {
        let socket = Socket::connect(&proxied.address, &[("x-forwarded-for", "192.0.2.9")]).await.unwrap();
        ends.push(socket.greet(Request::Open { game, secret: secret(9) }).await);
    }
    assert_eq!(
        ends.into_iter().map(Result::err).collect::<Vec<_>>(),
        [None, None, Some(Some(Refusal::TooManyConnections))]
    );
}

#[tokio::test]
async fn a_rematch_counts_as_a_new_game() {
    let server = Server::start(&["--games-per-address", "1"]);
    let mut pair = server.pair(1, KALAH).await;
    act(&mut pair, 0, Action::Resign).await;
    assert_eq!(pair[0].act(Action::Offer(Offer::Rematch)).await, Err(Some(Refusal::TooManyGames)));
}

#[tokio::test]
async fn a_full_server_refuses_what_is_new_and_drops_no_game() {
    let server = Server::start(&["--max-games", "1", "--connections-per-address", "3"]);
    let mut pair = server.pair(1, KALAH).await;
    let mut third = Socket::connect(&server.address, &[]).await.unwrap();
    assert_eq!(status_of(Socket::connect(&server.address, &[]).await), 429);
    third.send(Request::Create { nonce: 2, secret: secret(1), record: KALAH.to_owned() }.to_string()).await;
    assert_eq!(third.next().await, Err(Some(Refusal::Full)));
    act(&mut pair, 0, Action::Move(1)).await;
}

#[tokio::test]
async fn a_client_that_stalls_is_dropped_and_shown_as_away() {
    let server = Server::start(&[]);
    let mut silent = tokio::net::TcpStream::connect(&server.address).await.unwrap();
    let [mut south, _stalled] = server.pair(1, KALAH).await;
    south.until(|standing| standing.present == [true, false]).await;
    silent.read_to_end(&mut Vec::new()).await.unwrap();
    let north = Client::open(&server.address, south.standing.id, secret(2)).await.unwrap();
    assert_eq!(north.standing.present, [true, true]);
}

#[test]
fn it_serves_health_and_only_the_files_of_its_page() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("page")).unwrap();
    fs::write(folder.path().join("page/index.html"), "the page").unwrap();
    let server = Server::start_in(folder, &["--page", "page"]);
    assert!(server.get("/health").contains("\"server\":\"sower\"") && server.get("/").ends_with("the page"));
    for path in ["/../sower.sqlite", "/%2e%2e/sower.sqlite", "/sower.sqlite"] {
        assert!(server.get(path).starts_with("HTTP/1.0 404"), "{path}");
    }
}
