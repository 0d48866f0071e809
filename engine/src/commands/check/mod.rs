//! Tries an engine against the protocol and the rules, and stops at the first position where it goes wrong.

mod queries;
mod searches;

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use clap::{Args, value_parser};
use fastrand::Rng;
use sower_client::{DirectEngine, Engine, EngineCommand};
use sower_protocol::Setting;
use sower_rules::{Fen, Game, Position};

use self::searches::SearchChecks;
use super::common::{game_name, milliseconds, position_command, random_game};
use crate::Failure;
use crate::flags::{self, OptionFlags};

/// How long the protocol gives an engine to heed `stop` or `quit`.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Args)]
#[command(after_help = "Example:\n  sower-engine check 'python3 bot.py' --pits 4", args = flags::only(&flags::BOARD))]
pub(crate) struct Check {
    /// The engine's command line
    engine: String,
    /// How many random games to take the positions from
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000))]
    games: u32,
    /// The time for each position
    #[arg(long, value_name = "MS", default_value = "10", value_parser = milliseconds)]
    movetime: Duration,
    /// Another seed gives other games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    flags: OptionFlags,
}

/// How one part of the check went, if it did not fail.
enum Grade {
    Passed(String),
    /// The engine lacks something optional.
    Skipped(String),
    /// The engine has a fault that hosts can cope with.
    Warning(String),
}

impl Check {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let (command, options) = (EngineCommand::parse(&self.engine)?, self.flags.options());
        let start = options.start();
        let engine = Engine::start(command.clone());
        let identity = engine.wait_until_ready().map_err(|failure| fail("handshake", &with_exchange(&failure)))?;
        let (name, dialect, count) = (&identity.name, identity.dialect, identity.options.len());
        grade("handshake", Ok(Grade::Passed(format!("{name} speaks {dialect}, and has {count} options"))))?;
        let game = game_name(&start);
        let missing_options = identity
            .missing_options(&start)
            .map(|missing_options| Grade::Warning(format!("{game}. {missing_options}")));
        grade("game", Ok(missing_options.unwrap_or(Grade::Passed(game))))?;

        let size = [Setting::Pits(start.width()), Setting::Stones(options.variant.board(options.size).stones())];
        let settings: Vec<_> = Setting::of_rules(start.rules()).chain(size).collect();
        let direct = DirectEngine::start(&command, &identity, &settings);
        let mut direct = direct.map_err(|failure| fail("restart", &with_exchange(&failure)))?;
        grade("queries", queries::check(&mut direct, self.random_games(start)))?;

        let mut searches = SearchChecks::new(engine, options, self.movetime)?;
        grade("moves", searches.moves(self.random_games(start)))?;
        grade("proofs", Ok(searches.proofs()))?;
        grade("time", Ok(searches.time()))?;
        grade("limits", searches.limits())?;
        grade("stop", searches.stop())?;
        let quit = if direct.quit(PATIENCE) {
            Grade::Passed("it exits".to_owned())
        } else {
            Grade::Warning("it does not exit within a second, so hosts will kill it".to_owned())
        };
        grade("quit", Ok(quit))
    }

    fn random_games(&self, start: Position) -> impl Iterator<Item = Game> {
        let mut dice = Rng::with_seed(self.seed);
        (0..self.games).map(move |_| random_game(start, usize::MAX, &mut dice))
    }
}

/// Prints how a part went. A failure ends the check.
fn grade(part: &str, outcome: Result<Grade, String>) -> Result<(), Failure> {
    let (mark, text) = match outcome.map_err(|evidence| fail(part, &evidence))? {
        Grade::Passed(text) => ("ok", text),
        Grade::Skipped(text) => ("skip", text),
        Grade::Warning(text) => ("warn", text),
    };
    Ok(writeln!(io::stdout(), "{mark:<4}  {part:<9}  {text}")?)
}

fn fail(part: &str, evidence: &str) -> Failure {
    // The error says that it failed, even if nobody reads the evidence.
    writeln!(io::stdout(), "FAIL  {part:<9}  {evidence}").ok();
    format!("the engine failed the check of its {part}").into()
}

fn with_exchange(failure: &sower_client::Failure) -> String {
    let heading = if failure.exchange.is_empty() { "" } else { "\nThe last lines exchanged:" };
    failure.exchange.iter().fold(format!("{failure}{heading}"), |text, line| format!("{text}\n  {line}"))
}

/// Follows `complaint` with the position of `game`, as a drawing and as a command.
fn at_position(complaint: impl Display, game: &Game) -> String {
    let board = sower_session::board(game.position()).join("\n  ");
    let (fen, command) = (Fen::from(game.position()), position_command(game));
    format!("{complaint}\nThe position is {fen}:\n  {board}\nTo set it up: {command}")
}

/// The moves of `game` after the first `from`, as a game of their own. `None` if a FEN loses something that they depend
/// on.
fn last_moves(game: &Game, from: usize) -> Option<Game> {
    let before = &game.positions()[from];
    let mut tail = Game::new(Fen::from(before).position(before.rules()).ok()?);
    game.moves()[from..].iter().try_for_each(|&played| tail.play(played)).ok()?;
    (tail.position() == game.position()).then_some(tail)
}
