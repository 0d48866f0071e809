use std::fmt::Display;
use std::time::{Duration, Instant};

use sower_protocol::{Command, Limits, Options, Score, Setting, WrittenMove};
use sower_rules::{Bounds, Game, Margin, Move};
use sower_search::{Certainty, Control, Report};
use sower_session::{Decision, Driver, Session};
use sower_tablebase::Folder;

use super::common::position_command;
use crate::Failure;

/// Sower's own engine, inside this process.
pub(super) struct Computer {
    session: Session,
    driver: Silent,
}

pub(super) struct BestPlay {
    /// The final margin for the side to move.
    pub(super) score: Score,
    pub(super) proven: Option<Bounds>,
    /// The best line, which has at least one move.
    pub(super) line: Vec<Move>,
    /// The move or turn to play. It can differ from the start of `line` at a level that plays some moves at random.
    pub(super) chosen: Vec<Move>,
}

impl BestPlay {
    pub(super) fn of(report: Report) -> Result<Self, Failure> {
        let best = report.lines.into_iter().next().ok_or("the game is over")?;
        let score = match best.score.certainty {
            Certainty::Exact => Score::Exact(Margin(best.score.centistones / 100)),
            _ => Score::Estimate(best.score.centistones),
        };
        Ok(Self { score, proven: best.proven, chosen: best.moves[..1].to_vec(), line: best.moves })
    }
}

impl Computer {
    pub(super) fn new(options: Options) -> Result<Self, Failure> {
        Ok(Self { session: Session::new(options, Folder::usual())?, driver: Silent(Instant::now()) })
    }

    pub(super) fn set(&mut self, settings: impl IntoIterator<Item = Setting>) -> Result<(), Failure> {
        settings.into_iter().try_for_each(|setting| self.execute(Command::SetOption(setting)))
    }

    pub(super) fn search(&mut self, game: &Game, limits: &Limits, control: &Control) -> Result<BestPlay, Failure> {
        self.set(Setting::of_rules(game.start().rules()))?;
        self.execute(position_command(game))?;
        let Decision { report, moves, .. } = self.session.go(limits, control, &self.driver)?;
        Ok(BestPlay { chosen: moves.into_iter().map(WrittenMove::meaning).collect(), ..BestPlay::of(report)? })
    }

    fn execute(&mut self, command: Command) -> Result<(), Failure> {
        self.session.execute(command, &Control::default(), &self.driver).map(drop)
    }
}

struct Silent(Instant);

impl Driver for Silent {
    fn send(&self, line: &dyn Display) {
        log::debug!("{line}");
    }

    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}
