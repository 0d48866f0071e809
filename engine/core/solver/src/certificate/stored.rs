//! What a file claims, before a new certificate takes its place. It is read in constant memory, and not verified.

use std::io::{self, BufRead, Read};

use sower_rules::{Bounds, Margin, Position};

use super::writer::{MAGIC, subject};

/// No line of a certificate's heading is longer.
const MAX_LINE_BYTES: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoredProof {
    /// It is empty, or a certificate that is cut short or damaged.
    Worthless,
    /// It is no certificate, or one of a later format.
    Foreign,
    OfAnotherPosition,
    /// For the side to move.
    Claims(Bounds),
}

impl StoredProof {
    pub fn read(file: impl BufRead, position: &Position) -> io::Result<Self> {
        let mut file = Checked { file, checksum: crc32fast::Hasher::new() };
        let mut heading = file.line()?;
        if heading != MAGIC.as_bytes() {
            return Ok(if heading.is_empty() { Self::Worthless } else { Self::Foreign });
        }
        heading.extend([file.line()?, file.line()?].concat());
        if heading != subject(position).as_bytes() {
            return Ok(Self::OfAnotherPosition);
        }
        match file.theorems(2 * position.width()) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(Self::Worthless),
            bounds => Ok(bounds?.map_or(Self::Worthless, Self::Claims)),
        }
    }
}

/// Keeps the checksum of all that has been read.
struct Checked<R> {
    file: R,
    checksum: crc32fast::Hasher,
}

impl<R: BufRead> Checked<R> {
    fn line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        self.file.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
        self.checksum.update(&line);
        Ok(line)
    }

    fn fill(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.file.read_exact(bytes).map(|()| self.checksum.update(bytes))
    }

    /// The bounds of the two theorems, if the checksum after them is right.
    fn theorems(&mut self, pits: usize) -> io::Result<Option<Bounds>> {
        self.line()?;
        let (mut bounds, mut head, mut length, mut skipped) = (Vec::new(), [0; 4], [0; 2], vec![0; 1 << u16::BITS]);
        while bounds.len() < 2 {
            self.fill(&mut head)?;
            match head {
                [b'T', _, low, high] => bounds.push(Margin(i16::from_le_bytes([low, high]).into())),
                _ => self.fill(&mut skipped[..pits])?,
            }
            self.fill(&mut length)?;
            self.fill(&mut skipped[..u16::from_le_bytes(length).into()])?;
        }
        let checksum = self.checksum.clone().finalize().to_le_bytes();
        self.fill(&mut head)?;
        Ok((head == checksum).then_some(Bounds { lower: bounds[0], upper: -bounds[1] }))
    }
}
