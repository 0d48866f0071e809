use std::fs;
use std::sync::Arc;

use sower_rules::{BoardSize, Capture, Margin, Position, Rules, Setup, Side, SowingRule};

use super::*;
use crate::cpu::Cpu;
use crate::rank::Ranking;
use crate::row::Row;
use crate::state::SolverState;
use crate::tests::{Minimax, provable};
use crate::{Problem, Ruleset, Solver};

fn build(ruleset: Ruleset, up_to: usize, cpu: Cpu, threads: usize) -> Vec<Arc<Layer>> {
    let (mut builder, mut layers) = (Builder::new(ruleset, cpu), Vec::new());
    for _ in 0..=up_to {
        layers.push(Arc::new(builder.next_layer(&layers, threads, &mut |_| true).unwrap().unwrap()));
    }
    layers
}

fn has_usual_end(rules: Rules) -> bool {
    (rules.leftovers, rules.ending) == Default::default()
}

fn position(ruleset: Ruleset, rows: [u128; 2]) -> Position {
    let [mover, waiter] =
        rows.map(|row| (0..ruleset.width()).rev().map(|lane| row.get(lane).into()).collect::<Vec<_>>());
    Setup::new([&mover, &waiter], [0, 0], Side::South).unwrap().position(ruleset.rules())
}

#[test]
fn every_entry_of_a_small_table_is_its_minimax_value() {
    for rules in provable() {
        let usual = [(1, 140), (2, 20), (3, 11), (4, 7), (6, 5), (9, 3), (16, 3)];
        let with_house_rules = [(1, 127), (2, 12), (3, 7), (6, 3), (9, 2)];
        for &(width, up_to) in if has_usual_end(rules) { &usual[..] } else { &with_house_rules } {
            let ruleset = Ruleset::new(width, rules).unwrap();
            let (ranking, mut minimax) = (Ranking::new(width), Minimax::default());
            for (stones, layer) in build(ruleset, up_to, Cpu::detect(), 1).iter().enumerate() {
                for mover in (0..=stones).flat_map(|own| ranking.rows(own)) {
                    for waiter in ranking.rows(stones - usize::from(ranking.rank_any(mover).stones)) {
                        let share = layer.cell(ranking.rank_any(mover), ranking.rank_any(waiter)).share();
                        let position = position(ruleset, [mover, waiter]);
                        let value = Margin(ruleset.step().0 * i32::from(share) - stones as i32);
                        assert_eq!(value, minimax.value(&position, Side::South), "{position:?}");
                    }
                }
            }
        }
    }
}

/// A tablebase in which each value is the best of those after it is right, however big.
#[test]
fn entries_of_a_bigger_table_follow_from_their_moves() {
    let mut dice = fastrand::Rng::with_seed(1);
    for rules in provable() {
        let is_quick = has_usual_end(rules) && rules.sowing != SowingRule::Relay;
        let sizes = if is_quick { [(2, 130), (3, 40), (6, 16), (10, 7)] } else { [(2, 50), (3, 22), (6, 10), (10, 5)] };
        for (width, up_to) in sizes {
            let ruleset = Ruleset::new(width, rules).unwrap();
            let (ranking, layers) = (Ranking::new(width), build(ruleset, up_to, Cpu::detect(), 2));
            let value = |position: &Position| {
                let [mover, waiter] = [position.side(), position.side().opponent()]
                    .map(|side| ranking.rank_any(u128::pack(position.row(side))));
                let own = ruleset.margin(
                    position,
                    layers[usize::from(position.stones_in_play())].cell(mover, waiter).share().into(),
                );
                if position.side() == Side::South { own } else { -own }
            };
            for _ in 0..3000 {
                let (mut rows, mut left) = ([0u128; 2], dice.u8(1..=up_to as u8));
                while left > 0 {
                    let most = dice.u8(1..=left);
                    let heap = dice.u8(1..=most);
                    rows[dice.usize(..2)] += u128::single(dice.usize(..width), heap);
                    left -= heap;
                }
                let position = position(ruleset, rows);
                let best = position.children().map(|(_, after)| value(&after)).max();
                assert_eq!(value(&position), best.unwrap_or(position.lead(Side::South)), "{position:?}");
            }
        }
    }
}

#[test]
fn a_table_has_the_same_bytes_on_any_processor_and_any_number_of_threads() {
    for (width, up_to) in [(2, 70), (3, 33), (6, 12)] {
        let ruleset = Ruleset::new(width, Rules::kalah(Capture::Standard)).unwrap();
        let (plain, fast) = (build(ruleset, up_to, Cpu::PLAIN, 1), build(ruleset, up_to, Cpu::detect(), 3));
        assert!(plain.iter().zip(&fast).all(|(plain, fast)| plain.bytes[..] == fast.bytes[..]), "{width} pits");
    }
}

#[test]
fn a_cancelled_build_gives_no_layer() {
    let ruleset = Ruleset::new(6, Rules::kalah(Capture::Standard)).unwrap();
    let (smaller, mut polls) = (build(ruleset, 11, Cpu::detect(), 1), 0..5);
    let layer = Builder::new(ruleset, Cpu::detect()).next_layer(&smaller, 1, &mut |_| polls.next().is_some());
    assert!(layer.unwrap().is_none());
}

fn order(capture: Capture, up_to: usize) -> TablebaseBuild {
    TablebaseBuild { ruleset: Ruleset::new(6, Rules::kalah(capture)).unwrap(), up_to, threads: 2 }
}

#[test]
fn the_twenty_stone_table_fits_in_145_megabytes() {
    assert_eq!(order(Capture::Standard, 20).positions(), 225_792_840);
    assert!(order(Capture::Standard, 20).bytes() <= 145_000_000);
}

#[test]
fn a_bigger_table_extends_a_smaller_one() {
    let (small, big, place) = (order(Capture::Empty, 6), order(Capture::Empty, 9), tempfile::tempdir().unwrap());
    let folder = Folder::new(place.path().join("not yet made"));
    assert_eq!(small.build(&folder, &mut |_| {}).unwrap(), small.positions());
    assert_eq!(big.build(&folder, &mut |_| {}).unwrap(), big.positions() - small.positions());
    assert_eq!(folder.files().unwrap().iter().map(|file| file.bytes).sum::<u64>(), big.bytes());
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

#[test]
fn building_borrows_what_the_tablebase_leaves_of_its_limit_and_no_more() {
    let ruleset = Ruleset::new(6, Rules::default()).unwrap();
    let needed = ruleset.tablebase_bytes(10) + Builder::scratch_bytes(ruleset, 10, 1);
    let reach = |most_bytes| {
        let (mut tablebase, mut policy) = (Tablebase::new(ruleset, Cpu::detect()), CachePolicy::new(None, most_bytes));
        let mut allowance =
            Allowance { nodes: u64::MAX, threads: 1, deadline: None, scratch_bytes: 0, carry_on: &mut || true };
        while tablebase.grow(&mut policy, &mut allowance) {}
        tablebase.layers().len() - 1
    };
    assert_eq!([needed - 1, needed].map(reach), [9, 10]);
}

#[test]
fn a_part_is_removed_only_once_its_writer_has_gone() {
    let place = tempfile::tempdir().unwrap();
    let (folder, part) = (Folder::new(place.path().to_owned()), place.path().join("kalah-x.sowertab-part"));
    fs::write(&part, "half").unwrap();
    let writer = fs::File::open(&part).unwrap();
    writer.lock().unwrap();
    folder.clear().unwrap();
    assert!(part.exists());
    drop(writer);
    folder.clear().unwrap();
    assert!(!part.exists());
}

/// The files were written by each format's first release, and must never be made again.
#[test]
fn every_format_is_read_and_holds_what_is_built_today() {
    for (format, id) in [(1, "kalah-2-standard"), (1, "kalah-2-empty"), (2, "avalanche-2-nobody")] {
        let folder =
            Folder::new(format!("{}/../../../tests/data/tables/format-{format}", env!("CARGO_MANIFEST_DIR")).into());
        let ruleset = Ruleset::from_id(id).unwrap();
        let file = file::OpenFile::new(&folder.file(ruleset, 9), ruleset, 9).unwrap();
        assert_eq!(file.owner, Owner::User);
        assert!(
            file.copy(&mut || true).unwrap().unwrap().bytes[..] == build(ruleset, 9, Cpu::detect(), 1)[9].bytes[..]
        );
    }
}

#[test]
fn a_file_of_another_ruleset_is_never_believed() {
    let place = tempfile::tempdir().unwrap();
    let folder = Folder::new(place.path().to_owned());
    let rulesets: Vec<_> = provable().map(|rules| Ruleset::new(2, rules).unwrap()).collect();
    for &ruleset in &rulesets {
        TablebaseBuild { ruleset, up_to: 3, threads: 1 }.build(&folder, &mut |_| {}).unwrap();
        for &other in &rulesets {
            assert_eq!(file::OpenFile::new(&folder.file(ruleset, 3), other, 3).is_ok(), other == ruleset);
        }
    }
}

#[test]
fn a_mapped_file_is_intact_until_it_is_written_to() {
    let place = tempfile::tempdir().unwrap();
    let (folder, order) = (Folder::new(place.path().to_owned()), order(Capture::Standard, 8));
    order.build(&folder, &mut |_| {}).unwrap();
    let map = |stones| {
        let path = folder.file(order.ruleset, stones);
        let layer = file::OpenFile::new(&path, order.ruleset, stones).unwrap().map(&mut || true).unwrap().unwrap();
        (path, layer.file.unwrap())
    };
    let [(removed_path, removed), (spoilt_path, spoilt)] = [7, 8].map(map);
    assert!(removed.is_intact() && spoilt.is_intact());
    fs::remove_file(removed_path).unwrap();
    // File times move in ticks of some milliseconds.
    std::thread::sleep(std::time::Duration::from_millis(20));
    let mut file = fs::File::options().write(true).open(spoilt_path).unwrap();
    let modified = file.metadata().unwrap().modified().unwrap();
    std::io::Write::write_all(&mut file, &[0; 100]).unwrap();
    file.set_modified(modified).unwrap();
    assert!(removed.is_intact() && !spoilt.is_intact());
}

/// A solver whose tablebase is mapped from `folder`, as one of gigabytes would be.
fn solver_with_mapped_files(folder: &Folder) -> (Solver, Position) {
    let order = order(Capture::Standard, 12);
    order.build(folder, &mut |_| {}).unwrap();
    let map =
        |stones| file::OpenFile::new(&folder.file(order.ruleset, stones), order.ruleset, stones)?.map(&mut || true);
    let mut solver = Solver::new(1 << 24, 0);
    let state = solver.state.insert(SolverState::new(order.ruleset, Cpu::detect()).unwrap());
    state.tablebase.layers = (0..=12).map(|stones| Arc::new(map(stones).unwrap().unwrap())).collect();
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
