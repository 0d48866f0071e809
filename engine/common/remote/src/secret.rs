use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// 128 bits that must reach no link, log or other player. It prints nothing of itself, even for debugging.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(#[serde(with = "hex")] pub [u8; 16]);

impl Secret {
    /// Another secret, from which this one can't be worked out. A device has one random key, and shows each server only
    /// what is derived for that server's address, so no server can take the player's seat on another.
    pub fn derive(self, purpose: &str) -> Self {
        let digest = Sha256::new().chain_update(self.0).chain_update(purpose).finalize();
        Self(std::array::from_fn(|index| digest[index]))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

#[test]
fn a_derived_secret_never_changes_since_seats_depend_on_it() {
    let secret = Secret(std::array::from_fn(|index| index as u8)).derive("https://example.org/");
    assert_eq!(hex::encode(secret.0), "76943cd5dbadc28106241047e77445f7");
    assert_eq!(format!("{secret:?}"), "Secret");
}
