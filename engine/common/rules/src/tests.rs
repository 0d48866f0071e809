use std::collections::{HashMap, HashSet};

use proptest::prelude::*;

use crate::Setup;
use crate::*;

fn pit(number: usize) -> Pit {
    Pit::from_number(number).unwrap()
}

fn position(rules: Rules, text: &str) -> Position {
    text.parse::<Fen>().unwrap().position(rules).unwrap()
}

fn holes(position: &Position) -> HashMap<Hole, u16> {
    let of_side = |side| Pit::row(position.width()).map(move |pit| Hole::Pit(side, pit)).chain([Hole::Store(side)]);
    Side::BOTH.into_iter().flat_map(of_side).map(|hole| (hole, position.stones_in(hole))).collect()
}

fn perft(position: &Position, depth: u32) -> u64 {
    if depth == 0 { 1 } else { position.children().map(|(_, child)| perft(&child, depth - 1)).sum() }
}

#[test]
fn edge_moves_reach_their_positions() {
    let table = include_str!("../../../../tests/data/edge-moves.tsv");
    let rows: Vec<Vec<_>> = table.lines().skip(2).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 21);
    for row in rows {
        let rules = Rules::kalah(Capture::from_name(row[1]).unwrap());
        let play = |before: Position, number: &str| before.play(pit(number.parse().unwrap())).unwrap();
        let (after, wanted) = (row[3].split(' ').fold(position(rules, row[2]), play), position(rules, row[4]));
        assert_eq!(holes(&after), holes(&wanted), "{}", row[0]);
        assert!(after.is_over() || after.side() == wanted.side(), "{}", row[0]);
    }
}

#[test]
fn oware_perft_matches_the_known_counts() {
    let start = Position::start(Variant::Oware.rules(), BoardSize::default(), Side::South);
    let counts: Vec<_> = (1..=7).map(|depth| perft(&start, depth)).collect();
    assert_eq!(counts, [6, 36, 190, 1014, 5219, 27332, 139_157]);
}

#[test]
fn the_federations_games_have_their_known_perft_whatever_board_is_asked_for() {
    let counts = |variant: Variant, depths| {
        let start = Position::start(variant.rules(), BoardSize::new(7, 3).unwrap(), Side::South);
        (1..=depths).map(|depth| perft(&start, depth)).collect::<Vec<_>>()
    };
    assert_eq!(counts(Variant::Togyzkumalak, 6), [9, 73, 613, 5199, 43184, 360_035]);
    assert_eq!(counts(Variant::Mangala, 7), [6, 36, 213, 1233, 6956, 38116, 204_921]);
}

fn after(variant: Variant, fen: &str, number: usize) -> String {
    Fen::from(&position(variant.rules(), fen).play(pit(number)).unwrap()).to_string()
}

#[test]
fn a_three_becomes_a_tuzdyk_unless_one_of_the_three_bars_forbids_it() {
    let north = |before: &str, number| after(Variant::Togyzkumalak, before, number);
    assert_eq!(north("5-0-0-0-0-0-0-0-3-0-2-0-0-0-0-0-0-9-0-0-S", 9), "5-0-0-0-0-0-0-0-1-1-x-0-0-0-0-0-0-9-3-0-N");
    assert_eq!(north("5-0-0-0-0-0-0-0-3-0-2-0-x-0-0-0-0-9-0-0-S", 9), "5-0-0-0-0-0-0-0-1-1-3-0-x-0-0-0-0-9-0-0-N");
    assert_eq!(north("5-x-0-0-0-0-0-0-3-0-2-0-0-0-0-0-0-9-0-0-S", 9), "5-x-0-0-0-0-0-0-1-1-3-0-0-0-0-0-0-9-0-0-N");
    assert_eq!(north("5-0-0-0-0-0-0-0-10-0-0-0-0-0-0-0-0-2-0-0-S", 9), "5-0-0-0-0-0-0-0-1-1-1-1-1-1-1-1-1-3-0-0-N");
}

#[test]
fn a_tuzdyk_takes_each_stone_for_its_owner_and_a_last_one_captures_nothing() {
    let start = position(Variant::Togyzkumalak.rules(), "0-0-0-0-0-0-5-x-1-3-x-9-0-0-0-0-0-9-0-0-S");
    let sowing = start.sowing(pit(7)).unwrap();
    assert_eq!(Fen::from(&sowing.after).to_string(), "0-0-0-0-0-0-1-x-2-4-x-9-0-0-0-0-0-9-1-1-N");
    assert_eq!((sowing.captured(), sowing.new_tuzdyk()), (0, None));
}

#[test]
fn togyzkumalak_ends_only_when_the_side_to_move_has_no_stones() {
    let fed = after(Variant::Togyzkumalak, "0-0-0-0-0-0-0-0-1-2-x-0-0-0-0-0-0-4-77-78-S", 9);
    assert_eq!(fed, "0-0-0-0-0-0-0-0-0-3-x-0-0-0-0-0-0-4-77-78-N");
    assert_eq!(after(Variant::Togyzkumalak, &fed, 1), "0-0-0-0-0-0-0-0-0-0-x-0-0-0-0-0-0-0-78-84-S");
}

#[test]
fn in_mangala_the_empty_row_takes_the_rest_even_if_a_capture_emptied_it() {
    assert_eq!(after(Variant::Mangala, "0-0-0-0-0-1-2-0-3-0-0-0-20-22-S", 6), "0-0-0-0-0-0-0-0-0-0-0-0-26-22-S");
    assert_eq!(after(Variant::Mangala, "4-0-0-0-0-3-1-0-0-0-0-0-20-20-S", 6), "0-0-0-0-0-0-0-0-0-0-0-0-23-25-N");
}

#[test]
fn a_board_that_a_game_cannot_have_is_refused_with_the_cause() {
    let refusal = |variant: Variant, fen: &str| {
        fen.parse::<Fen>().and_then(|fen| Ok(fen.position(variant.rules())?)).unwrap_err().to_string()
    };
    for (variant, fen, cause) in [
        (Variant::Mangala, "1-1-1-1-0-0-S", "Mangala is played with 6 pits in a row, not 2"),
        (Variant::Oware, "x-1-1-1-0-0-S", "x marks a tuzdyk, and Oware Abapa has none"),
        (Variant::Togyzkumalak, "1-x-1-1-0-0-S", "the last pit of a row cannot be a tuzdyk"),
        (Variant::Togyzkumalak, "x-1-X-1-0-0-S", "the two tuzdyks cannot have the same number"),
        (Variant::Togyzkumalak, "x-x-1-1-1-1-0-0-S", "a side can have only one tuzdyk"),
    ] {
        assert_eq!(refusal(variant, fen), cause);
    }
    assert!(refusal(Variant::Togyzkumalak, "1-1-1-1-x-0-S").contains("is not a position"));
}

#[test]
fn oware_captures_backwards_but_never_the_whole_row() {
    let reaping = position(Variant::Oware.rules(), "1-0-3-1-2-5-0-0-S").sowing(pit(3)).unwrap();
    assert_eq!((reaping.captured(), reaping.landing()), (0, Hole::Pit(Side::North, pit(3))));
    let reaping = position(Variant::Oware.rules(), "1-0-2-1-2-5-0-0-S").sowing(pit(3)).unwrap();
    assert_eq!(reaping.after, position(Variant::Oware.rules(), "1-0-0-0-0-5-5-0-N"));
    let slam = position(Variant::Oware.rules(), "1-0-2-1-2-0-0-0-S").play(pit(3)).unwrap();
    assert_eq!(slam, position(Variant::Oware.rules(), "1-0-0-2-3-0-0-0-N"));
}

#[test]
fn oware_mover_must_feed_an_empty_row() {
    let hungry = position(Variant::Oware.rules(), "1-0-1-0-0-0-2-2-S");
    assert_eq!(
        hungry.play(pit(1)).unwrap_err().to_string(),
        "South's pit 1 would leave North with no stones; legal moves are 3"
    );
    assert_eq!(position(Variant::Oware.rules(), "1-1-0-0-0-0-2-2-S").outcome(), Some(Outcome::Win(Side::South)));
}

#[test]
fn oware_ends_when_a_position_comes_round_again() {
    let mut game = Game::new(position(Variant::Oware.rules(), "0-1-0-1-3-3-S"));
    for number in [2, 2, 1] {
        game.play(pit(number)).unwrap();
    }
    assert!(game.sowing(pit(1)).unwrap().after.is_over());
    game.play(pit(1)).unwrap();
    assert_eq!(*game.position(), position(Variant::Oware.rules(), "0-0-0-0-4-4-S"));
}

#[test]
fn a_position_that_was_taken_back_is_no_repetition() {
    let mut game = Game::new(position(Variant::Oware.rules(), "0-1-0-1-3-3-S"));
    for plies in [0, 0, 1, 2] {
        game.truncate(plies);
        for &number in &[2, 2, 1][plies..] {
            game.play(pit(number)).unwrap();
            assert!(!game.position().is_over());
        }
    }
    assert!(game.sowing(pit(1)).unwrap().after.is_over());
}

#[test]
fn an_illegal_move_names_its_cause_and_the_legal_moves() {
    let after = Position::default().play(pit(3)).unwrap();
    assert_eq!(after.play(pit(3)).unwrap_err().to_string(), "South's pit 3 is empty; legal moves are 1 2 4 5 6");
    assert_eq!(after.play(pit(7)).unwrap_err().to_string(), "this board has no pit 7; legal moves are 1 2 4 5 6");
}

#[test]
fn a_move_after_the_end_is_told_why_the_game_ended_and_the_score() {
    let oware = Variant::Oware.rules();
    let mut chase = Game::new(position(oware, "0-1-0-1-3-3-S"));
    for number in [2, 2, 1, 1] {
        chase.play(pit(number)).unwrap();
    }
    for (over, why) in [
        (position(Rules::default(), "0-5-1-1-S"), "South's row ran out of stones, and the score is 1-6"),
        (position(Rules::default(), "0-0-2-1-S"), "no stones are left in the rows, and the score is 2-1"),
        (position(oware, "1-1-0-3-S"), "North has more than half of the stones, and the score is 0-3"),
        (position(oware, "1-0-0-0-2-2-S"), "South could not feed North's empty row, and the score is 3-2"),
        (*chase.position(), "a position was repeated, and the score is 4-4"),
    ] {
        assert_eq!(over.play(pit(1)).unwrap_err().to_string(), format!("the game is over: {why}"));
    }
}

#[test]
fn impossible_boards_are_refused() {
    let new = |south: &[u16], north: &[u16]| {
        Setup::new([south, north], [0, 0], Side::South).and_then(|setup| setup.position(Rules::default()))
    };
    assert_eq!(new(&[], &[]), Err(BoardError::Pits(0)));
    assert_eq!(new(&[1; 17], &[1; 17]), Err(BoardError::Pits(17)));
    assert_eq!(new(&[1], &[1, 1]), Err(BoardError::UnevenRows { south: 1, north: 2 }));
    assert_eq!(new(&[u16::MAX], &[1]), Err(BoardError::TooManyStones(65536)));
    assert_eq!(BoardSize::new(6, 31), Err(BoardError::StonesPerPit(31)));
}

#[test]
fn a_relay_goes_on_from_either_row_until_an_empty_pit_or_the_store() {
    let avalanche = Variant::Avalanche.rules();
    let relay = position(avalanche, "1-2-1-0-0-0-S").sowing(pit(1)).unwrap();
    assert_eq!(relay.after, position(avalanche, "0-0-2-1-1-0-N"));
    let mut game = Game::new(Position::start(avalanche, BoardSize::default(), Side::South));
    for digit in "63251155613462665262646561".chars() {
        assert_eq!(game.position().side(), Side::South);
        game.play(pit(digit.to_digit(10).unwrap() as usize)).unwrap();
    }
    assert_eq!(game.position().store(Side::South), 43);
}

#[test]
fn house_rules_decide_the_end_and_the_leftovers() {
    let end = |leftovers, ending| {
        let after = position(Rules { leftovers, ending, ..Rules::default() }, "0-2-3-1-0-0-S").play(pit(2)).unwrap();
        after.end().map(|end| end.stores)
    };
    assert_eq!(Leftovers::ALL.map(|rule| end(rule, Ending::Either)), [[1, 5], [6, 0], [1, 0]].map(Some));
    assert_eq!(end(Leftovers::Owner, Ending::Mover), None);
    let miss = position(Rules::kalah(Capture::None), "1-0-3-1-0-0-S").play(pit(1)).unwrap();
    assert_eq!(miss, position(Rules::kalah(Capture::None), "0-1-3-1-0-0-N"));
}

#[test]
fn the_pie_rule_cancels_the_first_free_turn_and_offers_one_swap() {
    let rules = Rules { pie: true, ..Rules::default() };
    let offer = position(rules, "2-2-2-2-0-0-S").play(pit(1)).unwrap();
    assert_eq!(offer.without_pie(), position(rules, "0-3-2-2-1-0-N"));
    assert_eq!(offer.legal_moves().to_string(), "1 2 swap");
    let swapped = offer.play(Move::Swap).unwrap();
    assert_eq!(swapped, position(rules, "2-2-0-3-0-1-S"));
    for late in [swapped, offer.play(pit(2)).unwrap(), position(rules, "2-2-2-1-0-0-S").play(pit(2)).unwrap()] {
        assert!(matches!(late.play(Move::Swap), Err(IllegalMove::NoSwap { .. })));
    }
}

#[test]
fn each_ruleset_is_listed_once() {
    let all: Vec<_> = Rules::all().collect();
    assert_eq!((all.len(), all.iter().collect::<HashSet<_>>().len()), (63, 63));
}

#[test]
fn each_ruleset_has_an_id_of_its_own_that_never_changes() {
    let ids: HashSet<_> = Rules::all().map(|rules| rules.id(6)).collect();
    assert_eq!(ids.len(), Rules::all().filter(|rules| !rules.pie).count());
    for id in
        ["kalah-6-standard", "kalah-6-none-finisher-mover", "avalanche-6", "avalanche-6-nobody", "oware-6", "mangala-6"]
    {
        assert!(ids.contains(id), "{id}");
    }
}

#[test]
fn free_turns_are_grouped_into_one_turn() {
    let mut game = Game::default();
    for number in [3, 6, 2, 1, 5] {
        game.play(pit(number)).unwrap();
    }
    let turns: Vec<_> = game.turns().map(|turn| (turn.side, turn.plies)).collect();
    assert_eq!(turns, [(Side::South, 0..2), (Side::North, 2..4), (Side::South, 4..5)]);
}

proptest! {
    #![proptest_config(arbitrary::seeded(200))]

    #[test]
    fn no_stone_is_ever_lost_or_made(game in arbitrary::game(arbitrary::rules(), 400)) {
        for position in game.positions() {
            prop_assert_eq!(holes(position).values().sum::<u16>(), game.start().stones_in_play());
        }
    }

    #[test]
    fn a_game_that_is_taken_back_is_as_if_it_had_gone_no_further(game in arbitrary::game(arbitrary::rules(), 60)) {
        let mut replayed = Game::new(*game.start());
        for (plies, &pit) in game.moves().iter().enumerate() {
            prop_assert_eq!(&game.up_to(plies), &replayed);
            replayed.play(pit).unwrap();
        }
    }

    #[test]
    fn the_steps_of_a_sowing_lead_to_its_position(mut game in arbitrary::game(arbitrary::rules(), 60)) {
        let mut after = *game.position();
        while let Some(Move::Sow(pit)) = game.undo() {
            let mut board = holes(game.position());
            let mut add = |hole, stones: i32| board.insert(hole, u16::try_from(i32::from(board[&hole]) + stones).unwrap());
            for step in game.sowing(pit).unwrap().steps {
                match step {
                    Step::Lift { side, pit, stones } => add(Hole::Pit(side, pit), -i32::from(stones)),
                    Step::Drop(hole) => add(hole, 1),
                    Step::Tuzdyk { side, pit } => add(Hole::Pit(side, pit), 0),
                    Step::Capture { side, pit, stones, by } | Step::Sweep { side, pit, stones, by } => {
                        add(Hole::Pit(side, pit), -i32::from(stones));
                        add(Hole::Store(by), stones.into())
                    }
                };
            }
            prop_assert_eq!(board, holes(&after));
            after = *game.position();
        }
    }
}
