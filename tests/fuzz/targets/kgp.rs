//! Any line of a server is understood or refused. A board can be played, and no text breaks out of its quotes.

#![no_main]

// The parser's file alone, because its package also needs a TLS library.
#[expect(dead_code, unused_imports, reason = "only the parser is fuzzed")]
#[path = "../../../engine/kgp/src/message/mod.rs"]
mod kgp;

use kgp::{Incoming, Outgoing, ServerCommand};

libfuzzer_sys::fuzz_target!(|input: &str| {
    for line in input.lines() {
        if let Ok(Incoming { command: ServerCommand::State(position), .. }) = line.parse() {
            assert!(position.children().count() > 0);
        }
    }
    let sent = Outgoing::Set("info:name", input.to_owned()).to_string();
    assert!(!sent.contains(['\r', '\n']), "{sent:?}");
    let Ok(Incoming { command: ServerCommand::Set { value, .. }, .. }) = sent.parse() else {
        panic!("{sent:?} is refused")
    };
    assert!(value == input || !input.bytes().all(|byte| byte.is_ascii_graphic()), "{sent:?}");
});
