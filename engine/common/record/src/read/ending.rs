//! Checks a stated result against the moves. A contradiction shows a slip in them, or the wrong rules.

use sower_rules::{Position, Side};
use sower_text::{Excerpt, tr};

use crate::result::Figures;

/// Why `stated` can't be the result of moves that lead to `end`, if it can't. A result in unknown words is not checked.
pub(super) fn contradiction(stated: &str, end: &Position) -> Option<String> {
    let result = Figures::stated(stated)?;
    let (figures @ [south, north], is_in_points) = (result.stones(), result.is_in_points());
    let stores = Side::BOTH.map(|side| end.store(side));
    let given = Excerpt(stated);
    let reached = format!("{}-{}", stores[0], stores[1]);
    let Some(why) = end.end() else {
        let is_possible = is_in_points || south >= stores[0] && north >= stores[1];
        return (!is_possible).then(|| {
            tr!("the result is given as {given}, but the moves have already reached {reached}", given, reached)
        });
    };
    // Where stones stay on the board after a majority, people count each row for its owner.
    let with_rows = Side::BOTH.map(|side| end.store(side) + end.row(side).iter().sum::<u16>());
    let agrees = figures == stores
        || figures == with_rows && end.rules().majority_wins
        || is_in_points && result.outcome() == end.outcome();
    let advice = if figures == [stores[1], stores[0]] {
        tr!("{side}'s score comes first", side = Side::South)
    } else {
        tr!("a move or a rule may be wrong")
    };
    (!agrees).then(|| {
        tr!("the result is given as {given}, but by the moves {why}; {advice}", given, why = why.to_string(), advice)
    })
}

/// Why two results of one game can't both be right, if they can't.
pub(super) fn disagreement(first: &str, second: &str) -> Option<String> {
    let (one, other) = Figures::stated(first).zip(Figures::stated(second))?;
    let (first, second) = (Excerpt(first), Excerpt(second));
    (!one.agrees_with(other)).then(|| tr!("the result is given both as {first} and as {second}", first, second))
}
