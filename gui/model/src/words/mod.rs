//! The phrases that the window says, on the screen and to screen readers.

pub mod files;
pub mod labels;
pub mod notation;
pub mod score;

use std::path::Path;

use sower_record::{Conclusion, Cost, EarlyEnd, Mark, MoveReview, Record};
use sower_rules::{BoardSize, EndCause, IllegalMove, Leftovers, Outcome, Rules, Side, Sowing, Step, Variant};
use sower_text::{OneLine, commas, decimal, tr, trc, trn};

use self::notation::MoveNames;

/// From the best to the worst.
pub const MARKS: [Mark; 6] =
    [Mark::Brilliant, Mark::Good, Mark::Interesting, Mark::Dubious, Mark::Mistake, Mark::Blunder];

pub fn stones(count: usize) -> String {
    trn!("{n} stone", "{n} stones", count)
}

pub fn turns(count: usize) -> String {
    trn!("{n} turn", "{n} turns", count)
}

pub fn mistakes_left(count: usize) -> String {
    trn!("{n} to put right", "{n} to put right", count)
}

/// Gettext has no ordinals, and past 20 languages differ too much for one pattern.
pub fn ordinal(place: usize) -> String {
    match place {
        1 => trc!("a move’s place in a turn", "1st"),
        2 => trc!("a move’s place in a turn", "2nd"),
        3 => trc!("a move’s place in a turn", "3rd"),
        ..=20 => trc!("a move’s place in a turn, 4 to 20", "{place}th", place),
        _ => place.to_string(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

pub fn file_name(path: &Path) -> String {
    OneLine(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()).to_string()
}

/// A name in a record may be of any length, and have any characters.
pub fn player_name(name: &str) -> String {
    format!("{:.60}", OneLine(name))
}

pub fn size(size: BoardSize) -> String {
    commas(&[trn!("{n} pit", "{n} pits", size.pits()), stones(size.stones())])
}

pub fn game_name(rules: Rules) -> String {
    match rules.variant {
        Variant::Kalah => tr!("Kalah"),
        Variant::Avalanche => tr!("Avalanche"),
        Variant::Oware => tr!("Oware"),
        Variant::Togyzkumalak => tr!("Togyzkumalak"),
        Variant::Mangala => tr!("Mangala"),
    }
}

/// The label on the hole where one of the opponent's pits would end.
pub fn threat(sowing: &Sowing) -> String {
    match sowing.captured() {
        _ if sowing.is_free_turn() => tr!("Threat: free turn"),
        _ if sowing.new_tuzdyk().is_some() => tr!("Threat: tuzdyk"),
        0 => tr!("Would end here"),
        stones => tr!("Threat: captures {stones}", stones),
    }
}

/// The label on the hole where a move would end.
pub fn preview(sowing: &Sowing) -> String {
    let label = match sowing.captured() {
        _ if sowing.is_free_turn() => tr!("Free turn"),
        _ if sowing.new_tuzdyk().is_some() => tr!("Tuzdyk"),
        0 if sowing.after.is_over() => tr!("Ends the game"),
        0 => tr!("Ends here"),
        stones => tr!("Captures {stones}", stones),
    };
    match relays(sowing) {
        0 => label,
        // Translators: {label} is “Free turn”, “Ends the game” or “Ends here”.
        relays => trn!("{label} after {n} relay", "{label} after {n} relays", relays, label),
    }
}

/// How many more pits a move lifts after its own.
pub(crate) fn relays(sowing: &Sowing) -> usize {
    sowing.steps.iter().filter(|step| matches!(step, Step::Lift { .. })).count().saturating_sub(1)
}

/// What `who` did in a turn, or in as much of one as has been played. `None` is the player, who is called “you”.
pub fn story(who: Option<&str>, turn: &[Sowing]) -> Option<String> {
    let last = turn.last()?;
    let pits = MoveNames::at(&last.before).list(&turn.iter().map(|sowing| sowing.pit.into()).collect::<Vec<_>>());
    let mut sentences = vec![match (who, last.captured()) {
        (None, _) if last.is_free_turn() => tr!("You sowed {pits}, and earned a free turn.", pits),
        (Some(who), _) if last.is_free_turn() => tr!("{who} sowed {pits}, and earned a free turn.", who, pits),
        (None, 0) => tr!("You sowed {pits}.", pits),
        (Some(who), 0) => tr!("{who} sowed {pits}.", who, pits),
        (None, stones) => trn!(
            "You sowed {pits}, and captured {n} stone.",
            "You sowed {pits}, and captured {n} stones.",
            stones,
            pits
        ),
        (Some(who), stones) => trn!(
            "{who} sowed {pits}, and captured {n} stone.",
            "{who} sowed {pits}, and captured {n} stones.",
            stones,
            who,
            pits
        ),
    }];
    sentences.extend(
        last.new_tuzdyk().map(|_| tr!("{hole} is now {side}’s tuzdyk.", hole = last.landing(), side = last.mover())),
    );
    sentences.extend(last.spares_row().then(|| tr!("A move that would take the whole row captures nothing.")));
    sentences.extend(last.after.end().map(|end| match end.cause {
        EndCause::EmptyRow(side) if last.after.rules().has_tuzdyks() => {
            tr!("Atsyrau: {side} has no stones to sow.", side)
        }
        cause => tr!("The game ends, because {cause}.", cause = end_cause(cause)),
    }));
    for owner in Side::BOTH {
        let swept = |step: &Step| match *step {
            Step::Sweep { by, stones, .. } if by == owner => usize::from(stones),
            _ => 0,
        };
        let stones: usize = last.steps.iter().map(swept).sum();
        if stones > 0 {
            sentences.push(trn!(
                "{owner} swept up {n} stone left over.",
                "{owner} swept up {n} stones left over.",
                stones,
                owner
            ));
        }
    }
    if last.after.is_over() && last.after.rules().leftovers == Leftovers::Nobody && last.after.stones_in_play() > 0 {
        sentences.push(tr!("What is left on the board doesn’t count."));
    }
    Some(sentences.join(" "))
}

fn end_cause(cause: EndCause) -> String {
    match cause {
        EndCause::EmptyRow(side) => tr!("{side}’s row is empty", side),
        EndCause::EmptyBoard => tr!("both rows are empty"),
        EndCause::Majority(side) => tr!("{side} has more than half of the stones", side),
        EndCause::CannotFeed(side) => tr!("{side} cannot give {other} any stones", side, other = side.opponent()),
        EndCause::Repetition => tr!("a position came round again"),
    }
}

/// Why the game stops before its record does, as one from Aualé may.
pub fn early_end(record: &Record) -> Option<String> {
    let end = record.game().position().end().filter(|_| !record.later_moves().is_empty())?;
    let cause = end_cause(end.cause);
    Some(trn!(
        "The game ends here, because {cause}. Saving keeps the record’s {n} later move.",
        "The game ends here, because {cause}. Saving keeps the record’s {n} later moves.",
        record.later_moves().len(),
        cause
    ))
}

pub fn illegal(illegal: IllegalMove, names: MoveNames) -> String {
    match illegal {
        IllegalMove::GameOver(end) => tr!("The game is over: {cause}.", cause = end.to_string()),
        IllegalMove::NoSwap { .. } => tr!("There is no swap now."),
        IllegalMove::NoSuchPit { pit, .. } => tr!("This board has no pit {pit}.", pit),
        IllegalMove::EmptyPit { pit, .. } => tr!("Pit {pit} is empty.", pit = names.short(pit.into())),
        IllegalMove::Starves { side, pit, .. } => {
            let (side, pit) = (side.opponent(), names.short(pit.into()));
            tr!("{side} must be given stones, and pit {pit} doesn’t reach.", side, pit)
        }
    }
}

pub fn results(wins: usize, draws: usize, losses: usize) -> String {
    commas(&[
        trn!("{n} win", "{n} wins", wins),
        trn!("{n} draw", "{n} draws", draws),
        trn!("{n} loss", "{n} losses", losses),
    ])
}

/// How a game ended. `outcome` is what its result means, if that is known. One side may be called `you`.
pub fn conclusion(conclusion: &Conclusion, outcome: Option<Outcome>, you: Option<Side>) -> String {
    match (conclusion, outcome) {
        (&Conclusion::Early(EarlyEnd::Resigned(side)), _) if Some(side) == you => tr!("You resigned"),
        (&Conclusion::Early(EarlyEnd::OutOfTime(side)), _) if Some(side) == you => tr!("You lost on time"),
        (Conclusion::Stores(stores), Some(Outcome::Win(side))) if Some(side) == you => {
            tr!("You win, {more} to {fewer}", more = stores[side.index()], fewer = stores[side.opponent().index()])
        }
        (Conclusion::Early(EarlyEnd::Resigned(side)), _) => tr!("{side} resigned", side),
        (Conclusion::Early(EarlyEnd::OutOfTime(side)), _) => tr!("{side} lost on time", side),
        (Conclusion::Early(EarlyEnd::DrawAgreed), _) => tr!("Draw agreed"),
        (Conclusion::Stores(stores), Some(Outcome::Win(who))) => {
            tr!(
                "{who} wins, {more} to {fewer}",
                who,
                more = stores[who.index()],
                fewer = stores[who.opponent().index()]
            )
        }
        (Conclusion::Stores([stones, _]), _) => tr!("A draw, {stones} each", stones),
        (Conclusion::Stated(result), Some(Outcome::Win(side))) => {
            tr!("{side} wins, {result}", side, result = player_name(result))
        }
        (Conclusion::Stated(result), Some(Outcome::Draw)) => tr!("A draw, {result}", result = player_name(result)),
        (Conclusion::Stated(result), None) => tr!("Result: {result}", result = player_name(result)),
    }
}

pub fn mark(mark: Mark) -> String {
    match mark {
        Mark::Good => tr!("Good move"),
        Mark::Mistake => tr!("Mistake"),
        Mark::Brilliant => tr!("Brilliant move"),
        Mark::Blunder => tr!("Blunder"),
        Mark::Interesting => tr!("Interesting move"),
        Mark::Dubious => tr!("Dubious move"),
    }
}

/// As in `South 3-6`.
pub fn side_and_moves(side: Side, moves: &str) -> String {
    trc!("as in “South 3-6”", "{side} {moves}", side, moves)
}

pub fn cost(cost: Cost) -> String {
    match cost {
        Cost::Proven(count) => stones(count as usize),
        // Translators: {stones} always has a decimal, as in 1.0 or 2.5.
        Cost::Estimated(_) => tr!("about {stones} stones", stones = decimal(cost.stones(), 1)),
    }
}

/// What a move’s review adds to its cost, in sentences.
pub fn consequences(reviewed: &MoveReview, names: MoveNames) -> Vec<String> {
    let better = reviewed.better.map(|better| capitalised(&tr!("{better} was better.", better = names.name(better))));
    reviewed.result_change.map(sower_coach::describe_change).into_iter().chain(better).collect()
}
