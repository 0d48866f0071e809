use serde_json::{Map, Value, json};
use sower_protocol::{Fen, Score};
use sower_record::{Cost, MoveReview, Record, Review};
use sower_rules::{Capture, Move, Outcome, Side};

/// `docs/records.md` names each field. Scripts rely on them.
pub(super) fn of(file: &str, number: usize, record: &Record, review: &Review) -> Value {
    let game = review.game();
    let house = Some(game.start().rules()).filter(|rules| rules.variant().row().has_house_rules);
    let tags: Map<_, _> = record.tags().map(|(name, value)| (name.to_owned(), value.into())).collect();
    let moves: Vec<_> = review.moves().iter().map(|reviewed| sowing(reviewed, record, review)).collect();
    json!({
        "file": file,
        "game": number,
        "tags": tags,
        "variant": game.start().rules().variant().name(),
        "capture": game.start().rules().chosen_capture().map(Capture::name),
        "leftovers": house.map(|house| house.leftovers.name()),
        "ending": house.map(|house| house.ending.name()),
        "pie": house.map(|house| house.pie),
        "start": Fen::from(game.start()).to_string(),
        "start_margin": review.margin(0).map(margin),
        "moves": moves,
        "final": Fen::from(game.position()).to_string(),
        "result": game.position().outcome().map(outcome),
        "end": game.position().end().map(|end| end.to_string()),
        "later_moves": record.later_moves().iter().map(|later| later.written.meaning().number()).collect::<Vec<_>>(),
        "best_line": review.best_line(game.moves().len()).iter().map(|pit| pit.number()).collect::<Vec<_>>(),
    })
}

fn sowing(reviewed: &MoveReview, record: &Record, review: &Review) -> Value {
    let cost = |cost| match cost {
        Cost::Proven(stones) => json!({ "stones": stones, "exact": true }),
        Cost::Estimated(_) => json!({ "stones": cost.stones(), "exact": false }),
    };
    let change = reviewed.result_change.map(
        |change| json!({ "before": outcome(change.before), "after": outcome(change.after), "exact": change.is_proven }),
    );
    json!({
        "number": reviewed.number,
        "side": side(reviewed.side),
        "position": Fen::from(&review.game().positions()[reviewed.ply]).to_string(),
        "pit": reviewed.played.number(),
        "cost": reviewed.cost.map(cost),
        "better": reviewed.better.map(Move::number),
        "margin": review.margin(reviewed.ply + 1).map(margin),
        "result_change": change,
        "comment": record.comment(reviewed.ply + 1),
    })
}

fn margin(margin: Score) -> Value {
    match margin {
        Score::Exact(margin) => json!({ "stones": margin.0, "exact": true }),
        estimate => json!({ "stones": estimate.stones(), "exact": false }),
    }
}

const fn side(side: Side) -> &'static str {
    match side {
        Side::South => "south",
        Side::North => "north",
    }
}

const fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(winner) => side(winner),
        Outcome::Draw => "draw",
    }
}
