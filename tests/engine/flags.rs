//! The command line, the log, and the help for someone at a terminal.

use crate::harness::{ENGINE, Folder, Process, run};

#[test]
fn each_flag_does_what_its_setoption_does() {
    let changes = "pits 3,stones 2,iq 7,capture empty,variant oware,notation letters,multipv 2,seed 9,randomness 5,\
                   threads 2,hash 3,tablecache 0,ownbook false,leftovers nobody,ending mover,pie true";
    assert_eq!(changes.split(',').count(), sower_protocol::OPTIONS.len());
    let probe = "uci\nquery position\nquery moves\n";
    let usual = run("", probe).replies();
    for change in changes.split(',') {
        let by_flag = run(&format!("--{change}"), probe).replies();
        assert_eq!(by_flag, run("", format!("setoption {change}\n{probe}")).replies());
        assert_ne!(by_flag, usual, "{change}");
    }
}

#[test]
fn the_last_of_a_repeated_flag_holds() {
    assert_eq!(run("--pits 5 --stones=1 --pits 2", "query position\n").replies(), ["response 1-1-1-1-0-0-S"]);
    assert_eq!(run("solve --pits 5 --stones=1 --pits 2 --json --json", "").json()["position"], "1-1-1-1-0-0-S");
}

#[test]
fn a_bad_flag_is_refused_before_any_command_is_read() {
    run("--pits 17", "isready\n").assert_refused("pits takes a whole number from 1 to 16, not '17'");
    run("--iq -1", "isready\n").assert_refused("iq takes a whole number from 0 to 1000, not '-1'");
    run("--colour red", "isready\n").assert_refused("--colour");
    run("dance", "isready\n").assert_refused("dance");
    run("solve --pits -3", "").assert_refused("pits takes a whole number from 1 to 16, not '-3'");
    run("--pits 2 solve", "").assert_refused("flags go after the command");
    run("--strict bench", "").assert_refused("flags go after the command");
}

#[test]
fn the_shell_completes_the_choices_of_an_option() {
    let folder = Folder::new();
    folder.run("--write-manuals .", "").output();
    let press_tab = "source bash-completion/completions/sower-engine; COMP_WORDS=(sower-engine solve --capture o)
        COMP_CWORD=3; $(complete -p sower-engine | grep -o '_sower[a-z_]*') sower-engine o --capture; echo $COMPREPLY";
    assert_eq!(Process::start(folder.command("bash", "-c").arg(press_tab)).wait().output(), ["opposite"]);
}

#[test]
fn the_version_is_that_of_the_handshake() {
    assert_eq!(run("--version", "").output(), [format!("sower-engine {}", env!("CARGO_PKG_VERSION"))]);
    assert_eq!(run("", "uci\n").replies()[0], format!("id name Sower {}", env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_log_traces_each_line_and_leaves_standard_output_alone() {
    let folder = Folder::new();
    let finished = Process::start(folder.command(ENGINE, "").env("RUST_LOG", "debug")).finish_with("isready\n");
    assert!(finished.stderr.contains("< isready") && finished.stderr.contains("> readyok"), "{finished:?}");
    assert_eq!(finished.output(), ["readyok"]);
}

#[cfg(unix)]
#[test]
fn someone_who_types_is_greeted_and_shown_the_board_on_standard_error() {
    const AT_A_TERMINAL: &str = "import os, subprocess, sys; keys, terminal = os.openpty(); \
        os.write(keys, sys.stdin.buffer.read()); sys.exit(subprocess.call(sys.argv[1:], stdin=terminal))";
    let folder = Folder::new();
    let mut command = folder.command("python3", "-c");
    let finished = Process::start(command.args([AT_A_TERMINAL, ENGINE, "--iq", "2"])).finish_with("go\nmove 1\nquit\n");
    let shown = ["run 'sower-engine play'", "South to move", "Type 'move 3' to play it", "North to move"];
    let places = shown.map(|text| finished.stderr.find(text));
    assert!(places[0].is_some() && places.is_sorted(), "{finished:?}");
    assert!(finished.output().iter().all(|line| line.starts_with("info depth") || line == "bestmove 3"));
}
