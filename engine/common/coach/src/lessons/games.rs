//! The first steps in Oware and Avalanche.

use sower_rules::Variant;
use sower_text::phrase;

use super::{Aim, Lesson, Task};

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        id: "oware",
        title: phrase!("Oware"),
        variant: Variant::Oware,
        idea: phrase!(
            "In Oware, sowing skips both stores, and there are no free turns. If your last stone makes 2 or 3 in a \
             pit of North’s, you capture them. With 25 stones you win."
        ),
        shows_direction: true,
        tasks: &[
            Task {
                position: "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S",
                goal: Aim::AnyMove,
                question: phrase!("Sow any pit. They have letters here, and the number keys still play them."),
                nudge: phrase!("Pick a pit of your own that has stones."),
                praise: phrase!("The stores hold only what is captured."),
            },
            Task {
                position: "4-1-2-5-3-0-4-1-5-0-6-4-7-6-S",
                goal: Aim::Capture(2),
                question: phrase!("Make a last stone fall in North’s row, so that the pit holds 2 or 3."),
                nudge: phrase!("Look for a pit of North’s with 1 or 2 stones, and count back from it."),
                praise: phrase!("Your stone made 2, and both went to your store."),
            },
            Task {
                position: "3-0-5-2-4-1-5-1-2-7-0-6-7-5-S",
                goal: Aim::Capture(5),
                question: phrase!(
                    "A capture also takes the pits just before it, while they hold 2 or 3. Capture two pits at \
                     once."
                ),
                nudge: phrase!("End on the further of North’s two small pits."),
                praise: phrase!("You made a 2 and a 3, and took both."),
            },
            Task {
                position: "2-1-0-1-3-0-0-0-0-0-0-0-21-20-S",
                goal: Aim::AnyMove,
                question: phrase!("When North’s row is empty, you must give North stones. Only one pit can."),
                nudge: phrase!("Pick a pit of your own that has stones."),
                praise: phrase!("That is called feeding. If you cannot feed, the game ends and you take your own row."),
            },
        ],
    },
    Lesson {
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
    },
];
