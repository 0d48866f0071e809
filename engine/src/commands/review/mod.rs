//! What each move of a recorded game cost. The logic is `sower_record::Review`, which the window shares.

mod advice;
mod json;
pub(super) mod page;
mod totals;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use sower_catalogue::variant_of_file;
use sower_coach::Sight;
use sower_library::record_files;
use sower_protocol::{Notation, Options};
use sower_record::{Assignment, Collection, Effort, ReadError, Record, Review, ReviewStage};
use sower_rules::Side;
use sower_rules::with_words_of;
use sower_search::Control;

use self::totals::Totals;
use super::common::{display_name, milliseconds, note, open_input};
use super::computer::{BestPlay, Computer};
use super::progress::ProgressMeter;
use crate::Failure;
use crate::flags::{self, OptionFlags};

#[derive(Args)]
#[command(
    after_help = "The flags for the board and the rules apply where a record has no tag for them.",
    args = flags::only(&[&flags::BOARD[..], &flags::RESOURCES].concat()),
)]
pub(crate) struct ReviewCommand {
    /// Files of one or more games (.kgn, .ogn or .pgn), folders of such files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The most time for each position [default: estimate every cost, then prove as many as can be]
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

impl ReviewCommand {
    /// A file or game that can't be read is reported, and the others are still reviewed.
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let mut computer = Computer::new(self.flags.options())?;
        let (mut totals, mut unread) = (Totals::default(), 0);
        let files: Vec<_> = self.files.iter().map(|path| files_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
        for path in &files {
            let (count, games) = self.games_in(path);
            let is_alone = files.len() == 1 && count == 1;
            for (record, number) in games.zip(1..) {
                let which = if count > 1 { format!(", game {number}") } else { String::new() };
                let name = format!("{}{which}", display_name(path));
                let record = match record.map_err(|cause| with_flags(&cause)) {
                    Ok(record) => record,
                    Err(cause) if is_alone => return Err(format!("{name}: {cause}").into()),
                    Err(cause) => {
                        note(&format!("{name}: {cause}"));
                        unread += 1;
                        continue;
                    }
                };
                let variant = record.game().start().rules().variant;
                with_words_of(variant, || page::later_moves(&record))
                    .inspect(|later| note(&format!("{name}: {later}")));
                let effort = self.movetime.map_or(Effort::Full, Effort::PerPosition);
                let mut review = Review::new(record.game().clone(), effort).numbered_from(record.first_turn());
                carry_out(&mut review, |search| {
                    computer.search(&search.game, &search.limits, &Control::default()).map(Some)
                })?;
                let (mut out, gap) = (io::stdout().lock(), if totals.games > 0 { "\n" } else { "" });
                if self.json {
                    writeln!(
                        out,
                        "{}",
                        with_words_of(variant, || json::of(&path.to_string_lossy(), number, &record, &review))
                    )?;
                } else if self.annotate {
                    write!(out, "{gap}{}", annotated(&record, &review, &name)?)?;
                } else {
                    if !is_alone {
                        writeln!(out, "{gap}==> {name} <==")?;
                    }
                    with_words_of(variant, || page::write(&mut out, &record, &review, Notation::Auto))?;
                }
                totals.add(&record, &review);
            }
        }
        if totals.games > 1 && !self.json && !self.annotate {
            write!(io::stdout(), "\n{totals}")?;
        }
        if unread > 0 {
            return Err(format!("{unread} of {} games could not be read", unread + totals.games).into());
        }
        Ok(())
    }

    /// Gives the number of games in a file, and the games. A file that can't be opened counts as one bad game.
    fn games_in(&self, path: &Path) -> (usize, Box<dyn Iterator<Item = Result<Record, ReadError>>>) {
        let by_name = Options { variant: variant_of_file(path).unwrap_or_default(), ..Options::default() };
        let usual = self.flags.applied_to(by_name).start();
        match open_input(path).map_err(ReadError::from).and_then(|input| Collection::read(input, usual)) {
            Ok(games) => {
                games.notice().inspect(|notice| note(&format!("{}: {notice}", display_name(path))));
                (games.count(), Box::new((0..games.count()).map(move |index| games.game(index))))
            }
            Err(cause) => (1, Box::new(std::iter::once(Err(cause)))),
        }
    }
}

/// The records in a folder, in the order of their names. Any other path stands for itself.
fn files_at(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let listed = record_files(path).map_err(|cause| format!("{}: {cause}", display_name(path)))?;
    let mut files: Vec<_> = listed.map(|file| file.path()).filter(|file| file.is_file()).collect();
    files.sort();
    if files.is_empty() {
        Err(format!("{} holds no .kgn, .ogn or .pgn file", display_name(path)).into())
    } else {
        Ok(files)
    }
}

/// The user can't add tags to a file that another program keeps writing, so advice on the rules names the flags too.
fn with_flags(error: &ReadError) -> String {
    match error {
        ReadError::Advised { rules, .. } if !rules.is_empty() => {
            let flags: Vec<_> = rules.iter().map(|rule| format!("--{} {}", rule.name(), rule.value())).collect();
            format!("{error}, or give review {}", flags.join(" "))
        }
        _ => error.to_string(),
    }
}

/// If the annotations would make a record too big to open, it is given back unchanged, so that the output loses no
/// game.
fn annotated(record: &Record, review: &Review, name: &str) -> io::Result<Record> {
    let mut annotated = record.clone();
    sower_coach::annotate(&mut annotated, review, Side::BOTH.map(|side| Sight::in_record(record, side)));
    let Err(limit) = annotated.check_limits() else { return Ok(annotated) };
    writeln!(io::stderr(), "sower-engine: {name} is not annotated: {limit}")?;
    Ok(record.clone())
}

/// Makes the searches that `review` asks for, with its progress on standard error, until `search` gives `None`.
pub(super) fn carry_out(
    review: &mut Review,
    mut search: impl FnMut(Assignment) -> Result<Option<BestPlay>, Failure>,
) -> Result<(), Failure> {
    let bar = ProgressMeter::new(review.game().moves().len() as u64);
    while let Some(assignment) = review.task() {
        let progress = review.progress();
        let (done, doing) = match progress.stage {
            ReviewStage::Estimating => (progress.valued, "moves have a cost"),
            _ => (progress.proven, "costs are proven"),
        };
        bar.show(done as u64, doing);
        let Some(best) = search(assignment)? else { break };
        best.proven.into_iter().for_each(|proven| review.narrow(proven));
        review.supply(best.score, &best.line);
    }
    Ok(())
}
