use std::io;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use crate::file::Owner;
use crate::folder::Folder;
use crate::layer::Layer;

/// Writes layers on a thread that sleeps in between, so that a slow disk holds up nothing but the exit.
pub(crate) struct Saver(Option<WritingThread>);

struct WritingThread {
    queue: mpsc::Sender<(Arc<Layer>, Option<u64>)>,
    thread: JoinHandle<io::Result<()>>,
}

impl Saver {
    pub(crate) fn start(folder: Folder) -> io::Result<Self> {
        let (queue, layers) = mpsc::channel::<(Arc<Layer>, Option<u64>)>();
        let write = move || {
            sower_files::remove_abandoned_drafts(folder.path());
            layers.into_iter().try_for_each(|(layer, cache_limit)| match cache_limit {
                Some(most_bytes) => folder.cache(&layer, most_bytes),
                None => folder.save(&layer, Owner::User),
            })
        };
        Ok(Self(Some(WritingThread { queue, thread: thread::Builder::new().spawn(write)? })))
    }

    /// Writes the layer to the cache within `cache_limit` or, with none, as the user's. `false` once a write has failed,
    /// which ends the writing.
    pub(crate) fn save(&self, layer: &Arc<Layer>, cache_limit: Option<u64>) -> bool {
        self.0.as_ref().is_some_and(|writer| writer.queue.send((Arc::clone(layer), cache_limit)).is_ok())
    }

    /// Waits for the writes, and gives the error that ended them.
    pub(crate) fn finish(&mut self) -> io::Result<()> {
        let Some(WritingThread { queue, thread }) = self.0.take() else { return Ok(()) };
        drop(queue);
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            log::warn!("endgame tables could not be cached: {error}");
        }
    }
}
