use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::log_line::shorten;
use crate::{Failure, Fault, LogLine, Stream};

/// How many lines of the exchange, and of standard error, a failure can show.
const KEPT_LINES: usize = 12;
const MAX_LOGGED_CHARS: usize = 1000;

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
