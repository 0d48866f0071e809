//! What the browser keeps beside the games, each as JSON with a `format` number.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sower_live::MAX_THINKING_TIME;
use sower_model::Model;
use sower_model::preferences::{Feel, Orientation, Preferences, Speed};
use sower_model::progress::Progress;
use sower_model::stored::StoredSession;

pub(crate) trait Stored: Serialize + DeserializeOwned {
    const KEY: &str;
    const FORMAT: u32;

    /// It is `None` for a text that is damaged, or from a later version.
    fn read(text: &str) -> Option<Self> {
        let stored: Versioned<Self> = serde_json::from_str(text).ok()?;
        (stored.format <= Self::FORMAT).then_some(stored.content)
    }

    fn text(&self) -> String {
        serde_json::to_string(&Versioned { format: Self::FORMAT, content: self }).unwrap_or_default()
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

/// The format of a stored text, or 0 if it names none.
pub(crate) fn format_of(text: &str) -> u32 {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    serde_json::from_str(text).map_or(0, |Version { format }| format)
}

/// It is the same as the window's `progress.json`.
impl Stored for Progress {
    const KEY: &str = "progress";
    const FORMAT: u32 = 2;
}

/// Format 1 was the text of a link.
impl Stored for StoredSession {
    const KEY: &str = "session";
    const FORMAT: u32 = 2;
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Settings {
    orientation: Orientation,
    simple_display: bool,
    sound: bool,
    animation: Speed,
    thinking_seconds: u64,
    pub names: [String; 2],
}

impl Stored for Settings {
    const KEY: &str = "settings";
    const FORMAT: u32 = 1;
}

impl Settings {
    pub(crate) fn of(model: &Model) -> Self {
        let Preferences { orientation, simple_display, feel, .. } = *model.preferences();
        let (thinking_seconds, names) = (feel.thinking_time.as_secs(), model.games().names().clone());
        Self { orientation, simple_display, sound: feel.has_sound, animation: feel.speed, thinking_seconds, names }
    }

    pub(crate) fn preferences(&self) -> Preferences {
        let thinking_time = Duration::from_secs(self.thinking_seconds.max(1)).min(MAX_THINKING_TIME);
        let feel = Feel { has_sound: self.sound, speed: self.animation, thinking_time };
        Preferences {
            orientation: self.orientation,
            simple_display: self.simple_display,
            feel,
            ..Preferences::default()
        }
    }
}

#[test]
fn a_sample_of_each_format_opens_whole() {
    let session =
        sower_model::Session::try_from(StoredSession::read(include_str!("../samples/session-format-2.json")).unwrap())
            .unwrap();
    assert!(session.current.record().to_string().ends_with("1. 3-6 {bold}\n") && session.previous.is_some());
    let settings = Settings::read(include_str!("../samples/settings-format-1.json")).unwrap();
    assert_eq!((settings.preferences().feel.speed, settings.names[0].as_str()), (Speed::Fast, "Léa"));
    assert_eq!(Progress::read(include_str!("../../samples/progress-format-2.json")).unwrap().puzzles.len(), 2);
    assert!(
        Settings::read(&include_str!("../samples/settings-format-1.json").replace("\"format\":1", "\"format\":2"))
            .is_none()
    );
}
