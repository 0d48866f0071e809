use std::sync::Arc;
use std::time::Duration;
use std::{io, process, thread};

use sower_protocol::{Command, LineError, LineReader, OneLine, Reply};

use super::inbox::{Inbox, Job, Posted, Task};
use super::output::send;
use crate::Failure;

/// `quit` allows two seconds in all: this long for the work already asked for...
const GRACE: Duration = Duration::from_millis(1600);
/// ...and this long for the moves of the searches cut short.
const LAST_WORDS: Duration = Duration::from_millis(300);

/// Reads standard input to its end or to `quit`.
pub(super) fn read_commands(inbox: &Inbox) {
    for (line, text) in (1..).zip(LineReader::new(io::stdin().lock())) {
        let task = match parse(text) {
            Ok(None) => continue,
            Ok(Some(Command::Quit)) => quit(inbox),
            Ok(Some(command)) => match act_at_once(command, inbox) {
                Some(task) => task,
                None => continue,
            },
            Err(cause) => Task::Refuse(cause),
        };
        if inbox.post(Job { line, task }) == Posted::ReadyAtOnce {
            send(Reply::ReadyOk);
        }
    }
    inbox.close();
}

fn parse(text: Result<String, LineError>) -> Result<Option<Command>, Failure> {
    let text = text?;
    log::debug!("< {}", OneLine(&text));
    Ok(Command::parse(&text)?)
}

/// Acts on a command that does not wait its turn, or else gives the task to queue.
fn act_at_once(command: Command, inbox: &Inbox) -> Option<Task> {
    match command {
        Command::Stop => inbox.stop(),
        Command::PonderHit => inbox.hit_ponder(),
        Command::Go(limits) => return Some(Task::Go(limits, Arc::default())),
        Command::Perft(depth) => return Some(Task::Perft(depth, Arc::default())),
        command => return Some(Task::Quick(command)),
    }
    None
}

/// The session ends the process as soon as its work is done. This only sets the deadlines.
fn quit(inbox: &Inbox) -> ! {
    inbox.close();
    thread::sleep(GRACE);
    inbox.cut_short();
    thread::sleep(LAST_WORDS);
    process::exit(0);
}
