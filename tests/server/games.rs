use std::time::Duration;

use sower_record::{EarlyEnd, Record};
use sower_remote::Action::{Accept, Agree, Decline, Move, Resign};
use sower_remote::{Action, Offer, Refusal, Request};
use sower_rules::{BoardSize, Game, Position, Rules, Side};

use crate::harness::{Client, Server, act, random_move, secret, sow};

const SOUTH: usize = 0;
const NORTH: usize = 1;
pub(crate) const KALAH: &str = "[South Ada] [Variant Kalah]";

pub(crate) async fn start_norths_clock(pair: &mut [Client; 2]) {
    for (who, pit) in [(SOUTH, 1), (NORTH, 1), (SOUTH, 6)] {
        act(pair, who, Move(pit)).await;
    }
}

fn moves(client: &Client) -> Vec<usize> {
    client.record().game().moves().iter().map(|played| played.number()).collect()
}

#[tokio::test]
async fn every_ruleset_is_played_to_its_end() {
    let server = Server::start(&[]);
    let play = async |(nonce, rules): (u32, Rules)| {
        let mut dice = fastrand::Rng::with_seed(nonce.into());
        let mut own = Record::new(Game::new(Position::start(rules, BoardSize::new(4, 3).unwrap(), Side::North)));
        let mut pair = server.pair(nonce, &own.to_string()).await;
        while let Some(played) = random_move(&own, &mut dice) {
            act(&mut pair, own.game().position().side().index(), sow(played)).await;
            own.play(played).unwrap();
            tokio::time::sleep(Duration::from_millis(55)).await;
        }
        assert!(pair.iter().all(|client| client.record().game() == own.game()), "{rules:?}");
    };
    futures_util::future::join_all((0..).zip(Rules::all()).map(play)).await;
}

#[tokio::test]
async fn opening_takes_no_seat_and_the_first_to_accept_gets_it() {
    let server = Server::start(&[]);
    let mut south =
        Client::create(&server.address, 1, secret(1), "[South Ada] [North Eve] [Result 1-0] 3 6").await.unwrap();
    assert_eq!((moves(&south), south.record().name(Side::North), south.record().conclusion()), (vec![], None, None));
    assert_eq!(south.act(Move(1)).await, Err(Some(Refusal::NotNow)));
    let id = south.standing.id;
    assert_eq!(Client::create(&server.address, 1, secret(1), KALAH).await.unwrap().standing.id, id);
    drop(south);
    let mut slow = Client::open(&server.address, id, secret(3)).await.unwrap();
    let mut quick = Client::open(&server.address, id, secret(2)).await.unwrap();
    assert!(quick.standing.is_open && quick.standing.seat.is_none());
    quick.act(Accept("<b>\"Bo\"]\n[Result \"0-1\"], IQ 3".into())).await.unwrap();
    assert_eq!((quick.standing.seat, quick.record().conclusion()), (Some(Side::North), None));
    assert_eq!(quick.record().name(Side::North), Some("<b>\"Bo\"] [Result \"0-1\"] IQ 3"));
    slow.until(|standing| !standing.is_open).await;
    assert_eq!(slow.act(Accept("Cy".into())).await, Err(Some(Refusal::SeatTaken)));
    quick.until(|standing| standing.present == [false, true] && standing.watchers == 1).await;
}

#[tokio::test]
async fn only_the_side_to_move_can_change_the_board_and_a_watcher_can_change_nothing() {
    let server = Server::start(&[]);
    let mut pair = server.pair(1, KALAH).await;
    act(&mut pair, SOUTH, Move(3)).await;
    for (who, action) in
        [(NORTH, Action::Offer(Offer::TakeBack)), (NORTH, Action::Offer(Offer::Rematch)), (SOUTH, Decline)]
    {
        assert_eq!(pair[who].act(action).await, Err(Some(Refusal::NotNow)));
    }
    act(&mut pair, SOUTH, Action::Offer(Offer::Draw)).await;
    let before = pair[SOUTH].standing.clone();
    let mut stranger = Client::open(&server.address, before.id, secret(9)).await.unwrap();
    for action in [Move(1), Resign, Decline, Agree(Offer::Draw), Action::Offer(Offer::TakeBack)] {
        assert_eq!(stranger.act(action).await, Err(Some(Refusal::NotSeated)));
    }
    for (who, action, refusal) in [
        (NORTH, Move(1), Refusal::NotYourTurn),
        (SOUTH, Move(3), Refusal::Illegal),
        (SOUTH, Move(0), Refusal::Illegal),
        (SOUTH, Move(200), Refusal::Illegal),
        (SOUTH, Agree(Offer::Draw), Refusal::NotNow),
        (SOUTH, Action::Offer(Offer::TakeBack), Refusal::NotNow),
        (NORTH, Agree(Offer::TakeBack), Refusal::NotNow),
    ] {
        assert_eq!(pair[who].act(action).await, Err(Some(refusal)));
    }
    let after = Client::open(&server.address, before.id, secret(1)).await.unwrap().standing;
    assert_eq!((after.record, after.offer, after.step), (before.record, before.offer, before.step));
}

#[tokio::test]
async fn a_move_that_is_sent_twice_is_played_once_even_after_it_was_taken_back() {
    let server = Server::start(&[]);
    let mut pair = server.pair(1, "[FEN 2-2-2-1-1-1-0-0-S]").await;
    let again = Request::Act { follows: 0, action: Move(2) }.to_string();
    act(&mut pair, SOUTH, Move(2)).await;
    act(&mut pair, SOUTH, Action::Offer(Offer::TakeBack)).await;
    act(&mut pair, NORTH, Agree(Offer::TakeBack)).await;
    pair[SOUTH].socket.send(again).await;
    assert_eq!((pair[SOUTH].hear().await, moves(&pair[SOUTH])), (Err(Some(Refusal::Stale)), vec![]));
}

#[tokio::test]
async fn offers_need_consent_and_wait_for_someone_who_is_away() {
    let mut server = Server::start(&[]);
    let mut pair = server.pair(1, &format!("[TimeControl 600+5] {KALAH}")).await;
    let id = pair[SOUTH].standing.id;
    for (who, action) in [(SOUTH, Move(3)), (SOUTH, Move(6)), (NORTH, Move(1)), (SOUTH, Action::Offer(Offer::TakeBack))]
    {
        act(&mut pair, who, action).await;
    }
    act(&mut pair, NORTH, Decline).await;
    assert_eq!(moves(&pair[SOUTH]), [3, 6, 1]);
    act(&mut pair, SOUTH, Action::Offer(Offer::TakeBack)).await;
    act(&mut pair, NORTH, Agree(Offer::TakeBack)).await;
    assert_eq!(moves(&pair[SOUTH]), [3]);

    act(&mut pair, NORTH, Action::Offer(Offer::Draw)).await;
    act(&mut pair, SOUTH, Move(1)).await;
    assert_eq!(pair[SOUTH].act(Agree(Offer::Draw)).await, Err(Some(Refusal::NotNow)));
    act(&mut pair, NORTH, Action::Offer(Offer::Draw)).await;
    act(&mut pair, SOUTH, Agree(Offer::Draw)).await;
    assert_eq!(pair[NORTH].record().early_end(), Some(EarlyEnd::DrawAgreed));
    assert_eq!(pair[NORTH].act(Resign).await, Err(Some(Refusal::NotNow)));

    act(&mut pair, SOUTH, Action::Offer(Offer::Rematch)).await;
    server.restart();
    let mut north = Client::open(&server.address, id, secret(2)).await.unwrap();
    north.act(Agree(Offer::Rematch)).await.unwrap();
    let mut ada = Client::open(&server.address, north.standing.rematch.unwrap(), secret(1)).await.unwrap();
    assert_eq!((ada.standing.seat, ada.record().name(Side::North)), (Some(Side::North), Some("Ada")));
    assert_eq!(ada.record().time_control(), north.record().time_control());
    ada.act(Resign).await.unwrap();
    assert_eq!(ada.record().early_end(), Some(EarlyEnd::Resigned(Side::North)));
}

#[tokio::test]
async fn a_clock_runs_out_with_nobody_connected() {
    let server = Server::start(&[]);
    let mut pair = server.pair(1, &format!("[TimeControl 0.5] {KALAH}")).await;
    let id = pair[SOUTH].standing.id;
    act(&mut pair, SOUTH, Move(1)).await;
    assert!(!pair[NORTH].standing.is_clock_running);
    pair[NORTH].act(Move(1)).await.unwrap();
    drop(pair);
    while !server.get("/health").contains("\"games\":0") {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    let watcher = Client::open(&server.address, id, secret(9)).await.unwrap();
    assert_eq!(watcher.record().early_end(), Some(EarlyEnd::OutOfTime(Side::South)));
}

#[tokio::test]
async fn a_client_that_feigns_lag_is_forgiven_only_half_a_second() {
    let server = Server::start(&[]);
    let mut pair = server.pair(1, &format!("[TimeControl 600] {KALAH}")).await;
    let mut north = Client::open(&server.address, pair[SOUTH].standing.id, secret(2)).await.unwrap();
    start_norths_clock(&mut pair).await;
    // Its first ping is answered only when it reads again.
    tokio::time::sleep(Duration::from_secs(2)).await;
    north.until(|standing| standing.step == 3).await;
    north.act(Move(2)).await.unwrap();
    let record = north.record();
    assert!(record.tree()[record.main_line()[4]].note.clock.unwrap() <= Duration::from_millis(598_500));
}
