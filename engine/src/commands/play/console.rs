//! The keyboard and the screen, or the pipes that stand in for them.

use std::fmt::Display;
use std::io::{self, BufReader, IsTerminal, StdinLock, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use sower_protocol::{LineError, LineReader, OneLine};
use sower_record::TextReader;
use sower_search::Control;

use crate::Failure;

/// How soon Ctrl+C reaches a search.
const POLL: Duration = Duration::from_millis(20);

pub(super) struct Console {
    /// The lines that were typed, or `None` if the input is a pipe.
    history: Option<Vec<String>>,
    /// Opened at the first prompt, because that waits for input.
    pipe: Option<LineReader<BufReader<TextReader<StdinLock<'static>>>>>,
    /// Ctrl+C was pressed since the last prompt.
    is_interrupted: Arc<AtomicBool>,
}

impl Console {
    pub(super) fn open() -> Result<Self, Failure> {
        let (history, is_interrupted) = (io::stdin().is_terminal().then(Vec::new), Arc::new(AtomicBool::new(false)));
        if history.is_some() {
            signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&is_interrupted))?;
        }
        Ok(Self { history, pipe: None, is_interrupted })
    }

    /// `None` at the end of the input.
    pub(super) fn read(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        self.is_interrupted.store(false, Ordering::Relaxed);
        if let Some(history) = &mut self.history {
            // An editor takes Ctrl+C for itself for as long as it exists, so each prompt has a new one.
            let mut editor = DefaultEditor::new()?;
            history.iter().try_for_each(|line| editor.add_history_entry(line).map(drop))?;
            return match editor.readline(prompt) {
                Ok(line) => {
                    history.push(line.clone());
                    Ok(Some(line))
                }
                // A press that was meant to hurry the computer may come late, and must not lose the game.
                Err(ReadlineError::Interrupted) => say("Type q to leave.").map(|()| Some(String::new())),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    say("That was not UTF-8 text.").map(|()| Some(String::new()))
                }
                Err(ReadlineError::Eof) => Ok(None),
                Err(error) => Err(error.into()),
            };
        }
        if self.pipe.is_none() {
            self.pipe = Some(LineReader::new(BufReader::new(TextReader::new(io::stdin().lock())?)));
        }
        match self.pipe.as_mut().and_then(Iterator::next) {
            None => Ok(None),
            Some(Ok(line)) => say(format_args!("{prompt}{}", OneLine(&line))).map(|()| Some(line)),
            Some(Err(error @ LineError::Io(_))) => Err(error.into()),
            Some(Err(error)) => say(format_args!("{prompt}({error})")).map(|()| Some(String::new())),
        }
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    /// Runs a search that Ctrl+C stops.
    pub(super) fn interruptibly<T>(&self, search: impl FnOnce(&Control) -> T) -> T {
        let (control, is_interrupted) = (Control::default(), &*self.is_interrupted);
        thread::scope(|scope| {
            let watcher = scope.spawn(|| {
                while !control.is_stopped() && !is_interrupted.load(Ordering::Relaxed) {
                    thread::park_timeout(POLL);
                }
                control.stop();
            });
            let found = search(&control);
            control.stop();
            watcher.thread().unpark();
            found
        })
    }
}

/// Writes a line, without its colours unless the output is a terminal that wants them.
pub(super) fn say(text: impl Display) -> Result<(), Failure> {
    Ok(writeln!(anstream::stdout(), "{text}")?)
}
