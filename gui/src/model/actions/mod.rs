//! What each event does. These are the only functions that may change several parts of the model at once.

mod dispatch;
pub(super) mod engines;
pub(super) mod new_games;
pub(super) mod playing;
mod quick_keys;
mod stepping;
pub(super) mod tools;
