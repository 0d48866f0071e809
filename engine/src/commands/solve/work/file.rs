//! A work file: a line with the format's version, and then one fact a line, each behind its CRC-32. Facts are only ever
//! added, and each is true by itself, so one that is cut short or damaged costs only the work of finding it again.

use std::fs::{File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sower_protocol::OneLine;

use crate::Failure;

const MAGIC: &str = "sower-work ";
const VERSION: &str = "1";
const MAX_BYTES: u64 = 64 << 20;

/// A `path` is the moves from the job's position, as JSON numbers them. Margins are for the side to move at its end.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Fact {
    /// What is asked, as a line for `solve -`. A later job replaces an earlier one, and has the same game.
    Job {
        question: String,
        multipv: usize,
        units: u32,
    },
    /// One for each legal move, in hundredths of a stone.
    Estimates {
        path: Vec<usize>,
        centistones: Vec<i32>,
        nodes: u64,
    },
    Proven {
        path: Vec<usize>,
        bounds: [i16; 2],
        too_big: bool,
        nodes: u64,
    },
}

pub(super) struct WorkFile {
    path: PathBuf,
    file: File,
    /// What must be written before the next fact: the first line, or the end of a last line that was cut short.
    owed: String,
}

impl WorkFile {
    /// Gives the facts that are whole, and the number of lines that are not. No other process can open it meanwhile.
    pub(super) fn open(path: &Path, may_create: bool) -> Result<(Self, Vec<Fact>, usize), Failure> {
        let refuse = |cause: &dyn std::fmt::Display| format!("{}: {cause}", OneLine(&path.to_string_lossy()));
        let file =
            File::options().read(true).append(true).create(may_create).open(path).map_err(|error| refuse(&error))?;
        if !file.metadata()?.is_file() {
            return Err(refuse(&"a work file must be an ordinary file").into());
        }
        // Some file systems have no locks, and there it is used without.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(refuse(&"another process is using this work file").into());
        }
        let mut bytes = Vec::new();
        (&file).take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| refuse(&error))?;
        let text = String::from_utf8_lossy(&bytes);
        let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty());
        let owed = match lines.next().map(|first| first.strip_prefix(MAGIC)) {
            None => format!("{MAGIC}{VERSION}\n"),
            Some(None) => return Err(refuse(&"this is not a work file of Sower's, and is left as it is").into()),
            Some(_) if bytes.len() as u64 > MAX_BYTES => return Err(refuse(&"a work file has at most 64 MiB").into()),
            Some(Some(VERSION)) => if text.ends_with('\n') { "" } else { "\n" }.to_owned(),
            Some(Some(_)) => {
                return Err(refuse(&format_args!("this release reads only version {VERSION} of work files")).into());
            }
        };
        let facts: Vec<_> = lines.clone().filter_map(read_fact).collect();
        let damaged = lines.count() - facts.len();
        Ok((Self { path: path.to_owned(), file, owed }, facts, damaged))
    }

    pub(super) fn name(&self) -> String {
        OneLine(&self.path.to_string_lossy()).to_string()
    }

    pub(super) fn append(&mut self, fact: &Fact) -> Result<(), Failure> {
        let json = serde_json::to_string(fact)?;
        let line = format!("{}{} {json}\n", std::mem::take(&mut self.owed), check_of(&json));
        Ok(self.file.write_all(line.as_bytes()).map_err(|error| format!("cannot write {}: {error}", self.name()))?)
    }

    /// Makes what has been appended survive a loss of power too.
    pub(super) fn sync(&self) -> Result<(), Failure> {
        Ok(self.file.sync_data().map_err(|error| format!("cannot write {}: {error}", self.name()))?)
    }
}

fn read_fact(line: &str) -> Option<Fact> {
    let (_, json) = line.split_once(' ').filter(|&(check, json)| check == check_of(json))?;
    serde_json::from_str(json).ok()
}

pub(super) fn check_of(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}
