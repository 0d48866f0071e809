//! The files that `sower-lab` makes, each named by the id of its ruleset.

use sower_platform::DataFile;

macro_rules! files {
    ($folder:literal: $($id:literal)*) => {
        &[$(($id, DataFile::new(
            concat!($folder, "/", $id, ".bin"),
            include_bytes!(concat!("../data/", $folder, "/", $id, ".bin")),
        ))),*]
    };
}

pub(crate) static BOOKS: &[(&str, DataFile)] =
    files!("book": "kalah-6-standard" "kalah-6-opposite" "kalah-6-empty" "mangala-6");

/// Of two that suit a ruleset equally well, the earlier is used.
pub(crate) static NETWORKS: &[(&str, DataFile)] = files!("ordering":
    "kalah-6-standard" "kalah-6-empty" "kalah-6-opposite" "kalah-4-standard" "kalah-4-empty"
    "kalah-5-standard" "kalah-5-empty" "kalah-7-standard" "kalah-7-empty" "kalah-8-standard"
    "kalah-8-empty" "kalah-11-standard" "kalah-11-empty"
    "kalah-6-none" "kalah-4-none" "kalah-5-none" "kalah-7-none" "kalah-8-none" "kalah-10-none" "kalah-13-none"
    "avalanche-6" "kalah-6-standard-finisher" "kalah-6-standard-nobody" "mangala-6"
);
