//! A proof as a file that a stranger can check. `docs/proofs.md` describes the format.

mod lemmas;
mod stored;
mod writer;

use std::io;

pub use stored::StoredProof;
pub(crate) use writer::{ALL, CertificateWriter, STOP};

use crate::Stopped;

/// What the format allows.
pub(crate) const MAX_REACH: usize = 127;
pub(crate) const MAX_POSITIONS: u64 = 8_000_000_000;
/// A script's byte for the swap, after those of the pits.
pub(crate) const SWAP: u8 = 17;

#[derive(Debug, thiserror::Error)]
pub enum CertificateError {
    #[error("the solver has not proven this position")]
    Unproven,
    #[error("it was stopped before the proof was written")]
    Stopped,
    #[error(transparent)]
    Unwritable(#[from] io::Error),
}

impl From<Stopped> for CertificateError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
