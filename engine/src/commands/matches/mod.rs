//! Plays two engines against each other. `docs/matches.md` gives the method.

mod arguments;
mod entrant;
mod openings;
mod play;
mod records;
mod summary;
mod tally;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use sower_client::Engine;
use sower_protocol::Limits;
use sower_rules::{Game, Side};

pub(crate) use self::arguments::Match;
use self::entrant::Entrant;
use self::play::{Played, Seat};
use self::records::Records;
use self::summary::Summary;
use self::tally::Tally;
use super::progress::Progress;
use crate::Failure;

impl Match {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let (options, pairs) = (self.flags.options(), self.games / 2);
        let openings = match &self.openings {
            Some(file) => openings::read(file, &options, pairs)?,
            None => openings::random(&options, self.sowings, pairs)?,
        };
        let (entrants, engines) = entrant::enter(self)?;
        let runner = Runner {
            settings: self,
            records: self.records.as_deref().map(Records::in_folder).transpose()?,
            entrants,
            openings,
            next_pair: AtomicUsize::new(0),
            is_over: AtomicBool::new(false),
            is_interrupted: interrupt_flag()?,
            tally: Mutex::default(),
            progress: Progress::new(self.games as u64),
        };
        let ending = runner.play(engines);
        runner.progress.clear();

        let tally = runner.tally();
        if tally.pairs.count() > 0 {
            let openings = runner.openings.len().min(tally.pairs.count() as usize);
            let summary = Summary { entrants: &runner.entrants, tally: &tally, sprt: self.sprt, openings };
            writeln!(io::stdout(), "{}", if self.json { summary.json().to_string() } else { summary.to_string() })?;
        }
        if runner.is_interrupted.load(Ordering::Relaxed) {
            return Err(format!("interrupted after {} of {} games", tally.games(), self.games).into());
        }
        ending
    }
}

/// Set by the first Ctrl+C, so that the games so far are still reported. A second one ends the program at once.
fn interrupt_flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&flag))?;
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}

/// What the workers of one match share. Each has its own two engines, and plays one pair of games at a time.
struct Runner<'a> {
    settings: &'a Match,
    entrants: [Entrant; 2],
    openings: Vec<Game>,
    records: Option<Records>,
    next_pair: AtomicUsize,
    is_over: AtomicBool,
    is_interrupted: Arc<AtomicBool>,
    tally: Mutex<Tally>,
    progress: Progress,
}

impl Runner<'_> {
    fn play(&self, engines: [Engine; 2]) -> Result<(), Failure> {
        let workers = self.settings.concurrency.min(self.settings.games / 2);
        let start = || self.entrants.each_ref().map(|entrant| entrant.start(self.settings));
        thread::scope(|scope| {
            let others: Vec<_> = (1..workers).map(|_| scope.spawn(|| self.work(start()))).collect();
            let own = self.work(engines);
            let ends =
                others.into_iter().map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            ends.fold(own, Result::and)
        })
    }

    fn work(&self, mut engines: [Engine; 2]) -> Result<(), Failure> {
        let mut ending = Ok(());
        while ending.is_ok() {
            let pair = self.next_pair.fetch_add(1, Ordering::Relaxed);
            if pair >= self.settings.games / 2 {
                break;
            }
            let Some(first) = self.play_game(&mut engines, pair, Side::South) else { break };
            let Some(second) = self.play_game(&mut engines, pair, Side::North) else { break };
            ending = self.count(&[first, second]);
        }
        if ending.is_err() {
            self.is_over.store(true, Ordering::Relaxed);
        }
        engines.into_iter().for_each(Engine::close);
        ending
    }

    /// One game, with the first engine on `side`. `None` if the match ends before it does.
    fn play_game(&self, engines: &mut [Engine; 2], pair: usize, side: Side) -> Option<Played> {
        let number = 2 * pair + side.index() + 1;
        let mut dice = fastrand::Rng::with_seed(self.settings.flags.options().seed ^ ((number as u64) << 32));
        let mut seat = |engine, index: usize| {
            // Any engine can hold a seed of 31 bits.
            Seat { engine, entrant: &self.entrants[index], limits: self.limits(index), seed: dice.u64(1..1 << 31) }
        };
        let [first, second] = engines;
        let mut seats = [seat(first, 0), seat(second, 1)];
        seats.rotate_left(side.index());
        let opening = self.openings[pair % self.openings.len()].clone();
        let is_cancelled = || self.is_over.load(Ordering::Relaxed) || self.is_interrupted.load(Ordering::Relaxed);
        let played = Played::play(number, opening, seats, self.settings, is_cancelled)?;
        if let Some(forfeit) = played.forfeit_report() {
            self.progress.say(&forfeit);
        }
        Some(played)
    }

    fn limits(&self, index: usize) -> Limits {
        let mut limits = self.entrants[index].limits.clone();
        if index == 0 && self.settings.equal_time {
            limits.movetime = limits.movetime.map(|usual| self.tally().equal_time(usual).max(Duration::from_millis(1)));
        }
        limits
    }

    fn count(&self, pair: &[Played; 2]) -> Result<(), Failure> {
        let mut tally = self.tally();
        // The test's verdict stands on the games that reached it.
        if self.is_over.load(Ordering::Relaxed) {
            return Ok(());
        }
        tally.add(pair);
        if self.settings.sprt.is_some_and(|sprt| sprt.verdict(&tally.pairs).is_some()) {
            self.is_over.store(true, Ordering::Relaxed);
        }
        self.progress.show(tally.games(), &summary::standing(&tally, self.settings.sprt));
        drop(tally);
        self.records.iter().try_for_each(|records| pair.iter().try_for_each(|played| records.save(played)))
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
