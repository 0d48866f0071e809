//! The rules of Kalah, for someone who has never played.

use sower_rules::Variant;
use sower_text::phrase;

use super::{Aim, Lesson, Task};

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        id: "sowing",
        title: phrase!("Sowing"),
        variant: Variant::Kalah,
        idea: phrase!(
            "You are South, and own one row of pits and the long store at its end. A move lifts all the stones from \
             one of your pits, and drops them one by one along the arrow."
        ),
        shows_direction: true,
        tasks: &[
            Task {
                position: "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S",
                goal: Aim::AnyMove,
                question: phrase!("Click any pit in your row, or press its number, and watch the stones go."),
                nudge: phrase!("Pick a pit of your own that has stones."),
                praise: phrase!("That is called sowing: one stone in each hole along the way."),
            },
            Task {
                position: "2-1-2-1-4-0-4-3-5-4-3-5-7-7-S",
                goal: Aim::ReachStore,
                question: phrase!(
                    "Stones in your store are your points. Find the pit whose stones go far enough to reach it."
                ),
                nudge: phrase!("Those stones stopped short. Count one hole for each stone."),
                praise: phrase!(
                    "One more point. The stones that were left went on into North’s row, and are North’s to play \
                     now."
                ),
            },
            Task {
                position: "2-1-2-1-3-9-3-2-4-3-2-4-6-6-S",
                goal: Aim::EndInOwnPit(2),
                question: phrase!(
                    "Sowing skips North’s store. Find the pit that goes all the way round and ends in your pit 2."
                ),
                nudge: phrase!("It takes many stones to go all the way round."),
                praise: phrase!("You dropped a stone in your own store, and none in North’s."),
            },
        ],
    },
    Lesson {
        id: "free-turn",
        title: phrase!("Free Turns"),
        variant: Variant::Kalah,
        idea: phrase!("If your last stone falls in your store, you move again."),
        shows_direction: true,
        tasks: &[
            Task {
                position: "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S",
                goal: Aim::FreeTurns(1),
                question: phrase!("Find the pit whose last stone falls in your store."),
                nudge: phrase!("The last stone missed the store. Count the holes from each pit to the store."),
                praise: phrase!(
                    "Pit 3 is four holes from the store, and had four stones. In a game you would now move again."
                ),
            },
            Task {
                position: "2-1-4-3-0-2-3-4-2-5-3-4-7-8-S",
                goal: Aim::FreeTurns(2),
                question: phrase!("Two pits end in your store. Earn both free turns, in the right order."),
                nudge: phrase!("Of the pits that end in your store, play the one nearest to it."),
                praise: phrase!(
                    "Pit 4 had to go first. Pit 3 would have dropped a stone in it, and spoiled its count."
                ),
            },
        ],
    },
    Lesson {
        id: "capture",
        title: phrase!("Captures"),
        variant: Variant::Kalah,
        idea: phrase!(
            "If your last stone falls in an empty pit of your own row, and the pit opposite has stones, you capture \
             them. They go to your store, and so does that last stone."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "4-3-1-0-5-2-3-4-5-2-3-4-6-6-S",
                goal: Aim::Capture(6),
                question: phrase!("Your pit 4 is empty. Make a last stone fall there."),
                nudge: phrase!("The last stone must fall in the empty pit, and not pass through it."),
                praise: phrase!("You took the 5 stones opposite and your own: 6 points in one move."),
            },
            Task {
                position: "1-0-2-5-0-3-4-8-3-2-2-3-8-7-S",
                goal: Aim::Capture(9),
                question: phrase!("You have two captures. Take the bigger one."),
                nudge: phrase!("Look at what lies opposite each of your empty pits."),
                praise: phrase!("That is 9 points. The other capture was worth only 3."),
            },
            Task {
                position: "2-3-2-4-1-1-6-2-3-1-4-2-9-8-S",
                goal: Aim::Capture(7),
                question: phrase!("Empty one of your pits with a free turn, and then capture there."),
                nudge: phrase!("Pit 6 faces the most stones. Once it is empty, end a sowing there."),
                praise: phrase!("A free turn and then a capture: the best pair of moves in the game."),
            },
        ],
    },
    Lesson {
        id: "end",
        title: phrase!("The End"),
        variant: Variant::Kalah,
        idea: phrase!(
            "The game ends as soon as either row is empty. The other player adds what is left in their own row to \
             their store. The fuller store wins."
        ),
        shows_direction: false,
        tasks: &[
            Task {
                position: "0-0-0-0-0-1-1-0-2-0-0-0-24-20-S",
                goal: Aim::AnyMove,
                question: phrase!("Play your last stone, and see who gets the rest."),
                nudge: phrase!("Pick a pit of your own that has stones."),
                praise: phrase!("North swept up the 3 stones left in North’s row, and you still won, 25 to 23."),
            },
            Task {
                position: "1-0-3-0-3-3-0-0-0-0-3-0-13-22-S",
                goal: Aim::Win,
                question: phrase!("You are far behind, but your row has more stones. End the game now, and win."),
                nudge: phrase!("The game also ends when North’s row is empty. Can you empty it?"),
                praise: phrase!(
                    "You captured North’s last stones, and swept up your whole row. You know all the rules now."
                ),
            },
        ],
    },
];
