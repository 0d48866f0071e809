//! Standard input, read some way ahead on a thread of its own, to learn how long a batch is.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver};
use std::thread;

/// Together these hold about 200,000 positions.
const CHUNK_BYTES: usize = 64 << 10;
const CHUNKS: usize = 128;

pub(super) struct Input {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
}

/// How much of the input has come, and how much has been searched.
#[derive(Default)]
pub(super) struct Extent {
    lines: AtomicU64,
    is_whole: AtomicBool,
    searches: AtomicU64,
}

impl Extent {
    pub(super) fn lines_so_far(&self) -> u64 {
        self.lines.load(SeqCst)
    }

    /// Gives the number of searches before this one.
    pub(super) fn count_search(&self) -> u64 {
        self.searches.fetch_add(1, SeqCst)
    }

    /// `None` until the input has ended.
    pub(super) fn all_lines(&self) -> Option<u64> {
        self.is_whole.load(SeqCst).then(|| self.lines_so_far())
    }
}

/// The thread is never joined, since nothing can wake it while it waits for a line.
pub(super) fn open() -> io::Result<(Input, Arc<Extent>)> {
    let ((sender, chunks), extent) = (mpsc::sync_channel(CHUNKS), Arc::new(Extent::default()));
    let seen = Arc::clone(&extent);
    thread::Builder::new().spawn(move || {
        let (mut buffer, mut is_in_line) = (vec![0; CHUNK_BYTES], false);
        loop {
            let chunk = io::stdin().read(&mut buffer).map(|count| buffer[..count].to_vec());
            match &chunk {
                Ok(bytes) if bytes.is_empty() => return seen.is_whole.store(true, SeqCst),
                Ok(bytes) => {
                    let begun = bytes.split_inclusive(|&byte| byte == b'\n').count() - usize::from(is_in_line);
                    seen.lines.fetch_add(begun as u64, SeqCst);
                    is_in_line = !bytes.ends_with(b"\n");
                }
                Err(_) => {}
            }
            if sender.send(chunk).is_err() {
                return;
            }
        }
    })?;
    Ok((Input { chunks, current: Cursor::default() }, extent))
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            self.current = Cursor::new(self.chunks.recv().unwrap_or(Ok(Vec::new()))?);
        }
        self.current.read(buffer)
    }
}
