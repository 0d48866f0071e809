//! The whole state of the window, free of GTK. An event goes in; the new state and its effects come out.
//!
//! The parts of [`Model`] own their state, [`actions`] change them, and [`view`] reads them. After each event the model
//! works out what its engines should now be doing and puts that right, so no action has to start or stop a search.

mod actions;
pub(crate) mod commands;
mod engines;
mod event;
pub(crate) mod game;
mod mode;
mod outbox;
pub(crate) mod practice;
pub(crate) mod preferences;
pub(crate) mod progress;
#[cfg(test)]
mod tests;
pub(crate) mod tools;
pub(crate) mod view;

use sower_rules::{Hole, Position};

use self::actions::Achievements;
pub(crate) use self::actions::study::Annotation;
use self::engines::Engines;
pub(crate) use self::event::{Dialog, Effect, EngineNews, Event, LearnPage, Role, Ticket};
use self::game::GameState;
use self::game::clocks::Stopwatch;
use self::game::games::Games;
use self::game::players::EngineChoice;
pub(crate) use self::mode::Page;
use self::mode::{Mode, Phase};
use self::outbox::Outbox;
use self::practice::Practice;
use self::preferences::Preferences;
use self::tools::Analyst;
use self::tools::analysis::Analysis;
use self::tools::demonstration::Demonstration;
use self::tools::editor::Editor;
use self::tools::review::RunningReview;

#[derive(Debug, Default)]
pub(crate) struct Model {
    games: Games,
    mode: Mode,
    phase: Phase,
    /// The page that the side panel shows while a game is played.
    page: Option<Page>,
    is_commenting: bool,
    stopwatch: Stopwatch,
    analyst: Analyst,
    /// Show Me, with the wait for its next beat.
    demonstration: Option<(Ticket, Demonstration)>,
    engines: Engines,
    preferences: Preferences,
    achievements: Achievements,
    /// Today, for the puzzle of the day.
    day: progress::Day,
    allows_motion: bool,
    random: fastrand::Rng,
    out: Outbox,
}

impl Model {
    /// Nothing happens until the first event.
    pub(crate) fn new(mut games: Games, preferences: Preferences, launch_engine: Option<String>, seed: u64) -> Self {
        if let Some(line) = &launch_engine {
            games.current.players.seats.iter_mut().for_each(|seat| seat.engine = EngineChoice::Outside(line.clone()));
        }
        let (engines, random) = (Engines::new(launch_engine), fastrand::Rng::with_seed(seed));
        Self { games, engines, preferences, random, ..Self::default() }
    }

    /// As a record writes a date.
    pub(crate) fn set_today(&mut self, today: String, day: progress::Day) {
        (self.games.today, self.day) = (Some(today), day);
    }

    pub(crate) fn update(&mut self, event: Event) -> Vec<Effect> {
        self.book_time(&event);
        let before = self.state().clone();
        if !matches!(
            event,
            Event::Elapsed(_)
                | Event::Engine(..)
                | Event::Motion(_)
                | Event::Hurry
                | Event::Resized
                | Event::Progress(..)
        ) {
            (self.out.remark, self.out.notice) = (None, None);
        }
        if !self.steer_demonstration(&event) {
            self.handle(event);
        }
        if let Some(limit) = self.games.overflow.take() {
            self.interrupt();
            self.refuse_growth(limit);
        }
        self.unseat_unknown_engines();
        if *self.state() != before {
            self.out.push(Effect::Autosave);
            if self.state().players.seats != before.players.seats && matches!(self.phase, Phase::Thinking { .. }) {
                self.interrupt();
            }
            self.analyst.forget_review_unless_of(self.games.current.history.game());
        }
        self.follow_game();
        self.direct_practice();
        self.direct_computer();
        self.direct_analyst();
        self.direct_clocks();
        self.out.take_effects()
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Command(command) if self.allows(command) => self.perform(command),
            Event::PitKey(pit) => {
                self.choose(self.practice().map_or(self.position().side(), Practice::side), pit.into());
            }
            Event::Choose(Hole::Pit(side, pit)) => self.choose(side, pit.into()),
            Event::Command(_) | Event::Choose(Hole::Store(_)) | Event::Hurry => drop(self.hurry()),
            Event::LeaveField => self.out.push(Effect::FocusBoard),
            Event::FollowGuide(count) => self.follow_guide(count),
            Event::GoTo(ply) => self.go_to(ply),
            Event::Select(node) => self.select(node),
            Event::Annotate(annotation) => self.annotate(annotation),
            Event::FollowBestLine(count) => self.add_best_line(Some(count)),
            Event::BringBack(index) => self.bring_back(index),
            Event::Start(setup, players) => {
                self.end_run_of_keys();
                self.start(setup, players);
            }
            Event::Seat(players) => {
                self.end_run_of_keys();
                self.games.stand_in = None;
                self.games.current.players = players;
            }
            Event::OpenFile(path) => self.out.push(Effect::Read(path)),
            Event::Load(record, document) => {
                self.load(*record);
                if let Some(document) = document {
                    self.attach(document);
                }
            }
            Event::Saved(saved, document) => self.note_saved(&saved, document),
            Event::Resized => {}
            Event::Practise(course) => self.practise(course),
            Event::Progress(stored, answered) => self.adopt_progress(*stored, answered),
            Event::ResetProgress => self.record_progress(progress::Change::Reset),
            Event::Prefer(feel) => self.prefer(feel),
            Event::Edit(edit) => self.edit(edit),
            Event::ShowPage(page) => self.show_page(page),
            Event::AddEngine(line) => self.add_engine(&line),
            Event::RemoveEngine(line) => self.remove_engine(&line),
            Event::Motion(allows_motion) => self.allows_motion = allows_motion,
            Event::Notice(text) => self.out.toast(text, false),
            Event::Elapsed(ticket) => self.elapse(ticket),
            Event::Engine(role, report) => self.hear(role, report),
        }
    }

    /// The position at the cursor, which is the one on the board unless a retry or a set-up hides it.
    pub(crate) fn position(&self) -> &Position {
        self.state().history.position()
    }

    pub(crate) fn state(&self) -> &GameState {
        &self.games.current
    }

    pub(crate) fn games(&self) -> &Games {
        &self.games
    }

    pub(crate) fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// The page that the side panel shows, if any.
    pub(crate) fn panel(&self) -> Option<Page> {
        match self.mode {
            Mode::Playing { .. } => self.page,
            Mode::SettingUp { .. } | Mode::Practising(_) => None,
            Mode::Reviewing { .. } | Mode::Retrying { .. } => Some(Page::Review),
        }
    }

    pub(crate) fn editor(&self) -> Option<&Editor> {
        if let Mode::SettingUp { editor, .. } = &self.mode { Some(editor) } else { None }
    }

    pub(crate) fn open_review(&self) -> Option<&RunningReview> {
        self.mode.review_origin().and(self.analyst.review())
    }

    /// The live analysis, if it is on and there is a position to analyse.
    pub(crate) fn analysis(&self) -> Option<&Analysis> {
        self.analyst.analysis().filter(|_| self.analyst.is_live && matches!(self.mode, Mode::Playing { .. }))
    }

    /// Whether the board stands for one on a phone, where the player is South.
    pub(crate) fn is_phone_board(&self) -> bool {
        self.editor().map_or(self.state().is_phone && self.practice().is_none(), |editor| editor.is_phone)
    }

    /// Whether the best turn for a phone game is listed beside the board, which it is unless the panel has another use.
    pub(crate) fn is_guiding(&self) -> bool {
        self.is_phone_board() && self.editor().is_none() && self.panel().is_none()
    }

    fn hint(&self) -> Option<&Analysis> {
        self.analyst.analysis().filter(|_| matches!(self.mode, Mode::Playing { wants_hint: true }))
    }
}
