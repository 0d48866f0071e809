//! A game in a terminal. `docs/terminal.md` is its manual.

mod console;
mod drawing;
mod game;
mod input;
mod my_games;
mod narration;
mod storage;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use sower_live::Players;
use sower_protocol::{Level, Options, Setting};
use sower_rules::with_words_of;

use self::game::{TerminalGame, apologise};
use super::common::milliseconds;
use crate::Failure;
use crate::flags::{self, OptionFlags};

#[derive(Args)]
#[command(
    after_help = "Type a pit's number to sow it, or 'help'. Every game is kept, and 'games' lists them. NO_COLOR turns the colours off.",
    args = flags::only(&[&flags::BOARD[..], &flags::RESOURCES, &["iq", "seed", "ownbook"]].concat()),
    mut_arg("iq", |arg| arg.help("How many sowings the computer looks ahead; 0 is full strength [default: 3]")),
    mut_arg("seed", |arg| arg.help("Makes the computer's choice among equal moves repeatable [default: random]")),
)]
pub(crate) struct PlayCommand {
    /// A saved game to go on with
    file: Option<PathBuf>,
    /// Your side. South, or White, moves first [default: south]
    #[arg(long)]
    side: Option<HumanSide>,
    /// Play the gentlest level, which is below IQ 1
    #[arg(long, conflicts_with = "iq")]
    beginner: bool,
    /// The time for a turn at full strength, and for a hint
    #[arg(long, value_name = "MS", default_value = "1000", value_parser = milliseconds)]
    movetime: Duration,
    #[command(flatten)]
    flags: OptionFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum HumanSide {
    #[value(alias = "white")]
    South,
    #[value(alias = "black")]
    North,
    Both,
}

impl PlayCommand {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let options = self.flags.applied_to(Options { seed: fastrand::u64(1..), ..Options::default() });
        let level = match self.flags.given().find(|setting| matches!(setting, Setting::Iq(_))) {
            Some(Setting::Iq(0)) => Level::Maximum(self.movetime),
            Some(Setting::Iq(iq)) => Level::Iq(iq),
            _ if self.beginner => Level::Beginner,
            _ => Level::default(),
        };
        let mut players = Players::default();
        players.set_level(level);
        let side = self.side.unwrap_or(HumanSide::South);
        players.set_humans([side != HumanSide::North, side != HumanSide::South]);
        let mut game = TerminalGame::new(options, players, self.movetime)?;
        if let Some(file) = &self.file {
            game.open(file, self.side.is_some())?;
        }
        game.greet()?;
        while let Some(line) = with_words_of(game.variant(), || game.prompt())? {
            if !input::is_quit(&line) {
                with_words_of(game.variant(), || game.obey(line.trim()).or_else(apologise))?;
            } else if game.may_leave()? {
                break;
            }
        }
        game.leave()
    }
}
