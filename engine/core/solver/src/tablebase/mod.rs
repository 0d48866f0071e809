//! Endgame tablebases: the share of every position with few enough stones in play. A tablebase is a run of layers from
//! no stones up, each in a file of its own. Its *reach* is the number of stones in its last layer.

mod builder;
mod cache;
mod file;
mod folder;
mod layer;
mod layout;
mod mapped_file;
mod maps;
mod relays;
mod saver;
mod scoring;
mod split;
#[cfg(test)]
mod tests;
mod user_build;

pub(crate) use builder::Builder;
pub(crate) use cache::{Allowance, CachePolicy, Tablebase, is_earned};
pub use file::{Damage, Owner};
pub use folder::{Folder, LayerFile};
pub(crate) use layer::{Cell, Layer};
pub use layout::DEFAULT_TABLEBASE_BYTES;
pub(crate) use layout::layer_positions;
pub use user_build::{BuildError, TablebaseBuild};
