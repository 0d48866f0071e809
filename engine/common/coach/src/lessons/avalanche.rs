//! The first steps in Avalanche.

use sower_rules::Variant;
use sower_text::phrase;

use super::{Aim, Lesson, Task};

pub(super) const LESSONS: &[Lesson] = &[Lesson {
    id: "avalanche",
    title: phrase!("Avalanche"),
    variant: Variant::Avalanche,
    idea: phrase!(
        "Avalanche has no captures. If your last stone falls on other stones, in either row, you lift them all \
             and sow on. This is a relay. It stops in an empty pit, or in your store for a free turn."
    ),
    shows_direction: true,
    tasks: &[
        Task {
            position: "3-4-2-4-0-3-4-4-5-4-3-4-4-4-S",
            goal: Aim::Relay,
            question: phrase!("Start a relay, and watch it run."),
            nudge: phrase!("End in a pit that has stones."),
            praise: phrase!("The move went on from pit to pit, and each pass of your store was a point."),
        },
        Task {
            position: "2-0-3-0-4-0-3-0-6-2-4-5-10-9-S",
            goal: Aim::FreeTurns(1),
            question: phrase!("No pit ends in your store by itself. Earn a free turn with a relay."),
            nudge: phrase!("Find a pit that would end in your store if it had one more stone. Then end on it."),
            praise: phrase!("The relay picked up just enough stones to end in your store."),
        },
        Task {
            position: "0-5-1-2-0-1-0-0-3-0-0-2-17-17-S",
            goal: Aim::FreeTurns(3),
            question: phrase!("Earn 3 free turns in a row."),
            nudge: phrase!("Take the plain free turns first, the nearest to the store before the others."),
            praise: phrase!("Long turns like this one decide Avalanche."),
        },
    ],
}];
