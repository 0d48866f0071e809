use std::collections::BTreeMap;

use sower_protocol::WrittenMove;
use sower_rules::{Game, IllegalMove, Move, Side};

use crate::format::{self, BOARD_TAGS, HOUSE_TAGS};

/// The usual tags that describe a game, in the order and the spelling in which they are written.
pub(crate) const ROSTER: [&str; 7] = ["Event", "Site", "Round", "South", "North", "Date", "Result"];

/// A game with what people say about it. It prints as a file's text, and parses from one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    game: Game,
    /// What another program played on after the end of the game.
    later: Vec<LaterMove>,
    /// The roster first, then the others as they came. `Result` is here only if it doesn't follow from the game.
    tags: Vec<(String, String)>,
    /// By the number of sowings before each.
    comments: BTreeMap<usize, String>,
}

/// A move after the end of the game. It is kept as it was written, and never played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaterMove {
    pub written: WrittenMove,
    /// The stones that it is said to capture.
    pub gain: u16,
}

impl Record {
    pub const fn new(game: Game) -> Self {
        Self::with_later_moves(game, Vec::new())
    }

    pub(crate) const fn with_later_moves(game: Game, later: Vec<LaterMove>) -> Self {
        Self { game, later, tags: Vec::new(), comments: BTreeMap::new() }
    }

    /// The moves that the record has after the end of the game. `game().position().end()` says why it ended.
    pub fn later_moves(&self) -> &[LaterMove] {
        &self.later
    }

    /// Whether the result follows from the game, and not from a tag.
    fn is_settled(&self) -> bool {
        self.game.position().is_over() && self.later.is_empty()
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub fn play(&mut self, played: impl Into<Move>) -> Result<(), IllegalMove> {
        self.game.play(played)?;
        self.forget_the_ending();
        Ok(())
    }

    /// Takes back all but the first `plies` sowings, with their comments.
    pub fn truncate(&mut self, plies: usize) {
        if plies < self.game.moves().len() {
            self.game.truncate(plies);
            self.comments.split_off(&(plies + 1));
            self.forget_the_ending();
        }
    }

    fn forget_the_ending(&mut self) {
        self.later.clear();
        self.set_tag("Result", "");
        self.set_tag("Termination", "");
    }

    /// Ignores the case of `name`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Every tag but those that follow from the game.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// An empty `value` removes the tag. One that follows from the game, such as `Pits`, can't be set.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        let name: String = name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let value = plain(value);
        if name.is_empty() || format::find(&BOARD_TAGS, &name).is_some() {
            return;
        }
        let name = match format::find(&HOUSE_TAGS, &name) {
            Some(taken) if format::version_for(self.game.start().rules()) > 1 => format!("{taken}Note"),
            _ => format::find(&ROSTER, &name).map_or(name, str::to_owned),
        };
        let says_nothing = value.is_empty()
            || (value == "?" && ROSTER.contains(&name.as_str()))
            || (name == "Result" && (value == "*" || self.is_settled()));
        match self.tags.iter().position(|(known, _)| known.eq_ignore_ascii_case(&name)) {
            Some(index) if says_nothing => drop(self.tags.remove(index)),
            Some(index) => self.tags[index].1 = value,
            None if says_nothing => {}
            None => self.tags.push((name, value)),
        }
        self.tags.sort_by_key(|(name, _)| ROSTER.iter().position(|usual| usual == name).unwrap_or(ROSTER.len()));
    }

    pub fn player(&self, side: Side) -> Option<&str> {
        self.tag(&side.to_string())
    }

    pub fn set_player(&mut self, side: Side, name: &str) {
        self.set_tag(&side.to_string(), name);
    }

    /// South's and North's stores, as in `25-23`. For a game that was not played out, or that has later moves, its tag, or `*`.
    pub fn result(&self) -> String {
        let end = self.game.position();
        if self.is_settled() {
            format!("{}-{}", end.store(Side::South), end.store(Side::North))
        } else {
            self.tag("Result").unwrap_or("*").to_owned()
        }
    }

    /// The comment that follows the first `plies` sowings. That for 0 is about the whole game.
    pub fn comment(&self, plies: usize) -> Option<&str> {
        self.comments.get(&plies).map(String::as_str)
    }

    /// An empty `text` removes the comment. There is no place for one beyond the last sowing.
    pub fn set_comment(&mut self, plies: usize, text: &str) {
        match plain(text) {
            text if text.is_empty() || plies > self.game.moves().len() + self.later.len() => {
                self.comments.remove(&plies)
            }
            text => self.comments.insert(plies, text),
        };
    }

    pub(crate) fn is_ogn(&self) -> bool {
        format::is_ogn(self.game.start().rules().variant())
    }

    /// That of its file, such as `kgn`.
    pub fn extension(&self) -> &'static str {
        self.game.start().rules().variant().row().extension
    }
}

/// Trimmed, with LF for each line break and a space for any other control character.
fn plain(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.replace(|c: char| c.is_control() && c != '\n', " ").trim().to_owned()
}
