//! One game between two engines.

use std::ops::AddAssign;
use std::time::{Duration, Instant};

use sower_client::{Engine, Failure, Fault, LogLine};
use sower_protocol::{Clock, Limits, Request, Setting};
use sower_rules::{Fen, Game, Move, Outcome, Position, Side};

use super::Match;
use super::entrant::Entrant;

/// How many of the last lines exchanged with the engine a forfeit shows.
const FORFEIT_LOG_LINES: usize = 12;

/// An engine at one side of the board.
pub(super) struct SeatedEngine<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) entrant: &'a Entrant,
    pub(super) limits: Limits,
    pub(super) seed: u64,
}

/// The time that an engine really took, from each `go` to its `bestmove`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) sowings: u32,
    pub(super) time: Duration,
    pub(super) longest: Duration,
    /// The sum of the movetimes that it was given.
    pub(super) allowed: Duration,
}

impl AddAssign for Usage {
    fn add_assign(&mut self, more: Self) {
        self.sowings = self.sowings.saturating_add(more.sowings);
        self.time += more.time;
        self.longest = self.longest.max(more.longest);
        self.allowed += more.allowed;
    }
}

pub(super) enum GameEnd {
    PlayedOut(Outcome),
    /// This side's store holds more than half the stones.
    PastHalf(Side),
    Forfeit(Side, Failure),
}

/// A game that has ended. Each array has South's entry and then North's.
pub(super) struct Played {
    /// The game's number in the match, from 1.
    pub(super) number: usize,
    pub(super) names: [String; 2],
    pub(super) game: Game,
    pub(super) opening_sowings: usize,
    pub(super) usage: [Usage; 2],
    pub(super) ending: GameEnd,
}

impl Played {
    /// Plays `game` to its end. `None` if the match is cancelled first.
    pub(super) fn play(
        number: usize,
        mut game: Game,
        mut seats: [SeatedEngine; 2],
        settings: &Match,
        is_cancelled: impl Fn() -> bool,
    ) -> Option<Self> {
        let opening_sowings = game.moves().len();
        let mut usage = [Usage::default(); 2];
        for seat in &seats {
            seat.engine.new_game();
        }
        let ending = loop {
            if let Some(ending) = ending(game.position(), settings.stop_at_half) {
                break ending;
            }
            if is_cancelled() {
                return None;
            }
            let side = game.position().side();
            if let Err(failure) = seats[side.index()].sow(&mut game, &mut usage, settings.grace) {
                break GameEnd::Forfeit(side, failure);
            }
        };
        Some(Self { number, names: seats.map(|seat| seat.entrant.name.clone()), game, opening_sowings, usage, ending })
    }

    pub(super) const fn outcome(&self) -> Outcome {
        match self.ending {
            GameEnd::PlayedOut(outcome) => outcome,
            GameEnd::PastHalf(side) => Outcome::Win(side),
            GameEnd::Forfeit(side, _) => Outcome::Win(side.opponent()),
        }
    }

    /// All that the engine's author needs in order to see the fault again.
    pub(super) fn forfeit_report(&self) -> Option<String> {
        let GameEnd::Forfeit(side, failure) = &self.ending else { return None };
        let mut lines = vec![
            format!("Game {}: {side} forfeits. {failure}", self.number),
            format!("The position: {}", Fen::from(self.game.position())),
            "The last lines exchanged:".to_owned(),
        ];
        lines.extend(failure.exchange.iter().map(|line| format!("  {line}")));
        if matches!(failure.fault, Fault::Silent { command: "go", .. } | Fault::OutOfTime(_)) {
            lines.push("If it is only slow, raise --grace or, with no time limit, --timeout.".to_owned());
        }
        Some(lines.join("\n"))
    }
}

fn ending(position: &Position, stop_at_half: bool) -> Option<GameEnd> {
    // A swap would give the stores to the other side.
    let may_stop = stop_at_half && !position.legal_moves().contains(Move::Swap);
    let is_past_half = |&side: &Side| may_stop && 2 * position.store(side) > position.total_stones();
    position
        .outcome()
        .map(GameEnd::PlayedOut)
        .or_else(|| Side::BOTH.into_iter().find(is_past_half).map(GameEnd::PastHalf))
}

impl SeatedEngine<'_> {
    fn sow(&mut self, game: &mut Game, usage: &mut [Usage; 2], grace: Duration) -> Result<(), Failure> {
        let side = game.position().side();
        let clock = |side: Side| {
            let left = self.earned(usage[side.index()]).map(|time| time.saturating_sub(usage[side.index()].time));
            Clock { time: left, ..self.limits.clock(side) }
        };
        let request = Request::new(game.clone(), Limits { clocks: Side::BOTH.map(clock), ..self.limits.clone() });
        let options = self.entrant.options.iter();
        let request =
            options.fold(request.with(Setting::Seed(self.seed)), |r, (name, value)| r.with_option(name, value));

        let (used, asked) = (&mut usage[side.index()], Instant::now());
        let earned = self.earned(*used);
        let answer =
            self.engine.ask(request).map_err(|failure| Failure { engine: self.entrant.name.clone(), ..failure });
        let time = answer.as_ref().map_or_else(|_| asked.elapsed(), |answer| answer.elapsed);
        *used += Usage { sowings: 1, time, longest: time, allowed: self.limits.movetime.unwrap_or_default() };
        let pit = answer?.best;
        // The grace is for the whole game, or an engine with an empty clock could live on it.
        match earned.map(|earned| used.time.saturating_sub(earned)) {
            Some(over) if over > grace => Err(self.failure(Fault::OutOfTime(over))),
            _ => game.play(pit).map_err(|cause| self.failure(Fault::IllegalMove(cause.to_string()))),
        }
    }

    /// All the time that has been put on the clock of a side with this `usage`.
    fn earned(&self, usage: Usage) -> Option<Duration> {
        let clock = self.limits.clock(Side::South);
        Some(clock.time? + clock.increment.unwrap_or_default() * usage.sowings)
    }

    fn failure(&self, fault: Fault) -> Failure {
        let log = self.engine.log();
        let mut exchange: Vec<LogLine> = std::iter::from_fn(|| log.try_recv().ok()).take(log.len()).collect();
        exchange.drain(..exchange.len().saturating_sub(FORFEIT_LOG_LINES));
        Failure { exchange, ..Failure::new(self.entrant.name.clone(), fault) }
    }
}
