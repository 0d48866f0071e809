//! What each move of a recorded game cost. The logic is `sower_record::Review`, which the window shares.

mod advice;
mod games;
mod json;
pub(super) mod page;
mod searches;
mod totals;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use sower_board::Ruleset;
use sower_coach::Sight;
use sower_protocol::Notation;
use sower_record::{Effort, Record, Review};
use sower_rules::{Side, with_words_of};

use self::games::Source;
use self::searches::Progress;
pub(super) use self::searches::carry_out;
use self::totals::Totals;
use super::common::{milliseconds, note};
use super::machine::{Machine, resource_flags};
use super::progress::ProgressMeter;
use super::team::{Desk, Team};
use crate::Failure;
use crate::flags::{self, OptionFlags};
use crate::interrupt::Interrupt;

#[derive(Args)]
#[command(
    after_help = "The flags for the board and the rules apply where a record has no tag for them.",
    args = flags::only(&flags::BOARD),
    args = resource_flags(),
)]
pub(crate) struct ReviewCommand {
    /// Files of one or more games (.kgn, .ogn or .pgn), folders of such files (but not their subfolders), or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The most time for each position [default: prove as many costs as can be, and estimate the rest]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    movetime: Option<Duration>,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Print each game as a record, with a mark, a comment and the better line for each mistake
    #[arg(long, conflicts_with = "json")]
    annotate: bool,
    #[command(flatten)]
    flags: OptionFlags,
}

enum Update {
    OfOnlyGame(Progress),
    OfOneAmongMany(Progress),
    /// A game's review, or why it could not be read.
    Done(Source, Result<Box<(Record, Review)>, Failure>),
}

impl ReviewCommand {
    /// A file or game that can't be read is reported, and the others are still reviewed.
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let effort = self.movetime.map_or(Effort::Unattended, Effort::PerPosition);
        let ruleset = |record: &Record| Ruleset::of_game(record.game().start());
        let games = games::read(&self.files, self.flags.clone());
        let jobs = games.map(move |(source, record)| (record.as_ref().ok().and_then(ruleset), (source, record)));
        let work = move |(source, record): (Source, Result<Record, Failure>), mut desk: Desk<Update>| {
            let results = desk.results;
            let reviewed = record.and_then(|record| {
                let update = if source.is_alone { Update::OfOnlyGame } else { Update::OfOneAmongMany };
                let tell = |progress| results.send(update(progress)).unwrap_or_default();
                let review = searches::review(&record, effort, &mut desk, tell)?;
                Ok(Box::new((record, review)))
            });
            let _ = results.send(Update::Done(source, reviewed));
        };
        let mut team = Team::start(Machine::new(&self.flags, None, None), &Interrupt::default(), jobs, || Ok(work))?;

        let (mut totals, mut unread, mut bar) = (Totals::default(), 0, None);
        for update in &mut team {
            match update {
                Update::OfOnlyGame(Progress { done, moves, doing }) => {
                    bar.get_or_insert_with(|| ProgressMeter::new(moves)).show(done, doing);
                }
                Update::OfOneAmongMany(Progress { done, moves, doing }) => {
                    let bar = bar.get_or_insert_with(|| ProgressMeter::with_long_message(None));
                    bar.show(totals.games as u64, &format!("games done; in the next, {done}/{moves} {doing}"));
                }
                Update::Done(source, Ok(reviewed)) => {
                    bar.take_if(|_| source.is_alone);
                    let print = || self.print(&source, &reviewed.0, &reviewed.1, totals.games == 0);
                    bar.as_ref().map_or_else(print, |bar| bar.around_output(print))?;
                    totals.add(&reviewed.0, &reviewed.1);
                }
                Update::Done(source, Err(cause)) if source.is_alone => return Err(format!("{source}: {cause}").into()),
                Update::Done(source, Err(cause)) => {
                    note(&format!("{source}: {cause}"));
                    unread += 1;
                }
            }
        }
        drop(bar);
        team.dismiss();
        if totals.games > 1 && !self.json && !self.annotate {
            write!(io::stdout(), "\n{totals}")?;
        }
        if unread > 0 {
            return Err(format!("{unread} of {} games could not be read", unread + totals.games).into());
        }
        Ok(())
    }

    fn print(&self, source: &Source, record: &Record, review: &Review, is_first: bool) -> io::Result<()> {
        let variant = record.game().start().rules().variant;
        with_words_of(variant, || page::later_moves(record)).inspect(|later| note(&format!("{source}: {later}")));
        let (mut out, gap) = (io::stdout().lock(), if is_first { "" } else { "\n" });
        if self.json {
            let path = source.path.to_string_lossy();
            writeln!(out, "{}", with_words_of(variant, || json::of(&path, source.number, record, review)))
        } else if self.annotate {
            write!(out, "{gap}{}", annotated(record, review, source))
        } else {
            if !source.is_alone {
                writeln!(out, "{gap}==> {source} <==")?;
            }
            with_words_of(variant, || page::write(&mut out, record, review, Notation::Auto))
        }
    }
}

/// If the annotations would make a record too big to open, it is given back unchanged, so that the output loses no
/// game.
fn annotated(record: &Record, review: &Review, source: &Source) -> Record {
    let mut annotated = record.clone();
    sower_coach::annotate(&mut annotated, review, Side::BOTH.map(|side| Sight::in_record(record, side)));
    let Err(limit) = annotated.check_limits() else { return annotated };
    note(&format!("{source} is not annotated: {limit}"));
    record.clone()
}
