//! The bytes of a certificate.

use std::io::{self, Write};

use sower_rules::{Fen, Margin, PieStage, Position, Rules, Side};

use super::lemmas::{Lemma, Lemmas};
use crate::transposition::Key;

pub(super) const MAGIC: &str = "Sower proof 1\n";
pub(crate) const STOP: u8 = b'.';
pub(crate) const ALL: u8 = b'*';

/// The first three lines of a certificate: its format, the rules and the position.
pub(super) fn subject(position: &Position) -> String {
    let Rules { variant, capture, leftovers, ending, .. } = position.rules();
    let pie = match position.pie_stage() {
        PieStage::Cutting => "first",
        PieStage::Choosing => "swap",
        PieStage::Over => "none",
    };
    format!("{MAGIC}{variant} {capture} {leftovers} {ending} {pie}\n{}\n", Fen::from(position))
}

pub(crate) struct CertificateWriter<'a> {
    out: &'a mut dyn Write,
    /// What is written but not yet passed on. The checksum is far quicker in long runs.
    pending: Vec<u8>,
    checksum: crc32fast::Hasher,
    bytes: u64,
    count: u32,
    lemmas: Lemmas,
}

impl<'a> CertificateWriter<'a> {
    pub(crate) fn new(out: &'a mut dyn Write, position: &Position, reach: usize, lemma_bytes: usize) -> Self {
        let (pending, lemmas) = (format!("{}{reach}\n", subject(position)).into_bytes(), Lemmas::within(lemma_bytes));
        Self { out, pending, checksum: crc32fast::Hasher::new(), bytes: 0, count: 0, lemmas }
    }

    pub(crate) fn lemma(&self, key: Key, side: Side) -> Option<Lemma> {
        self.lemmas.get(key, side)
    }

    /// The number that the next lemma will have.
    pub(crate) const fn count(&self) -> u32 {
        self.count
    }

    /// `pits` are the mover's and then the opponent's, and `share` is `bound` as the solver counts it. The lemmas from
    /// `first_below` on were written for this one.
    pub(crate) fn add_lemma(
        &mut self,
        key: Key,
        pits: impl Iterator<Item = u8>,
        (side, bound, share): (Side, Margin, u8),
        script: &[u8],
        first_below: u32,
    ) -> io::Result<Lemma> {
        let lemma = Lemma::new(self.count, share, first_below);
        self.count = self.count.checked_add(1).ok_or(io::ErrorKind::FileTooLarge)?;
        self.lemmas.insert(key, side, lemma);
        self.add_claim(b'L', pits, side, bound, script).map(|()| lemma)
    }

    /// Gives the length of the file.
    pub(crate) fn finish(mut self, theorems: &[(Side, Margin, Vec<u8>)]) -> io::Result<u64> {
        for (side, bound, script) in theorems {
            self.add_claim(b'T', std::iter::empty(), *side, *bound, script)?;
        }
        self.pass_on()?;
        self.pending.extend(self.checksum.clone().finalize().to_le_bytes());
        self.pass_on().map(|()| self.bytes)
    }

    fn add_claim(
        &mut self,
        kind: u8,
        pits: impl Iterator<Item = u8>,
        side: Side,
        bound: Margin,
        script: &[u8],
    ) -> io::Result<()> {
        const PENDING_BYTES: usize = 1 << 20;
        self.pending.extend([kind, side.index() as u8]);
        self.pending.extend((bound.0 as i16).to_le_bytes());
        self.pending.extend(pits);
        self.pending.extend((script.len() as u16).to_le_bytes());
        self.pending.extend(script);
        if self.pending.len() < PENDING_BYTES { Ok(()) } else { self.pass_on() }
    }

    fn pass_on(&mut self) -> io::Result<()> {
        self.checksum.update(&self.pending);
        self.out.write_all(&self.pending)?;
        self.bytes += self.pending.len() as u64;
        self.pending.clear();
        Ok(())
    }
}
