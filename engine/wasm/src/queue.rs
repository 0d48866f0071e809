//! The page's instance: the session's [`Queue`], method by method.

use std::cell::RefCell;
use std::sync::Arc;

use sower_protocol::Command;
use sower_search::Control;
use sower_session::{Posted, QUIT_GRACE, Queue};

use crate::{PONDER_HIT, STOP, take_command};

thread_local! {
    static QUEUE: RefCell<Queue> = RefCell::default();
    /// The control of the command last taken.
    static RUNNING: RefCell<Arc<Control>> = RefCell::default();
}

#[repr(u32)]
enum Receipt {
    /// A blank line, a `stop` or a `ponderhit`.
    Done,
    Queued,
    SendReadyOk,
    Quit,
    /// The line must be posted again after some have been taken.
    Full,
}

#[unsafe(no_mangle)]
extern "C" fn post(line: u32) -> Receipt {
    let Some(queued) = take_command(line) else { return Receipt::Done };
    match QUEUE.with_borrow_mut(|queue| queue.post(queued)) {
        Posted::Obeyed => Receipt::Done,
        Posted::Queued => Receipt::Queued,
        Posted::Ready => Receipt::SendReadyOk,
        Posted::Quit => Receipt::Quit,
        Posted::Full(_) => Receipt::Full,
    }
}

/// Takes the next command, and gives the signals that it may be sent while it runs.
#[unsafe(no_mangle)]
extern "C" fn take() -> u32 {
    let Some((queued, control)) = QUEUE.with_borrow_mut(Queue::take) else { return 0 };
    RUNNING.set(control);
    match queued.command {
        Ok(Command::Go(limits)) if limits.ponder => STOP | PONDER_HIT,
        Ok(Command::Go(_) | Command::Perft(_)) => STOP,
        _ => 0,
    }
}

/// Gives the signals that the command last taken has been sent.
#[unsafe(no_mangle)]
extern "C" fn signals() -> u32 {
    RUNNING.with_borrow(|control| {
        (STOP * u32::from(control.is_stopped())) | (PONDER_HIT * u32::from(control.ponder_hit().is_some()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn begin_search() -> usize {
    QUEUE.with_borrow_mut(Queue::begin_search)
}

#[unsafe(no_mangle)]
extern "C" fn is_holding() -> bool {
    QUEUE.with_borrow(Queue::is_holding)
}

#[unsafe(no_mangle)]
extern "C" fn finish() -> bool {
    QUEUE.with_borrow_mut(Queue::finish)
}

/// Gives the milliseconds after which a `quit` cuts the work short.
#[unsafe(no_mangle)]
extern "C" fn close() -> u32 {
    QUEUE.with_borrow_mut(Queue::close);
    QUIT_GRACE.as_millis() as u32
}

#[unsafe(no_mangle)]
extern "C" fn cut_short() {
    QUEUE.with_borrow_mut(Queue::cut_short);
}
