//! Strategies for property tests.

use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{BoardSize, Capture, Game, MAX_PITS, MAX_STONES_PER_PIT, Pit, Position, Rules, Setup, Side, Variant};

/// Runs the same `cases` every time, unless `PROPTEST_RNG_SEED` asks for others.
pub fn seeded(cases: u32) -> ProptestConfig {
    let mut config = ProptestConfig { cases, failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

/// Kalah under any capture rule, and no other house rule.
pub fn kalah() -> impl Strategy<Value = Rules> + Clone {
    select(&Capture::ALL).prop_map(Rules::kalah)
}

/// Every ruleset that the solver takes, but for the pie rule.
pub fn solvable() -> impl Strategy<Value = Rules> + Clone {
    select(Rules::all().filter(|rules| rules.is_solvable() && !rules.pie).collect::<Vec<_>>())
}

/// Every ruleset. The usual ones come up often.
pub fn rules() -> impl Strategy<Value = Rules> + Clone {
    let usual = select(&Variant::ALL).prop_map(Variant::rules);
    prop_oneof![1 => kalah(), 3 => usual, 2 => select(Rules::all().collect::<Vec<_>>())]
}

/// Up to `stones` dropped anywhere in rows of one of `widths`, or of the variant's only width, with a few in the stores.
/// Most boards of Togyzkumalak have tuzdyks. The game may be over.
pub fn position(
    rules: impl Strategy<Value = Rules>,
    widths: RangeInclusive<usize>,
    stones: usize,
) -> impl Strategy<Value = Position> {
    let (drops, tuzdyks) = (vec(any::<Index>(), 0..=stones), [0..MAX_PITS, 0..MAX_PITS]);
    let parts = (rules, widths, drops, [0..8u16, 0..8u16], select(&Side::BOTH), tuzdyks);
    parts.prop_filter_map("too many stones", |(rules, width, drops, stores, side, tuzdyks)| {
        let width = width.clamp(*rules.variant.widths().start(), *rules.variant.widths().end());
        let mut pits = vec![0; 2 * width];
        for drop in drops {
            *drop.get_mut(&mut pits) += 1;
        }
        let mut setup = Setup::new([&pits[..width], &pits[width..]], stores, side).ok()?;
        for (owner, index) in Side::BOTH.into_iter().zip(tuzdyks).filter(|_| rules.has_tuzdyks()) {
            if let Ok(claimed) = setup.with_tuzdyk(owner, Pit::from_index(index)?) {
                setup = claimed;
                setup.rows[owner.opponent().index()].counts[index] = 0;
            }
        }
        setup.position(rules).ok()
    })
}

/// Up to `plies` random sowings from the start of any board. The largest board comes up often.
pub fn game(rules: impl Strategy<Value = Rules>, plies: usize) -> impl Strategy<Value = Game> {
    let size = prop_oneof![7 => (1..=MAX_PITS, 1..=MAX_STONES_PER_PIT), 1 => Just((MAX_PITS, MAX_STONES_PER_PIT))];
    let parts = (rules, size, select(&Side::BOTH), vec(any::<Index>(), 0..=plies));
    parts.prop_filter_map("no such board", |(rules, (pits, stones), first, choices)| {
        let mut game = Game::new(Position::start(rules, BoardSize::new(pits, stones).ok()?, first));
        for choice in choices {
            let legal: Vec<_> = game.position().legal_moves().iter().collect();
            if !legal.is_empty() {
                game.play(*choice.get(&legal)).ok()?;
            }
        }
        Some(game)
    })
}
