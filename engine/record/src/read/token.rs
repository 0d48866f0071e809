//! The pieces of a record's text.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_till1, take_while, take_while1};
use nom::character::complete::{anychar, char, digit1, none_of, one_of, satisfy, usize};
use nom::combinator::{not, opt, peek, recognize, value};
use nom::multi::{fold_many0, many_m_n, many0_count, many1_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

const DASHES: &str = "-‐‑‒–—−";
const QUOTES: &str = "\"“”„‟«»'‘’";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Tag(&'a str, String),
    Comment(String),
    /// `12.`, or `12...` for the second turn of the pair.
    Number {
        number: usize,
        is_repeat: bool,
    },
    /// Moves, or a result, or a mistake. It starts with a dash if it goes on with a turn.
    Word(String),
    /// What says nothing new, such as Aualé's `+2` for a capture.
    Noise,
}

/// Skips what stands between tokens.
pub(super) fn skip_gaps(input: &str) -> &str {
    input.trim_start_matches(|c| is_blank(c) || c == ',')
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}')
}

/// The token at the start of `input`, and the rest. `None` if a tag, brace or bracket is left open.
pub(super) fn token(input: &str) -> Option<(&str, Token<'_>)> {
    let parsed = match input.chars().next()? {
        '[' => alt((list_start, tag_pair)).parse(input),
        '{' => braced.map(Token::Comment).parse(input),
        '(' => bracketed.map(|text| Token::Comment(text.to_owned())).parse(input),
        _ => alt((line_comment, annotation, noise, number, word)).parse(input),
    };
    parsed.ok()
}

/// A position as FEN, perhaps inside the protocol's words for it, with plain dashes.
pub(super) fn position(input: &str) -> Option<(&str, String)> {
    let keyword = |name| opt((tag_no_case(name), take_while(|c| is_blank(c) || c == ':')));
    let lead = (keyword("response"), keyword("position"), keyword("fen"));
    let fen =
        recognize((many_m_n(3, 99, (digit1, one_of(DASHES))), one_of("SNsn"), not(satisfy(char::is_alphanumeric))));
    let parsed: IResult<_, _> = delimited(lead, fen, (spaces, keyword("moves"))).map(plain_dashes).parse(input);
    parsed.ok()
}

pub(super) fn plain_dashes(text: &str) -> String {
    text.replace(|c| DASHES.contains(c), "-")
}

/// Whether `text` has a word that reads as language and not as a run of moves: `game`, `Round`, `KALAH`, `对局`.
pub(super) fn is_prose(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        let is_one_case = word.chars().skip(1).all(char::is_lowercase) || word.chars().all(char::is_uppercase);
        !word.is_ascii() || (word.len() >= 3 && is_one_case)
    })
}

fn spaces(input: &str) -> IResult<&str, &str> {
    take_while(|c| is_blank(c) && c != '\n').parse(input)
}

/// The bracket of a list as a program prints it, such as `[3, 6, 2]`, which must not pass for a tag.
fn list_start(input: &str) -> IResult<&str, Token<'_>> {
    let number_and_more =
        recognize((digit1, spaces, satisfy(|c| c.is_ascii_digit() || DASHES.contains(c) || ",.]".contains(c))));
    let letter_and_comma = recognize((satisfy(|c| c.is_ascii_alphabetic()), char(',')));
    value(Token::Noise, (char('['), spaces, peek(alt((number_and_more, letter_and_comma))))).parse(input)
}

/// `[Name "value"]`, with quotes of any kind or none.
fn tag_pair(input: &str) -> IResult<&str, Token<'_>> {
    let name = take_while1(|c: char| c.is_alphanumeric() || c == '_');
    let bare = terminated(take_till(|c| "]\n\"".contains(c)), char(']')).map(|text: &str| text.trim().to_owned());
    // What we write is tried first, so that no other quote inside it can end it.
    let text = alt((quoted("\""), quoted(QUOTES), bare));
    let gap = (spaces, opt(one_of(":=")), spaces);
    (preceded((char('['), spaces), name), preceded(gap, text)).map(|(name, text)| Token::Tag(name, text)).parse(input)
}

/// A value ends at a quote that is followed by `]`, so one that was typed inside it needs no backslash.
fn quoted<'a>(quotes: &'static str) -> impl Parser<&'a str, Output = String, Error = nom::error::Error<&'a str>> {
    let end = move || (one_of(quotes), spaces, char(']'));
    let escape = preceded(char('\\'), alt((one_of("\\\""), value('\n', char('n')))));
    delimited(one_of(quotes), text_of(alt((escape, preceded(not(end()), none_of("\n"))))), end())
}

fn braced(input: &str) -> IResult<&str, String> {
    let escape = preceded(char('\\'), alt((one_of("\\}"), value('}', tag("x7d")))));
    delimited(char('{'), text_of(alt((escape, none_of("}")))), char('}')).parse(input)
}

fn text_of<'a, P: Parser<&'a str, Output = char>>(one: P) -> impl Parser<&'a str, Output = String, Error = P::Error> {
    fold_many0(one, String::new, |mut text, c| {
        text.push(c);
        text
    })
}

/// A variation or an aside, brackets and all. They nest, and are counted so that no depth overflows the stack.
fn bracketed(input: &str) -> IResult<&str, &str> {
    let (mut rest, mut depth) = (input, 0);
    loop {
        let bracket;
        (rest, bracket) = preceded(take_till(|c| "()".contains(c)), anychar).parse(rest)?;
        depth += if bracket == '(' { 1 } else { -1 };
        if depth == 0 {
            return Ok((rest, &input[..input.len() - rest.len()]));
        }
    }
}

/// A semicolon starts a comment, as in PGN, only if a word follows it. Otherwise it stands between moves.
fn line_comment(input: &str) -> IResult<&str, Token<'_>> {
    let first_words = recognize(many_m_n(1, 2, (spaces, take_while1(char::is_alphabetic))));
    let semicolon = terminated(tag(";"), peek(first_words.map_opt(|words| is_prose(words).then_some(()))));
    let start = alt((tag("#"), tag("//"), tag("%"), semicolon));
    preceded(start, take_till(|c| c == '\n')).map(|text: &str| Token::Comment(text.to_owned())).parse(input)
}

/// `!`, `?!` or PGN's `$4`.
fn annotation(input: &str) -> IResult<&str, Token<'_>> {
    let marks = alt((recognize(many1_count(one_of("!?"))), recognize((char('$'), digit1))));
    marks.map(|text: &str| Token::Comment(text.to_owned())).parse(input)
}

fn noise(input: &str) -> IResult<&str, Token<'_>> {
    let capture = recognize((char('+'), digit1));
    let fence = recognize((tag("```"), take_while(char::is_alphabetic)));
    value(Token::Noise, alt((capture, fence, recognize(one_of("*;.…|]"))))).parse(input)
}

fn number(input: &str) -> IResult<&str, Token<'_>> {
    let dots = alt((value(true, char('…')), preceded(one_of(".):"), many0_count(one_of(".…"))).map(|more| more > 0)));
    (usize, dots).map(|(number, is_repeat)| Token::Number { number, is_repeat }).parse(input)
}

fn word(input: &str) -> IResult<&str, Token<'_>> {
    let ends_word = |c| is_blank(c) || ",;{([]!?+*.|".contains(c);
    alt((take_till1(ends_word), recognize(anychar))).map(|text| Token::Word(plain_dashes(text))).parse(input)
}
