use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::message::quoted;

pub(crate) const VARIABLE: &str = "KGP_TOKEN";
const MAX_BYTES: usize = 4096;

/// The secret by which a server knows an agent again. It has no `Debug` or `Display`, so that it can't slip into a log.
pub(crate) struct Secret(String);

#[derive(Debug, thiserror::Error)]
pub(crate) enum TokenError {
    #[error("cannot read the token from {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("the token is empty")]
    Empty,
    #[error("the token is longer than {MAX_BYTES} bytes")]
    Long,
    #[error("the token must be one line of UTF-8 text")]
    NotText,
    #[error("no token was given, and the system has no random numbers to make one from: {0}")]
    NoRandomness(getrandom::Error),
}

impl Secret {
    /// Takes the token from `file` if one is named, or else from the environment, or else makes a random one.
    pub(crate) fn find(file: Option<&Path>) -> Result<Self, TokenError> {
        let bytes = match file {
            Some(path) => Some(read(path).map_err(|error| TokenError::Unreadable(path.to_owned(), error))?),
            None => std::env::var_os(VARIABLE).filter(|value| !value.is_empty()).map(OsString::into_encoded_bytes),
        };
        bytes.map_or_else(Self::random, Self::new)
    }

    /// Without a token, the reference server identifies an agent by its name, and it never pairs two with the same
    /// identity.
    fn random() -> Result<Self, TokenError> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(TokenError::NoRandomness)?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    fn new(bytes: Vec<u8>) -> Result<Self, TokenError> {
        if bytes.len() > MAX_BYTES {
            return Err(TokenError::Long);
        }
        let text = String::from_utf8(bytes).map_err(|_| TokenError::NotText)?;
        match text.trim_start_matches('\u{feff}').trim() {
            "" => Err(TokenError::Empty),
            token if token.contains(char::is_control) => Err(TokenError::NotText),
            token => Ok(Self(token.to_owned())),
        }
    }

    pub(crate) fn reveal(&self) -> &str {
        &self.0
    }

    /// Hides the token in `text`, since a server may repeat it.
    pub(crate) fn hide_in(&self, text: &str) -> String {
        text.replace(&quoted(&self.0), "[token]").replace(&self.0, "[token]")
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
