//! The engine as a WebAssembly module. `engine/npm/src/module.ts` declares the same functions from the other side.
//!
//! The module is instantiated twice, just as the native engine has two threads. The page's instance keeps the queue of
//! commands, because a worker can't read a message while it searches. The worker's instance runs the session.
#![cfg(target_arch = "wasm32")]
#![expect(unsafe_code, reason = "functions are exported and imported by name")]

mod queue;
mod session;

use std::cell::RefCell;

use sower_protocol::LineReader;
use sower_session::QueuedCommand;

/// The bits that say what a running search has been told.
const STOP: u32 = 1;
const PONDER_HIT: u32 = 2;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives the address at which to write `len` bytes, for the next call that takes an input.
#[unsafe(no_mangle)]
extern "C" fn input(len: usize) -> *mut u8 {
    INPUT.set(vec![0; len]);
    INPUT.with_borrow_mut(Vec::as_mut_ptr)
}

/// Parses the input as a line of the protocol.
fn take_command(line: u32) -> Option<QueuedCommand> {
    QueuedCommand::parse(line.into(), LineReader::new(&INPUT.take()[..]).next()?)
}
