use std::io;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvError, after, at, never, select_biased};
use sower_protocol::{Answer, Command, Dialect, Request, set_option};
use sower_text::{OneLine, tr};

use crate::conversation::{Conversation, News};
use crate::journal::Journal;
use crate::process::{Output, Process};
use crate::timer::HostTimer;
use crate::{Deadlines, EngineCommand, Event, Failure, Fault, LogLine, RequestId};

/// The least time between two [`Event::Progress`].
const PROGRESS_INTERVAL: Duration = Duration::from_millis(20);
/// Progress is held back while this many events are unread.
const MAX_UNREAD_EVENTS: usize = 32;

/// What the handle asks of its supervisor.
#[derive(Debug)]
pub(crate) enum Instruction {
    Search(RequestId, Box<Request>),
    MoveNow,
    Cancel,
    NewGame,
    Restart,
}

/// The request that the caller is waiting on. It outlasts a restart.
#[derive(Debug)]
struct OpenRequest {
    id: RequestId,
    request: Box<Request>,
    is_begun: bool,
    is_hurried: bool,
}

/// Owns the process, on a thread that lasts as long as the handle, and sleeps until an instruction, a line or a
/// deadline.
#[derive(Debug)]
pub(crate) struct Supervisor {
    command: EngineCommand,
    deadlines: Deadlines,
    events: async_channel::Sender<Event>,
    log: async_channel::Sender<LogLine>,
    timer: HostTimer,
    running: Option<(Process, Conversation)>,
    open: Option<OpenRequest>,
    /// Every option asked for so far, which a new process must be told again.
    options: Vec<(String, String)>,
    dialect: Dialect,
    is_new_game: bool,
    has_unsent_progress: bool,
    next_progress: Instant,
}

impl Supervisor {
    pub(crate) fn new(
        command: EngineCommand,
        deadlines: Deadlines,
        events: async_channel::Sender<Event>,
        log: async_channel::Sender<LogLine>,
    ) -> Self {
        Self {
            command,
            deadlines,
            events,
            log,
            timer: HostTimer::start(),
            running: None,
            open: None,
            options: Vec::new(),
            dialect: Dialect::Uci,
            is_new_game: false,
            has_unsent_progress: false,
            next_progress: Instant::now(),
        }
    }

    /// Runs until the handle is dropped.
    pub(crate) fn run(mut self, instructions: &Receiver<Instruction>) {
        self.launch();
        loop {
            self.advance();
            let output = self.running.as_ref().map_or_else(never, |(process, _)| process.output.clone());
            let alarm = self.running.as_ref().and_then(|(_, conversation)| conversation.next_alarm());
            let wait = alarm.map(|when| when.saturating_duration_since(self.timer.now()).min(HostTimer::TICK));
            let progress = self.has_unsent_progress.then_some(self.next_progress);
            // Lines come before the alarm, so that our own lateness is never held against the engine.
            select_biased! {
                recv(instructions) -> instruction => match instruction {
                    Ok(instruction) => self.obey(instruction),
                    Err(RecvError) => break,
                },
                recv(progress.map_or_else(never, at)) -> _ => self.send_progress(),
                recv(output) -> line => self.receive(line),
                recv(wait.map_or_else(never, after)) -> _ => self.converse(|_, conversation, now| conversation.wake(now)),
            }
        }
        if let Some((mut process, mut conversation)) = self.running {
            conversation.abandon(self.timer.now());
            process.send(&[conversation.take_outbox(), vec![Command::Quit.to_string()]].concat());
            process.wait(self.deadlines.stop);
        }
    }

    fn obey(&mut self, instruction: Instruction) {
        match instruction {
            Instruction::Search(id, request) => {
                self.obey(Instruction::Cancel);
                if request.game().position().is_over() {
                    let failure = Failure::new(self.command.short_name(), Fault::GameOver);
                    return self.emit(Event::Failed { request: Some(id), failure });
                }
                for (name, value) in request.options() {
                    set_option(&mut self.options, &name, &value);
                }
                self.open = Some(OpenRequest { id, request, is_begun: false, is_hurried: false });
            }
            Instruction::MoveNow => self.open.iter_mut().for_each(|open| open.is_hurried = true),
            Instruction::Cancel => {
                self.open = None;
                self.running.iter_mut().for_each(|(_, conversation)| conversation.abandon(self.timer.now()));
            }
            Instruction::NewGame => self.is_new_game = true,
            Instruction::Restart => {
                // An edited script may speak the other dialect.
                self.dialect = Dialect::Uci;
                self.launch();
            }
        }
    }

    /// Moves the open request on as far as the process allows, and sends what there is to send.
    fn advance(&mut self) {
        if self.open.is_some() && self.running.is_none() {
            self.launch();
        }
        let Some((process, conversation)) = &mut self.running else { return };
        if let Some(open) = &mut self.open {
            let now = self.timer.now();
            if conversation.is_idle() {
                conversation.begin(&open.request, &self.options, std::mem::take(&mut self.is_new_game), now);
                open.is_begun = true;
            }
            if open.is_begun && open.is_hurried {
                conversation.hurry(now);
            }
        }
        process.send(&conversation.take_outbox());
    }

    fn launch(&mut self) {
        self.running = None;
        self.open.iter_mut().for_each(|open| open.is_begun = false);
        let name = self.command.short_name();
        match Process::spawn(&self.command, Journal::new(&name, self.log.clone()), self.timer.clone()) {
            Ok(process) => {
                let conversation = Conversation::new(name, self.dialect, self.deadlines, self.timer.now());
                self.running = Some((process, conversation));
            }
            Err(error) => self.fail(Fault::CannotStart(explain(&self.command, &error))),
        }
    }

    fn receive(&mut self, output: Result<Output, RecvError>) {
        let patience = self.deadlines.stop;
        self.converse(|process, conversation, now| {
            let Ok((line, when)) = output else { return Err(Fault::Exited(process.wait(patience))) };
            // A line that came after a deadline must not put that deadline off.
            let late_news = conversation.wake(when)?;
            let line = process.accept(line)?;
            if late_news.is_some() { Ok(late_news) } else { conversation.receive(&line, when, now) }
        });
    }

    fn converse(&mut self, step: impl FnOnce(&mut Process, &mut Conversation, Instant) -> Result<Option<News>, Fault>) {
        let Some((process, conversation)) = &mut self.running else { return };
        match step(process, conversation, self.timer.now()) {
            Ok(None) => {}
            Ok(Some(News::Ready)) => {
                let identity = conversation.identity().clone();
                self.dialect = identity.dialect;
                self.emit(Event::Ready(identity));
            }
            Ok(Some(News::Progress)) => self.has_unsent_progress = true,
            Ok(Some(News::Answer(answer))) => self.answer(answer),
            Ok(Some(News::IgnoresStop(answer))) => {
                self.running = None;
                if let Some(answer) = answer {
                    self.answer(answer);
                }
            }
            Err(fault) => self.fail(fault),
        }
    }

    fn send_progress(&mut self) {
        self.next_progress = Instant::now() + PROGRESS_INTERVAL;
        if self.events.len() >= MAX_UNREAD_EVENTS {
            return;
        }
        self.has_unsent_progress = false;
        if let (Some(open), Some((_, conversation))) = (&self.open, &self.running)
            && !conversation.lines().is_empty()
        {
            self.emit(Event::Progress { request: open.id, lines: conversation.lines().to_vec() });
        }
    }

    fn answer(&mut self, answer: Answer) {
        if let Some(open) = self.open.take() {
            self.emit(Event::Answered { request: open.id, answer });
        }
    }

    fn fail(&mut self, fault: Fault) {
        let failure = match self.running.take() {
            Some((mut process, conversation)) => {
                let (engine, begun) = (conversation.identity(), self.open.as_ref().filter(|open| open.is_begun));
                let missing_options =
                    begun.and_then(|open| engine.missing_options(open.request.game().start())).map(Into::into);
                Failure { missing_options, ..process.fail(&engine.name, fault) }
            }
            None => Failure::new(self.command.short_name(), fault),
        };
        log::debug!("{failure}");
        let request = self.open.take().map(|open| open.id);
        self.emit(Event::Failed { request, failure });
    }

    fn emit(&self, event: Event) {
        // The channel has no bound, so this fails only when nobody is left to listen.
        self.events.try_send(event).ok();
    }
}

/// Why a program could not be started, with the usual remedy.
fn explain(command: &EngineCommand, error: &io::Error) -> String {
    let program = command.program();
    let name = OneLine(&program.to_string_lossy()).to_string();
    let is_bare_name = program.components().count() == 1;
    match error.kind() {
        io::ErrorKind::NotFound if is_bare_name && program.is_file() => {
            tr!("{name} is not on PATH; write ./{name}", name)
        }
        io::ErrorKind::NotFound if is_bare_name => tr!("there is no program called {name} on PATH", name),
        io::ErrorKind::NotFound if program.is_file() => {
            tr!("the first line of {name} names a missing interpreter", name)
        }
        io::ErrorKind::NotFound => tr!("there is no file {name}", name),
        io::ErrorKind::PermissionDenied => {
            tr!("{name} is not executable; make it so, or put its interpreter first, as in 'python3 bot.py'", name)
        }
        _ => format!("{name}: {error}"),
    }
}
