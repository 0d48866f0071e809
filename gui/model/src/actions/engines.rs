//! Which engines are needed, what they are asked, and what is done when they fail.

use sower_client::EngineCommand;
use sower_protocol::Score;
use sower_rules::Side;
use sower_text::tr;

use crate::model::game::players::EngineChoice;
use crate::model::practice::Practice;
use crate::model::preferences::MAX_ENGINES;
use crate::model::tools::analysis::Scope;
use crate::model::view::words;
use crate::model::{Effect, EngineNews, Mode, Model, Phase, Role};

impl Model {
    /// The processes that should be running.
    pub(crate) fn roles(&self) -> Vec<Role> {
        let players = Side::BOTH.into_iter().filter(|&side| !self.games.is_human(side)).map(|side| self.role(side));
        let mut roles: Vec<_> = players.chain(self.analyst.is_started.then_some(Role::Analyst)).collect();
        roles.dedup();
        roles
    }

    pub(crate) fn role(&self, side: Side) -> Role {
        Role::Player(self.state().players.seat(side).engine.clone())
    }

    pub(crate) fn engine_choices(&self) -> Vec<EngineChoice> {
        self.engines.choices(&self.preferences.engines)
    }

    /// Two versions of one program often give the same name, so a later one gets a number.
    pub(crate) fn engine_name(&self, engine: &EngineChoice) -> String {
        let name = self.engines.given_name(engine);
        let earlier = self.engine_choices().into_iter().take_while(|choice| choice != engine);
        match earlier.filter(|choice| self.engines.given_name(choice) == name).count() {
            0 => name,
            namesakes => format!("{name} ({})", namesakes + 1),
        }
    }

    /// A warning about an outside engine in this game that has no option for one of its rules.
    pub(crate) fn untold_rules(&self) -> Option<String> {
        let players = &self.state().players;
        Side::BOTH.into_iter().filter(|&side| !players.is_human(side)).find_map(|side| {
            let engine = &players.seat(side).engine;
            let untold = self.engines.identities.get(engine)?.untold(self.position().rules());
            let names = untold.iter().map(|rule| format!("“{} {}”", rule.name(), rule.value()));
            let rules = names.reduce(|one, other| tr!("{one} or {other}", one, other))?;
            Some(tr!(
                "{name} cannot be told {rules}, and may play by other rules.",
                name = self.engine_name(engine),
                rules
            ))
        })
    }

    /// The failure that the player has to deal with, if any.
    pub(crate) fn fault(&self) -> Option<(&Role, &str)> {
        self.roles().iter().find_map(|role| self.engines.fault(role))
    }

    pub(crate) fn hear(&mut self, role: Role, news: EngineNews) {
        let awaited = if let Phase::Thinking { ticket, .. } = self.phase { Some(ticket) } else { None };
        match news {
            EngineNews::Ready(identity) => {
                if let Role::Player(engine) = role {
                    self.engines.identities.insert(engine, identity);
                }
            }
            EngineNews::Progress(ticket, lines) if self.analyst.awaits(ticket) => self.analyst.hear(lines),
            EngineNews::Answered(ticket, answer) if self.analyst.awaits(ticket) => {
                self.engines.answered(&role);
                self.analyst.answer(answer);
                self.follow_review();
            }
            EngineNews::Answered(ticket, answer) if awaited == Some(ticket) => {
                self.engines.answered(&role);
                // A move that was left to chance has no line of its own, and the best line is only a guide to it.
                let own_line = answer.lines.iter().find(|line| line.pv.first() == Some(&answer.best));
                let score = own_line
                    .map(|line| line.score)
                    .or_else(|| Some(Score::Estimate(answer.lines.first()?.score.centistones())));
                self.games.opinion = self.position().play(answer.best).ok().zip(score);
                self.mark(role, answer.best);
            }
            EngineNews::Progress(..) | EngineNews::Answered(..) => {}
            EngineNews::Failed(ticket, message) => {
                self.analyst.asked.take_if(|(asked, _)| Some(*asked) == ticket);
                if ticket.is_some() && ticket == awaited {
                    self.phase = Phase::Idle;
                }
                self.engines.failed(role, ticket.is_some(), message);
            }
            EngineNews::Unusable(message) => self.engines.give_up(role, message),
        }
    }

    pub(crate) fn restart_engines(&mut self) {
        self.engines.forgive_all();
        self.analyst.asked = None;
        self.interrupt();
        self.out.push(Effect::RestartEngines);
    }

    pub(crate) fn add_engine(&mut self, line: &str) {
        let line = line.trim().to_owned();
        let refuse = |cause| Effect::Refuse { heading: tr!("Cannot Add the Engine"), cause };
        if let Err(error) = EngineCommand::parse(&line) {
            self.out.push(refuse(words::capitalised(&error.to_string())));
        } else if self.preferences.engines.len() >= MAX_ENGINES {
            self.out.push(refuse(tr!("At most {most} engines can be kept. Remove one first.", most = MAX_ENGINES)));
        } else if !self.preferences.engines.contains(&line) {
            self.preferences.engines.push(line);
        }
    }

    pub(crate) fn remove_engine(&mut self, line: &str) {
        self.preferences.engines.retain(|added| added != line);
        self.engines.for_this_launch.take_if(|named| named == line);
    }

    /// A game may come back with an engine that has since been removed, or was named for one launch only.
    pub(crate) fn unseat_unknown_engines(&mut self) {
        let known = self.engine_choices();
        for seat in self.games.current.players.seats.iter_mut().filter(|seat| !known.contains(&seat.engine)) {
            seat.engine = EngineChoice::Own;
        }
    }

    pub(crate) fn use_own_engine(&mut self) {
        for side in Side::BOTH {
            if self.engines.fault(&self.role(side)).is_some() {
                self.games.current.players.seats[side.index()].engine = EngineChoice::Own;
            }
        }
    }

    /// Keeps the analysis on the position that is shown, and the analyst on what is wanted now.
    pub(crate) fn direct_analyst(&mut self) {
        let scope = match self.mode {
            _ if self.position().is_over() => None,
            Mode::Playing { .. } if self.analyst.is_live => Some(Scope::EveryMove),
            Mode::Playing { .. } if self.is_guiding() && self.position().side() == Side::South => Some(Scope::Guide),
            Mode::Playing { wants_hint } => wants_hint.then_some(Scope::BestTurn),
            Mode::SettingUp { .. } | Mode::Practising(_) | Mode::Reviewing { .. } | Mode::Retrying { .. } => None,
        };
        let tried = self.practice().and_then(Practice::to_analyse).map(|game| (game.clone(), Scope::Guide));
        self.analyst.analyse(tried.or(scope.map(|scope| (self.state().history.shown(), scope))));
        self.analyst.check(self.state().history.cursor(), self.mode.attempt());

        let wanted = self.analyst.urgent_request().or_else(|| self.open_review()?.request());
        let is_faulty = self.engines.fault(&Role::Analyst).is_some();
        self.analyst.is_started = wanted.is_some() || (self.analyst.is_started && !is_faulty);
        self.analyst.ask(wanted.filter(|_| !is_faulty), &mut self.out);
        self.engines.keep_faults_of(&self.roles());
    }
}
