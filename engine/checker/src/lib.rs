//! Checks a certificate of a position's value. `docs/proofs.md` describes the format.
//!
//! It shares no code with the rest of Sower, not even the rules, and takes nothing in the file on trust. Read
//! `game.rs` for the rules, `endgame.rs` for the table that it builds, and this file for the argument. `parse.rs` only
//! cuts the file into claims.

mod endgame;
mod game;
mod parse;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use endgame::Endgames;
use game::{Pie, Position, Rules, Side};
pub use parse::{MAGIC, MAX_TABLE_BYTES};

/// A certificate that is well formed, but not yet checked.
pub struct Certificate<'a> {
    /// The rules and the position, as the file states them.
    pub subject: [&'a str; 2],
    /// Positions with up to this many stones in the rows are looked up in a table, which the checker builds.
    pub reach: usize,
    rules: Rules,
    start: Position,
    /// Where each claim begins. The last two are the theorems, which concern `start`, and the rest are lemmas.
    claims: Vec<&'a [u8]>,
}

/// From `position`, `side` can make sure of a final margin of at least `bound`, by following `script`.
struct Claim<'a> {
    position: Position,
    side: Side,
    bound: i32,
    script: &'a [u8],
}

/// What a script says at one position.
enum ScriptStep {
    /// The bound holds here with no more play.
    Stop,
    /// The bound follows from the lemma of this number.
    Cite(usize),
    /// The side makes this move. The script for the position after it follows.
    Play(usize),
    /// The other side is to move. A script for each of its moves follows.
    All,
}

impl Certificate<'_> {
    /// The least and the greatest final margin for the side to move, if every claim holds.
    ///
    /// A claim may cite only those before it, so they all hold by induction.
    pub fn verify(&self, threads: usize) -> Result<[i32; 2], String> {
        const CLAIMS_IN_A_JOB: usize = 1024;
        let (count, endgames) = (self.claims.len(), Endgames::build(self.rules, self.reach, threads)?);
        let failure = OnceLock::new();
        in_parallel(count.div_ceil(CLAIMS_IN_A_JOB), threads, |job| {
            for number in (job * CLAIMS_IN_A_JOB..count).take(CLAIMS_IN_A_JOB).take_while(|_| failure.get().is_none()) {
                if let Err(cause) = self.check(number, &endgames) {
                    failure.get_or_init(|| format!("claim {number} {cause}"));
                }
            }
        });
        match (failure.into_inner(), self.claim(count - 2)?, self.claim(count - 1)?) {
            (Some(failure), ..) => Err(failure),
            (None, lower, upper) if lower.side == self.start.mover && upper.side != lower.side => {
                Ok([lower.bound, -upper.bound])
            }
            _ => Err("the theorems must be for the side to move, and then for the other".into()),
        }
    }

    fn check(&self, number: usize, endgames: &Endgames) -> Result<(), String> {
        let mut claim = self.claim(number)?;
        let position = claim.position;
        self.follow(&position, &mut claim, number.min(self.claims.len() - 2), endgames)?;
        if claim.script.is_empty() { Ok(()) } else { Err(self.fault(&position, "its script has bytes to spare")) }
    }

    /// Takes the script for `position` off the front of the claim's. It may cite the first `lemmas` claims.
    fn follow(&self, position: &Position, claim: &mut Claim, lemmas: usize, endgames: &Endgames) -> Result<(), String> {
        let (rules, side) = (self.rules, claim.side);
        let refuse = |why: &str| Err(self.fault(position, why));
        let Some(step) = parse::step(&mut claim.script) else { return refuse("the script has no step for it") };
        let secured = match (step, position.final_margin(rules, side)) {
            (ScriptStep::Stop, Some(margin)) => margin,
            (_, Some(_)) => return refuse("the game is over"),
            (ScriptStep::Stop | ScriptStep::Cite(_), None) if position.pie != Pie::Over => {
                return refuse("a swap may yet be made");
            }
            (ScriptStep::Stop, None) if position.stones() <= self.reach => endgames.margin(position, side),
            // At worst the other side takes every stone that is left.
            (ScriptStep::Stop, None) => position.lead(side) - position.stones() as i32,
            (ScriptStep::Cite(number), None) if number < lemmas => {
                let lemma = self.claim(number)?;
                // The stores don't change the play, and nor does which side is called South.
                if lemma.position.rows_from(lemma.side) != position.rows_from(side)
                    || (lemma.position.mover == lemma.side) != (position.mover == side)
                {
                    return refuse(&format!("lemma {number} is about another position"));
                }
                position.lead(side) + lemma.bound
            }
            (ScriptStep::Cite(number), None) => return refuse(&format!("lemma {number} has not come before")),
            (ScriptStep::Play(played), None) if position.mover == side => {
                let mut after = *position;
                if !after.play(rules, played) {
                    return refuse("its move is not legal");
                }
                return self.follow(&after, claim, lemmas, endgames);
            }
            (ScriptStep::All, None) if position.mover != side => {
                return position.moves(rules).try_for_each(|played| {
                    let mut after = *position;
                    if after.play(rules, played) { self.follow(&after, claim, lemmas, endgames) } else { Ok(()) }
                });
            }
            (ScriptStep::Play(_) | ScriptStep::All, None) => return refuse("the step is for the wrong side to move"),
        };
        if secured < claim.bound {
            return refuse(&format!("{} is sure of {secured:+}, not {:+}", ["South", "North"][side], claim.bound));
        }
        Ok(())
    }

    fn fault(&self, position: &Position, why: &str) -> String {
        format!("fails at {}: {why}", position.fen(self.rules))
    }
}

/// Calls `work` once with each number below `jobs`. A panic in any thread is passed on.
fn in_parallel(jobs: usize, threads: usize, work: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let take_jobs =
        || std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&job| job < jobs).for_each(&work);
    thread::scope(|scope| {
        for _ in 1..threads.min(jobs) {
            // A thread that the system refuses leaves its jobs to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, take_jobs);
        }
        take_jobs();
    });
}
