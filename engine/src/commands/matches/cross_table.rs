//! The result of a match of three or more engines.

use std::fmt;

use serde_json::{Value, json};

use super::entrant::Entrant;
use super::summary::{PairingReport, elo, engine_json, score_json, time_used};
use super::tally::Standings;

pub(super) struct CrossTable<'a> {
    pub(super) entrants: &'a [Entrant],
    pub(super) standings: &'a Standings,
    /// There is one for each pairing that has played.
    pub(super) summaries: &'a [PairingReport<'a>],
}

impl CrossTable<'_> {
    /// The engines that have played, best first.
    fn ranking(&self) -> Vec<usize> {
        let tallies = &self.standings.engines;
        let mut ranking: Vec<_> = (0..tallies.len()).filter(|&index| tallies[index].games() > 0).collect();
        ranking.sort_by(|&a, &b| tallies[b].pairs.score().total_cmp(&tallies[a].pairs.score()));
        ranking
    }

    pub(super) fn json(&self) -> Value {
        let engine = |index: usize| {
            let tally = &self.standings.engines[index];
            score_json(engine_json(&self.entrants[index], tally, 0), tally)
        };
        let engines: Vec<_> = self.ranking().into_iter().map(engine).collect();
        json!({ "engines": engines, "pairings": self.summaries.iter().map(PairingReport::json).collect::<Vec<_>>() })
    }
}

impl fmt::Display for CrossTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranking = self.ranking();
        let width = self.entrants.iter().map(|entrant| entrant.name.chars().count()).fold(6, usize::max);
        write!(f, "    {:width$}  Games  {:>15}  {:>12}", "Engine", "Score", "Elo")?;
        (1..=ranking.len()).try_for_each(|rank| write!(f, " {rank:>6}"))?;
        for (&index, rank) in ranking.iter().zip(1..) {
            let (name, tally) = (&self.entrants[index].name, &self.standings.engines[index]);
            let score = format!("{:.1}% ± {:.1}%", 100.0 * tally.pairs.score(), 100.0 * tally.pairs.score_error());
            let elo = elo(&tally.pairs).unwrap_or_else(|| "unknown".to_owned());
            write!(f, "\n{rank:>2}  {name:width$}  {:>5}  {score:>15}  {elo:>12}", tally.games())?;
            for &other in &ranking {
                let score = self.standings.score_against(index, other).map(|score| format!("{:.1}%", 100.0 * score));
                write!(f, " {:>6}", score.as_deref().unwrap_or("-"))?;
            }
        }
        writeln!(
            f,
            "\n\nScore and Elo are against all the others, with 95% confidence. Each row then has its score against each."
        )?;
        if let Some(warning) = self.summaries.iter().find_map(PairingReport::warning) {
            writeln!(f, "Warning: {warning}.")?;
        }
        let mut rows = ranking.iter().zip(1..);
        rows.try_for_each(|(&index, rank)| write!(f, "\n{rank:>2}  {}", time_used(&self.standings.engines[index], 0)))
    }
}
