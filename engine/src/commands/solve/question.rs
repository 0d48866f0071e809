//! What is asked about one position: on the command line, or as a line of a batch.

use std::fmt;

use clap::Args;
use sower_protocol::{Options, Setting, parse_target};
use sower_rules::{Fen, Game, Goal, MAX_MOVES, Margin};
use sower_text::Excerpt;

use crate::Failure;
use crate::commands::common::parse_game;
use crate::flags::{self, OptionFlags};

const MAX_ID_BYTES: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Question {
    pub(super) game: Game,
    pub(super) goal: Goal,
    /// The user's name for the question, which comes back with the answer.
    pub(super) id: Option<String>,
}

/// The error of a bad line that has an id, so that the output can still give the id.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(super) struct QuestionError {
    pub(super) id: String,
    cause: Failure,
}

/// The flags that every question starts from.
#[derive(Args, Clone, Default)]
pub(super) struct Defaults {
    /// Prove only whether the side to move ends at least N stones ahead
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = |word: &str| parse_target(Some(word)))]
    target: Option<Margin>,
    /// Prove only whether it is a win, a draw or a loss
    #[arg(long, conflicts_with = "target")]
    outcome: bool,
    #[command(flatten)]
    pub(super) flags: OptionFlags,
}

impl Defaults {
    /// Unless a flag says otherwise, every move gets a value, but a target or an outcome concerns only the best.
    pub(super) fn multipv(&self, goal: Goal) -> usize {
        let multipv = if goal == Goal::Value { MAX_MOVES } else { 1 };
        self.flags.applied_to(Options { multipv, ..Options::default() }).multipv
    }

    /// Reads the question that the words of a command line ask.
    pub(super) fn only_question(&self, words: &[String]) -> Result<Question, Failure> {
        Ok(self.question(&words.join(" "))?.ok_or("the position is empty")?)
    }

    /// Reads a position, with words such as `target=4` and `id=x` anywhere among its own. A blank line or a comment is
    /// `None`.
    pub(super) fn question(&self, line: &str) -> Result<Option<Question>, Failure> {
        let words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
        let (named, position): (Vec<_>, Vec<_>) =
            words.partition(|word| word.contains('=') || word.eq_ignore_ascii_case("outcome"));
        let named = named.into_iter().map(|word| word.split_once('=').unwrap_or((word, "")));
        let (ids, named): (Vec<_>, Vec<_>) = named.partition(|(name, _)| name.eq_ignore_ascii_case("id"));
        let id = match ids[..] {
            [] if named.is_empty() => return self.read(line, &[], None),
            [] => None,
            [(_, id)] if (1..=MAX_ID_BYTES).contains(&id.len()) && !id.contains(char::is_control) => Some(id),
            _ => return Err(format!("a line takes one id=, of 1 to {MAX_ID_BYTES} bytes with no space").into()),
        };
        let question =
            self.read(&position.join(" "), &named, id).and_then(|read| Ok(read.ok_or("the position is missing")?));
        question.map(Some).map_err(|cause| match id {
            Some(id) => QuestionError { id: id.to_owned(), cause }.into(),
            None => cause,
        })
    }

    fn read(&self, position: &str, named: &[(&str, &str)], id: Option<&str>) -> Result<Option<Question>, Failure> {
        let (mut flags, mut goals) = (self.flags.clone(), Vec::new());
        for &(name, value) in named {
            match name.to_ascii_lowercase().as_str() {
                "outcome" if value.is_empty() => goals.push(Goal::Outcome),
                "target" => goals.push(Goal::Target(parse_target(Some(value))?)),
                name if flags::BOARD.contains(&name) => flags.0.push(Setting::parse(name, value)?),
                _ => {
                    let (name, rules) = (Excerpt(&format!("{name}=")).to_string(), flags::BOARD.join("=, "));
                    return Err(format!("a line has no {name}; it takes outcome, target=, id=, {rules}=").into());
                }
            }
        }
        let goal = match goals[..] {
            [] if self.outcome => Goal::Outcome,
            [] => self.target.map_or(Goal::Value, Goal::Target),
            [goal] => goal,
            _ => return Err("a line takes one target= or outcome, not two".into()),
        };
        let options = flags.options();
        let Some(game) = parse_game(position, &options)? else { return Ok(None) };
        let (pits, width) = (options.size.pits(), game.start().width());
        if pits != width && flags.0.contains(&Setting::Pits(pits)) {
            return Err(format!("--pits says {pits}, but the position has {width} pits a row").into());
        }
        let (stones, own) = (options.size.stones(), options.variant.board(options.size));
        if stones != own.stones() && flags.0.contains(&Setting::Stones(stones)) {
            let game = options.variant.spec().title;
            return Err(format!("{game} is played on {own}; for another start, give a position and no --stones").into());
        }
        Ok(Some(Question { game, goal, id: id.map(str::to_owned) }))
    }
}

impl fmt::Display for Question {
    /// Writes a line that means the same whatever rules the flags choose.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Fen::from(self.game.start()).fmt(f)?;
        for (nth, played) in self.game.moves().iter().enumerate() {
            write!(f, "{} {played}", if nth == 0 { " moves" } else { "" })?;
        }
        for rule in Setting::of_rules(self.game.start().rules()) {
            write!(f, " {}={}", rule.name(), rule.value())?;
        }
        match self.goal {
            Goal::Value => {}
            Goal::Target(target) => write!(f, " target={target}")?,
            Goal::Outcome => f.write_str(" outcome")?,
        }
        self.id.iter().try_for_each(|id| write!(f, " id={id}"))
    }
}
