//! The solver's certificates, judged by the checker, which has rules of its own.

use proptest::prelude::*;
use sower_checker::Certificate;
use sower_rules::{BoardSize, Bounds, Capture, Fen, Goal, Margin, Position, Rules, Side, Variant, arbitrary};

use super::{moves, small_position, start};
use crate::{CertificateError, Problem, Solver};

fn certificate(solver: &mut Solver, position: &Position, goal: Goal) -> (Bounds, Vec<u8>) {
    let (moves, mut file) = (moves(position), Vec::new());
    let solution = solver.solve(&Problem { goal, threads: 2, ..Problem::new(position, &moves) }, &mut |_| true);
    let bounds = solution.unwrap().bounds().unwrap_or(Bounds::widest(position, position.side()));
    let length = solver.certify(position, bounds, usize::MAX, &mut file, &mut |_| true).unwrap();
    assert_eq!(length, file.len() as u64);
    (bounds, file)
}

fn verify(file: &[u8]) -> Result<Bounds, String> {
    let [lower, upper] = Certificate::parse(file)?.verify(2)?.map(Margin);
    Ok(Bounds { lower, upper })
}

/// With the checksum that its bytes should have.
fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &crc32fast::hash(body).to_le_bytes()].concat()
}

#[test]
fn a_certificate_that_forgets_most_of_its_lemmas_is_longer_and_as_sound() {
    let (mut solver, position) = (Solver::new(1 << 22, 0), start(5, 3, Capture::Standard));
    let ((bounds, roomy), mut cramped) = (certificate(&mut solver, &position, Goal::Value), Vec::new());
    solver.certify(&position, bounds, 2000, &mut cramped, &mut |_| true).unwrap();
    assert!(cramped.len() > roomy.len());
    assert_eq!(verify(&cramped), Ok(bounds));
}

proptest! {
    #![proptest_config(arbitrary::seeded(300))]

    #[test]
    fn the_checker_accepts_the_proof_of_any_position_and_any_goal(
        position in small_position(),
        goal in prop_oneof![Just(Goal::Value), Just(Goal::Outcome), (-9..9).prop_map(|target| Goal::Target(Margin(target)))],
    ) {
        let (bounds, file) = certificate(&mut Solver::new(1, 1 << 20), &position, goal);
        prop_assert_eq!(verify(&file), Ok(bounds));
    }
}

#[test]
fn the_checker_accepts_the_proof_of_a_start_under_every_ruleset() {
    let mut leaned_on_a_table = 0;
    for rules in Rules::all().filter(|rules| !rules.can_repeat()) {
        let start = match rules.variant {
            Variant::Mangala => "2-2-2-2-2-2-2-2-2-2-2-2-0-0-N".parse::<Fen>().unwrap().position(rules).unwrap(),
            _ => Position::start(rules, BoardSize::new(4, 3).unwrap(), Side::North),
        };
        let mut solver = Solver::new(1, 1 << 20);
        for position in [start, start.children().next().unwrap().1] {
            let (bounds, file) = certificate(&mut solver, &position, Goal::Value);
            assert_eq!(verify(&file), Ok(bounds), "{position:?}");
            leaned_on_a_table += usize::from(Certificate::parse(&file).unwrap().reach > 3);
        }
    }
    assert!(leaned_on_a_table > 60, "{leaned_on_a_table}");
}

#[test]
fn what_a_full_hash_has_forgotten_is_proven_again() {
    let (mut solver, position) = (Solver::new(1, 1 << 20), start(5, 3, Capture::Standard));
    let (bounds, mut file) = (certificate(&mut solver, &position, Goal::Value).0, Vec::new());
    solver.forget();
    solver.certify(&position, bounds, usize::MAX, &mut file, &mut |_| true).unwrap();
    assert_eq!(verify(&file), Ok(Bounds::exactly(Margin(6))));
}

#[test]
fn a_false_bound_gets_no_certificate() {
    let (mut solver, position) = (Solver::new(1, 0), start(4, 3, Capture::Standard));
    let value = certificate(&mut solver, &position, Goal::Value).0.lower;
    for wrong in [value - Margin(2), value + Margin(2)].map(Bounds::exactly) {
        let result = solver.certify(&position, wrong, usize::MAX, &mut Vec::new(), &mut |_| true);
        assert!(matches!(result, Err(CertificateError::Unproven)));
    }
}

/// Some changes leave a sound proof, such as another move that is as good. None may leave a false one.
#[test]
fn no_change_to_one_byte_proves_anything_false() {
    let (truth, file) = certificate(&mut Solver::new(1, 0), &start(3, 3, Capture::Standard), Goal::Value);
    let body = &file[..file.len() - 4];
    let header = body.split_inclusive(|&byte| byte == b'\n').take(4).map(<[u8]>::len).sum();
    let (mut tried, mut located) = (0, 0);
    for (place, change) in (header..body.len()).flat_map(|place| [(place, 1), (place, 2), (place, 255)]) {
        let mut changed = body.to_vec();
        changed[place] = changed[place].wrapping_add(change);
        match verify(&sealed(&changed)) {
            Ok(bounds) => assert!(bounds.lower <= truth.lower && truth.upper <= bounds.upper, "byte {place}"),
            Err(cause) => located += usize::from(cause.contains(" fails at ")),
        }
        tried += 1;
    }
    assert!(tried > 1000 && 10 * located > 8 * tried, "{located} of {tried}");
}

#[test]
fn a_certificate_that_is_cut_short_is_refused_even_with_its_checksum_made_right() {
    let (_, file) = certificate(&mut Solver::new(1, 0), &start(3, 3, Capture::Standard), Goal::Value);
    for length in 0..file.len() - 4 {
        assert!(verify(&file[..length]).is_err() && verify(&sealed(&file[..length])).is_err(), "{length}");
    }
}
