use std::fmt;
use std::time::Duration;

use sower_protocol::Level;
use sower_rules::Side;

use crate::Record;

/// Who played a side, as the tags `South` and `North` give it. The words are the format's, and are never translated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player<'a> {
    /// `Human`.
    Human,
    /// `Sower, IQ 5`, `Sower, Beginner` or `Sower, Maximum`, and the same with any engine's name.
    Engine(&'a str, Level),
    /// Any other text.
    Named(&'a str),
}

impl<'a> Player<'a> {
    /// The name of Sower's own engine.
    pub const SOWER: &'static str = "Sower";

    /// A record doesn't say how long Maximum thought, so it is given `thinking_time`.
    pub fn parse(text: &'a str, thinking_time: Duration) -> Self {
        let engine = text.rsplit_once(", ").and_then(|(name, level)| {
            let iq = || level.strip_prefix("IQ ")?.parse().ok().filter(|iq| (1..=Level::MAX_IQ).contains(iq));
            let levels = [Level::Beginner, Level::Maximum(thinking_time)].into_iter().chain(iq().map(Level::Iq));
            levels.map(|level| Self::Engine(name, level)).find(|engine| engine.to_string() == text)
        });
        engine.unwrap_or(if text == Self::Human.to_string() { Self::Human } else { Self::Named(text) })
    }
}

impl fmt::Display for Player<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("Human"),
            Self::Engine(name, level) => write!(f, "{name}, {level}"),
            Self::Named(name) => f.write_str(name),
        }
    }
}

impl Record {
    /// The name of whoever played `side`, unless the record says only that it was a human or an engine.
    pub fn name(&self, side: Side) -> Option<&str> {
        if let Player::Named(name) = Player::parse(self.player(side)?, Duration::ZERO) { Some(name) } else { None }
    }
}
