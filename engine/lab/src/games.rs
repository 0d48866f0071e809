//! Games played inside this process.

use fastrand::Rng;
use sower_rules::{BoardSize, Capture, Ending, Game, HouseRules, Leftovers, Move, Position, Rules, Side, Variant};
use sower_search::Limits;
use sower_search::learning::NetworkPlayer;

/// Reads a size and the names of any rules, as in `8x8-empty-finisher` or `6x4-oware`, as that board's first position.
pub(crate) fn parse_board(text: &str) -> Result<Position, String> {
    let parse = || {
        let mut words = text.split('-');
        let (size, mut variant, mut house) = (words.next()?, Variant::default(), HouseRules::default());
        for word in words {
            (Variant::from_name(word).map(|named| variant = named))
                .or_else(|| Capture::from_name(word).map(|named| house.capture = named))
                .or_else(|| Leftovers::from_name(word).map(|named| house.leftovers = named))
                .or_else(|| Ending::from_name(word).map(|named| house.ending = named))?;
        }
        let rules = Rules::new(variant, house);
        let (pits, stones) = size.split_once('x')?;
        Some(Position::start(rules, BoardSize::new(pits.parse().ok()?, stones.parse().ok()?).ok()?, Side::South))
    };
    parse().ok_or_else(|| "write a board as 8x8, 8x8-empty-finisher or 6x4-oware".to_owned())
}

pub(crate) fn random_move(position: &Position, dice: &mut Rng) -> Option<Move> {
    let moves = position.legal_moves();
    moves.iter().nth(dice.usize(..moves.len().max(1)))
}

/// Plays up to `sowings` random moves from `start`.
pub(crate) fn random_opening(start: Position, sowings: usize, dice: &mut Rng) -> Game {
    let mut game = Game::new(start);
    for _ in 0..sowings {
        if random_move(game.position(), dice).is_none_or(|pit| game.play(pit).is_err()) {
            break;
        }
    }
    game
}

/// Plays a random opening from each side, and gives the first player's final margins.
pub(crate) fn play_pair(players: &mut [NetworkPlayer; 2], start: Position, limits: Limits, dice: &mut Rng) -> [i32; 2] {
    const SOWINGS: usize = 4;
    let opening = random_opening(start, SOWINGS, dice);
    Side::BOTH.map(|first_player| {
        let mut game = opening.clone();
        loop {
            let player = &mut players[usize::from(game.position().side() != first_player)];
            if player.search(&game, limits).best_move().is_none_or(|pit| game.play(pit).is_err()) {
                return game.position().lead(first_player).0;
            }
        }
    })
}
