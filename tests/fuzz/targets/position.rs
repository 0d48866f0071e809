//! Any position that is accepted prints back as itself, and can be played under every rule with no stone lost.

#![no_main]

use sower_protocol::WrittenMove;
use sower_rules::{Capture, Fen, Game, Rules, Variant};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut words = input.split_whitespace();
    let Some(Ok(fen)) = words.next().map(str::parse::<Fen>) else { return };
    assert_eq!(fen.to_string().parse().as_ref(), Ok(&fen));
    let moves: Vec<_> = words.flat_map(WrittenMove::parse_word).flatten().collect();
    for rules in Capture::ALL.map(Rules::kalah).into_iter().chain([Variant::Oware.rules()]) {
        let mut game = Game::new(fen.position(rules).unwrap());
        for written in &moves {
            let before = *game.position();
            if written.play(&mut game).is_err() {
                assert_eq!(*game.position(), before);
            }
        }
        for position in game.positions() {
            assert_eq!(position.total_stones(), game.start().total_stones());
            assert_eq!(Fen::from(position).position(rules).unwrap(), *position);
        }
    }
});
