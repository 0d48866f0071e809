//! Holds a stated result against the moves. A contradiction shows a slip in them, or the wrong rules.

use sower_protocol::Excerpt;
use sower_rules::{Position, Side};
use sower_text::tr;

use super::token::plain_dashes;

/// The results that can't be mistaken for a turn.
pub(super) const POINTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];

/// South's and North's figures in `25-23` or `25:23`.
pub(super) fn figures(result: &str) -> Option<[u16; 2]> {
    let result = plain_dashes(result);
    let (south, north) = result.split_once(['-', ':'])?;
    let figure = |text: &str| if ["1/2", "½", "0.5"].contains(&text) { Some(1) } else { text.parse().ok() };
    Some([figure(south.trim())?, figure(north.trim())?])
}

/// Why `stated` can't be the result of moves that lead to `end`, if it can't. Words are not checked.
pub(super) fn contradiction(stated: &str, end: &Position) -> Option<String> {
    let figures @ [south, north] = figures(stated)?;
    let stores = Side::BOTH.map(|side| end.store(side));
    // Clubs give the winner one point or two.
    let is_in_points = south.saturating_add(north) <= 2;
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
        || figures == with_rows && end.rules().lead_matters()
        || is_in_points && south.cmp(&north) == stores[0].cmp(&stores[1]);
    let advice = if figures == [stores[1], stores[0]] {
        tr!("South's score comes first")
    } else {
        tr!("a move or a rule may be wrong")
    };
    (!agrees).then(|| {
        tr!("the result is given as {given}, but by the moves {why}; {advice}", given, why = why.to_string(), advice)
    })
}
