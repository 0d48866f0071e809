//! Game records (`.kgn` for Kalah, Aualé's `.ogn` for Oware), and the review of a game.
//!
//! This crate is internal to Sower, and its interface may change in any release.
//!
//! ```
//! use sower_record::Record;
//! use sower_rules::Side;
//!
//! let mut record: Record = "3, 6, 2, 1 {the usual reply}".parse()?;
//! record.set_player(Side::South, "Ada");
//! assert!(record.to_string().ends_with("[South \"Ada\"]\n[Result \"*\"]\n\n1. 3-6 2-1 {the usual reply}\n"));
//! # Ok::<(), sower_record::ReadError>(())
//! ```

mod error;
mod file;
mod read;
mod record;
mod review;
#[cfg(test)]
mod tests;
mod write;

pub use error::{ReadError, SaveError};
pub use record::Record;
pub use review::{Assignment, Cost, Effort, MoveReview, Progress, ResultChange, Review, Stage};

/// The version of the format that is written, and the newest that is read.
const FORMAT: u32 = 1;
/// The largest record that is read.
pub const MAX_RECORD_BYTES: usize = 1 << 20;
const MAX_SOWINGS: usize = 20_000;
const MAX_TAGS: usize = 256;
