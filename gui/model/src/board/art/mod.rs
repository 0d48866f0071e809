//! How the board looks, as lists of things to draw. A view only has to put them on its screen.

pub mod direction;
pub mod drawing;
pub mod graph;
pub mod marks;
mod ornament;
pub mod palette;
pub mod pebble;
pub mod wood;

#[cfg(test)]
mod tests;
