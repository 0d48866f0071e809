//! The engine client against real processes: the smallest engine, and stand-ins with one fault each.

mod faults;
#[cfg(target_os = "linux")]
mod lifetime;
mod requests;

use std::time::{Duration, Instant};

use sower_client::{Engine, EngineCommand, Event, Stream};
use sower_protocol::{Level, Request};
use sower_rules::{Game, Pit};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");
const LONG: Duration = Duration::from_secs(60);

fn stand_in(fault: &str) -> EngineCommand {
    let script = EngineCommand::new("python3").arg(format!("{ROOT}/tests/stand-ins/engine.py"));
    fault.split(' ').fold(script, EngineCommand::arg)
}

fn pit(number: usize) -> Pit {
    Pit::from_number(number).expect("a pit's number")
}

fn game(moves: &[usize]) -> Game {
    let mut game = Game::default();
    moves.iter().try_for_each(|&number| game.play(pit(number))).expect("legal moves");
    game
}

/// A request from the start, with time to spare.
fn opening() -> Request {
    Request::play(game(&[]), Level::Maximum(LONG))
}

/// Looks until something is seen, and fails the test if that takes too long.
fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + LONG;
    loop {
        if let Some(seen) = look() {
            return seen;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn receive<T>(channel: &async_channel::Receiver<T>) -> T {
    wait_for("a message", || channel.try_recv().ok())
}

/// The next answer or failure.
fn outcome(engine: &Engine) -> Event {
    let events = engine.events();
    let is_final = |event: &Event| matches!(event, Event::Answered { .. } | Event::Failed { .. });
    std::iter::repeat_with(|| receive(&events)).find(is_final).expect("an outcome")
}

/// Waits for a line of the log that starts with `prefix`, and gives the rest of it.
fn logged(engine: &Engine, stream: Stream, prefix: &str) -> String {
    let log = engine.log();
    let mut lines = std::iter::repeat_with(|| receive(&log)).filter(|line| line.stream == stream);
    lines.find_map(|line| Some(line.text.strip_prefix(prefix)?.to_owned())).expect("the line")
}

/// The lines sent since the log was last read.
fn sent(engine: &Engine) -> Vec<String> {
    let log = engine.log();
    std::iter::from_fn(|| log.try_recv().ok())
        .filter(|line| line.stream == Stream::Sent)
        .map(|line| line.text)
        .collect()
}
