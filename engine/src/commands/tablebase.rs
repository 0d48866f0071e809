//! Builds and looks after the endgame tables on disk.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, Subcommand, value_parser};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use sower_board::{MAX_IN_PLAY, Ruleset};
use sower_protocol::Options;
use sower_tablebase::{DEFAULT_TABLEBASE_BYTES, Folder, LayerFile, TablebaseBuild, reach_within};

use super::common::{cores, count, display_name, size};
use crate::Failure;
use crate::flags::{self, OptionFlags};

#[derive(Args)]
pub(crate) struct TablebaseCommand {
    #[command(subcommand)]
    action: Action,
    /// The folder of tables [default: SOWER_TABLE_DIR, or sower/tables under XDG_CACHE_HOME]
    #[arg(long, global = true)]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    dir: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Action {
    /// Build a table, or extend the one that is there
    Build(Build),
    /// Show the tables and their sizes
    List,
    /// Check every table file, and exit with 1 if any is damaged
    Verify,
    /// Remove every table file
    Clear,
}

#[derive(Args)]
#[command(
    args = flags::only(&["pits", "variant", "capture", "leftovers", "ending", "threads"]),
    mut_arg("threads", |arg| arg.help("Threads to build with [default: one for each core]")),
)]
struct Build {
    /// The most stones in play [default: as many as fit 256 MB]
    #[arg(long, value_name = "STONES", value_parser = value_parser!(u16).range(0..=MAX_IN_PLAY as i64))]
    up_to: Option<u16>,
    #[command(flatten)]
    flags: OptionFlags,
}

impl TablebaseCommand {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let folder = self.dir.map(Folder::new).or_else(Folder::usual);
        let folder = folder.ok_or("there is no cache folder; set XDG_CACHE_HOME or give --dir")?;
        let place = display_name(folder.path());
        let files = || folder.files().map_err(|error| format!("cannot read {place}: {error}"));
        let out = &mut io::stdout().lock();
        match self.action {
            Action::Build(build) => build.run(&folder, &place, out),
            Action::List => Ok(list(&files()?, &place, out)?),
            Action::Verify => verify(&files()?, &place, out),
            Action::Clear => {
                let removed = folder.clear().map_err(|error| format!("cannot clear {place}: {error}"))?;
                Ok(writeln!(out, "Removed {} from {place}", summary(&removed))?)
            }
        }
    }
}

impl Build {
    fn run(&self, folder: &Folder, place: &str, out: &mut impl Write) -> Result<(), Failure> {
        let options = self.flags.applied_to(Options { threads: cores(), ..Options::default() });
        let ruleset =
            Ruleset::new(options.start().width(), options.rules()).ok_or("this game has no endgame tables")?;
        let up_to = self.up_to.map_or_else(|| reach_within(ruleset, DEFAULT_TABLEBASE_BYTES), usize::from);
        if ruleset.can_repeat() && up_to > ruleset.max_in_play() {
            return Err(format!("a table for {ruleset} holds at most {} stones", ruleset.max_in_play()).into());
        }
        let order = TablebaseBuild { ruleset, up_to, threads: options.threads };

        let style = ProgressStyle::with_template("{elapsed:>3} [{bar:20}] {percent}% of {human_len} positions")?;
        let bar = ProgressBar::new(order.positions()).with_style(style.progress_chars("=> "));
        let started = Instant::now();
        let built = order.build(folder, &mut |done| bar.set_position(done));
        bar.finish_and_clear();
        let (built, seconds) = (HumanCount(built?), started.elapsed().as_secs_f64());
        writeln!(out, "{ruleset}, up to {up_to} stones: {} in {place}", size(order.bytes()))?;
        Ok(writeln!(out, "Built {built} of its {} positions in {seconds:.2} s", HumanCount(order.positions()))?)
    }
}

fn list(files: &[LayerFile], place: &str, out: &mut impl Write) -> io::Result<()> {
    if !files.is_empty() {
        writeln!(out, "pits  rules     stones        positions       size")?;
    }
    let follows =
        |before: &LayerFile, next: &LayerFile| (before.ruleset, before.stones + 1) == (next.ruleset, next.stones);
    for run in files.chunk_by(follows) {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        // Kalah's rules go by their capture, and the pits have a column of their own.
        let pits = first.ruleset.width();
        let rules = first.ruleset.id().replacen(&format!("-{pits}"), "", 1).replacen("kalah-", "", 1);
        let stones = format!("{}-{}", first.stones, last.stones);
        let positions = HumanCount(run.iter().map(LayerFile::positions).fold(0, u64::saturating_add)).to_string();
        writeln!(out, "{pits:>4}  {rules:<8} {stones:>7} {positions:>16} {:>10}", size(bytes(run)))?;
    }
    writeln!(out, "{} in {place}", summary(files))
}

fn verify(files: &[LayerFile], place: &str, out: &mut impl Write) -> Result<(), Failure> {
    let mut damaged = 0;
    for file in files {
        if let Err(damage) = file.verify() {
            writeln!(out, "{}: {damage}", display_name(&file.path))?;
            damaged += 1;
        }
    }
    if damaged > 0 {
        let advice = "none is used, and 'tablebase build' mends them";
        return Err(format!("damaged files: {damaged} of {}; {advice}", files.len()).into());
    }
    Ok(writeln!(out, "Checked {} in {place}: no damage", summary(files))?)
}

fn summary(files: &[LayerFile]) -> String {
    format!("{} ({})", count(files.len(), "table file"), size(bytes(files)))
}

fn bytes(files: &[LayerFile]) -> u64 {
    files.iter().map(|file| file.bytes).fold(0, u64::saturating_add)
}
