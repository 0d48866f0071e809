//! Any bytes are a record that survives saving and opening, or get one line of error.

#![no_main]

use sower_record::{Collection, Record};
use sower_rules::{BoardSize, Position, Rules, Side, Variant};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for rules in [Rules::default(), Variant::Oware.rules()] {
        let games = Collection::read(input, Position::start(rules, BoardSize::default(), Side::South));
        for game in games.iter().flat_map(Collection::games) {
            match game {
                Ok(record) => {
                    let saved = record.to_string();
                    let opened = Record::parse(&saved, rules).map_err(|error| error.to_string());
                    assert_eq!(opened, Ok(record), "saved as {saved:?}");
                }
                Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
            }
        }
    }
});
