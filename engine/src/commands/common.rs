//! What the subcommands have in common.

use std::env;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::time::Duration;

use crate::Failure;
use sower_client::EngineCommand;
use sower_protocol::{Command, LineError, LineReader, Options, Setting};
use sower_record::{ReadError, TextReader, check_plain};
use sower_rules::{Game, Position};
use sower_text::Excerpt;

/// Thirty days.
const MAX_MILLISECONDS: u64 = 30 * 24 * 3_600_000;

/// Parses a flag's time.
pub(super) fn milliseconds(text: &str) -> Result<Duration, String> {
    let millis = text.parse().ok().filter(|millis| *millis <= MAX_MILLISECONDS);
    millis.map(Duration::from_millis).ok_or_else(|| format!("give whole milliseconds, from 0 to {MAX_MILLISECONDS}"))
}

/// As `Kalah on 6 pits, standard capture, pie rule`.
pub(super) fn game_name(start: &Position) -> String {
    let rule = |rule: Setting| match rule {
        Setting::Variant(variant) => Some(format!("{} on {} pits", variant.spec().title, start.width())),
        Setting::Capture(sower_rules::Capture::None) => Some("no capture".to_owned()),
        Setting::Capture(capture) => Some(format!("{capture} capture")),
        _ if rule.is_default() => None,
        Setting::Pie(_) => Some("pie rule".to_owned()),
        _ => Some(format!("{} {}", rule.name(), rule.value())),
    };
    Setting::of_rules(start.rules()).filter_map(rule).collect::<Vec<_>>().join(", ")
}

/// `start` and then `moves` random moves, unless the game ends on the way.
pub(super) fn random_opening(start: Position, moves: u32, dice: &mut fastrand::Rng) -> Option<Game> {
    let mut game = Game::new(start);
    for _ in 0..moves {
        game.play(dice.choice(game.position().legal_moves().iter().collect::<Vec<_>>())?).ok()?;
    }
    Some(game).filter(|game| !game.position().is_over())
}

/// Tells the user something beside the output.
pub(super) fn note(text: &str) {
    // With standard error closed there is nobody to tell, and the work goes on.
    let _ = writeln!(io::stderr(), "sower-engine: {text}");
}

/// A file, or standard input for `-`.
pub(super) fn open_input(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// What `parse` makes of each line of a list of positions, with the line's number, as soon as that line has come.
/// The outer error is that reading failed.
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

/// A line of a spreadsheet's one column, without the quotes and separators that saving it adds.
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

/// Another `sower-engine`, of the same build as this one.
pub(super) fn this_program() -> Result<EngineCommand, Failure> {
    env::current_exe()
        .map(EngineCommand::new)
        .map_err(|error| format!("cannot find this program's file: {error}").into())
}

/// As a record's `Date` tag has it, by UTC.
pub(super) fn today() -> String {
    jiff::Timestamp::now().strftime("%Y.%m.%d").to_string()
}
