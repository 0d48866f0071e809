//! Endgame tablebases: the share of every position with few enough stones in play. A tablebase is a run of layers from
//! no stones up, each in a file of its own. Its *reach* is the number of stones in its last layer.
#![expect(clippy::inline_always, reason = "only inlined code gets the vector instructions of its caller")]

mod builder;
mod file;
mod folder;
mod layer;
mod layout;
mod mapped_file;
mod policy;
mod rank;
mod saver;
mod sure;
mod tablebase;
#[cfg(test)]
mod tests;
mod user_build;
mod vector;

pub use file::{Damage, Owner};
pub use folder::{Folder, LayerFile};
pub use layer::{Cell, Layer};
pub use layout::{DEFAULT_TABLEBASE_BYTES, layer_positions, reach_within, tablebase_bytes, usual_reach};
pub use policy::CachePolicy;
pub use rank::{RANK_BITS, Rank, Ranking};
pub use sure::Sure;
pub use tablebase::{Allowance, Tablebase, is_earned};
pub use user_build::{BuildError, TablebaseBuild};
