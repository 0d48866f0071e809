//! Oware, from the first sowing to the ending.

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
        id: "feeding",
        title: phrase!("Feeding"),
        variant: Variant::Oware,
        idea: phrase!(
            "An empty row must be fed, but you choose how. A player with one stone has one move, so you can plan for \
             it. If you cannot feed, the game ends and you take your own row."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "0-0-0-3-2-0-0-0-0-0-0-0-21-22-S",
                goal: Aim::Play(4),
                question: phrase!("Two pits can feed North, and only one wins."),
                nudge: phrase!("See where North’s only move will end, and have a pit ready to reach it."),
                praise: phrase!("North must now sow into pit b, and your pit E ends just there."),
            },
            Task {
                position: "1-1-1-0-0-0-0-0-0-0-0-1-21-23-S",
                goal: Aim::Play(1),
                question: phrase!("North has one move left. Win without feeding."),
                nudge: phrase!("North’s stone is about to make 2 in your pit A."),
                praise: phrase!("North’s last stone must come over. You cannot feed, so all four are yours."),
            },
        ],
    },
    Lesson {
        id: "whole-row",
        title: phrase!("The Whole Row"),
        variant: Variant::Oware,
        idea: phrase!(
            "A move that would capture all of North’s stones is allowed, but it captures nothing. This is called a \
             grand slam. Leave North a stone, and the rest can be yours."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "1-0-0-3-3-0-1-2-0-0-0-0-19-19-S",
                goal: Aim::Capture(2),
                question: phrase!("Two moves seem to capture. Find the one that does."),
                nudge: phrase!("Pit E would take both of North’s pits, so it takes neither."),
                praise: phrase!("You took less, and kept it."),
            },
            Task {
                position: "0-0-1-4-0-1-2-0-0-0-0-0-19-21-S",
                goal: Aim::Play(3),
                question: phrase!("Pit F is a grand slam. Find the quiet move that wins."),
                nudge: phrase!("North must spread those two stones. Get a pit ready to end on the further one."),
                praise: phrase!("Next, pit D captures two pits, and leaves North a stone in pit a."),
            },
        ],
    },
    Lesson {
        id: "big-pit",
        title: phrase!("Build a Big Pit"),
        variant: Variant::Oware,
        idea: phrase!(
            "A pit of 12 stones or more goes all the way round, and skips itself. With enough stones it reaches North’s \
             row a second time, so even empty pits can be captured. Save up such a pit, and sow it when the count is right."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "2-0-1-0-1-14-0-1-0-4-3-5-8-9-S",
                goal: Aim::Capture(7),
                question: phrase!("Your big pit is ripe. Capture three pits at once."),
                nudge: phrase!("Eleven stones go once round. Count on with the rest."),
                praise: phrase!("The second lap made 2, 3 and 2, and you took them all."),
            },
            Task {
                position: "1-0-0-0-1-11-0-0-0-0-0-2-16-17-S",
                goal: Aim::Play(5),
                question: phrase!("Your big pit is not ready yet. Only one move wins."),
                nudge: phrase!("With 11 stones, pit F ends in your own row."),
                praise: phrase!("With 12 stones, pit F reaches North’s first pit twice, and makes it 2."),
            },
        ],
    },
    Lesson {
        id: "oware-ending",
        title: phrase!("The Ending"),
        variant: Variant::Oware,
        idea: phrase!(
            "When few stones are left, captures are rare, and each side ends up with its own row. So keep your stones \
             at home, and move them slowly. The player who runs out of such moves must give stones away."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "1-1-0-0-0-3-0-0-1-1-1-0-20-20-S",
                goal: Aim::Play(2),
                question: phrase!("Only one move wins. Keep as many slow moves as you can."),
                nudge: phrase!(
                    "Pit F gives three stones away, and two stones in one pit have fewer moves than two apart."
                ),
                praise: phrase!("Single stones, a step at a time, make the most moves."),
            },
            Task {
                position: "2-1-0-0-0-1-1-0-0-0-0-1-19-23-S",
                goal: Aim::Play(1),
                question: phrase!("You can capture, but that loses. Find the move that wins."),
                nudge: phrase!("Look at where North’s pit f would end."),
                praise: phrase!("You saved your pit A, and kept all your stones at home."),
            },
        ],
    },
];
