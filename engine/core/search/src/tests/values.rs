use std::collections::HashMap;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use sower_rules::{
    Bounds, Capture, Fen, Game, Goal, MAX_MOVES, Margin, Move, MoveSet, Position, Rules, Setup, Side, Variant,
    arbitrary,
};

use super::{ask, searcher, start};
use crate::searcher::in_order;
use crate::{Certainty, Control, Limits, Report, Score, SearchParams};

const WHOLE_GAME: u32 = 10_000;

/// The mover's final margin in a game that can't repeat, in hundredths.
fn true_value(position: Position, known: &mut HashMap<Position, i32>) -> i32 {
    if position.is_over() {
        return 100 * position.lead(position.side()).0;
    } else if let Some(&value) = known.get(&position) {
        return value;
    }
    let value = position.children().map(|(_, after)| value_for(position.side(), after, known)).max().unwrap();
    known.insert(position, value);
    value
}

fn value_for(side: Side, position: Position, known: &mut HashMap<Position, i32>) -> i32 {
    true_value(position, known) * if position.side() == side { 1 } else { -1 }
}

/// `side`'s lead after `depth` more sowings, in hundredths. A swap is no sowing, so it can follow the last one.
fn minimax(game: &mut Game, depth: u32, side: Side) -> i32 {
    let position = *game.position();
    let lead = 100 * position.lead(side).0;
    if depth == 0 && position.legal_moves().has_swap {
        return if position.side() == side { lead.abs() } else { -lead.abs() };
    } else if depth == 0 || position.is_over() {
        return lead;
    }
    let values = position.legal_moves().iter().map(|pit| minimax_after(game, pit, depth, side));
    if position.side() == side { values.max() } else { values.min() }.unwrap()
}

/// Whether `side` can force a final margin of `target` stones or more.
pub(super) fn reaches(game: &mut Game, side: Side, target: i32) -> bool {
    let position = *game.position();
    let (lead, at_stake) = (position.lead(side).0, i32::from(position.stones_in_play()));
    if position.is_over() || lead - at_stake >= target || lead + at_stake < target {
        return lead >= target;
    }
    let mut children: Vec<_> = position.children().collect();
    children.sort_by_key(|(_, after)| after.lead(position.side().opponent()));
    let mut results = children.into_iter().map(|(next, _)| {
        game.play(next).unwrap();
        let result = reaches(game, side, target);
        game.undo();
        result
    });
    if position.side() == side { results.any(|result| result) } else { results.all(|result| result) }
}

fn minimax_after(game: &mut Game, pit: Move, depth: u32, side: Side) -> i32 {
    game.play(pit).unwrap();
    let value = minimax(game, depth - u32::from(pit != Move::Swap), side);
    game.undo();
    value
}

/// Every move with its value, best first, and of equals the one nearest the store, with the swap last.
fn ranking(game: &Game, depth: u32) -> Vec<(Move, i32)> {
    let position = game.position();
    let mut known = HashMap::new();
    let valued = |pit| match depth {
        WHOLE_GAME => (pit, value_for(position.side(), position.play(pit).unwrap(), &mut known)),
        _ => (pit, minimax_after(&mut game.clone(), pit, depth, position.side())),
    };
    let mut moves: Vec<_> = in_order(position.legal_moves()).map(valued).collect();
    moves.sort_by_key(|&(_, value)| -value);
    moves
}

fn reported(report: &Report) -> Vec<(Move, i32)> {
    report.lines.iter().map(|line| (line.moves[0], line.score.centistones)).collect()
}

fn played(game: &Game, moves: &[Move]) -> Game {
    let mut game = game.clone();
    for &pit in moves {
        game.play(pit).unwrap();
    }
    game
}

fn oware(south: &[u16], north: &[u16], stores: [u16; 2]) -> Game {
    Game::new(Setup::new([south, north], stores, Side::South).unwrap().position(Variant::Oware.rules()).unwrap())
}

#[test]
fn small_boards_have_their_published_values() {
    for (capture, value) in [(Capture::Standard, 600), (Capture::Empty, 1000)] {
        let game = start(Rules::kalah(capture), 6, 2);
        let report = ask(&mut searcher(), &SearchParams { solve: true, ..SearchParams::new(&game) });
        assert_eq!((report.lines[0].score.centistones, report.is_exact()), (value, true));
    }
}

#[test]
fn a_repetition_ends_the_game_only_on_the_path_that_has_it() {
    let solved = |game: &Game| {
        let report = ask(&mut searcher(), &SearchParams { solve: true, multipv: 2, ..SearchParams::new(game) });
        assert!(report.is_exact(), "{report:?}");
        report.lines.iter().map(|line| (line.moves[0].number(), line.score.centistones)).collect::<Vec<_>>()
    };
    assert_eq!(solved(&oware(&[0, 1], &[0, 1], [3, 3])), [(2, 0)]);
    assert_eq!(solved(&oware(&[1, 3], &[2, 1], [21, 20])), [(1, 500), (2, 0)]);
}

#[test]
fn a_deep_search_does_not_repeat_a_won_game_away() {
    for (game, best) in [
        (oware(&[1, 3], &[2, 1], [21, 20]), 1),
        (oware(&[2, 6], &[5, 3], [20, 20]), 1),
        (oware(&[6, 5], &[5, 6], [22, 20]), 1),
        (oware(&[2, 4, 0], &[2, 2, 2], [20, 20]), 1),
    ] {
        let limits = Limits { depth: Some(100), nodes: Some(3_000_000), ..Limits::default() };
        let report = ask(&mut searcher(), &SearchParams { limits, ..SearchParams::new(&game) });
        assert_eq!(report.best_move().unwrap().number(), best, "{report:?}");
    }
}

#[test]
fn a_value_whose_bounds_meet_is_exact() {
    let game = oware(&[1, 1, 1, 0, 1, 1], &[1, 1, 0, 1, 0, 0], [20, 20]);
    for multipv in [1, MAX_MOVES] {
        let limits = Limits { nodes: Some(3_000_000), ..Limits::default() };
        let report = ask(&mut searcher(), &SearchParams { solve: true, multipv, limits, ..SearchParams::new(&game) });
        assert_eq!(report.lines[0].score, Score::exact(Margin(8)), "{report:?}");
    }
}

#[test]
fn a_capture_that_ends_an_oware_game_is_exact() {
    let game = oware(&[0, 0, 0, 0, 0, 1], &[2, 0, 0, 0, 0, 1], [23, 21]);
    let report = ask(&mut searcher(), &SearchParams::new(&game));
    assert_eq!((report.lines[0].score.centistones, report.is_exact()), (500, true));
}

#[test]
fn a_seed_breaks_ties_repeatably_and_never_picks_a_worse_move() {
    let game = Game::default();
    let choices = |seed| {
        let mut searcher = searcher();
        searcher.set_seed(seed);
        let choose = |_| ask(&mut searcher, &SearchParams { iq: 1, ..SearchParams::new(&game) }).best_move().unwrap();
        (0..40).map(choose).collect::<Vec<_>>()
    };
    assert_eq!(MoveSet::from_iter(choices(0)).to_string(), "6");
    assert_eq!(MoveSet::from_iter(choices(7)).to_string(), "3 4 5 6");
    assert_eq!(choices(7), choices(7));
    assert_ne!(choices(7), choices(8));
}

#[test]
fn a_random_move_is_uniform_and_leaves_the_lines_as_they_are() {
    let (game, mut searcher) = (Game::default(), searcher());
    let values = ranking(&game, 3);
    for (randomness, expected) in [(100, 200), (30, 60)] {
        let mut counts = [0_i32; 6];
        for _ in 0..1200 {
            let report =
                ask(&mut searcher, &SearchParams { iq: 3, multipv: 2, randomness, ..SearchParams::new(&game) });
            assert_eq!(reported(&report), values[..2]);
            counts[report.chosen_move().unwrap().number() - 1] += 1;
        }
        assert!(
            values[1..].iter().all(|(pit, _)| (counts[pit.number() - 1] - expected).abs() < expected / 3),
            "{counts:?}"
        );
    }
}

/// Plays a game out, checks each value that is called exact, and counts those and the others.
fn check_exact_values(position: Position, iq: u32, solve: bool) -> [u32; 2] {
    let (mut game, mut searcher, mut counts) = (Game::new(position), searcher(), [0, 0]);
    while !game.position().is_over() {
        let limits = Limits { nodes: Some(5000), ..Limits::default() };
        let report = ask(&mut searcher, &SearchParams { iq, solve, limits, ..SearchParams::new(&game) });
        let is_exact = report.lines[0].score.certainty == Certainty::Exact;
        if is_exact {
            let ((best, value), side) = (reported(&report)[0], game.position().side());
            let gets = |first, margin| reaches(&mut played(&game, &[first]), side, margin);
            let first_to_get = |margin| in_order(game.position().legal_moves()).find(|&first| gets(first, margin));
            assert!(gets(best, value / 100) && first_to_get(value / 100 + 1).is_none(), "{game:?}");
            // The proof has a fifth of the nodes at least. If they run out, bounds may have met with a tie still open.
            let is_cut_short = report.proven.is_some() && report.nodes >= 1000;
            assert!(is_cut_short || first_to_get(value / 100) == Some(best), "{game:?}");
        }
        counts[usize::from(!is_exact)] += 1;
        game.play(report.best_move().unwrap()).unwrap();
    }
    counts
}

#[test]
fn what_is_called_exact_is_true_all_through_a_game() {
    const GAMES: u32 = 400;
    let oware = Just(Variant::Oware.rules()).boxed();
    let [togyzkumalak, mangala] =
        [Variant::Togyzkumalak, Variant::Mangala].map(|variant| Just(variant.rules()).boxed());
    let others = arbitrary::solvable().boxed();
    for (name, rules, stones) in
        [("Oware", oware, 7), ("Togyzkumalak", togyzkumalak, 5), ("Mangala", mangala, 7), ("the others", others, 7)]
    {
        let cases = (arbitrary::position(rules, 2..=3, stones), 0..=12_u32, any::<bool>());
        let mut runner = TestRunner::new(arbitrary::seeded(GAMES));
        let [mut exact, mut estimated] = [0, 0];
        for _ in 0..GAMES {
            let (position, iq, solve) = cases.new_tree(&mut runner).unwrap().current();
            let counts = check_exact_values(position, iq, solve);
            (exact, estimated) = (exact + counts[0], estimated + counts[1]);
        }
        // Without these the test would pass if nothing were ever exact, or if it never met a doubtful case.
        assert!(exact >= 100 && estimated >= 10, "{name}: {exact} exact and {estimated} estimated");
    }
}

/// Checks every bound of a report against the plain rules, and gives the first rank's.
fn check_bounds(game: &Game, report: &Report) -> Bounds {
    let side = game.position().side();
    for line in &report.lines {
        let (Bounds { lower, upper }, mut after) = (line.bounds().unwrap(), played(game, &line.moves[..1]));
        assert!(reaches(&mut after, side, lower.0) && !reaches(&mut after, side, upper.0 + 1), "{line:?} in {game:?}");
        assert!((100 * lower.0..=100 * upper.0).contains(&line.score.centistones), "{line:?} in {game:?}");
    }
    assert!(report.lines.is_sorted_by_key(|line| -line.score.centistones), "{report:?}");
    let first = report.lines[0].bounds().unwrap();
    assert!(!reaches(&mut game.clone(), side, first.upper.0 + 1), "{report:?} in {game:?}");
    first
}

#[test]
fn what_is_proven_is_true_and_settles_the_goal_unless_a_limit_prevents_it() {
    const CASES: u32 = 300;
    let oware = Just(Variant::Oware.rules()).boxed();
    for (name, rules, widths) in [("Oware", oware, 2..=3), ("the others", arbitrary::solvable().boxed(), 2..=4)] {
        let goal = prop_oneof![Just(Goal::Outcome), (-8..=8).prop_map(|target| Goal::Target(Margin(target)))];
        // A depth or very few nodes keep the solver out.
        let limits =
            prop_oneof![Just((None, None)), Just((Some(40), None)), (1..300_u64).prop_map(|n| (None, Some(n)))];
        let cases = (arbitrary::position(rules, widths, 9), goal, limits, 1..=3_usize);
        let (mut runner, mut searcher, mut beyond_the_stores) =
            (TestRunner::new(arbitrary::seeded(CASES)), searcher(), 0);
        for _ in 0..CASES {
            let (position, goal, (depth, nodes), multipv) = cases.new_tree(&mut runner).unwrap().current();
            if position.is_over() {
                continue;
            }
            let (game, can_repeat) = (Game::new(position), position.rules().can_repeat());
            let limits = Limits { depth, nodes: nodes.or(can_repeat.then_some(5000)), ..Limits::default() };
            let report =
                ask(&mut searcher, &SearchParams { solve: true, goal, multipv, limits, ..SearchParams::new(&game) });
            let first = check_bounds(&game, &report);
            assert_eq!(report.lines.len(), multipv.min(position.legal_moves().len()));
            assert_eq!(goal.is_settled(first), goal.is_settled(report.bounds().unwrap()), "{report:?} in {game:?}");
            assert!(goal.is_settled(first) || can_repeat || nodes.is_some(), "{report:?} in {game:?}");
            let is_trivial = goal.is_settled(Bounds::widest(&position, position.side()));
            beyond_the_stores += u32::from(goal.is_settled(first) && !is_trivial && !report.is_exact());
        }
        assert!(beyond_the_stores >= 10, "{name}: only {beyond_the_stores} goals were settled by a bound");
    }
}

#[test]
fn a_proof_that_is_cut_short_keeps_the_bounds_that_it_has_shown() {
    let (game, mut cut_short) = (start(Rules::kalah(Capture::Empty), 5, 4), 0);
    for multipv in [1, 3] {
        let (control, mut shown) = (Control::default(), None);
        let mut searcher = searcher();
        searcher.set_table_cache(None, 0);
        let report = searcher.search(
            &SearchParams { solve: true, multipv, ..SearchParams::new(&game) },
            &control,
            &mut |report| {
                if let Some(line) = report.lines.first().filter(|line| line.score.certainty == Certainty::AtLeast) {
                    shown = shown.max(Some(line.score.centistones));
                    control.stop();
                }
            },
        );
        let best = report.lines.iter().map(|line| line.bounds().unwrap()).reduce(Bounds::max).unwrap();
        assert!(
            100 * best.lower.0 >= shown.unwrap() && best.lower <= Margin(12) && Margin(12) <= best.upper,
            "{report:?}"
        );
        cut_short += u32::from(!report.is_exact());
    }
    assert_eq!(cut_short, 2);
}

/// The starts of small boards under each ruleset with the pie rule, and what each first sowing leaves.
fn pie_games(sizes: &[(usize, usize)]) -> Vec<Game> {
    let rulesets = Rules::all().filter(|rules| rules.pie);
    let starts = rulesets.flat_map(|rules| sizes.iter().map(move |&(pits, stones)| start(rules, pits, stones)));
    let with_offers = |game: Game| {
        let offers: Vec<_> = game.position().legal_moves().iter().map(|first| played(&game, &[first])).collect();
        offers.into_iter().chain([game])
    };
    starts.flat_map(with_offers).filter(|game| !game.position().is_over()).collect()
}

#[test]
fn every_look_ahead_sees_the_swap() {
    let mut searcher = searcher();
    for game in pie_games(&[(1, 2), (2, 1), (4, 4)]) {
        for (iq, multipv) in [(1, MAX_MOVES), (2, 1), (3, 2), (5, 1), (5, MAX_MOVES)] {
            let report = ask(&mut searcher, &SearchParams { multipv, iq, ..SearchParams::new(&game) });
            assert_eq!(reported(&report), &ranking(&game, iq)[..report.lines.len()], "iq {iq} in {game:?}");
            for line in &report.lines {
                assert_eq!(
                    100 * played(&game, &line.moves).position().lead(game.position().side()).0,
                    line.score.centistones
                );
            }
        }
    }
}

#[test]
fn every_proof_sees_the_swap() {
    let mut searcher = searcher();
    for game in pie_games(&[(1, 2), (2, 2), (3, 1)]) {
        let truth = ranking(&game, WHOLE_GAME);
        // A depth keeps the solver out, so the full-width search gives the proof.
        for (depth, multipv) in [(None, 1), (None, MAX_MOVES), (Some(99), 1), (Some(99), MAX_MOVES)] {
            let limits = Limits { depth, ..Limits::default() };
            let report = ask(&mut searcher, &SearchParams { solve: true, multipv, limits, ..SearchParams::new(&game) });
            assert!(report.is_exact(), "{game:?}");
            assert_eq!(reported(&report), &truth[..multipv.min(truth.len())], "{game:?}");
        }
    }
}

#[test]
fn full_strength_cuts_the_pie_evenly_and_takes_the_bigger_piece() {
    let search = |game: &Game, moves, multipv| {
        let limits = Limits { depth: Some(if game.position().width() > 6 { 6 } else { 16 }), ..Limits::default() };
        ask(&mut searcher(), &SearchParams { moves, multipv, limits, ..SearchParams::new(game) })
    };
    for variant in [Variant::Kalah, Variant::Avalanche] {
        let game = start(Rules { pie: true, ..variant.rules() }, 16, 4);
        let cuts = search(&game, game.position().legal_moves(), MAX_MOVES);
        assert!(cuts.lines.iter().all(|line| line.score.centistones <= 0), "{cuts:?}");
        cuts.lines.iter().for_each(|line| drop(played(&game, &line.moves)));

        let offer = played(&game, &cuts.lines[0].moves[..1]);
        let answers = search(&offer, offer.position().legal_moves(), MAX_MOVES);
        assert_eq!(answers.lines.iter().filter(|line| line.moves[0] == Move::Swap).count(), 1);
        assert_eq!(answers.lines.len(), offer.position().legal_moves().len());
        assert_eq!(search(&offer, MoveSet::from_iter([Move::Swap]), 1).best_move(), Some(Move::Swap));
    }
    // The solver says which first sowings are worth taking over. One within two stones of level is left out.
    let games = [(5, 3), (4, 4), (6, 2), (4, 5)]
        .map(|(pits, stones)| start(Rules { pie: true, ..Rules::default() }, pits, stones));
    let mut seen = [false; 2];
    for offer in games.iter().flat_map(|game| game.position().legal_moves().iter().map(|first| played(game, &[first])))
    {
        let plain = Game::new(offer.position().without_pie());
        let truth = ask(&mut searcher(), &SearchParams { solve: true, ..SearchParams::new(&plain) });
        let value = truth.lines[0].score.centistones;
        if value.abs() > 200 {
            seen[usize::from(value < 0)] = true;
            assert_eq!(search(&offer, offer.position().legal_moves(), 1).best_move() == Some(Move::Swap), value < 0);
        }
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
fn no_transposition_entry_serves_another_ruleset() {
    let rows: [&[u16]; 2] = [&[2, 0, 3, 1], &[1, 4, 0, 2]];
    let mut seasoned = searcher();
    for (iq, solve, depth) in [(8, false, None), (0, false, Some(6)), (0, true, Some(99))] {
        for rules in
            Rules::all().filter(|rules| !rules.pie && !rules.can_repeat() && rules.variant.spec().has_size_choice)
        {
            // The selective search takes over only where there are too many stones for a proof.
            let game = if iq == 0 && !solve {
                start(rules, 4, 6)
            } else {
                Game::new(Setup::new(rows, [0, 0], Side::South).unwrap().position(rules).unwrap())
            };
            let limits = Limits { depth, ..Limits::default() };
            let params = SearchParams { iq, solve, limits, multipv: 4, ..SearchParams::new(&game) };
            let [after_others, fresh] = [&mut seasoned, &mut searcher()].map(|searcher| ask(searcher, &params));
            assert_eq!((after_others.nodes, after_others.lines), (fresh.nodes, fresh.lines), "{rules:?}");
        }
    }
}

#[test]
fn boards_that_differ_only_in_a_tuzdyk_share_no_proof() {
    let (mut searcher, mut values) = (searcher(), Vec::new());
    for fen in [
        "1-0-0-0-1-0-0-0-0-1-x-0-0-1-0-0-0-0-79-79-S",
        "1-0-x-0-1-0-0-0-0-1-x-0-0-1-0-0-0-0-79-79-S",
        "1-0-0-0-1-0-0-0-0-1-0-0-x-1-0-0-0-0-79-79-S",
    ] {
        let game = Game::new(fen.parse::<Fen>().unwrap().position(Variant::Togyzkumalak.rules()).unwrap());
        let report = ask(&mut searcher, &SearchParams { solve: true, multipv: MAX_MOVES, ..SearchParams::new(&game) });
        assert!(report.is_exact());
        assert_eq!(reported(&report), ranking(&game, WHOLE_GAME), "{fen}");
        values.push(reported(&report));
    }
    assert!(values[0] != values[1] && values[1] != values[2], "{values:?}");
}

proptest! {
    #![proptest_config(arbitrary::seeded(150))]

    #[test]
    fn iq_is_plain_minimax_on_any_board(game in arbitrary::game(arbitrary::rules(), 80), iq in 1..=3_u32) {
        let report = ask(&mut searcher(), &SearchParams { iq, multipv: MAX_MOVES, ..SearchParams::new(&game) });
        prop_assert_eq!(reported(&report), ranking(&game, iq));
    }

    #[test]
    fn iq_is_plain_minimax_whatever_was_searched_before(
        position in arbitrary::position(arbitrary::rules(), 2..=4, 14),
        searches in proptest::collection::vec((1..=10_u32, 1..=3_usize, any::<bool>()), 8),
    ) {
        let (mut game, mut searcher) = (Game::new(position), searcher());
        for (iq, multipv, plays) in searches {
            let report = ask(&mut searcher, &SearchParams { multipv, iq, ..SearchParams::new(&game) });
            prop_assert_eq!(reported(&report), &ranking(&game, iq)[..report.lines.len()]);
            for line in &report.lines {
                let end = played(&game, &line.moves);
                prop_assert_eq!(100 * end.position().lead(game.position().side()).0, line.score.centistones);
            }
            if let Some(pit) = report.best_move().filter(|_| plays) {
                game.play(pit).unwrap();
            }
        }
    }

    #[test]
    fn a_game_that_cannot_repeat_is_solved_to_its_true_value(position in arbitrary::position(arbitrary::solvable(), 1..=5, 8), multipv in 1..=5_usize) {
        let game = Game::new(position);
        let report = ask(&mut searcher(), &SearchParams { solve: true, multipv, ..SearchParams::new(&game) });
        prop_assert!(report.is_exact());
        prop_assert_eq!(reported(&report), &ranking(&game, WHOLE_GAME)[..multipv.min(position.legal_moves().len())]);
    }

    #[test]
    fn full_strength_ranks_legal_lines_best_first(
        game in arbitrary::game(arbitrary::rules(), 200),
        multipv in 1..=MAX_MOVES,
        threads in 1..=3_usize,
    ) {
        let limits = Limits { nodes: Some(4000), ..Limits::default() };
        let report = ask(&mut searcher(), &SearchParams { multipv, threads, limits, ..SearchParams::new(&game) });
        let firsts: MoveSet = report.lines.iter().map(|line| line.moves[0]).collect();
        prop_assert_eq!(firsts.len(), multipv.min(game.position().legal_moves().len()));
        prop_assert!(report.lines.is_sorted_by_key(|line| -line.score.centistones));
        for line in &report.lines {
            played(&game, &line.moves);
            prop_assert!(line.score.centistones.abs() <= 100 * i32::from(game.position().total_stones()));
        }
    }
}
