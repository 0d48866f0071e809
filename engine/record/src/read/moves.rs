//! The moves, their numbers and their comments.

use sower_protocol::{Excerpt, WrittenMove};
use sower_rules::{Game, Pit, Position, Side};
use sower_text::tr;

use super::draft::Draft;
use super::ending::{POINTS, contradiction, figures};
use super::header::{Header, Tag, broken_tag};
use super::token::{Meaning, Token, skip_gaps};
use super::{CONVINCING_MOVES, Source};
use crate::format::is_ogn;
use crate::note::plain;
use crate::record::LaterMove;
use crate::write::OPENING_COMMENT_TAG;
use crate::{MAX_DEPTH, MAX_SOWINGS, Note, OverLimit, ReadError, Record};

/// The tags in which `PlayStrategy` and Cute Games name South and North.
const PLAYER_TAGS: [[&str; 2]; 2] = [["P1", "White"], ["P2", "Black"]];

pub(super) fn read<'a>(source: Source<'a>, header: Header<'a>, text: &'a str) -> Result<Record, ReadError> {
    let draft = Draft::new(header.start, header.remarks.join("\n"));
    let mut reader = Reader { source, header, draft, later: Vec::new(), line: Line::default() };
    reader.read_line(text)?;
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

fn unclosed(at: &str) -> String {
    match at.chars().next() {
        Some('[') => broken_tag(),
        Some('{') => tr!("the comment that starts with {{ is never closed with }}"),
        Some('<') => tr!("the remark that starts with {open} is never closed with {close}", open = '<', close = '>'),
        _ => tr!("the remark that starts with {open} is never closed with {close}", open = '(', close = ')'),
    }
}

pub(super) struct Reader<'a> {
    pub(super) source: Source<'a>,
    header: Header<'a>,
    pub(super) draft: Draft,
    pub(super) later: Vec<LaterMove>,
    pub(super) line: Line<'a>,
}

/// How far the reading of the game, or of one variation, has come.
#[derive(Default)]
pub(super) struct Line<'a> {
    /// 0 for the game.
    pub(super) depth: usize,
    /// The last move number that was written.
    pub(super) number: Option<usize>,
    /// The sowings before that number, unless it had the dots of a second turn.
    pub(super) number_ply: Option<usize>,
    /// The sowings before the last that no dash joined to another. `None` until the line has a move.
    pub(super) word_ply: Option<usize>,
    /// The turns that have ended.
    pub(super) turns: usize,
    /// Whether a dash says that the next sowing is part of the same turn as the last.
    pub(super) is_joined: bool,
    /// What a variation says before its first move, which takes it over.
    pub(super) preface: Note,
    /// A result that was written after the moves, and where.
    pub(super) result: Option<(String, &'a str)>,
}

impl<'a> Reader<'a> {
    pub(super) fn read_line(&mut self, mut rest: &'a str) -> Result<(), ReadError> {
        while !rest.is_empty() {
            let (after, token) =
                self.source.lexer.token(rest).ok_or_else(|| self.source.error(rest, unclosed(rest)))?;
            self.take(token, rest, after)?;
            rest = skip_gaps(after);
        }
        Ok(())
    }

    fn take(&mut self, token: Token<'a>, at: &'a str, after: &str) -> Result<(), ReadError> {
        let (written, after) = (&at[..at.len() - after.len()], skip_gaps(after));
        match token {
            Token::Noise => Ok(()),
            Token::Gain(gain) => {
                self.later.last_mut().into_iter().for_each(|last| last.gain = gain.parse().unwrap_or_default());
                Ok(())
            }
            Token::Comment(_, Meaning::Bracketed(depth)) if self.line.depth + depth > MAX_DEPTH => {
                Err(ReadError::TooDeep { line: self.source.line(at) })
            }
            Token::Comment(_, Meaning::Bracketed(_)) if self.take_variation(written, at)? => Ok(()),
            Token::Comment(text, meaning) => {
                self.take_comment(&text, meaning);
                Ok(())
            }
            Token::Tag(name, value) => {
                let (tag, variant) = (Tag { name, value, at }, self.draft.game().start().rules().variant());
                if self.line.depth > 0
                    || self.header.tag(name).is_some()
                    || self.header.is_about_the_board(&tag, variant)
                {
                    let cause =
                        tr!("the tag {tag} follows moves; a game has its tags before its moves", tag = Excerpt(name));
                    return Err(self.source.error(at, cause));
                }
                self.header.add_tag(self.source, tag)
            }
            // The full stop of '3 6 2 1.'
            Token::Number { number, is_repeat: false }
                if after.is_empty() && self.line.number.is_none() && self.has_moves() =>
            {
                self.take_word(&number.to_string(), at, true)
            }
            Token::Number { number, is_repeat } => self.take_number(number, is_repeat, at),
            Token::Word(word) => self.take_word(&word, at, !after.starts_with(char::is_alphanumeric)),
        }
    }

    pub(super) fn take_comment(&mut self, text: &str, meaning: Meaning) {
        let follows_move = self.has_moves();
        let note = match self.later.last_mut() {
            Some(later) => &mut later.note,
            None if self.line.depth > 0 && !follows_move => &mut self.line.preface,
            None => self.draft.note_mut(),
        };
        match meaning {
            Meaning::Mark(mark) if follows_move && note.mark.is_none() => note.mark = Some(mark),
            Meaning::Clock(time) if follows_move && note.clock.is_none() => note.clock = Some(time),
            _ => note.add_comment(text),
        }
    }

    fn plies(&self) -> usize {
        self.draft.game().moves().len() + self.later.len()
    }

    fn has_moves(&self) -> bool {
        self.line.word_ply.is_some() || !self.later.is_empty()
    }

    /// People number pairs of turns, turns or sowings, so only the order is checked. That finds a lost line.
    fn take_number(&mut self, number: usize, is_repeat: bool, at: &str) -> Result<(), ReadError> {
        let in_order = match self.line.number {
            Some(last) => number.checked_sub(1) == Some(last) || is_repeat && number == last,
            None => !self.has_moves() && (number == 1 || self.line.depth > 0 || self.header.tag("FEN").is_some()),
        };
        if !in_order {
            let cause = if let Some(last) = self.line.number {
                tr!(
                    "the move number {number} follows {last}; moves are numbered 1. 2. 3. and so on, or not at all",
                    number,
                    last
                )
            } else {
                tr!(
                    "the move number {number} comes first; moves are numbered 1. 2. 3. and so on, or not at all",
                    number
                )
            };
            return Err(self.source.error(at, cause));
        }
        if is_repeat && self.plies() == 0 && self.draft.game().position().side() == Side::South {
            return Err(self.source.error(at, tr!("the dots leave out South's move; if North begins, give a FEN tag")));
        }
        if self.line.number != Some(number) {
            self.line.number_ply = (!is_repeat).then(|| self.plies());
        }
        self.line.number = Some(number);
        Ok(())
    }

    fn take_word(&mut self, word: &str, at: &'a str, may_be_result: bool) -> Result<(), ReadError> {
        if self.line.result.is_some() {
            return Err(self.wrong_move(word, at, tr!("it follows the result; another game must begin with its tags")));
        }
        // In Kalah '4-2' is also a turn, so it is a result only where no turn can be played.
        let has_no_turns = self.draft.game().position().is_over()
            || !self.draft.game().start().rules().has_free_turns() && may_be_result;
        if POINTS.contains(&word) || has_no_turns && figures(word).is_some_and(|stores| self.could_end_with(stores)) {
            self.line.result = Some((word.to_owned(), at));
            return Ok(());
        }
        for (index, part) in word.split('-').enumerate() {
            self.line.is_joined |= index > 0;
            if !part.is_empty() {
                self.play(part).map_err(|cause| self.wrong_move(word, at, cause))?;
            }
        }
        Ok(())
    }

    /// An Oware game that ends by agreement or by another program's rule still has a winner or a draw.
    fn could_end_with(&self, stores: [u16; 2]) -> bool {
        let end = self.draft.game().position();
        end.is_over() || stores.iter().any(|&store| store >= end.total_stones() / 2)
    }

    fn play(&mut self, part: &str) -> Result<(), String> {
        let by_squares = squares(part, self.draft.game().start().width()).map(|written| Ok(vec![written]));
        for sowing in by_squares.unwrap_or_else(|| WrittenMove::parse_word(part)).map_err(|cause| cause.to_string())? {
            let (played, position) = (self.draft.game().moves().len(), *self.draft.game().position());
            if self.plies() == MAX_SOWINGS {
                return Err(OverLimit::Sowings.to_string());
            }
            // Programs agree on when a row is empty, but not on whether a majority or a repetition ends a game.
            let may_go_on = self.line.depth == 0 && (position.rules().lead_matters() || position.rules().can_repeat());
            if position.is_over() && may_go_on {
                self.later.push(LaterMove { written: sowing, gain: 0, note: Note::default() });
                continue;
            }
            let is_joined = std::mem::take(&mut self.line.is_joined);
            if is_joined && !position.is_over() {
                let Some(last) = self.draft.game().moves().last() else {
                    return Err(tr!("no sowing comes before the dash"));
                };
                let mover = self.draft.game().positions()[played - 1].side();
                if mover != position.side() {
                    return Err(match last.pit() {
                        Some(pit) => tr!(
                            "{mover}'s pit {pit} earns no free turn, and a dash joins the sowings of one turn",
                            mover,
                            pit
                        ),
                        None => {
                            tr!("{mover}'s swap earns no free turn, and a dash joins the sowings of one turn", mover)
                        }
                    });
                }
            }
            self.draft.play(sowing, std::mem::take(&mut self.line.preface)).map_err(|cause| cause.to_string())?;
            self.line.word_ply = self.line.word_ply.filter(|_| is_joined).or(Some(played));
            self.line.turns += usize::from(self.draft.game().position().side() != position.side());
        }
        Ok(())
    }

    fn wrong_move(&self, word: &str, at: &str, cause: String) -> ReadError {
        let number = self.line.number.unwrap_or(self.line.turns / 2 + 1);
        ReadError::Move { line: self.source.line(at), number, written: Excerpt(word).to_string(), cause }
    }

    fn finish(mut self) -> Result<Record, ReadError> {
        let (end, is_own) = (self.draft.game().position(), self.source.lexer.is_own);
        // A result that follows later moves is about them. And we save an unfinished game's with whatever it says.
        let is_checked = self.later.is_empty() && (end.is_over() || !is_own);
        let tagged = self.header.tag("Result").map(|tag| (tag.value.clone(), tag.at));
        for (stated, at) in tagged.iter().chain(&self.line.result).filter(|_| is_checked) {
            contradiction(stated, end).map_or(Ok(()), |cause| Err(self.source.error(at, cause)))?;
        }
        let variant = end.rules().variant();
        self.later.iter_mut().for_each(|later| later.note.comment = plain(&later.note.comment));
        let (game, tree) = self.draft.finish();
        let mut record = Record::from_parts(game, tree, self.later);
        if record.sowings() > MAX_SOWINGS {
            return Err(ReadError::Line { line: self.source.first_line, cause: OverLimit::Sowings.to_string() });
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
        if let Some((result, _)) = self.line.result.filter(|_| record.tag("Result").is_none()) {
            record.set_tag("Result", &result);
        }
        Ok(record)
    }
}
