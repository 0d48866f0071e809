use std::collections::{HashMap, HashSet};

use sower_board::{PackedBoard, Ruleset};
use sower_platform::Cpu;
use sower_rules::{Position, Side, Variant};

use crate::builder::Builder;
use crate::{Allowance, CachePolicy, Folder, Ranking, Tablebase};

type Rows = [u128; 2];

fn oware(width: usize) -> Ruleset {
    Ruleset::new(width, Variant::Oware.rules()).unwrap()
}

fn every_position(width: usize, seeds: usize) -> Vec<Rows> {
    let ranking = Ranking::new(width);
    let pairs = |own| {
        let others = ranking.rows(seeds - own);
        ranking
            .rows(own)
            .into_iter()
            .flat_map(|mover| others.iter().map(move |&other| [mover, other]))
            .collect::<Vec<_>>()
    };
    (0..=seeds).flat_map(pairs).collect()
}

fn rows(position: &Position) -> Rows {
    let PackedBoard { mover, opponent } = PackedBoard::<u128>::of(position);
    [mover, opponent]
}

/// By the plain rules: for each move, what each side stores and the rows that are left. A finished game has one such.
fn outcomes(ruleset: Ruleset, [mover, opponent]: Rows) -> Vec<([u8; 2], Rows)> {
    let position = PackedBoard { mover, opponent }.position(ruleset, [0; 2], Side::South);
    let outcome = |after: &Position| {
        let mut left = rows(after);
        left.rotate_left(usize::from(after.side() == Side::South));
        (Side::BOTH.map(|side| after.store(side) as u8), left)
    };
    if position.is_over() {
        vec![outcome(&position)]
    } else {
        position.children().map(|(_, at)| outcome(&at)).collect()
    }
}

/// Solves the game "get `seeds`" for one layer, straight from its definition. A state is the rows, and 0 if the side is to
/// move or else 1.
fn states_sure_of(
    seeds: u8,
    layer: &HashMap<Rows, Vec<([u8; 2], Rows)>>,
    smaller: &HashMap<Rows, [u8; 2]>,
) -> HashSet<(Rows, usize)> {
    let all = || layer.keys().flat_map(|&rows| [(rows, 0), (rows, 1)]);
    let forces = |(rows, side): (Rows, usize), goal: &HashSet<(Rows, usize)>| {
        let mut moves = layer[&rows].iter().map(|&(stored, next)| match smaller.get(&next) {
            Some(sure) => stored[side] + sure[1 - side] >= seeds,
            None => goal.contains(&(next, 1 - side)),
        });
        if side == 0 { moves.any(|is_good| is_good) } else { moves.all(|is_good| is_good) }
    };
    let mut won = HashSet::new();
    loop {
        let is_safe = |&(rows, side): &(Rows, usize)| sower_board::ByteRow::total(rows[side]) >= seeds;
        let mut held: HashSet<_> = all().filter(|state| is_safe(state) || forces(*state, &won)).collect();
        loop {
            let before = held.clone();
            held.retain(|&state| forces(state, &before) || forces(state, &won));
            if held.len() == before.len() {
                break;
            }
        }
        if held.len() == won.len() {
            return won;
        }
        won = held;
    }
}

#[test]
fn every_entry_is_what_its_definition_gives_under_the_plain_rules() {
    // The narrow boards have laps and grand slams, and the widest has more lanes than a word.
    for (width, up_to) in [(1, 12), (2, 11), (3, 7), (6, 3), (9, 2)] {
        let ruleset = oware(width);
        let tablebase = Tablebase::built(ruleset, up_to, Cpu::detect(), 1).unwrap();
        let mut known = HashMap::from([([0, 0], [0, 0])]);
        for seeds in 1..=up_to {
            let layer = every_position(width, seeds).into_iter().map(|rows| (rows, outcomes(ruleset, rows))).collect();
            let levels: Vec<_> = (1..=seeds as u8).map(|level| states_sure_of(level, &layer, &known)).collect();
            for &rows @ [mover, opponent] in layer.keys() {
                let wanted = [0, 1].map(|side| levels.iter().filter(|sure| sure.contains(&(rows, side))).count() as u8);
                let sure = tablebase.sure(PackedBoard { mover, opponent }).unwrap();
                assert_eq!([sure.mover, sure.opponent], wanted, "{width} pits: {rows:x?}");
                known.insert(rows, wanted);
            }
        }
    }
}

#[test]
fn entries_of_a_bigger_table_follow_from_their_moves_and_never_cross() {
    let mut dice = fastrand::Rng::with_seed(1);
    for (width, up_to) in [(2, 60), (3, 30), (6, 14), (10, 6), (16, 4)] {
        let (ruleset, ranking) = (oware(width), Ranking::new(width));
        let tablebase = Tablebase::built(ruleset, up_to, Cpu::detect(), 2).unwrap();
        let sure = |[mover, opponent]: Rows| tablebase.sure(PackedBoard { mover, opponent }).unwrap();
        let all_rows: Vec<_> = (0..=up_to).map(|seeds| ranking.rows(seeds)).collect();
        for _ in 0..5000 {
            let own = dice.usize(1..=up_to);
            let other = dice.usize(..=up_to - own);
            let rows = [own, other].map(|seeds| *dice.choice(&all_rows[seeds]).unwrap());
            let results = outcomes(ruleset, rows).into_iter();
            let results: Vec<_> =
                results.map(|(stored, next)| (stored[0] + sure(next).opponent, stored[1] + sure(next).mover)).collect();
            let (best, worst) = (results.iter().map(|own| own.0).max(), results.iter().map(|other| other.1).min());
            assert_eq!((Some(sure(rows).mover), Some(sure(rows).opponent)), (best, worst), "{width} pits: {rows:x?}");
            assert!(usize::from(sure(rows).mover + sure(rows).opponent) <= own + other);
        }
    }
}

#[test]
fn a_layer_has_the_same_bytes_on_any_processor_and_however_its_building_is_shared_or_broken_off() {
    let (ruleset, mut dice) = (oware(6), fastrand::Rng::with_seed(1));
    let whole = Tablebase::built(ruleset, 12, Cpu::detect(), 1).unwrap();
    let (smaller, wanted) = whole.layers().split_at(12);
    for (cpu, threads) in Cpu::available().zip([3, 2, 1]) {
        let (mut builder, mut breaks) = (Builder::new(ruleset, cpu), 0);
        let layer = loop {
            match builder.next_layer(smaller, threads, &mut |_| dice.u32(..20) > 0).unwrap() {
                Some(layer) => break layer,
                None => breaks += 1,
            }
        };
        assert!(breaks > 20 && layer.bytes[..] == wanted[0].bytes[..], "{cpu:?}, {breaks} breaks");
    }
}

#[test]
fn a_table_is_built_and_later_read_in_steps_too_short_for_a_layer() {
    let place = tempfile::tempdir().unwrap();
    let grown = |most_calls: usize| {
        let mut policy = CachePolicy::new(Some(Folder::new(place.path().to_owned())), 100_000_000);
        let mut tablebase = Tablebase::new(oware(6), Cpu::detect());
        let steps = (0..most_calls).position(|_| {
            let mut polls = 0..3;
            let carry_on = &mut || polls.next().is_some();
            let mut allowance = Allowance {
                saved_nodes: u64::MAX,
                threads: 1,
                deadline: None,
                scratch_bytes: 0,
                waits: false,
                carry_on,
            };
            tablebase.grow(&mut policy, &mut allowance) && tablebase.layers().len() == 13
        });
        assert!(steps.is_some());
        tablebase.layers()[12].bytes[crate::layout::HEADER_BYTES..].to_vec()
    };
    let built = grown(100_000);
    assert!(grown(30) == built);
}
