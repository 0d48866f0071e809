//! What each event does. These are the only functions that may change several parts of the model at once.

mod clocks;
mod coaching;
mod dispatch;
mod documents;
mod engines;
mod new_games;
mod playing;
mod practising;
mod progress;
mod quick_keys;
mod stepping;
pub(super) mod study;
mod tools;

pub(super) use self::progress::Achievements;
