//! A layer's file is its memory, with a header in the room left for one. Numbers are little-endian.
//!
//! ```text
//!        format 2                                      format 1, which is still read
//!   0    "SOWERTAB"
//!   8    the format, 4 bytes
//!   12   stones, 1 if cached or else 0, two zeros      width, the capture rule as s, o or e, stones, zero
//!   16   CRC-32 of all that follows the header
//!   20   the ruleset's id, and zeros up to 64          zeros up to 64
//! ```

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use sower_rules::{Capture, Rules};

use crate::layer::Layer;
use crate::layout::{HEADER_BYTES, Layout};
use crate::mapped_file::MappedFile;
use sower_board::Ruleset;
use sower_platform::{Mmap, MmapMut, memory};

const MAGIC: &[u8; 8] = b"SOWERTAB";
const VERSION: u32 = 2;
/// Checked between chances to cancel.
const CHUNK_BYTES: usize = 1 << 18;

/// Why a file can't be trusted.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a table file")]
    Foreign,
    #[error("it has format version {0}, and this program reads up to version {VERSION}")]
    Version(u32),
    #[error("its header is for another table than its name says")]
    Mislabelled,
    #[error("it has {found} bytes instead of {wanted}")]
    Length { found: u64, wanted: usize },
    #[error("its checksum does not match")]
    Checksum,
}

/// Whose a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// It was asked for, or is of format 1, which doesn't say. It is never removed to make room.
    User,
    /// The engine built it unasked.
    Cache,
}

fn header(version: u32, labels: [u8; 4], checksum: u32, id: &str) -> Vec<u8> {
    let mut header = [&MAGIC[..], &version.to_le_bytes(), &labels, &checksum.to_le_bytes(), id.as_bytes()].concat();
    header.resize(HEADER_BYTES, 0);
    header
}

fn current_header(ruleset: Ruleset, stones: usize, owner: Owner, checksum: u32) -> Vec<u8> {
    header(VERSION, [stones as u8, u8::from(owner == Owner::Cache), 0, 0], checksum, &ruleset.id())
}

fn first_format_header(ruleset: Ruleset, stones: usize, checksum: u32) -> Option<Vec<u8>> {
    let codes = [(Capture::Standard, b's'), (Capture::Opposite, b'o'), (Capture::Empty, b'e')];
    let (_, code) = codes.into_iter().find(|&(capture, _)| Rules::kalah(capture) == ruleset.rules())?;
    Some(header(1, [ruleset.width() as u8, code, stones as u8, 0], checksum, ""))
}

pub(crate) fn write(layer: &Layer, owner: Owner, file: &mut impl Write) -> io::Result<()> {
    let body = &layer.bytes[HEADER_BYTES..];
    file.write_all(&current_header(layer.ruleset, layer.layout.stones, owner, crc32fast::hash(body)))?;
    file.write_all(body)
}

/// A file whose header has been checked.
pub(crate) struct OpenFile {
    pub(crate) owner: Owner,
    path: PathBuf,
    file: File,
    ruleset: Ruleset,
    layout: Layout,
    checksum: u32,
}

impl OpenFile {
    pub(crate) fn new(path: &Path, ruleset: Ruleset, stones: usize) -> Result<Self, Damage> {
        // Opening a pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(Damage::Foreign);
        }
        let (file, mut found) = (File::open(path)?, Vec::new());
        (&file).take(HEADER_BYTES as u64).read_to_end(&mut found)?;
        if found.len() < HEADER_BYTES || !found.starts_with(MAGIC) {
            return Err(Damage::Foreign);
        }
        let word = |at: usize| u32::from_le_bytes([found[at], found[at + 1], found[at + 2], found[at + 3]]);
        let checksum = word(16);
        let owner = match word(8) {
            1 => (first_format_header(ruleset, stones, checksum).as_ref() == Some(&found)).then_some(Owner::User),
            VERSION => [Owner::User, Owner::Cache]
                .into_iter()
                .find(|&owner| current_header(ruleset, stones, owner, checksum) == found),
            version => return Err(Damage::Version(version)),
        };
        let (owner, layout) = (owner.ok_or(Damage::Mislabelled)?, Layout::new(ruleset, stones));
        Ok(Self { owner, path: path.to_owned(), file, ruleset, layout, checksum })
    }

    /// Copies it into memory, where nothing that is done to the file can reach it.
    pub(crate) fn copy(self) -> Result<Reading, Damage> {
        self.check_length(self.file.metadata()?.len())?;
        Ok(Reading::new(Contents::Copied(memory::allocate(self.layout.bytes)?), self))
    }

    pub(crate) fn map(self) -> Result<Reading, Damage> {
        let (bytes, mapped) = MappedFile::new(&self.path, self.file.try_clone()?)?;
        self.check_length(bytes.len() as u64)?;
        Ok(Reading::new(Contents::Mapped(bytes, Box::new(mapped)), self))
    }

    fn check_length(&self, found: u64) -> Result<(), Damage> {
        let wanted = self.layout.bytes;
        if found == wanted as u64 { Ok(()) } else { Err(Damage::Length { found, wanted }) }
    }
}

/// A file on its way in. All of it is checked, since one wrong bit could spoil a proof.
pub(crate) struct Reading {
    file: OpenFile,
    contents: Contents,
    hasher: crc32fast::Hasher,
    done: usize,
}

enum Contents {
    Copied(MmapMut),
    Mapped(Mmap, Box<MappedFile>),
}

impl Reading {
    fn new(contents: Contents, file: OpenFile) -> Self {
        Self { file, contents, hasher: crc32fast::Hasher::new(), done: HEADER_BYTES }
    }

    pub(crate) fn stones(&self) -> usize {
        self.file.layout.stones
    }

    /// Reads on until `carry_on` breaks it off, and says whether it got to the end.
    pub(crate) fn go_on(&mut self, carry_on: &mut dyn FnMut() -> bool) -> io::Result<bool> {
        let end = self.file.layout.bytes;
        while self.done < end && carry_on() {
            let chunk = self.done..end.min(self.done + CHUNK_BYTES);
            self.done = chunk.end;
            match &mut self.contents {
                Contents::Copied(bytes) => {
                    self.file.file.read_exact(&mut bytes[chunk.clone()])?;
                    self.hasher.update(&bytes[chunk]);
                }
                Contents::Mapped(bytes, _) => self.hasher.update(&bytes[chunk]),
            }
        }
        Ok(self.done == end)
    }

    pub(crate) fn finish(mut self) -> Result<Layer, Damage> {
        self.go_on(&mut || true)?;
        let OpenFile { ruleset, layout, checksum, .. } = self.file;
        if self.hasher.finalize() != checksum {
            return Err(Damage::Checksum);
        }
        Ok(match self.contents {
            Contents::Copied(bytes) => Layer { ruleset, layout, file: None, bytes: bytes.make_read_only()? },
            Contents::Mapped(bytes, mapped) => Layer { ruleset, layout, file: Some(*mapped), bytes },
        })
    }
}
