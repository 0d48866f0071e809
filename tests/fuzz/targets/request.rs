//! Whatever a client sends is read without a panic, and no run of requests lets a stranger change a game.

#![no_main]

#[allow(dead_code, reason = "the server uses the rest")]
#[path = "../../../gui/server/src/table.rs"]
mod table;

use std::time::Duration;

use sower_record::Record;
use sower_remote::{Action, Notice, Request};
use table::{Table, Token};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (mut game, mut who) = (None::<Table>, Token([0; 16]));
    for line in input.lines() {
        let _ = Notice::parse(line);
        let Ok(request) = Request::parse(line) else { continue };
        assert_eq!(request.to_string().lines().count(), 1);
        match (request, &game) {
            (Request::Create { nonce, secret, record }, _) => {
                (game, who) = (Table::propose(secret, nonce, &record).ok(), secret.into())
            }
            (Request::Open { secret, .. }, _) => who = secret.into(),
            (Request::Pong(milliseconds), Some(_)) => {
                drop(game.as_mut().map(|table| table.charge(Duration::from_millis(milliseconds.into()))))
            }
            (Request::Act { follows, action }, Some(before)) => {
                let (mut after, may_act) =
                    (before.clone(), before.seat_of(who).is_some() || matches!(action, Action::Accept(_)));
                if let Ok(rematch) = after.act(who, follows, action) {
                    assert!(
                        may_act
                            && after.south == before.south
                            && before.north.is_none_or(|north| after.north == Some(north))
                    );
                    game = Some(rematch.unwrap_or(after));
                }
            }
            _ => {}
        }
        if let Some(record) = game.as_ref().map(|table| table.live.record()) {
            assert_eq!(&record.to_string().parse::<Record>().expect("what is stored can be read"), record);
        }
    }
});
