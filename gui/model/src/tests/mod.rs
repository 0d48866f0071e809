//! The model, driven as the window drives it. The clock and the engines are in the tests' hands.

mod clocks;
mod coaching;
mod engines;
mod friends;
mod history;
mod keys;
mod learning;
mod monkey;
mod people;
mod phone;
mod practice;
mod progress;
mod records;
mod study;
mod variants;

use std::time::Duration;

use sower_catalogue::Study;
use sower_protocol::{Answer, Level, RankedLine, Request, Score};
use sower_record::Collection;
use sower_rules::{Fen, Hole, Margin, Move, Pit, Position, Rules, Side};

use super::commands::Command::{self, *};
use super::preferences::Preferences;
use super::{Effect, EngineNews, Event, Model, Role, Ticket};
use crate::game::{GameSetup, GameState};
use crate::phase::Phase;
use crate::tools::Tools;
use crate::{Launch, Session, view};
use sower_live::{EngineChoice, Players};

const OWN: Role = Role::Player(EngineChoice::Own);

struct Driver {
    model: Model,
    /// Since the first event.
    effects: Vec<Effect>,
    now: Duration,
}

fn pit(number: usize) -> Pit {
    Pit::from_number(number).unwrap()
}

fn answer(best: Move, lines: Vec<RankedLine>) -> Answer {
    Answer { best, lines, nodes: None, elapsed: Duration::ZERO }
}

/// The margin for the side to move, by trying every move. Only for the smallest games.
fn minimax(position: &Position) -> i32 {
    position.legal_moves().iter().map(|pit| value(position, pit)).max().unwrap_or(position.lead(position.side()).0)
}

fn value(position: &Position, pit: Move) -> i32 {
    let next = position.play(pit).unwrap();
    if next.side() == position.side() { minimax(&next) } else { -minimax(&next) }
}

/// Every move with its proven value, best first. Each line is one sowing long, as an engine's may be.
fn solved(position: &Position) -> Answer {
    let line = |pit| RankedLine {
        score: Score::Exact(Margin(value(position, pit))),
        proven: None,
        depth: None,
        pv: vec![pit],
    };
    let mut lines: Vec<_> = position.legal_moves().iter().map(line).collect();
    lines.sort_by_key(|line| -line.score.centistones());
    answer(lines[0].pv[0], lines)
}

fn pasted(text: &str) -> Event {
    Event::Pasted(Box::new(Study::new(None, &Collection::parse(text, Rules::default()).unwrap())))
}

fn launch() -> Launch {
    let current = GameState::fresh(GameSetup::default(), Players::default(), &mut fastrand::Rng::with_seed(1));
    Launch {
        session: Session { current, ..Session::default() },
        names: Default::default(),
        is_first_start: false,
        preferences: Preferences::default(),
        progress: crate::progress::Progress::default(),
        engines: Vec::new(),
        engine: None,
        engine_namer: |line| {
            sower_client::EngineCommand::parse(line)
                .map(|command| command.short_name())
                .map_err(|cause| cause.to_string())
        },
        seed: 2,
    }
}

impl Driver {
    fn new() -> Self {
        Self::against(None)
    }

    fn against(engine: Option<&str>) -> Self {
        Self::launch(Launch { engine: engine.map(str::to_owned), ..launch() })
    }

    fn launch(launch: Launch) -> Self {
        let mut driver = Self { model: Model::new(launch), effects: Vec::new(), now: Duration::ZERO };
        driver.send(Event::Motion(true));
        driver
    }

    fn with_record(text: &str) -> Self {
        let mut driver = Self::new();
        driver.send(pasted(text));
        driver
    }

    fn send(&mut self, event: impl Into<Event>) -> &mut Self {
        self.effects.extend(self.model.update(event.into()));
        self
    }

    fn press(&mut self, commands: &[Command]) -> &mut Self {
        commands.iter().fold(self, |driver, &command| driver.send(command))
    }

    /// Lets time pass until a person or an engine is waited for.
    fn settle(&mut self) -> &mut Self {
        while let Phase::Marking { ticket, .. } | Phase::Sowing { ticket, .. } | Phase::Resting { ticket } =
            *self.model.phase()
        {
            self.send(Event::Elapsed(ticket));
        }
        self
    }

    /// Plays these pits by key or as the engine's answer, whichever is waited for.
    fn play(&mut self, pits: &[usize]) -> &mut Self {
        for &number in pits {
            match self.thought() {
                Some((role, ticket)) => self.reply(role, ticket, number),
                None => self.send(Event::PitKey(pit(number))),
            };
            self.settle();
        }
        self
    }

    fn play_out(&mut self) -> &mut Self {
        while let Some(first) = self.model.position().legal_moves().iter().next() {
            self.play(&[first.number()]);
        }
        self
    }

    fn reply(&mut self, role: Role, ticket: Ticket, number: usize) -> &mut Self {
        self.send(Event::Engine(role, EngineNews::Answered(ticket, answer(pit(number).into(), Vec::new()))))
    }

    /// The search that a move is waiting for.
    fn thought(&self) -> Option<(Role, Ticket)> {
        if let Phase::Thinking { role, ticket, .. } = self.model.phase() { Some((role.clone(), *ticket)) } else { None }
    }

    /// What `role` was last asked, unless that was cancelled.
    fn asked(&self, wanted: &Role) -> Option<(Ticket, &Request)> {
        let last = self.effects.iter().rev().find_map(|effect| match effect {
            Effect::Ask { role, ticket, request, .. } if role == wanted => Some(Some((*ticket, &**request))),
            Effect::Cancel(role) if role == wanted => Some(None),
            _ => None,
        });
        last.flatten()
    }

    /// Answers the analyst's questions perfectly, until there are none.
    fn let_analyst_finish(&mut self) -> &mut Self {
        let mut answered = None;
        while let Some((ticket, request)) = self.asked(&Role::Analyst).filter(|&(ticket, _)| Some(ticket) != answered) {
            let report = EngineNews::Answered(ticket, solved(request.game().position()));
            answered = Some(ticket);
            self.send(Event::Engine(Role::Analyst, report));
        }
        self
    }

    fn clock_faces(&self) -> Option<[view::clocks::ClockFace; 2]> {
        view::clock_faces(&self.model)
    }

    fn summary_rows(&self) -> Vec<view::coaching::SummaryRow> {
        view::summary_rows(&self.model)
    }

    fn guide_rows(&self) -> Vec<view::guide::GuideRow> {
        view::guide_rows(&self.model)
    }

    fn guide_text(&self) -> String {
        view::guide_text(&self.model)
    }

    fn review_rows(&self) -> Vec<view::lists::ReviewRow> {
        view::review_rows(&self.model)
    }

    fn move_rows(&self) -> Vec<view::moves::MoveRow> {
        view::move_rows(&self.model)
    }

    fn subtitle(&self) -> String {
        view::subtitle(&self.model)
    }

    fn scene(&self) -> crate::board::scene::Scene {
        view::scene(&self.model)
    }

    fn record(&self) -> sower_record::Record {
        self.model.state().record().clone()
    }

    fn status(&self) -> view::status::Status {
        view::status(&self.model)
    }

    fn ask<T>(&self, question: fn(&Tools, &GameState) -> T) -> T {
        question(self.model.tools(), self.model.state())
    }

    /// The game without its ties to the library, which every change and undo moves on.
    fn game(&self) -> GameState {
        let mut state = self.model.state().clone();
        state.kept = None;
        state
    }

    fn moves(&self) -> Vec<usize> {
        self.model.state().cursor().game().moves().iter().map(|pit| pit.number()).collect()
    }

    /// The record after its tags, on one line.
    fn text(&self) -> String {
        let text = self.model.state().record().to_string();
        text.split_once("\n\n").map(|(_, moves)| moves.trim().replace('\n', " ")).unwrap_or_default()
    }

    fn fen(&self) -> String {
        Fen::from(self.model.position()).to_string()
    }

    fn size(&self) -> (usize, usize) {
        let start = self.model.state().cursor().line().start();
        (start.width(), start.stones_in(Hole::Pit(Side::South, pit(1))).into())
    }

    fn level(&self) -> Level {
        self.model.players().level()
    }

    fn humans(&self) -> [bool; 2] {
        Side::BOTH.map(|side| self.model.state().live().is_human(side))
    }

    fn announced(&self) -> String {
        view::announcement(&self.model, &self.status())
    }

    fn toast(&self) -> Option<(&str, bool)> {
        let last = self.effects.iter().rev().find_map(|effect| match effect {
            Effect::Toast { text, can_undo } => Some(Some((text.as_str(), *can_undo))),
            Effect::DismissToast => Some(None),
            _ => None,
        });
        last.flatten()
    }

    fn refusal(&self) -> Option<&str> {
        self.effects.iter().find_map(|effect| match effect {
            Effect::Refuse { cause, .. } => Some(cause.as_str()),
            _ => None,
        })
    }

    fn has_quit(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Quit))
    }
}
