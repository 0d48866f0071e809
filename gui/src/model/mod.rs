//! The whole state of the window, free of GTK. An event goes in; the new state and its effects come out.
//!
//! Handlers change only the state. After each event the model works out what its engines should now be doing and
//! puts that right, so no handler has to remember to start or stop a search.

mod actions;
pub(crate) mod commands;
mod event;
pub(crate) mod game;
pub(crate) mod preferences;
#[cfg(test)]
mod tests;
pub(crate) mod tools;
pub(crate) mod view;

use std::collections::HashMap;

use sower_rules::{Hole, Position, Side};

use self::actions::engines::Engines;
use self::actions::playing::Phase;
pub(crate) use self::actions::tools::Page;
pub(crate) use self::event::{Dialog, Effect, EngineNews, Event, Role, Ticket};
use self::game::GameState;
use self::game::players::EngineChoice;
use self::preferences::Preferences;
use self::tools::analysis::Analysis;
use self::tools::editor::Editor;
use self::tools::review::RunningReview;

#[derive(Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub(crate) struct Model {
    state: GameState,
    /// Replaced games and lines, the latest last.
    replaced: Vec<GameState>,
    /// What the toast's Undo brings back.
    before_keys: Option<GameState>,
    preferences: Preferences,
    /// The engine named by `--engine`.
    launch_engine: Option<String>,
    allows_motion: bool,

    phase: Phase,
    /// The side whose present turn the computer has taken, in a game of two players.
    stand_in: Option<Side>,
    /// An answer to the last thing that the player did, shown in place of the story of the last turn.
    remark: Option<String>,
    /// The latest toast, for screen readers, which don't see toasts.
    notice: Option<String>,

    is_panel_open: bool,
    page: Page,
    editor: Option<Editor>,
    wants_hint: bool,
    is_analysing: bool,
    analysis: Option<Analysis>,
    /// Kept when it is closed, until the game changes.
    review: Option<RunningReview>,

    engines: Engines,
    last_game_played: HashMap<Role, u64>,
    random: fastrand::Rng,
    tickets: u64,
    effects: Vec<Effect>,
}

impl Model {
    /// Nothing happens until the first event.
    pub(crate) fn new(
        mut state: GameState,
        replaced: Vec<GameState>,
        preferences: Preferences,
        launch_engine: Option<String>,
        seed: u64,
    ) -> Self {
        if let Some(line) = &launch_engine {
            state.players.seats.iter_mut().for_each(|seat| seat.engine = EngineChoice::Outside(line.clone()));
        }
        Self {
            state,
            replaced,
            before_keys: None,
            preferences,
            launch_engine,
            allows_motion: true,
            phase: Phase::Idle,
            stand_in: None,
            remark: None,
            notice: None,
            is_panel_open: false,
            page: Page::default(),
            editor: None,
            wants_hint: false,
            is_analysing: false,
            analysis: None,
            review: None,
            engines: Engines::default(),
            last_game_played: HashMap::new(),
            random: fastrand::Rng::with_seed(seed),
            tickets: 0,
            effects: Vec::new(),
        }
    }

    pub(crate) fn update(&mut self, event: Event) -> Vec<Effect> {
        let before = self.state.clone();
        if !matches!(event, Event::Elapsed(_) | Event::Engine(..) | Event::Motion(_) | Event::Hurry | Event::Resized) {
            (self.remark, self.notice) = (None, None);
        }
        self.handle(event);
        self.unseat_unknown_engines();
        if self.state != before {
            self.effects.push(Effect::Autosave);
            if self.state.players.seats != before.players.seats && matches!(self.phase, Phase::Thinking { .. }) {
                self.interrupt();
            }
            self.review.take_if(|review| review.game() != self.state.history.game());
        }
        self.direct_computer();
        self.direct_analyst();
        std::mem::take(&mut self.effects)
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Command(command) if self.allows(command) => self.perform(command),
            Event::PitKey(pit) => self.choose(self.position().side(), pit),
            Event::Choose(Hole::Pit(side, pit)) => self.choose(side, pit),
            Event::Command(_) | Event::Choose(Hole::Store(_)) | Event::Hurry => drop(self.hurry()),
            Event::LeaveField => self.effects.push(Effect::FocusBoard),
            Event::Resized => {}
            Event::GoTo(ply) => self.go_to(ply),
            Event::BringBack(index) => self.bring_back(index),
            Event::Start(setup, players) => {
                self.end_run_of_keys();
                self.start(setup, players);
            }
            Event::Seat(players) => {
                self.end_run_of_keys();
                self.stand_in = None;
                self.state.players = players;
            }
            Event::OpenFile(path) => self.effects.push(Effect::Read(path)),
            Event::Load(record) => self.load(*record),
            Event::PasteText(text) => self.paste(&text),
            Event::Edit(edit) => self.edit(edit),
            Event::ShowPage(page) => self.show_page(page),
            Event::AddEngine(line) => self.add_engine(&line),
            Event::RemoveEngine(line) => self.remove_engine(&line),
            Event::Motion(allows_motion) => self.allows_motion = allows_motion,
            Event::Notice(text) => self.toast(text, false),
            Event::Elapsed(ticket) => self.elapse(ticket),
            Event::Engine(role, report) => self.hear(role, report),
        }
    }

    fn toast(&mut self, text: String, can_undo: bool) {
        self.notice = Some(text.clone());
        self.effects.push(Effect::Toast { text, can_undo });
    }

    fn ticket(&mut self) -> Ticket {
        self.tickets += 1;
        Ticket(self.tickets)
    }

    /// The position at the cursor, which is the one on the board unless a retry or a set-up hides it.
    pub(crate) fn position(&self) -> &Position {
        self.state.history.position()
    }

    pub(crate) fn state(&self) -> &GameState {
        &self.state
    }

    pub(crate) fn replaced(&self) -> &[GameState] {
        &self.replaced
    }

    pub(crate) fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub(crate) fn editor(&self) -> Option<&Editor> {
        self.editor.as_ref()
    }

    /// The live analysis, if it is on and there is a position to analyse.
    pub(crate) fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref().filter(|_| self.is_analysing && self.open_review().is_none())
    }
}
