//! The moves, their numbers and their comments.

use std::collections::BTreeMap;

use sower_protocol::{Excerpt, WrittenMove};
use sower_rules::{Game, Pit, Position, Side};

use super::ending::{POINTS, contradiction, figures};
use super::header::{BROKEN_TAG, Header, Tag};
use super::token::{Token, skip_gaps};
use super::{CONVINCING_MOVES, Source};
use crate::format::is_ogn;
use crate::record::LaterMove;
use crate::write::OPENING_COMMENT_TAG;
use crate::{MAX_SOWINGS, ReadError, Record};

/// The tags in which `PlayStrategy` and Cute Games name South and North.
const PLAYER_TAGS: [[&str; 2]; 2] = [["P1", "White"], ["P2", "Black"]];

pub(super) fn read<'a>(source: Source<'a>, header: Header<'a>, mut rest: &'a str) -> Result<Record, ReadError> {
    let mut reader = Reader {
        source,
        game: Game::new(header.start),
        comments: BTreeMap::from([(0, header.remarks.join("\n"))]),
        header,
        later: Vec::new(),
        number: None,
        turns: 0,
        is_joined: false,
        result: None,
    };
    while !rest.is_empty() {
        let (after, token) = source.lexer.token(rest).ok_or_else(|| source.error(rest, unclosed(rest)))?;
        let after = skip_gaps(after);
        reader.take(token, rest, after)?;
        rest = after;
    }
    reader.finish()
}

/// Whether moves that were refused are numbers that count pits from 0, as `OpenSpiel`'s do.
pub(super) fn counts_from_zero<'a>(source: Source<'a>, start: Position, mut rest: &'a str) -> bool {
    let mut numbers = Vec::new();
    while let Some((after, token)) = source.lexer.token(rest) {
        if let Token::Word(word) = token
            && !POINTS.contains(&word.as_str())
            && !(skip_gaps(after).is_empty() && figures(&word).is_some())
        {
            numbers.extend(word.split('-').filter_map(|part| part.parse::<u8>().ok().map(usize::from)));
        }
        rest = skip_gaps(after);
    }
    let mut game = Game::new(start);
    let is_legal = |&number: &usize| Pit::from_number(number + 1).is_some_and(|pit| game.play(pit).is_ok());
    numbers.contains(&0) || numbers.len() >= CONVINCING_MOVES && numbers.iter().all(is_legal)
}

/// A sowing as `PlayStrategy` writes it, by its first and last square: `b1f1`. Row 1 is South's, with `a` at its left.
pub(super) fn squares(word: &str, width: usize) -> Option<WrittenMove> {
    let square = |file: u8, row| {
        let file = usize::from(file.checked_sub(b'a')?);
        match row {
            b'1' => Some((Side::South, Pit::row(width).nth(file)?)),
            b'2' => Some((Side::North, Pit::row(width).nth(width.checked_sub(file + 1)?)?)),
            _ => None,
        }
    };
    let &[file, row, last_file, last_row] = word.as_bytes() else { return None };
    square(last_file, last_row).and(square(file, row)).map(|(side, pit)| WrittenMove::Letter(side, pit))
}

fn unclosed(at: &str) -> &'static str {
    match at.chars().next() {
        Some('[') => BROKEN_TAG,
        Some('{') => "the comment that starts with { is never closed with }",
        _ => "the remark that starts with ( is never closed with )",
    }
}

struct Reader<'a> {
    source: Source<'a>,
    header: Header<'a>,
    game: Game,
    later: Vec<LaterMove>,
    comments: BTreeMap<usize, String>,
    /// The last move number that was written.
    number: Option<usize>,
    /// The turns that have ended.
    turns: usize,
    /// Whether a dash says that the next sowing is part of the same turn as the last.
    is_joined: bool,
    /// A result that was written after the moves, and where.
    result: Option<(String, &'a str)>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, token: Token<'a>, at: &'a str, after: &str) -> Result<(), ReadError> {
        match token {
            Token::Noise => Ok(()),
            Token::Gain(gain) => {
                self.later.last_mut().into_iter().for_each(|last| last.gain = gain.parse().unwrap_or_default());
                Ok(())
            }
            Token::Comment(text) => {
                let comment = self.comments.entry(self.plies()).or_default();
                comment.extend([if comment.is_empty() { "" } else { " " }, text.trim()]);
                Ok(())
            }
            Token::Tag(name, value) => {
                let (tag, variant) = (Tag { name, value, at }, self.game.start().rules().variant());
                if self.header.tag(name).is_some() || self.header.is_about_the_board(&tag, variant) {
                    let cause = "a game has its tags before its moves";
                    return Err(self.source.error(at, format!("the tag {} follows moves; {cause}", Excerpt(name))));
                }
                self.header.add_tag(self.source, tag)
            }
            // The full stop of '3 6 2 1.'
            Token::Number { number, is_repeat: false }
                if after.is_empty() && self.number.is_none() && self.has_moves() =>
            {
                self.take_word(&number.to_string(), at, true)
            }
            Token::Number { number, is_repeat } => self.take_number(number, is_repeat, at),
            Token::Word(word) => self.take_word(&word, at, !after.starts_with(char::is_alphanumeric)),
        }
    }

    fn plies(&self) -> usize {
        self.game.moves().len() + self.later.len()
    }

    fn has_moves(&self) -> bool {
        self.plies() > 0
    }

    /// People number pairs of turns, turns or sowings, so only the order is checked. That finds a lost line.
    fn take_number(&mut self, number: usize, is_repeat: bool, at: &str) -> Result<(), ReadError> {
        let in_order = match self.number {
            Some(last) => number.checked_sub(1) == Some(last) || is_repeat && number == last,
            None => !self.has_moves() && (number == 1 || self.header.tag("FEN").is_some()),
        };
        if !in_order {
            let after = self.number.map_or("comes first".to_owned(), |last| format!("follows {last}"));
            let cause =
                format!("the move number {number} {after}; moves are numbered 1. 2. 3. and so on, or not at all");
            return Err(self.source.error(at, cause));
        }
        if is_repeat && !self.has_moves() && self.game.position().side() == Side::South {
            return Err(self.source.error(at, "the dots leave out South's move; if North begins, give a FEN tag"));
        }
        self.number = Some(number);
        Ok(())
    }

    fn take_word(&mut self, word: &str, at: &'a str, may_be_result: bool) -> Result<(), ReadError> {
        if self.result.is_some() {
            return Err(self.wrong_move(
                word,
                at,
                "it follows the result; another game must begin with its tags".to_owned(),
            ));
        }
        // In Kalah '4-2' is also a turn, so it is a result only where no turn can be played.
        let has_no_turns =
            self.game.position().is_over() || !self.game.start().rules().has_free_turns() && may_be_result;
        if POINTS.contains(&word) || has_no_turns && figures(word).is_some_and(|stores| self.could_end_with(stores)) {
            self.result = Some((word.to_owned(), at));
            return Ok(());
        }
        for (index, part) in word.split('-').enumerate() {
            self.is_joined |= index > 0;
            if !part.is_empty() {
                self.play(part).map_err(|cause| self.wrong_move(word, at, cause))?;
            }
        }
        Ok(())
    }

    /// An Oware game that ends by agreement or by another program's rule still has a winner or a draw.
    fn could_end_with(&self, stores: [u16; 2]) -> bool {
        let end = self.game.position();
        end.is_over() || stores.iter().any(|&store| store >= end.total_stones() / 2)
    }

    fn play(&mut self, part: &str) -> Result<(), String> {
        let by_squares = squares(part, self.game.start().width()).map(|written| Ok(vec![written]));
        for sowing in by_squares.unwrap_or_else(|| WrittenMove::parse_word(part)).map_err(|cause| cause.to_string())? {
            let (played, position) = (self.game.moves().len(), *self.game.position());
            if self.plies() == MAX_SOWINGS {
                return Err(format!("a record has at most {MAX_SOWINGS} sowings"));
            }
            // Programs agree on when a row is empty, but not on whether a majority or a repetition ends a game.
            if position.is_over() && (position.rules().lead_matters() || position.rules().can_repeat()) {
                self.later.push(LaterMove { written: sowing, gain: 0 });
                continue;
            }
            if std::mem::take(&mut self.is_joined) && !position.is_over() {
                let Some(last) = self.game.moves().last() else { return Err("no sowing comes before the dash".into()) };
                let mover = self.game.positions()[played - 1].side();
                if mover != position.side() {
                    let last = last.pit().map_or(last.to_string(), |pit| format!("pit {pit}"));
                    return Err(format!(
                        "{mover}'s {last} earns no free turn, and a dash joins the sowings of one turn"
                    ));
                }
            }
            sowing.play(&mut self.game).map_err(|cause| cause.to_string())?;
            self.turns += usize::from(self.game.position().side() != position.side());
        }
        Ok(())
    }

    fn wrong_move(&self, word: &str, at: &str, cause: String) -> ReadError {
        let number = self.number.unwrap_or(self.turns / 2 + 1);
        ReadError::Move { line: self.source.line(at), number, written: Excerpt(word).to_string(), cause }
    }

    fn finish(self) -> Result<Record, ReadError> {
        let (end, is_own) = (self.game.position(), self.source.lexer.is_own);
        // A result that follows later moves is about them. And we save an unfinished game's with whatever it says.
        let is_checked = self.later.is_empty() && (end.is_over() || !is_own);
        let tagged = self.header.tag("Result").map(|tag| (tag.value.clone(), tag.at));
        for (stated, at) in tagged.iter().chain(&self.result).filter(|_| is_checked) {
            contradiction(stated, end).map_or(Ok(()), |cause| Err(self.source.error(at, cause)))?;
        }
        let variant = end.rules().variant();
        let mut record = Record::with_later_moves(self.game, self.later);
        for (plies, comment) in &self.comments {
            record.set_comment(*plies, comment);
        }
        for Tag { name, value, .. } in
            self.header.tags.iter().filter(|tag| !self.header.is_about_the_board(tag, variant))
        {
            if is_ogn(variant) && name.eq_ignore_ascii_case(OPENING_COMMENT_TAG) {
                record.set_comment(0, &format!("{}\n{value}", record.comment(0).unwrap_or_default()));
            } else {
                record.set_tag(name, value);
            }
        }
        for (side, names) in Side::BOTH.into_iter().zip(PLAYER_TAGS) {
            let named = names.into_iter().find_map(|name| self.header.tag(name));
            if let Some(tag) = named.filter(|_| !is_own && record.player(side).is_none()) {
                record.set_player(side, &tag.value);
            }
        }
        if let Some((result, _)) = self.result.filter(|_| record.tag("Result").is_none()) {
            record.set_tag("Result", &result);
        }
        Ok(record)
    }
}
