use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use sower_record::{EarlyEnd, MAX_RECORD_BYTES, OverLimit, Record};
use sower_rules::{BoardSize, Game, Move, Pit, Position, Side, arbitrary};

use crate::{LiveGame, Players, Refusal, Timing};

fn two_players(text: &str) -> LiveGame {
    LiveGame::new(text.parse().unwrap(), Players { is_two_player: true, ..Players::default() })
}

fn pit(number: usize) -> Move {
    Pit::from_number(number).unwrap().into()
}

fn moves(game: &LiveGame) -> String {
    game.record().to_string().split_once("\n\n").unwrap().1.trim().to_owned()
}

#[test]
fn no_move_offer_or_second_result_follows_the_end() {
    let mut game = two_players("1 1");
    game.end_early(EarlyEnd::Resigned(Side::South)).unwrap();
    let ended = game.clone();
    assert_eq!(game.play(pit(2)).unwrap_err().to_string(), "the game is over: South resigned");
    assert!(game.end_early(EarlyEnd::DrawAgreed).is_err());
    game.offer_draw();
    assert_eq!(game, ended);
    assert_eq!(two_players("[Result 1-0] 1 1").play(pit(2)), Err(Refusal::Ended("1-0".into())));
}

#[test]
fn what_is_taken_back_stays_with_its_notes_and_its_ending() {
    let mut game = two_players("1 1! {sly}");
    game.end_early(EarlyEnd::Resigned(Side::South)).unwrap();
    game.take_back_to(1);
    game.play(pit(3)).unwrap();
    assert_eq!((moves(&game).as_str(), game.is_unfinished()), ("1. 1 3 (1... 1! {sly South resigned 0-1})", true));
}

#[test]
fn playing_a_move_again_keeps_what_followed_only_for_a_person() {
    for (is_two_player, is_ahead) in [(true, true), (false, false)] {
        let mut game = LiveGame::new("1 1 2".parse().unwrap(), Players { is_two_player, ..Players::default() });
        game.take_back_to(0);
        game.play(pit(1)).unwrap();
        assert_eq!((game.plies(), game.is_taken_back(), game.record().sowings()), (1, is_ahead, 3));
    }
}

#[test]
fn a_move_starts_the_clocks_and_the_last_of_its_time_loses_the_game() {
    let (mut game, seconds) = (two_players("[TimeControl 60+2]"), Duration::from_secs);
    assert!(!game.charge(seconds(100)));
    game.play(pit(1)).unwrap();
    assert!(!game.charge(seconds(59)));
    assert_eq!(Side::BOTH.map(|side| game.clocks().unwrap().left(side)), [seconds(62), seconds(1)]);
    assert!(game.charge(seconds(1)));
    assert_eq!(game.record().early_end(), Some(EarlyEnd::OutOfTime(Side::North)));
    assert!(game.play(pit(1)).is_err());
}

#[test]
fn an_owner_that_keeps_no_time_writes_none() {
    let mut game = two_players("[TimeControl 60+2]");
    game.timing = Timing::Off;
    game.play(pit(1)).unwrap();
    assert_eq!(moves(&game), "1. 1");
}

#[test]
fn a_move_declines_a_draw() {
    let mut game = two_players("1");
    game.offer_draw();
    assert_eq!(game.draw_offer(), Some(Side::North));
    game.play(pit(1)).unwrap();
    assert_eq!(game.draw_offer(), None);
}

#[test]
fn a_take_back_withdraws_an_offer_of_a_draw() {
    let mut game = two_players("1");
    game.offer_draw();
    game.take_back_to(0);
    assert_eq!(game.draw_offer(), None);
}

#[test]
fn a_move_that_the_record_has_no_room_for_changes_nothing() {
    let mut game = two_players("1 {x}");
    let room = MAX_RECORD_BYTES - game.record().to_string().len();
    game.edit(|record| record.set_comment(1, &"x".repeat(room + 1))).unwrap();
    let full = game.clone();
    assert_eq!((game.play(pit(1)), game), (Err(OverLimit::Bytes.into()), full));
}

proptest! {
    #![proptest_config(arbitrary::seeded(200))]

    #[test]
    fn no_run_of_moves_and_take_backs_drops_a_line_or_a_note(
        rules in arbitrary::rules(), is_two_player: bool, steps in vec((0..8, any::<Index>()), 0..60)
    ) {
        let start = Position::start(rules, BoardSize::new(3, 2).unwrap(), Side::South);
        let mut game = LiveGame::new(Record::new(Game::new(start)), Players { is_two_player, ..Players::default() });
        for (kind, choice) in steps {
            let (before, plies) = (game.clone(), game.plies());
            let legal: Vec<_> = game.position().legal_moves().iter().collect();
            match kind {
                0 => game.take_back_to(choice.index(game.record().main_line().len())),
                1 => game.confirm_take_back().unwrap(),
                2 if game.record().comment(plies).is_none() => game.edit(|record| record.set_comment(plies, "a note")).unwrap(),
                _ if legal.is_empty() => prop_assert!(game.play(pit(1)).is_err()),
                _ => {
                    game.play(*choice.get(&legal)).unwrap();
                    prop_assert_eq!(game.plies(), plies + 1);
                }
            }
            prop_assert!(game.record().tree().includes(before.record().tree()));
            prop_assert_eq!(&game.record().to_string().parse::<Record>().unwrap(), game.record());
        }
    }
}
