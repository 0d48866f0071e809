//! Whatever another engine prints is read without a panic, and prints back as one line of the same kind.

#![no_main]

use std::mem::discriminant;

use sower_protocol::Reply;

libfuzzer_sys::fuzz_target!(|input: &str| {
    for reply in input.lines().filter_map(|line| Reply::parse(line).ok().flatten()) {
        let printed = reply.to_string();
        assert!(!printed.contains(char::is_control), "{printed:?}");
        let again = Reply::parse(&printed).expect("what is printed parses");
        match &reply {
            // Printing blanks the control characters of free text, and there may be nothing else.
            Reply::Message(_) | Reply::Option(_) => {}
            Reply::Info(info) => {
                assert_eq!(again.as_ref(), Some(&reply));
                assert!(info.score.is_none_or(|score| (-score).centistones() == -score.centistones()));
            }
            _ => assert_eq!(again.as_ref().map(discriminant), Some(discriminant(&reply))),
        }
        if let Reply::Option(option) = reply {
            option.allows(input);
        }
    }
});
