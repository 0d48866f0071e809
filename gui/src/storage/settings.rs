//! The settings, which all windows share.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sower_model::words::labels;

use super::{FORMAT, LoadError, damaged, load, set_aside, store};
use sower_live::{MAX_THINKING_TIME, Players};
use sower_model::game::GameSetup;
use sower_model::link;
use sower_model::preferences::{Feel, MAX_ENGINES, MAX_RECENT, Orientation, Preferences, Speed};
use sower_model::stored::{StoredPlayers, StoredSetup};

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
    /// The command lines of the engines that the player has added.
    pub engines: Vec<String>,
    /// These two are for a window that has no game to resume.
    pub setup: GameSetup,
    pub players: Players,
}

/// An entry that has been deleted goes back to its default.
#[derive(Serialize, Deserialize)]
#[serde(default)]
struct StoredSettings {
    window: WindowSize,
    orientation: Orientation,
    simple_display: bool,
    sound: bool,
    animation: Speed,
    thinking_seconds: u64,
    engines: Vec<String>,
    recent: Vec<String>,
    address: String,
    #[serde(rename = "terms")]
    setup: StoredSetup,
    players: StoredPlayers,
}

impl From<Settings> for StoredSettings {
    fn from(Settings { window, preferences, engines, setup, players }: Settings) -> Self {
        let Preferences { orientation, simple_display, feel, recent, address, .. } = preferences;
        Self {
            window,
            orientation,
            simple_display,
            sound: feel.has_sound,
            animation: feel.speed,
            thinking_seconds: feel.thinking_time.as_secs(),
            engines,
            recent,
            address,
            setup: setup.into(),
            players: (&players).into(),
        }
    }
}

impl Default for StoredSettings {
    fn default() -> Self {
        Settings::default().into()
    }
}

pub(crate) struct SettingsFile {
    path: PathBuf,
    /// As this window last read or wrote them.
    known: Settings,
}

impl SettingsFile {
    pub(crate) fn open(folder: &Path, notices: &mut Vec<String>) -> Self {
        let path = folder.join("settings.json");
        let known = read(&path).unwrap_or_else(|error| {
            match error {
                LoadError::Absent => {}
                LoadError::Newer => notices.push(labels::file_is_left_alone("settings.json", error.to_string())),
                LoadError::Damaged(cause) => notices.push(set_aside(&path, &cause)),
            }
            Settings::default()
        });
        Self { path, known }
    }

    pub(crate) fn get(&self) -> &Settings {
        &self.known
    }

    /// Writes only what this window has changed, so that another window's changes stay.
    pub(crate) fn remember(&mut self, latest: &Settings) -> io::Result<()> {
        fn adopt<T: PartialEq + Clone>(stored: &mut T, before: &T, now: &T) {
            if before != now {
                stored.clone_from(now);
            }
        }

        if *latest == self.known {
            return Ok(());
        }
        let before = &self.known;
        let mut merged = match read(&self.path) {
            Err(LoadError::Absent) => before.clone(),
            found => found.map_err(io::Error::other)?,
        };
        adopt(&mut merged.window, &before.window, &latest.window);
        adopt(&mut merged.setup, &before.setup, &latest.setup);
        let mut names = merged.players.names.clone();
        adopt(&mut names, &before.players.names, &latest.players.names);
        adopt(&mut merged.players, &before.players, &latest.players);
        merged.players.names = names;
        let (stored, before, now) = (&mut merged.preferences, &before.preferences, &latest.preferences);
        adopt(&mut stored.orientation, &before.orientation, &now.orientation);
        adopt(&mut stored.simple_display, &before.simple_display, &now.simple_display);
        adopt(&mut stored.feel.has_sound, &before.feel.has_sound, &now.feel.has_sound);
        adopt(&mut stored.feel.speed, &before.feel.speed, &now.feel.speed);
        adopt(&mut stored.feel.thinking_time, &before.feel.thinking_time, &now.feel.thinking_time);
        adopt(&mut stored.address, &before.address, &now.address);
        if now.forgets_recent {
            stored.recent.clear();
        } else if now.recent != before.recent {
            now.recent.iter().rev().for_each(|path| stored.note_recent(Path::new(path)));
        }
        let (stored, before, now) = (&mut merged, &self.known, latest);
        // What another window or an editor has removed stays removed.
        for added in now.engines.iter().filter(|line| !before.engines.contains(line)) {
            stored.engines.retain(|line| line != added);
            stored.engines.push(added.clone());
        }
        stored.engines.retain(|line| now.engines.contains(line) || !before.engines.contains(line));
        if stored.engines.len() > MAX_ENGINES {
            return Err(io::Error::other(format!("the windows have more than {MAX_ENGINES} engines between them")));
        }
        store(&self.path, FORMAT, StoredSettings::from(merged))?;
        // Only now, so that a change which could not be written is tried again with the next.
        self.known = latest.clone();
        Ok(())
    }
}

fn read(path: &Path) -> Result<Settings, LoadError> {
    let stored: StoredSettings = load(path, FORMAT)?;
    let StoredSettings { window, orientation, simple_display, engines, .. } = stored;
    let recent = stored.recent.into_iter().filter(|path| !path.contains('\0')).take(MAX_RECENT).collect();
    let address = link::address_of(&stored.address).unwrap_or_default();
    let thinking_time = Duration::from_secs(stored.thinking_seconds.max(1)).min(MAX_THINKING_TIME);
    let feel = Feel { has_sound: stored.sound, speed: stored.animation, thinking_time };
    let [width, height] = [window.width, window.height].map(|pixels| pixels.clamp(1, MAX_WINDOW_PIXELS));
    if engines.len() > MAX_ENGINES {
        return Err(damaged(labels::too_many_engines(MAX_ENGINES)));
    } else if engines.iter().any(|line| line.contains('\0')) {
        return Err(damaged(labels::engines_command_has_nul()));
    }
    Ok(Settings {
        window: WindowSize { width, height, ..window },
        preferences: Preferences { orientation, simple_display, feel, recent, address, ..Preferences::default() },
        engines,
        setup: stored.setup.try_into().map_err(damaged)?,
        players: stored.players.into(),
    })
}
