//! Oware's big tablebases, which the workshop builds once and keeps.

pub(crate) mod book;

use sower_board::Ruleset;
use sower_rules::Variant;
use sower_tablebase::{Folder, Tablebase, TablebaseBuild, reach_within};

use crate::Failure;

/// Enough for 24 seeds on six pits. No game from the usual start is decided before it has so few.
const USUAL_BOARD_BYTES: u64 = 2_600_000_000;
const OTHER_BOARD_BYTES: u64 = 32_000_000;

pub(crate) fn biggest_tablebase(width: usize) -> Result<Tablebase, Failure> {
    tablebase(width, if width == 6 { USUAL_BOARD_BYTES } else { OTHER_BOARD_BYTES })
}

pub(crate) fn tablebase(width: usize, most_bytes: u64) -> Result<Tablebase, Failure> {
    let ruleset = Ruleset::new(width, Variant::Oware.rules()).ok_or("Oware has no such board")?;
    let up_to = reach_within(ruleset, most_bytes);
    let (folder, threads) = (Folder::new("target/tables".into()), std::thread::available_parallelism()?.get());
    Tablebase::mapped(ruleset, up_to, &folder).or_else(|_| {
        TablebaseBuild { ruleset, up_to, threads }.build(&folder, &mut |_| {})?;
        Ok(Tablebase::mapped(ruleset, up_to, &folder)?)
    })
}
