//! Reads a record as people save or type it. What is ambiguous is an error, never a guess.

mod draft;
mod ending;
mod header;
mod moves;
mod split;
mod token;
mod variation;

use sower_rules::{Position, Variant};
use sower_text::tr;

use self::header::Header;
pub(crate) use self::split::game_starts;
use self::token::Lexer;
use crate::{MAX_RECORD_BYTES, ReadError, Record};

/// So many moves are unlikely to be legal by chance when they are read in another way.
const CONVINCING_MOVES: usize = 10;

/// Reads one game, whose text begins on `first_line` of its file. It starts from `usual` unless its tags say otherwise.
pub(crate) fn game(text: &str, first_line: usize, usual: &Position) -> Result<Record, ReadError> {
    if text.len() > MAX_RECORD_BYTES {
        return Err(ReadError::GameTooLarge { line: first_line });
    }
    let mut source = Source { lexer: Lexer { text, is_own: false }, first_line };
    let (header, rest) = Header::read(&mut source, usual)?;
    let read_from = |start| moves::read(source, Header { start, ..header.clone() }, rest);
    read_from(header.start).map_err(|mut error| {
        if let ReadError::Move { cause, .. } = &mut error {
            let is_convincing = |record: Record| record.game().moves().len() >= CONVINCING_MOVES;
            let mut others = Variant::ALL.into_iter().filter(|_| header.tag("Variant").is_none());
            let is_game_of = |variant: &Variant| {
                read_from(sower_protocol::Fen::from(&header.start).position(variant.rules())).is_ok_and(is_convincing)
            };
            if moves::counts_from_zero(source, header.start, rest) {
                *cause = format!("{cause}. {}", tr!("The list seems to count pits from 0: add 1 to each"));
            } else if let Some(title) = others.find(is_game_of).map(|variant| variant.row().title) {
                let tag = format!("[Variant \"{title}\"]");
                *cause = format!("{cause}. {}", tr!("The moves are legal in {title}: add {tag}", title, tag));
            }
        }
        error
    })
}

fn is_format_tag(name: &str) -> bool {
    name.eq_ignore_ascii_case("Format")
}

/// One game's text, and its place in the file.
#[derive(Clone, Copy, Debug)]
struct Source<'a> {
    lexer: Lexer<'a>,
    first_line: usize,
}

impl Source<'_> {
    fn line(self, at: &str) -> usize {
        self.first_line + self.lexer.before(at).matches('\n').count()
    }

    fn error(self, at: &str, cause: impl Into<String>) -> ReadError {
        ReadError::Line { line: self.line(at), cause: cause.into() }
    }
}
