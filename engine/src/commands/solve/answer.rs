use std::cmp::Ordering;
use std::fmt::Write;

use serde_json::{Value, json};
use sower_protocol::{Fen, Notation};
use sower_rules::{Capture, Margin, Move, Pit, Position};
use sower_search::{Certainty, Line, Report, Score};

/// A position and what its search found. All values are final margins for the side to move.
pub(super) struct Answer {
    pub(super) position: Position,
    pub(super) report: Report,
}

impl Answer {
    /// For a person.
    pub(super) fn page(&self) -> String {
        let mut page = format!("{}\n{}", Fen::from(&self.position), self.headline());
        if let Some(best) = self.report.lines.first() {
            page.push_str("\n\npit   value");
            for line in &self.report.lines {
                let pit = Notation::Auto.write(&self.position, line.moves[0]).to_string();
                let _ = write!(page, "\n{pit:>3}{:>width$}", written(line.score), width = 11 - pit.len().max(3));
            }
            let (nodes, seconds) = (self.report.nodes, self.report.elapsed.as_secs_f64());
            let _ = write!(page, "\n\nBest line: {}\n{nodes} nodes in {seconds:.2} s", self.turns(&best.moves));
        }
        page
    }

    /// The position, its value, the value of each pit and of a swap, and the best line, with tabs between them.
    pub(super) fn row(&self) -> String {
        let legal = self.position.legal_moves();
        let value_of = |first: Move| match self.report.lines.iter().find(|line| line.moves[0] == first) {
            Some(line) => written(line.score),
            None if legal.contains(first) => "?".to_owned(),
            None => ".".to_owned(),
        };
        let values: Vec<_> = Pit::row(self.position.width())
            .map(Move::Sow)
            .chain(legal.has_swap.then_some(Move::Swap))
            .map(value_of)
            .collect();
        let line = self.report.lines.first().map(|best| self.turns(&best.moves)).unwrap_or_default();
        format!("{}\t{}\t{}\t{line}", Fen::from(&self.position), written(self.value()), values.join(" "))
    }

    /// `docs/solver.md` names each field. Scripts rely on them.
    pub(super) fn json(&self) -> Value {
        let valued = |line: &Line| {
            let pits: Vec<_> = line.moves.iter().map(|pit| pit.number()).collect();
            json!({ "pit": pits[0], "value": stones(line.score), "exact": is_exact(line.score), "line": pits })
        };
        let rules = self.position.rules();
        let house = rules.variant().row().has_house_rules.then_some(rules);
        json!({
            "position": Fen::from(&self.position).to_string(),
            "variant": rules.variant().name(),
            "capture": rules.chosen_capture().map(Capture::name),
            "leftovers": house.map(|house| house.leftovers.name()),
            "ending": house.map(|house| house.ending.name()),
            "pie": house.map(|house| house.pie),
            "value": stones(self.value()),
            "exact": is_exact(self.value()),
            "moves": self.report.lines.iter().map(valued).collect::<Vec<_>>(),
            "nodes": self.report.nodes,
            "milliseconds": self.report.elapsed.as_millis() as u64,
        })
    }

    fn value(&self) -> Score {
        self.report.lines.first().map_or(Score::exact(self.position.lead(self.position.side())), |best| best.score)
    }

    fn headline(&self) -> String {
        let (side, value) = (self.position.side(), self.value());
        if !is_exact(value) {
            let can_repeat = self.position.rules().can_repeat();
            let caveat =
                if can_repeat { "\nIn Oware, a value that rests on a repetition is never proven." } else { "" };
            return format!("{side} to move. Not proven: the estimate is {} for {side}.{caveat}", written(value));
        }
        let margin = value.centistones / 100;
        let result = match margin.cmp(&0) {
            Ordering::Greater => format!("{side} wins by {margin}"),
            Ordering::Less => format!("{} wins by {}", side.opponent(), -margin),
            Ordering::Equal => "it is a draw".to_owned(),
        };
        if self.position.is_over() {
            format!("The game is over: {result}.")
        } else {
            format!("{side} to move. With perfect play {result}.")
        }
    }

    /// The sowings of one turn are joined by dashes, as in a game record.
    fn turns(&self, moves: &[Move]) -> String {
        let (mut text, mut position, mut joint) = (String::new(), self.position, "");
        for &played in moves {
            let Ok(after) = position.play(played) else { break };
            let _ = write!(text, "{joint}{}", Notation::Auto.write(&position, played));
            joint = if after.side() == position.side() { "-" } else { " " };
            position = after;
        }
        text
    }
}

/// How many ranks are proven, and what is known of the next.
pub(super) fn progress(report: &Report) -> (u64, String) {
    let proven = report.lines.iter().take_while(|line| is_exact(line.score)).count();
    let known = report.lines.iter().take(proven + 1).map(|line| {
        let (subject, bound) = (if proven == 0 { "value" } else { "next" }, Margin(line.score.centistones / 100));
        match line.score.certainty {
            Certainty::Exact => format!("pit {} {}", line.moves[0], written(line.score)),
            Certainty::AtLeast => format!("{subject} at least {bound}"),
            Certainty::AtMost => format!("{subject} at most {bound}"),
            Certainty::Estimate => format!("{subject} {}", written(line.score)),
        }
    });
    let nodes = format!("{:.1} million nodes", report.nodes as f64 / 1e6);
    (proven as u64, [nodes].into_iter().chain(known).collect::<Vec<_>>().join(", "))
}

fn is_exact(score: Score) -> bool {
    score.certainty == Certainty::Exact
}

fn stones(score: Score) -> Value {
    if is_exact(score) { json!(score.centistones / 100) } else { json!(f64::from(score.centistones) / 100.0) }
}

/// One word, so that a row can be split at spaces.
fn written(score: Score) -> String {
    if is_exact(score) {
        Margin(score.centistones / 100).to_string()
    } else {
        format!("~{:+.1}", f64::from(score.centistones) / 100.0)
    }
}
