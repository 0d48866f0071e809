//! The exact value of each move, for one position or for a stream of them.

mod answer;

use std::io::{self, Write};
use std::time::Duration;

use answer::Answer;
use clap::Args;
use sower_protocol::{Options, Setting};
use sower_rules::{Game, MAX_MOVES};
use sower_search::{Control, Limits, Report, SearchParams, Searcher};
use sower_solver::Folder;

use super::common::{listed_games, milliseconds, parse_game};
use super::progress::Progress;
use crate::Failure;
use crate::flags::{self, OptionFlags};

/// A quicker answer shows no progress.
const PATIENCE: Duration = Duration::from_millis(200);

const EXAMPLES: &str = "\
Values are final margins in stones, for the side to move. In Oware only short endings can be proven.

Examples:
  sower-engine solve --pits 4 --stones 3
  sower-engine solve startpos moves 3 6
  sower-engine solve 0-4-0-2-9-9-0-2-5-0-0-1-6-10-N --capture opposite
  sower-engine solve - --json < positions.txt";

#[derive(Args)]
#[command(
    after_help = EXAMPLES,
    args = flags::only(&[&flags::BOARD[..], &flags::RESOURCES, &["multipv", "ownbook"]].concat()),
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
    #[command(flatten)]
    flags: OptionFlags,
}

impl Solve {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let options = self.flags.applied_to(Options { multipv: MAX_MOVES, ..Options::default() });
        let mut searcher = Searcher::new(options.hash)?;
        searcher.set_table_cache(Folder::usual(), options.table_bytes());
        if self.position == ["-"] {
            return self.answer_lines(&mut searcher, &options);
        }
        let game = self.parse(&self.position.join(" "), &options)?.ok_or("the position is empty")?;
        let mut answer = self.solve(&mut searcher, &options, &game);
        if !self.json && self.movetime.is_none() {
            self.finish_best_line(&mut answer, &mut searcher, &options, game);
        }
        Ok(writeln!(io::stdout(), "{}", if self.json { answer.json().to_string() } else { answer.page() })?)
    }

    fn parse(&self, line: &str, options: &Options) -> Result<Option<Game>, Failure> {
        let Some(game) = parse_game(line, options)? else { return Ok(None) };
        let width = game.start().width();
        match self.flags.given().find(|&setting| matches!(setting, Setting::Pits(pits) if pits != width)) {
            Some(pits) => Err(format!("--pits says {}, but the position has {width} pits a row", pits.value()).into()),
            None => Ok(Some(game)),
        }
    }

    /// A bad line gets its error in its place, so that the answers stay in step with the questions.
    fn answer_lines(&self, searcher: &mut Searcher, options: &Options) -> Result<(), Failure> {
        let mut refused = 0u64;
        for line in listed_games(io::stdin().lock(), |line| self.parse(line, options))? {
            let (number, game) = line?;
            refused += u64::from(game.is_err());
            let reply = match game.map(|game| self.solve(searcher, options, &game)) {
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

    /// The book knows a value, but little of the play that earns it. So solve again from where the line ends.
    fn finish_best_line(&self, answer: &mut Answer, searcher: &mut Searcher, options: &Options, mut game: Game) {
        let is_provable = !game.position().rules().can_repeat();
        let Some(best) = answer.report.lines.first_mut().filter(|_| is_provable) else { return };
        let mut played = 0;
        while played < best.moves.len() && best.moves[played..].iter().all(|&pit| game.play(pit).is_ok()) {
            played = best.moves.len();
            let sequel = self.solve(searcher, &Options { multipv: 1, ..*options }, &game).report;
            answer.report.nodes += sequel.nodes;
            answer.report.elapsed += sequel.elapsed;
            best.moves.extend(sequel.lines.first().iter().flat_map(|line| &line.moves));
        }
    }

    fn solve(&self, searcher: &mut Searcher, options: &Options, game: &Game) -> Answer {
        let position = *game.position();
        let params = SearchParams {
            multipv: options.multipv,
            solve: true,
            own_book: options.ownbook,
            threads: options.threads,
            limits: Limits { move_time: self.movetime, ..Limits::default() },
            ..SearchParams::new(game)
        };
        let mut progress = None;
        let mut show = |report: &Report| {
            if report.elapsed >= PATIENCE {
                let ranks = options.multipv.min(position.legal_moves().len());
                let (proven, message) = answer::progress(report);
                progress.get_or_insert_with(|| Progress::new(ranks as u64)).show(proven, &message);
            }
        };
        let report = searcher.search(&params, &Control::default(), &mut show);
        progress.iter().for_each(Progress::clear);
        Answer { position, report }
    }
}
