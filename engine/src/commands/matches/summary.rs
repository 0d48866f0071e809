use std::fmt;
use std::time::Duration;

use serde_json::{Map, Value, json};
use sower_statistics::{Hypothesis, Pairs, Sprt};

use super::entrant::Entrant;
use super::tally::Tally;

/// The result of at least one pair of games between two engines.
pub(super) struct PairingReport<'a> {
    pub(super) entrants: [&'a Entrant; 2],
    pub(super) tally: &'a Tally,
    pub(super) sprt: Option<Sprt>,
    /// How many different openings were played.
    pub(super) openings: usize,
}

/// The match so far, in one line.
pub(super) fn standing(tally: &Tally, sprt: Option<Sprt>) -> String {
    let llr = sprt.map(|sprt| format!(", LLR {:+.2}", sprt.llr(&tally.pairs))).unwrap_or_default();
    let Tally { wins, draws, losses, pairs, .. } = tally;
    let elo = elo(pairs).map(|elo| format!(", Elo {elo}")).unwrap_or_default();
    format!("+{wins} ={draws} -{losses}, {:.1}%{elo}{llr}", 100.0 * pairs.score())
}

pub(super) fn elo(pairs: &Pairs) -> Option<String> {
    // Adding zero turns a rounded -0 into 0.
    match pairs.elo().map(|elo| elo.map(|elo| elo.round() + 0.0)) {
        [Some(low), Some(elo), Some(high)] => Some(format!("{elo:+} ± {:.0}", (high - low) / 2.0)),
        [Some(low), _, None] => Some(format!("above {low:+}")),
        [None, _, Some(high)] => Some(format!("below {high:+}")),
        _ => None,
    }
}

fn millis(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

/// `index` says which entry of the arrays in `tally` is the entrant's.
pub(super) fn engine_json(entrant: &Entrant, tally: &Tally, index: usize) -> Value {
    let usage = tally.usage[index];
    json!({
        "name": entrant.name,
        "command": entrant.command.to_string(),
        "untold_rules": entrant.unsupported_rules.iter().map(|rule| (rule.name().to_owned(), rule.value().into())).collect::<Map<_, _>>(),
        "forfeits": tally.forfeits[index],
        "sowings": usage.sowings,
        "time_ms": millis(usage.time),
        "longest_ms": millis(usage.longest),
    })
}

/// Adds the fields of the score to `object`.
pub(super) fn score_json(mut object: Value, tally: &Tally) -> Value {
    let pairs = &tally.pairs;
    let [elo_low, elo, elo_high] = pairs.elo();
    for (name, value) in [
        ("games", json!(tally.games())),
        ("wins", json!(tally.wins)),
        ("draws", json!(tally.draws)),
        ("losses", json!(tally.losses)),
        ("pairs", json!(pairs.by_points)),
        ("score", json!(pairs.score())),
        ("score_error", json!(pairs.score_error())),
        ("elo", json!(elo)),
        ("elo_low", json!(elo_low)),
        ("elo_high", json!(elo_high)),
        ("mean_margin", json!(pairs.margin().map(|(mean, _)| mean))),
        ("margin_error", json!(pairs.margin().map(|(_, error)| error))),
    ] {
        object[name] = value;
    }
    object
}

/// The time and the forfeits of the engine whose figures are at `index` in the arrays of `tally`.
pub(super) fn time_used(tally: &Tally, index: usize) -> String {
    let (usage, forfeits) = (tally.usage[index], tally.forfeits[index]);
    let (total, mean) = (usage.time.as_secs_f64(), millis(usage.time / usage.sowings.max(1)));
    let forfeits = if forfeits > 0 { format!("; forfeited {forfeits} of the games") } else { String::new() };
    format!("{total:.1} s in all, {mean:.1} ms a sowing, {:.1} ms at most{forfeits}", millis(usage.longest))
}

impl PairingReport<'_> {
    pub(super) fn json(&self) -> Value {
        let pairs = &self.tally.pairs;
        let [first, second] = [0, 1].map(|index| engine_json(self.entrants[index], self.tally, index));
        let sprt = self.sprt.map(|sprt| {
            let verdict = sprt.verdict(pairs).map(|verdict| if verdict == Hypothesis::H1 { "H1" } else { "H0" });
            json!({ "elo0": sprt.elo0, "elo1": sprt.elo1, "llr": sprt.llr(pairs), "bound": Sprt::bound(), "verdict": verdict })
        });
        score_json(json!({ "first": first, "second": second, "openings": self.openings, "sprt": sprt }), self.tally)
    }

    pub(super) fn warning(&self) -> Option<String> {
        let were_repeated = (self.openings as u64) < self.tally.pairs.count();
        were_repeated.then(|| format!("only {} different openings, so the errors may be too small", self.openings))
    }
}

impl fmt::Display for PairingReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tally, pairs) = (self.tally, &self.tally.pairs);
        writeln!(f, "{} against {}", self.entrants[0].name, self.entrants[1].name)?;
        writeln!(f, "Games    {}: {} won, {} drawn, {} lost", tally.games(), tally.wins, tally.draws, tally.losses)?;
        self.warning().iter().try_for_each(|warning| writeln!(f, "Warning  {warning}"))?;
        writeln!(f, "Score    {:.1}% ± {:.1}%", 100.0 * pairs.score(), 100.0 * pairs.score_error())?;
        match elo(pairs) {
            Some(elo) => write!(f, "Elo      {elo}, with 95% confidence")?,
            None => write!(f, "Elo      unknown: too few games")?,
        }
        if let Some((margin, error)) = pairs.margin() {
            write!(f, "\nMargin   {margin:+.1} ± {error:.1} stones a game")?;
        }
        if let Some(sprt @ Sprt { elo0, elo1 }) = self.sprt {
            let verdict = match sprt.verdict(pairs) {
                Some(Hypothesis::H1) => format!("passed, nearer to {elo1:+} Elo than to {elo0:+}"),
                Some(Hypothesis::H0) => format!("failed, nearer to {elo0:+} Elo than to {elo1:+}"),
                None => format!("undecided between {elo0:+} and {elo1:+} Elo"),
            };
            write!(f, "\nSPRT     {verdict}: LLR {:+.2} of ±{:.2}", sprt.llr(pairs), Sprt::bound())?;
        }
        write!(f, "\nFirst    {}\nSecond   {}", time_used(tally, 0), time_used(tally, 1))
    }
}
