use sower_rules::{Outcome, Side};

use crate::Record;
use crate::format::PLAYER_TAGS;

/// How the players or a clock ended a game that the rules had not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum EarlyEnd {
    Resigned(Side),
    OutOfTime(Side),
    DrawAgreed,
}

impl EarlyEnd {
    pub const fn outcome(self) -> Outcome {
        match self {
            Self::Resigned(loser) | Self::OutOfTime(loser) => Outcome::Win(loser.opponent()),
            Self::DrawAgreed => Outcome::Draw,
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Side::BOTH.into_iter().flat_map(|side| [Self::Resigned(side), Self::OutOfTime(side)]).chain([Self::DrawAgreed])
    }

    /// The result that a `Termination` tag in Sower's words implies.
    pub(crate) fn result_of(termination: &str) -> Option<&'static str> {
        Self::all().find(|end| end.is_called(termination.trim())).map(Self::result)
    }

    pub const fn result(self) -> &'static str {
        match self.outcome() {
            Outcome::Win(Side::South) => "1-0",
            Outcome::Win(Side::North) => "0-1",
            Outcome::Draw => "1/2-1/2",
        }
    }

    /// The words are the format's, and are never translated.
    pub fn termination(self) -> String {
        self.in_words(|side| side.to_string())
    }

    pub fn in_words(self, name: impl Fn(Side) -> String) -> String {
        match self {
            Self::Resigned(side) => format!("{} resigned", name(side)),
            Self::OutOfTime(side) => format!("{} lost on time", name(side)),
            Self::DrawAgreed => "Draw agreed".to_owned(),
        }
    }

    /// A side may go by the name of any of its tags, as in `White resigned`.
    fn is_called(self, termination: &str) -> bool {
        let others = [0, 1].map(|nth| self.in_words(|side| PLAYER_TAGS[side.index()][nth].to_owned()));
        others.into_iter().chain([self.termination()]).any(|words| termination.eq_ignore_ascii_case(&words))
    }
}

impl Record {
    /// The early end that the `Result` and `Termination` tags describe, if they describe one.
    pub fn early_end(&self) -> Option<EarlyEnd> {
        let (result, termination) = (self.tag("Result")?, self.tag("Termination")?);
        let is_named = |end: EarlyEnd| {
            end.is_called(termination)
                // This is PGN's term for a loss on time.
                || matches!(end, EarlyEnd::OutOfTime(_)) && termination.eq_ignore_ascii_case("time forfeit")
        };
        EarlyEnd::all().find(|&end| end.result() == result && is_named(end))
    }

    /// The result lasts until the game's moves change. A game that is over by the rules keeps its own result.
    pub fn end_early(&mut self, end: EarlyEnd) {
        if !self.game().position().is_over() {
            self.set_tag("Result", end.result());
            self.set_tag("Termination", &end.termination());
        }
    }
}
