//! No file makes the checker panic, and none makes it prove a false bound.

#![no_main]

use sower_checker::{Certificate, MAGIC};

/// Starts whose values are known, with a table so small that it takes no time to build.
const SUBJECTS: [(&str, i32); 3] = [
    ("kalah standard owner either none\n1-1-1-1-0-0-S\n0\n", 2),
    ("kalah standard owner either none\n2-2-2-2-0-0-S\n4\n", -2),
    ("kalah opposite owner either none\n3-3-3-3-0-0-N\n6\n", -4),
];

// The first byte chooses a header, or leaves that to the rest. The checksum is always made right.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, rest)) = input.split_first() else { return };
    let subject = SUBJECTS.get(usize::from(choice % 4));
    let mut file = [MAGIC, subject.map_or("", |subject| subject.0).as_bytes(), rest].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    if let Ok(certificate) = Certificate::parse(&file)
        && certificate.table_bytes() < 2000
        && let Ok([lower, upper]) = certificate.verify(1)
    {
        assert!(lower <= upper && subject.is_none_or(|(_, value)| (lower..=upper).contains(value)));
    }
});
