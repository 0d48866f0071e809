use std::thread::{self, JoinHandle};

use crate::supervisor::{Instruction, Supervisor};
use crate::{Deadlines, EngineCommand, Event, Failure, LogLine, RequestId};
use sower_protocol::{Answer, Identity, Request};

/// The lines that the log holds for a slow reader before it drops the oldest.
const LOG_LINES: usize = 1000;

/// An engine, run as a child process. It serves one request at a time.
///
/// Only [`Self::ask`], [`Self::wait_until_ready`] and [`Self::close`] block. Dropping it sends `quit`, and kills a
/// process that stays.
#[derive(Debug)]
pub struct Engine {
    instructions: crossbeam_channel::Sender<Instruction>,
    events: async_channel::Receiver<Event>,
    log: async_channel::Receiver<LogLine>,
    requests: u64,
    supervisor: JoinHandle<()>,
}

impl Engine {
    /// Starts the process. How that went is the first event, and requests may be made before it.
    pub fn start(command: EngineCommand) -> Self {
        Self::start_with(command, Deadlines::default())
    }

    pub fn start_with(command: EngineCommand, deadlines: Deadlines) -> Self {
        let (instructions, inbox) = crossbeam_channel::unbounded();
        let (events_in, events) = async_channel::unbounded();
        let (log_in, log) = async_channel::bounded(LOG_LINES);
        let supervisor = thread::spawn(move || Supervisor::new(command, deadlines, events_in, log_in).run(&inbox));
        Self { instructions, events, log, requests: 0, supervisor }
    }

    /// Each event goes to one reader, so read them either here or through the blocking calls.
    pub fn events(&self) -> async_channel::Receiver<Event> {
        self.events.clone()
    }

    /// The lines sent and received, and standard error. Nobody has to read it.
    pub fn log(&self) -> async_channel::Receiver<LogLine> {
        self.log.clone()
    }

    /// Replaces the open request, if any. It ends in one `Answered` or `Failed`, unless it is replaced or cancelled.
    pub fn search(&mut self, request: Request) -> RequestId {
        self.requests += 1;
        let id = RequestId(self.requests);
        self.instruct(Instruction::Search(id, Box::new(request)));
        id
    }

    /// Asks for the open request's answer at once. An engine that ignores `stop` is taken at its last reported line
    /// or, if it reports none, given its usual time.
    pub fn move_now(&self) {
        self.instruct(Instruction::MoveNow);
    }

    /// Gives up the open request, if any.
    pub fn cancel(&self) {
        self.instruct(Instruction::Cancel);
    }

    /// Says that the next request is from another game.
    pub fn new_game(&self) {
        self.instruct(Instruction::NewGame);
    }

    /// Replaces the process, and asks the new one the open request, if any.
    pub fn restart(&self) {
        self.instruct(Instruction::Restart);
    }

    /// Blocks until the handshake is over. Call it once, straight after starting.
    pub fn wait_until_ready(&self) -> Result<Identity, Failure> {
        loop {
            match self.next_event() {
                Event::Ready(identity) => return Ok(identity),
                Event::Failed { failure, .. } => return Err(failure),
                Event::Progress { .. } | Event::Answered { .. } => {}
            }
        }
    }

    /// Makes a request, and blocks until it ends.
    pub fn ask(&mut self, request: Request) -> Result<Answer, Failure> {
        let id = self.search(request);
        loop {
            match self.next_event() {
                Event::Answered { request, answer } if request == id => return Ok(answer),
                Event::Failed { request, failure } if request == Some(id) => return Err(failure),
                _ => {}
            }
        }
    }

    /// As dropping it, but blocks until the process has gone, so that it may finish its own work first.
    pub fn close(self) {
        drop(self.instructions);
        self.supervisor.join().ok();
    }

    fn next_event(&self) -> Event {
        self.events.recv_blocking().expect("the supervisor outlives its handle")
    }

    fn instruct(&self, instruction: Instruction) {
        self.instructions.send(instruction).expect("the supervisor outlives its handle");
    }
}
