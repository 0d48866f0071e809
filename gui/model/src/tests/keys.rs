use sower_rules::{BoardSize, Capture, Rules};

use super::*;
use crate::Dialog;
use crate::game::{PRESETS, Starter};

const QUICK_KEYS: [Command; 10] =
    [NewGame, MorePits, FewerPits, MoreStones, FewerStones, SwapSides, Autoplay, NextLevel, PreviousLevel, TwoPlayers];

#[test]
fn the_first_game_is_classic_with_the_player_as_south_against_iq_3() {
    let driver = Driver::new();
    assert_eq!(driver.fen(), "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S");
    assert_eq!(driver.model.position().rules(), Rules::kalah(Capture::Standard));
    assert_eq!((driver.humans(), driver.level()), ([true, false], Level::Iq(3)));
}

#[test]
fn each_digit_plays_its_pit() {
    let setup = GameSetup { size: BoardSize::new(10, 4).unwrap(), ..GameSetup::default() };
    for (number, key) in (1..=10).zip("1234567890".chars()) {
        assert_eq!(crate::commands::pit_key(pit(number)), Some(key));
        assert_eq!(Driver::new().send(Event::Start(setup, Players::default())).play(&[number]).moves(), [number]);
    }
}

#[test]
fn a_pit_that_cannot_be_played_is_explained() {
    let mut driver = Driver::new();
    assert!(driver.play(&[7]).announced().contains("This board has no pit 7."));
    assert!(driver.play(&[3, 3]).announced().contains("Pit 3 is empty."));
    assert!(driver.send(Event::Choose(Hole::Pit(Side::North, pit(1)))).announced().contains("That pit is North’s"));
    assert_eq!(driver.moves(), [3]);
}

#[test]
fn a_pit_chosen_during_an_animation_only_finishes_it() {
    let mut driver = Driver::new();
    assert!(driver.send(Event::PitKey(pit(3))).scene().sowing.is_some());
    assert!(driver.send(Event::PitKey(pit(6))).scene().sowing.is_none());
    assert_eq!(driver.moves(), [3]);
}

#[test]
fn a_pit_chosen_on_the_computers_turn_is_not_played() {
    let mut driver = Driver::new();
    driver.play(&[1]).send(Event::PitKey(pit(2))).send(Event::Choose(Hole::Pit(Side::North, pit(2))));
    assert_eq!(driver.moves(), [1]);
}

#[test]
fn n_keeps_the_board_the_level_and_the_players() {
    let mut driver = Driver::new();
    driver.press(&[MoreStones, NextLevel, TwoPlayers]).play(&[1, 1]).send(NewGame);
    assert_eq!(driver.fen(), "5-5-5-5-5-5-5-5-5-5-5-5-0-0-S");
    assert_eq!((driver.humans(), driver.level()), ([true, true], Level::Iq(4)));
}

#[test]
fn y_and_u_wrap_both_ways() {
    let mut driver = Driver::new();
    assert_eq!(driver.press(&[MorePits; 10]).press(&[MoreStones; 26]).size(), (16, 30));
    assert_eq!(driver.press(&[MorePits, MoreStones]).size(), (1, 1));
    assert_eq!(driver.press(&[FewerPits, FewerStones]).size(), (16, 30));
    assert_eq!(driver.toast(), Some(("New game: 16 pits, 30 stones", true)));
}

#[test]
fn g_gives_the_computer_this_turn_and_the_player_the_other_side() {
    let mut driver = Driver::new();
    assert!(driver.send(SwapSides).thought().is_some());
    assert_eq!(driver.play(&[1]).humans(), [false, true]);
    assert!(driver.model.tools().awaits_human(driver.model.state()));
}

#[test]
fn between_two_players_g_takes_one_whole_turn() {
    let mut driver = Driver::new();
    assert!(driver.press(&[TwoPlayers, SwapSides]).play(&[3]).thought().is_some());
    assert_eq!(driver.play(&[6]).humans(), [true, true]);
}

#[test]
fn a_plays_both_sides_until_it_is_pressed_again() {
    let mut driver = Driver::new();
    assert!(driver.send(Autoplay).play(&[1, 1]).thought().is_some());
    assert_eq!(driver.status().offers, [Autoplay]);
    assert!(driver.send(Autoplay).thought().is_none());
    assert_eq!(driver.status().offers, []);
    assert_eq!(driver.humans(), [true, false]);
}

#[test]
fn i_goes_round_nine_levels_but_past_them_between_two_players() {
    let mut driver = Driver::new();
    assert_eq!(driver.press(&[NextLevel; 6]).level(), Level::Iq(9));
    assert_eq!(driver.send(NextLevel).level(), Level::Iq(1));
    assert_eq!(driver.send(PreviousLevel).level(), Level::Iq(9));
    assert_eq!(driver.send(TwoPlayers).press(&[NextLevel; 31]).send(TwoPlayers).level(), Level::Iq(40));
    assert_eq!(driver.humans(), [true, false]);
}

#[test]
fn with_v_or_reduced_motion_the_computer_still_marks_its_pit() {
    for event in [SimpleDisplay.into(), Event::Motion(false)] {
        let mut driver = Driver::new();
        assert!(driver.send(event).send(Event::PitKey(pit(1))).scene().sowing.is_none());
        let (role, ticket) = driver.thought().unwrap();
        assert_eq!(driver.reply(role, ticket, 4).scene().marked, Some(pit(4).into()));
        let Some(&Effect::Wait(ticket, time)) = driver.effects.last() else { panic!("no wait") };
        assert!(time <= Duration::from_millis(500));
        assert!(driver.send(Event::Elapsed(ticket)).ask(Tools::awaits_human));
    }
}

#[test]
fn h_opens_the_help() {
    assert!(matches!(Driver::new().send(Help).effects.last(), Some(Effect::Show(Dialog::Help))));
}

#[test]
fn escape_closes_the_set_up_and_the_review_before_it_quits() {
    let mut driver = Driver::new();
    driver.play(&[3]).press(&[Review, SetUp, Escape]);
    assert!(driver.model.tools().editor().is_none() && driver.model.tools().open_review().is_some());
    assert!(driver.send(Escape).model.tools().open_review().is_none() && !driver.has_quit());
    assert!(driver.send(Escape).has_quit());
}

#[test]
fn undo_restores_all_from_before_the_whole_run_of_keys() {
    for first in QUICK_KEYS {
        let mut driver = Driver::new();
        let before = driver.play(&[1, 1]).game();
        assert!(driver.send(first).toast().is_some_and(|(_, can_undo)| can_undo), "{first:?}");
        driver.press(&QUICK_KEYS).press(&[MorePits, Autoplay]).send(UndoKeys);
        assert_eq!(driver.game(), before, "{first:?}");
        assert_eq!(driver.toast(), None);
    }
}

#[test]
fn a_move_ends_the_run_of_keys() {
    let mut driver = Driver::new();
    driver.send(MoreStones).play(&[2]).press(&[MorePits, UndoKeys]);
    assert_eq!((driver.size(), driver.moves()), ((6, 5), vec![2]));
}

#[test]
fn keys_act_at_once_while_the_engine_thinks_and_its_stale_move_is_never_played() {
    for command in [NewGame, MorePits, MoreStones, SwapSides, TwoPlayers, TakeBack, NextLevel] {
        let mut driver = Driver::new();
        let (role, old_ticket) = driver.play(&[1]).thought().unwrap();
        let state = driver.model.state().clone();
        assert_ne!(driver.send(command).model.state(), &state, "{command:?}");
        assert_ne!(driver.asked(&role).map(|(ticket, _)| ticket), Some(old_ticket), "{command:?}");
        // Back to a position where the old_ticket move is legal, and a move is waited for.
        if driver.moves().is_empty() {
            driver.play(&[1]);
        }
        assert_eq!(driver.reply(role, old_ticket, 2).settle().moves(), [1], "{command:?}");
    }
}

#[test]
fn a_marked_move_is_dropped_with_the_game_or_the_turn() {
    for (command, moves) in [(NewGame, 0), (MorePits, 0), (TakeBack, 0), (SwapSides, 1), (TwoPlayers, 1)] {
        let mut driver = Driver::new();
        let (role, ticket) = driver.play(&[1]).thought().unwrap();
        let Phase::Marking { ticket, .. } = *driver.reply(role, ticket, 2).model.phase() else { panic!("no mark") };
        assert_eq!(driver.send(command).send(Event::Elapsed(ticket)).moves().len(), moves, "{command:?}");
    }
}

#[test]
fn the_coin_falls_both_ways_and_says_so() {
    let mut driver = Driver::new();
    let setup = PRESETS[1].setup();
    assert_eq!((setup.starter, setup.rules), (Starter::CoinToss, Rules::kalah(Capture::Opposite)));
    let mut starters = Vec::new();
    for _ in 0..20 {
        let side = driver.send(Event::Start(setup, Players::default())).model.position().side();
        assert!(driver.announced().contains(&format!("{side} won the coin toss")));
        starters.push(side);
    }
    assert!(Side::BOTH.iter().all(|side| starters.contains(side)));
}

#[test]
fn the_end_gives_the_score_and_offers_levels_from_beginner_to_maximum() {
    let mut driver = Driver::new();
    let status = driver.press(&[FewerPits; 5]).press(&[FewerStones; 3]).play_out().status();
    assert_eq!(status.headline, "A draw, 1 each");
    assert_eq!(status.offers, [Easier, Rematch, Harder, Review]);
    assert_eq!(driver.press(&[Easier; 5]).level(), Level::Beginner);
    assert!(matches!(driver.press(&[Harder; 12]).level(), Level::Maximum(_)));
    assert!(driver.moves().is_empty());
}

#[test]
fn a_free_turn_a_capture_and_the_sweep_are_said_in_words() {
    assert!(Driver::new().play(&[3]).announced().contains("and earned a free turn. Your turn. South has 1, North 0."));
    let announced = Driver::with_record("1-0-2-3-0-0-S").play(&[1]).announced();
    let ending = "The game ends, because South’s row is empty. North swept up 3 stones left over. A draw, 3 each";
    assert!(announced.contains(&format!("captured 3 stones. {ending}")), "{announced}");
}
