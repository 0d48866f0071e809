//! Whatever a client sends is read without a panic, and no run of requests lets a stranger change a game.

#![no_main]

#[allow(dead_code, clippy::pedantic, reason = "the server uses the rest, and lints it by its own rules")]
#[path = "../../../gui/server/src/table.rs"]
mod table;

use std::time::Duration;

use sower_record::Record;
use sower_remote::{Action, Notice, Request};
use table::{Table, Token};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (mut game, mut who, mut spent) = (None::<Table>, Token([0; 16]), Duration::ZERO);
    for line in input.lines() {
        let _ = Notice::parse(line);
        let Ok(request) = Request::parse(line) else { continue };
        assert_eq!(request.to_string().lines().count(), 1);
        match (request, &game) {
            (Request::Create { nonce, secret, record }, _) => {
                (game, who) = (Table::propose(secret, nonce, &record).ok(), secret.into());
            }
            (Request::Open { secret, .. }, _) => who = secret.into(),
            // Here a pong stands for the passing of time.
            (Request::Pong(milliseconds), _) => spent = Duration::from_millis(milliseconds.into()),
            (Request::Act { follows, action }, Some(before)) => {
                let may_act = before.seat_of(who).is_some() || matches!(action, Action::Accept(_));
                let mut after = before.clone();
                if let Ok(rematch) = after.act(who, follows, action, spent) {
                    assert!(may_act && after.south == before.south);
                    assert!(before.north.is_none() || after.north == before.north);
                    game = Some(rematch.unwrap_or(after));
                }
            }
            (Request::Act { .. }, None) => {}
        }
        if let Some(text) = game.as_ref().map(|table| &table.game.record) {
            assert_eq!(&text.parse::<Record>().expect("what is stored can be read").to_string(), text);
        }
    }
});
