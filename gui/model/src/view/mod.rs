//! What the window shows, worked out from the model as plain data and sentences. Nothing here changes the model.

pub(crate) mod clocks;
pub(crate) mod coaching;
pub(crate) mod guide;
pub(crate) mod help;
pub(crate) mod house_rules;
pub(crate) mod learning;
pub(crate) mod lists;
pub(crate) mod moves;
pub(crate) mod notation;
pub(crate) mod pace;
pub(crate) mod piles;
mod presentation;
pub(crate) mod scene;
pub(crate) mod score;
pub(crate) mod sounds;
pub(crate) mod status;
pub(crate) mod words;
