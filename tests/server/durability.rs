use std::fs;
use std::process::Command;
use std::time::Duration;

use futures_util::future::join_all;
use rlimit::{INFINITY, Resource};
use sower_record::{EarlyEnd, GameId, Record};
use sower_remote::{Action, Offer, Refusal, Request};
use sower_rules::{Move, Side};

use crate::games::{KALAH, start_norths_clock};
use crate::harness::{Client, Server, act, random_move, secret, sow};

/// A game as its players know it, apart from the server.
struct Witness {
    id: Option<GameId>,
    nonce: u32,
    acknowledged: Record,
    unacknowledged: Option<Move>,
    moves: usize,
    dice: fastrand::Rng,
}

const LONG_GAME: &str = "[Variant Oware] [TimeControl 600]";

impl Witness {
    /// Plays as fast as the limit on messages allows, and returns only when the server has gone.
    async fn play(&mut self, address: &str) -> Result<(), Option<Refusal>> {
        loop {
            let south = Client::create(address, self.nonce, secret(1), LONG_GAME).await?;
            assert_eq!(*self.id.get_or_insert(south.standing.id), south.standing.id);
            let mut pair = [Client::open(address, south.standing.id, secret(2)).await?, south];
            if pair[0].standing.is_open {
                pair[0].act(Action::Accept(String::new())).await?;
            }
            pair.reverse();
            let (stored, known) = (pair[1].record().game().moves().to_vec(), self.acknowledged.game().moves().to_vec());
            let with_last = [&known[..], self.unacknowledged.as_slice()].concat();
            assert!(stored == known || stored == with_last, "{stored:?} follows {known:?}");
            while let Some(played) = self.unacknowledged.or_else(|| random_move(&self.acknowledged, &mut self.dice)) {
                self.unacknowledged = Some(played);
                let game = self.acknowledged.game();
                let (mover, follows) = (&mut pair[game.position().side().index()], game.moves().len() as u32);
                mover.socket.send(Request::Act { follows, action: sow(played) }.to_string()).await;
                while mover.standing.step <= follows {
                    mover.hear().await.or_else(|end| if end == Some(Refusal::Stale) { Ok(()) } else { Err(end) })?;
                }
                self.acknowledged.play(played).unwrap();
                (self.unacknowledged, self.moves) = (None, self.moves + 1);
                assert_eq!(mover.record().game(), self.acknowledged.game());
                assert_eq!(mover.record().early_end(), None);
            }
            (self.id, self.nonce, self.acknowledged) = (None, self.nonce + 1, LONG_GAME.parse().unwrap());
        }
    }
}

#[tokio::test]
async fn no_acknowledged_move_is_lost_or_played_twice_in_a_hundred_kills() {
    let mut server = Server::start(&["--games-per-address", "10000"]);
    let witness = |number: u32| Witness {
        id: None,
        nonce: number << 16,
        acknowledged: LONG_GAME.parse().unwrap(),
        unacknowledged: None,
        moves: 0,
        dice: fastrand::Rng::with_seed(number.into()),
    };
    let (mut witnesses, mut dice) = ((0..8).map(witness).collect::<Vec<_>>(), fastrand::Rng::with_seed(1));
    let mut caught_in_flight = 0;
    for _ in 0..100 {
        let (address, nonce) = (server.address.clone(), witnesses[0].nonce);
        let moves_to_see = dice.u32(1..12);
        let kill = async {
            // The kill comes a few moves into one game, at whatever point the others have reached.
            let mut watcher = Client::create(&address, nonce, secret(1), LONG_GAME).await.unwrap();
            let step = watcher.standing.step + moves_to_see;
            let seen = watcher.until(|standing| standing.step >= step);
            let _ = tokio::time::timeout(Duration::from_millis(500), seen).await;
            server.kill();
        };
        let (ends, ()) = tokio::join!(join_all(witnesses.iter_mut().map(|witness| witness.play(&address))), kill);
        assert!(ends.iter().all(|end| matches!(end, Err(None | Some(Refusal::TooFrequent)))), "{ends:?}");
        caught_in_flight += witnesses.iter().filter(|witness| witness.unacknowledged.is_some()).count();
        server.restart();
    }
    let moves: usize = witnesses.iter().map(|witness| witness.moves).sum();
    println!("{moves} moves were acknowledged, and {caught_in_flight} were on their way at a kill");
    assert!(moves > 1000 && caught_in_flight > 100, "{moves} and {caught_in_flight}");
}

#[tokio::test]
async fn no_clock_runs_while_the_server_is_down_or_until_its_player_is_back() {
    let mut server = Server::start(&[]);
    let mut pair = server.pair(1, &format!("[TimeControl 4] {KALAH}")).await;
    let id = pair[0].standing.id;
    start_norths_clock(&mut pair).await;
    assert!(pair[1].standing.is_clock_running);
    server.kill();
    tokio::time::sleep(Duration::from_secs(5)).await;
    server.restart();
    let mut south = Client::open(&server.address, id, secret(1)).await.unwrap();
    assert_eq!((south.standing.spent_ms, south.standing.is_clock_running), (0, false));
    let north = Client::open(&server.address, id, secret(2)).await.unwrap();
    assert!(north.standing.is_clock_running && north.record().conclusion().is_none());
    south.until(|standing| standing.record.contains("Termination")).await;
    assert_eq!(south.record().early_end(), Some(EarlyEnd::OutOfTime(Side::North)));
}

#[tokio::test]
async fn on_a_full_disk_nothing_is_acknowledged_and_the_movers_clock_stands() {
    let mut server = Server::start(&[]);
    let limit_files = |server: &Server, bytes| {
        rlimit::prlimit(server.process.id() as i32, Resource::FSIZE, Some((bytes, INFINITY)), None).unwrap();
    };
    let mut pair = server.pair(1, &format!("[TimeControl 4] {KALAH}")).await;
    let id = pair[0].standing.id;
    start_norths_clock(&mut pair).await;
    limit_files(&server, 0);
    assert_eq!(pair[1].act(Action::Move(2)).await, Err(Some(Refusal::Unsaved)));
    assert_eq!(pair[0].act(Action::Resign).await, Err(Some(Refusal::Unsaved)));
    assert_eq!(Client::create(&server.address, 2, secret(1), KALAH).await.err(), Some(Some(Refusal::Unsaved)));
    tokio::time::sleep(Duration::from_secs(5)).await;
    let watcher = Client::open(&server.address, id, secret(9)).await.unwrap();
    assert_eq!(
        (watcher.standing.step, watcher.standing.is_clock_running, watcher.record().conclusion()),
        (3, false, None)
    );
    limit_files(&server, INFINITY);
    act(&mut pair, 1, Action::Move(2)).await;
    server.restart();
    let record = Client::open(&server.address, id, secret(9)).await.unwrap().record();
    assert_eq!((record.game(), record.conclusion()), ("1 1 6 2".parse::<Record>().unwrap().game(), None));
}

fn folder_with(database: &[u8], change: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sower.sqlite"), database).unwrap();
    if !change.is_empty() {
        rusqlite::Connection::open(folder.path().join("sower.sqlite")).unwrap().execute_batch(change).unwrap();
    }
    folder
}

const SAMPLE: &[u8] = include_bytes!("../data/server-format-1.sqlite");
const SAMPLE_GAME: &str = "aeba034fb666";

#[tokio::test]
async fn the_sample_of_format_1_opens_whole() {
    let server = Server::start_in(folder_with(SAMPLE, ""), &["--keep-days", "1000000"]);
    let mut north = Client::open(&server.address, SAMPLE_GAME.parse().unwrap(), secret(2)).await.unwrap();
    assert_eq!((north.standing.seat, north.standing.offer), (Some(Side::North), Some((Side::South, Offer::Draw))));
    assert_eq!((north.record().name(Side::South), north.standing.step), (Some("Léa"), 2));
    north.act(Action::Move(2)).await.unwrap();
    assert_eq!(north.record().game(), "3 6 2".parse::<Record>().unwrap().game());
}

#[tokio::test]
async fn a_game_is_removed_only_once_it_is_too_old() {
    for (days, is_kept) in [(59, true), (61, false)] {
        let server = Server::start_in(
            folder_with(SAMPLE, &format!("UPDATE games SET changed = unixepoch() - {days} * 86400")),
            &[],
        );
        let found = Client::open(&server.address, SAMPLE_GAME.parse().unwrap(), secret(2)).await;
        assert_eq!(found.err(), (!is_kept).then_some(Some(Refusal::NoSuchGame)));
    }
}

#[test]
fn a_file_that_it_cannot_use_is_named_and_left_alone() {
    let running = Server::start(&[]);
    let folders = [
        (folder_with(SAMPLE, "PRAGMA user_version = 2"), "later version"),
        (folder_with(&[], "CREATE TABLE recipes (name)"), "another program's"),
        (folder_with(b"My thesis, which is a good deal longer than this.", ""), "not a database"),
    ];
    for (folder, cause) in folders.iter().map(|(folder, cause)| (folder, *cause)).chain([(&running.folder, "locked")]) {
        let file = folder.path().join("sower.sqlite");
        let before = fs::read(&file).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_sower-server"));
        let output = command.args(["--listen", "127.0.0.1:0", "--database"]).arg(&file).output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && complaint.contains(cause), "{complaint}");
        assert!(fs::read(&file).unwrap() == before);
    }
}
