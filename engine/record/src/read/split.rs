//! Finds where each game of a file begins. It plays no move, so a game with a mistake in it hides no other.

use super::header::{first_tag, is_move_list};
use super::token::{Lexer, Token, is_prose, opens_tag, position, skip_gaps};
use super::{ending, is_format_tag};

/// The offset in `text` of each game. The first is 0.
pub(crate) fn game_starts(text: &str) -> impl Iterator<Item = usize> {
    let mut lexer = Lexer { text, is_own: false };
    let tags = first_tag(text).filter(|tags| !lexer.before(tags).lines().any(is_move_list));
    let mut rest = skip_gaps(tags.unwrap_or(text));
    // A comment with escapes that is never closed is sought to the end of the file. That must not happen for each game.
    let mut trusts_escapes = true;
    let later_starts = std::iter::from_fn(move || {
        let mut game = Seen::default();
        while !rest.is_empty() {
            lexer.is_own = trusts_escapes && game.is_own;
            if game.is_followed_by_another(lexer, rest) {
                return Some(lexer.before(game.title.unwrap_or(rest)).len());
            }
            rest = game.pass(lexer, rest).unwrap_or_else(|| {
                trusts_escapes &= !(lexer.is_own && rest.starts_with(['{', '(', '<']));
                rest.match_indices('\n').map(|(at, _)| &rest[at + 1..]).find(|line| opens_tag(line)).unwrap_or("")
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
    tags: Vec<&'a str>,
    is_own: bool,
    has_moves: bool,
    is_numbered: bool,
    /// Its last word was a result.
    has_ended: bool,
    /// A blank line stands before the next token.
    follows_blank_line: bool,
    /// The last token was a tag, so the next can't be the first of a run.
    follows_tag: bool,
    /// Where a title after its moves begins, if nothing else has followed.
    title: Option<&'a str>,
}

impl<'a> Seen<'a> {
    fn is_followed_by_another(&self, lexer: Lexer<'a>, at: &'a str) -> bool {
        if !at.starts_with('[') {
            // After tags that were typed, a game with none may or may not be meant to share them.
            let is_clear = self.tags.is_empty() || self.is_own;
            let counts_again = self.is_numbered && self.is_set_off() && is_move_one(lexer, at);
            return is_clear && (counts_again || self.has_moves && after_position(lexer, at).is_some());
        }
        if !self.has_moves {
            let Some((_, Token::Tag(name, _))) = lexer.token(at) else { return false };
            let starts_over = self.tags.len() > 1 && self.tags[0].eq_ignore_ascii_case(name);
            return starts_over || self.follows_blank_line && self.has_tag(name);
        }
        // Tags may also trail a game, as a `Result` that was typed last does.
        let mut rest = at;
        while let Some((after, Token::Tag(name, _))) = lexer.token(rest).filter(|_| !self.follows_tag) {
            if self.has_tag(name) || is_format_tag(name) {
                return true;
            }
            rest = skip_gaps(after);
        }
        rest.len() < at.len() && !rest.is_empty() && (self.has_ended || is_move_one(lexer, rest))
    }

    fn is_set_off(&self) -> bool {
        self.follows_blank_line || self.has_ended || self.title.is_some()
    }

    fn has_tag(&self, name: &str) -> bool {
        self.tags.iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    /// Passes one token or title, and gives what follows. `None` if that token is left open.
    fn pass(&mut self, lexer: Lexer<'a>, at: &'a str) -> Option<&'a str> {
        if let Some(after) = after_position(lexer, at) {
            (self.has_moves, self.title) = (true, None);
            return Some(skip_gaps(after));
        }
        let Some((mut after, token)) = lexer.token(at) else {
            (self.follows_blank_line, self.follows_tag) = (true, false);
            return None;
        };
        self.follows_tag = matches!(token, Token::Tag(..));
        match token {
            Token::Tag(name, _) if self.tags.len() < crate::MAX_TAGS => {
                self.is_own |= is_format_tag(name);
                self.tags.push(name);
                self.title = None;
            }
            Token::Word(word) if self.is_set_off() && is_prose(&word) && word.contains(is_beyond_usual_pits) => {
                self.title.get_or_insert(at);
                after = at.trim_start_matches(|c| c != '\n');
            }
            Token::Word(word) if word.contains(char::is_alphanumeric) => {
                (self.has_moves, self.title) = (true, None);
                self.has_ended = ending::POINTS.contains(&word.as_str());
            }
            Token::Number { .. } => self.is_numbered = true,
            Token::Noise => self.has_ended |= at.starts_with('*'),
            _ => {}
        }
        let next = skip_gaps(after);
        self.follows_blank_line = after[..after.len() - next.len()].matches('\n').nth(1).is_some();
        Some(next)
    }
}

/// `Face` is prose, and also four moves.
fn is_beyond_usual_pits(c: char) -> bool {
    c.is_alphabetic() && !c.is_ascii_hexdigit()
}

/// What follows a bare position, if one begins a line at `at`.
fn after_position<'a>(lexer: Lexer<'a>, at: &'a str) -> Option<&'a str> {
    let begins_line = lexer.before(at).chars().next_back().is_none_or(|last| last == '\n');
    begins_line.then(|| position(at)).flatten().map(|(after, _)| after)
}

fn is_move_one<'a>(lexer: Lexer<'a>, at: &'a str) -> bool {
    at.starts_with('1') && matches!(lexer.token(at), Some((_, Token::Number { number: 1, is_repeat: false })))
}
