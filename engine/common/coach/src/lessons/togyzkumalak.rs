//! Togyzkumalak, from the first sowing to the count of spare moves.

use sower_rules::Variant;
use sower_text::phrase;

use super::{Aim, Lesson, Task};

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        id: "togyzkumalak",
        title: phrase!("Odd and Even"),
        variant: Variant::Togyzkumalak,
        idea: phrase!(
            "You are White. The first stone falls back into its own pit, and sowing skips both kazans. If your last \
             stone makes a pit of Black’s even, you capture it. With 82 stones you win."
        ),
        shows_direction: true,
        tasks: &[
            Task {
                position: "9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-0-0-S",
                goal: Aim::Capture(10),
                question: phrase!("Sow a pit whose last stone falls in Black’s row."),
                nudge: phrase!("One stone stays behind, so nine stones go only eight pits."),
                praise: phrase!("Your last stone made 10, which is even, and all 10 went to your kazan."),
            },
            Task {
                position: "12-2-0-13-13-0-13-2-12-1-13-12-12-12-1-0-13-3-12-16-S",
                goal: Aim::Capture(14),
                question: phrase!("Only an odd pit can be captured, and its count is in a box. Find the capture."),
                nudge: phrase!(
                    "A sowing goes one pit fewer than it has stones. Try each of your big pits against Black’s odd ones."
                ),
                praise: phrase!("Pit 5 ended in Black’s pit 8, and took 14. A score sheet says 58."),
            },
            Task {
                position: "6-18-2-3-2-6-7-24-8-3-1-2-16-4-2-4-4-6-20-24-S",
                goal: Aim::Capture(18),
                question: phrase!("A sowing that goes all the way round visits a pit twice. Capture 18 stones."),
                nudge: phrase!("With two more stones, an even pit is even again."),
                praise: phrase!(
                    "The pit of 16 got one stone on each lap. A big pit attacks the even pits, and not the odd."
                ),
            },
        ],
    },
    Lesson {
        id: "tuzdyk",
        title: phrase!("The Tuzdyk"),
        variant: Variant::Togyzkumalak,
        idea: phrase!(
            "If your last stone makes exactly 3 in a pit of Black’s, that pit becomes your tuzdyk. Every stone that \
             falls into it is yours, for the rest of the game. You can have only one."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "6-1-5-4-7-15-15-0-14-3-2-1-6-2-17-15-7-4-22-16-S",
                goal: Aim::Tuzdyk,
                question: phrase!("Make a tuzdyk."),
                nudge: phrase!("Look for a pit of Black’s with 2 stones, and count back from it."),
                praise: phrase!("You took the 3 stones, and the star marks the pit as yours."),
            },
            Task {
                position: "8-17-3-x-17-6-7-2-2-2-5-2-2-3-7-2-17-2-32-26-S",
                goal: Aim::Tuzdyk,
                question: phrase!("Three of your moves make a 3, but only one makes a tuzdyk. Find it."),
                nudge: phrase!(
                    "Pit 9 can never be a tuzdyk, and nor can the pit with the same number as Black’s tuzdyk."
                ),
                praise: phrase!("Black’s tuzdyk is pit 4, so you could not have pit 4 too."),
            },
            Task {
                position: "4-1-15-2-13-13-3-13-12-11-11-11-0-11-11-0-3-12-4-12-S",
                goal: Aim::StopTuzdyk,
                question: phrase!("Black is about to make a tuzdyk of your pit 4. Leave Black no way to make one."),
                nudge: phrase!("Change the count of pit 4, and leave no other 2 that Black can reach."),
                praise: phrase!("A pit of 2 is always worth a look, in either row."),
            },
        ],
    },
    Lesson {
        id: "atsyrau",
        title: phrase!("Count Your Spare Moves"),
        variant: Variant::Togyzkumalak,
        idea: phrase!(
            "A player who has no stones to sow is in atsyrau, and the other takes all that is left. So the ending is a \
             race to move slowly, and to keep your stones at home."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "0-2-1-x-0-0-0-0-1-0-0-1-0-x-1-0-0-0-77-79-S",
                goal: Aim::Play(2),
                question: phrase!("Only one move wins. Keep all your stones at home."),
                nudge: phrase!("Pit 9 feeds Black, and pit 3 falls into Black’s tuzdyk."),
                praise: phrase!("Every step counts, and Black will run out of them first."),
            },
            Task {
                position: "1-x-0-1-0-0-1-1-1-1-0-0-0-0-x-0-0-1-76-79-S",
                goal: Aim::Play(1),
                question: phrase!("You can capture, but that only draws. Find the move that wins."),
                nudge: phrase!("Look at where Black’s pit 9 would end."),
                praise: phrase!(
                    "You gave up one stone where Black would have taken two, and kept all your other moves."
                ),
            },
        ],
    },
];
