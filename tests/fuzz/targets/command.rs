//! Any bytes are lines. Each is a command that prints back as itself, or gets one short line of error.

#![no_main]

use sower_protocol::{Command, LineReader};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for line in LineReader::with_limit(input, 1000).flatten() {
        match Command::parse(&line) {
            Ok(None) => {}
            Ok(Some(command)) => assert_eq!(Command::parse(&command.to_string()), Ok(Some(command))),
            Err(error) => {
                let message = error.to_string();
                assert!(message.chars().count() < 200 && !message.contains(char::is_control), "{message:?}");
            }
        }
    }
});
