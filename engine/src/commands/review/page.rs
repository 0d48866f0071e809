use std::io::{self, Write};

use sower_coach::{Sight, Verdict, describe_sure_win};
use sower_protocol::{MoveList, Notation, Score};
use sower_record::{Cost, MoveReview, Record, ResultChange, Review};
use sower_rules::{Fen, Outcome, Side};
use sower_text::{OneLine, Translate};

use super::advice;
use crate::commands::common::game_name;

/// How many sowings of the best line are shown for an unfinished game.
const MAX_LINE_SOWINGS: usize = 8;

/// Writes what each side should learn, the moves with their costs and reasons, and the totals. The last line is the
/// final position alone.
pub(crate) fn write(out: &mut impl Write, record: &Record, review: &Review, notation: Notation) -> io::Result<()> {
    let (game, moves) = (review.game(), review.moves());
    let [south, north] = Side::BOTH.map(|side| match record.player(side) {
        Some(name) => format!("{} ({})", OneLine(name), side.translated()),
        None => side.translated(),
    });
    let rules = game_name(game.start());
    writeln!(out, "{south} against {north}: {rules}\n")?;

    advice::summaries(out, record, review, notation)?;
    writeln!(out, "Move  Side   Pit   Cost  Better  Margin")?;
    let sure_win =
        |plies| review.bounds(plies).and_then(describe_sure_win).map_or_else(String::new, |win| format!("  {win}"));
    writeln!(out, "{:>39}{}", margin(review.margin(0)), sure_win(0))?;
    for reviewed in &moves {
        let write = |played| notation.show(&game.positions()[reviewed.ply], played).to_string();
        let MoveReview { number, side, .. } = reviewed;
        let cost = reviewed.cost.map(|cost| cost.to_string()).unwrap_or_default();
        let (played, better) = (write(reviewed.played), reviewed.better.map(write).unwrap_or_default());
        let after = margin(review.margin(reviewed.ply + 1));
        let verdict = Verdict::of(review, *reviewed, Sight::in_record(record, *side));
        let remark = verdict.reviewed.result_change.map(|change| remark(change, *side)).unwrap_or_default();
        let (side, win) = (side.translated(), sure_win(reviewed.ply + 1));
        writeln!(out, "{number:>3}.  {side} {played:>4} {cost:>6}  {better:>6} {after:>7}{remark}{win}")?;
        if verdict.is_plain_mistake() {
            advice::paragraph(out, "        ", &verdict.explanation(review).text(notation))?;
        }
    }

    writeln!(
        out,
        "\nCost is the stones that a move gave away. Margin is {}'s final lead with best play from there.",
        Side::South.translated()
    )?;
    if review.margins().iter().flatten().any(|margin| !margin.is_exact()) {
        writeln!(out, "~ marks an estimate; all else is proven.")?;
    }
    for side in Side::BOTH {
        let costs: Vec<_> = moves.iter().filter(|made| made.side == side).filter_map(|made| made.cost).collect();
        let mistakes = costs.iter().filter(|cost| !cost.is_zero()).count();
        let total = costs.iter().fold(Cost::default(), |total, &cost| total + cost);
        writeln!(out, "{}: {mistakes} of {} moves cost stones, {total} in all.", side.translated(), costs.len())?;
    }
    writeln!(out, "{}", ending(record, review, notation))?;
    writeln!(out, "{}", Fen::from(game.position()))
}

fn margin(margin: Option<Score>) -> String {
    match margin {
        Some(Score::Exact(margin)) => margin.to_string(),
        Some(estimate) => format!("~{:+.1}", estimate.stones()),
        None => String::new(),
    }
}

/// Why the game ended before the record does, if it did.
pub(super) fn later_moves(record: &Record) -> Option<String> {
    let (end, later) = (record.game().position().end()?, record.later_moves().len());
    let moves = if later == 1 { "move after that is".to_owned() } else { format!("{later} moves after that are") };
    (later > 0).then(|| format!("the game ends before the record does: {end}. The {moves} not reviewed."))
}

fn remark(change: ResultChange, mover: Side) -> String {
    let [before, after] = [change.before, change.after].map(|outcome| match outcome {
        Outcome::Win(side) if side == mover => "win",
        Outcome::Win(_) => "loss",
        Outcome::Draw => "draw",
    });
    format!("  {} a {before} into a {after}", if change.is_proven { "turns" } else { "seems to turn" })
}

fn ending(record: &Record, review: &Review, notation: Notation) -> String {
    let end = review.game().position();
    let [south, north] = Side::BOTH.map(|side| end.store(side));
    match end.outcome() {
        Some(Outcome::Win(side)) => format!("{} wins: {south}-{north}.", side.translated()),
        Some(Outcome::Draw) => format!("A draw: {south}-{north}."),
        None => {
            let line = notation.show_line(end, review.best_line(review.game().moves().len()));
            let best_line = MoveList(&line[..line.len().min(MAX_LINE_SOWINGS)]);
            let stated: Vec<_> = ["Result", "Termination"].into_iter().filter_map(|name| record.tag(name)).collect();
            let stated = if stated.is_empty() { String::new() } else { format!(": {}", OneLine(&stated.join(", "))) };
            format!(
                "The game was not played out{stated}. {} is to move, and the best line is {best_line}.",
                end.side().translated()
            )
        }
    }
}
