mod book;
mod certificates;
mod starts;
mod tablebases;

use std::collections::HashMap;

use proptest::prelude::*;
use sower_rules::{BoardSize, Capture, Goal, Margin, Move, PieStage, Position, Rules, Setup, Side, Variant, arbitrary};

use crate::ordering::OrderingNetwork;
use crate::state::SolverState;
use crate::{Problem, RootMove, Solution, Solver};
use sower_board::Ruleset;
use sower_platform::Cpu;
use sower_tablebase::DEFAULT_TABLEBASE_BYTES;

/// Minimax over the plain rules, with no pruning. It only remembers the positions that it has met.
#[derive(Default)]
pub(crate) struct Minimax(HashMap<Position, Margin>);

impl Minimax {
    /// `side`'s final margin.
    pub(crate) fn value(&mut self, position: &Position, side: Side) -> Margin {
        let mover = position.side();
        let rows = [position.row(mover), position.row(mover.opponent())];
        if position.pie_stage() != PieStage::Over {
            let best = position.children().map(|(_, after)| self.value(&after, mover)).max().unwrap();
            return if side == mover { best } else { -best };
        }
        let bare =
            Setup::new(rows, [0, 0], Side::South).unwrap().position(Rules { pie: false, ..position.rules() }).unwrap();
        let to_come = self.0.get(&bare).copied().unwrap_or_else(|| {
            let best = bare.children().map(|(_, after)| self.value(&after, Side::South)).max().unwrap_or_default();
            *self.0.entry(bare).or_insert(best)
        });
        position.lead(side) + if side == mover { to_come } else { -to_come }
    }
}

/// Every ruleset that the solver takes, without the pie rule.
pub(crate) fn provable() -> impl Iterator<Item = Rules> {
    Rules::all().filter(|rules| rules.is_solvable() && !rules.pie)
}

fn start(pits: usize, stones: usize, capture: Capture) -> Position {
    Position::start(Rules::kalah(capture), BoardSize::new(pits, stones).unwrap(), Side::South)
}

/// The same count in every pit, even in a game that has a board of its own.
fn even_start(rules: Rules, pits: usize, stones: u16) -> Position {
    Setup::new([&vec![stones; pits]; 2].map(Vec::as_slice), [0; 2], Side::South).unwrap().position(rules).unwrap()
}

fn moves(position: &Position) -> Vec<Move> {
    position.legal_moves().iter().collect()
}

fn solve(solver: &mut Solver, position: &Position, ranks: usize, threads: usize) -> (Solution, u64) {
    let (moves, mut total) = (moves(position), 0);
    let count = &mut |nodes| {
        total += nodes;
        true
    };
    (solver.solve(&Problem { ranks, threads, ..Problem::new(position, &moves) }, count).unwrap(), total)
}

fn best(solution: &Solution) -> (Move, Margin) {
    assert!(solution.ranked > 0);
    (solution.root_moves[0].line[0], solution.root_moves[0].bounds.exact().unwrap())
}

fn small_position() -> impl Strategy<Value = Position> {
    let sized =
        |widths, stones| arbitrary::position(prop_oneof![arbitrary::kalah(), arbitrary::solvable()], widths, stones);
    let any = prop_oneof![sized(1..=1, 255), sized(2..=2, 50), sized(3..=4, 16), sized(5..=8, 9), sized(9..=16, 5)];
    // Mangala has six pits whatever is asked for, so it gets a number of stones of its own.
    let any = any.prop_filter("too many stones", |position| {
        Ruleset::of(position).is_some() && position.rules().variant.spec().has_size_choice
    });
    prop_oneof![5 => any, 1 => arbitrary::position(Just(Variant::Mangala.rules()), 6..=6, 11)]
}

proptest! {
    #![proptest_config(arbitrary::seeded(600))]

    #[test]
    fn every_move_gets_its_minimax_value_and_a_perfect_line(
        position in small_position(),
        tablebase_bytes in prop_oneof![Just(0), Just(1 << 20)],
        threads in 1..=3usize,
        plain: bool,
    ) {
        let mut solver = Solver::new(1, tablebase_bytes);
        solver.cpu = if plain { Cpu::PLAIN } else { solver.cpu };
        let (solution, _) = solve(&mut solver, &position, 16, threads);
        prop_assert_eq!(solution.ranked, position.legal_moves().len());
        prop_assert!(solution.root_moves.is_sorted_by(|a, b| a.bounds.lower >= b.bounds.lower));
        let mut minimax = Minimax::default();
        for root_move in solution.root_moves {
            let mut reached = position;
            for pit in root_move.line {
                reached = reached.play(pit).unwrap();
                prop_assert_eq!(Some(minimax.value(&reached, position.side())), root_move.bounds.exact());
            }
            prop_assert!(reached.is_over());
        }
    }

    #[test]
    fn a_target_or_the_outcome_is_settled_by_true_bounds(position in small_position(), beyond in -3..=3, threads in 1..=2usize) {
        let (moves, mut minimax, side) = (moves(&position), Minimax::default(), position.side());
        let value = minimax.value(&position, side);
        for goal in [Goal::Outcome, Goal::Target(value + Margin(beyond))].into_iter().filter(|_| !position.is_over()) {
            let problem = Problem { goal, threads, ..Problem::new(&position, &moves) };
            let solution = Solver::new(1, 0).solve(&problem, &mut |_| true).unwrap();
            let (bounds, first) = (solution.bounds().unwrap(), position.play(solution.root_moves[0].line[0]).unwrap());
            prop_assert!(solution.is_finished && goal.is_settled(bounds) && value <= bounds.upper);
            prop_assert!(minimax.value(&first, side) >= bounds.lower);
        }
    }

    #[test]
    fn a_wrong_estimate_changes_neither_the_value_nor_the_move(position in small_position(), estimate in -300..=300) {
        prop_assume!(!position.is_over());
        let moves = moves(&position);
        let [alone, misled] = [None, Some(Margin(estimate))].map(|estimate| {
            let problem = Problem { estimate, ..Problem::new(&position, &moves) };
            best(&Solver::new(1, 0).solve(&problem, &mut |_| true).unwrap())
        });
        prop_assert_eq!(misled, alone);
    }

    #[test]
    fn ties_go_to_the_earlier_move_when_asked(position in small_position(), reversed: bool) {
        let mut moves = moves(&position);
        moves.rotate_left(usize::from(reversed && !position.is_over()));
        let problem = Problem { keeps_order: true, ..Problem::new(&position, &moves) };
        let solution = Solver::new(1, 0).solve(&problem, &mut |_| true).unwrap();
        let mut minimax = Minimax::default();
        let wanted = moves.iter().min_by_key(|&&pit| -minimax.value(&position.play(pit).unwrap(), position.side()));
        prop_assert_eq!(solution.root_moves.first().map(|root_move| &root_move.line[0]), wanted);
    }
}

#[test]
fn small_starts_match_minimax() {
    let boards = (1..=30).flat_map(|stones| [(1, stones), (2, stones.min(12))]).chain([(3, 3), (4, 2), (5, 1), (6, 1)]);
    for capture in Capture::ALL {
        let (mut minimax, mut solver) = (Minimax::default(), Solver::new(1, 0));
        for (pits, stones) in boards.clone() {
            let start = start(pits, stones, capture);
            assert_eq!(best(&solve(&mut solver, &start, 1, 1).0).1, minimax.value(&start, Side::South), "{start:?}");
        }
    }
}

#[test]
fn every_first_move_and_every_answer_to_it_matches_minimax_under_every_ruleset() {
    let mut solver = Solver::new(1, 1 << 16);
    for rules in Rules::all().filter(|rules| rules.is_solvable()) {
        let mut minimax = Minimax::default();
        let sizes: &[_] = match rules.variant {
            Variant::Mangala => &[(6, 1)],
            _ => &[(1, 1), (1, 3), (2, 2), (2, 5), (3, 2), (4, 1)],
        };
        for &(pits, stones) in sizes {
            let start = even_start(rules, pits, stones);
            for position in start.children().map(|(_, after)| after).chain([start]) {
                let (solution, _) = solve(&mut solver, &position, 17, 1);
                assert_eq!(solution.ranked, position.legal_moves().len());
                for RootMove { bounds, line } in solution.root_moves {
                    let reached =
                        line.iter().scan(position, |at, &next| at.play(next).ok().inspect(|after| *at = *after));
                    for after in reached {
                        assert_eq!(
                            Some(minimax.value(&after, position.side())),
                            bounds.exact(),
                            "{position:?} {line:?}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn the_outcome_takes_fewer_nodes_than_the_value() {
    let position = start(5, 4, Capture::Standard);
    let (moves, mut nodes) = (moves(&position), 0);
    let problem = Problem { goal: Goal::Outcome, ..Problem::new(&position, &moves) };
    Solver::new(1 << 24, 0).solve(&problem, &mut |more| {
        nodes += more;
        true
    });
    assert!(4 * nodes < solve(&mut Solver::new(1 << 24, 0), &position, 1, 1).1);
}

#[test]
fn oware_is_refused() {
    let start = |rules: Rules| Position::start(rules, rules.variant.board(BoardSize::default()), Side::South);
    assert!(Rules::all().all(|rules| Ruleset::of(&start(rules)).is_some() != rules.can_repeat()));
}

/// Irving, Donkers and Uiterwijk, "Solving Kalah", ICGA Journal 23(3), 2000, Tablebase 9.
#[test]
fn published_values_are_reproduced() {
    let mut solver = Solver::new(1 << 26, DEFAULT_TABLEBASE_BYTES);
    for (pits, values) in [(4, &[2, 6, 8, 2, 2, 0][..]), (5, &[0, 0, 8, 12]), (6, &[2, 10, 2])] {
        for (stones, &value) in (1..).zip(values) {
            let (solution, _) = solve(&mut solver, &start(pits, stones, Capture::Empty), 1, 2);
            assert_eq!(best(&solution).1, Margin(value), "{pits}×{stones}");
        }
    }
}

#[test]
fn the_best_move_is_the_same_whatever_the_table_the_hash_and_the_threads() {
    for (_, position) in start(5, 3, Capture::Standard).children() {
        let answers =
            [(1, 0, 1), (1, 1 << 16, 4), (1 << 26, DEFAULT_TABLEBASE_BYTES, 2)].map(|(hash, table, threads)| {
                let root_moves = solve(&mut Solver::new(hash, table), &position, 16, threads).0.root_moves;
                root_moves.into_iter().map(|root_move| (root_move.line[0], root_move.bounds)).collect::<Vec<_>>()
            });
        assert_eq!(answers[0], answers[1]);
        assert_eq!(answers[0], answers[2]);
    }
}

#[test]
fn an_interrupted_search_gives_true_bounds_and_can_go_on() {
    let position = start(6, 3, Capture::Standard);
    let (truth, _) = solve(&mut Solver::new(1 << 26, DEFAULT_TABLEBASE_BYTES), &position, 16, 1);
    let (mut solver, moves) = (Solver::new(1 << 26, DEFAULT_TABLEBASE_BYTES), moves(&position));
    let mut interruptions = 0;
    loop {
        let mut polls = 0..20 << (interruptions / 2);
        let problem = Problem { ranks: 16, threads: 2, ..Problem::new(&position, &moves) };
        let solution = solver.solve(&problem, &mut |_| polls.next().is_some()).unwrap();
        for root_move in &solution.root_moves {
            let value = truth.root_moves.iter().find(|other| other.line[0] == root_move.line[0]).unwrap().bounds.lower;
            assert!((root_move.bounds.lower..=root_move.bounds.upper).contains(&value));
        }
        if solution.ranked == moves.len() {
            break;
        }
        interruptions += 1;
    }
    assert!(interruptions > 3);
}

/// With no network, the moves are tried from the store outward. That order happens to suit 11×1, so the widest network is
/// judged on its neighbours too.
#[test]
fn each_trained_network_halves_the_nodes() {
    let groups: [&[_]; _] = [&[(4, 5)], &[(5, 3)], &[(6, 3)], &[(7, 2)], &[(8, 2)], &[(10, 1), (11, 1), (12, 1)]];
    let solver = || Solver::new(1 << 26, 1 << 24);
    for (boards, capture) in groups.iter().flat_map(|boards| [(boards, Capture::Standard), (boards, Capture::Empty)]) {
        let starts = || boards.iter().map(|&(pits, stones)| start(pits, stones, capture));
        let guided = starts().map(|start| solve(&mut solver(), &start, 1, 1));
        let guided_nodes: u64 =
            guided.inspect(|(solution, _)| assert_eq!(solution.ranked, 1)).map(|(_, nodes)| nodes).sum();

        let mut nodes = 0;
        for start in starts() {
            let (ruleset, moves, mut unguided) = (Ruleset::of(&start).unwrap(), moves(&start), solver());
            let state = unguided.state.insert(SolverState::new(ruleset, Cpu::detect()).unwrap());
            state.precomputed.network = OrderingNetwork::from_file(&[], ruleset, ruleset);
            unguided.solve(&Problem::new(&start, &moves), &mut |more| {
                nodes += more;
                nodes < 2 * guided_nodes
            });
        }
        assert!(nodes >= 2 * guided_nodes, "{boards:?} {capture}: {guided_nodes} against {nodes}");
    }
}

#[test]
fn a_sibling_is_spared_a_proof_but_learns_nothing_from_another_ruleset() {
    let mut first = Solver::new(1 << 24, 1 << 16);
    let (mut second, mut third) = (first.sibling(), first.sibling());
    let (proven, nodes) = solve(&mut first, &start(6, 3, Capture::Opposite), 1, 1);
    let (other, _) = solve(&mut third, &start(6, 3, Capture::Standard), 1, 1);
    let (recalled, fewer_nodes) = solve(&mut second, &start(6, 3, Capture::Opposite), 1, 1);
    assert_eq!([&proven, &other, &recalled].map(|solution| best(solution).1), [0, 2, 0].map(Margin));
    assert!(fewer_nodes < nodes / 10, "{fewer_nodes} against {nodes}");
}
