//! An answer as a page, a row and JSON.

use std::cmp::Ordering;
use std::fmt::Write;

use serde_json::{Value, json};
use sower_protocol::{MoveList, Notation};
use sower_rules::{Bounds, Fen, Goal, Margin, Move, Pit, Position, Side, with_words_of};
use sower_search::{Certainty, Line, Report, Score};
use sower_text::Translate;

use super::question::Question;
use crate::commands::common::{add_rules, numbers};

/// The fields of an answer that its `check` covers: all that a merge relies on.
const CHECKED_FIELDS: [&str; 11] =
    ["id", "position", "variant", "capture", "leftovers", "ending", "pie", "target", "proven", "reached", "nodes"];

/// A question and what its search found. All values are final margins for the side to move.
pub(super) struct SolveReport {
    pub(super) question: Question,
    pub(super) report: Report,
}

impl SolveReport {
    /// The answer laid out for a person to read.
    pub(super) fn page(&self) -> String {
        let position = self.position();
        let mut page = format!("{}\n{}", Fen::from(position), self.headline());
        if let Some(history) = self.history() {
            let _ =
                write!(page, "\nA repetition ends the game, so this is for the position as it was reached: {history}");
        }
        let Some(best) = self.report.lines.first() else { return page };
        page.push_str("\n\npit   value");
        for line in &self.report.lines {
            let pit = Notation::Auto.write(position, line.moves[0]).to_string();
            let _ = write!(page, "\n{pit:>3}{:>width$}", score_text(line.score), width = 11 - pit.len().max(3));
            if let Some(proven) = line.proven.and_then(|proven| in_words(proven, self.widest(line))) {
                let _ = write!(page, "   {proven}");
            }
        }
        let _ = write!(page, "\n\nBest line: {}\n{} nodes", self.turns(&best.moves), self.report.nodes);
        // A merge does not know how long its workers took.
        if !self.report.elapsed.is_zero() {
            let _ = write!(page, " in {:.2} s", self.report.elapsed.as_secs_f64());
        }
        page
    }

    /// The position, its value, the value of each pit and of a swap, and the best line, with tabs between them. Any
    /// further column has a name.
    pub(super) fn row(&self) -> String {
        let (position, legal) = (self.position(), self.position().legal_moves());
        let value_of = |first: Move| match self.report.lines.iter().find(|line| line.moves[0] == first) {
            Some(line) => score_text(line.score),
            None if legal.contains(first) => "?".to_owned(),
            None => ".".to_owned(),
        };
        let moves = Pit::row(position.width()).map(Move::Sow).chain(legal.has_swap.then_some(Move::Swap));
        let values = moves.map(value_of).collect::<Vec<_>>().join(" ");
        let line = self.report.lines.first().map(|best| self.turns(&best.moves)).unwrap_or_default();
        let (value, Bounds { lower, upper }) = (self.value(), self.bounds());
        let verdict = match self.question.goal {
            Goal::Value => None,
            Goal::Target(_) => Some(("reached", self.is_reached().map_or("?".to_owned(), |is| is.to_string()))),
            Goal::Outcome => Some(("outcome", self.outcome().unwrap_or("?").to_owned())),
        };
        let proven = (!is_exact(value)).then(|| ("proven", format!("{lower}..{upper}")));
        let (history, id) =
            (self.history().map(|moves| ("history", moves)), self.question.id.clone().map(|id| ("id", id)));
        let row = format!("{}\t{}\t{values}\t{line}", Fen::from(position), score_text(value));
        [proven, verdict, history, id]
            .into_iter()
            .flatten()
            .fold(row, |row, (name, text)| format!("{row}\t{name}={text}"))
    }

    /// `docs/solver.md` names each field. Scripts rely on them.
    pub(super) fn json(&self) -> Value {
        let ends = |bounds: Bounds| [bounds.lower.0, bounds.upper.0];
        let valued = |line: &Line| {
            let pits = numbers(&line.moves);
            let (value, proven) = (stones(line.score), ends(line.bounds().unwrap_or(self.widest(line))));
            json!({ "pit": pits[0], "value": value, "exact": is_exact(line.score), "proven": proven, "line": pits })
        };
        let mut answer = json!({
            "position": Fen::from(self.position()).to_string(),
            "value": stones(self.value()),
            "exact": is_exact(self.value()),
            "proven": ends(self.bounds()),
            "moves": self.report.lines.iter().map(valued).collect::<Vec<_>>(),
            "nodes": self.report.nodes,
            "milliseconds": self.report.elapsed.as_millis() as u64,
        });
        add_rules(&mut answer, self.position().rules());
        match self.question.goal {
            Goal::Value => {}
            Goal::Target(target) => (answer["target"], answer["reached"]) = (json!(target.0), json!(self.is_reached())),
            Goal::Outcome => answer["outcome"] = json!(self.outcome()),
        }
        if let Some(history) = self.history() {
            answer["history"] = json!(history);
        }
        if let Some(id) = &self.question.id {
            answer["id"] = json!(id);
            answer["check"] = json!(check_of(&answer));
        }
        answer
    }

    pub(super) fn position(&self) -> &Position {
        self.question.game.position()
    }

    /// The moves that led here, written as `solve` reads them. `None` unless the value may depend on them.
    fn history(&self) -> Option<String> {
        let game = &self.question.game;
        let first = game.repeatable().first()?;
        let moves = &game.moves()[game.moves().len() - game.repeatable().len()..];
        Some(format!("{} moves {}", Fen::from(first), MoveList(&Notation::Auto.write_line(first, moves))))
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.report.bounds().unwrap_or(Bounds::widest(self.position(), self.position().side()))
    }

    /// The bounds that the stores alone put on the value of a line's first move.
    fn widest(&self, line: &Line) -> Bounds {
        Bounds::widest(&self.position().play(line.moves[0]).unwrap_or(*self.position()), self.position().side())
    }

    pub(super) fn value(&self) -> Score {
        let Bounds { lower, upper } = self.bounds();
        let best = self.report.lines.first().filter(|_| lower < upper);
        best.map_or(Score::exact(lower), |best| {
            Score::estimate(best.score.centistones.clamp(100 * lower.0, 100 * upper.0))
        })
    }

    /// Whether all that was asked is proven.
    pub(super) fn is_proven(&self) -> bool {
        let goal = self.question.goal;
        goal.is_settled(self.bounds())
            && (goal != Goal::Value || self.report.lines.iter().all(|line| is_exact(line.score)))
    }

    fn is_reached(&self) -> Option<bool> {
        let goal = self.question.goal;
        goal.is_settled(self.bounds()).then_some(self.bounds().lower >= goal.window().upper)
    }

    fn outcome(&self) -> Option<&'static str> {
        Goal::Outcome.is_settled(self.bounds()).then_some(match self.bounds().lower.0.cmp(&0) {
            Ordering::Greater => "win",
            Ordering::Equal => "draw",
            Ordering::Less => "loss",
        })
    }

    fn headline(&self) -> String {
        let (position, bounds) = (self.position(), self.bounds());
        let names = |mover: Side| [mover, mover.opponent()].map(|side| side.translated());
        let [side, opponent] = with_words_of(position.rules().variant, || names(position.side()));
        let least = if bounds.exact().is_some() { "" } else { "at least " };
        let result = self.outcome().map(|_| match bounds.lower.0.cmp(&0) {
            Ordering::Greater => format!("{side} wins by {least}{}", bounds.lower.0),
            Ordering::Equal => "it is a draw".to_owned(),
            Ordering::Less => format!("{opponent} wins by {least}{}", -bounds.upper.0),
        });
        let is_settled = self.question.goal.is_settled(bounds);
        let estimate = format!("estimate is {} for {side}.", score_text(self.value()));
        let mut text = match &result {
            Some(result) if position.is_over() => format!("The game is over: {result}."),
            Some(result) => format!("{side} to move. With perfect play {result}."),
            None if is_settled => format!("{side} to move."),
            None => format!("{side} to move. Not proven: the {estimate}"),
        };
        if let Goal::Target(target) = self.question.goal {
            let verdict =
                self.is_reached().map_or("is not proven to reach", |is| if is { "reaches" } else { "cannot reach" });
            let _ = write!(text, "\n{side} {verdict} the target of {target}.");
        }
        if bounds.exact().is_none() {
            if let Some(proven) = in_words(bounds, trivial_bounds(position)) {
                let _ = write!(text, "\nThe value for {side} is proven to be {proven}.");
            }
            if result.is_some() || is_settled {
                let _ = write!(text, "\nThe {estimate}");
            }
        }
        text
    }

    /// The sowings of one turn are joined by dashes, as in a game record.
    fn turns(&self, moves: &[Move]) -> String {
        let (mut text, mut position, mut joint) = (String::new(), *self.position(), "");
        for &played in moves {
            let Ok(after) = position.play(played) else { break };
            let _ = write!(text, "{joint}{}", Notation::Auto.write(&position, played));
            joint = if after.side() == position.side() { "-" } else { " " };
            position = after;
        }
        text
    }
}

/// A CRC-32 that shows whether an answer in JSON has been damaged. It does not depend on the order of the fields.
pub(super) fn check_of(answer: &Value) -> String {
    crc32(&json!(CHECKED_FIELDS.map(|field| &answer[field])).to_string())
}

pub(super) fn crc32(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

/// The bounds that the stores alone, after each legal move, put on the value of the best one.
pub(super) fn trivial_bounds(position: &Position) -> Bounds {
    let of_moves = position.children().map(|(_, after)| Bounds::widest(&after, position.side()));
    of_moves.reduce(Bounds::max).unwrap_or(Bounds::widest(position, position.side()))
}

/// Describes those ends of `proven` that are tighter than `trivial`. `None` if neither is.
pub(super) fn in_words(proven: Bounds, trivial: Bounds) -> Option<String> {
    let Bounds { lower, upper } = proven;
    match (lower > trivial.lower, upper < trivial.upper) {
        _ if lower == upper => Some(lower.to_string()),
        (true, true) => Some(format!("from {lower} to {upper}")),
        (true, false) => Some(format!("at least {lower}")),
        (false, true) => Some(format!("at most {upper}")),
        (false, false) => None,
    }
}

pub(super) fn is_exact(score: Score) -> bool {
    score.certainty == Certainty::Exact
}

fn stones(score: Score) -> Value {
    if is_exact(score) { json!(score.centistones / 100) } else { json!(f64::from(score.centistones) / 100.0) }
}

/// Writes a score as one word, so that a row can be split at spaces.
pub(super) fn score_text(score: Score) -> String {
    if is_exact(score) {
        Margin(score.centistones / 100).to_string()
    } else {
        format!("~{:+.1}", f64::from(score.centistones) / 100.0)
    }
}
