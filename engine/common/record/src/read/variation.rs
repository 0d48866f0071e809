//! Text in brackets, which is a variation if it is a legal line, and otherwise stays a comment.

use super::moves::{LineState, Reader};
use super::token::{Lexer, Meaning, Number, Token};
use crate::ReadError;

impl<'a> Reader<'a> {
    /// Says whether `bracketed`, which stands at `at`, was a variation.
    pub(super) fn take_variation(&mut self, bracketed: &'a str, at: &str) -> Result<bool, ReadError> {
        let lexer = Lexer { text: &bracketed[1..bracketed.len() - 1], ..self.source.lexer };
        let Some(ply) = self.branching_ply(lexer) else { return Ok(false) };
        let fork = self.draft.fork(ply);
        let inner = LineState { depth: self.line.depth + 1, ..LineState::default() };
        let outer = (std::mem::replace(&mut self.source.lexer, lexer), std::mem::replace(&mut self.line, inner));
        let outcome = self.source.lexemes(lexer.text).and_then(|lexemes| self.read_line(&lexemes));
        let is_legal = outcome.is_ok() && self.line.word_ply.is_some();
        if let Some((result, _)) = self.line.result.take().filter(|(result, _)| is_legal && result != "*") {
            self.take_comment(&result, Meaning::Text);
        }
        (self.source.lexer, self.line) = outer;
        self.draft.rejoin(fork, is_legal);
        match outcome {
            Err(ReadError::TooDeep { .. }) => Err(ReadError::TooDeep { line: self.source.line(at) }),
            _ => Ok(is_legal),
        }
    }

    /// The number of sowings after which a variation begins. As in PGN it replaces the move before it, which is a whole
    /// turn, or only the last sowing if the variation begins with a dash. `None` if its number doesn't fit there.
    fn branching_ply(&self, lexer: Lexer<'a>) -> Option<usize> {
        let (game, line) = (self.draft.game(), &self.line);
        let plies = game.moves().len();
        let Some(word_ply) = line.word_ply.filter(|_| self.later.is_empty()) else {
            return (plies == 0 && line.depth == 0 && self.later.is_empty() && lexer.is_ours).then_some(0);
        };
        match lexer.tokens().find(|token| !matches!(token, Token::Comment(..)))? {
            // A dash by itself stands for a move that is left out.
            Token::Word(word) if word == "-" => None,
            Token::Word(word) if word.starts_with('-') => Some(plies - 1),
            Token::Word(_) => Some(word_ply),
            Token::Number(Number { value, is_repeat, .. }) if line.number.is_none_or(|last| last.value == value) => {
                let mover = game.positions()[plies - 1].side();
                let other_turn = game.positions()[..plies].iter().rposition(|position| position.side() != mover);
                let turn_ply = other_turn.map_or(0, |ply| ply + 1);
                let number_ply = match line.number {
                    Some(last) => last.ply.filter(|ply| (turn_ply..plies).contains(ply)),
                    None => (mover == game.start().side()).then_some(turn_ply),
                };
                // A number with dots begins the second turn of its pair, and one without them the first.
                (is_repeat == number_ply.is_none()).then(|| number_ply.unwrap_or(turn_ply))
            }
            _ => None,
        }
    }
}
