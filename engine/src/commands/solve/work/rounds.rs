//! `split` and `merge`: the units go out as lines for `solve - --json`, and its answers come back.

use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::Value;
use sower_protocol::{LineError, LineReader, Setting};
use sower_record::TextReader;
use sower_rules::Fen;

use super::plan::Unit;
use super::{Fact, Job, MAX_UNITS, Work};
use crate::commands::common::{display_name, note, open_input};
use crate::commands::solve::answer::{SolveReport, check_of, in_words, trivial_bounds};
use crate::commands::solve::print;
use crate::commands::solve::question::Defaults;
use crate::{Failure, flags};

/// The exit status of a merge that has printed another round.
const ANOTHER_ROUND: i32 = 3;
/// After this many, the answers that are passed over are only counted.
const MOST_COMPLAINTS: u64 = 5;

const EXAMPLE: &str = "\
A merge exits with 0 when it has printed the result, and with 3 when it has printed another round.
It fails if units are left and it was given answers of which none is new.

Example:
  sower-engine split 6x5.work --stones 5 > round &&
  while
    parallel --pipe -N 1 sower-engine solve - --json --threads 1 --memory 1G < round > answers
    [ $? -lt 128 ] && sower-engine merge 6x5.work answers > round
    merged=$?
    [ $merged = 3 ]
  do :; done && [ $merged = 0 ] && cat round";

#[derive(Args)]
#[command(
    after_help = EXAMPLE,
    args = flags::only(&[&flags::BOARD[..], &["multipv"]].concat()),
)]
pub(crate) struct SplitCommand {
    /// The work file, which keeps what is asked and every answer. It is made if it does not exist
    work: PathBuf,
    /// A FEN or startpos, perhaps followed by 'moves M...'
    #[arg(default_value = "startpos")]
    position: Vec<String>,
    /// About how many units a proof is cut into. More keep more workers busy, and repeat more of each other's work
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_UNITS)))]
    units: u32,
    #[command(flatten)]
    defaults: Defaults,
}

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct Merge {
    /// The work file that 'split' made
    work: PathBuf,
    /// Files of answers from 'solve - --json', in any order; - is standard input
    #[arg(default_value = "-")]
    answers: Vec<PathBuf>,
    /// Print the result as a line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct MergeCounts {
    new: u64,
    repeated: u64,
    passed_over: u64,
}

impl SplitCommand {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let (question, multipv) = (self.defaults.only_question(&self.position)?, self.defaults.flags.options().multipv);
        let mut work = Work::open(&self.work, Some(Job { question, multipv, units: self.units }))?;
        let units = work.next_round(|| false)?;
        if units.is_empty() {
            note("nothing is left to prove, and 'merge' prints the result");
        }
        print_round(&work, &units)
    }
}

impl Merge {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let (mut work, mut tally) = (Work::open(&self.work, None)?, MergeCounts::default());
        for path in &self.answers {
            take_answers(&mut work, path, &mut tally)?;
        }
        let (units, MergeCounts { new, repeated, passed_over }) = (work.next_round(|| false)?, tally);
        let answers = format!("answers: {new} new, {repeated} repeated, {passed_over} passed over");
        if units.is_empty() {
            note(&answers);
            return Ok(print(&SolveReport { report: work.report(), question: work.job.question }, self.json)?);
        }
        // If no answer is new, printing the round again would only make the caller loop. A merge that was given no
        // input at all is different: it is how a user asks for the round again.
        let has_file = self.answers != [Path::new("-")] || Path::new("/dev/stdin").is_file();
        if new == 0 && (has_file || repeated + passed_over > 0) {
            return Err(format!("no answer is new, so the workers may have failed; {answers}").into());
        }
        let value = in_words(work.root.bounds, trivial_bounds(&work.root.position));
        note(&format!("{answers}; the value is {}; units left: {}", value.as_deref().unwrap_or("open"), units.len()));
        print_round(&work, &units)?;
        std::process::exit(ANOTHER_ROUND)
    }
}

fn print_round(work: &Work, units: &[Unit]) -> Result<(), Failure> {
    Ok(units.iter().try_for_each(|unit| writeln!(io::stdout(), "{}", work.question(unit)))?)
}

/// A file that can't be read is no failure, because its units come round again.
fn take_answers(work: &mut Work, path: &Path, tally: &mut MergeCounts) -> Result<(), Failure> {
    let name = display_name(path);
    let lines = match open_input(path).and_then(|input| TextReader::new(BufReader::new(input))) {
        Ok(text) => LineReader::new(BufReader::new(text)),
        Err(error) => {
            note(&format!("{name} is passed over: {error}"));
            return Ok(());
        }
    };
    for (line, number) in lines.zip(1u64..) {
        let fact = match line {
            Ok(line) if line.trim().is_empty() => continue,
            Ok(line) if line.contains("{\0") => {
                Err("it has zero bytes: it is damaged, or UTF-16 with no byte-order mark")
            }
            Ok(line) => read_answer(work, &line),
            Err(LineError::Io(error)) => {
                note(&format!("the rest of {name} is passed over: {error}"));
                break;
            }
            Err(_) => Err("it is not a line of text"),
        };
        match fact {
            Ok(fact) if work.add(&fact)? == Some(true) => tally.new += 1,
            Ok(_) => tally.repeated += 1,
            Err(cause) => {
                tally.passed_over += 1;
                if tally.passed_over <= MOST_COMPLAINTS {
                    note(&format!("{name}: line {number} is passed over: {cause}"));
                }
            }
        }
    }
    Ok(())
}

/// What a scheduler has put before the answer, such as a job's number, is ignored.
fn read_answer(work: &Work, line: &str) -> Result<Fact, &'static str> {
    let json = line.find('{').ok_or("it is not JSON; the workers must run 'solve - --json'")?;
    let answer: Value = serde_json::from_str(&line[json..]).map_err(|_| "it is cut short or damaged")?;
    if answer.get("error").is_some() {
        return Err("the worker refused its unit");
    }
    let mut id = answer["id"].as_str().ok_or("it answers no unit")?.split('-');
    if answer["check"] != check_of(&answer) {
        return Err("it is damaged");
    }
    let fact = id.next().filter(|&game| game == work.game_name).and_then(|_| {
        let path = id.map(|number| number.parse().ok()).collect::<Option<Vec<_>>>()?;
        let position = *work.game_at(&path)?.position();
        let rules = position.rules();
        let is_same = answer["position"] == Fen::from(&position).to_string()
            && Setting::of_rules(rules).all(|rule| answer[rule.name()].to_string().trim_matches('"') == rule.value());
        let bounds = serde_json::from_value(answer["proven"].clone()).ok().filter(|_| is_same)?;
        Some(Fact::Proven { path, bounds, too_big: answer["reached"].is_null(), nodes: answer["nodes"].as_u64()? })
    });
    fact.ok_or("it belongs to another solve")
}
