//! Endgame tables: the share of every position with few enough stones in play. A table is a run of layers from no
//! stones up, each in a file of its own, so a bigger table is a smaller one with more layers.

mod build;
mod cache;
mod file;
mod folder;
mod layer;
mod layout;
mod maps;
mod order;
mod saver;
mod scoring;
mod split;
#[cfg(test)]
mod tests;

pub(crate) use build::Builder;
pub(crate) use cache::{Allowance, CachePolicy, GrowingTable, positions_earned};
pub use file::Damage;
pub use folder::{Folder, LayerFile};
pub(crate) use layer::{Cell, Layer};
pub use layout::DEFAULT_TABLEBASE_BYTES;
pub(crate) use layout::layer_positions;
pub use order::{BuildError, TablebaseBuild};
