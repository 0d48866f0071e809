//! One WebSocket, from its first message to its end.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use governor::{Quota, RateLimiter};
use sower_remote::{Action, LONGEST_SILENCE, Notice, Offer, PING_INTERVAL, Refusal, Request};
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};

use crate::gate::Pass;
use crate::hall::Hall;
use crate::room::{MOST_LAG, Visit};
use crate::table::Table;

const MESSAGES: Quota = Quota::per_second(NonZeroU32::new(20).unwrap()).allow_burst(NonZeroU32::new(60).unwrap());
/// Closing a socket that has unread input resets it, and could take the last refusal with it.
const TIME_TO_READ_REFUSAL: Duration = Duration::from_secs(1);

/// Why a connection ends: a refusal, or with `None` because the client has gone or stalled.
type End = Option<Refusal>;

pub(crate) async fn serve(mut socket: WebSocket, pass: Result<Pass, Refusal>, hall: Arc<Hall>) {
    let end = match &pass {
        Ok(pass) => converse(&mut socket, pass, &hall).await.err().flatten(),
        Err(refusal) => Some(*refusal),
    };
    if let Some(refusal) = end
        && send(&mut socket, Notice::refused(refusal)).await.is_ok()
    {
        let _ = timeout(TIME_TO_READ_REFUSAL, socket.send(Message::Close(None))).await;
        tokio::time::sleep(TIME_TO_READ_REFUSAL).await;
    }
}

async fn converse(socket: &mut WebSocket, pass: &Pass, hall: &Arc<Hall>) -> Result<(), End> {
    let mut visit = Box::pin(enter(socket, pass, hall)).await?;
    let (rate, mut pings) = (RateLimiter::direct(MESSAGES), interval(PING_INTERVAL));
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    // The nonce is random, so no client can answer a ping before it has come.
    let (mut ping, mut heard, mut lag) = (None::<(u32, Instant)>, Instant::now(), Duration::ZERO);
    loop {
        tokio::select! {
            biased;
            standing = visit.news() => send(socket, Notice::Game(standing.ok_or(None)?)).await?,
            message = socket.recv() => {
                heard = Instant::now();
                rate.check().map_err(|_| Refusal::TooFrequent)?;
                match request_in(message)? {
                    Some(Request::Act { follows, action }) => {
                        let done = async {
                            if action == Action::Offer(Offer::Rematch) {
                                pass.check_new_game()?;
                            }
                            visit.act(follows, action, heard - lag).await
                        };
                        if let Err(refusal) = done.await {
                            send(socket, Notice::refused(refusal)).await?;
                        }
                    }
                    Some(Request::Pong(nonce)) => {
                        lag = ping.take_if(|(sent, _)| *sent == nonce).map_or(lag, |(_, at)| MOST_LAG.min(heard - at));
                    }
                    Some(Request::Open { .. } | Request::Create { .. }) => return Err(Refusal::Malformed.into()),
                    None => {}
                }
            }
            _ = pings.tick() => {
                if heard.elapsed() > LONGEST_SILENCE {
                    return Ok(());
                }
                let (nonce, _) = *ping.insert((fastrand::u32(..), Instant::now()));
                send(socket, Notice::Ping(nonce)).await?;
            }
        }
    }
}

async fn enter(socket: &mut WebSocket, pass: &Pass, hall: &Arc<Hall>) -> Result<Visit, End> {
    let first = timeout(LONGEST_SILENCE, socket.recv()).await.map_err(|_| None)?;
    Ok(match request_in(first)? {
        Some(Request::Open { game, secret }) => hall.enter(game, secret.into(), None).await?,
        Some(Request::Create { nonce, secret, record }) => {
            pass.check_new_game()?;
            let table = Table::propose(secret, nonce, &record)?;
            hall.enter(table.id, secret.into(), Some(table)).await?
        }
        _ => return Err(Refusal::Malformed.into()),
    })
}

/// A frame of the WebSocket's own holds no request.
fn request_in(message: Option<Result<Message, axum::Error>>) -> Result<Option<Request>, End> {
    match message {
        Some(Ok(Message::Text(text))) => Ok(Some(Request::parse(&text)?)),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
        Some(Ok(Message::Binary(_))) => Err(Refusal::Malformed.into()),
        Some(Ok(Message::Close(_))) | None => Err(None),
        Some(Err(error)) => Err(match error.into_inner().downcast_ref() {
            Some(tungstenite::Error::Capacity(_)) => Some(Refusal::TooBig),
            Some(tungstenite::Error::Utf8(_)) => Some(Refusal::Malformed),
            _ => None,
        }),
    }
}

async fn send(socket: &mut WebSocket, notice: Notice) -> Result<(), End> {
    let sent = timeout(LONGEST_SILENCE, socket.send(notice.to_string().into())).await;
    if matches!(sent, Ok(Ok(()))) { Ok(()) } else { Err(None) }
}
