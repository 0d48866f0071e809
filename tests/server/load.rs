//! Many games at once on the real server, with this load on the same machine.
//!
//! `cargo bench -p sower-server -- [GAMES [SECONDS [TAGS]]]`. It exits with 1 if a target is missed.

#![allow(clippy::unwrap_used, reason = "this is a benchmark")]

#[allow(dead_code, reason = "the tests use the rest")]
mod harness;

use std::cell::{Cell, RefCell};
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;
use std::{env, fs};

use harness::{Client, Server, random_move, secret, sow};
use sower_remote::{Action, Request};
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{Instant, sleep_until};

const BETWEEN_MOVES: Duration = Duration::from_secs(5);
/// Every game first gets up to this many moves at once, so that games of every age are measured, and some end.
const MOST_EARLY_MOVES: u32 = 110;
const SET_UP_AT_ONCE: u32 = 200;
const TARGET: Duration = Duration::from_millis(50);
const TARGET_MB: u64 = 500;

struct Run {
    address: String,
    tags: String,
    games_made: Cell<u32>,
    ready: Cell<u32>,
    delays: RefCell<Vec<(Instant, Duration)>>,
}

async fn new_game(run: &Run) -> [Client; 2] {
    let nonce = run.games_made.replace(run.games_made.get() + 1);
    let south = Client::create(&run.address, nonce, secret(1), &run.tags).await.unwrap();
    let mut north = Client::open(&run.address, south.standing.id, secret(2)).await.unwrap();
    north.act(Action::Accept("A friend".into())).await.unwrap();
    [south, north]
}

/// A move's delay counts from when it was due, so a load that falls behind can't hide a slow server.
async fn play(run: Rc<Run>, number: u32, first_due: Instant) {
    let mut dice = fastrand::Rng::with_seed(number.into());
    let (mut due, mut early_moves, mut is_ready) = (first_due, dice.u32(..=MOST_EARLY_MOVES), false);
    loop {
        let mut pair = new_game(&run).await;
        let mut record = pair[1].record();
        while let Some(played) = random_move(&record, &mut dice) {
            if early_moves == 0 && !std::mem::replace(&mut is_ready, true) {
                run.ready.set(run.ready.get() + 1);
                while due < Instant::now() {
                    due += BETWEEN_MOVES;
                }
            }
            let [south, north] = &mut pair;
            if is_ready {
                loop {
                    tokio::select! {
                        () = sleep_until(due) => break,
                        heard = south.socket.next() => drop(heard.unwrap()),
                        heard = north.socket.next() => drop(heard.unwrap()),
                    }
                }
            }
            let (follows, side) = (record.game().moves().len() as u32, record.game().position().side());
            pair[side.index()].socket.send(Request::Act { follows, action: sow(played) }.to_string()).await;
            pair[side.opponent().index()].until(|standing| standing.step > follows).await;
            if is_ready {
                run.delays.borrow_mut().push((due, due.elapsed()));
                due += BETWEEN_MOVES;
            }
            early_moves = early_moves.saturating_sub(1);
            record.play(played).unwrap();
        }
    }
}

fn field(server: &Server, file: &str, find: impl Fn(&str) -> Option<u64>) -> u64 {
    find(&fs::read_to_string(format!("/proc/{}/{file}", server.process.id())).unwrap()).unwrap()
}

async fn measure(games: u32, time: Duration, tags: String) -> bool {
    let server = Server::start(&["--connections-per-address", "1000000", "--games-per-address", "1000000"]);
    let (games_made, ready, delays) = Default::default();
    let run = Rc::new(Run { address: server.address.clone(), tags, games_made, ready, delays });
    let (mut players, launch) = (JoinSet::new(), Instant::now());
    let wait_for = async |is_done: &dyn Fn() -> bool, players: &mut JoinSet<()>| {
        while !is_done() {
            assert!(players.try_join_next().is_none(), "a game has failed");
            assert!(launch.elapsed() < time + Duration::from_secs(240), "setting up has taken too long");
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    for number in 0..games {
        wait_for(&|| number < run.ready.get() + SET_UP_AT_ONCE, &mut players).await;
        players.spawn_local(play(Rc::clone(&run), number, launch + BETWEEN_MOVES * number / games));
    }
    wait_for(&|| run.ready.get() == games, &mut players).await;
    let ticks =
        || field(&server, "stat", |stat| stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().ok()).sum());
    let (start, ticks_before, made_before) = (Instant::now() + BETWEEN_MOVES, ticks(), run.games_made.get());
    wait_for(&|| Instant::now() > start + time + BETWEEN_MOVES, &mut players).await;

    let is_measured = |due: &Instant| (start..start + time).contains(due);
    let mut delays: Vec<_> =
        run.delays.take().into_iter().filter(|(due, _)| is_measured(due)).map(|(_, delay)| delay).collect();
    delays.sort();
    let percentile = |share: usize| delays[(delays.len() - 1) * share / 1000];
    let peak_mb =
        field(&server, "status", |status| status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok())
            * 1024
            / 1_000_000;
    let due = u64::from(games) * time.as_secs() / BETWEEN_MOVES.as_secs();
    println!("{}", server.get("/health").lines().last().unwrap());
    println!("{} of {due} moves arrived, and {} games were replaced", delays.len(), run.games_made.get() - made_before);
    println!(
        "median {:.1?}, 99% {:.1?}, 99.9% {:.1?}, worst {:.1?}",
        percentile(500),
        percentile(990),
        percentile(999),
        percentile(1000)
    );
    println!(
        "the server: {peak_mb} MB at its peak, and {}% of a core",
        (ticks() - ticks_before) / (time + 2 * BETWEEN_MOVES).as_secs()
    );
    delays.len() as u64 >= due && percentile(990) < TARGET && peak_mb <= TARGET_MB
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let mut words = env::args().skip(1).filter(|word| word != "--bench");
    let mut number = |usual| words.next().map_or(usual, |word| word.parse().unwrap());
    let (games, time) = (number(8000), Duration::from_secs(number(60).into()));
    let tags = words.next().unwrap_or("[Variant Kalah]".into()) + "[South Ada] [TimeControl 1800+10]";
    if LocalSet::new().run_until(measure(games, time, tags)).await { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
