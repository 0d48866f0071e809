//! Drives the session over standard input and output. One thread reads, and this one carries out the commands.

mod terminal;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use sower_protocol::{LineReader, Options, Reply};
use sower_session::{Driver, Failure, Posted, QUIT_GRACE, Queue, QueuedCommand, Session};
use sower_tablebase::Folder;
use sower_text::OneLine;
use terminal::{Terminal, aside};

/// How long the searches that `quit` has cut short have to give their moves.
const LAST_MOVES: Duration = Duration::from_millis(300);

/// Serves standard input until it ends. With `strict`, the first bad command is the failure.
pub(crate) fn run(options: Options, strict: bool) -> Result<(), Failure> {
    crate::orphan::exit_when_nobody_reads()?;
    let mut session = Session::new(options, Folder::usual())?;
    let pipes = Arc::new(Pipes { queue: Mutex::default(), changed: Condvar::new(), started: Instant::now() });
    let reader = Arc::clone(&pipes);
    thread::Builder::new().spawn(move || reader.read_commands())?;
    let mut terminal = Terminal::greet();
    loop {
        terminal.show_if_changed(session.game().position());
        let Some((command, control)) = pipes.update_after(Queue::is_idle, Queue::take) else { return Ok(()) };
        let line = command.line;
        match session.obey(command, &control, &*pipes) {
            Ok(None) => {}
            Ok(Some(decision)) => {
                session.announce(&decision, pipes.update_after(Queue::is_holding, Queue::finish), &*pipes)?;
                terminal.explain_how_to_play(&decision);
            }
            Err(refusal) if strict => return Err(format!("line {line}: {}", refusal.cause).into()),
            Err(refusal) => refusal.send(&*pipes),
        }
    }
}

struct Pipes {
    queue: Mutex<Queue>,
    changed: Condvar,
    started: Instant,
}

impl Pipes {
    fn read_commands(&self) {
        let lines = LineReader::new(io::stdin().lock());
        let lines = lines.inspect(|text| text.iter().for_each(|text| log::debug!("< {}", OneLine(text))));
        for command in (1..).zip(lines).filter_map(|(line, text)| QueuedCommand::parse(line, text)) {
            let mut posted = self.update(|queue| queue.post(command));
            while let Posted::Full(command) = posted {
                posted = self.update_after(|queue| !queue.wants_reading(), |queue| queue.post(*command));
            }
            match posted {
                Posted::Ready => self.send(&Reply::ReadyOk),
                Posted::Quit => self.quit(),
                _ => {}
            }
        }
        self.update(Queue::close);
    }

    /// The session's thread ends the process as soon as its work is done. This only sets the deadlines.
    fn quit(&self) -> ! {
        self.update(Queue::close);
        thread::sleep(QUIT_GRACE);
        self.update(Queue::cut_short);
        thread::sleep(LAST_MOVES);
        process::exit(0);
    }

    fn update<T>(&self, change: impl FnOnce(&mut Queue) -> T) -> T {
        self.update_after(|_| false, change)
    }

    /// Waits while `must_wait`, changes the queue, and wakes the other thread if it may have been waiting for that.
    fn update_after<T>(&self, must_wait: fn(&Queue) -> bool, change: impl FnOnce(&mut Queue) -> T) -> T {
        let conditions = |queue: &Queue| [queue.is_idle(), queue.is_holding(), queue.wants_reading()];
        let queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let mut queue =
            self.changed.wait_while(queue, |queue| must_wait(queue)).unwrap_or_else(PoisonError::into_inner);
        let (before, result) = (conditions(&queue), change(&mut queue));
        if conditions(&queue) != before {
            self.changed.notify_all();
        }
        result
    }
}

impl Driver for Pipes {
    /// With no one to read the line, the engine has nothing left to do, and exits.
    fn send(&self, line: &dyn Display) {
        let line = format!("{line}\n");
        log::debug!("> {}", line.trim_end());
        let mut out = io::stdout().lock();
        match out.write_all(line.as_bytes()).and_then(|()| out.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
            Err(error) => {
                aside(format_args!("sower-engine: cannot write to standard output: {error}"));
                process::exit(1);
            }
        }
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn begin_search(&self) {
        (0..self.update(Queue::begin_search)).for_each(|_| self.send(&Reply::ReadyOk));
    }
}
