//! A work file: a journal of facts, each of which names its game.
//!
//! A line of version 1 names no game, and is about that of the job before it. Such a file goes on in version 2.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Job;
use crate::Failure;
use crate::commands::solve::journal::{Format, Journal, Line};

const FORMAT: Format = Format { noun: "work file", magic: "sower-work ", version: 2, max_mebibytes: 64 };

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

pub(super) fn open(path: &Path, may_create: bool) -> Result<(Journal, Contents), Failure> {
    let (mut contents, mut unnamed_game) = (Contents::default(), None);
    let journal = Journal::open(path, &FORMAT, may_create, |line| {
        let (text, fact) = match line {
            Line::Header => return unnamed_game = None,
            Line::Entry(entry, _) => (entry, read_fact(entry)),
            Line::Damaged(text) => (text, None),
        };
        let Some((game, fact)) = fact else {
            // This line may begin another file or be a damaged job, so the facts after it may be about another game.
            unnamed_game.take_if(|_| text.contains(FORMAT.magic) || text.contains("question"));
            return contents.damaged += 1;
        };
        if let (None, Some(job)) = (game, Job::read(&fact)) {
            unnamed_game = Some(job.game_name());
        }
        match game.map(str::to_owned).or_else(|| unnamed_game.clone()) {
            Some(game) => contents.facts.push((game, fact)),
            None => contents.orphans += 1,
        }
    })?;
    Ok((journal, contents))
}

impl Fact {
    /// Its line in the work file, as a fact about `game`.
    pub(super) fn entry(&self, game: &str) -> serde_json::Result<String> {
        Ok(format!("{game} {}", serde_json::to_string(self)?))
    }
}

/// The game that the entry names, if it does, and its fact.
fn read_fact(entry: &str) -> Option<(Option<&str>, Fact)> {
    let (game, json) = entry.split_at(entry.find('{')?);
    Some((Some(game.trim()).filter(|game| !game.is_empty()), serde_json::from_str(json).ok()?))
}
