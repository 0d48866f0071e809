//! The engines, each in a worker of its own. A search that lacks its data never holds up the game.

use std::collections::HashMap;
use std::time::Duration;

use sower_client::{Conversation, Deadlines, Fault, News};
use sower_live::TOP_NUMBERED_IQ;
use sower_model::words::labels;
use sower_model::{EngineNews, Event, Role, Ticket};
use sower_protocol::{Dialect, Level, Reply, Request, set_option};
use sower_record::Player;
use web_time::Instant;

use crate::messages::Order;

/// The strongest level that needs no data.
const STAND_IN: Level = Level::Iq(TOP_NUMBERED_IQ);
/// In MB. A phone's browser closes a tab that takes much more.
const TABLE_CACHE: &str = "64";
/// How long a search that lacked its data waits before it is tried again.
const RETRY: Duration = Duration::from_secs(5);
/// A worker is never given up for being slow, since its download may be, and a tab may be frozen for any time.
const FOR_EVER: Duration = Duration::from_secs(1 << 30);
/// A search whose time is up by so much is waiting for its data.
const OVERRUN: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Engines {
    running: HashMap<Role, Worker>,
    ended: Vec<u32>,
    started: u32,
}

struct Worker {
    number: u32,
    conversation: Conversation,
    options: Vec<(String, String)>,
    open: Option<Open>,
    is_new_game: bool,
}

/// The request that the model is waiting on.
struct Open {
    ticket: Ticket,
    request: Request,
    begun: Option<Instant>,
    is_hurried: bool,
    /// It has been refused for want of its data, and is not begun again before this time.
    retry: Option<Instant>,
}

impl Engines {
    fn get(&mut self, role: &Role) -> &mut Worker {
        self.running.entry(role.clone()).or_insert_with(|| {
            self.started += 1;
            let deadlines = Deadlines { reply: FOR_EVER, overrun: FOR_EVER, untimed: FOR_EVER, stop: FOR_EVER };
            let conversation = Conversation::new(Player::SOWER.to_owned(), Dialect::Uci, deadlines, Instant::now());
            let options = vec![("tablecache".to_owned(), TABLE_CACHE.to_owned())];
            Worker { number: self.started, conversation, options, open: None, is_new_game: false }
        })
    }

    /// Starts those of `roles` that aren't running, and ends all others.
    pub(crate) fn keep(&mut self, roles: &[Role]) {
        self.ended.extend(self.running.extract_if(|role, _| !roles.contains(role)).map(|(_, worker)| worker.number));
        for role in roles {
            self.get(role);
        }
    }

    pub(crate) fn ask(&mut self, role: &Role, ticket: Ticket, request: Request, is_new_game: bool) {
        let worker = self.get(role);
        worker.cancel();
        worker.is_new_game |= is_new_game;
        worker.open = Some(Open { ticket, request, begun: None, is_hurried: false, retry: None });
    }

    pub(crate) fn cancel(&mut self, role: &Role) {
        self.running.get_mut(role).into_iter().for_each(Worker::cancel);
    }

    pub(crate) fn move_now(&mut self, role: &Role) {
        self.running
            .get_mut(role)
            .into_iter()
            .flat_map(|worker| &mut worker.open)
            .for_each(|open| open.is_hurried = true);
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.running.values().any(|worker| worker.open.is_some())
    }

    pub(crate) fn lacks_data(&self) -> bool {
        self.running.values().flat_map(|worker| &worker.open).any(|open| open.retry.is_some())
    }

    pub(crate) fn retry(&mut self) {
        let waiting = self.running.values_mut().flat_map(|worker| &mut worker.open).flat_map(|open| &mut open.retry);
        waiting.for_each(|retry| *retry = Instant::now());
    }

    /// Moves each request on as far as its worker allows.
    pub(crate) fn take_orders(&mut self) -> Vec<Order> {
        let said = self.running.values_mut().map(|worker| (worker.number, worker.advance()));
        let said = said.filter(|(_, lines)| !lines.is_empty()).map(|(number, lines)| Order::Say(number, lines));
        self.ended.drain(..).map(Order::EndEngine).chain(said).collect()
    }

    /// With no `lines`, the worker has ended.
    pub(crate) fn hear(&mut self, number: u32, lines: Option<&[String]>) -> Vec<Event> {
        let Some((role, worker)) = self.running.iter_mut().find(|(_, worker)| worker.number == number) else {
            return Vec::new();
        };
        let (role, mut events) = (role.clone(), Vec::new());
        let hear = |lines: &[String]| lines.iter().try_for_each(|line| worker.hear(&role, line, &mut events));
        let heard = lines.map_or(Err(Fault::Exited(None)), hear);
        if heard.is_err() {
            let ticket = self.running.remove(&role).and_then(|worker| worker.open).map(|open| open.ticket);
            let message = labels::engine_has_stopped();
            // One that ends while it is idle could not be loaded, and would be started again for ever.
            let news =
                if ticket.is_some() { EngineNews::Failed(ticket, message) } else { EngineNews::Unusable(message) };
            self.ended.push(number);
            events.push(Event::Engine(role, news));
        }
        events
    }
}

impl Worker {
    fn cancel(&mut self) {
        self.open = None;
        self.conversation.abandon(Instant::now());
    }

    fn advance(&mut self) -> Vec<String> {
        let now = Instant::now();
        if let Some(open) = &mut self.open {
            if self.conversation.is_idle() && open.retry.is_none_or(|retry| retry <= now) {
                open.request.options().for_each(|(name, value)| set_option(&mut self.options, &name, &value));
                self.conversation.begin(&open.request, &self.options, std::mem::take(&mut self.is_new_game), now);
                open.begun = Some(now);
            }
            let movetime = open.request.limits_for(self.conversation.identity()).movetime;
            let is_late = |begun| {
                self.conversation.lines().is_empty() && movetime.is_some_and(|time| now > begun + time + OVERRUN)
            };
            if open.begun.is_some_and(|begun| open.is_hurried || is_late(begun)) {
                self.conversation.hurry(now);
            }
        }
        self.conversation.take_outbox()
    }

    fn hear(&mut self, role: &Role, line: &str, events: &mut Vec<Event>) -> Result<(), Fault> {
        let now = Instant::now();
        let is_refusal = matches!(Reply::parse(line), Ok(Some(Reply::BestMove(None))));
        if let Some(open) = self.open.as_mut().filter(|open| is_refusal && open.begun.is_some()) {
            self.conversation.abandon(now);
            open.begun = None;
            if *role == Role::Analyst {
                open.retry = Some(now + RETRY);
            } else {
                open.request = Request::play(open.request.game().clone(), STAND_IN);
                events.push(Event::Notice(labels::stand_in_plays(STAND_IN)));
            }
        }
        let news = match self.conversation.receive(line, now, now)? {
            Some(News::Ready) => Some(EngineNews::Ready(self.conversation.identity().clone())),
            Some(News::Progress) => self.open.as_mut().map(|open| {
                open.retry = None;
                // Only the latest matters.
                events.pop_if(|last| matches!(last, Event::Engine(_, EngineNews::Progress(..))));
                EngineNews::Progress(open.ticket, self.conversation.lines().to_vec())
            }),
            Some(News::Answer(answer)) => self.open.take().map(|open| EngineNews::Answered(open.ticket, answer)),
            Some(News::IgnoresStop(_)) | None => None,
        };
        events.extend(news.map(|news| Event::Engine(role.clone(), news)));
        Ok(())
    }
}
