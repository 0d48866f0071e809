//! What was played from a position, and how it turned out.

use std::cmp::Reverse;
use std::collections::HashSet;

use sower_rules::{Move, Outcome, Position};

use crate::entry::position_key;
use crate::{Catalogue, Shelf, Study};

/// The games that went on with one move. An unfinished game counts only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: usize,
    /// These three are the mover's.
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

/// Every legal move, the most played first. Only the main line of each game counts, however it reached `position`.
pub fn explore(position: &Position, library: &Catalogue, study: Option<&Study>) -> Vec<(Move, Tally)> {
    let chapters = study.map_or(&[][..], Study::chapters);
    // A game of the file that has a working copy in the library is still one game.
    let copies: HashSet<_> = chapters.iter().filter_map(|chapter| Some(chapter.kept()?.name())).collect();
    let filed = library.files().iter().filter(|file| file.shelf == Shelf::Games && !copies.contains(&file.name));
    let entries = filed.map(|file| &file.entry).chain(chapters.iter().map(|chapter| chapter.entry())).flatten();

    let mut moves: Vec<_> = position.legal_moves().iter().map(|legal| (legal, Tally::default())).collect();
    let key = position_key(position);
    for (played, outcome) in entries.filter_map(|entry| Some((entry.move_from(key)?, entry.outcome))) {
        let Some((_, tally)) = moves.iter_mut().find(|(legal, _)| *legal == played) else { continue };
        tally.games += 1;
        match outcome {
            Some(Outcome::Win(side)) if side == position.side() => tally.wins += 1,
            Some(Outcome::Win(_)) => tally.losses += 1,
            Some(Outcome::Draw) => tally.draws += 1,
            None => {}
        }
    }
    moves.sort_by_key(|(_, tally)| Reverse(tally.games));
    moves
}
