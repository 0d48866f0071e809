//! `solve - --checkpoint`: a journal of the answers so far. An answer is found by its question, so the batch may be
//! edited or reordered between runs.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Answer;
use crate::Failure;
use crate::commands::common::{count, note};
use crate::commands::solve::journal::{Format, Journal, Line};

const FORMAT: Format = Format { noun: "batch checkpoint", magic: "sower-batch ", version: 1, max_mebibytes: 1 << 20 };

/// All that decides what is printed for a line of the batch.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Asked {
    /// As a line for `solve -`.
    pub(super) question: String,
    pub(super) multipv: usize,
    pub(super) json: bool,
    pub(super) ownbook: bool,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    asked: Asked,
    /// The milliseconds that the search was allowed.
    movetime: Option<u64>,
    answer: Answer,
}

pub(super) struct Checkpoint {
    journal: Mutex<Journal>,
    /// For each entry of earlier runs, in order: a hash of what was asked, and where its line begins.
    index: Vec<(u32, u64)>,
    movetime: Option<u64>,
}

impl Checkpoint {
    pub(super) fn open(path: &Path, movetime: Option<Duration>) -> Result<Self, Failure> {
        let (mut index, mut damaged) = (Vec::new(), 0);
        let journal = Journal::open(path, &FORMAT, true, |line| match line {
            Line::Entry(text, start) => match serde_json::from_str(text) {
                Ok(Entry { asked, .. }) => index.push((asked.hash(), start)),
                Err(_) => damaged += 1,
            },
            Line::Header => {}
            Line::Damaged(_) => damaged += 1,
        })?;
        if damaged > 0 {
            note(&format!(
                "{}: passed over {}, whose work will be done again",
                journal.name,
                count(damaged, "damaged line")
            ));
        }
        index.sort_unstable();
        Ok(Self { journal: Mutex::new(journal), index, movetime: movetime.map(|time| time.as_millis() as u64) })
    }

    /// An answer that is not proven serves only if it had as much time as this run would give it.
    pub(super) fn recall(&self, asked: &Asked) -> Option<Answer> {
        let hash = asked.hash();
        let alike = self.index[self.index.partition_point(|&(other, _)| other < hash)..].iter();
        let starts: Vec<_> = alike.take_while(|&&(other, _)| other == hash).collect();
        let had_time = |entry: &Entry| entry.movetime.unwrap_or(u64::MAX) >= self.movetime.unwrap_or(u64::MAX);
        let mut entries =
            starts.iter().rev().filter_map(|&&(_, start)| serde_json::from_str(&self.journal().entry_at(start)?).ok());
        let entry = entries.find(|entry: &Entry| entry.asked == *asked && (entry.answer.is_proven || had_time(entry)));
        entry.map(|entry| entry.answer)
    }

    pub(super) fn keep(&self, asked: Asked, answer: Answer) -> Result<(), Failure> {
        self.journal().append(&serde_json::to_string(&Entry { asked, movetime: self.movetime, answer })?)
    }

    pub(super) fn sync(&self) -> Result<(), Failure> {
        self.journal().sync()
    }

    fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Asked {
    fn hash(&self) -> u32 {
        crc32fast::hash(self.question.as_bytes())
    }
}
