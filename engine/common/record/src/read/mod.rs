//! Reads a record as people save or type it. What is ambiguous is an error, never a guess.

mod advice;
mod draft;
mod ending;
mod header;
mod moves;
mod numbers;
mod playstrategy;
mod score_sheet;
mod split;
mod token;
mod variation;

use sower_rules::{Position, with_words_of};
use sower_text::tr;

use self::header::{Header, broken_tag};
pub(crate) use self::split::game_starts;
use self::token::{Lexeme, Lexer, Token};
use crate::{MAX_RECORD_BYTES, ReadError, Record};

/// Reads one game, whose text begins on `first_line` of its file. It starts from `usual` unless its tags say otherwise.
pub(crate) fn game(text: &str, first_line: usize, usual: &Position) -> Result<Record, ReadError> {
    if text.len() > MAX_RECORD_BYTES {
        return Err(ReadError::GameTooLarge { line: first_line });
    }
    let mut source = Source { lexer: Lexer { text, is_ours: false }, first_line };
    let (header, rest) = Header::read(&mut source, usual)?;
    with_words_of(header.start.rules().variant, || body(source, &header, rest))
}

/// Reads all that follows the header.
fn body<'a>(source: Source<'a>, header: &Header<'a>, rest: &'a str) -> Result<Record, ReadError> {
    let lexemes = source.lexemes(rest)?;
    if header.tags.is_empty() && lexemes.iter().all(|lexeme| lexeme.token == Token::Result("*".to_owned())) {
        return Err(ReadError::Empty);
    }
    let as_written = moves::read(source, header.clone(), &lexemes);
    let Some(numbered) = numbers::by_rows(&lexemes, header.tag("FEN").is_some()) else {
        return as_written.map_err(|error| advice::add_to(error, source, header, &lexemes));
    };
    if as_written.is_ok() {
        let cause = tr!(
            "the first column may be moves or move numbers; put a dot after each number, or all the moves on one line"
        );
        return Err(source.error(rest, cause));
    }
    moves::read(source, header.clone(), &numbered).map_err(|error| advice::add_to(error, source, header, &numbered))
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

impl<'a> Source<'a> {
    fn lexemes(self, rest: &'a str) -> Result<Vec<Lexeme<'a>>, ReadError> {
        let unclosed =
            |open, close| tr!("the remark that starts with {open} is never closed with {close}", open, close);
        self.lexer.lexemes(rest).map_err(|at| {
            let cause = match at.chars().next() {
                Some('[') => broken_tag(),
                Some('{') => tr!("the comment that starts with {{ is never closed with }}"),
                Some('<') => unclosed('<', '>'),
                _ => unclosed('(', ')'),
            };
            self.error(at, cause)
        })
    }

    fn line(self, at: &str) -> usize {
        self.first_line + self.lexer.before(at).matches('\n').count()
    }

    fn error(self, at: &str, cause: impl Into<String>) -> ReadError {
        ReadError::Line { line: self.line(at), cause: cause.into() }
    }
}
