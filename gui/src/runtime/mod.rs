//! Joins the parts: feeds events to the model, carries out its effects, and has the window show the result.

mod desktop;
mod engines;
mod files;
mod speaker;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use adw::prelude::*;
use gtk::glib;
use sower_client::{Engine, EngineCommand};
use sower_model::words::labels;

use self::engines::Processes;
use self::speaker::Speaker;
use crate::cli::Cli;
use crate::storage::{Autosave, ProgressFile, ProgressKeeper, SavedGames, Settings, SettingsFile, Writer};
use crate::widgets::{Events, Window};
use sower_model::game::GameState;
use sower_model::{Effect, Event, Launch, Model};

const FRAME: Duration = Duration::from_millis(16);

struct Runtime {
    model: Model,
    window: Window,
    engines: Processes,
    events: Events,
    autosave: Writer<SavedGames>,
    settings: Writer<Settings>,
    progress: ProgressKeeper,
    speaker: Speaker,
    launch: Instant,
}

pub(crate) fn launch(application: &adw::Application, cli: &Cli) {
    let (events, inbox) = Events::channel();
    let mut notices = Vec::new();
    let mut settings = SettingsFile::open(&desktop::config_folder(), &mut notices);
    let (mut autosave, resumed) = Autosave::claim(&desktop::state_folder(), &mut notices);
    let mut progress = ProgressFile::new(&desktop::data_folder());
    let (remembered, is_first_start) = (settings.get(), resumed.is_none());
    let fresh = || GameState::fresh(remembered.setup, remembered.players.clone(), &mut fastrand::Rng::new());
    let (game, replaced) = resumed.map_or_else(|| (fresh(), Vec::new()), |saved| (saved.current, saved.replaced));
    let model = Model::new(Launch {
        game,
        replaced,
        is_first_start,
        preferences: remembered.preferences.clone(),
        progress: progress.update([], &mut notices).unwrap_or_default(),
        engines: remembered.engines.clone(),
        engine: cli.engine.clone(),
        engine_namer: |line| {
            EngineCommand::parse(line).map(|command| command.short_name()).map_err(|cause| cause.to_string())
        },
        seed: fastrand::u64(..),
    });
    let window = Window::new(application, &model, &events, remembered.window);

    desktop::follow_motion(&window.root().settings(), &events);
    if !notices.is_empty() {
        events.send(Event::Notice(notices.join("\n")));
    }
    if let Some(path) = &cli.file {
        events.send(Event::OpenFile(path.clone()));
    }

    let engines = Processes::new(events.clone(), window.log());
    let news = events.sender();
    let autosave = Writer::spawn(
        move |games| autosave.save(games),
        move |error| {
            drop(news.try_send(Event::Notice(labels::game_not_saved(error.to_string()))));
        },
    );
    let settings =
        Writer::spawn(move |latest| settings.remember(latest), |error| log::warn!("cannot save the settings: {error}"));
    let (stored, news) = (events.sender(), events.sender());
    let progress = ProgressKeeper::spawn(
        progress,
        move |progress, answered| drop(stored.try_send(Event::Progress(Box::new(progress), answered))),
        move |notice| drop(news.try_send(Event::Notice(notice))),
    );
    let mut runtime = Runtime {
        model,
        window,
        engines,
        events,
        autosave,
        settings,
        progress,
        speaker: Speaker::new(),
        launch: Instant::now(),
    };
    let application = application.clone();
    glib::spawn_future_local(async move {
        while let Ok(first) = inbox.recv().await {
            let began = Instant::now();
            runtime.model.set_today(files::today(), desktop::day());
            let mut waiting = std::iter::once(first).chain(std::iter::from_fn(|| inbox.try_recv().ok()));
            let flow = waiting.try_for_each(|event| runtime.handle(event));
            runtime.remember_settings();
            if flow.is_break() {
                break;
            }
            runtime.events.muted(|| runtime.window.show(&runtime.model));
            // Drawing has a lower priority than this loop, and the review of a long game would leave it no time.
            if began.elapsed() > FRAME {
                glib::timeout_future(FRAME).await;
            }
        }
        // This waits for the last saves.
        drop(runtime);
        application.quit();
    });
}

impl Runtime {
    /// Breaks when the player quits.
    fn handle(&mut self, event: Event) -> ControlFlow<()> {
        log::trace!("{event:?}");
        self.model.set_now(self.launch.elapsed());
        self.model.update(event).into_iter().try_for_each(|effect| self.carry_out(effect))?;
        self.engines.keep(&self.model.roles());
        ControlFlow::Continue(())
    }

    fn carry_out(&mut self, effect: Effect) -> ControlFlow<()> {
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
            Effect::Autosave => self.autosave.write(SavedGames {
                current: self.model.state().clone(),
                replaced: self.model.games().replaced().to_vec(),
            }),
            Effect::Toast { text, can_undo } => self.window.toast().say(&text, can_undo),
            Effect::DismissToast => self.window.toast().dismiss(),
            Effect::KeepProgress(change) => self.progress.request(change),
            Effect::Sound(track) => self.speaker.play(track),
            Effect::Celebrate => self.window.celebrate(),
            Effect::ChooseFile => files::choose_to_open(self.window.root(), &self.events),
            Effect::Write { record, path } => {
                files::save(*record, path, self.model.state().clone(), self.window.root(), &self.events);
            }
            Effect::Show(dialog) => self.window.open(dialog, &self.model),
            Effect::Read(path) => files::open(path, self.window.root(), &self.events),
            Effect::Refuse { heading, cause } => crate::widgets::refuse(self.window.root(), &heading, &cause),
            Effect::Copy(text) => self.window.root().clipboard().set_text(&text),
            Effect::Paste => files::paste(self.model.position().rules(), self.window.root(), &self.events),
            Effect::FocusBoard => self.window.focus_board(),
            Effect::FocusComment => self.window.focus_comment(),
            Effect::Quit => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    fn remember_settings(&self) {
        let ((setup, players), preferences) = (self.model.state().next_game(), self.model.preferences().clone());
        let engines = self.model.engines().added().to_vec();
        self.settings.write(Settings { window: self.window.size(), preferences, engines, setup, players });
    }
}
