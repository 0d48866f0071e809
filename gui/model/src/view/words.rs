//! The phrases that the window says, on the screen and to screen readers.

use std::path::Path;

use sower_record::{Cost, EarlyEnd, Mark, MoveReview, Record};
use sower_rules::{BoardSize, EndCause, Hole, IllegalMove, Leftovers, Rules, Side, Sowing, Step, Variant};
use sower_text::{OneLine, commas, decimal, tr, trc, trn};

use crate::model::tools::analysis::Analysis;
use crate::model::view::notation::MoveNames;
use crate::model::view::scene::Scene;

pub(crate) fn stones(count: usize) -> String {
    trn!("{n} stone", "{n} stones", count)
}

pub(crate) fn turns(count: usize) -> String {
    trn!("{n} turn", "{n} turns", count)
}

pub(crate) fn mistakes_left(count: usize) -> String {
    trn!("{n} to put right", "{n} to put right", count)
}

/// Gettext has no ordinals, and past 20 languages differ too much for one pattern.
pub(crate) fn ordinal(place: usize) -> String {
    match place {
        1 => trc!("a move’s place in a turn", "1st"),
        2 => trc!("a move’s place in a turn", "2nd"),
        3 => trc!("a move’s place in a turn", "3rd"),
        ..=20 => trc!("a move’s place in a turn, 4 to 20", "{place}th", place),
        _ => place.to_string(),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

pub(crate) fn file_name(path: &Path) -> String {
    OneLine(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()).to_string()
}

pub(crate) fn size(size: BoardSize) -> String {
    commas(&[trn!("{n} pit", "{n} pits", size.pits()), stones(size.stones())])
}

pub(crate) fn game_name(rules: Rules) -> String {
    match rules.variant {
        Variant::Kalah => tr!("Kalah"),
        Variant::Avalanche => tr!("Avalanche"),
        Variant::Oware => tr!("Oware"),
    }
}

pub(crate) fn hole_name(hole: Hole) -> String {
    match hole {
        Hole::Pit(side, pit) => tr!("{side} pit {pit}", side, pit),
        Hole::Store(side) => tr!("{side} store", side),
    }
}

/// A hole's accessible name: its count first, and then all else that the board shows of it.
pub(crate) fn hole(scene: &Scene, hole: Hole) -> String {
    let count =
        scene.sowing.as_ref().map_or(scene.piles.pile(hole).len(), |(_, sowing)| sowing.after.stones_in(hole).into());
    let mut parts = vec![hole_name(hole), stones(count)];
    if let Hole::Pit(side, pit) = hole
        && scene.variant.spec().is_lettered
    {
        parts.push(tr!("letter {letter}", letter = pit.letter(side)));
    }
    if let Hole::Pit(side, pit) = hole
        && scene.mover == Some(side)
    {
        parts.extend(scene.choice(side, pit).into_iter().flat_map(spoken_preview));
        parts.extend(
            scene
                .values
                .iter()
                .find(|value| value.played == pit.into())
                .map(|value| tr!("value {value}", value = value.score.spoken())),
        );
        if scene.best_turn.as_ref().is_some_and(|chain| chain.moves.first() == Some(&pit.into())) {
            parts.push(tr!("best move"));
        }
    }
    if let Hole::Pit(side, pit) = hole {
        parts.extend(scene.threat(side, pit).and_then(|sowing| match sowing.captured() {
            _ if sowing.is_free_turn() => Some(tr!("threatens a free turn")),
            0 => None,
            stones => Some(tr!("threatens to capture {stones}", stones)),
        }));
    }
    commas(&parts)
}

/// The label on the hole where one of the opponent's pits would end.
pub(crate) fn threat(sowing: &Sowing) -> String {
    match sowing.captured() {
        _ if sowing.is_free_turn() => tr!("Threat: free turn"),
        0 => tr!("Would end here"),
        stones => tr!("Threat: captures {stones}", stones),
    }
}

fn spoken_preview(sowing: &Sowing) -> impl Iterator<Item = String> + use<> {
    let hole = hole_name(sowing.landing());
    let landing = match relays(sowing) {
        0 => tr!("ends in {hole}", hole),
        relays => trn!("ends in {hole} after {n} relay", "ends in {hole} after {n} relays", relays, hole),
    };
    let gain = match sowing.captured() {
        _ if sowing.is_free_turn() => Some(tr!("free turn")),
        0 => sowing.after.is_over().then(|| tr!("ends the game")),
        stones => Some(tr!("captures {stones}", stones)),
    };
    std::iter::once(landing).chain(gain)
}

/// The label on the hole where a move would end.
pub(crate) fn preview(sowing: &Sowing) -> String {
    let label = match sowing.captured() {
        _ if sowing.is_free_turn() => tr!("Free turn"),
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
fn relays(sowing: &Sowing) -> usize {
    sowing.steps.iter().filter(|step| matches!(step, Step::Lift { .. })).count().saturating_sub(1)
}

/// What `who` did in a turn, or in as much of one as has been played. `None` is the player, who is called “you”.
pub(crate) fn story(who: Option<&str>, turn: &[Sowing]) -> Option<String> {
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

/// Why the game stops before its record does, as one from Aualé may.
pub(crate) fn early_end(record: &Record) -> Option<String> {
    let end = record.game().position().end().filter(|_| !record.later_moves().is_empty())?;
    let cause = match end.cause {
        EndCause::EmptyRow(side) => tr!("{side}’s row is empty", side),
        EndCause::EmptyBoard => tr!("both rows are empty"),
        EndCause::Majority(side) => tr!("{side} has more than half of the stones", side),
        EndCause::CannotFeed(side) => tr!("{side} cannot give {other} any stones", side, other = side.opponent()),
        EndCause::Repetition => tr!("a position came round again"),
    };
    Some(trn!(
        "The game ends here, because {cause}. Saving keeps the record’s {n} later move.",
        "The game ends here, because {cause}. Saving keeps the record’s {n} later moves.",
        record.later_moves().len(),
        cause
    ))
}

pub(crate) fn illegal(illegal: IllegalMove, names: MoveNames) -> String {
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

pub(crate) fn forecast(analysis: &Analysis) -> String {
    let Some(score) = analysis.score() else { return tr!("Analysing…") };
    let certainty = match (analysis.is_paused(), analysis.depth()) {
        _ if score.is_proven() => tr!("proven"),
        (true, Some(depth)) => tr!("paused at depth {depth}", depth),
        (true, None) => tr!("paused"),
        (false, Some(depth)) => tr!("searching at depth {depth}…", depth),
        (false, None) => tr!("searching…"),
    };
    let forecast = score.for_south(analysis.game.position().side()).forecast();
    format!("{} · {certainty}", analysis.bounds().and_then(sower_coach::describe_sure_win).unwrap_or(forecast))
}

pub(crate) fn ending(end: EarlyEnd) -> String {
    match end {
        EarlyEnd::Resigned(side) => tr!("{side} resigned", side),
        EarlyEnd::OutOfTime(side) => tr!("{side} lost on time", side),
        EarlyEnd::DrawAgreed => tr!("Draw agreed"),
    }
}

pub(crate) fn mark(mark: Mark) -> String {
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
pub(crate) fn side_and_moves(side: Side, moves: &str) -> String {
    trc!("as in “South 3-6”", "{side} {moves}", side, moves)
}

pub(crate) fn cost(cost: Cost) -> String {
    match cost {
        Cost::Proven(count) => stones(count as usize),
        // Translators: {stones} always has a decimal, as in 1.0 or 2.5.
        Cost::Estimated(_) => tr!("about {stones} stones", stones = decimal(cost.stones(), 1)),
    }
}

/// What a move’s review adds to its cost, in sentences.
pub(crate) fn consequences(reviewed: &MoveReview, names: MoveNames) -> Vec<String> {
    let better = reviewed.better.map(|better| capitalised(&tr!("{better} was better.", better = names.name(better))));
    reviewed.result_change.map(sower_coach::describe_change).into_iter().chain(better).collect()
}
