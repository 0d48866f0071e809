//! The commands that wait their turn, and the rules for the few that overtake them: "Order" in `protocol.md`.

use std::collections::VecDeque;
use std::sync::Arc;

use sower_protocol::{Command, LineError};
use sower_search::Control;

use crate::Failure;

/// The most commands that may wait.
const CAPACITY: usize = 8192;
/// The most moves that they may list in all. A queue of the longest lines would otherwise take gigabytes.
const MOVE_CAPACITY: usize = 1 << 24;

pub struct QueuedCommand {
    /// Its line of the input, from 1.
    pub line: u64,
    /// A bad line waits too, so that its error keeps its place among the replies.
    pub command: Result<Command, BadLine>,
}

/// A line that is no command.
pub struct BadLine {
    pub(crate) cause: Failure,
    /// A refusal of either of these commands has more to it than the error.
    pub(crate) is_go: bool,
    pub(crate) is_position: bool,
}

impl QueuedCommand {
    /// A blank line or a comment is `None`.
    pub fn parse(line: u64, text: Result<String, LineError>) -> Option<Self> {
        let first_word = match &text {
            Ok(text) | Err(LineError::TooLong { start: text, .. } | LineError::NotUtf8 { lossy: text }) => {
                text.split_whitespace().next()
            }
            Err(LineError::Io(_)) => None,
        };
        let is_meant = |name| first_word.is_some_and(|word| word.eq_ignore_ascii_case(name));
        let (is_go, is_position) = (is_meant("go"), is_meant("position"));
        let command = text.map_err(Failure::from).and_then(|text| Ok(Command::parse(&text)?)).transpose()?;
        Some(Self { line, command: command.map_err(|cause| BadLine { cause, is_go, is_position }) })
    }

    const fn moves(&self) -> usize {
        match &self.command {
            Ok(Command::Moves(moves) | Command::Position { moves, .. }) => moves.len(),
            Ok(Command::Go(limits)) => limits.searchmoves.len(),
            _ => 0,
        }
    }
}

pub enum Posted {
    Queued,
    /// It was a `stop` or a `ponderhit`, and has had its effect.
    Obeyed,
    /// It is an `isready` with only a running search ahead of it, and the driver is to answer it.
    Ready,
    /// The driver is to read no more, and to call [`Queue::cut_short`] after [`crate::QUIT_GRACE`].
    Quit,
    /// There is no room for it yet.
    Full(Box<QueuedCommand>),
}

/// The command that was taken last.
#[derive(Default)]
struct TakenCommand {
    line: u64,
    control: Arc<Control>,
    is_infinite: bool,
    ponders: bool,
    is_searching: bool,
}

#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<QueuedCommand>,
    /// How many moves the waiting commands list.
    moves: usize,
    running: TakenCommand,
    /// The lines of the latest `stop` and `ponderhit`. Each reaches every command before it.
    stop_line: u64,
    ponder_hit_line: u64,
    is_closed: bool,
}

impl Queue {
    pub fn post(&mut self, queued: QueuedCommand) -> Posted {
        match queued.command {
            Ok(Command::Stop) => self.stop_line = queued.line,
            Ok(Command::PonderHit) => self.ponder_hit_line = queued.line,
            Ok(Command::Quit) => return Posted::Quit,
            Ok(Command::IsReady) if self.waiting.is_empty() && self.lets_isready_pass() => return Posted::Ready,
            _ if self.waiting.len() >= CAPACITY || self.moves >= MOVE_CAPACITY => {
                // The `stop` that would end a held search can no longer be read.
                if self.is_holding() {
                    self.running.control.stop();
                }
                return Posted::Full(Box::new(queued));
            }
            _ => {
                self.moves += queued.moves();
                self.waiting.push_back(queued);
                return Posted::Queued;
            }
        }
        self.signal();
        Posted::Obeyed
    }

    /// No more commands will come, so no search may wait for one.
    pub fn close(&mut self) {
        self.is_closed = true;
        self.signal();
    }

    /// Stops all the work that is left.
    pub fn cut_short(&mut self) {
        self.stop_line = u64::MAX;
        self.signal();
    }

    /// The next command, and the control through which `stop` and `ponderhit` reach it. The one before must be done.
    pub fn take(&mut self) -> Option<(QueuedCommand, Arc<Control>)> {
        let queued = self.waiting.pop_front()?;
        self.moves -= queued.moves();
        self.running = TakenCommand { line: queued.line, ..TakenCommand::default() };
        if let Ok(Command::Go(limits)) = &queued.command {
            (self.running.is_infinite, self.running.ponders) = (limits.infinite, limits.ponder);
        }
        self.signal();
        Some((queued, Arc::clone(&self.running.control)))
    }

    /// Notes that the running command has begun to search, and gives the number of `readyok`s that are now due.
    pub fn begin_search(&mut self) -> usize {
        self.running.is_searching = true;
        self.signal();
        let is_due =
            |queued: &&QueuedCommand| matches!(queued.command, Ok(Command::IsReady)) && self.lets_isready_pass();
        let due = self.waiting.iter().take_while(is_due).count();
        self.waiting.drain(..due).len()
    }

    /// Notes that only the running command's `bestmove` is left to send, and says whether `quit` cut its search short.
    pub fn finish(&mut self) -> bool {
        std::mem::take(&mut self.running.is_searching) && self.stop_line == u64::MAX
    }

    /// Whether the running search must keep its `bestmove` back until a `stop` or a `ponderhit`.
    pub fn is_holding(&self) -> bool {
        let TakenCommand { line, is_infinite, ponders, .. } = self.running;
        self.lets_isready_pass() && (is_infinite || ponders && self.ponder_hit_line < line)
    }

    /// Whether there is nothing to do until more is posted.
    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && !self.is_closed
    }

    /// Whether to post again a command that found the queue full. Trying after every command would take longer than
    /// most commands do.
    pub fn wants_reading(&self) -> bool {
        self.waiting.len() <= CAPACITY / 2 && self.moves <= MOVE_CAPACITY / 2 || self.is_holding()
    }

    fn signal(&self) {
        if self.ponder_hit_line > self.running.line {
            self.running.control.hit_ponder();
        }
        if self.stop_line > self.running.line || self.is_closed && self.is_holding() {
            self.running.control.stop();
        }
    }

    /// A search that has been stopped is about to end, and hosts expect its `bestmove` before `readyok`.
    fn lets_isready_pass(&self) -> bool {
        self.running.is_searching && !self.running.control.is_stopped()
    }
}
