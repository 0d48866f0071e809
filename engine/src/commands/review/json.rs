use std::cmp::Ordering;

use serde_json::{Map, Value, json};
use sower_coach::{Sight, Summary, Verdict, is_mistake};
use sower_protocol::{Notation, Score};
use sower_record::{Cost, Mark, MoveReview, Record, Review};
use sower_rules::{Fen, Move, Outcome, Side};

use crate::commands::common::{add_rules, numbers};

/// `docs/records.md` names each field. Scripts rely on them.
pub(super) fn of(file: &str, number: usize, record: &Record, review: &Review) -> Value {
    let game = review.game();
    let tags: Map<_, _> = record.tags().map(|(name, value)| (name.to_owned(), value.into())).collect();
    let moves: Vec<_> = review.moves().iter().map(|reviewed| sowing(reviewed, record, review)).collect();
    let mut object = json!({
        "file": file,
        "game": number,
        "tags": tags,
        "start": Fen::from(game.start()).to_string(),
        "start_margin": margin(review, 0),
        "moves": moves,
        "summary": { "south": summary(Side::South, record, review), "north": summary(Side::North, record, review) },
        "final": Fen::from(game.position()).to_string(),
        "result": game.position().outcome().map(outcome),
        "points": record.result_for(Side::South).map(|_| Side::BOTH.map(|side| record.result_for(side).map(points))),
        "end": game.position().end().map(|end| end.to_string()),
        "later_moves": record.later_moves().iter().map(|later| later.written.meaning().number()).collect::<Vec<_>>(),
        "best_line": numbers(review.best_line(game.moves().len())),
    });
    add_rules(&mut object, game.start().rules());
    object
}

fn sowing(reviewed: &MoveReview, record: &Record, review: &Review) -> Value {
    let cost = |cost| match cost {
        Cost::Proven(stones) => json!({ "stones": stones, "exact": true }),
        Cost::Estimated(_) => json!({ "stones": cost.stones(), "exact": false }),
    };
    let change = reviewed.result_change.map(
        |change| json!({ "before": outcome(change.before), "after": outcome(change.after), "exact": change.is_proven }),
    );
    let verdict = Verdict::of(review, *reviewed, Sight::in_record(record, reviewed.side));
    json!({
        "number": reviewed.number,
        "side": reviewed.side.to_string().to_lowercase(),
        "position": Fen::from(&review.game().positions()[reviewed.ply]).to_string(),
        "pit": reviewed.played.number(),
        "cost": reviewed.cost.map(cost),
        "better": reviewed.better.map(Move::number),
        "margin": margin(review, reviewed.ply + 1),
        "result_change": change,
        "explanation": is_mistake(reviewed).then(|| explanation(&verdict, review)),
        "mark": record.tree()[record.main_line()[reviewed.ply + 1]].note.mark.map(Mark::sign),
        "comment": record.comment(reviewed.ply + 1),
    })
}

fn explanation(verdict: &Verdict, review: &Review) -> Value {
    let explanation = verdict.explanation(review);
    json!({
        "text": explanation.to_string(),
        "concrete": explanation.is_concrete(),
        "fine_point": verdict.is_fine_point,
        "better_line": numbers(explanation.better_line()),
        "played_line": numbers(explanation.played_line()),
    })
}

fn summary(side: Side, record: &Record, review: &Review) -> Value {
    let Summary { accuracy, moments, praise } =
        Summary::of(review, side, Sight::in_record(record, side), Notation::Auto);
    json!({
        "accuracy": accuracy.map(|accuracy| json!({ "percent": accuracy.percent, "exact": accuracy.is_proven })),
        "moments": moments.iter().map(|moment| moment.reviewed.ply).collect::<Vec<_>>(),
        "went_well": praise.into_iter().map(|praise| praise.text).collect::<Vec<_>>(),
    })
}

fn margin(review: &Review, plies: usize) -> Option<Value> {
    let proven = review.bounds(plies).map(|ends| [ends.lower.0, ends.upper.0]);
    Some(match review.margin(plies)? {
        Score::Exact(margin) => json!({ "stones": margin.0, "exact": true }),
        estimate => json!({ "stones": estimate.stones(), "exact": false, "proven": proven }),
    })
}

const fn points(result: Ordering) -> f64 {
    match result {
        Ordering::Greater => 1.0,
        Ordering::Equal => 0.5,
        Ordering::Less => 0.0,
    }
}

fn outcome(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner) => winner.to_string().to_lowercase(),
        Outcome::Draw => "draw".to_owned(),
    }
}
