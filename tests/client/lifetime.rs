use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use sower_client::{Engine, Stream};

use crate::{LONG, logged, opening, stand_in, wait_for};

fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

fn assert_ends(pid: &str) {
    wait_for("the process to end", || (!is_running(pid)).then_some(()));
}

/// The engine's process id, once it is in a search that it will never end.
fn set_thinking(engine: &mut Engine) -> String {
    let pid = logged(engine, Stream::Stderr, "pid ");
    engine.search(opening());
    logged(engine, Stream::Sent, "go");
    assert!(is_running(&pid));
    pid
}

#[test]
fn an_engine_that_ignores_stop_does_not_think_on_after_a_cancel() {
    let mut engine = Engine::start(stand_in("mute"));
    let pid = set_thinking(&mut engine);
    engine.cancel();
    assert_ends(&pid);
}

#[test]
fn dropping_the_handle_ends_the_engine_and_what_it_started() {
    let mut engine = Engine::start(stand_in("wrapper"));
    let pid = set_thinking(&mut engine);
    let helper = logged(&engine, Stream::Stderr, "helper ");
    drop(engine);
    assert_ends(&pid);
    assert_ends(&helper);
}

#[test]
fn an_engine_outlives_the_thread_that_started_it() {
    let start = || {
        let engine = Engine::start(stand_in("sound"));
        engine.wait_until_ready().unwrap();
        engine
    };
    let mut engine = thread::spawn(start).join().unwrap();
    let pid = logged(&engine, Stream::Stderr, "pid ");
    engine.ask(opening()).unwrap();
    assert!(is_running(&pid));
}

/// The test runs itself as the parent that is killed.
#[test]
fn an_engine_dies_with_a_parent_that_is_killed() {
    const AS_PARENT: &str = "SOWER_TEST_AS_PARENT";
    if env::var_os(AS_PARENT).is_some() {
        let mut engine = Engine::start(stand_in("mute"));
        eprintln!("{}", set_thinking(&mut engine));
        return thread::sleep(LONG);
    }
    let mut parent = Command::new(env::current_exe().unwrap())
        .args(["an_engine_dies_with_a_parent_that_is_killed", "--nocapture"])
        .env(AS_PARENT, "1")
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let pid = BufReader::new(parent.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(is_running(&pid), "{pid}");
    parent.kill().unwrap();
    parent.wait().unwrap();
    assert_ends(&pid);
}
