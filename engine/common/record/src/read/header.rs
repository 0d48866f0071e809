//! What stands before the first move: a title, the tags, and perhaps a bare position.

use sower_protocol::{Options, Setting, WrittenMove, play_all};
use sower_rules::{Fen, Game, HouseRules, MAX_PITS, Position, Variant, VariantSpec};
use sower_text::{Excerpt, commas, tr};

use super::token::{self, Lexer, Meaning, Number, Token, is_prose, opens_tag, plain_dashes, skip_gaps};
use super::{Source, is_format_tag, playstrategy, score_sheet};
use crate::format::{self, BOARD_TAGS, HOUSE_TAGS, NEWEST};
use crate::{MAX_TAGS, ReadError};

pub(super) fn broken_tag() -> String {
    tr!("a tag is written on one line, as in {example}", example = "[South \"Ada\"]")
}

#[derive(Clone, Debug)]
pub(super) struct Tag<'a> {
    pub(super) name: &'a str,
    pub(super) value: String,
    pub(super) at: &'a str,
}

#[derive(Clone, Debug)]
pub(super) struct Header<'a> {
    pub(super) tags: Vec<Tag<'a>>,
    /// The titles and comments.
    pub(super) remarks: Vec<String>,
    pub(super) start: Position,
}

impl<'a> Header<'a> {
    /// Gives the header, and the text from the first move on.
    pub(super) fn read(source: &mut Source<'a>, usual: &Position) -> Result<(Self, &'a str), ReadError> {
        let mut header = Self { tags: Vec::new(), remarks: Vec::new(), start: *usual };
        let first_tag = first_tag(source.lexer.text);
        let mut rest = skip_gaps(source.lexer.text);
        // This is the text from the end of the line on. It is kept so as not to be sought again for each token of a
        // long line.
        let mut line_end = source.lexer.text;
        while !rest.is_empty() {
            if line_end.len() >= rest.len() {
                line_end = rest.trim_start_matches(|c| c != '\n');
            }
            let (line, below) = (&rest[..rest.len() - line_end.len()], line_end.get(1..).unwrap_or(""));
            let is_above_tags = first_tag.is_some_and(|tags| below.len() >= tags.len());
            rest = skip_gaps(match (source.lexer.token(rest), token::position(rest)) {
                (Some((after, Token::Tag(name, value))), _) if !is_above_tags => {
                    source.lexer.is_ours |= is_format_tag(name);
                    header.add_tag(*source, Tag { name, value, at: rest })?;
                    after
                }
                // We write the variations of a game that has no moves in this way.
                (Some((_, Token::Comment(_, Meaning::Bracketed(_)))), _) if source.lexer.is_ours => break,
                (Some((after, Token::Comment(text, _))), _) if !is_above_tags || !line.starts_with(['(', '!', '?']) => {
                    header.remarks.push(text.trim().to_owned());
                    after
                }
                (Some((after, Token::Noise)), _) if !is_above_tags || line.starts_with('`') => after,
                (_, Some((after, value))) => {
                    header.add_tag(*source, Tag { name: "FEN", value, at: rest })?;
                    after
                }
                (None, _) if opens_tag(line) => return Err(source.error(rest, broken_tag())),
                _ if is_above_tags && !is_move_list(line) || header.is_title(line) => {
                    header.remarks.push(line.trim().to_owned());
                    below
                }
                _ => break,
            });
        }
        header.start = header.start(*source, rest)?;
        Ok((header, rest))
    }

    pub(super) fn tag(&self, name: &str) -> Option<&Tag<'a>> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    pub(super) fn add_tag(&mut self, source: Source, tag: Tag<'a>) -> Result<(), ReadError> {
        if let Some(earlier) = self.tag(tag.name).filter(|earlier| earlier.value != tag.value) {
            let line = source.line(earlier.at);
            return Err(source
                .error(tag.at, tr!("the tag {tag} has another value on line {line}", tag = Excerpt(tag.name), line)));
        }
        if self.tags.len() == MAX_TAGS {
            return Err(source.error(tag.at, tr!("a record has at most {most} tags", most = MAX_TAGS)));
        }
        self.tags.push(tag);
        Ok(())
    }

    /// Whether a line of a record with no tags is a title. A line of moves with a slip in it must never pass for one.
    fn is_title(&self, line: &str) -> bool {
        if !self.tags.is_empty() || line.starts_with(['[', '{']) {
            return false;
        }
        let is_pit = |word: &str| word.parse().is_ok_and(|number: usize| number <= MAX_PITS);
        let words: Vec<_> = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let has_date = words.iter().any(|word| word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit()));
        let has_pits = words.first().is_some_and(|word| is_pit(word))
            || words.windows(2).any(|pair| pair.iter().all(|word| is_pit(word)));
        // In letters, a word such as 'Face' can be moves too.
        let mut game = Game::new(self.start);
        let mut plays =
            |word: &&str| WrittenMove::parse_word(word).is_ok_and(|moves| play_all(&mut game, &moves).is_ok());
        let opens_with_moves = words.iter().take(3).all(&mut plays);
        let has_remark = line.contains('{') || line.contains('(') && is_move_list(line);
        words.is_empty() || has_date && !has_remark || is_prose(line) && !has_pits && !opens_with_moves
    }

    /// Whether a tag gives the board or a rule, and is not just text about the game.
    pub(super) fn is_about_the_board(&self, tag: &Tag, variant: Variant) -> bool {
        let is_house_rule = |name| match self.tag("Format").map(|format| version(format.value.trim())) {
            Some(version) => version != Ok(1),
            // People also say how a game ended, as in [Ending "resigned"].
            None => name != "Ending" || Setting::parse(name, &tag.value).is_ok(),
        };
        format::find(&BOARD_TAGS, tag.name).is_some()
            || variant.spec().has_house_rules && format::find(&HOUSE_TAGS, tag.name).is_some_and(is_house_rule)
    }

    /// The moves that the `FEN` tag has after its position, and where the tag stands.
    pub(super) fn opening(&self) -> Option<(Vec<WrittenMove>, &'a str)> {
        let tag = self.tag("FEN")?;
        start_and_opening(tag.value.trim()).ok().map(|(_, moves)| (moves, tag.at))
    }

    /// The start that the tags describe. What they leave unsaid is as in `self.start`, unless the position or the
    /// `moves` show another game.
    fn start(&self, source: Source, moves: &str) -> Result<Position, ReadError> {
        let mut options = Options::default().with_rules(self.start.rules());
        if source.lexer.is_ours {
            options.house = HouseRules { capture: options.house.capture, ..HouseRules::default() };
        } else if options.variant.spec().has_size_choice {
            options.size = self.start.starting_size().unwrap_or(options.variant.spec().size);
        }
        let mut fen = None;
        for name in BOARD_TAGS.into_iter().chain(HOUSE_TAGS) {
            let is_given =
                |tag: &&Tag| self.is_about_the_board(tag, options.variant) && !matches!(tag.value.trim(), "" | "?");
            let Some(tag) = self.tag(name).filter(is_given) else { continue };
            let (value, refuse) = (tag.value.trim(), |cause: String| source.error(tag.at, cause));
            match name {
                "Format" => drop(version(value).map_err(refuse)?),
                "Variant" => options.set(Setting::Variant(variant(value).map_err(refuse)?)),
                "FEN" => fen = start_and_opening(value).map_err(refuse)?.0.map(|fen| (fen, tag.at)),
                _ => options.set(Setting::parse(name, value).map_err(|cause| refuse(cause.to_string()))?),
            }
        }
        let has_tuzdyk = fen.is_some_and(|(fen, _)| fen.setup().tuzdyks != [None; 2]);
        if self.tag("Variant").is_none()
            && (has_tuzdyk || score_sheet::is_one(Lexer { text: moves, ..source.lexer }, fen.is_some()))
        {
            options.variant = Variant::Togyzkumalak;
        }
        let Some((fen, at)) = fen else { return self.check_size(source, options).map(|()| options.start()) };
        let start = fen.position(options.rules()).map_err(|cause| source.error(at, cause.to_string()))?;
        match self.tag("Pits") {
            Some(tag) if tag.value.trim().parse().is_ok_and(|pits: usize| pits != start.width()) => {
                let (stated, width) = (options.size.pits(), start.width());
                let cause = tr!("the Pits tag says {stated}, but the position has {width} pits a row", stated, width);
                Err(source.error(tag.at, cause))
            }
            _ => Ok(start),
        }
    }

    /// Refuses a tag that asks for a board which the variant doesn't have.
    fn check_size(&self, source: Source, options: Options) -> Result<(), ReadError> {
        let (game, own) = (options.variant.spec().title, options.variant.board(options.size));
        let differs = |(name, real): (&str, usize)| {
            self.tag(name).filter(|tag| tag.value.trim().parse().is_ok_and(|stated: usize| stated != real))
        };
        [("Pits", own.pits()), ("Stones", own.stones())].into_iter().find_map(differs).map_or(Ok(()), |tag| {
            let board = own.to_string();
            Err(source
                .error(tag.at, tr!("{game} is played on {board}; for another start, give a FEN tag", game, board)))
        })
    }
}

/// The text from the first line that starts with a tag, unless that line is inside a comment.
pub(super) fn first_tag(text: &str) -> Option<&str> {
    let mut rest = text;
    let mut is_in_comment = false;
    for line in text.split_inclusive('\n') {
        if !is_in_comment
            && skip_gaps(line).starts_with('[')
            && let Some((after, Token::Tag(..))) = (Lexer { text: line, is_ours: false }).token(skip_gaps(line))
            && !skip_gaps(after).starts_with(char::is_alphabetic)
        {
            return Some(rest);
        }
        is_in_comment = line.rfind(['{', '}']).map_or(is_in_comment, |at| line[at..].starts_with('{'));
        rest = &rest[line.len()..];
    }
    None
}

/// Whether a line starts as moves do, and as no title does: `1. 3-6`, or `3 6 2`.
pub(super) fn is_move_list(line: &str) -> bool {
    let is_move = |token: &Token| {
        let Token::Word(word) = token else { return false };
        !is_prose(word) && WrittenMove::parse_word(word).is_ok()
            || playstrategy::squares(word, MAX_PITS).is_some()
            || WrittenMove::parse_landed(word).is_some()
    };
    let opening: Vec<_> = Lexer { text: line, is_ours: false }.tokens().take(2).collect();
    matches!(&opening[..], [first, second] if is_move(second) && (is_move(first) || matches!(first, Token::Number(Number { value: 1, .. }))))
}

/// What a `FEN` tag says, with `None` for `startpos`. Cute Games writes a whole line of its openings there, moves and all.
fn start_and_opening(value: &str) -> Result<(Option<Fen>, Vec<WrittenMove>), String> {
    let value = playstrategy::fen(value).unwrap_or_else(|| plain_dashes(value));
    let (start, moves) = value.split_once(" moves").unwrap_or((&value, ""));
    let fen = (!start.eq_ignore_ascii_case("startpos")).then(|| start.parse::<Fen>()).transpose();
    let moves: Result<Vec<_>, _> = moves.split_whitespace().map(WrittenMove::parse_word).collect();
    Ok((fen.map_err(|cause| cause.to_string())?, moves.map_err(|cause| cause.to_string())?.concat()))
}

fn version(value: &str) -> Result<u32, String> {
    match value.strip_suffix(".0").unwrap_or(value).parse::<u32>() {
        Ok(known @ 1..=NEWEST) => Ok(known),
        Ok(newer @ 1..) => {
            Err(tr!("format {newer} needs a newer Sower; this one reads up to format {newest}", newer, newest = NEWEST))
        }
        _ => Err(tr!("the Format tag takes a version such as 1, not {value}", value = Excerpt(value))),
    }
}

fn variant(value: &str) -> Result<Variant, String> {
    let plain = |name: &str| name.to_lowercase().replace(|c: char| c.is_whitespace() || c == '-', "");
    let is_named = |variant: &Variant| {
        let VariantSpec { title, aliases, .. } = variant.spec();
        [variant.name(), title].iter().chain(*aliases).any(|name| plain(name) == plain(value))
    };
    let titles = Variant::ALL.map(|variant| variant.spec().title.to_owned());
    let unknown =
        || tr!("Sower does not play {value}; its games are {games}", value = Excerpt(value), games = commas(&titles));
    Variant::ALL.into_iter().find(is_named).ok_or_else(unknown)
}
