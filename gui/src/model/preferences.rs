//! What is remembered apart from the game.

use std::path::Path;

use crate::model::view::scene::Orientation;

pub(crate) const MAX_ENGINES: usize = 32;
pub(crate) const MAX_RECENT: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Preferences {
    pub orientation: Orientation,
    pub simple_display: bool,
    /// The command lines of the engines that the player has added.
    pub engines: Vec<String>,
    /// The files last opened or saved, the latest first.
    pub recent: Vec<String>,
}

impl Preferences {
    /// A path that is not Unicode can't go in the settings, and is left out.
    pub(crate) fn note_recent(&mut self, path: &Path) {
        if let Some(path) = path.to_str() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }
}
