use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sower_text::OneLine;

use crate::{Failure, Fault};

/// How many lines of the exchange, and of standard error, a failure can show.
const KEPT_LINES: usize = 12;
const MAX_LOGGED_CHARS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Sent,
    Received,
    Stderr,
}

/// A line as it passed, cut to a readable length and free of control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    pub stream: Stream,
    pub text: String,
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = match self.stream {
            Stream::Sent => '>',
            Stream::Received => '<',
            Stream::Stderr => '!',
        };
        write!(f, "{mark} {}", self.text)
    }
}

/// Traces the lines of one process, passes them to the caller's log, and keeps the last few.
#[derive(Clone, Debug)]
pub(crate) struct Journal {
    name: Arc<str>,
    log: async_channel::Sender<LogLine>,
    recent: Arc<Mutex<RecentLines>>,
}

#[derive(Debug, Default)]
struct RecentLines {
    exchange: VecDeque<LogLine>,
    stderr: VecDeque<LogLine>,
}

impl Journal {
    pub(crate) fn new(name: &str, log: async_channel::Sender<LogLine>) -> Self {
        Self { name: name.into(), log, recent: Arc::default() }
    }

    pub(crate) fn note(&self, stream: Stream, text: &str) {
        let line = LogLine { stream, text: shorten(text, MAX_LOGGED_CHARS) };
        log::debug!("{} {line}", self.name);
        // A full log loses its oldest line, and a closed one has no reader.
        self.log.force_send(line.clone()).ok();
        let mut recent = self.recent();
        let lines = if stream == Stream::Stderr { &mut recent.stderr } else { &mut recent.exchange };
        if lines.len() == KEPT_LINES {
            lines.pop_front();
        }
        lines.push_back(line);
    }

    /// `fault`, with the last lines as its evidence.
    pub(crate) fn failure(&self, engine: &str, fault: Fault) -> Failure {
        let recent = self.recent();
        let stderr = recent.stderr.iter().map(|line| line.text.clone()).collect();
        Failure { stderr, exchange: recent.exchange.clone().into(), ..Failure::new(engine.to_owned(), fault) }
    }

    fn recent(&self) -> MutexGuard<'_, RecentLines> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Makes `text` one line, and puts an ellipsis for whatever follows its first `limit` characters.
pub(crate) fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", OneLine(&text[..end])),
        None => OneLine(text).to_string(),
    }
}
