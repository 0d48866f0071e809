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
    // A game of the file is still one game if the library has its working copy, or the game that it was exported from.
    let opened = chapters.iter().flat_map(|chapter| chapter.entry());
    let twins: HashSet<_> = opened.clone().collect();
    let copies: HashSet<_> = chapters.iter().filter_map(|chapter| Some(chapter.kept()?.name())).collect();
    let filed = library.files().iter().filter(|file| file.shelf == Shelf::Games && !copies.contains(&file.name));
    let entries = filed.flat_map(|file| &file.entry).filter(|entry| !twins.contains(entry)).chain(opened);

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
