use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, value_parser};
use sower_client::{Deadlines, Engine, EngineCommand};
use sower_protocol::{Clock, Command, Limits};
use sower_statistics::Sprt;

use crate::commands::common::milliseconds;
use crate::flags::{self, OptionFlags};

const DEFAULT_MOVETIME: Duration = Duration::from_millis(100);
const MAX_ENGINES: usize = 16;
const MAX_GAMES: usize = 10_000_000;

const EXAMPLES: &str = "\
The options for the board and the rules set the game. The other engine options go to the built-in opponent or, when
two or more engines are named, to each that has them.

Examples:
  sower-engine match 'python3 bot.py' --iq 3 --games 100
  sower-engine match ./new ./old --pits 8 --stones 8 --movetime 20 --games 4000 --sprt 0,10 --records games
  sower-engine match ./one ./two 'sower-engine --iq 5' --games 50";

#[derive(Args)]
#[command(
    after_help = EXAMPLES,
    args = flags::all(),
    mut_arg("seed", |arg| arg.help("Chooses the openings, and the engines' seeds for each game [default 0]")),
)]
pub(crate) struct Match {
    /// Each engine's command line. One plays this program; three or more each play all the others
    #[arg(required = true, value_name = "ENGINE")]
    pub(super) engines: Vec<String>,
    /// How many games each two engines play, in pairs with the sides swapped
    #[arg(long, default_value_t = 100, value_parser = even_count)]
    pub(super) games: usize,
    /// How many games to play at once
    #[arg(long, value_name = "GAMES", default_value_t = 1, value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    pub(super) concurrency: usize,
    /// Start from the positions in this file, one a line, in place of random ones; - is standard input
    #[arg(long, value_name = "FILE")]
    pub(super) openings: Option<PathBuf>,
    /// How many random sowings make an opening
    #[arg(long, default_value_t = 4, conflicts_with = "openings", value_parser = value_parser!(u32).range(0..=100))]
    pub(super) sowings: u32,
    /// End a game once a store holds more than half the stones
    #[arg(long)]
    pub(super) stop_at_half: bool,
    /// Stop once it is known, with errors of 5%, which of two Elo differences is nearer the truth
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    pub(super) sprt: Option<Sprt>,
    /// Save each game in this folder
    #[arg(long, value_name = "FOLDER")]
    pub(super) records: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub(super) json: bool,

    /// The time for each sowing [default: 100, unless another limit is given]
    #[arg(long, value_name = "MS", help_heading = "Limits", value_parser = milliseconds)]
    movetime: Option<Duration>,
    /// The nodes for each sowing
    #[arg(long, help_heading = "Limits", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The depth for each sowing
    #[arg(long, help_heading = "Limits", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Each side's time for the whole game
    #[arg(long, value_name = "MS", help_heading = "Limits", value_parser = milliseconds)]
    clock: Option<Duration>,
    /// The time added to the clock after each sowing
    #[arg(long, value_name = "MS", help_heading = "Limits", requires = "clock", value_parser = milliseconds)]
    increment: Option<Duration>,
    /// Adjust the first engine's movetime until it really uses as much time as the second
    #[arg(long, help_heading = "Limits")]
    pub(super) equal_time: bool,
    /// How far past its movetime or its clock an engine may go before it forfeits
    #[arg(long, value_name = "MS", help_heading = "Limits", default_value = "1000", value_parser = milliseconds)]
    pub(super) grace: Duration,
    /// How long another engine than Sower may take for a sowing that has no time limit
    #[arg(long, value_name = "MS", help_heading = "Limits", default_value = "60000", value_parser = milliseconds)]
    timeout: Duration,

    /// Set an option of the first engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", help_heading = "For one engine", value_parser = assignment)]
    first_option: Vec<(String, String)>,
    /// Set an option of the second engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", help_heading = "For one engine", value_parser = assignment)]
    second_option: Vec<(String, String)>,
    /// Give the first engine other limits, in the words of go: 'nodes 5000'
    #[arg(long, value_name = "LIMITS", help_heading = "For one engine", value_parser = go_words)]
    first_go: Option<Limits>,
    /// Give the second engine other limits
    #[arg(long, value_name = "LIMITS", help_heading = "For one engine", value_parser = go_words)]
    second_go: Option<Limits>,
    /// Set an option of the Nth engine; may be repeated
    #[arg(long, value_name = "N:NAME=VALUE", help_heading = "For one engine", value_parser = for_nth(assignment))]
    nth_option: Vec<(usize, (String, String))>,
    /// Give the Nth engine other limits; may be repeated
    #[arg(long, value_name = "N:LIMITS", help_heading = "For one engine", value_parser = for_nth(go_words))]
    nth_go: Vec<(usize, Limits)>,

    #[command(flatten)]
    pub(super) flags: OptionFlags,
}

impl Match {
    /// Refuses flags that don't fit a match of this many `engines`.
    pub(super) fn check(&self, engines: usize) -> Result<(), String> {
        let named = self.nth_option.iter().map(|given| given.0).chain(self.nth_go.iter().map(|given| given.0));
        match named.max() {
            _ if engines > MAX_ENGINES => Err(format!("a match has at most {MAX_ENGINES} engines")),
            Some(index) if index >= engines => Err(format!("there is no engine {}, only {engines}", index + 1)),
            _ if engines > 2 && (self.sprt.is_some() || self.equal_time) => {
                Err(format!("--sprt and --equal-time compare two engines, not {engines}"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn options_for(&self, engine: usize) -> impl Iterator<Item = &(String, String)> {
        let nth = self.nth_option.iter().filter(move |given| given.0 == engine).map(|given| &given.1);
        [&self.first_option, &self.second_option].into_iter().nth(engine).into_iter().flatten().chain(nth)
    }

    pub(super) fn limits_for(&self, engine: usize) -> Option<&Limits> {
        let nth = self.nth_go.iter().rfind(|given| given.0 == engine).map(|given| &given.1);
        nth.or([&self.first_go, &self.second_go].into_iter().nth(engine).and_then(Option::as_ref))
    }

    /// The limits for an engine that was given none of its own. Its clocks are those at the start of a game.
    pub(super) fn limits(&self) -> Limits {
        let clocks = [Clock { time: self.clock, increment: self.clock.map(|_| self.increment.unwrap_or_default()) }; 2];
        let given =
            Limits { depth: self.depth, nodes: self.nodes, movetime: self.movetime, clocks, ..Limits::default() };
        if given == Limits::default() { Limits::movetime(DEFAULT_MOVETIME) } else { given }
    }

    pub(super) fn start_engine(&self, command: &EngineCommand) -> Engine {
        let deadlines = Deadlines { overrun: self.grace, untimed: self.timeout, ..Deadlines::default() };
        Engine::start_with(command.clone(), deadlines)
    }
}

fn even_count(text: &str) -> Result<usize, String> {
    let games = text.parse().ok().filter(|games| (2..=MAX_GAMES).contains(games) && games % 2 == 0);
    games.ok_or_else(|| format!("games are played in pairs, so give an even number from 2 to {MAX_GAMES}"))
}

/// Parses `N:` as an engine's index, and the rest with `parse`.
fn for_nth<T>(parse: fn(&str) -> Result<T, String>) -> impl Fn(&str) -> Result<(usize, T), String> + Clone {
    move |text| {
        let split =
            text.split_once(':').and_then(|(nth, rest)| Some((nth.parse::<usize>().ok()?.checked_sub(1)?, rest)));
        let (index, rest) = split.ok_or("begin with the engine's number and a colon, as in 3:hash=64")?;
        Ok((index, parse(rest)?))
    }
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write the option as NAME=VALUE, as in hash=64")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

fn go_words(text: &str) -> Result<Limits, String> {
    let is_plain = |given: &Limits| {
        let Limits { depth, nodes, movetime, solve, .. } = *given;
        *given == Limits { depth, nodes, movetime, solve, ..Limits::default() }
    };
    match Command::parse(&format!("go {}", text.strip_prefix("go ").unwrap_or(text)))
        .map_err(|cause| cause.to_string())?
    {
        Some(Command::Go(limits)) if is_plain(&limits) => Ok(limits),
        _ => Err("only depth, nodes, movetime and solve can be given here".to_owned()),
    }
}
