//! The exact value of each move, for one position or for a stream of them.

mod answer;

use std::io::{self, Write};
use std::time::Duration;

use answer::Answer;
use clap::Args;
use sower_protocol::{Fen, LineError, LineReader, Options, ParseError, Setting};
use sower_rules::{Game, Position};
use sower_search::{Control, Limits, Report, Request, Searcher};
use sower_solver::Folder;

use super::Failure;
use super::common::{Resources, milliseconds, setting};
use super::progress::Progress;

/// A quicker answer shows no progress.
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Args)]
pub(crate) struct Solve {
    /// A position, or - to read one from each line of standard input [default: the start]
    #[arg(value_name = "FEN", value_parser = source, conflicts_with_all = ["pits", "stones"])]
    source: Option<Source>,
    /// Print one line of JSON for each position
    #[arg(long)]
    json: bool,
    /// Give up on a position after this long, and mark what is not proven
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    movetime: Option<Duration>,
    /// Pits in each row of the start [default: 6]
    #[arg(long, value_parser = setting("pits"))]
    pits: Option<Setting>,
    /// Stones in each pit of the start [default: 4]
    #[arg(long, value_parser = setting("stones"))]
    stones: Option<Setting>,
    /// The capture rule: standard, opposite or empty [default: standard]
    #[arg(long, value_parser = setting("capture"))]
    capture: Option<Setting>,
    /// The game: kalah, or oware, where only endings can be proven [default: kalah]
    #[arg(long, value_parser = setting("variant"))]
    variant: Option<Setting>,
    /// How many of the best moves get a value; 1 is the quickest
    #[arg(long, value_name = "MOVES", default_value = "16", value_parser = setting("multipv"))]
    multipv: Setting,
    #[command(flatten)]
    resources: Resources,
    /// Use the book of proven openings: true or false [default: true]
    #[arg(long, value_name = "BOOL", value_parser = setting("ownbook"))]
    ownbook: Option<Setting>,
}

#[derive(Clone)]
enum Source {
    One(Fen),
    Lines,
}

fn source(text: &str) -> Result<Source, ParseError> {
    if text == "-" { Ok(Source::Lines) } else { text.parse().map(Source::One) }
}

impl Solve {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let options = self.options();
        let mut searcher = Searcher::new(options.hash)?;
        searcher.set_table_cache(Folder::usual(), options.table_bytes());
        let position = match &self.source {
            None => options.start(),
            Some(Source::One(fen)) => fen.position(options.rules()),
            Some(Source::Lines) => return self.answer_lines(&mut searcher, &options),
        };
        let answer = self.solve(&mut searcher, &options, position);
        Ok(writeln!(io::stdout(), "{}", if self.json { answer.json().to_string() } else { answer.page() })?)
    }

    fn options(&self) -> Options {
        let Self { pits, stones, capture, variant, multipv, resources, ownbook, .. } = *self;
        let mut options = Options::default();
        let settings = [pits, stones, capture, variant, Some(multipv), ownbook];
        settings.into_iter().flatten().chain(resources.settings()).for_each(|setting| options.set(setting));
        options
    }

    /// A bad line gets its error in its place, so that the answers stay in step with the questions.
    fn answer_lines(&self, searcher: &mut Searcher, options: &Options) -> Result<(), Failure> {
        let mut refused = 0u64;
        for (line, number) in LineReader::new(io::stdin().lock()).zip(1u64..) {
            let fen: Result<Fen, Failure> = match line {
                Ok(line) if line.trim().is_empty() || line.trim_start().starts_with('#') => continue,
                Ok(line) => line.parse().map_err(Failure::from),
                Err(error @ LineError::Io(_)) => return Err(error.into()),
                Err(error) => Err(error.into()),
            };
            refused += u64::from(fen.is_err());
            let reply = match fen.map(|fen| self.solve(searcher, options, fen.position(options.rules()))) {
                Ok(answer) if self.json => answer.json().to_string(),
                Ok(answer) => answer.row(),
                Err(cause) if self.json => {
                    serde_json::json!({ "line": number, "error": cause.to_string() }).to_string()
                }
                Err(cause) => format!("error: line {number}: {cause}"),
            };
            writeln!(io::stdout(), "{reply}")?;
        }
        match refused {
            0 => Ok(()),
            1 => Err("1 line was not a position".into()),
            _ => Err(format!("{refused} lines were not positions").into()),
        }
    }

    fn solve(&self, searcher: &mut Searcher, options: &Options, position: Position) -> Answer {
        let game = Game::new(position);
        let request = Request {
            multipv: options.multipv,
            solve: true,
            own_book: options.ownbook,
            threads: options.threads,
            limits: Limits { move_time: self.movetime, ..Limits::default() },
            ..Request::new(&game)
        };
        let mut progress = None;
        let mut show = |report: &Report| {
            if report.elapsed >= PATIENCE {
                let ranks = options.multipv.min(position.legal_moves().len());
                let (proven, message) = answer::progress(report);
                progress.get_or_insert_with(|| Progress::new(ranks as u64)).show(proven, &message);
            }
        };
        let report = searcher.search(&request, &Control::default(), &mut show);
        progress.iter().for_each(Progress::clear);
        Answer { position, report }
    }
}
