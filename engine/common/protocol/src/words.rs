use std::fmt::Display;
use std::ops::RangeInclusive;

use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::i128;
use nom::combinator::all_consuming;
use nom::sequence::preceded;
use nom::{IResult, Parser};
use sower_rules::FenError;
use sower_text::Excerpt;

/// Why some text means nothing: one short line that names the cause and what would be right.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);

impl ParseError {
    /// `subject` was given `found`, or nothing, where it takes `wanted`.
    pub(crate) fn wanted(subject: &str, wanted: &str, found: Option<&str>) -> Self {
        Self(match found {
            Some(found) => format!("{subject} takes {wanted}, not {}", Excerpt(found)),
            None => format!("{subject} needs {wanted}"),
        })
    }
}

/// What `parser` makes of the whole of `text`.
pub fn whole<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    text: &'a str,
) -> Option<T> {
    all_consuming(parser).parse(text).ok().map(|(_, value)| value)
}

pub(crate) fn integer<T: TryFrom<i128>>(word: &str) -> Option<T> {
    whole(i128, word)?.try_into().ok()
}

fn word(input: &str) -> IResult<&str, &str> {
    preceded(take_while(char::is_whitespace), take_till1(char::is_whitespace)).parse(input)
}

/// The words of a line that are still to be read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Words<'a>(pub(crate) &'a str);

impl<'a> Words<'a> {
    pub(crate) fn take(&mut self) -> Option<&'a str> {
        let (rest, word) = word(self.0).ok()?;
        self.0 = rest;
        Some(word)
    }

    /// The next word, without which `subject` is refused for lack of `wanted`.
    pub(crate) fn require(&mut self, subject: &str, wanted: &str) -> Result<&'a str, ParseError> {
        self.take().ok_or_else(|| ParseError::wanted(subject, wanted, None))
    }

    pub(crate) fn peek(mut self) -> Option<&'a str> {
        self.take()
    }

    pub(crate) fn take_if(&mut self, wanted: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        if wanted(self.peek()?) { self.take() } else { None }
    }

    /// Takes the next word if it is `keyword`.
    pub(crate) fn accept(&mut self, keyword: &str) -> bool {
        self.take_if(|word| word.eq_ignore_ascii_case(keyword)).is_some()
    }

    /// The words before the next of `keywords`, with one space between them.
    pub(crate) fn until(&mut self, keywords: &[&str]) -> String {
        let is_plain = |word: &str| !keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word));
        std::iter::from_fn(|| self.take_if(is_plain)).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn rest(self) -> &'a str {
        self.0.trim()
    }

    /// The value that `table` has for the next word, in any case.
    pub(crate) fn choice<T: Copy>(&mut self, subject: &str, table: &[(impl AsRef<str>, T)]) -> Result<T, ParseError> {
        let (word, names) = (self.take(), || table.iter().map(|(name, _)| name.as_ref()));
        let row = word.and_then(|word| names().position(|name| name.eq_ignore_ascii_case(word)));
        row.map(|row| table[row].1).ok_or_else(|| ParseError::wanted(subject, &either(names()), word))
    }

    pub(crate) fn number<T>(&mut self, subject: &str, range: RangeInclusive<T>) -> Result<T, ParseError>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let word = self.take();
        word.and_then(integer).filter(|number| range.contains(number)).ok_or_else(|| {
            ParseError::wanted(subject, &format!("a whole number from {} to {}", range.start(), range.end()), word)
        })
    }

    /// Refuses anything that follows a complete `subject`.
    pub(crate) fn end(self, subject: &str) -> Result<(), ParseError> {
        match self.peek() {
            Some(word) => {
                Err(ParseError(format!("unexpected {} after {subject}; send one command a line", Excerpt(word))))
            }
            None => Ok(()),
        }
    }
}

impl From<FenError> for ParseError {
    fn from(FenError(cause): FenError) -> Self {
        Self(cause)
    }
}

/// Names joined as `a, b or c`.
pub(crate) fn either<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match names.into_iter().collect::<Vec<_>>().as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        few => few.concat(),
    }
}
