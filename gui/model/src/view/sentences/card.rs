//! What the window shows of a lesson or a puzzle.

use sower_coach::lessons;
use sower_coach::puzzles::Puzzle;
use sower_rules::{Move, Position, Side};
use sower_text::{Translate, commas, tr, trn};

use super::status::sowing_headline;
use crate::board::scene::{Chain, Scene};
use crate::phase::Phase;
use crate::practice::{Exercise, Practice, Stage, Try};
use crate::preferences::Orientation;
use crate::view::presentation::{choices, nameplate, scene_in_phase, winner};
use crate::view::status::Status;
use crate::words::notation::MoveNames;
use crate::{Model, words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Right,
    Wrong,
}

/// The panel beside the board. A part that is empty is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub title: String,
    pub caption: String,
    /// For a lesson, how many of its tasks are done, and how many it has.
    pub steps: Option<(usize, usize)>,
    pub idea: String,
    pub question: String,
    pub feedback: String,
    pub tone: Tone,
    /// The label of the button that goes on.
    pub onward: String,
}

pub fn card(model: &Model) -> Option<Card> {
    let practice = model.tools().practice()?;
    let mut card = match practice.exercise() {
        Exercise::Task { lesson, index } => {
            let number = lessons::all().take_while(|other| other != lesson).count() + 1;
            Card {
                title: lesson.title.translated(),
                caption: tr!("Lesson {number} of {all}", number, all = lessons::all().count()),
                steps: Some((index + usize::from(practice.is_over()), lesson.tasks.len())),
                idea: lesson.idea.translated(),
                question: lesson.tasks[*index].question.translated(),
                ..Card::default()
            }
        }
        Exercise::Daily(puzzle, day) => {
            let days = model.progress().daily.length(*day);
            let streak = trn!("{n} day in a row", "{n} days in a row", days);
            puzzle_card(practice, puzzle, tr!("Puzzle of the Day"), if days > 0 { streak } else { String::new() })
        }
        Exercise::Run(puzzle, before) => {
            let rating = model.progress().rating(puzzle.start.rules().variant);
            let caption = match i64::from(rating) - i64::from(*before) {
                0 => tr!("Your rating: {rating}", rating),
                change => {
                    tr!("Your rating: {rating} ({change})", rating, change = format!("{change:+}").replace('-', "−"))
                }
            };
            puzzle_card(practice, puzzle, tr!("Puzzle Run"), caption)
        }
        Exercise::Mistake(mistake) => {
            let (start, played, _) = mistake.moves()?;
            Card {
                title: tr!("Your Mistakes"),
                caption: words::mistakes_left(model.progress().open_mistakes().count()),
                idea: tr!("In your game you played {played} here.", played = MoveNames::at(&start).name(played)),
                question: tr!("Find the best move."),
                ..Card::default()
            }
        }
    };
    (card.feedback, card.tone) = feedback(practice);
    if practice.is_over() {
        card.question.clear();
    }
    card.onward = match (practice.exercise(), practice.exercise().next(model.achievements())) {
        (Exercise::Task { .. }, Some(Exercise::Task { index: 0, .. })) => tr!("Next Lesson"),
        (Exercise::Task { .. }, Some(_)) => tr!("Continue"),
        (_, Some(_)) => tr!("Next Puzzle"),
        (_, None) => tr!("Done"),
    };
    Some(card)
}

pub(crate) fn practice_status(model: &Model, practice: &Practice) -> Status {
    let last = practice.game().moves().len().checked_sub(1).and_then(|ply| practice.game().sowing_at(ply));
    let headline = match (practice.stage(), model.phase()) {
        (Stage::Showing | Stage::Shown, _) => tr!("The solution"),
        (_, Phase::Sowing { sowing, .. }) => sowing_headline(model, sowing),
        (Stage::Asking | Stage::Tried, _) => tr!("Your turn"),
        (Stage::Checking, _) => tr!("Checking your move…"),
        (Stage::Refuted, _) => tr!("Not quite"),
        (Stage::Solved, _) => tr!("Well done!"),
    };
    let who = matches!(practice.stage(), Stage::Showing | Stage::Shown).then(|| practice.side().translated());
    let story =
        last.filter(|_| model.phase().sowing().is_none()).and_then(|last| words::story(who.as_deref(), &[last]));
    let detail = model.out().remark().map(str::to_owned).or(story).unwrap_or_default();
    Status { headline, detail, is_busy: practice.stage() == Stage::Checking, ..Status::default() }
}

/// For a screen reader. A wrong move is spoken of once, and not again as it is taken back.
pub(crate) fn practice_announcement(model: &Model, practice: &Practice, status: &Status) -> Vec<String> {
    let Card { title, caption, idea, question, feedback, steps, .. } = card(model).unwrap_or_default();
    match (practice.stage(), practice.last_try()) {
        _ if model.out().remark().is_some() => vec![status.detail.clone()],
        (Stage::Tried | Stage::Checking | Stage::Showing, _) => vec![status.headline.clone()],
        (Stage::Asking, _) if practice.shows_hint() => vec![feedback],
        (Stage::Asking | Stage::Refuted, Some(Try::Wrong(..))) => vec![tr!("Not quite"), feedback, question],
        (Stage::Asking, None) if steps.is_some_and(|(done, _)| done > 0) => vec![question],
        (Stage::Asking, None) => vec![title, idea, question],
        (Stage::Solved | Stage::Shown, _) if steps.is_none() => vec![status.headline.clone(), feedback, caption],
        _ => vec![status.headline.clone(), status.detail.clone(), feedback],
    }
}

pub(crate) fn practice_scene(practice: &Practice) -> Scene {
    let (game, side) = (practice.game(), practice.side());
    let (is_asking, is_sowing) = (practice.stage() == Stage::Asking, practice.phase().sowing().is_some());
    let chain = |only| Chain { side, moves: vec![only] };
    Scene {
        names: Some(Side::BOTH.map(|named| nameplate(named, (named == side).then(|| tr!("You"))))),
        mover: (is_asking || is_sowing).then_some(side),
        winner: game.position().outcome().filter(|_| !is_sowing).and_then(winner),
        choices: if is_asking { choices(game) } else { Vec::new() },
        last_turn: game.moves().last().copied().map(chain),
        best_turn: practice.next_move().filter(|_| practice.shows_hint()).map(chain),
        shows_direction: practice.task().is_some_and(|(lesson, _)| lesson.shows_direction),
        orientation: if side == Side::South { Orientation::South } else { Orientation::North },
        ..scene_in_phase(game, 0, practice.phase())
    }
}

/// The themes would give the answer away, so they wait until it is known.
fn puzzle_card(practice: &Practice, puzzle: &Puzzle, title: String, caption: String) -> Card {
    let themes = commas(&puzzle.themes.iter().map(|theme| theme.title()).collect::<Vec<_>>());
    let idea = match puzzle.value.0 {
        _ if practice.is_over() => tr!("Difficulty {difficulty} · {themes}", difficulty = puzzle.difficulty, themes),
        1.. => tr!("You play {side}. With best play by both sides, only one move wins.", side = practice.side()),
        _ => tr!("You play {side}. With best play by both sides, only one move draws.", side = practice.side()),
    };
    Card { title, caption, idea, question: tr!("Find the best move."), ..Card::default() }
}

fn feedback(practice: &Practice) -> (String, Tone) {
    let (game, task) = (practice.game(), practice.task().map(|(_, task)| task));
    match (practice.stage(), practice.last_try()) {
        (Stage::Solved, Some(Try::Equal { is_proven: true })) => (tr!("That is as good as any move."), Tone::Right),
        (Stage::Solved, Some(Try::Equal { .. })) => {
            (tr!("That looks as good as any move, by an estimate."), Tone::Right)
        }
        (Stage::Solved | Stage::Shown, _) => {
            let reason = || {
                let tactic = sower_coach::explain_hint(game.start(), game.moves());
                match *practice.exercise() {
                    Exercise::Daily(puzzle, _) | Exercise::Run(puzzle, _) => format!("{tactic} {}", stakes(puzzle)),
                    Exercise::Task { .. } | Exercise::Mistake(_) => tactic.to_string(),
                }
            };
            let tone = if practice.stage() == Stage::Solved { Tone::Right } else { Tone::Plain };
            (task.map_or_else(reason, |task| task.praise.translated()), tone)
        }
        (Stage::Asking, _) if practice.shows_hint() => {
            let pits = practice.next_move().map(|next| MoveNames::at(game.position()).short(next)).unwrap_or_default();
            (tr!("Hint: sow pit {pits}.", pits), Tone::Plain)
        }
        (Stage::Asking | Stage::Refuted, Some(Try::Wrong(before, tried))) => {
            let word = task.map_or_else(|| refutation(&before, tried), |task| task.nudge.translated());
            (format!("{word} {}", tr!("Try again.")), Tone::Wrong)
        }
        (Stage::Asking | Stage::Tried, Some(Try::Right)) => (tr!("Right. You move again, so keep going."), Tone::Right),
        _ => (String::new(), Tone::Plain),
    }
}

/// What the solution is proven to be worth.
fn stakes(puzzle: &Puzzle) -> String {
    let result = if puzzle.value.0 > 0 && !puzzle.is_exact {
        tr!("With best play, you win by at least {by}.", by = puzzle.value.0)
    } else if puzzle.value.0 > 0 {
        tr!("With best play, you win by {by}.", by = puzzle.value.0)
    } else {
        tr!("With best play, it is a draw.")
    };
    let others = trn!(
        "Any other first move costs {n} stone or more.",
        "Any other first move costs {n} stones or more.",
        puzzle.margin
    );
    format!("{result} {others}")
}

fn refutation(before: &Position, tried: Move) -> String {
    format!("{} {}", sower_coach::explain_try(before, tried), tr!("There is a better move.")).trim_start().to_owned()
}
