//! `--proof`: the certificate of an answer.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use bytesize::ByteSize;
use sower_protocol::OneLine;
use sower_rules::Position;
use sower_solver::Ruleset;

use super::answer::Answer;
use super::worker::Worker;
use crate::Failure;

pub(super) struct ProofFile {
    file: File,
    name: String,
    /// The biggest tablebase that the certificate can lean on. A search with more would be partly done again.
    pub(super) table_bytes: u64,
}

impl ProofFile {
    /// So that any refusal comes before the search. What the file holds is kept until there is a proof to write.
    pub(super) fn open(path: &Path, position: &Position) -> Result<Self, Failure> {
        let ruleset = Ruleset::of(position).ok_or(
            "--proof is for Kalah and Avalanche with up to 255 stones in play, or 127 if the leftovers go to nobody",
        )?;
        let name = OneLine(&path.to_string_lossy()).to_string();
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|error| format!("cannot write {name}: {error}"))?;
        let table_bytes = ruleset.tablebase_bytes(ruleset.certificate_reach(position.stones_in_play().into()));
        Ok(Self { file, name, table_bytes })
    }

    pub(super) fn write(mut self, answer: &Answer, worker: &mut Worker) -> Result<(), Failure> {
        let name = self.name;
        if worker.is_interrupted() {
            return Err(format!("the search was interrupted, so no proof is written to {name}").into());
        }
        // A pipe has no length to set.
        let _ = self.file.set_len(0);
        let bytes = worker.certify(answer, &mut self.file).map_err(|error| format!("{name} is not whole: {error}"))?;
        let size = ByteSize(bytes).display().si();
        Ok(writeln!(io::stderr(), "Wrote a proof of {size} to {name}. 'sower-engine verify' checks it.")?)
    }
}
