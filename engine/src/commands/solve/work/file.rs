//! A work file: a line with the format's version, and then one fact a line, each behind its CRC-32. Facts are only ever
//! added, and each names its game, so one that is cut short or damaged costs only the work of finding it again, and
//! files can be joined.
//!
//! A line of version 1 names no game, and is about that of the job before it. Such a file goes on in version 2.

use std::fs::{File, TryLockError};
use std::io::{Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Job;
use crate::Failure;
use crate::commands::common::display_name;
use crate::commands::solve::answer::crc32;

const MAGIC: &str = "sower-work ";
const VERSION: u32 = 2;
const MAX_BYTES: u64 = 64 << 20;

/// A `path` is the moves from the job's position, as JSON numbers them. Margins are for the side to move at its end.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Fact {
    /// The question, as a line for `solve -`. A later job replaces an earlier one.
    Job {
        question: String,
        multipv: usize,
        units: u32,
    },
    /// An estimate for each legal move, in hundredths of a stone.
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

/// What a work file held when it was opened.
#[derive(Default)]
pub(super) struct Contents {
    /// Each fact comes with the [`Job::game_name`] of the solve that it belongs to.
    pub(super) facts: Vec<(String, Fact)>,
    /// How many lines are cut short or corrupt.
    pub(super) damaged: usize,
    /// How many facts of version 1 follow no job, and so belong to no known game.
    pub(super) orphans: usize,
}

pub(super) struct WorkFile {
    pub(super) name: String,
    file: File,
    /// What must be written before the next fact: the end of a last line that was cut short, and the version.
    owed: String,
}

impl WorkFile {
    /// Locks the file, so that no other process can use it meanwhile.
    pub(super) fn open(path: &Path, may_create: bool) -> Result<(Self, Contents), Failure> {
        let name = display_name(path);
        let refuse = |cause: &dyn std::fmt::Display| format!("{name}: {cause}");
        let file =
            File::options().read(true).append(true).create(may_create).open(path).map_err(|error| refuse(&error))?;
        if !file.metadata()?.is_file() {
            return Err(refuse(&"a work file must be an ordinary file").into());
        }
        // On a file system that has no locks, the file is used unlocked.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(refuse(&"another process is using this work file").into());
        }
        let mut bytes = Vec::new();
        (&file).take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| refuse(&error))?;
        let text = String::from_utf8_lossy(&bytes);
        // Each of the files that were joined may have begun with a byte-order mark.
        let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim()).filter(|line| !line.is_empty());
        let versions: Vec<_> = lines.clone().filter_map(|line| line.strip_prefix(MAGIC)?.parse::<u32>().ok()).collect();
        if lines.clone().next().is_some_and(|first| !first.starts_with(MAGIC)) {
            return Err(refuse(&"this is not a work file of Sower's, and is left as it is").into());
        } else if bytes.len() as u64 > MAX_BYTES {
            return Err(refuse(&"a work file has at most 64 MiB").into());
        } else if versions.iter().any(|&version| version > VERSION) {
            return Err(refuse(&format_args!("this release reads work files up to version {VERSION}")).into());
        }
        let mut owed = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" }.to_owned();
        if versions.last() != Some(&VERSION) {
            owed = format!("{owed}{MAGIC}{VERSION}\n");
        }
        Ok((Self { name, file, owed }, Contents::read(lines)))
    }

    pub(super) fn append(&mut self, game: &str, fact: &Fact) -> Result<(), Failure> {
        let text = format!("{game} {}", serde_json::to_string(fact)?);
        let line = format!("{}{} {text}\n", std::mem::take(&mut self.owed), crc32(&text));
        Ok(self.file.write_all(line.as_bytes()).map_err(|error| format!("cannot write {}: {error}", self.name))?)
    }

    /// Makes what has been appended survive a loss of power too.
    pub(super) fn sync(&self) -> Result<(), Failure> {
        Ok(self.file.sync_data().map_err(|error| format!("cannot write {}: {error}", self.name))?)
    }
}

impl Contents {
    fn read<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let (mut contents, mut unnamed_game) = (Self::default(), None);
        for line in lines {
            let Some((game, fact)) = read_fact(line) else {
                // This line may begin another file or be a damaged job, so the facts after it may be about another
                // game.
                unnamed_game.take_if(|_| line.contains(MAGIC) || line.contains("question"));
                contents.damaged += usize::from(!line.starts_with(MAGIC));
                continue;
            };
            if let (None, Some(job)) = (game, Job::read(&fact)) {
                unnamed_game = Some(job.game_name());
            }
            match game.map(str::to_owned).or_else(|| unnamed_game.clone()) {
                Some(game) => contents.facts.push((game, fact)),
                None => contents.orphans += 1,
            }
        }
        contents
    }
}

/// The game that the line names, if it does, and its fact.
fn read_fact(line: &str) -> Option<(Option<&str>, Fact)> {
    let (_, text) = line.split_once(' ').filter(|&(check, text)| check == crc32(text))?;
    let (game, json) = text.split_at(text.find('{')?);
    Some((Some(game.trim()).filter(|game| !game.is_empty()), serde_json::from_str(json).ok()?))
}
