//! What is kept between launches: the games, the settings, the progress, and an autosave for each open window.
//!
//! The games are in `sower_library`. The rest are JSON with a `format` number. A file is replaced in one step. One that can't be understood is renamed and
//! never overwritten, and one from a later version of Sower is left where it is.

mod autosave;
mod key;
mod lister;
mod migration;
mod progress;
mod settings;
mod store;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sower_model::words::labels;
use sower_text::OneLine;

pub(crate) use self::autosave::Autosave;
pub(crate) use self::key::device_key;
pub(crate) use self::lister::{Look, spawn_lister};
pub(crate) use self::progress::ProgressFile;
pub(crate) use self::settings::{Settings, SettingsFile, WindowSize};
pub(crate) use self::store::{Job, Store};
use crate::worker::Worker;

/// Of the settings and the progress. Each entry that format 2 added has a default that means what format 1 meant.
const FORMAT: u32 = 2;
/// Room for a game and the 30 that earlier formats set aside, each with a record of the greatest size.
const MAX_FILE_BYTES: u64 = 128 << 20;
const MAX_CAUSE_CHARS: usize = 160;
/// Some editors put this first.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Debug, thiserror::Error)]
enum LoadError {
    #[error("there is none")]
    Absent,
    #[error("{}", labels::from_later_version())]
    Newer,
    #[error("{0}")]
    Damaged(String),
}

fn damaged(cause: impl std::fmt::Display) -> LoadError {
    LoadError::Damaged(cause.to_string())
}

fn load<T: DeserializeOwned>(path: &Path, newest_format: u32) -> Result<T, LoadError> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
    let json = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
    match read {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            Err(LoadError::Absent)
        }
        Err(error) => Err(damaged(error)),
        Ok(_) if serde_json::from_slice::<Version>(json).map_err(damaged)?.format > newest_format => {
            Err(LoadError::Newer)
        }
        Ok(_) => serde_json::from_slice(json).map_err(damaged),
    }
}

fn store(path: &Path, format: u32, content: impl Serialize) -> io::Result<()> {
    sower_files::create_private(sower_files::folder_of(path))?;
    sower_files::write(path, serde_json::to_vec_pretty(&Versioned { format, content })?)
}

/// Starts a thread that writes the latest of the values that it is sent. A disk that is full stays full, so `complain`
/// is called only for the first failure in a row.
pub(crate) fn spawn_writer<T: Send + 'static>(
    mut write: impl FnMut(&T) -> io::Result<()> + Send + 'static,
    complain: impl Fn(io::Error) + Send + 'static,
) -> Worker<T> {
    Worker::spawn(move |values| {
        let mut unsaved = None;
        while let Ok(next) = values.recv() {
            let latest = values.try_iter().last().unwrap_or(next);
            let was_failing = unsaved.take().is_some();
            if let Err(error) = write(&latest) {
                unsaved = Some(latest);
                if !was_failing {
                    complain(error);
                }
            }
        }
        if let Some(Err(error)) = unsaved.as_ref().map(write) {
            log::warn!("the last try at saving failed too: {error}");
        }
    })
}

/// Gives a damaged file a name that is not in use, and returns what to tell the player.
fn set_aside(path: &Path, cause: &str) -> String {
    let mut names = (1..=u32::MAX).map(|number| path.with_extension(format!("damaged-{number}")));
    let aside = names.find(|name| !name.exists()).filter(|aside| fs::rename(path, aside).is_ok());
    // The cause may quote the file, at any length.
    let news = labels::file_is_damaged(
        path.file_name().unwrap_or_default().to_string_lossy(),
        format!("{:.MAX_CAUSE_CHARS$}", OneLine(cause.trim_end_matches('.'))),
        aside.as_deref().unwrap_or(path).to_string_lossy(),
    );
    log::warn!("{news}");
    news
}
