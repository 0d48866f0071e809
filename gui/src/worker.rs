//! A thread for slow work, so that the window never waits on a disk or a device.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

/// Dropping it closes the thread's channel, and waits for the thread to end.
pub(crate) struct Worker<T>(Option<(Sender<T>, JoinHandle<()>)>);

impl<T: Send + 'static> Worker<T> {
    pub(crate) fn spawn(serve: impl FnOnce(&Receiver<T>) + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self(Some((sender, thread::spawn(move || serve(&receiver)))))
    }

    pub(crate) fn send(&self, value: T) {
        if self.0.as_ref().is_none_or(|(sender, _)| sender.send(value).is_err()) {
            log::error!("the thread that takes each {} has ended", std::any::type_name::<T>());
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            drop(thread.join());
        }
    }
}
