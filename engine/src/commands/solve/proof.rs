//! `--proof`: the certificate of an answer. It replaces only a certificate, and never one that says more.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use sower_board::Ruleset;
use sower_files::{Draft, folder_of, remove_abandoned_drafts};
use sower_rules::{Bounds, Goal, Margin, Position};
use sower_solver::{StoredProof, certificate_reach};
use sower_tablebase::tablebase_bytes;

use super::answer::{SolveReport, trivial_bounds};
use super::question::Question;
use super::worker::Worker;
use crate::Failure;
use crate::commands::common::{display_name, size};
use crate::commands::machine::{OVERHEAD, spare_memory};

/// The part of `--memory` that a certificate's lemmas get, before the rest is shared.
const LEMMA_PERCENT: u64 = 20;

pub(super) struct ProofFile {
    path: PathBuf,
    name: String,
    /// The biggest tablebase that the certificate can use. If the search used more, part of it would have to be redone.
    pub(super) table_bytes: u64,
    /// The memory that is set aside for writing it.
    pub(super) lemma_bytes: u64,
}

impl ProofFile {
    /// This is called before the search, so that any failure that can be foreseen costs no time.
    pub(super) fn open(path: &Path, position: &Position, memory: Option<u64>) -> Result<Self, Failure> {
        let ruleset = Ruleset::of(position).ok_or(
            "--proof is for Kalah, Avalanche and Mangala with up to 255 stones in play, or 127 if the leftovers go to nobody",
        )?;
        let name = display_name(path);
        remove_abandoned_drafts(folder_of(path));
        // This only tests that the file can be written. A pipe is not tested, since closing it would end its reader.
        if path.is_file() || path.is_dir() || !path.exists() {
            Draft::new(path).map_err(|error| format!("cannot write {name}: {error}"))?;
        }
        let table_bytes = tablebase_bytes(ruleset, certificate_reach(ruleset, position.stones_in_play().into()));
        let lemma_bytes = (memory.unwrap_or_else(spare_memory) - OVERHEAD.0) / 100 * LEMMA_PERCENT;
        let file = Self { path: path.to_owned(), name, table_bytes, lemma_bytes };
        file.stored(position).map(|_| file)
    }

    pub(super) fn write(self, answer: &SolveReport, worker: &mut Worker) -> Result<(), Failure> {
        let (name, position, mut bounds) = (self.name.clone(), answer.position(), answer.bounds());
        let is_answered = answer.question.goal.is_settled(bounds);
        if is_answered && is_trivial(position, bounds) {
            // The stores alone answer the question, and `verify` refuses such a proof. A bound one stone higher is
            // quick to settle.
            let goal = Goal::Target(bounds.lower + Margin(1));
            bounds = worker.solve(Question { goal, ..answer.question.clone() }, 1, None, &mut |_| {}).bounds();
        }
        let refuse = |cause: &str| Err(format!("{cause}, so no proof is written to {name}").into());
        if worker.is_interrupted() {
            return refuse("the search was interrupted");
        } else if is_trivial(position, bounds) {
            return refuse("the time ran out before anything was proven");
        }
        match self.stored(position)? {
            StoredProof::Claims(old) if !bounds.are_within(old) => {
                let held = format!("from {} to {}", old.lower, old.upper);
                if !answer.question.goal.is_settled(old) {
                    return refuse(&format!("the file proves a value {held}, which this proof does not"));
                }
                writeln!(io::stderr(), "Kept {name}, which answers this already: it proves a value {held}.")?;
                return Ok(());
            }
            StoredProof::OfAnotherPosition if !is_answered => {
                return refuse("the time ran out before the answer, and the file proves another position");
            }
            _ => {}
        }
        let unwritten = |error: &dyn std::fmt::Display| format!("cannot write {name}, which is as it was: {error}");
        let mut draft = Draft::new(&self.path).map_err(|error| unwritten(&error))?;
        let lemma_bytes = usize::try_from(self.lemma_bytes).unwrap_or(usize::MAX);
        let bytes = worker.certify(position, bounds, lemma_bytes, &mut draft).map_err(|error| unwritten(&error))?;
        draft.commit().map_err(|error| unwritten(&error))?;
        Ok(writeln!(io::stderr(), "Wrote a proof of {} to {name}. 'sower-engine verify' checks it.", size(bytes))?)
    }

    /// Reads what the file proves now, and fails if it is some other kind of file.
    fn stored(&self, position: &Position) -> Result<StoredProof, Failure> {
        let read = || StoredProof::read(BufReader::new(File::open(&self.path)?), position);
        match if self.path.is_file() { read() } else { Ok(StoredProof::Worthless) } {
            Ok(StoredProof::Foreign) => {
                Err(format!("{} is no proof that this release can read, and is left as it is", self.name).into())
            }
            stored => Ok(stored.map_err(|error| format!("cannot read {}: {error}", self.name))?),
        }
    }
}

/// Whether `bounds` leave the outcome open, and are no more than a look at the stores gives.
pub(in crate::commands) fn is_trivial(position: &Position, bounds: Bounds) -> bool {
    trivial_bounds(position).are_within(bounds) && !Goal::Outcome.is_settled(bounds)
}
