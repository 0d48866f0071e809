use std::io;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use super::folder::Folder;
use super::layer::Layer;

/// Writes layers on a thread that sleeps in between, so that a slow disk holds up nothing but the exit.
pub(super) struct Saver(Option<Writer>);

struct Writer {
    queue: mpsc::Sender<(Arc<Layer>, u64)>,
    thread: JoinHandle<io::Result<()>>,
}

impl Saver {
    pub(super) fn start(folder: Folder) -> io::Result<Self> {
        let (queue, layers) = mpsc::channel::<(Arc<Layer>, u64)>();
        let write = move || {
            folder.remove_abandoned_parts();
            layers.into_iter().try_for_each(|(layer, most_bytes)| {
                let own_path = folder.file(layer.ruleset, layer.layout.stones);
                let others: u64 =
                    folder.files()?.iter().filter(|file| file.path != own_path).map(|file| file.bytes).sum();
                let fits = others + layer.layout.bytes as u64 <= most_bytes;
                // A damaged file is replaced even in a folder that its user has filled past the limit.
                if fits || own_path.exists() { folder.save(&layer) } else { Ok(()) }
            })
        };
        Ok(Self(Some(Writer { queue, thread: thread::Builder::new().spawn(write)? })))
    }

    /// Writes the layer, unless that would take the folder past `most_bytes`. `false` once a write has failed, which
    /// ends the writing.
    pub(super) fn save(&self, layer: &Arc<Layer>, most_bytes: u64) -> bool {
        self.0.as_ref().is_some_and(|writer| writer.queue.send((Arc::clone(layer), most_bytes)).is_ok())
    }

    /// Waits for the writes, and gives the error that ended them.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        let Some(Writer { queue, thread }) = self.0.take() else { return Ok(()) };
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
