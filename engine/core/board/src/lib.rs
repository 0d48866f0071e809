//! Rows packed into machine words, and the moves on them, for the solver, the tablebases and the search.
#![expect(clippy::inline_always, reason = "only inlined code gets the vector instructions of its caller")]
#![expect(clippy::needless_bitwise_bool, reason = "a branch on a position can't be predicted")]

mod board;
mod relay;
mod row;
mod ruleset;
mod sowing;
mod trail;

pub use board::{PackedBoard, Sown};
pub use relay::Relays;
pub use row::{ByteRow, lanes};
pub use ruleset::{MAX_IN_PLAY, Ruleset};
pub use sowing::{Landing, Scatter, Sowings};
pub use trail::{Trail, trails};
