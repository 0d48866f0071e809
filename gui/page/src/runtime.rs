//! Feeds events to the model, and turns its effects into orders for the script.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use sower_catalogue::{Change, GameName};
use sower_coach::puzzles;
use sower_model::board::sounds::Sound;
use sower_model::game::GameState;
use sower_model::preferences::Preferences;
use sower_model::progress::Progress;
use sower_model::store::{Reply, Request};
use sower_model::stored::StoredSession;
use sower_model::{
    Browse, Effect, Event, FriendEvent, Launch, Model, Session, SocketNews, SocketOrder, Ticket, link, words,
};
use web_time::Instant;

use crate::engines::Engines;
use crate::files;
use crate::messages::{File, Input, Order};
use crate::store::Store;
use crate::stored::Settings;
use crate::view::{BOARD, Dialog, Download, Ui};

/// How often a busy engine's time is looked at.
const TICK: Duration = Duration::from_millis(500);
const NOTICE_TIME: Duration = Duration::from_secs(8);

enum Timer {
    Model(Ticket),
    Engines,
    Notice,
    Puzzles,
}

pub(crate) struct Runtime {
    pub model: Model,
    pub store: Store,
    pub engines: Engines,
    pub ui: Ui,
    settings: Settings,
    /// The first is being handled. One event's effects are all carried out before the next event.
    events: VecDeque<Event>,
    /// The model is hearing what another tab has done, and must not put its own session in place of that tab's.
    is_following: bool,
    orders: Vec<Order>,
    timers: HashMap<u32, Timer>,
    last_timer: u32,
    /// The script's number for the latest WebSocket, and the model's.
    socket: Option<(u32, Ticket)>,
    launch: Instant,
}

impl Runtime {
    pub(crate) fn new(files: Vec<File>, seed: u64, address: &str) -> Self {
        let (mut store, mut is_damaged) = (Store::new(files), false);
        let session = store.load(|stored: StoredSession| Session::try_from(stored).ok(), &mut is_damaged);
        let settings = store.load::<Settings, _>(Some, &mut is_damaged);
        let progress = store.load::<Progress, _>(Some, &mut is_damaged).unwrap_or_default();
        let mut dice = fastrand::Rng::with_seed(seed);
        let (setup, players) = Default::default();
        let fresh = Session { current: GameState::fresh(setup, players, &mut dice), ..Session::default() };
        let model = Model::new(Launch {
            is_first_start: session.is_none(),
            session: session.unwrap_or(fresh),
            names: settings.as_ref().map(|settings| settings.names.clone()).unwrap_or_default(),
            preferences: Preferences {
                h_is_hint: true,
                address: link::address_of(address).unwrap_or_default(),
                ..settings.as_ref().map(Settings::preferences).unwrap_or_default()
            },
            progress,
            engines: Vec::new(),
            engine: None,
            engine_namer: |line| Ok(line.to_owned()),
            seed: dice.u64(..),
        });
        let warning = if is_damaged { words::labels::saved_data_is_damaged() } else { String::new() };
        let (settings, ui) = (Settings::of(&model), Ui { warning, ..Ui::default() });
        let (engines, events, is_following, orders, timers, last_timer, socket) = Default::default();
        Self {
            model,
            store,
            engines,
            ui,
            settings,
            events,
            is_following,
            orders,
            timers,
            last_timer,
            socket,
            launch: Instant::now(),
        }
    }

    pub(crate) fn hear(&mut self, input: Input) {
        match input {
            Input::Screen(screen) => {
                self.ui.screen = screen;
                self.send(Event::Motion(screen.allows_motion));
            }
            Input::Today(date, day) => self.model.set_today(date, day),
            Input::Elapsed(timer) => match self.timers.remove(&timer) {
                Some(Timer::Model(ticket)) => self.send(Event::Elapsed(ticket)),
                Some(Timer::Notice) => self.ui.notice = None,
                Some(Timer::Puzzles) => self.retry_downloads(),
                Some(Timer::Engines) | None => {}
            },
            Input::Lines(engine, lines) => self.hear_engine(engine, Some(&lines)),
            Input::EngineEnded(engine) => self.hear_engine(engine, None),
            Input::Link(text) => files::follow_link(self, &text),
            Input::ServerFound => self.ui.has_server = true,
            Input::SocketOpened(socket, key) => self.hear_socket(socket, SocketNews::Opened(key)),
            Input::SocketText(socket, text) => self.hear_socket(socket, SocketNews::Text(text)),
            Input::SocketClosed(socket) => self.hear_socket(socket, SocketNews::Closed(String::new())),
            Input::EarlierGame(text) => files::take_earlier_game(self, &text),
            Input::File(name, text, is_import) => files::open(self, &name, text.as_deref(), is_import),
            Input::Pasted(text) => files::paste(self, text.as_deref()),
            Input::Puzzles(Some(lines)) => {
                puzzles::provide(&lines);
                self.ui.puzzles = Download::Done;
            }
            Input::Puzzles(None) => {
                self.ui.puzzles = Download::Failed;
                self.wait(Timer::Puzzles, NOTICE_TIME);
            }
            Input::Stored(is_written) => self.store.end(is_written).into_iter().for_each(|event| self.send(event)),
            Input::Online => self.retry_downloads(),
            Input::NewVersion => self.ui.has_new_version = true,
        }
    }

    fn hear_engine(&mut self, engine: u32, lines: Option<&[String]>) {
        self.engines.hear(engine, lines).into_iter().for_each(|event| self.send(event));
    }

    fn hear_socket(&mut self, number: u32, news: SocketNews) {
        if let Some((_, ticket)) = self.socket.filter(|&(latest, _)| latest == number) {
            self.send(FriendEvent::Socket(ticket, news));
        }
    }

    fn order_socket(&mut self, order: SocketOrder) {
        match order {
            SocketOrder::Open(ticket, address) => {
                let (number, _) = *self.socket.insert((self.socket.map_or(0, |(number, _)| number + 1), ticket));
                if address == self.model.preferences().address {
                    self.order(Order::OpenSocket(number, sower_remote::socket_url(&address)));
                } else {
                    self.hear_socket(number, SocketNews::Closed(words::labels::other_server()));
                }
            }
            SocketOrder::Send(request) => self.order(Order::SendOnSocket(request.to_string())),
            SocketOrder::Close => self.order(Order::CloseSocket(())),
        }
    }

    pub(crate) fn close_dialog(&mut self) {
        if let Some(Dialog::MyGames) = self.ui.dialog.take() {
            self.send(Browse::Close);
        }
    }

    pub(crate) fn send(&mut self, event: impl Into<Event>) {
        self.events.push_back(event.into());
        if self.events.len() > 1 {
            return;
        }
        while let Some(event) = self.events.front().cloned() {
            self.model.set_now(self.launch.elapsed());
            for effect in self.model.update(event) {
                self.carry_out(effect);
            }
            self.events.pop_front();
        }
    }

    pub(crate) fn order(&mut self, order: Order) {
        self.orders.push(order);
    }

    pub(crate) fn take_orders(&mut self) -> Vec<Order> {
        let settings = Settings::of(&self.model);
        if std::mem::replace(&mut self.settings, settings) != self.settings {
            self.store.save(&self.settings);
            self.order(Order::Transact(()));
        }
        let mut roles = self.model.roles();
        roles.retain(|role| self.model.engines().fault(role).is_none());
        self.engines.keep(&roles);
        if self.engines.is_busy() && !self.timers.values().any(|timer| matches!(timer, Timer::Engines)) {
            self.wait(Timer::Engines, TICK);
        }
        self.orders.drain(..).chain(self.engines.take_orders()).collect()
    }

    pub(crate) fn transact(&mut self, news: Vec<File>, now: u64) -> Vec<File> {
        let (writes, heard) = self.store.begin(news, now);
        self.is_following = true;
        for event in heard {
            self.send(event);
        }
        self.is_following = false;
        writes
    }

    pub(crate) fn retry_downloads(&mut self) {
        self.engines.retry();
        if self.ui.puzzles == Download::Failed && matches!(self.ui.dialog, Some(Dialog::Learn(_))) {
            self.order(Order::FetchPuzzles(()));
        }
    }

    pub(crate) fn refuse(&mut self, heading: String, cause: &str) {
        self.ui.refusal = Some((heading, words::capitalised(cause)));
    }

    pub(crate) fn write_games(&mut self) {
        self.orders.extend([Order::Transact(()), Order::Persist(())]);
    }

    pub(crate) fn read(&mut self, name: Option<&GameName>) {
        let game = name.and_then(|name| self.store.read(name));
        self.send(Event::Store(game.map_or(Reply::NoSuchGame, |(kept, record)| Reply::Game(kept, Box::new(record)))));
    }

    fn wait(&mut self, timer: Timer, time: Duration) {
        self.last_timer += 1;
        self.timers.insert(self.last_timer, timer);
        self.order(Order::Wait(self.last_timer, time.as_secs_f64() * 1000.0));
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Ask { role, ticket, request, is_new_game } => {
                self.engines.ask(&role, ticket, *request, is_new_game);
            }
            Effect::MoveNow(role) => self.engines.move_now(&role),
            Effect::Cancel(role) => self.engines.cancel(&role),
            Effect::RestartEngines => self.engines.keep(&[]),
            Effect::Wait(ticket, time) => self.wait(Timer::Model(ticket), time),
            Effect::Autosave if self.is_following => {}
            Effect::Autosave => {
                self.store.save(&StoredSession::from(&self.model.games().session()));
                self.order(Order::Transact(()));
            }
            Effect::KeepProgress(change) => {
                self.store.change_progress(change);
                self.order(Order::Transact(()));
            }
            Effect::Store(request) => self.ask_store(request),
            Effect::Socket(order) => self.order_socket(order),
            Effect::Toast { text, can_undo } => {
                self.ui.notice = Some((text, can_undo));
                self.timers.retain(|_, timer| !matches!(timer, Timer::Notice));
                self.wait(Timer::Notice, NOTICE_TIME);
            }
            Effect::DismissToast => self.ui.notice = self.ui.notice.take().filter(|(_, can_undo)| !can_undo),
            Effect::Sound(track) => {
                self.order(Order::Sound(
                    track.iter().map(|&(time, sound)| (sound_name(sound), time.as_secs_f64())).collect(),
                ));
            }
            Effect::Celebrate => self.ui.celebrations += 1,
            Effect::Show(dialog) => {
                self.ui.dialog = Dialog::of(dialog, &self.model);
                self.ui.imported.clear();
                if dialog == sower_model::Dialog::PlayFriend && !self.ui.has_server {
                    self.order(Order::FindServer(()));
                }
                if matches!(self.ui.dialog, Some(Dialog::Learn(_))) && self.ui.puzzles != Download::Done {
                    self.order(Order::FetchPuzzles(()));
                }
            }
            Effect::Refuse { heading, cause } => self.refuse(heading, &cause),
            Effect::ChooseFile => self.order(Order::ChooseFile(false)),
            Effect::ChooseTarget(target) => files::save(self, target),
            Effect::Copy(text) => self.order(Order::Copy(text)),
            Effect::Paste => self.order(Order::Paste(())),
            Effect::FocusBoard => self.order(Order::Focus(BOARD)),
            Effect::FocusComment => self.order(Order::Focus("textarea")),
            Effect::AskAboutFile(_) | Effect::Quit => {}
        }
    }

    fn ask_store(&mut self, request: Request) {
        match request {
            Request::Write(Change::Keep(keep)) => {
                self.store.keep(keep);
                self.write_games();
            }
            Request::Read(name) => self.read(Some(&name)),
            Request::ReadPlayed(id) => self.read(self.store.name_of(id).as_ref()),
            Request::Find(id) => {
                let game = self.store.name_of(id).and_then(|name| self.store.read(&name));
                self.send(Event::Store(Reply::Found(id, game.map(|(kept, record)| (kept, Box::new(record))))));
            }
            Request::Check(asked) => {
                let other = self.store.read(asked.name()).filter(|(found, _)| found.latest() != asked.latest());
                if let Some((found, record)) = other {
                    self.send(Event::Store(Reply::Changed { asked, found, record: Box::new(record) }));
                }
            }
            Request::List => {
                let catalogue = self.store.list();
                self.send(catalogue);
            }
            Request::Shelve(names, to) => {
                self.store.shelve(names, to);
                self.order(Order::Transact(()));
            }
            Request::Export(names, target) => files::export(self, &names, target.path),
            // These are about a file that has a path, and none in a page has.
            Request::Write(Change::Relink(_)) | Request::Open { .. } | Request::Save(..) => {}
        }
    }
}

/// As its file in `gui/sounds` is named.
fn sound_name(sound: Sound) -> &'static str {
    match sound {
        Sound::Stone => "stone",
        Sound::Capture => "capture",
        Sound::Tuzdyk => "tuzdyk",
        Sound::FreeTurn => "free-turn",
        Sound::End => "end",
        Sound::Win => "win",
    }
}
