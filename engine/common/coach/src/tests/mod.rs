mod checker;
mod explanations;
mod puzzles;
mod reviews;

use std::cell::RefCell;
use std::collections::HashMap;

use sower_rules::{Fen, Move, Pit, Position, Rules};

fn position(fen: &str) -> Position {
    fen.parse::<Fen>().unwrap().position(Rules::default()).unwrap()
}

fn line(numbers: &[usize]) -> Vec<Move> {
    numbers.iter().map(|&number| Pit::from_number(number).unwrap().into()).collect()
}

thread_local! {
    static KNOWN: RefCell<HashMap<Position, Option<i32>>> = RefCell::default();
}

/// The final margin that `played` gets its side, by plain minimax.
fn worth(position: &Position, played: Move) -> i32 {
    let (side, after) = (position.side(), position.play(played).unwrap());
    let best = KNOWN.with_borrow(|known| known.get(&after).copied());
    let best = best.unwrap_or_else(|| after.legal_moves().iter().map(|next| worth(&after, next)).max());
    KNOWN.with_borrow_mut(|known| known.insert(after, best));
    match best {
        None => after.lead(side).0,
        Some(best) if after.side() == side => best,
        Some(best) => -best,
    }
}
