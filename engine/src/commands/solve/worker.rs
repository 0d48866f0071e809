//! A searcher with its share of the machine.

use std::io::Write;
use std::time::Duration;

use bytesize::ByteSize;
use sower_board::Ruleset;
use sower_protocol::Options;
use sower_rules::{Bounds, Goal, Position};
use sower_search::{Control, Limits, Report, SearchParams, Searcher};
use sower_solver::{CertificateError, Solver};
use sower_tablebase::{Folder, reach_within, tablebase_bytes};

use super::Solve;
use super::answer::{SolveReport, is_exact};
use super::proof::ProofFile;
use super::question::Question;
use crate::Failure;
use crate::interrupt::Interrupt;

const LEAST_MEMORY: ByteSize = ByteSize::mb(100);
/// What the process needs beside its tables.
const OVERHEAD: ByteSize = ByteSize::mib(32);
/// The most of `--memory` that the tablebase gets. The hash gets all that it leaves.
const TABLEBASE_PERCENT: u64 = 75;
/// The part of `--memory` that a certificate's lemmas get, before the rest is shared.
const LEMMA_PERCENT: u64 = 20;

/// A best line is not worth a search of more nodes than this.
const MOST_LINE_EFFORT: f64 = 1e7;

/// Parses `--memory`.
pub(super) fn memory_size(text: &str) -> Result<u64, String> {
    let size = text.parse::<ByteSize>().ok().filter(|&size| size >= LEAST_MEMORY);
    size.map(|size| size.0).ok_or_else(|| "give a size of 100M or more, with its unit, such as 500M or 12G".to_owned())
}

pub(super) struct Worker {
    searcher: Searcher,
    options: Options,
    lemma_bytes: usize,
    control: Control,
}

impl Worker {
    /// Shares the threads and the hash among `count` workers, which have one tablebase. `--memory` is shared best if
    /// the `position` is known. With a `proof`, they use no book and no more tablebase than a certificate can lean on.
    pub(super) fn team(
        count: usize,
        solve: &Solve,
        position: Option<&Position>,
        proof: Option<&ProofFile>,
        interrupt: &Interrupt,
    ) -> Result<Vec<Self>, Failure> {
        let options = solve.defaults.flags.options();
        let lemma_bytes = proof.and(solve.memory).map(|bytes| (bytes - OVERHEAD.0) / 100 * LEMMA_PERCENT);
        let (hash, table_bytes) = match solve.memory {
            Some(bytes) => share_memory(bytes - lemma_bytes.unwrap_or(0), position),
            None => (options.hash, options.table_bytes()),
        };
        let mut first = Searcher::new((hash / count).max(1))?;
        first.set_table_cache(Folder::usual(), proof.map_or(table_bytes, |proof| proof.table_bytes.min(table_bytes)));
        if solve.memory.is_some() || proof.is_some() {
            first.bound_tables();
        }
        let mut searchers = (1..count).map(|_| first.sibling()).collect::<Result<Vec<_>, _>>()?;
        searchers.push(first);
        let options =
            Options { threads: options.threads / count, ownbook: options.ownbook && proof.is_none(), ..options };
        let lemma_bytes = lemma_bytes.map_or(usize::MAX, |bytes| bytes as usize);
        let worker = |searcher| Self { searcher, options, lemma_bytes, control: interrupt.control() };
        Ok(searchers.into_iter().map(worker).collect())
    }

    /// Writes the certificate, and gives its length in bytes.
    pub(super) fn certify(
        &mut self,
        position: &Position,
        bounds: Bounds,
        out: &mut dyn Write,
    ) -> Result<u64, CertificateError> {
        self.searcher.solver().certify(position, bounds, self.lemma_bytes, out, &mut |_| !self.control.is_stopped())
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.control.is_stopped()
    }

    pub(super) fn solve(
        &mut self,
        question: Question,
        multipv: usize,
        move_time: Option<Duration>,
        observer: &mut dyn FnMut(&Report),
    ) -> SolveReport {
        let params = SearchParams {
            multipv,
            solve: true,
            goal: question.goal,
            own_book: self.options.ownbook,
            threads: self.options.threads,
            limits: Limits { move_time, ..Limits::default() },
            ..SearchParams::new(&question.game)
        };
        let report = self.searcher.search(&params, &self.control, observer);
        SolveReport { question, report }
    }

    /// The book knows a value, but little of the play that earns it. So solve again from where the line ends.
    pub(super) fn finish_best_line(&mut self, answer: &mut SolveReport) {
        let mut sequel = answer.question.clone();
        let is_wanted = sequel.goal == Goal::Value && sequel.game.position().rules().is_solvable();
        let Some(best) = answer.report.lines.first_mut().filter(|best| is_wanted && is_exact(best.score)) else {
            return;
        };
        let mut played = 0;
        while played < best.moves.len() && best.moves[played..].iter().all(|&next| sequel.game.play(next).is_ok()) {
            if Solver::effort(sequel.game.position()) > Some(MOST_LINE_EFFORT) {
                break;
            }
            played = best.moves.len();
            let report = self.solve(sequel.clone(), 1, None, &mut |_| {}).report;
            answer.report.nodes += report.nodes;
            answer.report.elapsed += report.elapsed;
            best.moves
                .extend(report.lines.first().filter(|line| is_exact(line.score)).iter().flat_map(|line| &line.moves));
        }
    }
}

/// The MiB of hash and the bytes of tablebase that keep the whole process within `bytes`.
fn share_memory(bytes: u64, position: Option<&Position>) -> (usize, u64) {
    let most = (bytes - OVERHEAD.0) / 100 * TABLEBASE_PERCENT;
    let table_bytes = position.map_or(most, |position| {
        let bytes = |ruleset: Ruleset| {
            tablebase_bytes(ruleset, reach_within(ruleset, most).min(position.stones_in_play().into()))
        };
        Ruleset::of(position).map_or(0, bytes)
    });
    // While it grows, the hash may take a quarter more than its size.
    ((((bytes - table_bytes - OVERHEAD.0) / 5 * 4) >> 20) as usize, table_bytes)
}
