//! A layer's file is its memory, with a header in the room left for one.
//!
//! ```text
//!   0   "SOWERTAB"
//!   8   format version, 4 bytes     numbers are little-endian
//!   12  width, the capture rule's initial, stones, zero
//!   16  CRC-32 of all that follows the header, 4 bytes
//!   20  zeros up to 64
//! ```

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::layer::Layer;
use super::layout::{HEADER_BYTES, Layout};
use crate::{Ruleset, memory};

const MAGIC: &[u8; 8] = b"SOWERTAB";
const VERSION: u32 = 1;
/// Checked between chances to cancel.
const CHUNK_BYTES: usize = 1 << 18;

/// Why a file can't be trusted.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a table file")]
    Foreign,
    #[error("it has format version {0}, and this program reads version {VERSION}")]
    Version(u32),
    #[error("its header is for another table than its name says")]
    Mislabelled,
    #[error("it has {found} bytes instead of {wanted}")]
    Length { found: usize, wanted: usize },
    #[error("its checksum does not match")]
    Checksum,
}

fn header(ruleset: Ruleset, stones: usize, checksum: u32) -> Vec<u8> {
    let [width, capture] = ruleset.to_bytes();
    let mut header =
        [&MAGIC[..], &VERSION.to_le_bytes(), &[width, capture, stones as u8, 0], &checksum.to_le_bytes()].concat();
    header.resize(HEADER_BYTES, 0);
    header
}

pub(super) fn write(layer: &Layer, file: &mut impl Write) -> io::Result<()> {
    let body = &layer.bytes[HEADER_BYTES..];
    file.write_all(&header(layer.ruleset, layer.layout.stones, crc32fast::hash(body)))?;
    file.write_all(body)
}

/// Maps a file and checks all of it, since one wrong bit could spoil a proof. `None` if `carry_on` cancels that.
pub(super) fn read(
    path: &Path,
    ruleset: Ruleset,
    stones: usize,
    carry_on: &mut dyn FnMut() -> bool,
) -> Result<Option<Layer>, Damage> {
    // Opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(Damage::Foreign);
    }
    let bytes = memory::map(&File::open(path)?)?;
    let layout = Layout::new(ruleset, stones);
    let Some((found, body)) = bytes.split_first_chunk::<HEADER_BYTES>().filter(|(found, _)| found.starts_with(MAGIC))
    else {
        return Err(Damage::Foreign);
    };
    let word = |at: usize| u32::from_le_bytes([found[at], found[at + 1], found[at + 2], found[at + 3]]);
    let (version, checksum) = (word(8), word(16));
    if version != VERSION {
        return Err(Damage::Version(version));
    }
    if found[..] != header(ruleset, stones, checksum) {
        return Err(Damage::Mislabelled);
    }
    if bytes.len() != layout.bytes {
        return Err(Damage::Length { found: bytes.len(), wanted: layout.bytes });
    }

    let mut hasher = crc32fast::Hasher::new();
    for chunk in body.chunks(CHUNK_BYTES) {
        if !carry_on() {
            return Ok(None);
        }
        hasher.update(chunk);
    }
    if hasher.finalize() != checksum {
        return Err(Damage::Checksum);
    }
    Ok(Some(Layer { ruleset, layout, bytes }))
}
