use std::fs;

use sower_board::{PackedBoard, Ruleset};
use sower_platform::Cpu;
use sower_rules::{BoardSize, Capture, Margin, Position, Rules, Side, Variant};
use sower_tablebase::{Folder, Ranking, Tablebase, TablebaseBuild};

use super::{Minimax, provable};
use crate::state::SolverState;
use crate::{Problem, Solver};

fn has_usual_end(rules: Rules) -> bool {
    (rules.leftovers, rules.ending) == Default::default()
}

fn order(capture: Capture, up_to: usize) -> TablebaseBuild {
    TablebaseBuild { ruleset: Ruleset::new(6, Rules::kalah(capture)).unwrap(), up_to, threads: 2 }
}

#[test]
fn every_entry_of_a_small_table_is_its_minimax_value() {
    for rules in provable() {
        let usual = [(1, 140), (2, 20), (3, 11), (4, 7), (6, 5), (9, 3), (16, 3)];
        let with_house_rules = [(1, 127), (2, 12), (3, 7), (6, 3), (9, 2)];
        let sizes: &[_] = match rules.variant {
            Variant::Mangala => &[(6, 8)],
            _ if has_usual_end(rules) => &usual,
            _ => &with_house_rules,
        };
        for &(width, up_to) in sizes {
            let ruleset = Ruleset::new(width, rules).unwrap();
            let (ranking, mut minimax) = (Ranking::new(width), Minimax::default());
            let tablebase = Tablebase::built(ruleset, up_to, Cpu::detect(), 1).unwrap();
            for (stones, own) in (0..=up_to).flat_map(|stones| (0..=stones).map(move |own| (stones, own))) {
                for mover in ranking.rows(own) {
                    for opponent in ranking.rows(stones - own) {
                        let board = PackedBoard { mover, opponent };
                        let position = board.position(ruleset, [0; 2], Side::South);
                        let value =
                            Margin(ruleset.step().0 * i32::from(tablebase.probe(board).unwrap()) - stones as i32);
                        assert_eq!(value, minimax.value(&position, Side::South), "{position:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn every_kind_of_damage_is_named_and_mended_and_never_believed() {
    let place = tempfile::tempdir().unwrap();
    let folder = Folder::new(place.path().to_owned());
    for capture in [Capture::Standard, Capture::Empty] {
        order(capture, 8).build(&folder, &mut |_| {}).unwrap();
    }
    let files = folder.files().unwrap();
    let (victim, other_rule) = (&files[8], fs::read(&files[17].path).unwrap());
    let sound = fs::read(&victim.path).unwrap();
    let changed = |at: usize| [&sound[..at], &[sound[at] ^ 3], &sound[at + 1..]].concat();
    let cases = [
        (Vec::new(), "not a table file"),
        (sound[..5000].to_vec(), "5000 bytes instead of"),
        ([&sound[..8], &[3], &sound[9..]].concat(), "format version 3"),
        (changed(8), "another table"),
        (other_rule, "another table"),
        (changed(20_000), "checksum"),
        ([&sound[..64], &vec![0; sound.len() - 64]].concat(), "checksum"),
    ];
    let start = Position::start(Rules::default(), BoardSize::new(6, 3).unwrap(), Side::South);
    let moves: Vec<_> = start.legal_moves().iter().collect();
    for (bytes, cause) in cases {
        fs::write(&victim.path, bytes).unwrap();
        assert!(victim.verify().unwrap_err().to_string().contains(cause), "{cause}");
        let mut solver = Solver::new(1 << 24, 0);
        solver.set_table_cache(Some(folder.clone()), 10_000_000);
        let solution = solver.solve(&Problem::new(&start, &moves), &mut |_| true).unwrap();
        assert_eq!(solution.root_moves[0].bounds.exact(), Some(Margin(2)));
        drop(solver);
        assert!(fs::read(&victim.path).unwrap() == sound, "{cause}");
    }
}

/// A solver whose tablebase is mapped from `folder`, as one of gigabytes would be.
fn solver_with_mapped_files(folder: &Folder) -> (Solver, Position) {
    let order = order(Capture::Standard, 12);
    order.build(folder, &mut |_| {}).unwrap();
    let mut solver = Solver::new(1 << 24, 0);
    let state = solver.state.insert(SolverState::new(order.ruleset, Cpu::detect()).unwrap());
    state.tablebase = Tablebase::mapped(order.ruleset, 12, folder).unwrap();
    (solver, Position::start(Rules::default(), BoardSize::new(6, 2).unwrap(), Side::South))
}

/// Solves `start`, and lets `spoil` at every file soon after the search has begun.
fn solve_while(mut solver: Solver, start: &Position, folder: &Folder, spoil: impl Fn(fs::File, u64)) -> Option<Margin> {
    let (moves, mut files): (Vec<_>, _) = (start.legal_moves().iter().collect(), folder.files().unwrap());
    std::thread::sleep(std::time::Duration::from_millis(20));
    let solution = solver.solve(&Problem { ranks: 6, ..Problem::new(start, &moves) }, &mut |_| {
        files.drain(..).for_each(|file| spoil(fs::File::options().write(true).open(file.path).unwrap(), file.bytes));
        true
    });
    solution?.root_moves[0].bounds.exact()
}

#[test]
fn nothing_is_concluded_from_a_mapped_file_that_changes_during_a_search() {
    let place = tempfile::tempdir().unwrap();
    let folder = Folder::new(place.path().to_owned());
    let (solver, start) = solver_with_mapped_files(&folder);
    let fill = |mut file: fs::File, bytes| std::io::Write::write_all(&mut file, &vec![0; bytes as usize]).unwrap();
    assert_eq!(solve_while(solver, &start, &folder, fill), Some(Margin(6)));
}

#[test]
fn a_sibling_is_told_nothing_that_rests_on_a_mapped_file() {
    let place = tempfile::tempdir().unwrap();
    let folder = Folder::new(place.path().to_owned());
    let (mut solver, _) = solver_with_mapped_files(&folder);
    let start = Position::start(Rules::default(), BoardSize::new(6, 3).unwrap(), Side::South);
    let moves: Vec<_> = start.legal_moves().iter().collect();
    let nodes_of = |solver: &mut Solver, most: u64| {
        let mut total = 0;
        solver.solve(&Problem::new(&start, &moves), &mut |nodes| {
            total += nodes;
            total < most
        });
        total
    };
    let mut sibling = solver.sibling();
    let nodes = nodes_of(&mut solver, u64::MAX);
    // The sibling has no tablebase, so by itself it needs more.
    assert!(nodes > 10_000 && nodes_of(&mut sibling, nodes) >= nodes, "{nodes}");
}

/// The process ends, so the test runs itself again as a child.
#[test]
#[cfg(unix)]
fn a_mapped_file_that_is_cut_short_is_named() {
    const FOLDER: &str = "SOWER_TEST_FOLDER_TO_CUT";
    if let Some(path) = std::env::var_os(FOLDER) {
        let folder = Folder::new(path.into());
        let (solver, start) = solver_with_mapped_files(&folder);
        solve_while(solver, &start, &folder, |file, _| file.set_len(0).unwrap());
        return;
    }
    let place = tempfile::tempdir().unwrap();
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    let ended = child.arg("a_mapped_file_that_is_cut_short_is_named").env(FOLDER, place.path()).output().unwrap();
    let message = String::from_utf8_lossy(&ended.stderr);
    assert!(ended.status.code() == Some(1) && message.contains(".sowertab was cut short"), "{ended:?}");
}
