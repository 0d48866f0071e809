//! The exact value of each move, for one position or for a stream of them, in one run or in many.

mod answer;
mod batch;
mod journal;
mod meter;
mod proof;
mod question;
mod work;
mod worker;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use answer::SolveReport;
use clap::Args;
use meter::Meter;
use proof::ProofFile;
pub(super) use proof::is_trivial;
use question::Defaults;
pub(crate) use work::{Merge, SplitCommand};
use worker::Worker;

use super::common::{milliseconds, note, size};
use super::machine::{Machine, memory_size, resource_flags};
use crate::interrupt::Interrupt;
use crate::{Failure, flags};

const EXAMPLES: &str = "\
Values are final margins in stones, for the side to move. In Oware and Togyzkumalak only short endings can be proven.
Ctrl+C prints what has been proven so far.

Examples:
  sower-engine solve --pits 4 --stones 3
  sower-engine solve startpos moves 3 6
  sower-engine solve 0-4-0-2-9-9-0-2-5-0-0-1-6-10-N --capture opposite
  sower-engine solve --stones 5 --outcome
  sower-engine solve --multipv 1 --proof 6x4.proof
  sower-engine solve --pits 7 --stones 5 --multipv 1 --checkpoint 7x5.work
  sower-engine solve - --json --checkpoint positions.work < positions.txt";

#[derive(Args, Clone)]
#[command(
    after_help = EXAMPLES,
    args = flags::only(&[&flags::BOARD[..], &["multipv", "ownbook"]].concat()),
    args = resource_flags(),
    mut_arg("multipv", |arg| arg.help("How many of the best moves get a value; 1 is the quickest [default: all]")),
)]
pub(crate) struct Solve {
    /// A FEN or startpos, perhaps followed by 'moves M...'; or - to read one from each line of standard input
    #[arg(default_value = "startpos")]
    position: Vec<String>,
    /// Print one line of JSON for each position
    #[arg(long)]
    json: bool,
    /// Give up on a position after this long, and mark what is not proven
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    movetime: Option<Duration>,
    /// Use at most this much memory in all, such as 12G, shared between the endgame table and the hash [default: about half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = memory_size, conflicts_with_all = ["hash", "tablecache"])]
    memory: Option<u64>,
    /// Keep each part of the proof, or each answer of a batch, in this file, and go on from those that it has
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Write the proof of the answer to this file, for 'sower-engine verify' to check
    #[arg(long, value_name = "FILE", conflicts_with = "checkpoint")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    defaults: Defaults,
}

impl Solve {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        if let Some(asked) = self.memory
            && let Some(free) = sower_platform::free_memory().filter(|&free| free < asked)
        {
            return Err(format!("--memory is {}, but only {} is free", size(asked), size(free)).into());
        }
        let interrupt = Interrupt::catch()?;
        if self.position == ["-"] {
            return batch::run(self, &interrupt);
        }
        let question = self.defaults.only_question(&self.position)?;
        let (position, multipv) = (question.game.position(), self.defaults.multipv(question.goal));
        let proof = self.proof.as_ref().map(|path| ProofFile::open(path, position, self.memory)).transpose()?;
        let lemma_bytes = proof.as_ref().map_or(0, |proof| proof.lemma_bytes);
        let machine = Machine::new(&self.defaults.flags, self.memory.map(|bytes| bytes - lemma_bytes), Some(position));
        let machine = proof.as_ref().map_or(machine, |proof| machine.with_tables_within(proof.table_bytes));
        let worker = &mut Worker {
            searcher: &mut machine.searchers(1)?.remove(0),
            control: &interrupt.control(),
            threads: machine.threads,
            uses_book: self.defaults.flags.options().ownbook && proof.is_none(),
        };
        let mut meter = Meter::new(&question, multipv);
        let mut answer = match &self.checkpoint {
            Some(file) => work::checkpoint::solve(file, question, multipv, self.movetime, worker, &mut meter)?,
            None => worker.solve(question, multipv, self.movetime, &mut |report| meter.show(report, 0)),
        };
        drop(meter);
        if !self.json && self.movetime.is_none() && self.checkpoint.is_none() {
            worker.finish_best_line(&mut answer);
        }
        print(&answer, self.json)?;
        match proof.map_or(Ok(()), |proof| proof.write(&answer, worker)) {
            Err(cause) if interrupt.has_come() => note(&cause.to_string()),
            written => written?,
        }
        Ok(interrupt.obey()?)
    }
}

fn print(answer: &SolveReport, is_json: bool) -> io::Result<()> {
    writeln!(io::stdout(), "{}", if is_json { answer.json().to_string() } else { answer.page() })
}
