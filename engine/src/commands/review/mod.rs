//! What each move of a recorded game cost. The logic is `sower_record::Review`, which the window shares.

mod json;
mod page;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use sower_client::{Engine, Request};
use sower_protocol::OneLine;
use sower_record::{Effort, ReadError, Record, Stage};
use sower_rules::{Game, Rules};

use super::common::{milliseconds, this_program};
use super::progress::Progress;
use crate::Failure;
use crate::flags::{self, OptionFlags};

#[derive(Args)]
#[command(args = flags::only(&flags::RESOURCES))]
pub(crate) struct Review {
    /// Game records (.kgn or .ogn), or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The most time for each position [default: estimate every cost, then prove as many as can be]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    movetime: Option<Duration>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: OptionFlags,
}

impl Review {
    /// A file that can't be read is reported, and the others are still reviewed.
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let mut engine = Engine::start(this_program()?);
        let mut unread = 0;
        for (index, path) in self.files.iter().enumerate() {
            let name = path.to_string_lossy();
            let record = match open(path) {
                Ok(record) => record,
                Err(cause) if self.files.len() == 1 => return Err(format!("{}: {cause}", OneLine(&name)).into()),
                Err(cause) => {
                    writeln!(io::stderr(), "sower-engine: {}: {cause}", OneLine(&name))?;
                    unread += 1;
                    continue;
                }
            };
            let review = self.review(&mut engine, record.game())?;
            let mut out = io::stdout().lock();
            if self.json {
                writeln!(out, "{}", json::of(&name, &record, &review))?;
                continue;
            }
            if self.files.len() > 1 {
                writeln!(out, "{}==> {} <==", if index > unread { "\n" } else { "" }, OneLine(&name))?;
            }
            page::write(&mut out, &record, &review)?;
        }
        engine.close();
        if unread == 0 {
            Ok(())
        } else {
            Err(format!("{unread} of {} files could not be read", self.files.len()).into())
        }
    }

    fn review(&self, engine: &mut Engine, game: &Game) -> Result<sower_record::Review, Failure> {
        let effort = self.movetime.map_or(Effort::Full, Effort::PerPosition);
        let mut review = sower_record::Review::new(game.clone(), effort);
        let bar = Progress::new(game.moves().len() as u64);
        while let Some(task) = review.task() {
            let progress = review.progress();
            let (done, doing) = match progress.stage {
                Stage::Estimating => (progress.valued, "moves have a cost"),
                _ => (progress.proven, "costs are proven"),
            };
            bar.show(done as u64, doing);
            let settings = self.flags.given();
            let answer = engine.ask(settings.fold(Request::full_strength(task.game, task.limits), Request::with));
            let answer = answer.inspect_err(|_| bar.clear())?;
            let best = answer.lines.first().ok_or("the search gave a move but no value")?;
            review.supply(best.score, &best.pv);
        }
        bar.clear();
        Ok(review)
    }
}

fn open(path: &Path) -> Result<Record, ReadError> {
    if path == Path::new("-") { Record::read(io::stdin().lock(), Rules::default()) } else { Record::open(path) }
}
