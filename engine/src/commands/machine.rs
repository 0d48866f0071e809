//! How much of the machine a subcommand uses: every core, and as much memory as the work earns and the machine can spare.

use bytesize::ByteSize;
use clap::Arg;
use sower_board::Ruleset;
use sower_protocol::{Options, Setting};
use sower_rules::Position;
use sower_search::{OutOfMemory, Searcher};
use sower_tablebase::{Folder, reach_within, tablebase_bytes};

use super::common::cores;
use crate::flags::{self, OptionFlags};

const LEAST_MEMORY: ByteSize = ByteSize::mb(100);
/// What the process needs beside its tables.
pub(super) const OVERHEAD: ByteSize = ByteSize::mib(32);
/// The most of the memory that the tablebase gets. The hash gets all that it leaves.
const TABLEBASE_PERCENT: u64 = 75;
/// The part of the free memory that may be used unasked.
const SPARED_PERCENT: u64 = 50;
/// What is taken to be free on a system that can't say.
const ASSUMED_FREE: ByteSize = ByteSize::gb(2);

/// The flags that hold a subcommand to less than the machine has.
pub(super) fn resource_flags() -> impl Iterator<Item = Arg> {
    let helps = [
        ("threads", "Threads to work with [default: one for each core]"),
        ("hash", "The most MiB of hash [default: as it pays, or the engine's default if --tablecache is given]"),
        (
            "tablecache",
            "The most MB of endgame tables to build and to cache [default: as it pays with 256 cached, or 256 if --hash is given]",
        ),
    ];
    helps.into_iter().filter_map(|(name, help)| flags::only(&[name]).map(|arg| arg.help(help)).next())
}

/// Parses `--memory`.
pub(super) fn memory_size(text: &str) -> Result<u64, String> {
    let size = text.parse::<ByteSize>().ok().filter(|&size| size >= LEAST_MEMORY);
    size.map(|size| size.0).ok_or_else(|| "give a size of 100M or more, with its unit, such as 500M or 12G".to_owned())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Machine {
    pub(super) threads: usize,
    hash_mebibytes: usize,
    table_bytes: u64,
    /// How much of the tablebase is kept on disk.
    cached_bytes: u64,
    /// Whether `table_bytes` also limits the tables that the user has built.
    is_strict: bool,
    /// No flag chose the sizes, so less will do if the system refuses them, as under `ulimit -v`.
    is_flexible: bool,
}

impl Machine {
    /// `memory` bounds the whole process. It is shared best if the one `position` to solve is known.
    pub(super) fn new(flags: &OptionFlags, memory: Option<u64>, position: Option<&Position>) -> Self {
        let options = flags.applied_to(Options { threads: cores(), ..Options::default() });
        let is_limited = flags.given().any(|setting| matches!(setting, Setting::Hash(_) | Setting::TableCache(_)));
        let (hash_mebibytes, table_bytes) = match memory {
            Some(bytes) => share_memory(bytes, position),
            None if is_limited => (options.hash, options.table_bytes()),
            None => share_memory(spare_memory(), position),
        };
        let cached_bytes = if memory.is_some() { table_bytes } else { options.table_bytes() };
        Self {
            threads: options.threads.min(cores()),
            hash_mebibytes,
            table_bytes,
            cached_bytes,
            is_strict: memory.is_some(),
            is_flexible: memory.is_none() && !is_limited,
        }
    }

    /// The same, with no tablebase of more than `bytes`, not even the user's own.
    pub(super) fn with_tables_within(self, bytes: u64) -> Self {
        Self { table_bytes: self.table_bytes.min(bytes), is_strict: true, ..self }
    }

    /// Shares the memory among `count` searchers, which have one tablebase and pool their proofs.
    pub(super) fn searchers(self, count: usize) -> Result<Vec<Searcher>, OutOfMemory> {
        self.searchers_at_full_size(count).or_else(|refusal| {
            let less = Self { hash_mebibytes: self.hash_mebibytes / 4, table_bytes: self.table_bytes / 4, ..self };
            if self.is_flexible && less.hash_mebibytes > 0 { less.searchers(count) } else { Err(refusal) }
        })
    }

    fn searchers_at_full_size(self, count: usize) -> Result<Vec<Searcher>, OutOfMemory> {
        let mut first = Searcher::new((self.hash_mebibytes / count).max(1))?;
        first.set_table_cache(Folder::usual(), self.cached_bytes);
        first.solver().set_table_memory(self.table_bytes, self.is_strict);
        let mut searchers = (1..count).map(|_| first.sibling()).collect::<Result<Vec<_>, _>>()?;
        searchers.push(first);
        Ok(searchers)
    }
}

pub(super) fn spare_memory() -> u64 {
    (sower_platform::free_memory().unwrap_or(ASSUMED_FREE.0) / 100 * SPARED_PERCENT).max(LEAST_MEMORY.0)
}

/// The MiB of hash and the bytes of tablebase that keep the whole process within `bytes`.
fn share_memory(bytes: u64, position: Option<&Position>) -> (usize, u64) {
    let most = (bytes - OVERHEAD.0) / 100 * TABLEBASE_PERCENT;
    let table_bytes = position.map_or(most, |position| {
        let bytes = |ruleset: Ruleset| {
            tablebase_bytes(ruleset, reach_within(ruleset, most).min(position.stones_in_play().into()))
        };
        Ruleset::of_game(position).map_or(0, bytes)
    });
    // While it grows, the hash may take a quarter more than its size.
    ((((bytes - table_bytes - OVERHEAD.0) / 5 * 4) >> 20) as usize, table_bytes)
}

#[test]
fn a_flag_for_memory_takes_the_place_of_what_the_machine_can_spare() {
    let machine = |settings: &[Setting], memory| Machine::new(&OptionFlags(settings.to_vec()), memory, None);
    let limits = |machine: Machine| (machine.hash_mebibytes, machine.table_bytes, machine.cached_bytes);
    assert_eq!(limits(machine(&[Setting::Hash(16)], None)), (16, 256_000_000, 256_000_000));
    assert_eq!(limits(machine(&[], Some(1_000_000_000))), (184, 724_834_125, 724_834_125));
    assert_eq!((machine(&[], None).threads, machine(&[], None).cached_bytes), (cores(), 256_000_000));
    assert_eq!(machine(&[Setting::Threads(1)], None).threads, 1);
}
