//! Which engines are needed, what they are asked, and what is done when they fail.

use std::collections::HashMap;

use sower_client::{EngineCommand, Request};
use sower_rules::Side;

use crate::model::actions::playing::Phase;
use crate::model::game::players::EngineChoice;
use crate::model::preferences::MAX_ENGINES;
use crate::model::tools::analysis::{Analysis, Scope};
use crate::model::view::words;
use crate::model::{Effect, EngineNews, Model, Role, Ticket};

/// How many failures in a row our own engine is forgiven without a word.
const SILENT_RESTARTS: u8 = 2;

#[derive(Debug, Default)]
pub(crate) struct Engines {
    names: HashMap<EngineChoice, String>,
    /// Failures since each last answered.
    strikes: HashMap<Role, u8>,
    /// These are not asked again until the player says so.
    faults: HashMap<Role, String>,
    /// What the analyst is working on.
    asked: Option<(Ticket, Request)>,
    /// Once started it is kept, for what it has learned.
    has_analyst: bool,
}

impl Model {
    /// The processes that should be running.
    pub(crate) fn roles(&self) -> Vec<Role> {
        let players = Side::BOTH.into_iter().filter(|&side| !self.is_human(side)).map(|side| self.role(side));
        let mut roles: Vec<_> = players.chain(self.engines.has_analyst.then_some(Role::Analyst)).collect();
        roles.dedup();
        roles
    }

    pub(crate) fn role(&self, side: Side) -> Role {
        Role::Player(self.state.players.seat(side).engine.clone())
    }

    /// Ours, then those that were added, then one that was named for this launch only.
    pub(crate) fn engine_choices(&self) -> Vec<EngineChoice> {
        let added = self.preferences.engines.iter().chain(&self.launch_engine).cloned().map(EngineChoice::Outside);
        let mut choices = vec![EngineChoice::Own];
        for choice in added {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        choices
    }

    /// Two versions of one program often give the same name, so a later one gets a number.
    pub(crate) fn engine_name(&self, engine: &EngineChoice) -> String {
        let name = self.given_name(engine);
        let earlier = self.engine_choices().into_iter().take_while(|choice| choice != engine);
        match earlier.filter(|choice| self.given_name(choice) == name).count() {
            0 => name,
            namesakes => format!("{name} ({})", namesakes + 1),
        }
    }

    fn given_name(&self, engine: &EngineChoice) -> String {
        match (engine, self.engines.names.get(engine)) {
            (EngineChoice::Own, _) => words::OWN_ENGINE.to_owned(),
            (_, Some(name)) => name.clone(),
            (EngineChoice::Outside(line), None) => {
                EngineCommand::parse(line).map_or_else(|_| "Engine".to_owned(), |command| command.short_name())
            }
        }
    }

    /// The failure that the player has to deal with, if any.
    pub(crate) fn fault(&self) -> Option<(&Role, &str)> {
        let (role, message) = self.roles().iter().find_map(|role| self.engines.faults.get_key_value(role))?;
        Some((role, message))
    }

    pub(crate) fn is_faulty(&self, role: &Role) -> bool {
        self.engines.faults.contains_key(role)
    }

    pub(crate) fn hear(&mut self, role: Role, report: EngineNews) {
        let is_analysts = |ticket| self.engines.asked.as_ref().is_some_and(|(asked, _)| *asked == ticket);
        match report {
            EngineNews::Named(name) => {
                if let Role::Player(engine) = role {
                    self.engines.names.insert(engine, name);
                }
            }
            EngineNews::Progress(ticket, lines) if is_analysts(ticket) => {
                if let Some(analysis) = self.analysis.as_mut().filter(|analysis| analysis.is_busy()) {
                    analysis.hear(lines);
                }
            }
            EngineNews::Progress(..) => {}
            EngineNews::Answered(ticket, answer) if is_analysts(ticket) => {
                self.engines.strikes.remove(&role);
                self.engines.asked = None;
                match (&mut self.analysis, &mut self.review) {
                    (Some(analysis), _) if analysis.is_busy() => analysis.answer(answer.best, answer.lines),
                    (_, Some(review)) => review.answer(&answer),
                    _ => {}
                }
            }
            EngineNews::Answered(ticket, answer) => {
                if self.is_awaited(ticket) {
                    self.engines.strikes.remove(&role);
                    self.mark(answer.best);
                }
            }
            EngineNews::Failed(ticket, message) => {
                if ticket.is_some_and(is_analysts) {
                    self.engines.asked = None;
                } else if ticket.is_some_and(|ticket| self.is_awaited(ticket)) {
                    self.phase = Phase::Idle;
                }
                let is_outside = matches!(role, Role::Player(EngineChoice::Outside(_)));
                let strikes = self.engines.strikes.entry(role.clone()).or_default();
                *strikes = strikes.saturating_add(u8::from(ticket.is_some()));
                if is_outside || *strikes > SILENT_RESTARTS {
                    self.engines.faults.insert(role, message);
                }
            }
            EngineNews::Unusable(message) => {
                self.engines.faults.insert(role, message);
            }
        }
    }

    pub(crate) fn restart_engines(&mut self) {
        self.engines.faults.clear();
        self.engines.strikes.clear();
        self.engines.asked = None;
        self.interrupt();
        self.effects.push(Effect::RestartEngines);
    }

    pub(crate) fn add_engine(&mut self, line: &str) {
        let line = line.trim().to_owned();
        let refuse = |cause| Effect::Refuse { heading: "Cannot Add the Engine", cause };
        if let Err(error) = EngineCommand::parse(&line) {
            self.effects.push(refuse(words::capitalised(&error.to_string())));
        } else if self.preferences.engines.len() >= MAX_ENGINES {
            self.effects.push(refuse(format!("At most {MAX_ENGINES} engines can be kept. Remove one first.")));
        } else if !self.preferences.engines.contains(&line) {
            self.preferences.engines.push(line);
        }
    }

    pub(crate) fn remove_engine(&mut self, line: &str) {
        self.preferences.engines.retain(|added| added != line);
        self.launch_engine.take_if(|named| named == line);
    }

    /// A game may come back with an engine that has since been removed, or was named for one launch only.
    pub(crate) fn unseat_unknown_engines(&mut self) {
        let known = self.engine_choices();
        for seat in self.state.players.seats.iter_mut().filter(|seat| !known.contains(&seat.engine)) {
            seat.engine = EngineChoice::Own;
        }
    }

    pub(crate) fn use_own_engine(&mut self) {
        for side in Side::BOTH {
            if self.is_faulty(&self.role(side)) {
                self.state.players.seats[side.index()].engine = EngineChoice::Own;
            }
        }
    }

    /// Keeps the study on the position that is shown, and the analyst on what is wanted now.
    pub(crate) fn direct_analyst(&mut self) {
        let scope = match self.open_review() {
            _ if self.editor.is_some() || self.position().is_over() => None,
            Some(review) => review.retry.is_some().then_some(Scope::EveryMove),
            None if self.is_analysing => Some(Scope::EveryMove),
            None => self.wants_hint.then_some(Scope::BestTurn),
        };
        let subject = scope.map(|scope| (self.state.history.shown(), scope));
        if self.analysis.as_ref().map(|analysis| (&analysis.game, analysis.scope))
            != subject.as_ref().map(|(game, scope)| (game, *scope))
        {
            self.analysis = subject.map(|(game, scope)| Analysis::new(game, scope));
        }

        let wanted = self.analysis.as_ref().and_then(Analysis::request).or_else(|| self.open_review()?.request());
        self.engines.has_analyst |= wanted.is_some();
        if wanted.is_none() && self.engines.faults.remove(&Role::Analyst).is_some() {
            self.engines.has_analyst = false;
        }
        let wanted = wanted.filter(|_| !self.is_faulty(&Role::Analyst));
        if wanted.as_ref() != self.engines.asked.as_ref().map(|(_, request)| request) {
            self.engines.asked = wanted.map(|request| (self.ticket(), request));
            self.effects.push(match self.engines.asked.clone() {
                Some((ticket, request)) => {
                    Effect::Ask { role: Role::Analyst, ticket, request: Box::new(request), is_new_game: false }
                }
                None => Effect::Cancel(Role::Analyst),
            });
        }
        // An engine that has left the game gets a fresh start if it comes back.
        let roles = self.roles();
        self.engines.faults.retain(|role, _| roles.contains(role));
    }
}
