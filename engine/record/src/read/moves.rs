//! The moves, their numbers and their comments.

use std::collections::BTreeMap;

use sower_protocol::{Excerpt, WrittenMove};
use sower_rules::{Game, Side};

use super::Source;
use super::header::{Header, Tag};
use super::token::{Token, plain_dashes, skip_gaps, token};
use crate::record::BOARD_TAGS;
use crate::write::OPENING_COMMENT_TAG;
use crate::{MAX_SOWINGS, ReadError, Record};

/// Results that can't be mistaken for a turn.
const VERDICTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];

pub(super) fn read<'a>(source: Source<'a>, header: Header<'a>, mut rest: &'a str) -> Result<Record, ReadError> {
    let mut reader = Reader {
        source,
        game: Game::new(header.start),
        comments: BTreeMap::from([(0, header.remarks.join("\n"))]),
        header,
        number: None,
        turns: 0,
        is_joined: false,
        result: None,
    };
    while !rest.is_empty() {
        let (after, token) = token(rest).ok_or_else(|| source.error(rest, unclosed(rest)))?;
        let after = skip_gaps(after);
        reader.take(token, rest, after)?;
        rest = after;
    }
    reader.finish()
}

fn unclosed(at: &str) -> &'static str {
    match at.chars().next() {
        Some('[') => "a tag is written on one line, as in [South \"Ada\"]",
        Some('{') => "the comment that starts with { is never closed with }",
        _ => "the remark that starts with ( is never closed with )",
    }
}

struct Reader<'a> {
    source: Source<'a>,
    header: Header<'a>,
    game: Game,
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
            Token::Comment(text) => {
                let comment = self.comments.entry(self.game.moves().len()).or_default();
                comment.extend([if comment.is_empty() { "" } else { " " }, text.trim()]);
                Ok(())
            }
            Token::Tag(name, value) => {
                if self.header.tag(name).is_some() || BOARD_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name)) {
                    let cause = "a record holds one game, with its tags before its moves";
                    return Err(self.source.error(at, format!("the tag {} follows moves; {cause}", Excerpt(name))));
                }
                self.header.add_tag(self.source, Tag { name, value, at })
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

    fn has_moves(&self) -> bool {
        !self.game.moves().is_empty()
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
        self.number = Some(number);
        Ok(())
    }

    fn take_word(&mut self, word: &str, at: &'a str, may_be_result: bool) -> Result<(), ReadError> {
        if self.result.is_some() {
            return Err(self.wrong_move(word, at, "it follows the result, and a record holds one game".to_owned()));
        }
        // In Kalah '4-2' is also a turn, so it is a result only where no turn can be played.
        let has_no_turns =
            self.game.position().is_over() || !self.game.start().rules().has_free_turns() && may_be_result;
        if VERDICTS.contains(&word) || has_no_turns && stores(word).is_some_and(|stores| self.could_end_with(stores)) {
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
        for sowing in WrittenMove::parse_word(part).map_err(|cause| cause.to_string())? {
            let (played, position) = (self.game.moves().len(), *self.game.position());
            if played == MAX_SOWINGS {
                return Err(format!("a record has at most {MAX_SOWINGS} sowings"));
            }
            if std::mem::take(&mut self.is_joined) && !position.is_over() {
                let Some(last) = self.game.moves().last() else { return Err("no sowing comes before the dash".into()) };
                let mover = self.game.positions()[played - 1].side();
                if mover != position.side() {
                    return Err(format!(
                        "{mover}'s pit {last} earns no free turn, and a dash joins the sowings of one turn"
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

    /// A Kalah result that shares the stones otherwise shows a slip in the moves, or the wrong capture rule.
    fn check_result(&self, stated: &str, at: &str) -> Result<(), ReadError> {
        let end = self.game.position();
        let [south, north] = Side::BOTH.map(|side| end.store(side));
        match (stores(&plain_dashes(stated)), end.rules().chosen_capture()) {
            // People also put the winner first.
            (Some([first, second]), Some(capture))
                if end.is_over()
                    && first.checked_add(second) == Some(south + north)
                    && first != south
                    && first != north =>
            {
                let cause = format!("the moves end {south}-{north} with the {capture} capture rule");
                Err(self.source.error(at, format!("the result is given as {first}-{second}, but {cause}")))
            }
            _ => Ok(()),
        }
    }

    fn finish(self) -> Result<Record, ReadError> {
        let tagged = self.header.tag("Result").map(|tag| (tag.value.clone(), tag.at));
        for (stated, at) in tagged.iter().chain(&self.result) {
            self.check_result(stated, at)?;
        }
        let is_ogn = self.game.start().rules().variant().row().extension == "ogn";
        let mut record = Record::new(self.game);
        for (plies, comment) in &self.comments {
            record.set_comment(*plies, comment);
        }
        for Tag { name, value, .. } in &self.header.tags {
            if is_ogn && name.eq_ignore_ascii_case(OPENING_COMMENT_TAG) {
                record.set_comment(0, &format!("{}\n{value}", record.comment(0).unwrap_or_default()));
            } else {
                record.set_tag(name, value);
            }
        }
        if let Some((result, _)) = self.result.filter(|_| record.tag("Result").is_none()) {
            record.set_tag("Result", &result);
        }
        Ok(record)
    }
}

fn stores(result: &str) -> Option<[u16; 2]> {
    let (south, north) = result.split_once('-')?;
    Some([south.trim().parse().ok()?, north.trim().parse().ok()?])
}
