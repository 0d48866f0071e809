//! The settings, which all windows share.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::format::{StoredPlayers, StoredTerms};
use super::{LoadError, load, set_aside, store};
use crate::model::players::Players;
use crate::model::preferences::{MAX_ENGINES, Preferences};
use crate::model::scene::Orientation;
use crate::model::table::Terms;

/// No screen is larger, and a window that was would fail to open.
const MAX_WINDOW_PIXELS: i32 = 16_384;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WindowSize {
    pub width: i32,
    pub height: i32,
    pub maximized: bool,
}

impl Default for WindowSize {
    fn default() -> Self {
        Self { width: 1000, height: 640, maximized: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub window: WindowSize,
    pub preferences: Preferences,
    /// These two are for a window that has no game to resume.
    pub terms: Terms,
    pub players: Players,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    window: WindowSize,
    orientation: Orientation,
    simple_display: bool,
    engines: Vec<String>,
    terms: StoredTerms,
    players: StoredPlayers,
}

pub(crate) struct SettingsFile {
    path: PathBuf,
    /// As this window last had them.
    known: Settings,
}

impl SettingsFile {
    pub(crate) fn open(folder: &Path, notices: &mut Vec<String>) -> Self {
        let path = folder.join("settings.json");
        let known = read(&path).unwrap_or_else(|error| {
            if let LoadError::Damaged(cause) = error {
                let kept = set_aside(&path).unwrap_or_else(|_| path.clone());
                log::warn!("{} is damaged: {cause}", kept.display());
                notices.push(format!("The settings were damaged, and are kept as {}", kept.display()));
            }
            Settings::default()
        });
        Self { path, known }
    }

    pub(crate) fn get(&self) -> &Settings {
        &self.known
    }

    /// Writes only what this window has changed, so that another window's changes stay.
    pub(crate) fn remember(&mut self, now: Settings) -> io::Result<()> {
        fn adopt<T: PartialEq + Clone>(stored: &mut T, before: &T, now: &T) {
            if before != now {
                stored.clone_from(now);
            }
        }

        if now == self.known {
            return Ok(());
        }
        let (before, now) = (std::mem::replace(&mut self.known, now), &self.known);
        let mut merged = match read(&self.path) {
            Err(LoadError::Absent) => before.clone(),
            found => found.map_err(io::Error::other)?,
        };
        adopt(&mut merged.window, &before.window, &now.window);
        adopt(&mut merged.terms, &before.terms, &now.terms);
        adopt(&mut merged.players, &before.players, &now.players);
        let (Preferences { mut orientation, mut simple_display, mut engines }, before, now) =
            (merged.preferences, before.preferences, &now.preferences);
        adopt(&mut orientation, &before.orientation, &now.orientation);
        adopt(&mut simple_display, &before.simple_display, &now.simple_display);
        engines.retain(|line| !before.engines.contains(line) && !now.engines.contains(line));
        engines.splice(..0, now.engines.iter().cloned());
        let (window, terms, players) = (merged.window, merged.terms.into(), (&merged.players).into());
        store(&self.path, Stored { window, orientation, simple_display, engines, terms, players })
    }
}

fn read(path: &Path) -> Result<Settings, LoadError> {
    let Stored { window, orientation, simple_display, mut engines, terms, players } = load(path)?;
    let [width, height] = [window.width, window.height].map(|pixels| pixels.clamp(1, MAX_WINDOW_PIXELS));
    engines.truncate(MAX_ENGINES);
    Ok(Settings {
        window: WindowSize { width, height, ..window },
        preferences: Preferences { orientation, simple_display, engines },
        terms: terms.try_into()?,
        players: players.into(),
    })
}
