//! Many games as plain values, with no file in sight: the list of the player's games, the games of an open file, and the
//! changes to either that are to be stored. `sower_library` keeps them on a disk.

mod catalogue;
mod entry;
mod explore;
mod keeping;
mod links;
mod name;
mod study;
#[cfg(test)]
mod tests;

pub use catalogue::{Catalogue, Filed, Filter, Query, Shelf};
pub use entry::{Entry, PHONE_TAG, Words, is_phone_game};
pub use explore::{Tally, explore};
pub use keeping::{Change, Keep, Kept, Receipt, Revision};
pub use links::{Links, Origin, Relink};
pub use name::{GameName, ID_LIMIT, rules_of_file, variant_of_file};
pub use study::{Chapter, OnOthers, Study, WorkingCopy};
