//! A table file with any damage is refused, and the solver still finds the true value.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use sower_board::Ruleset;
use sower_rules::{BoardSize, Capture, Margin, Position, Rules, Side};
use sower_solver::{Problem, Solver};
use sower_tablebase::{Folder, LayerFile, TablebaseBuild};

const PITS: usize = 4;

struct Sound {
    folder: Folder,
    file: LayerFile,
    bytes: Vec<u8>,
    value: Option<Margin>,
}

static SOUND: LazyLock<Sound> = LazyLock::new(|| {
    let folder = Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/target/tables").into());
    let order =
        TablebaseBuild { ruleset: Ruleset::new(PITS, Rules::kalah(Capture::Standard)).unwrap(), up_to: 6, threads: 1 };
    order.build(&folder, &mut |_| {}).unwrap();
    let file = folder.files().unwrap().remove(3);
    Sound { bytes: fs::read(&file.path).unwrap(), value: solve(None), folder, file }
});

/// With no room to build, it reads the files and never mends them.
fn solve(folder: Option<Folder>) -> Option<Margin> {
    let position = Position::start(Rules::default(), BoardSize::new(PITS, 3).unwrap(), Side::South);
    let moves: Vec<_> = position.legal_moves().iter().collect();
    let mut solver = Solver::new(1 << 20, 0);
    solver.set_table_cache(folder, 0);
    solver.solve(&Problem::new(&position, &moves), &mut |_| true)?.root_moves[0].bounds.exact()
}

// The input says which bits to flip, and perhaps the new length. A file of random bytes would never pass the header.
libfuzzer_sys::fuzz_target!(|input: (Option<u16>, &[u8])| {
    let (length, flips) = input;
    let mut bytes = SOUND.bytes.clone();
    bytes.resize(length.map_or(bytes.len(), usize::from), 0);
    bytes.iter_mut().zip(flips).for_each(|(byte, flip)| *byte ^= flip);
    fs::write(&SOUND.file.path, &bytes).unwrap();

    // A checksum finds accidents, and a fuzzer learns to forge one.
    let is_forged = bytes.get(16..20) != SOUND.bytes.get(16..20);
    match SOUND.file.verify() {
        Ok(()) if is_forged => return,
        verdict => assert_eq!(verdict.is_ok(), bytes == SOUND.bytes, "{verdict:?}"),
    }
    // A solve takes as long as hundreds of checks.
    if flips.len() % 128 == 127 {
        assert!(SOUND.value.is_some() && solve(Some(SOUND.folder.clone())) == SOUND.value);
    }
});
