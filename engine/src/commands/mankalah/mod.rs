//! An agent for `ManKalah`, the referee of Manchester's tournament. `docs/hosts.md` gives its protocol.

mod message;

use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use sower_protocol::{Limits, LineReader, Options, Setting};
use sower_rules::{Game, Move, Position, Setup, Side};
use sower_search::Control;

use self::message::Message;
use super::common::milliseconds;
use super::computer::Computer;
use crate::Failure;
use crate::flags::{self, OptionFlags};

const TOURNAMENT: [Setting; 3] = [Setting::Pits(7), Setting::Stones(7), Setting::Pie(true)];

#[derive(Args)]
#[command(
    after_help = "Example:\n  java -jar ManKalah.jar 'sower-engine mankalah --movetime 500' 'java -jar MKRefAgent.jar'",
    args = flags::only(&[&flags::RESOURCES[..], &["pits", "stones", "iq", "seed", "ownbook"]].concat()),
    mut_arg("pits", |arg| arg.help("Pits in each row, as the referee has them [default: 7]")),
    mut_arg("stones", |arg| arg.help("Stones in each pit, as the referee has them [default: 7]")),
)]
pub(crate) struct Mankalah {
    /// The most time for each sowing
    #[arg(long, value_name = "MS", default_value = "1000", value_parser = milliseconds)]
    movetime: Duration,
    #[command(flatten)]
    flags: OptionFlags,
}

impl Mankalah {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let mut options = Options::default();
        TOURNAMENT.into_iter().chain(self.flags.given()).for_each(|setting| options.set(setting));
        let mut refereed = RefereedGame {
            computer: Computer::new(options)?,
            game: Game::new(options.start()),
            side: None,
            movetime: self.movetime,
        };
        for (line, number) in LineReader::new(io::stdin().lock()).zip(1u64..) {
            let on_line = |cause: Failure| format!("line {number}: {cause}");
            let line = line.map_err(|error| on_line(error.into()))?;
            log::debug!("referee < {line:?}");
            if line.trim().is_empty() {
                continue;
            }
            match Message::parse(line.trim()).map_err(|cause| on_line(cause.into()))? {
                Message::End => return Ok(()),
                Message::Start(side) => refereed.start(side).map_err(on_line)?,
                Message::Change { played, board, next } => refereed.follow(played, &board, next).map_err(on_line)?,
            }
            refereed.move_if_due()?;
        }
        Err("the input ended before the referee's END".into())
    }
}

/// At a swap the referee's players change sides and its board stays, while here the stones change owners. So `side`
/// never changes, and after a swap the referee calls each side by the other's name.
struct RefereedGame {
    computer: Computer,
    game: Game,
    /// `None` before `START`.
    side: Option<Side>,
    movetime: Duration,
}

impl RefereedGame {
    fn start(&mut self, side: Side) -> Result<(), Failure> {
        self.side.replace(side).map_or(Ok(()), |_| Err("the game has started already".into()))
    }

    /// Plays a move of either side, and checks that the referee's game is still ours.
    fn follow(&mut self, played: Move, board: &[u16], next: &str) -> Result<(), Failure> {
        let side = self.side.ok_or("CHANGE came before START")?;
        let width = self.game.start().width();
        let (found, wanted) = (board.len(), 2 * (width + 1));
        if found != wanted {
            return Err(format!("the board has {found} numbers, and {width} pits take {wanted}; see --pits").into());
        }
        self.game.play(played)?;
        let expected_board = self.referees_board();
        if board != expected_board {
            let expected_board: Vec<_> = expected_board.iter().map(u16::to_string).collect();
            return Err(
                format!("by Sower's rules, and --stones, {played} leads to {}", expected_board.join(",")).into()
            );
        }
        let expected_next = who_is_next(self.game.position(), side);
        if next != expected_next {
            return Err(format!("after {played} the turn should be {expected_next}, not {next}").into());
        }
        Ok(())
    }

    fn referees_board(&self) -> Vec<u16> {
        let setup = *self.game.position().setup();
        let Setup { rows: [south, north], stores: [south_store, north_store], tuzdyks: _, side: _, pie_stage: _ } =
            if self.game.moves().contains(&Move::Swap) { setup.swapped() } else { setup };
        [&north[..], &[north_store], &south, &[south_store]].concat()
    }

    fn move_if_due(&mut self) -> Result<(), Failure> {
        if self.side.is_none_or(|side| who_is_next(self.game.position(), side) != "YOU") {
            return Ok(());
        }
        let best = self.computer.search(&self.game, &Limits::movetime(self.movetime), &Control::default())?;
        let reply = match best.chosen[0] {
            Move::Sow(pit) => format!("MOVE;{pit}"),
            // The referee echoes every move but this one.
            Move::Swap => self.game.play(Move::Swap).map(|()| "SWAP".to_owned())?,
        };
        log::debug!("referee > {reply}");
        Ok(writeln!(io::stdout(), "{reply}")?)
    }
}

/// Gives the referee's word for who moves next.
fn who_is_next(position: &Position, agent_side: Side) -> &'static str {
    match position.side() {
        _ if position.is_over() => "END",
        side if side == agent_side => "YOU",
        _ => "OPP",
    }
}
