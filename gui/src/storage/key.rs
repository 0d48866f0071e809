//! This device's key, from which its secret for each server is derived. Losing it loses the seats of its live games.

use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sower_model::words::labels;
use sower_remote::Secret;

use super::{LoadError, Versioned, load};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct StoredKey {
    key: Secret,
}

/// It is made when it is first needed, and only its owner may read it.
pub(crate) fn device_key(folder: &Path) -> io::Result<Secret> {
    let path = folder.join("key.json");
    if !path.exists() {
        let mut key = Secret([0; 16]);
        getrandom::fill(&mut key.0).map_err(|cause| io::Error::other(cause.to_string()))?;
        sower_files::create_private(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&serde_json::to_vec(&Versioned { format: FORMAT, content: StoredKey { key } })?)?;
        draft.as_file().sync_all()?;
        // If another window has been quicker, its key is the one.
        let _ = draft.persist_noclobber(&path);
    }
    match load(&path, FORMAT) {
        Ok(StoredKey { key }) => Ok(key),
        // The cause might quote the key.
        Err(LoadError::Damaged(_)) => Err(io::Error::other(labels::key_is_damaged(path.to_string_lossy()))),
        Err(error) => Err(io::Error::other(error)),
    }
}

#[test]
fn the_key_is_made_once_and_a_sample_of_its_format_is_read() {
    use std::os::unix::fs::PermissionsExt;

    let (folder, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (key, path) = (device_key(folder.path()).unwrap(), folder.path().join("key.json"));
    assert!(key == device_key(folder.path()).unwrap() && key != device_key(other.path()).unwrap());
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0);
    std::fs::write(&path, r#"{"format":1,"key":"07070707070707070707070707070707"}"#).unwrap();
    assert_eq!(device_key(folder.path()).unwrap(), Secret([7; 16]));
    std::fs::write(&path, r#"{"format":1,"key":"0707"#).unwrap();
    assert!(device_key(folder.path()).is_err() && path.metadata().unwrap().len() < 30);
}
