//! Mangala, for someone who may know Kalah and must unlearn its ending.

use sower_rules::Variant;
use sower_text::phrase;

use super::{Aim, Lesson, Task};

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        id: "mangala",
        title: phrase!("Sow and Capture"),
        variant: Variant::Mangala,
        idea: phrase!(
            "The first stone falls back into its own pit, unless it is the only one. A last stone in your treasury \
             earns a free turn. One that makes a pit of North’s even captures that pit."
        ),
        shows_direction: true,
        tasks: &[
            Task {
                position: "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S",
                goal: Aim::FreeTurns(1),
                question: phrase!("Find the pit whose last stone falls in your treasury."),
                nudge: phrase!("One stone stays behind, so four stones go only three holes."),
                praise: phrase!("Pit 4 kept one stone, and the other three just reached the treasury."),
            },
            Task {
                position: "3-2-6-1-5-3-4-5-2-2-6-3-3-3-S",
                goal: Aim::Capture(6),
                question: phrase!("Only an odd pit can be captured, and its count is in a box. Find the capture."),
                nudge: phrase!("Your last stone must fall on North’s 5 stones."),
                praise: phrase!("You made it 6, and took them all."),
            },
            Task {
                position: "4-4-1-6-0-2-4-6-2-1-4-2-6-6-S",
                goal: Aim::Capture(7),
                question: phrase!(
                    "A last stone in an empty pit of your own captures the pit opposite. Capture 7 stones."
                ),
                nudge: phrase!("The last stone must fall in the empty pit, and not pass through it."),
                praise: phrase!("You took the 6 stones opposite, and your own."),
            },
        ],
    },
    Lesson {
        id: "running-out",
        title: phrase!("Run Out First"),
        variant: Variant::Mangala,
        idea: phrase!(
            "The game ends as soon as either row is empty, and the player whose row is empty takes all that is left. \
             So empty your own row, and never North’s."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "0-0-0-0-1-1-3-0-4-2-0-3-15-19-S",
                goal: Aim::Win,
                question: phrase!("You are behind. Empty your row in this turn, and win."),
                nudge: phrase!("Start with the free turn, and see which pit it leaves empty."),
                praise: phrase!("You went out first, and took all of North’s row."),
            },
            Task {
                position: "2-1-0-4-2-0-0-0-0-5-0-0-15-19-S",
                goal: Aim::Play(4),
                question: phrase!("Pit 2 captures North’s last stones, and loses the game. Find the move that wins."),
                nudge: phrase!("Clear your own row with free turns first, and keep the capture for last."),
                praise: phrase!("Once your row is nearly empty, the same capture leaves North little to take."),
            },
        ],
    },
];
