//! Joins the parts: feeds events to the model, carries out its effects, and has the window show the result.

mod desktop;
mod engines;
mod files;
mod socket;
mod speaker;

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use adw::prelude::*;
use gtk::{gio, glib};
use sower_client::{Engine, EngineCommand};
use sower_library::Library;
use sower_model::store::Reply;

use self::engines::Processes;
use self::files::Files;
use self::socket::Socket;
use crate::cli::Cli;
use crate::storage::{Autosave, Job, ProgressFile, Settings, SettingsFile, Store, spawn_lister, spawn_writer};
use crate::widgets::{Events, Window};
use crate::worker::Worker;
use sower_model::board::sounds::Track;
use sower_model::game::GameState;
use sower_model::progress::Change;
use sower_model::{Effect, Event, FriendEvent, Launch, Model, Session, link};

const FRAME: Duration = Duration::from_millis(16);

struct Runtime {
    model: Model,
    window: Window,
    engines: Processes,
    socket: Socket,
    events: Events,
    store: Worker<Job>,
    /// They tell of changes to the library for as long as they live.
    _monitors: Vec<gio::FileMonitor>,
    settings: Worker<Settings>,
    progress: Worker<Option<Change>>,
    speaker: Worker<Track>,
    launch: Instant,
}

pub(crate) fn launch(application: &adw::Application, cli: &Cli) {
    let (events, inbox) = Events::channel();
    let mut notices = Vec::new();
    let mut settings = SettingsFile::open(&desktop::config_folder(), &mut notices);
    let mut library = Library::new(desktop::data_folder());
    let (autosave, resumed) = Autosave::claim(&desktop::state_folder(), &mut library, &mut notices);
    let mut progress = ProgressFile::new(&desktop::data_folder());
    let (remembered, is_first_start) = (settings.get(), resumed.is_none());
    let fresh = || GameState::fresh(remembered.setup, remembered.players.clone(), &mut fastrand::Rng::new());
    let model = Model::new(Launch {
        session: resumed.unwrap_or_else(|| Session { current: fresh(), ..Session::default() }),
        names: remembered.players.names.clone(),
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

    desktop::follow_settings(&window.root.settings(), &events);
    if !notices.is_empty() {
        events.send(Event::Notice(notices.join("\n")));
    }
    if let Some(file) = &cli.file {
        events.send(opening(file));
    }

    let lister = spawn_lister(desktop::data_folder(), events.for_thread(|all| Event::Store(Reply::Catalogue(all))));
    let monitors = desktop::watch(&library, &lister, &events);
    let store = Store::new(library, autosave, events.for_thread(Event::Store), move |look| drop(lister.send(look)));
    let settings_not_saved = |error| log::warn!("cannot save the settings: {error}");
    let progress_read = |(progress, answered)| Event::Progress(Box::new(progress), answered);
    let mut runtime = Runtime {
        engines: Processes::new(events.clone(), window.log()),
        socket: Socket::new(events.clone(), desktop::data_folder()),
        store: Worker::spawn(move |jobs| store.serve(jobs)),
        _monitors: monitors,
        settings: spawn_writer(move |latest| settings.remember(latest), settings_not_saved),
        progress: progress.spawn(events.for_thread(progress_read), events.for_thread(Event::Notice)),
        speaker: Worker::spawn(speaker::serve),
        launch: Instant::now(),
        model,
        window,
        events,
    };
    let application = application.clone();
    spawn(async move {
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
            log::debug!(target: "timing", "{:.1} ms", began.elapsed().as_secs_f64() * 1000.0);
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

/// The desktop gives a file as a path or as a URI.
fn opening(argument: &Path) -> Event {
    let text = argument.to_str().filter(|_| !argument.exists()).unwrap_or_default();
    let file = text.starts_with("file:").then(|| gio::File::for_uri(text).path()).flatten();
    match link::find(text).filter(|_| file.is_none()) {
        Some(link) => FriendEvent::Link(link.to_owned()).into(),
        None => Event::OpenFile(file.unwrap_or_else(|| argument.to_owned())),
    }
}

fn spawn(task: impl Future<Output = ()> + 'static) {
    glib::spawn_future_local(task);
}

impl Runtime {
    /// Breaks when the player quits.
    fn handle(&mut self, event: Event) -> ControlFlow<()> {
        log::trace!("{event:?}");
        self.model.set_now(self.launch.elapsed());
        // Whatever follows a Quit is still carried out, since it may be a save.
        let flows: Vec<_> = self.model.update(event).into_iter().map(|effect| self.carry_out(effect)).collect();
        flows.into_iter().try_for_each(|flow| flow)?;
        self.engines.keep(&self.model.roles());
        ControlFlow::Continue(())
    }

    fn carry_out(&mut self, effect: Effect) -> ControlFlow<()> {
        let files = || Files { window: self.window.front(), events: self.events.clone() };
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
            Effect::Autosave => self.store.send(Job::Autosave(Box::new(self.model.games().session()))),
            Effect::Store(request) => self.store.send(Job::Request(request)),
            Effect::Socket(order) => self.socket.obey(order),
            Effect::Toast { text, can_undo } => self.window.toast.say(&text, can_undo),
            Effect::DismissToast => self.window.toast.dismiss(),
            Effect::KeepProgress(change) => self.progress.send(change),
            Effect::Sound(track) => self.speaker.send(track),
            Effect::Celebrate => self.window.confetti.throw(),
            Effect::ChooseFile => spawn(files().choose_to_open()),
            Effect::ChooseTarget(target) => spawn(files().choose_target(target)),
            Effect::AskAboutFile(question) => files().ask(&question),
            Effect::Show(dialog) => self.window.open(dialog, &self.model),
            Effect::Refuse { heading, cause } => crate::widgets::refuse(&self.window.front(), &heading, &cause),
            Effect::Copy(text) => self.window.root.clipboard().set_text(&text),
            Effect::Paste => spawn(files().paste(self.model.position().rules())),
            Effect::FocusBoard => self.window.wants_board_focus = true,
            Effect::FocusComment => self.window.wants_comment_focus = true,
            Effect::Quit => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    fn remember_settings(&self) {
        let ((setup, players), preferences) = (self.model.games().next_game(), self.model.preferences().clone());
        let engines = self.model.engines().added().to_vec();
        self.settings.send(Settings { window: self.window.size(), preferences, engines, setup, players });
    }
}
