//! Game records (Aualé's `.ogn` for Oware, and `.kgn` for the other games), and the review of a game.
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

mod afar;
mod collection;
mod early_end;
mod error;
mod format;
mod note;
mod outline;
mod player;
mod read;
mod record;
mod result;
mod review;
#[cfg(test)]
mod tests;
mod text;
mod time_control;
mod tree;
mod write;

pub use afar::{Afar, GameId};
pub use collection::Collection;
pub use early_end::EarlyEnd;
pub use error::{OverLimit, ReadError};
pub use note::{Mark, Note};
pub use outline::WrittenTurn;
pub use player::Player;
pub use record::{LaterMove, Record};
pub use result::Conclusion;
pub use review::{Assignment, Cost, Effort, MoveReview, ResultChange, Review, ReviewProgress, ReviewStage};
pub use text::{TextReader, check_plain};
pub use time_control::TimeControl;
pub use tree::{Node, NodeId, Tree};

/// The largest file or paste that is read, which leaves 10,000 games over 6 kB each.
pub const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_GAMES: usize = 100_000;
/// This and the limits below are for one game.
pub const MAX_RECORD_BYTES: usize = 1 << 20;
pub const MAX_SOWINGS: usize = 20_000;
/// How deep variations may lie within each other.
pub const MAX_DEPTH: usize = 64;
const MAX_TAGS: usize = 256;
