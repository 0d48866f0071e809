use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// How often a line is written when standard error is no terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// Progress on standard error: a bar at a terminal, and otherwise a line now and then. Dropping it clears the bar.
pub(crate) struct ProgressMeter {
    bar: ProgressBar,
    last_logged: Mutex<Instant>,
}

impl ProgressMeter {
    pub(crate) fn new(length: u64) -> Self {
        Self::in_style(Some(length), "{elapsed:>3} [{bar:20}] {pos}/{len} {wide_msg}")
    }

    /// The message gets lines of its own, and is never cut.
    pub(crate) fn with_long_message(length: Option<u64>) -> Self {
        Self::in_style(
            length,
            length.map_or("{elapsed:>3} {pos} {msg}", |_| "{elapsed:>3} [{bar:20}] {pos}/{len}\n{msg}"),
        )
    }

    fn in_style(length: Option<u64>, template: &str) -> Self {
        let style = ProgressStyle::with_template(template);
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_secs(1));
        }
        Self { bar, last_logged: Mutex::new(Instant::now()) }
    }

    pub(crate) fn length(&self) -> Option<u64> {
        self.bar.length()
    }

    pub(crate) fn show(&self, done: u64, message: &str) {
        self.bar.set_message(message.to_owned());
        self.bar.set_position(done);
        let mut last_logged = self.last_logged.lock().unwrap_or_else(PoisonError::into_inner);
        if self.bar.is_hidden() && last_logged.elapsed() >= LOG_INTERVAL {
            *last_logged = Instant::now();
            let length = self.bar.length().map(|length| format!("/{length}")).unwrap_or_default();
            self.say(&format!("{done}{length} {message}"));
        }
    }

    /// Takes the bar away while `print` writes to standard output, if the two are on one screen.
    pub(crate) fn around_output<T>(&self, print: impl FnOnce() -> T) -> T {
        if !self.bar.is_hidden() && io::stdout().is_terminal() { self.bar.suspend(print) } else { print() }
    }

    /// Prints text above the bar, where it stays.
    pub(crate) fn say(&self, text: &str) {
        // With standard error closed there is nobody to tell, and the work goes on.
        self.bar.suspend(|| writeln!(io::stderr(), "{text}").ok());
    }
}
