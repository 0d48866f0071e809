//! The engine processes, with their replies turned into events.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use gtk::glib;
use sower_client::{Engine, EngineCommand, RequestId};
use sower_model::words::labels;
use sower_protocol::Request;

use crate::widgets::{Events, Log};
use sower_live::EngineChoice;
use sower_model::{EngineNews, Event, Role, Ticket};

/// The log takes its lines in batches, so that an engine that floods can't starve the window.
const LOG_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Processes {
    /// `None` for one that could not be found.
    running: HashMap<Role, Option<Running>>,
    events: Events,
    log: Log,
}

struct Running {
    engine: Engine,
    /// The latest request, under the client's name for it and the model's.
    asked: Rc<Cell<Option<(RequestId, Ticket)>>>,
    listener: glib::JoinHandle<()>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.listener.abort();
    }
}

impl Processes {
    pub(super) fn new(events: Events, log: Log) -> Self {
        Self { running: HashMap::new(), events, log }
    }

    /// Starts those of `roles` that aren't running, and ends all others.
    pub(super) fn keep(&mut self, roles: &[Role]) {
        self.running.retain(|role, _| roles.contains(role));
        for role in roles {
            self.get(role);
        }
    }

    pub(super) fn ask(&mut self, role: &Role, ticket: Ticket, request: Request, is_new_game: bool) {
        if let Some(running) = self.get(role) {
            if is_new_game {
                running.engine.new_game();
            }
            running.asked.set(Some((running.engine.search(request), ticket)));
        }
    }

    /// Does nothing to an engine that isn't running.
    pub(super) fn tell(&self, role: &Role, order: fn(&Engine)) {
        if let Some(Some(running)) = self.running.get(role) {
            order(&running.engine);
        }
    }

    fn get(&mut self, role: &Role) -> Option<&mut Running> {
        self.running.entry(role.clone()).or_insert_with(|| start(role, &self.events, &self.log)).as_mut()
    }
}

fn start(role: &Role, events: &Events, log: &Log) -> Option<Running> {
    let command = match role {
        Role::Player(EngineChoice::Outside(line)) => EngineCommand::parse(line),
        Role::Player(EngineChoice::Own) | Role::Analyst => EngineCommand::ours(),
    };
    let command = command
        .inspect_err(|error| events.send(Event::Engine(role.clone(), EngineNews::Unusable(error.to_string()))))
        .ok()?;
    let speaker = if *role == Role::Analyst { labels::analysis() } else { command.short_name() };
    let engine = Engine::start(command);

    let (lines, log) = (engine.log(), log.clone());
    glib::spawn_future_local(async move {
        while let Ok(first) = lines.recv().await {
            let waiting = (0..lines.len()).map_while(|_| lines.try_recv().ok());
            log.append(&speaker, std::iter::once(first).chain(waiting));
            glib::timeout_future(LOG_INTERVAL).await;
        }
    });

    let asked = Rc::<Cell<_>>::default();
    let (news, role, events, latest) = (engine.events(), role.clone(), events.clone(), Rc::clone(&asked));
    let listener = glib::spawn_future_local(async move {
        while let Ok(news) = news.recv().await {
            if let Some(report) = report(news, latest.get()) {
                events.send(Event::Engine(role.clone(), report));
            }
        }
    });
    Some(Running { engine, asked, listener })
}

fn report(news: sower_client::Event, asked: Option<(RequestId, Ticket)>) -> Option<EngineNews> {
    let ticket = |request| asked.filter(|&(latest, _)| latest == request).map(|(_, ticket)| ticket);
    Some(match news {
        sower_client::Event::Ready(identity) => EngineNews::Ready(identity),
        sower_client::Event::Progress { request, lines } => EngineNews::Progress(ticket(request)?, lines),
        sower_client::Event::Answered { request, answer } => EngineNews::Answered(ticket(request)?, answer),
        sower_client::Event::Failed { request, failure } => {
            EngineNews::Failed(request.and_then(ticket), failure.to_string())
        }
    })
}
