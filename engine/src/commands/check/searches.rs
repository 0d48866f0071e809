//! Checks what every engine must do: answer `go` with a legal move, in time.

use std::thread;
use std::time::Duration;

use sower_client::{Engine, Event, Fault};
use sower_protocol::{Answer, Clock, Limits, Options, Request, Score};
use sower_rules::{Game, Position};
use sower_search::Control;

use super::{Grade, PATIENCE, at_position, last_moves, position_command, with_exchange};
use crate::Failure;
use crate::commands::computer::Computer;

/// An engine may pass its movetime by this much without a warning.
const TOLERANCE: Duration = Duration::from_millis(100);
/// How long Sower tries to prove a value that the engine calls exact.
const PROOF_TIME: Duration = Duration::from_millis(200);

pub(super) struct SearchChecks {
    engine: Engine,
    judge: Computer,
    start: Position,
    movetime: Duration,
    longest: Duration,
    /// How many values the engine called exact, and how many of those Sower could confirm.
    claims: u64,
    confirmed: u64,
}

impl SearchChecks {
    pub(super) fn new(engine: Engine, options: Options, movetime: Duration) -> Result<Self, Failure> {
        let (judge, start) = (Computer::new(options)?, options.start());
        Ok(Self { engine, judge, start, movetime, longest: Duration::ZERO, claims: 0, confirmed: 0 })
    }

    /// Asks for a move in each position of each game, as a host would.
    pub(super) fn moves(&mut self, games: impl Iterator<Item = Game>) -> Result<Grade, String> {
        let mut positions = 0;
        for whole in games {
            self.engine.new_game();
            for game in (0..whole.moves().len()).map(|plies| whole.up_to(plies)) {
                let answer = self.ask(&game).map_err(|failure| self.explain(&failure, &game))?;
                self.longest = self.longest.max(answer.elapsed);
                self.confirm(&answer, &game).map_err(|complaint| at_position(complaint, &game))?;
                positions += 1;
            }
        }
        Ok(Grade::Passed(format!("legal in {positions} positions")))
    }

    fn ask(&mut self, game: &Game) -> Result<Answer, sower_client::Failure> {
        self.engine.ask(Request::new(game.clone(), Limits::movetime(self.movetime)))
    }

    /// An engine's board can be wrong for many moves before it plays an illegal one. So it is given the same position
    /// again from later and later starts: the last that it still fails from is where its rules go wrong.
    fn explain(&mut self, failure: &sower_client::Failure, game: &Game) -> String {
        let evidence = at_position(with_exchange(failure), game);
        if !matches!(failure.fault, Fault::IllegalMove(_)) {
            return evidence;
        }
        let mut tails = (0..=game.moves().len()).rev().filter_map(|from| last_moves(game, from));
        let shortest = tails.find(|tail| self.ask(tail).is_err());
        let Some(tail) = shortest.filter(|tail| !tail.moves().is_empty()) else { return evidence };
        let suspect = tail.up_to(1);
        let (command, right) = (position_command(&suspect), sower_rules::Fen::from(suspect.position()));
        format!(
            "{evidence}\nIts move is legal when the game is sent from any later point, so it seems to go wrong at\n  {command}\nBy the rules that leads to {right}."
        )
    }

    fn confirm(&mut self, answer: &Answer, game: &Game) -> Result<(), String> {
        let Some(Score::Exact(claimed)) = answer.lines.first().map(|line| line.score) else { return Ok(()) };
        self.claims += 1;
        let limits = Limits { solve: true, ..Limits::movetime(PROOF_TIME) };
        match self.judge.search(game, &limits, &Control::default()).map_err(|cause| cause.to_string())?.score {
            Score::Exact(value) if value != claimed => {
                return Err(format!("it calls a margin of {claimed} exact, but the value is {value}."));
            }
            score => self.confirmed += u64::from(score.is_exact()),
        }
        Ok(())
    }

    pub(super) fn proofs(&self) -> Grade {
        let Self { claims, confirmed, .. } = self;
        match claims {
            0 => Grade::Skipped("it calls no score exact".to_owned()),
            _ => Grade::Passed(format!("Sower confirms {confirmed} of its {claims} exact scores, and refutes none")),
        }
    }

    pub(super) fn time(&self) -> Grade {
        let text = format!("at most {} ms for a movetime of {}", self.longest.as_millis(), self.movetime.as_millis());
        if self.longest <= self.movetime + TOLERANCE { Grade::Passed(text) } else { Grade::Warning(text) }
    }

    pub(super) fn limits(&mut self) -> Result<Grade, String> {
        let (game, none) = (Game::new(self.start), Limits::default);
        let clocks = [Clock { time: Some(Duration::from_secs(1)), increment: Some(Duration::from_millis(10)) }; 2];
        for limits in
            [Limits { depth: Some(2), ..none() }, Limits { nodes: Some(1000), ..none() }, Limits { clocks, ..none() }]
        {
            let answer = self.engine.ask(Request::new(game.clone(), limits));
            answer.map_err(|failure| at_position(with_exchange(&failure), &game))?;
        }
        Ok(Grade::Passed("it moves under a depth, a count of nodes and a clock".to_owned()))
    }

    pub(super) fn stop(mut self) -> Result<Grade, String> {
        let game = Game::new(self.start);
        self.engine.search(Request::new(game.clone(), Limits { infinite: true, ..Limits::default() }));
        thread::sleep(TOLERANCE);
        self.engine.move_now();
        let events = self.engine.events();
        let ends = std::iter::from_fn(|| events.recv_blocking().ok()).find_map(|event| match event {
            Event::Answered { answer, .. } => Some(Ok(answer.elapsed < PATIENCE)),
            Event::Failed { failure, .. } if matches!(failure.fault, Fault::Silent { .. }) => Some(Ok(false)),
            Event::Failed { failure, .. } => Some(Err(at_position(with_exchange(&failure), &game))),
            Event::Ready(_) | Event::Progress { .. } => None,
        });
        self.engine.close();
        Ok(if ends.transpose()? == Some(true) {
            Grade::Passed("it ends 'go infinite' with a move".to_owned())
        } else {
            Grade::Warning("it does not heed stop within a second, so it can't be hurried".to_owned())
        })
    }
}
