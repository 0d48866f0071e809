//! What is remembered apart from the game.

use crate::model::view::scene::Orientation;

pub(crate) const MAX_ENGINES: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Preferences {
    pub orientation: Orientation,
    pub simple_display: bool,
    /// The command lines of the engines that the player has added.
    pub engines: Vec<String>,
}
