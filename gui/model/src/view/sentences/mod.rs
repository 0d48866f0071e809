//! The sentences that depend on the state of the model. Their terms and fixed labels are in [`crate::words`].

pub mod card;
pub mod coaching;
pub mod friend;
pub mod guide;
pub mod help;
pub(super) mod holes;
pub mod house_rules;
pub mod learning;
pub mod status;
