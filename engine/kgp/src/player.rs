use std::time::Instant;

use sower_client::{Engine, EngineCommand, Event, Failure, RequestId};
use sower_protocol::{Limits, RankedLine, Request, Score};
use sower_rules::Game;

use crate::agent::{Agent, EngineOrder, Suggestion};

/// An engine that fails this often with no answer in between is given up.
const MAX_FAILURES: u32 = 3;

/// The engine that the agent plays with. It outlasts a connection, and so keeps what it has learned.
pub(crate) struct AgentEngine {
    engine: Engine,
    pub(crate) name: String,
    search: Option<RequestId>,
    failures: u32,
}

impl AgentEngine {
    /// Waits for the handshake, so that no game is entered with an engine that can't play.
    pub(crate) fn start(command: EngineCommand) -> Result<Self, Failure> {
        let engine = Engine::start(command);
        let name = engine.wait_until_ready()?.name;
        Ok(Self { engine, name, search: None, failures: 0 })
    }

    pub(crate) fn obey(&mut self, order: EngineOrder) {
        match order {
            EngineOrder::Search(position, time) => {
                self.search = Some(self.engine.search(Request::new(Game::new(position), Limits::movetime(time))));
            }
            EngineOrder::Hurry => self.engine.move_now(),
            EngineOrder::Cancel => self.cancel(),
        }
    }

    pub(crate) fn cancel(&mut self) {
        self.search = None;
        self.engine.cancel();
    }

    pub(crate) async fn next_event(&self) -> Event {
        self.engine.events().recv().await.expect("the engine's supervisor outlives its handle")
    }

    /// Tells `agent` what an event means, unless it is about a search that was given up.
    pub(crate) fn relay(&mut self, event: Event, agent: &mut Agent, now: Instant) -> Result<(), Failure> {
        match event {
            Event::Progress { request, lines } if Some(request) == self.search => report(&lines, agent, now),
            Event::Answered { request, answer } if Some(request) == self.search => {
                self.failures = 0;
                report(&answer.lines, agent, now);
                agent.finished(answer.best.pit(), now);
            }
            Event::Failed { request, failure } => {
                self.failures += 1;
                if self.failures >= MAX_FAILURES {
                    return Err(failure);
                }
                log::warn!("starting the engine again: {failure}");
                if request == self.search {
                    agent.finished(None, now);
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn close(self) {
        self.engine.close();
    }
}

fn report(lines: &[RankedLine], agent: &mut Agent, now: Instant) {
    // A move that has just failed low is only known to be worse than was thought.
    if let Some(line) = lines.first().filter(|line| !matches!(line.score, Score::UpperBound(_))) {
        let Some(pit) = line.pv[0].pit() else { return };
        agent.found(Suggestion { pit, depth: line.depth.unwrap_or(0), score: Some(line.score) }, now);
    }
}
