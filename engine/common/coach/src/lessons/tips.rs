//! The six tips of Mankala, each in positions where the solver agrees with it.

use sower_rules::Variant;
use sower_text::phrase;

use super::{Aim, Lesson, Task};

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        id: "look-first",
        title: phrase!("Look Before You Move"),
        variant: Variant::Kalah,
        idea: phrase!(
            "Before anything else, look for free turns and captures: first your own, and then North’s. Pointing at \
             a pit shows where it would end."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "1-0-2-1-1-1-6-1-0-1-0-0-15-19-S",
                goal: Aim::Capture(7),
                question: phrase!("You can capture 7 stones in this turn. Find the way."),
                nudge: phrase!("Start with the free turn, and see which pit it leaves empty."),
                praise: phrase!("The free turn cost nothing, and opened the pit opposite North’s 6 stones."),
            },
            Task {
                position: "0-4-0-0-3-4-0-0-0-1-0-3-14-19-S",
                goal: Aim::Play(2),
                question: phrase!("Now look at North’s row. North is about to capture. Save your stones."),
                nudge: phrase!("North’s single stone would end in an empty pit. Which of your pits faces that one?"),
                praise: phrase!("Pit 2 was in danger, so you emptied it. Every other move loses the game."),
            },
        ],
    },
    Lesson {
        id: "giving",
        title: phrase!("Mind What You Give"),
        variant: Variant::Kalah,
        idea: phrase!(
            "Each stone that you sow into North’s row changes where that pit ends. One stone can spoil North’s \
             plan, or hand North a new one."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "0-2-0-6-0-2-2-2-0-4-0-0-18-12-S",
                goal: Aim::Play(6),
                question: phrase!("North’s first pit is ready to capture your 6 stones. Spoil its count."),
                nudge: phrase!("Give North’s first pit one stone, and give North nothing else."),
                praise: phrase!("With 3 stones, that pit now runs past the empty one."),
            },
            Task {
                position: "2-0-6-6-0-0-0-0-0-0-6-0-10-18-S",
                goal: Aim::Play(1),
                question: phrase!("North has only one pit to play, and no capture. Keep it that way."),
                nudge: phrase!("A single stone in North’s empty row is a capture waiting to happen."),
                praise: phrase!("You gave North nothing to work with."),
            },
        ],
    },
    Lesson {
        id: "chains",
        title: phrase!("Build Chains"),
        variant: Variant::Kalah,
        idea: phrase!(
            "When several pits end in your store, play the nearest first. It leaves the others as they are, and \
             they refill it on their way."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "2-0-0-0-2-1-1-2-0-2-1-3-18-16-S",
                goal: Aim::FreeTurns(3),
                question: phrase!("Earn 3 free turns in a row."),
                nudge: phrase!("Of the pits that end in your store, play the one nearest to it."),
                praise: phrase!("Pit 5 put a new stone in pit 6, so pit 6 served twice."),
            },
            Task {
                position: "0-3-0-3-1-1-0-2-1-2-0-3-16-16-S",
                goal: Aim::FreeTurns(5),
                question: phrase!("Earn 5 free turns in a row."),
                nudge: phrase!("Of the pits that end in your store, play the one nearest to it."),
                praise: phrase!("Five points, and it is still your turn."),
            },
            Task {
                position: "6-4-2-3-1-1-2-1-3-0-2-2-10-11-S",
                goal: Aim::FreeTurns(17),
                question: phrase!("This row holds the longest chain there is. End in your store 17 times in a row."),
                nudge: phrase!("Of the pits that end in your store, play the one nearest to it."),
                praise: phrase!("All 17 stones went to your store, and North never moved."),
            },
        ],
    },
    Lesson {
        id: "threats",
        title: phrase!("Make Threats"),
        variant: Variant::Kalah,
        idea: phrase!(
            "An empty pit of yours that faces a full one is a threat, if one of your pits would end there. North \
             must answer it, and so cannot play freely."
        ),
        shows_direction: false,
        tasks: &[Task {
            position: "1-2-0-0-4-6-2-0-0-0-4-0-12-17-S",
            goal: Aim::Play(2),
            question: phrase!("There is nothing to capture yet. Threaten to capture North’s 4 stones."),
            nudge: phrase!("Which of your pits faces those 4 stones? Empty it, and keep a pit that ends there."),
            praise: phrase!("Pit 1 now threatens to end in pit 2, and capture 5. It is the only move that wins."),
        }],
    },
    Lesson {
        id: "thirteen",
        title: phrase!("Count to Thirteen"),
        variant: Variant::Kalah,
        idea: phrase!(
            "A full pit can come all the way round and capture. With 13 stones it always does: it ends in the pit \
             that it left, and has just fed the pit opposite."
        ),
        shows_direction: true,
        tasks: &[
            Task {
                position: "0-1-13-1-0-0-2-1-1-5-0-2-10-12-S",
                goal: Aim::Capture(7),
                question: phrase!("Capture 7 stones with one move."),
                nudge: phrase!("Look for the pit with 13 stones."),
                praise: phrase!("The thirteenth stone came home to an empty pit."),
            },
            Task {
                position: "0-2-0-2-1-8-1-2-0-2-1-5-12-12-S",
                goal: Aim::Capture(7),
                question: phrase!("Fewer stones can come round too. Capture North’s fullest pit."),
                nudge: phrase!("Your pit 1 is empty. Which pit would end there, the long way round?"),
                praise: phrase!(
                    "Eight stones from pit 6 just reach pit 1. North can do the same to you, so count the full \
                     pits."
                ),
            },
        ],
    },
    Lesson {
        id: "stalling",
        title: phrase!("Stall at the End"),
        variant: Variant::Kalah,
        idea: phrase!(
            "Whoever runs out of stones first leaves the other row to its owner. Late in the game, a small move \
             that keeps your stones at home can be worth more than a free turn."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "1-0-0-3-1-0-0-0-2-0-0-0-19-22-S",
                goal: Aim::Play(5),
                question: phrase!("Pit 4 earns a free turn, but loses the game. Find the quiet move that wins."),
                nudge: phrase!("Keep your stones at home, and don’t spoil the count of pit 4."),
                praise: phrase!("You gave nothing away, and the free turn is still there for later."),
            },
            Task {
                position: "1-0-0-3-0-2-1-0-0-0-0-0-18-23-S",
                goal: Aim::Play(1),
                question: phrase!("North has one stone left. Make your own moves last longer than North’s."),
                nudge: phrase!("The stone that is furthest from your store has the most moves in it."),
                praise: phrase!("North will run out first, and you will sweep up your row."),
            },
        ],
    },
];
