//! Joins the parts: feeds events to the model, carries out its effects, and has the window show the result.

mod engines;
mod files;

use std::time::{Duration, Instant};

use adw::prelude::*;
use gtk::glib;
use sower_client::Engine;

use self::engines::Engines;
use crate::cli::Cli;
use crate::model::table::Table;
use crate::model::{Effect, Event, Model};
use crate::storage::{Autosave, Settings, SettingsFile};
use crate::widgets::{Events, Window};

const FRAME: Duration = Duration::from_millis(16);

struct Runtime {
    model: Model,
    window: Window,
    engines: Engines,
    events: Events,
    autosave: Autosave,
    settings: SettingsFile,
    /// A disk that is full stays full, and the player need hear of it only once.
    is_saving_broken: bool,
}

pub(crate) fn launch(application: &adw::Application, cli: &Cli) {
    let (events, inbox) = Events::channel();
    let mut notices = Vec::new();
    let settings = SettingsFile::open(&glib::user_config_dir().join("sower"), &mut notices);
    let (autosave, resumed) = Autosave::claim(&glib::user_state_dir().join("sower"), &mut notices);
    let remembered = settings.get();
    let (table, shelf) = resumed.unwrap_or_else(|| {
        (Table::fresh(remembered.terms, remembered.players.clone(), &mut fastrand::Rng::new()), Vec::new())
    });
    let model = Model::new(table, shelf, remembered.preferences.clone(), cli.engine.clone(), fastrand::u64(..));
    let window = Window::new(application, &model, &events, remembered.window);

    let display = window.root().settings();
    events.send(Event::Motion(display.is_gtk_enable_animations()));
    display.connect_gtk_enable_animations_notify({
        let events = events.clone();
        move |display| events.send(Event::Motion(display.is_gtk_enable_animations()))
    });
    if !notices.is_empty() {
        events.send(Event::Notice(notices.join("\n")));
    }
    if let Some(path) = &cli.file {
        events.send(Event::OpenFile(path.clone()));
    }

    let engines = Engines::new(events.clone(), window.log());
    let mut runtime = Runtime { model, window, engines, events, autosave, settings, is_saving_broken: false };
    glib::spawn_future_local(async move {
        while let Ok(first) = inbox.recv().await {
            let began = Instant::now();
            for event in std::iter::once(first).chain(std::iter::from_fn(|| inbox.try_recv().ok())) {
                runtime.handle(event);
            }
            runtime.show();
            // Drawing has a lower priority than this loop, and the review of a long game would leave it no time.
            if began.elapsed() > FRAME {
                glib::timeout_future(FRAME).await;
            }
        }
    });
}

impl Runtime {
    fn handle(&mut self, event: Event) {
        log::trace!("{event:?}");
        for effect in self.model.update(event) {
            self.carry_out(effect);
        }
        self.engines.keep(&self.model.roles());
    }

    fn show(&mut self) {
        self.remember_settings();
        self.events.muted(|| self.window.show(&self.model));
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Ask { role, ticket, request, is_new_game } => {
                self.engines.ask(&role, ticket, *request, is_new_game);
            }
            Effect::MoveNow(role) => self.engines.tell(&role, Engine::move_now),
            Effect::Cancel(role) => self.engines.tell(&role, Engine::cancel),
            Effect::RestartEngines => self.engines.keep(&[]),
            Effect::Wait(ticket, time) => {
                let events = self.events.clone();
                glib::timeout_add_local_once(time, move || events.send(Event::Elapsed(ticket)));
            }
            Effect::Autosave => {
                let saved = self.autosave.save(self.model.table(), self.model.shelf());
                let was_broken = std::mem::replace(&mut self.is_saving_broken, saved.is_err());
                if let (Err(error), false) = (saved, was_broken) {
                    self.events.send(Event::Notice(format!("The game is not being saved: {error}")));
                }
            }
            Effect::Toast { text, can_undo } => self.window.toast().say(&text, can_undo),
            Effect::DismissToast => self.window.toast().dismiss(),
            Effect::ChooseFile => files::choose_to_open(self.window.root(), &self.events),
            Effect::Write(record) => files::choose_to_save(self.window.root(), *record, &self.events),
            Effect::Show(dialog) => self.window.open(dialog, &self.model),
            Effect::Read(path) => files::open(path, self.window.root(), &self.events),
            Effect::Refuse { heading, cause } => crate::widgets::refuse(self.window.root(), heading, &cause),
            Effect::Copy(text) => self.window.root().clipboard().set_text(&text),
            Effect::Paste => files::paste(self.window.root(), &self.events),
            Effect::FocusBoard => self.window.focus_board(),
            Effect::Quit => {
                self.remember_settings();
                if let Some(application) = self.window.root().application() {
                    application.quit();
                }
            }
        }
    }

    fn remember_settings(&mut self) {
        let (table, preferences) = (self.model.table(), self.model.preferences().clone());
        let now =
            Settings { window: self.window.size(), preferences, terms: table.terms, players: table.players.clone() };
        if let Err(error) = self.settings.remember(now) {
            log::warn!("cannot save the settings: {error}");
        }
    }
}
