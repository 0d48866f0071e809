//! `solve -`: a team answers the lines of standard input, and this thread prints the answers in order.

mod checkpoint;
mod input;
mod tally;

use std::io;
use std::iter;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use checkpoint::{Asked, Checkpoint};
use input::{Extent, Input};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sower_board::Ruleset;
use tally::Tally;

use super::Solve;
use super::meter::Meter;
use super::question::{Defaults, Question, QuestionError};
use super::worker::Worker;
use crate::Failure;
use crate::commands::common::listed_games;
use crate::commands::machine::Machine;
use crate::commands::team::{Desk, Team};
use crate::interrupt::Interrupt;

const INTERRUPT_POLL: Duration = Duration::from_millis(100);
/// A loss of power costs about this much of the checkpoint.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);
/// The first lines may be much harder than the rest, so their work is taken to be spread over this many more, and
/// never counts more than so many times.
const TYPICAL_LINES: u64 = 30;
const MOST_FORESIGHT: f64 = 32.0;

/// A line's number and its question. The outer error means that reading failed, and the inner one that the line is bad.
type InputLine = io::Result<(u64, Result<Question, Failure>)>;

#[derive(Clone, Serialize, Deserialize)]
struct Answer {
    /// As it is printed.
    text: String,
    #[serde(rename = "proven")]
    is_proven: bool,
}

/// What has become of a line.
enum Outcome {
    Progress(String),
    Solved(Answer),
    Recalled(Answer),
    Refused(Failure),
}

/// An outcome with its line's number, or what ends the batch.
type Update = Result<(u64, Outcome), Failure>;

pub(super) fn run(solve: &Solve, interrupt: &Interrupt) -> Result<(), Failure> {
    if solve.proof.is_some() {
        return Err("--proof is for one position".into());
    }
    let checkpoint =
        Arc::new(solve.checkpoint.as_ref().map(|path| Checkpoint::open(path, solve.movetime)).transpose()?);
    crate::orphan::exit_when_nobody_reads()?;
    let (input, extent) = input::open()?;
    let (mut tally, machine) =
        (Tally::new(Arc::clone(&extent)), Machine::new(&solve.defaults.flags, solve.memory, None));
    let mut team = Team::start(machine, interrupt, read(input, solve.defaults.clone()), || {
        let (solve, checkpoint, extent) = (solve.clone(), Arc::clone(&checkpoint), Arc::clone(&extent));
        Ok(move |line: InputLine, mut desk: Desk<Update>| {
            let update = answer(&solve, Option::as_ref(&checkpoint), &extent, line, &mut desk);
            let _ = desk.results.send(update);
        })
    })?;
    let mut synced = Instant::now();
    loop {
        if synced.elapsed() > SYNC_INTERVAL {
            checkpoint.iter().try_for_each(Checkpoint::sync)?;
            synced = Instant::now();
        }
        match team.next_within(INTERRUPT_POLL) {
            Ok(update) => print(update?, solve.json, &mut tally)?,
            // Nothing can wake a worker that waits for a line, so after an interrupt it is left waiting.
            Err(RecvTimeoutError::Timeout) if !interrupt.has_come() => tally.rest(),
            Err(_) => break,
        }
    }
    tally.conclude(interrupt.has_come());
    checkpoint.iter().try_for_each(Checkpoint::sync)?;
    interrupt.obey()?;
    team.dismiss();
    match tally.refused {
        0 => Ok(()),
        1 => Err("1 line was not a position".into()),
        refused => Err(format!("{refused} lines were not positions").into()),
    }
}

/// Nothing is read until the first line is wanted, since even opening the input waits for it.
fn read(input: Input, defaults: Defaults) -> impl Iterator<Item = (Option<Ruleset>, InputLine)> {
    let lines =
        iter::once((input, defaults)).flat_map(|(input, defaults)| -> Box<dyn Iterator<Item = InputLine> + Send> {
            match listed_games(input, move |line| defaults.question(line)) {
                Ok(lines) => Box::new(lines),
                Err(error) => Box::new(iter::once(Err(error))),
            }
        });
    lines.map(|line| match &line {
        Ok((_, Ok(question))) => (Ruleset::of_game(question.game.position()), line),
        _ => (None, line),
    })
}

/// The work to come at line `number`, as a multiple of this run's work so far.
fn foresight(extent: &Extent, number: u64) -> f64 {
    let multiple = extent.lines_so_far().saturating_sub(number) as f64 / (extent.count_search() + TYPICAL_LINES) as f64;
    multiple.clamp(if extent.all_lines().is_some() { 0.0 } else { 1.0 }, MOST_FORESIGHT)
}

fn answer(
    solve: &Solve,
    checkpoint: Option<&Checkpoint>,
    extent: &Extent,
    line: InputLine,
    desk: &mut Desk<Update>,
) -> Update {
    let (number, question) = match line? {
        (number, Ok(question)) => (number, question),
        (number, Err(cause)) => return Ok((number, Outcome::Refused(cause))),
    };
    let (multipv, ownbook) = (solve.defaults.multipv(question.goal), solve.defaults.flags.options().ownbook);
    let kept =
        checkpoint.map(|file| (file, Asked { question: question.to_string(), multipv, json: solve.json, ownbook }));
    if let Some(answer) = kept.as_ref().and_then(|(file, asked)| file.recall(asked)) {
        return Ok((number, Outcome::Recalled(answer)));
    }
    desk.searcher.solver().foresee(foresight(extent, number));
    let meter = Meter::new(&question, multipv);
    let mut worker = Worker { searcher: desk.searcher, control: desk.control, threads: 1, uses_book: ownbook };
    let report = worker.solve(question, multipv, solve.movetime, &mut |report| {
        if let Some(findings) = meter.describe(report, 0) {
            let _ = desk.results.send(Ok((number, Outcome::Progress(findings))));
        }
    });
    let text = if solve.json { report.json().to_string() } else { report.row() };
    let answer = Answer { text, is_proven: report.is_proven() };
    let has_had_its_time = solve.movetime.is_some() && !worker.is_interrupted();
    if let Some((file, asked)) = kept.filter(|_| answer.is_proven || has_had_its_time) {
        file.keep(asked, answer.clone())?;
    }
    Ok((number, Outcome::Solved(answer)))
}

fn print((number, outcome): (u64, Outcome), is_json: bool, tally: &mut Tally) -> io::Result<()> {
    tally.recalled += usize::from(matches!(outcome, Outcome::Recalled(_)));
    match outcome {
        Outcome::Progress(findings) => {
            tally.show(number - 1, Some(&findings));
            return Ok(());
        }
        Outcome::Solved(answer) | Outcome::Recalled(answer) => {
            tally.answers += 1;
            tally.unproven += usize::from(!answer.is_proven);
            tally.print(&answer.text)?;
        }
        Outcome::Refused(cause) => {
            tally.refused += 1;
            tally.print(&error_line(number, &cause, is_json))?;
        }
    }
    tally.show(number, None);
    Ok(())
}

/// A bad line gets its error in its place, so that the answers stay in step with the questions.
fn error_line(number: u64, cause: &Failure, is_json: bool) -> String {
    let id = cause.downcast_ref::<QuestionError>().map(|error| &error.id);
    match (is_json, id) {
        (true, Some(id)) => json!({ "line": number, "error": cause.to_string(), "id": id }).to_string(),
        (true, None) => json!({ "line": number, "error": cause.to_string() }).to_string(),
        (false, Some(id)) => format!("error: line {number}: {cause}\tid={id}"),
        (false, None) => format!("error: line {number}: {cause}"),
    }
}
