//! Saves on a thread of its own, so that the window never waits on a disk.

use std::io;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

/// Writes the latest of the values that it is given. Dropping it waits until that one is written.
pub(crate) struct Writer<T> {
    running: Option<(mpsc::Sender<T>, JoinHandle<()>)>,
}

impl<T: Send + 'static> Writer<T> {
    /// A disk that is full stays full, so `complain` hears only of the first failure in a row.
    pub(crate) fn spawn(
        mut write: impl FnMut(&T) -> io::Result<()> + Send + 'static,
        complain: impl Fn(io::Error) + Send + 'static,
    ) -> Self {
        let (sender, values) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut unsaved = None;
            while let Ok(next) = values.recv() {
                let latest = values.try_iter().last().unwrap_or(next);
                let was_failing = unsaved.take().is_some();
                if let Err(error) = write(&latest) {
                    unsaved = Some(latest);
                    if !was_failing {
                        complain(error);
                    }
                }
            }
            if let Some(Err(error)) = unsaved.as_ref().map(write) {
                log::warn!("the last try at saving failed too: {error}");
            }
        });
        Self { running: Some((sender, thread)) }
    }

    pub(crate) fn write(&self, value: T) {
        if self.running.as_ref().is_none_or(|(sender, _)| sender.send(value).is_err()) {
            log::error!("the thread that saves has ended");
        }
    }
}

impl<T> Drop for Writer<T> {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            drop(thread.join());
        }
    }
}
