//! The phrases that the window says, on the screen and to screen readers.

use std::path::Path;

use sower_protocol::OneLine;
use sower_record::{Cost, Record, ResultChange};
use sower_rules::{
    BoardSize, EndCause, Hole, IllegalMove, Leftovers, Move, Outcome, Rules, Side, Sowing, Step, Variant,
};

use crate::model::tools::analysis::Analysis;
use crate::model::view::notation::{self, MoveNames};
use crate::model::view::scene::Scene;

pub(crate) fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn ordinal(number: usize) -> String {
    let suffix = match (number % 10, number / 10 % 10) {
        (_, 1) | (0 | 4.., _) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        _ => "rd",
    };
    format!("{number}{suffix}")
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

pub(crate) fn file_name(path: &Path) -> String {
    OneLine(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()).to_string()
}

pub(crate) fn size(size: BoardSize) -> String {
    format!("{}, {}", count(size.pits(), "pit"), count(size.stones(), "stone"))
}

pub(crate) fn game_name(rules: Rules) -> &'static str {
    match rules.variant() {
        Variant::Kalah => "Kalah",
        Variant::Avalanche => "Avalanche",
        Variant::Oware => "Oware",
    }
}

pub(crate) fn hole_name(hole: Hole) -> String {
    match hole {
        Hole::Pit(side, pit) => format!("{side} pit {pit}"),
        Hole::Store(side) => format!("{side} store"),
    }
}

/// A hole's accessible name: its count first, and then all else that the board shows of it.
pub(crate) fn hole(scene: &Scene, hole: Hole) -> String {
    let stones =
        scene.sowing.as_ref().map_or(scene.piles.pile(hole).len(), |(_, sowing)| sowing.after.stones_in(hole).into());
    let mut parts = vec![hole_name(hole), count(stones, "stone")];
    if let Hole::Pit(side, pit) = hole
        && scene.variant.row().is_lettered
    {
        parts.push(format!("letter {}", pit.letter(side)));
    }
    if let Hole::Pit(side, pit) = hole
        && scene.mover == Some(side)
    {
        parts.extend(scene.choice(side, pit).map(|sowing| {
            let landing = format!("ends in {}{}", hole_name(sowing.landing()), after_relays(sowing));
            gain(sowing).map_or_else(|| landing.clone(), |gain| format!("{landing}, {}", gain.to_lowercase()))
        }));
        parts.extend(
            scene
                .values
                .iter()
                .find(|value| value.played == pit.into())
                .map(|value| format!("value {}", value.score.spoken())),
        );
        if scene.best_turn.as_ref().is_some_and(|chain| chain.moves.first() == Some(&pit.into())) {
            parts.push("best move".to_owned());
        }
    }
    parts.join(", ")
}

fn gain(sowing: &Sowing) -> Option<String> {
    match sowing.captured() {
        _ if sowing.is_free_turn() => Some("Free turn".to_owned()),
        0 => sowing.after.is_over().then(|| "Ends the game".to_owned()),
        stones => Some(format!("Captures {stones}")),
    }
}

/// The label on the hole where a move would end.
pub(crate) fn preview(sowing: &Sowing) -> String {
    gain(sowing).unwrap_or_else(|| "Ends here".to_owned()) + &after_relays(sowing)
}

/// As in ` after 2 relays`, and empty for a move that lifts only its own pit.
fn after_relays(sowing: &Sowing) -> String {
    match sowing.steps.iter().filter(|step| matches!(step, Step::Lift { .. })).count() {
        0 | 1 => String::new(),
        lifts => format!(" after {}", count(lifts - 1, "relay")),
    }
}

/// What `who` did in a turn, or in as much of one as has been played.
pub(crate) fn story(who: &str, turn: &[Sowing]) -> Option<String> {
    let last = turn.last()?;
    let sown = format!(
        "{who} sowed {}",
        MoveNames::at(&last.before).list(&turn.iter().map(|sowing| sowing.pit.into()).collect::<Vec<_>>())
    );
    let mut sentences = vec![match last.captured() {
        _ if last.is_free_turn() => format!("{sown}, and earned a free turn."),
        0 => format!("{sown}."),
        stones => format!("{sown}, and captured {}.", count(stones.into(), "stone")),
    }];
    for owner in Side::BOTH {
        let swept = |step: &Step| match *step {
            Step::Sweep { by, stones, .. } if by == owner => usize::from(stones),
            _ => 0,
        };
        let stones: usize = last.steps.iter().map(swept).sum();
        sentences.extend((stones > 0).then(|| format!("{owner} swept up {} left over.", count(stones, "stone"))));
    }
    if last.after.is_over() && last.after.rules().leftovers == Leftovers::Nobody && last.after.stones_in_play() > 0 {
        sentences.push("What is left on the board doesn’t count.".to_owned());
    }
    Some(sentences.join(" "))
}

/// Why the game stops before its record does, as one from Aualé may.
pub(crate) fn early_end(record: &Record) -> Option<String> {
    let end = record.game().position().end().filter(|_| !record.later_moves().is_empty())?;
    let cause = match end.cause {
        EndCause::EmptyRow(side) => format!("{side}’s row is empty"),
        EndCause::EmptyBoard => "both rows are empty".to_owned(),
        EndCause::Majority(side) => format!("{side} has more than half of the stones"),
        EndCause::CannotFeed(side) => format!("{side} cannot give {} any stones", side.opponent()),
        EndCause::Repetition => "a position came round again".to_owned(),
    };
    let later = count(record.later_moves().len(), "later move");
    Some(format!("The game ends here, because {cause}. Saving keeps the record’s {later}."))
}

pub(crate) fn illegal(illegal: IllegalMove, names: MoveNames) -> String {
    match illegal {
        IllegalMove::GameOver(end) => format!("The game is over: {end}."),
        IllegalMove::NoSwap { .. } => "There is no swap now.".to_owned(),
        IllegalMove::NoSuchPit { pit, .. } => format!("This board has no pit {pit}."),
        IllegalMove::EmptyPit { pit, .. } => format!("Pit {} is empty.", names.short(pit.into())),
        IllegalMove::Starves { side, pit, .. } => {
            format!("{} must be given stones, and {} doesn’t reach.", side.opponent(), names.name(pit.into()))
        }
    }
}

pub(crate) fn forecast(analysis: &Analysis) -> String {
    let Some(score) = analysis.score() else { return "Analysing…".to_owned() };
    let depth = analysis.depth().map(|depth| format!(" at depth {depth}")).unwrap_or_default();
    let certainty = match analysis.is_paused() {
        _ if score.is_proven() => "proven".to_owned(),
        true => format!("paused{depth}"),
        false => format!("searching{depth}…"),
    };
    format!("{} · {certainty}", score.for_south(analysis.game.position().side()).forecast())
}

/// Turn by turn, as in `Best line: South 3-6, North 2-1`.
pub(crate) fn best_line(analysis: &Analysis) -> String {
    let mut position = *analysis.game.position();
    let mut write = |&played: &Move| {
        let before = position;
        position = before.play(played).unwrap_or(before);
        notation::written(&before, played, &position)
    };
    let turns: Vec<_> = (analysis.best_line().iter())
        .map(|turn| format!("{} {}", turn.side, turn.moves.iter().map(&mut write).collect::<Vec<_>>().join("-")))
        .collect();
    if turns.is_empty() { String::new() } else { format!("Best line: {}", turns.join(", ")) }
}

pub(crate) fn cost(cost: Cost) -> String {
    match cost {
        Cost::Proven(stones) => count(stones as usize, "stone"),
        Cost::Estimated(_) => format!("about {:.1} stones", cost.stones()),
    }
}

/// As `side`, who made the move, sees it.
pub(crate) fn result_change(change: ResultChange, side: Side) -> String {
    let result = |outcome| match outcome {
        Outcome::Draw => "draw",
        Outcome::Win(winner) if winner == side => "win",
        Outcome::Win(_) => "loss",
    };
    let verb = if change.is_proven { "turned" } else { "seems to turn" };
    format!("{verb} a {} into a {}", result(change.before), result(change.after))
}
