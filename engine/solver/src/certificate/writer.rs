//! The bytes of a certificate, and the lemmas that it has so far.

use std::collections::HashMap;
use std::io::{self, Write};

use sower_rules::{Margin, PieStage, Position, Side};

use crate::transposition::Key;

const MAGIC: &str = "Sower proof 1";
pub(crate) const STOP: u8 = b'.';
pub(crate) const ALL: u8 = b'*';
const CITE: u8 = b'@';

/// A claim about a position with empty stores and South to move, which later scripts may cite.
#[derive(Clone, Copy)]
pub(crate) struct Lemma {
    number: u32,
    /// The bound that it puts on the mover's share.
    pub(crate) share: u8,
}

impl Lemma {
    pub(crate) fn cite(self, script: &mut Vec<u8>) {
        script.push(CITE);
        script.extend(self.number.to_le_bytes());
    }
}

pub(crate) struct Writer<'a> {
    out: &'a mut dyn Write,
    /// What is written but not yet passed on. The checksum is far quicker in long runs.
    pending: Vec<u8>,
    checksum: crc32fast::Hasher,
    bytes: u64,
    count: u32,
    /// The newest for each position: South's, and North's.
    lemmas: [HashMap<Key, Lemma>; 2],
}

impl<'a> Writer<'a> {
    pub(crate) fn new(out: &'a mut dyn Write, position: &Position, reach: usize) -> io::Result<Self> {
        let (rules, mut pending) = (position.rules(), Vec::new());
        let pie = match position.pie_stage() {
            PieStage::Cutting => "first",
            PieStage::Choosing => "swap",
            PieStage::Over => "none",
        };
        writeln!(pending, "{MAGIC}\n{} {} {} {} {pie}", rules.variant(), rules.capture, rules.leftovers, rules.ending)?;
        let pits = Side::BOTH.iter().flat_map(|&side| position.row(side)).copied();
        pits.chain(Side::BOTH.map(|side| position.store(side))).try_for_each(|count| write!(pending, "{count}-"))?;
        writeln!(pending, "{}\n{reach}", ["S", "N"][position.side().index()])?;
        Ok(Self { out, pending, checksum: crc32fast::Hasher::new(), bytes: 0, count: 0, lemmas: Default::default() })
    }

    pub(crate) fn lemma(&self, key: Key, side: Side) -> Option<Lemma> {
        self.lemmas[side.index()].get(&key).copied()
    }

    /// `pits` are the mover's and then the waiter's, and `share` is `bound` as the solver counts it.
    pub(crate) fn add_lemma(
        &mut self,
        key: Key,
        pits: impl Iterator<Item = u8>,
        (side, bound, share): (Side, Margin, u8),
        script: &[u8],
    ) -> io::Result<Lemma> {
        let lemma = Lemma { number: self.count, share };
        self.count = self.count.checked_add(1).ok_or(io::ErrorKind::FileTooLarge)?;
        if key != Key::NONE {
            self.lemmas[side.index()].insert(key, lemma);
        }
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
