//! Oware's book holds the positions that its own moves are likeliest to meet, for either side.

use std::collections::HashSet;
use std::path::PathBuf;

use sower_rules::{BoardSize, Game, MAX_MOVES, Position, Side, Variant};
use sower_search::learning::{Estimate, Network, NetworkPlayer, Tuning};
use sower_search::{Limits, Line};
use sower_solver::Book;
use sower_tablebase::Tablebase;

use crate::{Failure, jobs};

/// The opponent's replies are weighed by a search of this part of an entry's nodes.
const REPLY_FRACTION: u64 = 20;
/// A position is as unlikely as the centistones that the opponent has given away on the way to it, and this many more
/// for each of its moves.
const COST_PER_MOVE: i32 = 25;
/// So many positions are searched at a time. It is not the number of cores, so that every machine makes the same book.
const WAVE: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[arg(long, default_value_t = 300)]
    positions: usize,
    /// The search of each
    #[arg(long, default_value_t = 10_000_000)]
    nodes: u64,
    #[arg(long, default_value = "engine/core/search/book/oware-6.bin")]
    out: PathBuf,
}

/// A game in which the book is to move, and how unlikely it is.
type Open = (i32, Game);

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (tablebase, nodes) = (super::biggest_tablebase(6)?, arguments.nodes);
    let start = Game::new(start());
    let mut open = [vec![(0, start.clone())], replies(&tablebase, (0, start), nodes)?].concat();
    let (mut entries, mut known) = (Vec::new(), HashSet::new());
    while entries.len() < arguments.positions && !open.is_empty() {
        open.sort_by_key(|&(cost, _)| -cost);
        let likeliest = std::iter::from_fn(|| open.pop()).filter(|(_, game)| known.insert(Book::key(game.position())));
        let wave: Vec<_> = likeliest.take(WAVE.min(arguments.positions - entries.len())).collect();
        let searched = jobs::run(&wave, |(cost, game)| {
            let best = search(&tablebase, game, nodes, 1)?.into_iter().next().ok_or("an opening has no move")?;
            let mut after = game.clone();
            after.play(best.moves[0])?;
            let estimate = Estimate { pit: best.moves[0].pit().ok_or("a swap")?, centistones: best.score.centistones };
            Ok(((*game.position(), estimate), replies(&tablebase, (*cost, after), nodes)?))
        })?;
        for (entry, later) in searched {
            entries.push(entry);
            open.extend(later);
        }
        eprintln!("{} of {} positions", entries.len(), arguments.positions);
    }
    Ok(sower_files::write(&arguments.out, Estimate::to_file(&entries))?)
}

fn start() -> Position {
    Position::start(Variant::Oware.rules(), BoardSize::default(), Side::South)
}

/// The game after each move of the opponent's.
fn replies(tablebase: &Tablebase, (cost, game): Open, nodes: u64) -> Result<Vec<Open>, Failure> {
    let lines = search(tablebase, &game, nodes / REPLY_FRACTION, MAX_MOVES)?;
    let reply = |line: &Line| {
        let mut after = game.clone();
        after.play(line.moves[0])?;
        Ok((cost + COST_PER_MOVE + lines[0].score.centistones - line.score.centistones, after))
    };
    lines.iter().map(reply).collect()
}

fn search(tablebase: &Tablebase, game: &Game, nodes: u64, ranks: usize) -> Result<Vec<Line>, Failure> {
    let player = NetworkPlayer::new(Network::built_in(game.position()), &Tuning::BEST, false)?;
    Ok(player.probing(Some(tablebase)).rank(game, Limits { nodes: Some(nodes), ..Limits::default() }, ranks).lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The book's own searches take too long for a test, so each move is held against a short one with no tablebase.
    #[test]
    fn every_entry_is_reached_by_the_books_own_moves_and_a_short_search_mostly_agrees() {
        let mut open: Vec<_> = start().children().map(|(_, after)| after).chain([start()]).collect();
        let mut player = NetworkPlayer::new(Network::built_in(&start()), &Tuning::BEST, false).unwrap();
        let (mut known, mut agreed) = (HashSet::new(), 0);
        while let Some(position) = open.pop() {
            let Some(entry) = Estimate::of(&position).filter(|_| known.insert(Book::key(&position))) else { continue };
            let best = player
                .search(&Game::new(position), Limits { nodes: Some(100_000), ..Limits::default() })
                .lines
                .remove(0);
            assert!((best.score.centistones - entry.centistones).abs() < 300, "{position:?} {entry:?}");
            agreed += usize::from(best.moves[0] == entry.pit.into());
            open.extend(position.play(entry.pit).unwrap().children().map(|(_, after)| after));
        }
        assert_eq!((known.len(), Estimate::count()), (300, 300));
        assert!(agreed > 200, "{agreed}");
    }
}
