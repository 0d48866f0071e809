//! The moves, their comments and their result.

use sower_protocol::WrittenMove;
use sower_rules::{MoveStyle, Side};
use sower_text::{Excerpt, tr};

use super::draft::GameSoFar;
use super::ending::{contradiction, disagreement};
use super::header::{Header, Tag};
use super::numbers::LastNumber;
use super::token::{Lexeme, Meaning, Token, is_aside};
use super::{Source, playstrategy, score_sheet};
use crate::format::{PLAYER_TAGS, is_ogn};
use crate::note::plain;
use crate::record::LaterMove;
use crate::result::Figures;
use crate::time_control::clock_among;
use crate::write::OPENING_COMMENT_TAG;
use crate::{EarlyEnd, MAX_DEPTH, MAX_SOWINGS, Note, OverLimit, ReadError, Record};

pub(super) fn read<'a>(source: Source<'a>, header: Header<'a>, lexemes: &[Lexeme<'a>]) -> Result<Record, ReadError> {
    let mut draft = GameSoFar::new(header.start, header.remarks.join("\n"));
    if let Some((opening, at)) = header.opening() {
        let played = opening.into_iter().try_for_each(|written| draft.play(written, Note::default()));
        played.map_err(|cause| source.error(at, cause.to_string()))?;
    }
    let mut reader = Reader { source, header, draft, later: Vec::new(), line: LineState::default(), first_turn: 0 };
    reader.read_line(lexemes)?;
    reader.finish()
}

pub(super) struct Reader<'a> {
    pub(super) source: Source<'a>,
    pub(super) header: Header<'a>,
    pub(super) draft: GameSoFar,
    pub(super) later: Vec<LaterMove>,
    pub(super) line: LineState<'a>,
    /// See [`Record::first_turn`].
    pub(super) first_turn: usize,
}

/// How far the reading of the game, or of one variation, has come.
#[derive(Default)]
pub(super) struct LineState<'a> {
    /// It is 0 for the game, and one more for each variation within it.
    pub(super) depth: usize,
    pub(super) number: Option<LastNumber>,
    /// The ply of the last sowing that no dash joined to the one before it. It is `None` until the line has a move.
    pub(super) word_ply: Option<usize>,
    /// How many turns have ended.
    pub(super) turns: usize,
    /// Whether a dash says that the next sowing is part of the same turn as the last.
    pub(super) is_joined: bool,
    /// The comment before a variation's first move. It becomes that move's note.
    pub(super) preface: Note,
    /// A result that was written after the moves, and where.
    pub(super) result: Option<(String, &'a str)>,
}

impl<'a> Reader<'a> {
    pub(super) fn read_line(&mut self, lexemes: &[Lexeme<'a>]) -> Result<(), ReadError> {
        let mut rest = lexemes;
        while let [lexeme, after @ ..] = rest {
            rest = after;
            // The lexer takes '26:22' for a move number and a move, but none can follow the end of the game.
            if let (Token::Number(_), [second, after @ ..]) = (&lexeme.token, rest)
                && let Some(both) = lexeme.at.get(..lexeme.written.len() + second.written.len())
                && self.draft.game().position().is_over()
                && Figures::of(both).is_some()
            {
                self.take_result(both, lexeme.at)?;
                rest = after;
            } else {
                self.take(lexeme, after)?;
            }
        }
        Ok(())
    }

    fn take(&mut self, lexeme: &Lexeme<'a>, after: &[Lexeme]) -> Result<(), ReadError> {
        let Lexeme { at, written, .. } = *lexeme;
        let next =
            || after.iter().map(|next| &next.token).find(|next| !matches!(next, Token::Comment(..) | Token::Gain(_)));
        match lexeme.token.clone() {
            Token::Noise => Ok(()),
            Token::Gain(gain) if self.may_be_a_sowing(gain) => {
                let cause = tr!("it may be a gain or the next sowing; join the sowings of one turn with a dash");
                Err(self.wrong_move(gain, at, cause))
            }
            Token::Gain(gain) => {
                self.later.last_mut().into_iter().for_each(|last| last.gain = gain.parse().unwrap_or_default());
                Ok(())
            }
            Token::Comment(_, Meaning::Bracketed(depth)) if self.line.depth + depth > MAX_DEPTH => {
                Err(ReadError::TooDeep { line: self.source.line(at) })
            }
            Token::Comment(_, Meaning::Bracketed(_)) if self.take_store(written, at)? => Ok(()),
            Token::Comment(_, Meaning::Bracketed(_)) if self.take_variation(written, at)? => Ok(()),
            Token::Comment(text, _)
                if text == score_sheet::ATSYRAU
                    && self.is_foreign_score_sheet()
                    && self.draft.game().position().is_over() =>
            {
                Ok(())
            }
            Token::Comment(text, meaning) => {
                self.take_comment(&text, meaning);
                Ok(())
            }
            Token::Tag(name, _) if self.line.depth == 0 && is_aside(name, written) => {
                self.take_comment(written, Meaning::Text);
                Ok(())
            }
            Token::Tag(name, value) => {
                let (tag, variant) = (Tag { name, value, at }, self.draft.game().start().rules().variant);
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
            Token::Result(result) => self.take_result(&result, at),
            Token::Number(number) => self.take_number(number, lexeme, next()),
            Token::Word(word) => {
                self.check_for_lost_dot(&word, lexeme, next())?;
                self.take_word(&word, at, !matches!(next(), Some(Token::Word(_) | Token::Number(_))))
            }
        }
    }

    /// Whether `gain`, such as `+1`, follows a sowing that earned a free turn, and names a pit that could be sown next.
    fn may_be_a_sowing(&self, gain: &str) -> bool {
        let [.., before, now] = self.draft.game().positions() else { return false };
        before.side() == now.side() && gain[1..].parse::<WrittenMove>().is_ok_and(|next| next.judge(now).is_ok())
    }

    fn is_foreign_score_sheet(&self) -> bool {
        self.draft.game().start().rules().variant.spec().move_style == MoveStyle::PitAndLanding
            && !self.source.lexer.is_ours
    }

    /// Says whether `bracketed`, which stands at `at`, gives the store after the last move, and refuses a wrong one.
    fn take_store(&self, bracketed: &str, at: &str) -> Result<bool, ReadError> {
        let is_possible = self.is_foreign_score_sheet() && self.line.word_ply.is_some() && self.later.is_empty();
        let Some(store) = score_sheet::store(bracketed).filter(|_| is_possible) else { return Ok(false) };
        let last_word = self.source.lexer.before(at).split_whitespace().next_back().unwrap_or_default();
        let contradiction = score_sheet::store_contradiction(self.draft.game(), store);
        contradiction.map_or(Ok(true), |cause| Err(self.wrong_move(&format!("{last_word}{bracketed}"), at, cause)))
    }

    pub(super) fn take_comment(&mut self, text: &str, meaning: Meaning) {
        let follows_move = self.has_moves();
        // In our own records a clock has a comment to itself, so one among other text was typed as text.
        let clock = (meaning == Meaning::Text && !self.source.lexer.is_ours).then(|| clock_among(text)).flatten();
        let note = match self.later.last_mut() {
            Some(later) => &mut later.note,
            None if self.line.depth > 0 && !follows_move => &mut self.line.preface,
            None => self.draft.note_mut(),
        };
        match (meaning, clock) {
            (Meaning::Mark(mark), _) if follows_move && note.mark.is_none() => note.mark = Some(mark),
            (Meaning::Clock(time), _) if follows_move && note.clock.is_none() => note.clock = Some(time),
            (_, Some((time, rest))) if follows_move && note.clock.is_none() => {
                note.clock = Some(time);
                note.add_comment(&rest);
            }
            _ => note.add_comment(text),
        }
    }

    pub(super) fn plies(&self) -> usize {
        self.draft.game().moves().len() + self.later.len()
    }

    pub(super) fn has_moves(&self) -> bool {
        self.line.word_ply.is_some() || !self.later.is_empty()
    }

    fn take_result(&mut self, result: &str, at: &'a str) -> Result<(), ReadError> {
        if let Some(cause) = self.line.result.as_ref().and_then(|(first, _)| disagreement(first, result)) {
            return Err(self.source.error(at, cause));
        }
        self.line.result.take_if(|(first, _)| first == "*");
        self.line.result.get_or_insert_with(|| (result.to_owned(), at));
        Ok(())
    }

    pub(super) fn take_word(&mut self, word: &str, at: &'a str, is_last: bool) -> Result<(), ReadError> {
        // In Kalah '4-2' is also a turn, so it is a result only where no turn can be played.
        let has_no_turns =
            self.draft.game().position().is_over() || !self.draft.game().start().rules().has_free_turns() && is_last;
        if has_no_turns && Figures::of(word).is_some_and(|result| self.could_end_with(result.stones())) {
            return self.take_result(word, at);
        } else if self.line.result.is_some() {
            return Err(self.wrong_move(word, at, tr!("it follows the result; another game must begin with its tags")));
        } else if word.starts_with("--") || word.ends_with("--") {
            return Err(self.wrong_move(word, at, tr!("a side can't pass, and no move may be left out")));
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
        let before = self.draft.game().position();
        let sowings = match playstrategy::sowing(part, before) {
            Some(by_squares) => vec![by_squares?],
            None => WrittenMove::parse_as_played(part, before.rules().variant).map_err(|cause| cause.to_string())?,
        };
        for sowing in sowings {
            let (played, position) = (self.draft.game().moves().len(), *self.draft.game().position());
            if self.plies() == MAX_SOWINGS {
                return Err(OverLimit::Sowings.to_string());
            }
            // Programs agree on when a row is empty, but not on whether a majority or a repetition ends a game.
            let may_go_on = self.line.depth == 0 && (position.rules().majority_wins || position.rules().can_repeat());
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
        let number = self.line.number.map_or(self.line.turns / 2 + 1, |number| number.value);
        ReadError::Move { line: self.source.line(at), number, written: Excerpt(word).to_string(), cause }
    }

    fn finish(mut self) -> Result<Record, ReadError> {
        let (end, is_ours) = (self.draft.game().position(), self.source.lexer.is_ours);
        // A result that follows later moves is about those, so it is not checked. Nor is that of an unfinished game of
        // ours, since we save whatever result its tag has.
        let is_checked = self.later.is_empty() && (end.is_over() || !is_ours);
        let tagged = self.header.tag("Result").map(|tag| (tag.value.as_str(), tag.at));
        let ended = self.line.result.as_ref().map(|(result, at)| (result.as_str(), *at));
        let implied = self.header.tag("Termination").filter(|_| !is_ours && !end.is_over());
        let implied =
            implied.filter(|tag| EarlyEnd::result_of(&tag.value).is_some()).map(|tag| (tag.value.as_str(), tag.at));
        let stated: Vec<_> =
            [tagged, ended, implied].into_iter().flatten().filter(|(result, _)| *result != "*").collect();
        for (nth, &(result, at)) in stated.iter().enumerate() {
            let against_moves = contradiction(result, end).filter(|_| is_checked);
            let cause =
                against_moves.or_else(|| stated[..nth].iter().find_map(|(earlier, _)| disagreement(earlier, result)));
            cause.map_or(Ok(()), |cause| Err(self.source.error(at, cause)))?;
        }
        let results = || stated.iter().map(|&(result, _)| result);
        let in_figures = results().find(|result| Figures::of(result).is_some());
        let in_words =
            results().next().filter(|words| Figures::of(words).is_none() && !matches!(words.trim(), "" | "?"));
        let note = in_words.filter(|_| in_figures.is_some()).map(str::to_owned);
        let result = in_figures.or(in_words);
        let as_in_pgn =
            |result: &str| Figures::of(result).filter(|_| !is_ours).map_or_else(|| result.to_owned(), Figures::text);
        let result = result.map(as_in_pgn);
        let variant = end.rules().variant;
        self.later.iter_mut().for_each(|later| later.note.comment = plain(&later.note.comment));
        let (game, tree) = self.draft.finish();
        let mut record = Record::from_parts(game, tree, self.later, self.first_turn);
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
            if let Some(tag) = named.filter(|_| !is_ours && record.player(side).is_none()) {
                record.set_player(side, &tag.value);
            }
        }
        record.set_tag("Result", &result.unwrap_or_default());
        note.inspect(|words| record.set_tag("ResultNote", words));
        Ok(record)
    }
}
