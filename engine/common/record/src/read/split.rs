//! Finds where each game of a file begins. It plays no move, so a game with a mistake in it hides no other.
//!
//! As in PGN, a game is some tags and then its moves, of which a result alone is enough. So a tag that follows moves
//! begins the next game. People also leave out the result of a game with no moves, and leave out the tags of a game.

use super::header::{first_tag, is_move_list};
use super::is_format_tag;
use super::token::{Lexer, Meaning, Number, Token, is_aside, is_prose, opens_tag, position, skip_gaps};
use crate::format::{self, AFTERWORDS, BOARD_TAGS, HOUSE_TAGS};
use crate::record::ROSTER;

/// After this many braces or brackets that are left open, the next game is sought only after a blank line.
const MOST_UNCLOSED: usize = 16;
const MOST_AFTERWORDS: usize = 16;

/// The offset in `text` of each game. The first is 0.
pub(crate) fn game_starts(text: &str) -> impl Iterator<Item = usize> {
    let mut lexer = Lexer { text, is_ours: false };
    let is_game = |line: &str| is_move_list(line) || position(skip_gaps(line)).is_some();
    let tags = first_tag(text).filter(|tags| !lexer.before(tags).lines().any(is_game));
    let mut rest = skip_gaps(tags.unwrap_or(text));
    // The end of a comment that is never closed may be sought through the whole file. That must not happen for each game.
    let (mut trusts_escapes, mut unclosed) = (true, 0);
    let later_starts = std::iter::from_fn(move || {
        let mut game = Seen::default();
        while !rest.is_empty() {
            lexer.is_ours = trusts_escapes && game.is_ours;
            if let Some(start) = game.next_game(lexer, rest) {
                // The next game's own tags are passed again. Its title is not, since it would then be taken for moves.
                rest = if game.title.is_some() { rest } else { start };
                return Some(lexer.before(start).len());
            }
            rest = game.pass(lexer, rest).unwrap_or_else(|| {
                trusts_escapes &= !(lexer.is_ours && rest.starts_with(['{', '(', '<']));
                unclosed += 1;
                let gap = if unclosed > MOST_UNCLOSED { "\n\n" } else { "\n" };
                let lines = rest.match_indices('\n').filter_map(|(at, _)| rest[at..].strip_prefix(gap));
                { lines }.find(|line| opens_tag(line)).unwrap_or("")
            });
        }
        None
    });
    std::iter::once(0).chain(later_starts)
}

/// What has been passed of one game.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is independent of the others")]
struct Seen<'a> {
    /// Each tag's name, with the number of its paragraph.
    tags: Vec<(&'a str, usize)>,
    /// How many times a blank line has stood between two tags, and the tag that followed the last such line.
    paragraphs: usize,
    last_paragraph: Option<&'a str>,
    is_ours: bool,
    has_bare_position: bool,
    /// Its tags have ended.
    has_moves: bool,
    is_numbered: bool,
    /// Its last word was a result.
    has_ended: bool,
    /// A blank line stands before the next token.
    follows_blank_line: bool,
    /// Where a title after its moves begins, if nothing else has followed.
    title: Option<&'a str>,
}

impl<'a> Seen<'a> {
    /// Where the next game begins, if the token `at` is part of it.
    fn next_game(&self, lexer: Lexer<'a>, at: &'a str) -> Option<&'a str> {
        let is_next = match at.starts_with('[').then(|| lexer.token(at)).flatten() {
            Some((after, Token::Tag(name, _))) if self.has_moves => {
                !self.is_afterword(lexer, at)
                    && (!is_aside(name, &at[..at.len() - after.len()]) || opens_game(lexer, name, after))
            }
            Some((_, Token::Tag(..))) if self.title.is_some() => true,
            Some((_, Token::Tag(name, _))) => return self.start_among_tags(name, at),
            // After tags that were typed, a game with none may or may not be meant to share them.
            _ if !self.tags.is_empty() && !self.is_ours => false,
            _ if after_position(lexer, at).is_some() => self.has_moves || self.has_bare_position,
            _ => self.is_numbered && self.is_set_off() && is_move_one(lexer, at),
        };
        is_next.then(|| self.title.unwrap_or(at))
    }

    /// After a game with no moves and no result, only a tag that comes again shows that there is another game. If it is
    /// not plain where that game begins, the text is not split, and the reader refuses the tag's two values.
    fn start_among_tags(&self, name: &str, at: &'a str) -> Option<&'a str> {
        let is_new_paragraph = self.follows_blank_line && (self.has_bare_position || !self.tags.is_empty());
        if is_format_tag(name) && (self.is_ours || is_new_paragraph) || is_new_paragraph && self.tags.is_empty() {
            return Some(at);
        }
        let blank_lines = self.paragraphs + usize::from(is_new_paragraph) - self.paragraph_of(name)?;
        (blank_lines == 1).then_some(if is_new_paragraph { Some(at) } else { self.last_paragraph })?
    }

    /// Whether the tags from `at` on are about the moves before them. A tag for the rules at the end of the file counts
    /// as one, so that the reader refuses it rather than play the moves by other rules.
    fn is_afterword(&self, lexer: Lexer<'a>, at: &'a str) -> bool {
        let (mut rest, mut seen, mut has_rule) = (at, Vec::new(), false);
        while let Some((after, Token::Tag(name, _))) = lexer.token(rest) {
            let is_late = format::find(&AFTERWORDS, name).is_some();
            let is_rule = format::find(&BOARD_TAGS, name).or(format::find(&HOUSE_TAGS, name)).is_some();
            let is_of_a_start = format::player_of(name).is_some() || format::find(&["Format", "FEN"], name).is_some();
            let is_repeated = self.paragraph_of(name).is_some() || format::find(&seen, name).is_some();
            if is_of_a_start
                || is_repeated
                || self.follows_blank_line && !is_late && !is_rule
                || seen.len() == MOST_AFTERWORDS
            {
                return false;
            }
            let is_attached = is_late && seen.is_empty() && !self.follows_blank_line;
            seen.push(name);
            has_rule |= is_rule;
            rest = skip_gaps(after);
            if is_attached || !has_rule && is_blank_line_between(after, rest) && rest.starts_with('[') {
                return true;
            }
        }
        rest.is_empty()
    }

    fn is_set_off(&self) -> bool {
        self.follows_blank_line || self.has_ended || self.title.is_some()
    }

    fn paragraph_of(&self, name: &str) -> Option<usize> {
        let player = format::player_of(name).filter(|_| !self.is_ours);
        let is_same =
            |known: &str| known.eq_ignore_ascii_case(name) || player.is_some() && format::player_of(known) == player;
        self.tags.iter().find(|(known, _)| is_same(known)).map(|&(_, paragraph)| paragraph)
    }

    /// Passes one token or title, and gives what follows. `None` if that token is left open.
    fn pass(&mut self, lexer: Lexer<'a>, at: &'a str) -> Option<&'a str> {
        let mut after = if let Some(after) = after_position(lexer, at) {
            (self.has_bare_position, self.title) = (true, None);
            after
        } else if let Some((after, token)) = lexer.token(at) {
            self.note(token, at);
            after
        } else {
            self.has_moves |= !at.starts_with('[');
            return None;
        };
        if self.title.is_some() && at.starts_with(char::is_alphabetic) {
            after = at.trim_start_matches(|c| c != '\n');
        }
        let next = skip_gaps(after);
        self.follows_blank_line = is_blank_line_between(after, next);
        Some(next)
    }

    fn note(&mut self, token: Token<'a>, at: &'a str) {
        match token {
            Token::Tag(name, _) if self.tags.len() < crate::MAX_TAGS => {
                if self.follows_blank_line && !self.tags.is_empty() {
                    (self.paragraphs, self.last_paragraph) = (self.paragraphs + 1, Some(at));
                }
                self.is_ours |= is_format_tag(name);
                self.tags.push((name, self.paragraphs));
                self.title = None;
            }
            Token::Word(word) if self.is_set_off() && is_prose(&word) && word.contains(is_beyond_usual_pits) => {
                self.title.get_or_insert(at);
            }
            Token::Word(word) if word.contains(char::is_alphanumeric) => {
                (self.has_moves, self.has_ended, self.title) = (true, false, None);
            }
            Token::Result(_) => (self.has_moves, self.has_ended, self.title) = (true, true, None),
            Token::Number(_) => self.is_numbered = true,
            // A remark may stand among tags, but a comment below them is all that a game has.
            Token::Comment(_, meaning) if at.starts_with('{') || matches!(meaning, Meaning::Bracketed(_)) => {
                self.has_moves |= self.follows_blank_line && !self.tags.is_empty();
            }
            _ => {}
        }
    }
}

/// Whether a tag with no quotes is a usual one, and has more tags or moves after it.
fn opens_game<'a>(lexer: Lexer<'a>, name: &str, after: &'a str) -> bool {
    let is_usual = format::find(&ROSTER, name).is_some() || format::player_of(name).is_some();
    is_usual && matches!(lexer.token(skip_gaps(after)), Some((_, Token::Tag(..) | Token::Number(_) | Token::Word(_))))
}

/// `gap` ends with `next`, and has only blanks before that.
fn is_blank_line_between(gap: &str, next: &str) -> bool {
    gap[..gap.len() - next.len()].matches('\n').nth(1).is_some()
}

/// A word such as `Face` is prose, and also four moves. Only a letter after F shows a title.
fn is_beyond_usual_pits(c: char) -> bool {
    c.is_alphabetic() && !c.is_ascii_hexdigit()
}

/// What follows a bare position, if one begins a line at `at`.
fn after_position<'a>(lexer: Lexer<'a>, at: &'a str) -> Option<&'a str> {
    let begins_line = lexer.before(at).chars().next_back().is_none_or(|last| last == '\n');
    begins_line.then(|| position(at)).flatten().map(|(after, _)| after)
}

fn is_move_one<'a>(lexer: Lexer<'a>, at: &'a str) -> bool {
    at.starts_with('1')
        && matches!(lexer.token(at), Some((_, Token::Number(Number { value: 1, is_repeat: false, .. }))))
}
