//! What the window says about the state of the game, and the buttons that it offers.

use sower_record::Conclusion;
use sower_rules::{Move, Outcome, Side, Sowing, with_names};
use sower_text::{Translate, tr, trn};

use super::card::{practice_announcement, practice_status};
use super::coaching::{demonstration_status, demonstration_story, hint_status, verdict_status};
use super::friend::add_friend;
use super::guide::guide_rows;
use crate::commands::Command;
use crate::phase::Phase;
use crate::progress::Advice;
use crate::tools::analysis::Analysis;
use crate::tools::editor::Editor;
use crate::tools::review::RunningReview;
use crate::view::named;
use crate::words::notation::MoveNames;
use crate::words::score::ShownScore;
use crate::{Model, words};

/// Every button that a status may offer, in the order that they stand.
pub const OFFERS: [Command; 24] = [
    Command::SendMove,
    Command::ShareGame,
    Command::Paste,
    Command::AcceptInvitation,
    Command::AcceptOffer,
    Command::DeclineOffer,
    Command::PieSwap,
    Command::AcceptDraw,
    Command::MoveNow,
    Command::Easier,
    Command::Rematch,
    Command::Harder,
    Command::Review,
    Command::ShowMe,
    Command::EndShowMe,
    Command::Retry,
    Command::PlayOn,
    Command::EndRetry,
    Command::NextMistake,
    Command::GoToEnd,
    Command::LeaveVariation,
    Command::LookDeeper,
    Command::Autoplay,
    Command::FirstLesson,
];

#[derive(Debug, Default)]
pub struct Status {
    pub headline: String,
    pub detail: String,
    pub is_busy: bool,
    pub offers: Vec<Command>,
    /// The offer that stands out.
    pub suggested: Option<Command>,
    /// Which level to play next. It follows the detail.
    pub advice: String,
    pub is_won: bool,
    /// The detail gives reasons, and so may take more lines than usual.
    pub is_explaining: bool,
    /// The swap has no pit to bear its value, so its button does.
    pub swap_value: Option<ShownScore>,
}

impl Status {
    pub(crate) fn new(headline: impl Into<String>, detail: impl Into<String>, offers: &[Command]) -> Self {
        Self { headline: headline.into(), detail: detail.into(), offers: offers.to_vec(), ..Self::default() }
    }
}

/// What to say of the next level after the game on the board, and the command that leads to it.
fn next_level_advice(model: &Model) -> Option<(String, Command)> {
    let advice = model.achievements().advice(model.state())?;
    let (next, command) = match advice {
        Advice::Harder { .. } => (model.players().harder(model.preferences().feel.thinking_time), Command::Harder),
        Advice::Easier => (model.players().easier(), Command::Easier),
    };
    Some((advice.text(next), if next.is_some() { command } else { Command::Rematch }))
}

impl Status {
    /// The words on the button that offers `command`.
    pub fn label(&self, command: Command) -> String {
        match command {
            Command::Paste => tr!("Paste Their Link"),
            Command::Autoplay => words::labels::stop_autoplay(),
            Command::PieSwap => self
                .swap_value
                .map_or_else(words::labels::swap, |value| words::labels::swap_with_value(value.to_string())),
            _ => command.label(),
        }
    }
}

pub fn status(model: &Model) -> Status {
    named(model, || unnamed_status(model))
}

fn unnamed_status(model: &Model) -> Status {
    let (state, tools) = (model.state(), model.tools());
    if let Some(practice) = tools.practice() {
        return practice_status(model, practice);
    }
    if let Some(status) = demonstration_status(model) {
        return status;
    }
    let mut status = match (tools.editor(), tools.open_review()) {
        (Some(editor), _) => editor_status(editor),
        (None, Some(review)) => Status { is_explaining: true, ..review_status(model, review) },
        (None, None) => {
            let mut status = play_status(model);
            // Until each side has had a turn, so that it is seen whoever starts.
            if state.cursor().line().turns().nth(1).is_none() {
                let warning = model.engines().unsupported_rules(state.players(), state.position().rules());
                status.detail = warning.unwrap_or(status.detail);
            }
            status.offers.push(if state.is_in_variation() { Command::LeaveVariation } else { Command::GoToEnd });
            status.offers.extend([Command::AcceptDraw, Command::LookDeeper, Command::FirstLesson]);
            status.offers.extend(model.players().is_autoplay.then_some(Command::Autoplay));
            status
        }
    };
    if tools.editor().is_none() {
        add_friend(model, &mut status);
    }
    status.offers.extend(model.phase().sowing().is_none().then_some(Command::PieSwap));
    let mut values = tools.analysis().into_iter().flat_map(Analysis::values);
    status.swap_value = values.find(|value| value.played == Move::Swap).map(|value| value.score);
    status.offers.retain(|&command| model.allows(command));
    status.detail = model.out().remark().map(str::to_owned).unwrap_or(status.detail);
    status
}

/// All that a screen reader should hear of what just happened, in the order that it happened.
pub fn announcement(model: &Model, status: &Status) -> String {
    named(model, || unnamed_announcement(model, status))
}

fn unnamed_announcement(model: &Model, status: &Status) -> String {
    if let Some(story) = demonstration_story(model) {
        return story;
    }
    let (state, tools) = (model.state(), model.tools());
    let (notice, fault) = (model.out().notice(), model.fault().map(|(_, message)| message));
    if let Some(practice) = tools.practice() {
        let parts = practice_announcement(model, practice, status);
        return sentences(notice.into_iter().chain(fault).chain(parts.iter().map(String::as_str)));
    }
    let [headline, detail] = [&status.headline, &status.detail].map(|text| Some(text.as_str()));
    let (first, second) = if tools.open_review().is_some() { (headline, detail) } else { (detail, headline) };
    let comment = Some(state.note().comment.as_str()).filter(|_| !tools.is_commenting());
    let guide = if tools.is_guiding(state) { guide_rows(model) } else { Vec::new() };
    let next = guide.iter().find(|row| row.to_go == 1);
    let next = next.map(|row| tr!("Next, {next}", next = names(model).name(row.played)));
    let is_deciding = tools.awaits_human(state) && matches!(model.phase(), Phase::Idle);
    let has_score = Side::BOTH.into_iter().any(|side| state.position().store(side) > 0);
    let score = (is_deciding && has_score).then(|| score(model));
    let parts = [notice, fault, first, second, Some(&status.advice), next.as_deref(), comment, score.as_deref()];
    sentences(parts.into_iter().flatten())
}

pub(crate) fn names(model: &Model) -> MoveNames {
    MoveNames::at(model.position())
}

/// What a sentence calls `side`. A player with no name is “you”, and has sentences of their own.
pub(super) fn who(model: &Model, side: Side) -> Option<String> {
    match model.players().is_one_player() {
        _ if model.tools().practice().is_some() => None,
        _ if model.state().seat() == Some(side) => None,
        _ if model.state().record().name(side).is_some() && model.players().is_human(side) => Some(side.translated()),
        _ if model.state().is_you(side) => None,
        // Translators: It is the subject of a sentence.
        _ if is_unnamed_opponent(model, side) => Some(tr!("Your opponent")),
        true => Some(model.engines().name(&model.players().seat(side).engine)),
        false => Some(side.translated()),
    }
}

/// Whether `side` is another person with no name, who is not at this screen.
fn is_unnamed_opponent(model: &Model, side: Side) -> bool {
    let state = model.state();
    (state.is_phone || state.afar().is_some()) && state.is_you(side.opponent()) && state.record().name(side).is_none()
}

fn story(model: &Model) -> String {
    let state = model.state();
    if state.cursor().game().moves().last() == Some(&Move::Swap) {
        return if let Some(who) = who(model, state.position().side().opponent()) {
            tr!("{who} swapped, so the rows and stores changed owners.", who)
        } else {
            tr!("You swapped, so the rows and stores changed owners.")
        };
    }
    let turn = state.cursor().last_turn();
    let story = turn.first().and_then(|first| words::story(who(model, first.mover()).as_deref(), &turn));
    let welcome = || match model.players().is_two_player && state.afar().is_none() {
        _ if !model.tools().awaits_human(state) || state.is_phone => String::new(),
        _ if state.series.games() > 0 => running_score(model),
        true => tr!("Two players. Pick a pit, or press T to play the computer."),
        false if model.preferences().h_is_hint => tr!("Pick a pit, or press its number."),
        false => tr!("Pick a pit, or press its number. Press H for the rules."),
    };
    let ending = words::early_end(state.record()).filter(|_| state.is_at_end_of_game());
    let offer = state.live().draw_offer().map(|side| tr!("{side} offers a draw. A move declines it.", side));
    ending.or(offer).or(story).unwrap_or_else(welcome)
}

fn play_status(model: &Model) -> Status {
    let (state, side, story) = (model.state(), model.position().side(), story(model));
    let who = who(model, side).unwrap_or_else(|| side.translated());
    match model.phase() {
        Phase::Sowing { sowing, .. } => Status::new(sowing_headline(model, sowing), "", &[]),
        Phase::Marking { chosen, .. } => {
            Status::new(tr!("{who} picks {chosen}", who, chosen = names(model).name(*chosen)), story, &[])
        }
        Phase::Thinking { is_slow: true, .. } => {
            Status { is_busy: true, ..Status::new(tr!("{who} is thinking…", who), story, &[Command::MoveNow]) }
        }
        _ if state.position().is_over() && state.is_in_variation() => Status::new(result(model), story, &[]),
        _ if state.early_end().is_some() => {
            final_status(model, &format!("{}.", score(model)), &[Command::Rematch, Command::Review, Command::PlayOn])
        }
        _ if state.position().is_over() => {
            final_status(model, &story, &[Command::Easier, Command::Rematch, Command::Harder, Command::Review])
        }
        _ if state.live().is_human(side) => {
            let offer = tr!("Sow a pit, or swap to take the other row and its store.");
            let story = if model.allows(Command::PieSwap) { format!("{story} {offer}") } else { story };
            let headline = whose_turn(model, side);
            hint_status(model, &headline).unwrap_or_else(|| Status::new(headline, story, &[]))
        }
        _ => Status::new(whose_turn(model, side), story, &[Command::PlayOn]),
    }
}

/// The end of a game, with the level to play next.
fn final_status(model: &Model, story: &str, offers: &[Command]) -> Status {
    let (advice, suggested) = next_level_advice(model).unwrap_or((String::new(), Command::Rematch));
    let is_series = model.state().series.games() > 0;
    let advice = if is_series { format!("{} {advice}", running_score(model)).trim_end().to_owned() } else { advice };
    let is_won = matches!(model.state().live().outcome(), Some(Outcome::Win(side)) if model.state().is_you(side));
    let mut status = Status { suggested: Some(suggested), advice, is_won, ..Status::new(result(model), story, offers) };
    status.offers.extend((!offers.contains(&suggested)).then_some(suggested));
    status
}

/// The games that each has won of this one and those that it is a rematch of.
fn running_score(model: &Model) -> String {
    let (score, other_side) = (model.state().score(), model.players().computer);
    let [own, other] = [other_side.opponent(), other_side].map(|side| who(model, side).unwrap_or_else(|| tr!("You")));
    let wins =
        tr!("Games won: {own} {wins}, {other} {losses}.", own, wins = score.wins[0], other, losses = score.wins[1]);
    match score.draws {
        0 => wins,
        draws => format!("{wins} {}", trn!("{n} was drawn.", "{n} were drawn.", draws)),
    }
}

pub(super) fn whose_turn(model: &Model, side: Side) -> String {
    match who(model, side) {
        None => tr!("Your turn"),
        Some(_) if is_unnamed_opponent(model, side) => tr!("Your opponent’s turn"),
        Some(who) => tr!("{who}’s turn", who),
    }
}

pub(crate) fn sowing_headline(model: &Model, sowing: &Sowing) -> String {
    let pit = MoveNames::at(&sowing.before).short(sowing.pit.into());
    match (who(model, sowing.mover()), sowing.captured()) {
        (None, _) if sowing.is_free_turn() => tr!("You earn a free turn"),
        (Some(who), _) if sowing.is_free_turn() => tr!("{who} earns a free turn", who),
        (_, 0) if sowing.after.is_over() => tr!("The final sweep"),
        (None, 0) => tr!("You sow pit {pit}", pit),
        (Some(who), 0) => tr!("{who} sows pit {pit}", who, pit),
        (None, stones) => trn!("You capture {n} stone", "You capture {n} stones", stones),
        (Some(who), stones) => trn!("{who} captures {n} stone", "{who} captures {n} stones", stones, who),
    }
}

fn score(model: &Model) -> String {
    let [south, north] = Side::BOTH.map(|side| model.position().store(side));
    tr!("{first} has {south}, {second} {north}", first = Side::South, south, second = Side::North, north)
}

fn result(model: &Model) -> String {
    let state = model.state();
    let stores = Conclusion::Stores(Side::BOTH.map(|side| state.position().store(side)));
    let (end, who) = (state.early_end().unwrap_or(stores), Side::BOTH.map(|side| who(model, side)));
    let you = Side::BOTH.into_iter().find(|side| who[side.index()].is_none());
    with_names(who, || words::conclusion(&end, state.outcome(), you))
}

fn review_status(model: &Model, review: &RunningReview) -> Status {
    verdict_status(model, review).unwrap_or_else(|| {
        let headline = if model.state().has_ended() { result(model) } else { tr!("The latest position") };
        let detail = match model.tools().awaits_human(model.state()) {
            _ if review.verdicts().is_empty() => tr!("There are no moves to review yet."),
            true => tr!("Choose a move in the list to see what it cost, or pick a pit to play on."),
            false => tr!("Choose a move in the list to see what it cost."),
        };
        Status::new(headline, detail, &[Command::NextMistake])
    })
}

fn editor_status(editor: &Editor) -> Status {
    let detail = editor.position().map_or_else(|flaw| format!("{}. {flaw}.", editor.tally()), |_| editor.tally());
    Status::new(tr!("Type the count of each pit"), detail, &[])
}

/// Each part that says anything, with a stop after it.
fn sentences<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    let sentence =
        |part: &str| if part.ends_with(['.', '!', '?', '…']) { part.to_owned() } else { format!("{part}.") };
    parts.filter(|part| !part.is_empty()).map(sentence).collect::<Vec<_>>().join(" ")
}
