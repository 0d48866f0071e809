use std::time::Duration;

use sower_client::{Deadlines, Engine, EngineCommand, Event, Fault, Stream};
use sower_protocol::{Clock, Dialect, Level, Limits, RankedLine, Request, Score, Setting};
use sower_rules::{BoardSize, Capture, Game, Margin, Position, Rules, Side};

use crate::{LONG, ROOT, game, logged, opening, outcome, pit, receive, sent, stand_in};

#[test]
fn the_smallest_engine_plays_whole_games_on_any_kalah_board() {
    let mut engine = Engine::start(EngineCommand::new(format!("{ROOT}/docs/examples/smallest_engine.py")));
    assert_eq!(engine.wait_until_ready().unwrap().name, "Smallest");
    for (pits, stones, first) in [(1, 1, Side::South), (6, 4, Side::South), (6, 13, Side::North), (9, 7, Side::South)] {
        for capture in Capture::ALL {
            let size = BoardSize::new(pits, stones).unwrap();
            let mut game = Game::new(Position::start(Rules::kalah(capture), size, first));
            engine.new_game();
            while !game.position().is_over() {
                game.play(engine.ask(Request::play(game.clone(), Level::Beginner)).unwrap().best).unwrap();
            }
            assert_eq!(engine.ask(Request::play(game, Level::Beginner)).unwrap_err().fault, Fault::GameOver);
        }
    }
    engine.close();
}

#[test]
fn only_advertised_options_are_sent_and_only_when_they_change() {
    let mut engine = Engine::start(stand_in("tunable"));
    let request = |seed| Request::play(game(&[3, 6]), Level::Iq(4)).with(Setting::Seed(seed));
    engine.ask(request(7).with_option("play style", "wild\nquit")).unwrap();
    let search = ["position fen 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves 3 6", "isready", "go depth 4 movetime 1000"];
    let options = ["Pits value 6", "Seed value 7", "Play Style value wild quit"].map(|o| format!("setoption name {o}"));
    let options = options.each_ref().map(String::as_str);
    assert_eq!(sent(&engine), [&["uci"][..], &options, &search].concat());

    engine.ask(request(7)).unwrap();
    assert_eq!(sent(&engine), search);

    engine.restart();
    engine.ask(request(7)).unwrap();
    assert_eq!(sent(&engine), [&["uci"][..], &options, &search].concat());

    engine.ask(request(10)).unwrap();
    assert_eq!(sent(&engine), search, "10 is beyond the seeds that it allows");
}

#[test]
fn an_engine_that_speaks_only_ugi_is_spoken_to_in_ugi() {
    let mut engine = Engine::start(stand_in("ugi"));
    assert_eq!(engine.wait_until_ready().unwrap().dialect, Dialect::Ugi);
    engine.new_game();
    let clocks = [Clock { time: Some(LONG), increment: None }; 2];
    engine.ask(Request::new(game(&[]), Limits { clocks, ..Limits::default() })).unwrap();
    let sent = sent(&engine);
    assert_eq!(sent[..3], ["uci", "ugi", "uginewgame"]);
    assert_eq!(sent[5], "go p1time 60000 p2time 60000");
}

#[test]
fn a_stale_move_is_dropped_even_if_it_is_still_legal() {
    // With time to heed `stop` the old answer is counted off; with none, the process is replaced.
    for stop in [LONG, Duration::ZERO] {
        let mut engine = Engine::start_with(stand_in("slow 0.5"), Deadlines { stop, ..Deadlines::default() });
        let capture_with_2 = "4-1-0-0-0-1-0-0-0-9-1-1-0-0-S".parse::<sower_rules::Fen>().unwrap();
        engine.search(opening());
        logged(&engine, Stream::Sent, "go");
        let wanted =
            engine.search(Request::play(Game::new(capture_with_2.position(Rules::default()).unwrap()), Level::Iq(1)));
        let Event::Answered { request, answer } = outcome(&engine) else { panic!("a failure") };
        assert_eq!((request, answer.best), (wanted, pit(2).into()));
        assert!(answer.elapsed >= Duration::from_millis(500));
    }
}

#[test]
fn a_burst_of_requests_gets_the_last_one_answered() {
    let mut engine = Engine::start(stand_in("sound"));
    for round in 0..300 {
        engine.search(Request::play(game(&[6]), Level::Iq(1)));
        match round % 3 {
            0 => engine.cancel(),
            1 => engine.move_now(),
            _ => std::thread::yield_now(),
        }
    }
    assert_eq!(engine.ask(Request::play(game(&[3, 6, 6]), Level::Iq(1))).unwrap().best, pit(1).into());
}

#[test]
fn analysis_gives_the_legal_lines_by_rank_and_move_now_takes_the_best() {
    let mut engine = Engine::start(stand_in("deaf"));
    let id = engine
        .search(Request::full_strength(game(&[]), sower_protocol::Limits { infinite: true, ..Default::default() }));
    let lines = vec![
        RankedLine {
            score: Score::Exact(Margin(3)),
            proven: None,
            depth: Some(2),
            pv: [2, 1, 3, 3].map(|number| pit(number).into()).to_vec(),
        },
        RankedLine {
            score: Score::Estimate(100),
            proven: None,
            depth: Some(1),
            pv: [1, 1].map(|number| pit(number).into()).to_vec(),
        },
    ];
    let (events, wanted) = (engine.events(), Event::Progress { request: id, lines });
    while receive(&events) != wanted {}
    engine.move_now();
    let Event::Answered { answer, .. } = outcome(&engine) else { panic!("a failure") };
    assert_eq!(answer.best, pit(2).into());
}

#[test]
fn move_now_waits_for_an_engine_that_knows_neither_stop_nor_info() {
    let deadlines = Deadlines { stop: Duration::ZERO, ..Deadlines::default() };
    let mut engine = Engine::start_with(stand_in("slow 0.3"), deadlines);
    engine.search(opening());
    engine.move_now();
    assert!(matches!(outcome(&engine), Event::Answered { answer, .. } if answer.best == pit(6).into()));
    assert_eq!(sent(&engine).last().unwrap(), "stop");
}

#[test]
fn a_restart_asks_the_open_request_again() {
    let mut engine = Engine::start(stand_in("slow 0.5"));
    let id = engine.search(opening());
    logged(&engine, Stream::Sent, "go");
    engine.restart();
    assert!(matches!(outcome(&engine), Event::Answered { request, .. } if request == id));
    assert_eq!(sent(&engine)[0], "uci");
}
