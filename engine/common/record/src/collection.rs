use std::io::Read;
use std::ops::Range;
use std::str::FromStr;

use sower_rules::{Position, Rules};

use crate::record::ROSTER;
use crate::{MAX_FILE_BYTES, MAX_GAMES, ReadError, Record, read, text};

/// The games of one file or paste: at least one. Each is read only when it is asked for, and may fail by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    text: String,
    /// The offset in `text` and the line number at which each game begins.
    starts: Vec<(usize, usize)>,
    /// Where a game starts unless its tags say otherwise.
    usual: Position,
    notice: Option<String>,
}

impl Collection {
    /// Reads text in any usual encoding, and no more of it than the limit.
    pub fn read(input: impl Read, usual: Position) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        if input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_FILE_BYTES {
            return Err(ReadError::FileTooLarge);
        }
        let (text, encoding) = text::decode(&bytes);
        Ok(Self { notice: text::notice(encoding), ..Self::of_file(&text, usual)? })
    }

    /// Reads the text of a file that has been decoded already.
    pub fn of_file(text: &str, usual: Position) -> Result<Self, ReadError> {
        text::check_plain(text)?;
        if [r"{\rtf", "%PDF-"].iter().any(|magic| text.starts_with(magic)) {
            return Err(ReadError::NotText);
        }
        Self::new(text, usual)
    }

    /// Reads games or a bare position, as from the clipboard. `rules` hold unless tags name others.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, ReadError> {
        if text.len() > MAX_FILE_BYTES {
            return Err(ReadError::FileTooLarge);
        }
        Self::new(text, rules.start())
    }

    fn new(text: &str, usual: Position) -> Result<Self, ReadError> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let with_line = |last: &mut (usize, usize), start| {
            *last = (start, last.1 + text[last.0..start].matches('\n').count());
            Some(*last)
        };
        let starts: Vec<_> = read::game_starts(&text).take(MAX_GAMES + 1).scan((0, 1), with_line).collect();
        if starts.len() > MAX_GAMES {
            Err(ReadError::TooManyGames)
        } else {
            Ok(Self { text, starts, usual, notice: None })
        }
    }

    /// A sentence that names the file's encoding, if that is not Unicode.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    pub const fn count(&self) -> usize {
        self.starts.len()
    }

    /// `index` counts from 0, and is below [`Self::count`].
    pub fn game(&self, index: usize) -> Result<Record, ReadError> {
        read::game(&self.text[self.span(index)], self.starts[index].1, &self.usual)
    }

    pub fn games(&self) -> impl Iterator<Item = Result<Record, ReadError>> {
        (0..self.count()).map(|index| self.game(index))
    }

    /// Reads the game, and fails if there are several.
    pub fn only(&self) -> Result<Record, ReadError> {
        if self.count() == 1 { self.game(0) } else { Err(ReadError::Several(self.count())) }
    }

    fn span(&self, index: usize) -> Range<usize> {
        self.starts[index].0..self.starts.get(index + 1).map_or(self.text.len(), |next| next.0)
    }

    /// The text of one game, as it stands in the file.
    pub fn text_of(&self, index: usize) -> &str {
        self.text[self.span(index)].trim()
    }

    /// Almost any text with brackets reads as tags, so only a move, a position or a tag of ours shows a game.
    pub fn has_a_game(&self) -> bool {
        let is_game = |(index, game): (usize, Record)| {
            game.sowings() > 0
                || *game.game().start() != self.usual
                || ROSTER.iter().any(|name| game.tag(name).is_some())
                || self.text_of(index).contains("[Format \"")
        };
        self.games().enumerate().filter_map(|(index, game)| Some((index, game.ok()?))).any(is_game)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where a game starts unless its tags say otherwise.
    pub const fn usual(&self) -> Position {
        self.usual
    }

    /// One file of these texts. It is `None` if that would be too large, or would not come apart into the same games.
    pub fn join(games: &[&str], usual: Position) -> Option<Self> {
        let joined = Self::new(&(games.join("\n\n") + "\n"), usual).ok()?;
        let is_intact = (0..joined.count()).map(|index| joined.text_of(index)).eq(games.iter().copied());
        (is_intact && joined.text.len() <= MAX_FILE_BYTES).then_some(joined)
    }
}

impl Record {
    /// As [`Collection::parse`], for exactly one game.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, ReadError> {
        Collection::parse(text, rules)?.only()
    }
}

impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::parse(text, Rules::default())
    }
}
