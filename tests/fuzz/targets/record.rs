//! Any bytes are a record that survives saving and opening, or get one line of error.

#![no_main]

use sower_record::Record;
use sower_rules::{Rules, Variant};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for rules in [Rules::default(), Variant::Oware.rules()] {
        match Record::read(input, rules) {
            Ok(record) => {
                let saved = record.to_string();
                let opened = Record::read(saved.as_bytes(), rules).map_err(|error| error.to_string());
                assert_eq!(opened, Ok(record), "saved as {saved:?}");
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
});
