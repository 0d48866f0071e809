//! The board as plain data: where its holes lie, which pebble lies where, and how a move looks and sounds.

pub mod art;
pub mod geometry;
mod label_places;
pub mod motion;
pub mod pace;
pub mod piles;
pub mod places;
pub mod scene;
pub mod shape;
pub mod sounds;
