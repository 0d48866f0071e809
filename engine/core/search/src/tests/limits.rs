use std::time::Duration;

use proptest::prelude::*;
use sower_rules::{Game, MoveSet, PitSet, Rules, arbitrary};

use super::{ask, searcher, start};
use crate::budget::Budget;
use crate::{Clock, Control, Limits, OutOfMemory, SearchParams, Searcher};

#[test]
fn a_search_stopped_before_it_starts_still_has_a_move() {
    let (game, control) = (start(Rules::default(), 12, 12), Control::default());
    control.stop();
    for (iq, solve) in [(0, false), (40, false), (0, true)] {
        let report = searcher().search(&SearchParams { iq, solve, ..SearchParams::new(&game) }, &control, &mut |_| {});
        assert_eq!((report.depth, report.lines.len()), (1, 1));
    }
}

#[test]
fn a_node_limit_is_kept_to_the_node() {
    let game = start(Rules::default(), 10, 10);
    let limits = Limits { nodes: Some(12_345), ..Limits::default() };
    for (iq, solve) in [(0, false), (40, false), (0, true)] {
        assert_eq!(ask(&mut searcher(), &SearchParams { iq, solve, limits, ..SearchParams::new(&game) }).nodes, 12_345);
    }
}

#[test]
fn only_the_moves_asked_for_are_searched() {
    let game = Game::default();
    let params = SearchParams {
        iq: 4,
        multipv: 6,
        moves: MoveSet { pits: PitSet::from_bits(0b1000_0011), has_swap: false },
        ..SearchParams::new(&game)
    };
    let firsts: MoveSet = ask(&mut searcher(), &params).lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!(firsts.to_string(), "1 2");
}

#[test]
fn forgetting_makes_a_search_repeat_itself() {
    let (game, mut searcher) = (start(Rules::default(), 8, 8), searcher());
    let params = SearchParams { limits: Limits { depth: Some(8), ..Limits::default() }, ..SearchParams::new(&game) };
    let first = ask(&mut searcher, &params);
    assert_ne!(ask(&mut searcher, &params).nodes, first.nodes);
    searcher.forget();
    let again = ask(&mut searcher, &params);
    assert_eq!((again.nodes, again.lines), (first.nodes, first.lines));
}

#[test]
fn the_transposition_tables_together_stay_within_the_hash_in_any_order_of_searches() {
    const HASH: usize = 2 << 20;
    let mut searcher = Searcher::new(HASH >> 20).unwrap();
    searcher.set_table_cache(None, 0);
    let (wide, solvable) = (start(Rules::default(), 8, 8), start(Rules::default(), 6, 3));
    let nodes = |nodes| Limits { nodes: Some(nodes), ..Limits::default() };
    let requests = [
        SearchParams { limits: nodes(140_000), ..SearchParams::new(&wide) },
        SearchParams { iq: 40, limits: nodes(200_000), ..SearchParams::new(&wide) },
        SearchParams { solve: true, multipv: 6, own_book: false, ..SearchParams::new(&solvable) },
    ];
    for nth in [0, 1, 2, 0, 2, 1, 0] {
        ask(&mut searcher, &requests[nth]);
        let touched = searcher.hash_bytes_touched();
        assert!(touched[nth] > HASH * 7 / 16, "search {nth} did not fill its table: {touched:?}");
        assert!(touched.iter().sum::<usize>() <= HASH * 9 / 8, "after search {nth}: {touched:?}");
    }
}

#[test]
fn a_table_too_big_for_any_machine_is_an_error() {
    for mebibytes in [1 << 40, usize::MAX] {
        assert_eq!(Searcher::new(mebibytes).err(), Some(OutOfMemory { mebibytes }));
    }
}

proptest! {
    #![proptest_config(arbitrary::seeded(500))]

    #[test]
    fn no_move_takes_more_than_half_the_clock(
        remaining in prop_oneof![0..2000_u64, any::<u64>()].prop_map(Duration::from_millis),
        increment in prop_oneof![0..2000_u64, any::<u64>()].prop_map(Duration::from_millis),
        moves_to_go in any::<Option<u32>>(),
    ) {
        let game = Game::default();
        let limits = Limits { clock: Some(Clock { remaining, increment, moves_to_go }), ..Limits::default() };
        let time = Budget::new(&SearchParams { limits, ..SearchParams::new(&game) }).time.unwrap();
        prop_assert!(time.aim.unwrap() <= time.most && time.most <= remaining / 2);
    }
}
