use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use sower_rules::{Rules, Variant};

use crate::{MAX_RECORD_BYTES, ReadError, Record, SaveError, read};

impl Record {
    /// With no `Variant` tag, a file named `.ogn` is Oware and any other is Kalah.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::read(File::open(path)?, if is_ogn(path) { Variant::Oware.rules() } else { Rules::default() })
    }

    /// Reads text in any usual encoding, and no more of it than the limit. `rules` hold unless tags name others.
    pub fn read(input: impl Read, rules: Rules) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        input.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_RECORD_BYTES {
            return Err(ReadError::TooLarge);
        }
        read::parse(&read::decode(&bytes)?, rules)
    }

    /// Replaces the file in one step, so that a crash or a full disk leaves the old one whole.
    pub fn save(&self, path: &Path) -> Result<(), SaveError> {
        if is_ogn(path) && self.extension() != "ogn" {
            return Err(SaveError::KalahAsOgn);
        }
        // A link stays a link, and its target is what is replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Made as any new file is, and not as privately as a temporary one.
        let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        if let Ok(old) = fs::metadata(&path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(self.to_string().as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map_err(|failed| failed.error)?;
        Ok(())
    }
}

fn is_ogn(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ogn"))
}
