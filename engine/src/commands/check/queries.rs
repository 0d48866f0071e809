//! Checks an engine's rules directly, if it answers `query`.

use std::collections::BTreeSet;

use sower_client::DirectEngine;
use sower_protocol::{Command, Notation, Query, WrittenMove};
use sower_rules::{Fen, Game, Move};
use sower_text::Excerpt;

use super::{Grade, at_position, last_moves, position_command, with_exchange};

const QUERIES: [Query; 5] = [Query::Position, Query::Moves, Query::P1Turn, Query::GameOver, Query::Result];

pub(super) fn check(direct: &mut DirectEngine, games: impl Iterator<Item = Game>) -> Result<Grade, String> {
    let (mut answered, mut positions) = (QUERIES.to_vec(), 0);
    for game in games.flat_map(|game| (0..=game.moves().len()).map(move |plies| game.up_to(plies))) {
        let mut ask = |command| direct.ask(&command).map_err(|failure| at_position(with_exchange(&failure), &game));
        ask(position_command(&game))?;
        for query in answered.clone() {
            match (ask(Command::Query(query))?, right_answer(query, &game)) {
                (None, _) if positions == 0 => answered.retain(|&other| other != query),
                (reply, Some(right)) if !reply.as_ref().is_some_and(|reply| agrees(query, reply, &right)) => {
                    return Err(mismatch(query, reply.as_deref(), &right, &game));
                }
                _ => {}
            }
        }
        if answered.is_empty() {
            return Ok(Grade::Skipped(
                "it answers none. With 'query position', a wrong rule is found at once".to_owned(),
            ));
        }
        positions += 1;
    }
    let names: Vec<_> = answered.iter().map(|&query| Command::Query(query).to_string().replace("query ", "")).collect();
    Ok(Grade::Passed(format!("{} are right in {positions} positions", names.join(", "))))
}

/// Gives `None` where engines may differ: who is to move in a finished game, and whether its rows are swept.
fn right_answer(query: Query, game: &Game) -> Option<String> {
    let is_comparable = !game.position().is_over() || matches!(query, Query::GameOver | Query::Result);
    sower_session::answer(query, game, Notation::Numbers).ok().filter(|_| is_comparable)
}

fn agrees(query: Query, reply: &str, right: &str) -> bool {
    let moves = |list: &str| -> Option<BTreeSet<Move>> {
        let words = list.split_whitespace().map(WrittenMove::parse_word).collect::<Result<Vec<_>, _>>().ok()?;
        Some(words.concat().into_iter().map(WrittenMove::meaning).collect())
    };
    if query == Query::Moves { moves(reply) == moves(right) } else { reply.eq_ignore_ascii_case(right) }
}

/// Every earlier position was right, so the last move is what the engine gets wrong.
fn mismatch(query: Query, reply: Option<&str>, right: &str, game: &Game) -> String {
    let show = |reply: &str| reply.parse::<Fen>().map_or_else(|_| Excerpt(reply).to_string(), |fen| fen.to_string());
    let reply_text = reply.map_or_else(|| "no response".to_owned(), show);
    let complaint = format!("'{}' gave {reply_text}, but by the rules it is {right}.", Command::Query(query));
    let last = game.moves().len().checked_sub(1).and_then(|before| last_moves(game, before));
    at_position(complaint, last.as_ref().unwrap_or(game))
}
