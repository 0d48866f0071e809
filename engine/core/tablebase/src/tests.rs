use std::fs;
use std::sync::Arc;

use sower_rules::{Capture, Ending, Leftovers, Position, Rules, Side, SowingRule};

use super::*;
use crate::builder::Builder;
use crate::rank::Ranking;
use sower_board::{ByteRow, PackedBoard, Ruleset};
use sower_platform::Cpu;

fn build(ruleset: Ruleset, up_to: usize, cpu: Cpu, threads: usize) -> Vec<Arc<Layer>> {
    Tablebase::built(ruleset, up_to, cpu, threads).unwrap().layers().to_vec()
}

fn provable() -> impl Iterator<Item = Rules> {
    Rules::all().filter(|rules| rules.is_solvable() && !rules.pie)
}

fn position(ruleset: Ruleset, [mover, opponent]: [u128; 2]) -> Position {
    PackedBoard { mover, opponent }.position(ruleset, [0; 2], Side::South)
}

/// A tablebase in which each value is the best of those after it is right, however big.
#[test]
fn entries_of_a_bigger_table_follow_from_their_moves() {
    let mut dice = fastrand::Rng::with_seed(1);
    for rules in provable() {
        let is_quick = rules.house().leftovers == Leftovers::default()
            && rules.house().ending == Ending::default()
            && rules.sowing != SowingRule::Relay;
        let sizes = if is_quick { [(2, 130), (3, 40), (6, 16), (10, 7)] } else { [(2, 50), (3, 22), (6, 10), (10, 5)] };
        for (width, up_to) in sizes.into_iter().filter(|(width, _)| rules.variant.widths().contains(width)) {
            let ruleset = Ruleset::new(width, rules).unwrap();
            let (ranking, layers) = (Ranking::new(width), build(ruleset, up_to, Cpu::detect(), 2));
            let value = |position: &Position| {
                let [mover, opponent] = [position.side(), position.side().opponent()]
                    .map(|side| ranking.rank_any(u128::pack(position.row(side))));
                let own = ruleset.margin(
                    position,
                    layers[usize::from(position.stones_in_play())].cell(mover, opponent).share().into(),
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
fn building_borrows_what_the_tablebase_leaves_of_its_limit_and_no_more() {
    let ruleset = Ruleset::new(6, Rules::default()).unwrap();
    let needed = tablebase_bytes(ruleset, 10) + Builder::scratch_bytes(ruleset, 10, 1);
    let reach = |most_bytes| {
        let (mut tablebase, mut policy) = (Tablebase::new(ruleset, Cpu::detect()), CachePolicy::new(None, most_bytes));
        let mut allowance = Allowance {
            saved_nodes: u64::MAX,
            threads: 1,
            deadline: None,
            scratch_bytes: 0,
            waits: false,
            carry_on: &mut || true,
        };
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
    for (format, id) in [(1, "kalah-2-standard"), (1, "kalah-2-empty"), (2, "avalanche-2-nobody"), (2, "oware-2")] {
        let folder =
            Folder::new(format!("{}/../../../tests/data/tables/format-{format}", env!("CARGO_MANIFEST_DIR")).into());
        let ruleset = Ruleset::from_id(id).unwrap();
        let file = file::OpenFile::new(&folder.file(ruleset, 9), ruleset, 9).unwrap();
        assert_eq!(file.owner, Owner::User);
        assert!(file.copy().unwrap().finish().unwrap().bytes[..] == build(ruleset, 9, Cpu::detect(), 1)[9].bytes[..]);
    }
}

#[test]
fn a_file_of_another_ruleset_is_never_believed() {
    let place = tempfile::tempdir().unwrap();
    let folder = Folder::new(place.path().to_owned());
    let rulesets: Vec<_> =
        provable().map(|rules| Ruleset::new(2.max(*rules.variant.widths().start()), rules).unwrap()).collect();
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
        let layer = file::OpenFile::new(&path, order.ruleset, stones).unwrap().map().unwrap().finish().unwrap();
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
