use std::path::PathBuf;
use std::time::Duration;

use sower_protocol::{Level, WrittenMove};
use sower_rules::Move;
use sower_text::Excerpt;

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
save FILE  Save the game. The name may be left out, and save! replaces a file
open FILE  Go on with a saved game. 'open FILE 3' takes the third of several
review     Show what each move cost
rules      How this game is played
q, quit    Leave. So does Ctrl+D, and Ctrl+C hurries the computer";

/// A line that the player typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Moves(Vec<Move>),
    Hint,
    Undo,
    Redo,
    /// With this many more pits, and stones in each.
    NewGame {
        pits: isize,
        stones: isize,
    },
    StepIq(i32),
    SetLevel(Level),
    SwapSides,
    Autoplay,
    TwoPlayers,
    PlainBoard,
    Save {
        file: Option<PathBuf>,
        replaces: bool,
    },
    Open(PathBuf),
    Review,
    Rules,
    Help,
    Quit,
}

impl Order {
    /// A blank line is `None`. `movetime` is for the level Maximum.
    pub(super) fn parse(line: &str, movetime: Duration) -> Result<Option<Self>, String> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let step = if word.starts_with(char::is_uppercase) { -1 } else { 1 };
        Ok(Some(match (word.to_lowercase().as_str(), rest) {
            ("", _) => return Ok(None),
            ("h" | "hint", "") => Self::Hint,
            ("z" | "undo" | "back", "") => Self::Undo,
            ("redo", "") => Self::Redo,
            ("n" | "new", "") => Self::NewGame { pits: 0, stones: 0 },
            ("y", "") => Self::NewGame { pits: step, stones: 0 },
            ("u", "") => Self::NewGame { pits: 0, stones: step },
            ("i", "") => Self::StepIq(step as i32),
            ("beginner", "") => Self::SetLevel(Level::Beginner),
            ("maximum", "") | ("iq", "0") => Self::SetLevel(Level::Maximum(movetime)),
            ("iq", iq) => {
                let iq = iq.parse().ok().filter(|iq| (1..=Level::MAX_IQ).contains(iq));
                Self::SetLevel(Level::Iq(iq.ok_or_else(|| format!("iq takes a number from 1 to {}", Level::MAX_IQ))?))
            }
            ("g" | "go", "") => Self::SwapSides,
            ("a", "") => Self::Autoplay,
            ("t", "") => Self::TwoPlayers,
            ("v", "") => Self::PlainBoard,
            (save @ ("s" | "save" | "save!"), file) => Self::Save { file: path(file), replaces: save.ends_with('!') },
            ("open", file) => Self::Open(path(file).ok_or("open takes the name of a file")?),
            ("review", "") => Self::Review,
            ("rules", "") => Self::Rules,
            ("?" | "help", _) => Self::Help,
            ("q" | "quit" | "exit", "") => Self::Quit,
            _ => Self::Moves(
                moves(line).ok_or_else(|| format!("{} is no pit's number and no command; try help", Excerpt(line)))?,
            ),
        }))
    }
}

/// Letters are commands here, so pits are numbers in every game.
fn moves(line: &str) -> Option<Vec<Move>> {
    let words = line.split(|c: char| c.is_whitespace() || ",-".contains(c)).filter(|word| !word.is_empty());
    let number = |word: &str| word.parse().ok().filter(|written| matches!(written, WrittenMove::Plain(_)));
    words
        .map(|word| number(word).map(WrittenMove::meaning))
        .collect::<Option<Vec<_>>>()
        .filter(|moves| !moves.is_empty())
}

/// The rest of a line as a file's name, with or without quotes.
fn path(text: &str) -> Option<PathBuf> {
    let text = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text);
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    (!text.is_empty()).then(|| at_home.unwrap_or_else(|| text.into()))
}
