//! The worker's instance: the session, one command at a time.

use std::cell::RefCell;
use std::fmt::Display;
use std::time::Duration;

use sower_platform::{DataFile, Instant};
use sower_protocol::{Command, Options, Reply};
use sower_rules::Position;
use sower_search::{Control, Searcher, bench_cases};
use sower_session::{Decision, Driver, Failure, Session};

use crate::{INPUT, PONDER_HIT, STOP, take_command};

/// The hash size in MiB, which is also the one that `bench` uses. It is small because WebAssembly never gives memory
/// back, and phones have little.
const HASH: usize = 64;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Takes one line of output.
    safe fn send(text: *const u8, len: usize);
    /// Takes the name of a data file that is to be provided.
    safe fn want(name: *const u8, len: usize);
    safe fn search_begins();
    /// Gives the signals that the running command has been sent.
    safe fn poll() -> u32;
}

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
    static DECISION: RefCell<Option<Decision>> = const { RefCell::new(None) };
}

struct WorkerDriver;

impl Driver for WorkerDriver {
    fn send(&self, line: &dyn Display) {
        let line = line.to_string();
        send(line.as_ptr(), line.len());
    }

    fn now(&self) -> Duration {
        Instant::now().0
    }

    fn begin_search(&self) {
        search_begins();
    }
}

/// Starts the session on first use. A failure becomes an error line.
fn with_session(work: impl FnOnce(&mut Session) -> Result<(), Failure>) {
    let outcome = SESSION.with_borrow_mut(|session| match session {
        Some(session) => work(session),
        None => work(session.insert(Session::new(Options { hash: HASH, ..Options::default() }, None)?)),
    });
    if let Err(cause) = outcome {
        WorkerDriver.send(&Reply::Error(cause.to_string()));
    }
}

fn want_files_for(position: &Position) {
    Searcher::data_files(position).for_each(|file| want(file.name.as_ptr(), file.name.len()));
}

/// Asks for the data files that the input needs. Only a search at full strength needs any.
#[unsafe(no_mangle)]
extern "C" fn want_files() {
    let Some(Ok(Command::Go(limits))) = take_command(0).map(|queued| queued.command) else { return };
    with_session(|session| {
        if limits.solve || session.options().iq == 0 {
            want_files_for(session.game().position());
        }
        Ok(())
    });
}

/// The input is a file's name, of `name_len` bytes, and then its contents.
#[unsafe(no_mangle)]
extern "C" fn provide(name_len: usize) {
    let (name, contents) = INPUT.take().leak().split_at(name_len);
    DataFile::provide(String::from_utf8_lossy(name).into_owned(), contents);
}

/// Carries out the input, and says whether it has left a move to [`announce`].
#[unsafe(no_mangle)]
extern "C" fn execute() -> bool {
    let control = Control::polling(|control| {
        let signals = poll();
        if signals & STOP != 0 {
            control.stop();
        }
        if signals & PONDER_HIT != 0 {
            control.hit_ponder();
        }
    });
    with_session(|session| {
        match take_command(0).map_or(Ok(None), |queued| session.obey(queued, &control, &WorkerDriver)) {
            Ok(decision) => DECISION.set(decision),
            Err(refusal) => refusal.send(&WorkerDriver),
        }
        Ok(())
    });
    DECISION.with_borrow(Option::is_some)
}

#[unsafe(no_mangle)]
extern "C" fn announce(is_cut_short: bool) {
    with_session(|session| {
        DECISION.take().map_or(Ok(()), |decision| session.announce(&decision, is_cut_short, &WorkerDriver))
    });
}

#[unsafe(no_mangle)]
extern "C" fn want_bench_files() {
    bench_cases().for_each(|case| want_files_for(case.params().game.position()));
}

/// The node count of `sower-engine bench`, or 0 if there is no memory for it.
#[unsafe(no_mangle)]
extern "C" fn bench() -> u64 {
    let Ok(mut searcher) = Searcher::new(HASH) else { return 0 };
    let nodes = bench_cases().map(|case| {
        searcher.forget();
        searcher.search(&case.params(), &Control::default(), &mut |_| {}).nodes
    });
    nodes.sum()
}
