//! Show Me: the lines of an explanation, played out on the board. The game itself is not touched.

use std::collections::VecDeque;
use std::time::Duration;

use sower_coach::Explanation;
use sower_rules::{Game, Move, Position, Sowing};

use crate::model::view::pace;

/// Each pit is marked for longer than the computer marks its own, since the player is reading too.
const MARK: Duration = Duration::from_millis(800);
/// The end of a line stays in view for this long.
const REST: Duration = Duration::from_millis(1800);

#[derive(Debug)]
pub(crate) struct Demonstration {
    /// The game, and as much of the current line as has been played.
    pub game: Game,
    /// The moves of `game` that are not part of a line.
    pub plies: usize,
    /// Each with its caption. The current one is first.
    lines: VecDeque<(Vec<Move>, String)>,
    pub beat: Beat,
}

#[derive(Debug)]
pub(crate) enum Beat {
    Marking(Move),
    Sowing(Box<Sowing>),
    Resting,
}

impl Demonstration {
    /// `None` if the explanation has no line.
    pub(crate) fn new(game: Game, explanation: &Explanation) -> Option<Self> {
        let lines: VecDeque<_> = explanation.lines().map(|(line, text)| (line.to_vec(), text)).collect();
        Some(Self { beat: Beat::Marking(*lines.front()?.0.first()?), plies: game.moves().len(), game, lines })
    }

    pub(crate) fn start(&self) -> &Position {
        &self.game.positions()[self.plies]
    }

    /// The current line's first move, and what is said of the line.
    pub(crate) fn subject(&self) -> Option<(Move, &str)> {
        self.lines.front().and_then(|(line, text)| Some((*line.first()?, text.as_str())))
    }

    /// How long the current beat lasts.
    pub(crate) fn duration(&self, speed: Option<f64>) -> Duration {
        match &self.beat {
            Beat::Marking(_) => MARK,
            Beat::Sowing(sowing) => pace::duration(sowing).div_f64(speed.unwrap_or(1.0)),
            Beat::Resting => REST,
        }
    }

    /// Goes on to the next beat, or gives `None` after the last.
    pub(crate) fn advance(mut self, is_animated: bool) -> Option<Self> {
        match self.beat {
            Beat::Marking(next) => {
                let sowing = next.pit().and_then(|pit| self.game.sowing(pit).ok()).filter(|_| is_animated);
                self.game.play(next).ok()?;
                if let Some(sowing) = sowing {
                    return Some(Self { beat: Beat::Sowing(Box::new(sowing)), ..self });
                }
            }
            Beat::Sowing(_) => {}
            Beat::Resting => {
                self.lines.pop_front();
                self.game.truncate(self.plies);
            }
        }
        let next = self.lines.front()?.0.get(self.game.moves().len() - self.plies);
        Some(Self { beat: next.map_or(Beat::Resting, |&next| Beat::Marking(next)), ..self })
    }
}
