//! What the subcommands have in common.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use bytesize::ByteSize;
use fastrand::Rng;
use serde_json::{Value, json};
use sower_protocol::{Command, LineError, LineReader, Notation, Options, Setting};
use sower_record::{ReadError, TextReader, check_plain};
use sower_rules::{Capture, Game, Move, Position, Rules};
use sower_text::{Excerpt, OneLine};

use crate::Failure;

/// Thirty days.
const MAX_MILLISECONDS: u64 = 30 * 24 * 3_600_000;

/// Parses a flag's time.
pub(super) fn milliseconds(text: &str) -> Result<Duration, String> {
    let millis = text.parse().ok().filter(|millis| *millis <= MAX_MILLISECONDS);
    millis.map(Duration::from_millis).ok_or_else(|| format!("give whole milliseconds, from 0 to {MAX_MILLISECONDS}"))
}

/// Names a game, as in `Kalah on 6 pits, standard capture, pie rule`.
pub(super) fn game_name(start: &Position) -> String {
    let rule = |rule: Setting| match rule {
        Setting::Variant(variant) if !variant.spec().has_size_choice => Some(variant.spec().title.to_owned()),
        Setting::Variant(variant) => Some(format!("{} on {} pits", variant.spec().title, start.width())),
        Setting::Capture(Capture::None) => Some("no capture".to_owned()),
        Setting::Capture(capture) => Some(format!("{capture} capture")),
        _ if rule.is_default() => None,
        Setting::Pie(_) => Some("pie rule".to_owned()),
        _ => Some(format!("{} {}", rule.name(), rule.value())),
    };
    Setting::of_rules(start.rules()).filter_map(rule).collect::<Vec<_>>().join(", ")
}

/// Adds a field for each rule to a JSON object. A rule that the variant gives no choice of is null.
pub(super) fn add_rules(object: &mut Value, rules: Rules) {
    let house = rules.variant.spec().has_house_rules.then_some(rules);
    object["variant"] = json!(rules.variant.name());
    object["capture"] = json!(rules.chosen_capture().map(Capture::name));
    object["leftovers"] = json!(house.map(|house| house.leftovers.name()));
    object["ending"] = json!(house.map(|house| house.ending.name()));
    object["pie"] = json!(house.map(|house| house.pie));
}

/// The moves as JSON gives them: a pit's number, or 0 for a swap.
pub(super) fn numbers(moves: &[Move]) -> Vec<usize> {
    moves.iter().map(|next| next.number()).collect()
}

pub(super) fn position_command(game: &Game) -> Command {
    Command::Position { fen: Some(game.start().into()), moves: Notation::Auto.write_line(game.start(), game.moves()) }
}

/// Plays random moves from `start` until there are `plies` of them or the game is over.
pub(super) fn random_game(start: Position, plies: usize, dice: &mut Rng) -> Game {
    let mut game = Game::new(start);
    let mut next = |game: &Game| dice.choice(game.position().legal_moves().iter().collect::<Vec<_>>());
    while game.moves().len() < plies && next(&game).is_some_and(|next| game.play(next).is_ok()) {}
    game
}

/// Tries random openings without end. A try gives `None` if its game is over or its position has come before.
pub(super) fn random_openings(start: Position, sowings: u32, seed: u64) -> impl Iterator<Item = Option<Game>> {
    let (mut dice, mut positions) = (Rng::with_seed(seed), HashSet::new());
    let games = std::iter::repeat_with(move || random_game(start, sowings as usize, &mut dice));
    games.map(move |game| (!game.position().is_over() && positions.insert(*game.position())).then_some(game))
}

/// A path as a message gives it, with nothing that a terminal would act on.
pub(super) fn display_name(path: &Path) -> String {
    OneLine(&path.to_string_lossy()).to_string()
}

pub(super) fn size(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Tells the user something on standard error.
pub(super) fn note(text: &str) {
    // With standard error closed there is nobody to tell, and the work goes on.
    let _ = writeln!(io::stderr(), "sower-engine: {text}");
}

/// Opens a file, or standard input for `-`.
pub(super) fn open_input(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Parses each line of a list of positions as soon as it arrives, and gives it with its line number. The outer error
/// means that reading failed, and the inner one that the line is bad.
pub(super) fn listed_games<T>(
    input: impl Read,
    parse: impl Fn(&str) -> Result<Option<T>, Failure>,
) -> io::Result<impl Iterator<Item = io::Result<(u64, Result<T, Failure>)>>> {
    let text = TextReader::new(BufReader::new(input))?;
    text.notice().inspect(|notice| note(&format!("the list of positions: {notice}")));
    let lines = LineReader::new(BufReader::new(text));
    let mut may_be_header = true;
    Ok(lines.zip(1..).filter_map(move |(line, number)| {
        let game = match line {
            Ok(line) if check_plain(&line).is_err() => Err(ReadError::NotText.into()),
            Ok(line) => parse(cell(&line)).transpose()?.map_err(|cause| {
                let advice = "looks like a header or a title, which a list of positions can't have: put # before it";
                if may_be_header && is_heading(&line) { format!("{} {advice}", Excerpt(&line)).into() } else { cause }
            }),
            Err(LineError::Io(error)) => return Some(Err(error)),
            Err(error) => Err(error.into()),
        };
        may_be_header &= game.is_err();
        Some(Ok((number, game)))
    }))
}

/// Strips the quotes and separators that a spreadsheet adds when it saves a single column.
fn cell(line: &str) -> &str {
    let line = line.trim().trim_end_matches([',', ';']);
    line.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(line)
}

/// Whether a line has words, and neither `startpos`, nor a named value, nor as many numbers as the smallest FEN.
fn is_heading(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty()).count();
    numbers < 4
        && !line.contains('=')
        && line.contains(char::is_alphabetic)
        && !line.to_ascii_lowercase().contains("startpos")
}

/// Reads a FEN or `startpos`, and then perhaps `moves …`, with or without the protocol's words before them.
/// A blank line or a comment is `None`.
pub(super) fn parse_game(line: &str, options: &Options) -> Result<Option<Game>, Failure> {
    let is_lead = |word: &&str| ["position", "fen", "response"].iter().any(|lead| lead.eq_ignore_ascii_case(word));
    let mut words = line.split_whitespace().peekable();
    if words.peek().is_none_or(|word| word.starts_with('#')) {
        return Ok(None);
    }
    let words: Vec<_> = words.skip_while(is_lead).collect();
    let kind = if words.first().is_some_and(|word| word.eq_ignore_ascii_case("startpos")) { "" } else { "fen" };
    match Command::parse(&format!("position {kind} {}", words.join(" ")))? {
        Some(Command::Position { fen, moves }) => Ok(Some(options.game(fen.as_ref(), &moves)?)),
        _ => Ok(None),
    }
}

/// Today's date in UTC, written as in a record's `Date` tag.
pub(super) fn today() -> String {
    jiff::Timestamp::now().strftime("%Y.%m.%d").to_string()
}
