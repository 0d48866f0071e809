use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;

use sower_record::{Cost, Record, Review};
use sower_rules::{Side, with_words_of};
use sower_text::{OneLine, Translate};

/// What each player gave away over several games. A side with no name counts as a player called by its side.
#[derive(Default)]
pub(super) struct Totals {
    pub(super) games: usize,
    players: BTreeMap<String, Total>,
}

#[derive(Default)]
struct Total {
    games: u64,
    /// The games that were won, drawn and lost.
    results: [u64; 3],
    moves: u64,
    mistakes: u64,
    cost: Cost,
}

impl Totals {
    pub(super) fn add(&mut self, record: &Record, review: &Review) {
        self.games += 1;
        let (moves, variant) = (review.moves(), review.game().start().rules().variant);
        for side in Side::BOTH {
            let name = record
                .player(side)
                .map_or_else(|| with_words_of(variant, || side.translated()), |name| OneLine(name).to_string());
            let total = self.players.entry(name).or_default();
            total.games += 1;
            match record.result_for(side) {
                Some(Ordering::Greater) => total.results[0] += 1,
                Some(Ordering::Equal) => total.results[1] += 1,
                Some(Ordering::Less) => total.results[2] += 1,
                None => {}
            }
            for cost in moves.iter().filter(|made| made.side == side).filter_map(|made| made.cost) {
                total.moves += 1;
                total.mistakes += u64::from(!cost.is_zero());
                total.cost = total.cost + cost;
            }
        }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "==> Totals of {} games <==", self.games)?;
        writeln!(f, "Games   Won  Drawn  Lost   Moves  Mistakes      Cost  A game  Player")?;
        for (name, &Total { games, results: [won, drawn, lost], moves, mistakes, cost }) in &self.players {
            let mean = format!("{}{:.1}", if cost.is_proven() { "" } else { "~" }, cost.stones() / games as f64);
            writeln!(
                f,
                "{games:>5} {won:>5} {drawn:>6} {lost:>5} {moves:>7} {mistakes:>9} {cost:>9} {mean:>7}  {name}"
            )?;
        }
        Ok(())
    }
}
