//! Plays engines against each other. `docs/matches.md` gives the method.

mod arguments;
mod cross_table;
mod entrant;
mod openings;
mod play;
mod records;
mod summary;
mod tally;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use sower_client::Engine;
use sower_protocol::Limits;
use sower_rules::{Game, Side};

pub(crate) use self::arguments::Match;
use self::cross_table::CrossTable;
use self::entrant::Entrant;
use self::play::{Played, SeatedEngine};
use self::summary::PairingReport;
use self::tally::Standings;
use super::progress::ProgressMeter;
use crate::Failure;
use crate::interrupt::Interrupt;

const SHORTEST_MOVETIME: Duration = Duration::from_millis(1);

impl Match {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let (options, pairs) = (self.flags.options(), self.games / 2);
        let openings = match &self.openings {
            Some(file) => openings::read(file, &options, pairs)?,
            None => openings::random(&options, self.sowings, pairs)?,
        };
        let (entrants, engines) = entrant::enter(self)?;
        let count = entrants.len();
        let pairings: Vec<_> =
            (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect();
        let games = self.games * pairings.len();
        self.records.as_deref().map_or(Ok(()), records::prepare)?;
        let runner = Runner {
            settings: self,
            entrants,
            openings,
            next_pair: AtomicUsize::new(0),
            is_over: AtomicBool::new(false),
            interrupt: Interrupt::catch()?,
            standings: Mutex::new(Standings::new(&pairings, count)),
            pairings,
            progress: ProgressMeter::new(games as u64),
        };
        let ending = runner.play(engines);
        let (result, played) = (runner.result(), runner.standings().games());
        drop(runner.progress);
        if let Some(result) = result {
            writeln!(io::stdout(), "{result}")?;
        }
        if runner.interrupt.has_come() {
            return Err(format!("interrupted after {played} of {games} games").into());
        }
        ending
    }
}

/// What the workers of one match share. Each has its own engines, and plays one pair of games at a time.
struct Runner<'a> {
    settings: &'a Match,
    entrants: Vec<Entrant>,
    /// Every combination of two engines. They take turns to play a pair of games, so that a match cut short is still
    /// even.
    pairings: Vec<[usize; 2]>,
    openings: Vec<Game>,
    next_pair: AtomicUsize,
    is_over: AtomicBool,
    interrupt: Interrupt,
    standings: Mutex<Standings>,
    progress: ProgressMeter,
}

impl Runner<'_> {
    fn pairs(&self) -> usize {
        self.settings.games / 2 * self.pairings.len()
    }

    fn play(&self, engines: Vec<Engine>) -> Result<(), Failure> {
        let workers = self.settings.concurrency.min(self.pairs());
        let start = || self.entrants.iter().map(|entrant| self.settings.start_engine(&entrant.command)).collect();
        thread::scope(|scope| {
            let others: Vec<_> = (1..workers).map(|_| scope.spawn(|| self.work(start()))).collect();
            let first_result = self.work(engines);
            let ends =
                others.into_iter().map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            ends.fold(first_result, Result::and)
        })
    }

    fn work(&self, mut engines: Vec<Engine>) -> Result<(), Failure> {
        let mut ending = Ok(());
        while ending.is_ok() {
            let pair = self.next_pair.fetch_add(1, Ordering::Relaxed);
            if pair >= self.pairs() {
                break;
            }
            let Some(first) = self.play_game(&mut engines, pair, Side::South) else { break };
            let Some(second) = self.play_game(&mut engines, pair, Side::North) else { break };
            ending = self.count(pair, &[first, second]);
        }
        if ending.is_err() {
            self.is_over.store(true, Ordering::Relaxed);
        }
        engines.into_iter().for_each(Engine::close);
        ending
    }

    /// Plays one game, with the first engine of its pairing on `side`. `None` if the match ends before the game does.
    fn play_game(&self, engines: &mut [Engine], pair: usize, side: Side) -> Option<Played> {
        let number = 2 * pair + side.index() + 1;
        let mut dice = fastrand::Rng::with_seed(self.settings.flags.options().seed ^ ((number as u64) << 32));
        let mut seat = |engine, index: usize| {
            // Any engine can hold a seed of 31 bits.
            let seed = dice.u64(1..1 << 31);
            SeatedEngine { engine, entrant: &self.entrants[index], limits: self.limits(index), seed }
        };
        let (round, pairing) = (pair / self.pairings.len(), self.pairings[pair % self.pairings.len()]);
        let [first, second] = engines.get_disjoint_mut(pairing).ok()?;
        let mut seats = [seat(first, pairing[0]), seat(second, pairing[1])];
        seats.rotate_left(side.index());
        let opening = self.openings[round % self.openings.len()].clone();
        let is_cancelled = || self.is_over.load(Ordering::Relaxed) || self.interrupt.has_come();
        let played = Played::play(number, opening, seats, self.settings, is_cancelled)?;
        if let Some(forfeit) = played.forfeit_report() {
            self.progress.say(&forfeit);
        }
        Some(played)
    }

    fn limits(&self, index: usize) -> Limits {
        let mut limits = self.entrants[index].limits.clone();
        if index == 0 && self.settings.equal_time {
            limits.movetime =
                limits.movetime.map(|usual| self.standings().engines[0].equal_time(usual).max(SHORTEST_MOVETIME));
        }
        limits
    }

    fn count(&self, pair: usize, games: &[Played; 2]) -> Result<(), Failure> {
        let mut standings = self.standings();
        // Games that end after the sequential test has decided must not change its verdict.
        if self.is_over.load(Ordering::Relaxed) {
            return Ok(());
        }
        standings.add(pair % self.pairings.len(), games);
        let (first, sprt) = (&standings.engines[0], self.settings.sprt);
        if sprt.is_some_and(|sprt| sprt.verdict(&first.pairs).is_some()) {
            self.is_over.store(true, Ordering::Relaxed);
        }
        let standing = if self.pairings.len() == 1 { summary::standing(first, sprt) } else { "games".to_owned() };
        self.progress.show(standings.games(), &standing);
        drop(standings);
        let Some(folder) = &self.settings.records else { return Ok(()) };
        games.iter().try_for_each(|played| records::save(folder, played))
    }

    /// What is printed at the end. `None` if no pair was played.
    fn result(&self) -> Option<String> {
        let standings = &*self.standings();
        let played = standings.pairings.iter().filter(|(_, tally)| tally.games() > 0);
        let summaries = played.map(|(pairing, tally)| PairingReport {
            entrants: pairing.map(|index| &self.entrants[index]),
            tally,
            sprt: self.settings.sprt,
            openings: self.openings.len().min(tally.pairs.count() as usize),
        });
        let summaries: Vec<_> = summaries.collect();
        let (first, all) =
            (summaries.first()?, CrossTable { entrants: &self.entrants, standings, summaries: &summaries });
        Some(match (self.pairings.len(), self.settings.json) {
            (1, true) => first.json().to_string(),
            (1, false) => first.to_string(),
            (_, true) => all.json().to_string(),
            (_, false) => all.to_string(),
        })
    }

    fn standings(&self) -> MutexGuard<'_, Standings> {
        self.standings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
