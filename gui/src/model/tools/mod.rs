//! The tools that help the player: analysis, review and the position editor.

pub(crate) mod analysis;
pub(crate) mod editor;
pub(crate) mod review;
