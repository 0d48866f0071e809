//! What is remembered apart from the game.

use super::scene::Orientation;

pub(crate) const MAX_ENGINES: usize = 32;

/// A page of the side panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Page {
    #[default]
    Moves,
    Review,
    Engines,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Preferences {
    pub orientation: Orientation,
    pub simple_display: bool,
    /// The command lines of the engines that the player has added.
    pub engines: Vec<String>,
}
