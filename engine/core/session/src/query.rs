//! The answers to `query`, from which a GUI can run a game with no rules of its own.

use sower_protocol::{Notation, Query, WrittenMove};
use sower_rules::{Fen, Game, Hole, Move, Outcome, Side, Step, Turn};

use crate::Failure;

pub fn answer(query: Query, game: &Game, notation: Notation) -> Result<String, Failure> {
    let position = game.position();
    Ok(match query {
        Query::Position => Fen::from(position).to_string(),
        Query::Moves => list(position.legal_moves().iter().map(|legal| notation.write(position, legal).to_string())),
        Query::P1Turn => (position.side() == Side::South).to_string(),
        Query::GameOver => position.is_over().to_string(),
        Query::Result => match position.outcome() {
            Some(Outcome::Win(Side::South)) => "p1win",
            Some(Outcome::Win(Side::North)) => "p2win",
            Some(Outcome::Draw) => "draw",
            None => "none",
        }
        .to_owned(),
        Query::Stores => format!("{} {}", position.store(Side::South), position.store(Side::North)),
        Query::History => list(game.turns().map(|Turn { plies, .. }| {
            dashed(&notation.write_line(&game.positions()[plies.start], &game.moves()[plies]))
        })),
        Query::Steps(written) => steps(game, written.judge(position)?)?.join(", "),
    })
}

/// The moves of one turn, as one word.
pub(crate) fn dashed(turn: &[WrittenMove]) -> String {
    turn.iter().map(WrittenMove::to_string).collect::<Vec<_>>().join("-")
}

fn list(words: impl Iterator<Item = String>) -> String {
    words.reduce(|text, word| text + " " + &word).unwrap_or_else(|| "none".to_owned())
}

fn steps(game: &Game, played: Move) -> Result<Vec<String>, Failure> {
    let Move::Sow(pit) = played else { return Ok(vec!["swap".to_owned()]) };
    let sowing = game.sowing(pit)?;
    let initial = Side::initial;
    let step = |step: &Step| match *step {
        Step::Lift { side, pit, stones } => format!("lift {}{pit} {stones}", initial(side)),
        Step::Drop(Hole::Pit(side, pit)) => format!("drop {}{pit}", initial(side)),
        Step::Drop(Hole::Store(side)) => format!("drop {}", initial(side)),
        Step::Capture { side, pit, stones, by } => format!("capture {}{pit} {stones} {}", initial(side), initial(by)),
        Step::Tuzdyk { side, pit } => format!("tuzdyk {}{pit}", initial(side)),
        Step::Sweep { side, pit, stones, by } => format!("sweep {}{pit} {stones} {}", initial(side), initial(by)),
    };
    let sequel = sowing.is_free_turn().then_some("free").or(sowing.after.is_over().then_some("end"));
    Ok(sowing.steps.iter().map(step).chain(sequel.map(str::to_owned)).collect())
}
