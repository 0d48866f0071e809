//! What the player can type.

use std::path::PathBuf;

use sower_protocol::WrittenMove;
use sower_rules::Variant;

pub(super) const HELP: &str = "\
3          Sow pit 3. Several sowings go on one line, as in 3 6
swap       Under the pie rule, take the other side's stones
h, hint    Show the best turn
z, undo    Take back your last move, or bring back the game before this one
redo       Play again what undo took back
n          New game
y, u       New game with more pits; with more stones. Y and U give fewer
i          The next IQ, and I the one before. Also: iq 7, beginner, maximum
g          The computer takes this turn, and you the other side
a          The computer plays both sides to the end
t          Two players, or the computer again
v          A plain board, or the drawn one again
games      List your games, which are all kept. 'games WORDS' searches them
resume N   Go on with that game of the list, or with no number the first
save FILE  Save the game to a file too. The name may be left out
add FILE   Add it to the games of a file. 'save! FILE' replaces a single game
open FILE  Go on with a saved game. 'open FILE 3' takes the third of several
review     Show what each move cost
rules      How this game is played
q, quit    Leave. So does Ctrl+D, and Ctrl+C hurries the computer";

pub(super) fn is_quit(line: &str) -> bool {
    matches!(line.trim().to_lowercase().as_str(), "q" | "quit" | "exit")
}

/// Letters are commands here, so pits are numbers in every game. Where players write the landing too, so may they here.
pub(super) fn moves(line: &str, variant: Variant) -> Option<Vec<WrittenMove>> {
    let words = line.split(|c: char| c.is_whitespace() || ",-".contains(c)).filter(|word| !word.is_empty());
    let moves =
        words.map(|word| WrittenMove::parse_as_played(word, variant)).collect::<Result<Vec<_>, _>>().ok()?.concat();
    let has_letter = moves.iter().any(|written| matches!(written, WrittenMove::Letter(..)));
    (!moves.is_empty() && !has_letter).then_some(moves)
}

/// The rest of a line as a file's name, with or without quotes.
pub(super) fn path(text: &str) -> Option<PathBuf> {
    let text = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text);
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    (!text.is_empty()).then(|| at_home.unwrap_or_else(|| text.into()))
}
