//! The pieces of a record's text.

use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, tag_no_case, take_till, take_till1, take_while, take_while1};
use nom::character::complete::{anychar, char, digit1, none_of, one_of, satisfy, usize};
use nom::combinator::{consumed, fail, not, opt, peek, recognize, success, value, verify};
use nom::multi::{fold_many0, many_m_n, many0_count, many1_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use sower_rules::{Fen, is_tuzdyk_mark};

use crate::Mark;
use crate::format::{AFTERWORDS, BOARD_TAGS, DASHES, HOUSE_TAGS, find};
use crate::result::Figures;
use crate::time_control::read_clock_comment;

const QUOTES: &str = "\"“”„‟«»'‘’";
/// Each of chess's marks for who stands better, such as `+-` and `±`, has one of these.
const EVALUATION_SIGNS: &str = "+=±∓⩲⩱∞";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Tag(&'a str, String),
    /// The text is kept as a comment wherever it can't have its other meaning.
    Comment(String, Meaning),
    Number(Number),
    /// A result that can't be a turn, as PGN writes it. It ends the game's moves.
    Result(String),
    /// A word may be moves, a result in stones, or a mistake. It starts with a dash if it goes on with a turn.
    Word(String),
    /// Aualé's `+2` for a capture.
    Gain(&'a str),
    /// Punctuation that has no meaning in a record.
    Noise,
}

/// `12.`, or `12...` for the second turn of the pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub(super) value: usize,
    pub(super) is_repeat: bool,
    /// A space stands before its dots, so it may be a move that dots happen to follow.
    pub(super) is_spaced: bool,
}

/// A token, with its place in the text.
#[derive(Clone, Debug)]
pub(super) struct Lexeme<'a> {
    pub(super) token: Token<'a>,
    pub(super) at: &'a str,
    pub(super) written: &'a str,
    pub(super) begins_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Text,
    Mark(Mark),
    Clock(Duration),
    /// It may be a variation. Its brackets, itself included, are nested this deep.
    Bracketed(usize),
}

impl Token<'_> {
    fn text(text: impl Into<String>) -> Self {
        Self::Comment(text.into(), Meaning::Text)
    }
}

/// Reads the tokens of one text. A place in it is given as the text that is left from there on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lexer<'a> {
    pub(super) text: &'a str,
    /// The record has a `Format` tag, so Sower wrote it, with escapes that other programs don't have.
    pub(super) is_ours: bool,
}

impl<'a> Lexer<'a> {
    /// The token at `at`, and what follows it. `None` if a tag, brace or bracket is left open.
    pub(super) fn token(self, at: &'a str) -> Option<(&'a str, Token<'a>)> {
        let parsed = match at.chars().next()? {
            '[' => alt((list_start, |at| tag_pair(at, self.is_ours))).parse(at),
            '{' => alt((clock, |at| self.comment(at).map(|(after, text)| (after, Token::text(text))))).parse(at),
            '(' => self.bracketed(at, ['(', ')']),
            // An `.ogn` has these brackets round a variation within a variation.
            '<' if self.is_ours => self.bracketed(at, ['<', '>']),
            ';' if self.before(at).chars().next_back().is_none_or(is_blank) => preceded(char(';'), remark).parse(at),
            '-' if at.starts_with("---") && self.before(at).chars().next_back().is_none_or(|last| last == '\n') => {
                value(Token::Noise, is_a("-")).parse(at)
            }
            _ => alt((line_comment, result, gain, annotation, noise, number, word)).parse(at),
        };
        parsed.ok()
    }

    /// The tokens of the text, up to any that is left open.
    pub(super) fn tokens(self) -> impl Iterator<Item = Token<'a>> {
        let mut rest = self.text;
        std::iter::from_fn(move || {
            let (after, token) = self.token(skip_gaps(rest))?;
            rest = after;
            Some(token)
        })
    }

    /// Every token from `rest` on that has a meaning, or else the place of one that is left open.
    pub(super) fn lexemes(self, mut rest: &'a str) -> Result<Vec<Lexeme<'a>>, &'a str> {
        let (mut lexemes, mut begins_line) = (Vec::new(), true);
        rest = skip_gaps(rest);
        while !rest.is_empty() {
            let (after, token) = self.token(rest).ok_or(rest)?;
            if token != Token::Noise {
                let begins_line = std::mem::take(&mut begins_line);
                lexemes.push(Lexeme { token, at: rest, written: &rest[..rest.len() - after.len()], begins_line });
            }
            rest = skip_gaps(after);
            begins_line |= after[..after.len() - rest.len()].contains('\n');
        }
        Ok(lexemes)
    }

    fn comment(self, at: &str) -> IResult<&str, String> {
        if self.is_ours { escaped_comment(at) } else { plain_comment.map(str::to_owned).parse(at) }
    }

    /// A variation or an aside, brackets and all. They nest, and are counted so that no depth overflows the stack.
    fn bracketed(self, at: &'a str, [open, close]: [char; 2]) -> IResult<&'a str, Token<'a>> {
        // In an aside, a semicolon is only punctuation.
        let is_variation = number(skip_gaps(&at[1..])).is_ok();
        let (mut rest, mut depth, mut deepest) = (at, 0, 0);
        loop {
            rest = rest.trim_start_matches(|c| c != open && c != close && !matches!(c, '{' | ';' | '\n'));
            let (after, next) = preceded(in_this_game, anychar).parse(rest)?;
            rest = match next {
                '{' => self.comment(rest)?.0,
                ';' if is_variation && self.before(rest).ends_with(is_blank) => remark(after)?.0,
                '\n' if after.starts_with(['%', ';', '#']) || after.starts_with("//") => remark(after)?.0,
                _ => after,
            };
            depth = depth + usize::from(next == open) - usize::from(next == close);
            deepest = deepest.max(depth);
            if depth == 0 {
                return Ok((rest, Token::Comment(at[..at.len() - rest.len()].to_owned(), Meaning::Bracketed(deepest))));
            }
        }
    }

    pub(super) fn before(self, at: &str) -> &'a str {
        &self.text[..self.text.len() - at.len()]
    }
}

/// Skips what stands between tokens.
pub(super) fn skip_gaps(input: &str) -> &str {
    input.trim_start_matches(|c| is_blank(c) || c == ',')
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}')
}

/// A position as FEN or `startpos`, perhaps inside the protocol's words for it, with plain dashes.
pub(super) fn position(input: &str) -> Option<(&str, String)> {
    let keyword = |name| opt((tag_no_case(name), take_while(|c| is_blank(c) || c == ':')));
    let lead = (keyword("response"), keyword("position"), keyword("fen"));
    let word = take_while(|c: char| c.is_ascii_alphanumeric() || DASHES.contains(c));
    let fen = alt((verify(word, |word: &str| Fen::is_meant(&plain_dashes(word))), tag_no_case("startpos")));
    let trail = (not(satisfy(char::is_alphanumeric)), spaces, keyword("moves"));
    let parsed: IResult<_, _> = delimited(lead, fen, trail).map(plain_dashes).parse(input);
    parsed.ok()
}

pub(super) fn plain_dashes(text: &str) -> String {
    text.replace(|c| DASHES.contains(c), "-")
}

/// Whether `text` has a word that reads as language and not as a run of moves: `game`, `Round`, `KALAH`, `对局`.
pub(super) fn is_prose(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        let is_one_case = word.chars().skip(1).all(char::is_lowercase) || word.chars().all(char::is_uppercase);
        // A Cyrillic letter by itself marks a tuzdyk.
        !word.is_ascii() && !is_tuzdyk_mark(word)
            || (word.len() >= 3 && is_one_case && !word.eq_ignore_ascii_case("swap"))
    })
}

/// Whether what reads as a tag is only a remark where it follows moves, as `[Kofi resigns]` is.
pub(super) fn is_aside(name: &str, written: &str) -> bool {
    let has_a_meaning = [&AFTERWORDS[..], &BOARD_TAGS, &HOUSE_TAGS].iter().any(|tags| find(tags, name).is_some());
    !opens_tag(written) && !has_a_meaning
}

/// Whether `input` begins as a tag does, up to its first quote.
pub(super) fn opens_tag(input: &str) -> bool {
    (tag_name, one_of(QUOTES)).parse(input).is_ok()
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

fn tag_name(input: &str) -> IResult<&str, &str> {
    let name = take_while1(|c: char| c.is_alphanumeric() || "_-+#".contains(c));
    delimited((char('['), spaces), name, (spaces, opt(one_of(":=")), spaces)).parse(input)
}

/// `[Name "value"]`, with quotes of any kind or none.
fn tag_pair(input: &str, is_ours: bool) -> IResult<&str, Token<'_>> {
    let end = |quotes: &'static str| (one_of(quotes), spaces, char(']'));
    let escaped_or_plain = alt((preceded(char('\\'), none_of("\n")), none_of("\"\n")));
    let strict = delimited(char('"'), recognize(many0_count(escaped_or_plain)), end("\""));
    // The first quote before a `]` ends the value, so a quote inside it and a backslash at its end are taken as typed.
    let typed = |quotes| {
        delimited(one_of(quotes), recognize(many0_count(preceded(not(end(quotes)), none_of("\n")))), end(quotes))
    };
    let quoted = alt((strict, typed("\""), typed(QUOTES))).map(|text| unescape_tag(text, is_ours));
    let bare = terminated(take_till(|c| "]\n\"".contains(c)), char(']')).map(|text: &str| text.trim().to_owned());
    (tag_name, alt((quoted, bare))).map(|(name, text)| Token::Tag(name, text)).parse(input)
}

fn unescape_tag(text: &str, is_ours: bool) -> String {
    let line_break = verify(value('\n', char('n')), |_| is_ours);
    let escape = preceded(char('\\'), alt((one_of("\\\""), line_break)));
    let parsed: IResult<_, _> = text_of(alt((escape, anychar))).parse(text);
    parsed.map(|(_, text)| text).unwrap_or_default()
}

fn escaped_comment(input: &str) -> IResult<&str, String> {
    let coded = alt((value('}', tag("x7d")), value('(', tag("x28")), value(')', tag("x29")), value('[', tag("x5b"))));
    let escape = preceded(char('\\'), alt((one_of("\\}"), coded)));
    delimited(char('{'), text_of(alt((escape, none_of("}")))), char('}')).parse(input)
}

fn plain_comment(input: &str) -> IResult<&str, &str> {
    delimited(char('{'), recognize(many0_count(preceded(in_this_game, none_of("}")))), char('}')).parse(input)
}

/// Fails at a blank line and a tag, so that a brace or bracket which was left open can't swallow the next game.
fn in_this_game(input: &str) -> IResult<&str, ()> {
    if input.strip_prefix("\n\n").is_some_and(opens_tag) { fail().parse(input) } else { success(()).parse(input) }
}

fn text_of<'a, P: Parser<&'a str, Output = char>>(one: P) -> impl Parser<&'a str, Output = String, Error = P::Error> {
    fold_many0(one, String::new, |mut text, c| {
        text.push(c);
        text
    })
}

fn clock(input: &str) -> IResult<&str, Token<'_>> {
    let token = |(text, time): (&str, _)| Token::Comment(text[1..text.len() - 1].to_owned(), Meaning::Clock(time));
    consumed(read_clock_comment).map(token).parse(input)
}

/// Takes the rest of the line as a comment.
fn remark(input: &str) -> IResult<&str, Token<'_>> {
    take_till(|c| c == '\n').map(Token::text).parse(input)
}

/// A semicolon that touches a move starts a comment only if a word follows it. Otherwise it stands between moves.
fn line_comment(input: &str) -> IResult<&str, Token<'_>> {
    let first_words = recognize(many_m_n(1, 2, (spaces, take_while1(char::is_alphabetic))));
    let semicolon = terminated(tag(";"), peek(verify(first_words, is_prose)));
    preceded(alt((tag("#"), tag("//"), tag("%"), semicolon)), remark).parse(input)
}

fn gain(input: &str) -> IResult<&str, Token<'_>> {
    recognize((char('+'), digit1)).map(Token::Gain).parse(input)
}

/// `!`, `?!`, `+-` or PGN's `$4`.
fn annotation(input: &str) -> IResult<&str, Token<'_>> {
    let signs = take_while1(|c| EVALUATION_SIGNS.contains(c) || DASHES.contains(c) || c == '/');
    let dash = opt((one_of(DASHES), opt(one_of(DASHES)), opt(char('/'))));
    let evaluation = recognize((dash, peek(one_of(EVALUATION_SIGNS)), signs));
    let marks = alt((is_a("!?"), recognize((char('$'), digit1)), evaluation));
    marks
        .map(|text: &str| Token::Comment(text.to_owned(), Mark::parse(text).map_or(Meaning::Text, Meaning::Mark)))
        .parse(input)
}

fn noise(input: &str) -> IResult<&str, Token<'_>> {
    let fence = recognize((tag("```"), take_while(char::is_alphabetic)));
    value(Token::Noise, alt((fence, recognize(one_of(";.…|]"))))).parse(input)
}

fn result(input: &str) -> IResult<&str, Token<'_>> {
    let goes_on = satisfy(|c| c.is_alphanumeric() || c == '/' || DASHES.contains(c));
    let figures = terminated(verify(Figures::parse, |figures| figures.is_no_turn()), not(goes_on));
    alt((tag("*").map(str::to_owned), figures.map(Figures::text))).map(Token::Result).parse(input)
}

/// As in PGN, space may stand between a number and its dots.
fn number(input: &str) -> IResult<&str, Token<'_>> {
    let ellipsis = || (spaces, alt((tag("…"), tag(".."))), many0_count(char('.')));
    let more_dots = alt((value((), ellipsis()), value((), many1_count((spaces, char('.'))))));
    let one_dot =
        preceded(alt((one_of(".):"), preceded(spaces, char('.')))), opt(more_dots)).map(|more| more.is_some());
    let (after, (value, (dots, is_repeat))) =
        (usize, consumed(alt((value(true, ellipsis()), one_dot)))).parse(input)?;
    Ok((after, Token::Number(Number { value, is_repeat, is_spaced: dots.starts_with(is_blank) })))
}

fn word(input: &str) -> IResult<&str, Token<'_>> {
    let ends_word = |c| is_blank(c) || ",;{([]!?*.|$".contains(c) || EVALUATION_SIGNS.contains(c);
    alt((take_till1(ends_word), recognize(anychar))).map(|text| Token::Word(plain_dashes(text))).parse(input)
}
