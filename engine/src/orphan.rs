//! Ends an engine whose host has died, which would otherwise search on until it next had something to print.

use std::time::Duration;
use std::{io, process, thread};

/// Work that is all but done, such as saving a table after the last answer, gets this long to finish.
const GRACE: Duration = Duration::from_secs(1);

pub(crate) fn exit_when_nobody_reads() -> io::Result<()> {
    let watch = || {
        if sower_platform::wait_for_reader_to_leave() {
            thread::sleep(GRACE);
            process::exit(0);
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}
