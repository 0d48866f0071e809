//! How far a batch has got, on standard error.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use super::input::Extent;
use crate::commands::common::{count, note};
use crate::commands::progress::ProgressMeter;
use crate::commands::solve::meter::{PROGRESS_DELAY, span};

#[derive(Default)]
pub(super) struct Tally {
    pub(super) answers: usize,
    pub(super) unproven: usize,
    /// The answers that came from the checkpoint.
    pub(super) recalled: usize,
    pub(super) refused: usize,
    extent: Arc<Extent>,
    /// When work began after the last wait for input, and how many answers had been searched for by then.
    busy_since: Option<(Instant, usize)>,
    bar: Option<ProgressMeter>,
}

impl Tally {
    pub(super) fn new(extent: Arc<Extent>) -> Self {
        Self { extent, ..Self::default() }
    }

    /// Clears the bar, so that it doesn't stand in the way of someone who types.
    pub(super) fn rest(&mut self) {
        (self.busy_since, self.bar) = (None, None);
    }

    /// The line after the first `done` is the oldest with no answer, and `findings` are what is known of it.
    pub(super) fn show(&mut self, done: u64, findings: Option<&str>) {
        let searched = self.answers - self.recalled;
        let (since, searched_before) = *self.busy_since.get_or_insert_with(|| (Instant::now(), searched));
        if findings.is_none() && since.elapsed() < PROGRESS_DELAY {
            return;
        }
        let lines = self.extent.all_lines();
        self.bar.take_if(|bar| bar.length() != lines);
        let mut parts = vec![format!("lines printed, {} not proven", self.unproven)];
        if let Some(lines) = lines.filter(|_| searched > searched_before) {
            let pace = since.elapsed().as_secs_f64() / (searched - searched_before) as f64;
            parts.push(format!("about {} left", span(pace * lines.saturating_sub(done) as f64)));
        }
        parts.extend(findings.map(|findings| format!("line {}: {findings}", done + 1)));
        self.bar.get_or_insert_with(|| ProgressMeter::with_long_message(lines)).show(done, &parts.join("; "));
    }

    pub(super) fn print(&self, line: &str) -> io::Result<()> {
        let print = || writeln!(io::stdout(), "{line}");
        self.bar.as_ref().map_or_else(print, |bar| bar.around_output(print))
    }

    pub(super) fn conclude(&mut self, is_stopped: bool) {
        self.rest();
        let recalled =
            if self.recalled > 0 { format!(" ({} from the checkpoint)", self.recalled) } else { String::new() };
        let stopped = if is_stopped { "stopped before the end, with " } else { "" };
        note(&format!("{stopped}{}{recalled}, {} not proven", count(self.answers, "answer"), self.unproven));
    }
}
