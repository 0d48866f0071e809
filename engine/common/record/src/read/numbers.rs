//! Move numbers. A pit is a number too, so one that is mistaken for the other would give another game, and no error.

use sower_rules::Side;
use sower_text::{Excerpt, tr};

use super::moves::Reader;
use super::token::{Lexeme, Number, Token};
use crate::result::Figures;
use crate::{MAX_SOWINGS, ReadError};

/// The last move number of a line.
#[derive(Clone, Copy)]
pub(super) struct LastNumber {
    pub(super) value: usize,
    /// How many sowings came before it. It is `None` if the number had the dots of a second turn.
    pub(super) ply: Option<usize>,
    /// How many turns will have ended once both turns under this number have.
    pair_end: usize,
    /// How many sowings came before the last place where it was written.
    written_at: usize,
}

impl<'a> Reader<'a> {
    /// Numbers must count up by one. They may be for turns, pairs of turns or sowings. `next` is the first token after
    /// this one that is no comment.
    pub(super) fn take_number(
        &mut self,
        number: Number,
        lexeme: &Lexeme<'a>,
        next: Option<&Token>,
    ) -> Result<(), ReadError> {
        let Number { value, is_repeat, is_spaced } = number;
        let is_last = !matches!(next, Some(Token::Word(_) | Token::Number(_)));
        let Some(last) = self.line.number else {
            // In '3 6 2 1.' the dot is a full stop, and the 1 is a move.
            return if is_last && self.has_moves() {
                self.take_word(&value.to_string(), lexeme.at, true)
            } else {
                self.take_first_number(number, lexeme.at)
            };
        };
        let is_in_order = value.checked_sub(1) == Some(last.value) || is_repeat && value == last.value;
        let follows_number = last.written_at == self.plies();
        if !lexeme.begins_line {
            // As in '2. 5 ...' and '2. 5 6.', where the dots only follow a move.
            let is_ellipsis = is_spaced && is_repeat;
            if (is_last || is_ellipsis) && !is_in_order || is_ellipsis && follows_number {
                return self.take_word(&value.to_string(), lexeme.at, true);
            }
            let has_room = self.line.turns < last.pair_end && !self.draft.game().position().is_over();
            if is_last && has_room || is_ellipsis && self.line.turns + 2 == last.pair_end {
                return Err(self.doubt(lexeme.written, lexeme.at));
            }
        }
        if !is_in_order {
            let (number, last) = (value, last.value);
            let cause = tr!(
                "the move number {number} follows {last}; moves are numbered 1. 2. 3. and so on, or not at all",
                number,
                last
            );
            return Err(self.source.error(lexeme.at, cause));
        } else if follows_number && value != last.value && matches!(next, Some(Token::Word(_))) {
            let cause = tr!("no move follows the move number {number}", number = last.value);
            return Err(self.source.error(lexeme.at, cause));
        }
        // Under a new number, the dots stand for a first turn that is not there.
        let game = self.draft.game();
        let opens_pair = (game.position().side() == game.start().side()) == self.first_turn.is_multiple_of(2);
        if is_repeat && value != last.value && opens_pair {
            return Err(self.source.error(lexeme.at, tr!("a side can't pass, and no move may be left out")));
        }
        self.note_number(number, lexeme.at)
    }

    fn take_first_number(&mut self, number: Number, at: &str) -> Result<(), ReadError> {
        let is_possible = number.value == 1 || self.header.tag("FEN").is_some() && number.value <= MAX_SOWINGS;
        if self.has_moves() || self.line.depth == 0 && !is_possible {
            let cause = tr!(
                "the move number {number} comes first; moves are numbered 1. 2. 3. and so on, or not at all. A game that \
                 begins later needs a FEN tag",
                number = number.value
            );
            return Err(self.source.error(at, cause));
        }
        if self.line.depth == 0 && self.plies() == 0 {
            self.first_turn = 2 * number.value.saturating_sub(1) + usize::from(number.is_repeat);
        }
        self.note_number(number, at)
    }

    fn note_number(&mut self, Number { value, is_repeat, .. }: Number, at: &str) -> Result<(), ReadError> {
        if is_repeat && self.plies() == 0 && self.draft.game().position().side() == Side::South {
            let [first, second] = Side::BOTH;
            let cause = tr!("the dots leave out {first}'s move; if {second} begins, give a FEN tag", first, second);
            return Err(self.source.error(at, cause));
        }
        let (written_at, pair_end) = (self.plies(), self.line.turns + 2 - usize::from(is_repeat));
        let new = LastNumber { value, ply: (!is_repeat).then_some(written_at), pair_end, written_at };
        self.line.number = Some(
            self.line.number.filter(|last| last.value == value).map_or(new, |last| LastNumber { written_at, ..last }),
        );
        Ok(())
    }

    /// Refuses a word that may be the next move number without its dot, as the second 2 in `1. 4 2 2 6`.
    pub(super) fn check_for_lost_dot(
        &self,
        word: &str,
        lexeme: &Lexeme,
        next: Option<&Token>,
    ) -> Result<(), ReadError> {
        // In our own records a line may break anywhere, so its start shows nothing.
        let begins_line = lexeme.begins_line && !self.source.lexer.is_ours;
        let is_due = |last: LastNumber| {
            let is_place = self.line.turns == last.pair_end || begins_line && last.written_at < self.plies();
            is_place && word.parse().ok() == last.value.checked_add(1)
        };
        let is_doubtful = self.line.number.is_some_and(is_due) && matches!(next, Some(Token::Word(_)));
        if is_doubtful { Err(self.doubt(word, lexeme.at)) } else { Ok(()) }
    }

    fn doubt(&self, written: &str, at: &str) -> ReadError {
        let written = Excerpt(written);
        let cause = tr!(
            "{written} may be a move or a move number; a number has a dot straight after it, and then a move",
            written
        );
        self.source.error(at, cause)
    }
}

/// The same tokens with the first word of each line as its move number, if those words count the lines, as the first column
/// of a spreadsheet does. After two lines the count may slip once, so that the slip is refused and not played.
pub(super) fn by_rows<'a>(lexemes: &[Lexeme<'a>], may_begin_later: bool) -> Option<Vec<Lexeme<'a>>> {
    let (mut rows, mut numbered, mut last, mut has_slipped) = (0, lexemes.to_vec(), None, false);
    for (lexeme, nth) in numbered.iter_mut().zip(1..) {
        match &lexeme.token {
            Token::Number(_) => return None,
            Token::Word(word) if nth == lexemes.len() && Figures::of(word).is_some() => {}
            Token::Word(word) if lexeme.begins_line => {
                let is_next = |&value: &usize| {
                    last.map_or(value == 1 || may_begin_later, |last| value.checked_sub(1) == Some(last))
                };
                let may_slip = rows > 1 && !has_slipped;
                let value = word.parse().ok().filter(|value| is_next(value) || may_slip)?;
                has_slipped |= !is_next(&value);
                (rows, last) = (rows + 1, Some(value));
                lexeme.token = Token::Number(Number { value, is_repeat: false, is_spaced: false });
            }
            _ => {}
        }
    }
    let has_moves = numbered.windows(2).any(|pair| matches!(pair[1].token, Token::Word(_)) && !pair[1].begins_line);
    (rows > 1 && has_moves).then_some(numbered)
}
