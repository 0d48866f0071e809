//! Moves, results and rules in words.

use sower_protocol::Score;
use sower_rules::{Capture, End, Ending, Game, Leftovers, Move, Outcome, Rules, SowingRule, Step, Variant};

use crate::commands::common::count;

/// What `played` does in `game`, as the rest of a sentence that begins with a name.
pub(super) fn of_move(game: &Game, played: Move) -> String {
    let Some(sowing) = played.pit().and_then(|pit| game.sowing(pit).ok()) else {
        return "swaps: the rows and stores change owners".to_owned();
    };
    let relays = sowing.steps.iter().filter(|step| matches!(step, Step::Lift { .. })).count() - 1;
    let mut clauses = vec![format!("sows pit {}", sowing.pit)];
    clauses.extend((relays > 0).then(|| format!("goes on for {}", count(relays, "relay"))));
    clauses.extend((sowing.captured() > 0).then(|| format!("captures {}", count(sowing.captured().into(), "stone"))));
    clauses.extend(sowing.new_tuzdyk().map(|pit| format!("makes pit {pit} a tuzdyk")));
    clauses.extend(sowing.is_free_turn().then(|| "earns a free turn".to_owned()));
    sower_text::list(&clauses)
}

/// `names` are South's and North's.
pub(super) fn of_end(end: End, outcome: Outcome, names: [&str; 2]) -> String {
    match outcome {
        Outcome::Win(side) => format!("Game over: {end}. {} wins.", names[side.index()]),
        Outcome::Draw => format!("Game over: {end}. It is a draw."),
    }
}

pub(super) fn of_hint(turn: &[Move], score: Score) -> String {
    let moves = turn.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
    let lead = if score.centistones() < 0 { "behind" } else { "ahead" };
    match score {
        Score::Exact(margin) if margin.0 == 0 => format!("The best turn is {moves}. With best play it is a draw."),
        Score::Exact(margin) => {
            let stones = count(margin.0.unsigned_abs() as usize, "stone");
            format!("The best turn is {moves}. With best play you end {stones} {lead}.")
        }
        _ => format!(
            "The best turn seems to be {moves}. By estimate you end about {:.1} stones {lead}.",
            score.stones().abs()
        ),
    }
}

pub(super) fn of_rules(rules: Rules) -> String {
    let sowing = match rules.sowing {
        SowingRule::IntoStore | SowingRule::Relay => {
            "They also fall into your own store, at your right. If the last one does, you move again."
        }
        SowingRule::PitsOnly => "They skip both stores, and the pit that they came from.",
        SowingRule::LeaveOneIntoStore => {
            "The first falls back into its own pit, unless it is the only one. They also fall into your own\n\
             treasury, at your right. If the last one does, you move again."
        }
        SowingRule::LeaveOnePitsOnly => {
            "The first falls back into its own pit, unless it is the only one. They skip both kazans, as the\n\
             stores are called."
        }
    };
    let relay = match rules.sowing {
        SowingRule::Relay => "If the last one lands on others in a pit, lift them all and sow on.",
        SowingRule::IntoStore | SowingRule::PitsOnly | SowingRule::LeaveOneIntoStore | SowingRule::LeaveOnePitsOnly => {
            ""
        }
    };
    let capture = match rules.capture {
        Capture::Standard => {
            "A last stone in an empty pit of yours is captured with the stones opposite, if there are any."
        }
        Capture::Opposite => "A last stone in an empty pit of yours captures the stones opposite, and stays.",
        Capture::Empty => "A last stone in an empty pit of yours is captured, and so are any stones opposite.",
        Capture::None => "Nothing is ever captured.",
        Capture::TwosAndThrees => {
            "A last stone that makes 2 or 3 in the other row captures them, and the 2s and 3s just before,\n\
             unless that would take the whole row."
        }
        Capture::EvenOrFacing => {
            "A last stone that makes a pit of the other row even captures that pit. One that falls in an empty\n\
             pit of yours is captured with the stones opposite, if there are any."
        }
        Capture::EvenOrTuzdyk => {
            "A last stone that makes a pit of the other row even captures that pit. One that makes 3 there\n\
             captures them too, and the pit becomes your tuzdyk, X: every stone that falls into it is yours.\n\
             You can have only one, and it can't be pit 9 or have the same number as the other side's."
        }
    };
    let ending = match (rules.variant, rules.ending) {
        (Variant::Kalah | Variant::Avalanche | Variant::Mangala, Ending::Either) => {
            "The game ends when either row is empty."
        }
        (Variant::Kalah | Variant::Avalanche | Variant::Mangala, Ending::Mover) => {
            "The game ends when the side to move has no stones."
        }
        (Variant::Togyzkumalak, _) => {
            "The game ends when a kazan has more than half the stones, when the side to move has none (atsyrau),\n\
             or when a position repeats."
        }
        (Variant::Oware, _) => {
            "You must feed an empty row. The game ends when a store has more than half the stones, when the side\n\
             to move can't, or when a position repeats."
        }
    };
    let leftovers = match rules.leftovers {
        Leftovers::Owner if rules.majority_wins => {
            "If neither has more than half by then, each side takes what is left in its row."
        }
        Leftovers::Owner => "Each side then takes what is left in its row.",
        Leftovers::Finisher => "The side whose row is empty then takes what is left.",
        Leftovers::Nobody => "What is left in the rows doesn't count.",
    };
    let pie = if rules.pie { "The game's first sowing earns no free turn, and may be answered with swap." } else { "" };
    let first = "Pick up the stones of one of your pits, and sow them one by one, counter-clockwise.";
    [first, sowing, relay, capture, ending, leftovers, "The side with more stones wins.", pie]
        .into_iter()
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}
