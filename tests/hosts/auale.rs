//! Aualé plays Oware with two engine processes, and never names the variant.

use sower_rules::{BoardSize, Fen, Game, Pit, Position, Side, Variant};

use super::Hosted;

fn start(own_book: bool) -> Hosted {
    let engine = Hosted::start("--variant oware");
    let greeting = engine.exchange("uci", "uciok");
    assert!(greeting.iter().any(|line| line.starts_with("id name Sower")));
    engine.send(&format!("setoption name OwnBook value {own_book}"));
    engine
}

fn new_game() -> Game {
    Game::new(Position::start(Variant::Oware.rules(), BoardSize::default(), Side::South))
}

/// The position after the last capture, and the moves since then as one word.
fn position_line(game: &Game) -> String {
    let since = game.moves().len() - game.repeatable().len();
    let from = if since == 0 { "startpos".to_owned() } else { format!("fen {}", Fen::from(&game.positions()[since])) };
    let played = game.moves().iter().zip(game.positions()).skip(since);
    let letters: String = played.map(|(pit, before)| pit.pit().unwrap().letter(before.side())).collect();
    if letters.is_empty() { format!("position {from}") } else { format!("position {from} moves {letters}") }
}

/// The real window drops an illegal move without a word, and then waits for ever.
fn play_letter(game: &mut Game, letter: char) {
    let (side, pit) = Pit::from_letter(letter).unwrap();
    assert_eq!(side, game.position().side());
    game.play(pit).unwrap();
}

/// Reads up to `bestmove`. The window shows the score and the line of each report, which must be one word of letters.
fn hear_move(engine: &Hosted, game: &Game) -> char {
    let mut shown = None;
    loop {
        let line = engine.read();
        if let Some(best) = line.strip_prefix("bestmove ") {
            let best = best.parse().unwrap();
            assert_eq!(shown, Some(best), "the line on show should begin with the move");
            return best;
        }
        if let Some((report, letters)) = line.split_once(" pv ") {
            let (_, score) = report.split_once(" score cp ").unwrap();
            let centiseeds: i32 = score.split(' ').next().unwrap().parse().unwrap();
            assert!(centiseeds.abs() <= 4800, "{line}");
            let mut future = game.clone();
            letters.chars().for_each(|letter| play_letter(&mut future, letter));
            shown = letters.chars().next();
        }
    }
}

fn ask(engine: &Hosted, game: &Game, go: &str) -> char {
    engine.send(&position_line(game));
    engine.send(go);
    hear_move(engine, game)
}

fn play_whole_game(go: &str, own_book: bool, ponders: bool) {
    let mut engines = [(); 2].map(|()| start(own_book));
    for engine in &engines {
        engine.send("ucinewgame");
        engine.exchange("isready", "readyok");
    }
    let mut game = new_game();
    while !game.position().is_over() {
        let [mover, waiter] = &engines;
        if ponders {
            waiter.send(&position_line(&game));
            waiter.send("go ponder");
        }
        let best = ask(mover, &game, go);
        if ponders {
            waiter.send("stop");
            hear_move(waiter, &game);
        }
        play_letter(&mut game, best);
        engines.reverse();
    }
    engines.into_iter().for_each(Hosted::quit);
}

#[test]
fn easy_and_medium_play_whole_games() {
    play_whole_game("go depth 2 movetime 600", false, false);
    play_whole_game("go depth 6 movetime 1200", true, false);
}

/// The real times are 2400 and 3600 ms.
#[test]
fn hard_and_expert_play_whole_games_and_ponder() {
    play_whole_game("go depth 16 movetime 5", true, true);
    play_whole_game("go movetime 5", true, true);
}

#[test]
fn the_level_may_change_while_the_engine_ponders() {
    let (engine, game) = (start(true), new_game());
    engine.send("position startpos");
    engine.send("go ponder");
    engine.send("setoption name OwnBook value false");
    engine.send("stop");
    hear_move(&engine, &game);
    ask(&engine, &game, "go depth 2 movetime 600");
}

#[test]
fn closing_the_window_ends_an_engine_that_ponders() {
    let engine = start(true);
    engine.send("position startpos moves DaBc");
    engine.send("go ponder");
    engine.quit();
}
