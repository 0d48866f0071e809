//! What the window says and shows for a hint, a review, a retry and Show Me.

use std::fmt;

use sower_coach::{Accuracy, Sight, Verdict, describe_sure_win, is_mistake};
use sower_protocol::Notation;
use sower_record::Cost;
use sower_rules::{Move, Side};
use sower_text::{Translate, tr, trn};

use super::status::names;
use crate::board::scene::{Chain, MoveValue, Scene};
use crate::commands::Command;
use crate::tools::analysis::Analysis;
use crate::tools::review::RunningReview;
use crate::tools::{Mode, coached_sides};
use crate::view::named;
use crate::view::status::Status;
use crate::words::notation::MoveNames;
use crate::words::score::ShownScore;
use crate::{Model, words};

/// A longer hint is written as a bare list, so that it fits.
const MOST_SPELLED_OUT: usize = 6;

/// A row of the summary that a review leads with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SummaryRow {
    /// `total` says what the side's mistakes add up to. It is empty for a beginner.
    Accuracy {
        percent: u8,
        title: String,
        total: String,
    },
    Heading(String),
    Praise {
        ply: usize,
        text: String,
    },
    Moment {
        ply: usize,
        title: String,
        reason: String,
    },
}

impl SummaryRow {
    pub fn ply(&self) -> Option<usize> {
        match *self {
            Self::Praise { ply, .. } | Self::Moment { ply, .. } => Some(ply),
            Self::Accuracy { .. } | Self::Heading(_) => None,
        }
    }
}

/// As a screen reader should say it.
impl fmt::Display for SummaryRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (title, more) = match self {
            Self::Accuracy { title, total: more, .. } | Self::Moment { title, reason: more, .. } => {
                (title, more.as_str())
            }
            Self::Heading(text) | Self::Praise { text, .. } => (text, ""),
        };
        if more.is_empty() { f.write_str(title) } else { write!(f, "{title}. {more}") }
    }
}

/// The hint and its reason, if one was asked for.
pub(crate) fn hint_status(model: &Model, headline: &str) -> Option<Status> {
    let is_theirs = model.state().is_phone && model.position().side() == Side::North;
    let turn = match model.tools().hint()?.best_turn() {
        // A reason would read as advice to the player.
        Some(chain) if is_theirs => {
            let text = tr!("Your opponent’s best turn is {pits}.", pits = names(model).joined(&chain.moves, "-"));
            return Some(Status { is_explaining: true, ..Status::new(headline, text, &[]) });
        }
        Some(chain) if chain.moves == [Move::Swap] => tr!("Hint: swap."),
        Some(chain) if chain.moves.len() > MOST_SPELLED_OUT => {
            tr!("Hint: sow pits {pits}.", pits = names(model).joined(&chain.moves, "-"))
        }
        // Translators: {pits} is as in “3, then 6, then 1”.
        Some(chain) => tr!("Hint: sow pit {pits}.", pits = names(model).joined(&chain.moves, &tr!(", then "))),
        None => tr!("Looking for the best turn…"),
    };
    Some(Status { is_explaining: true, ..Status::new(headline, with_reason(model, &turn), &[Command::ShowMe]) })
}

fn with_reason(model: &Model, text: &str) -> String {
    format!("{text} {}", model.tools().explanation(model.state()).unwrap_or_default()).trim_end().to_owned()
}

/// `None` at the end of the game, where there is no move to judge.
pub(crate) fn verdict_status(model: &Model, review: &RunningReview) -> Option<Status> {
    let (verdict, findings) = (model.tools().verdict(model.state())?, review.findings());
    let played = verdict.title(findings, Notation::Auto);
    Some(match *model.tools().mode() {
        Mode::Retrying { attempt: Some(tried), .. } => attempt_status(model, tried),
        Mode::Retrying { .. } => {
            let task = tr!("Find {side}’s best move", side = verdict.reviewed.side);
            Status::new(task, format!("{played}."), &[Command::EndRetry])
        }
        _ => {
            let offers = [Command::ShowMe, Command::Retry, Command::NextMistake];
            let sure_win = findings.bounds(verdict.reviewed.ply + 1).and_then(describe_sure_win);
            let text = verdict.text(findings, Notation::Auto);
            Status::new(played, sure_win.iter().fold(text, |text, win| format!("{text} {win}.")), &offers)
        }
    })
}

fn attempt_status(model: &Model, tried: Move) -> Status {
    let (tried, verdict) = (names(model).name(tried), model.tools().analyst().verdict_on_attempt());
    let Some((verdict, cost)) = verdict.and_then(|(verdict, _)| Some((verdict, verdict.reviewed.cost?))) else {
        let status = Status::new(tr!("Checking {tried}…", tried), "", &[Command::Retry, Command::PlayOn]);
        return Status { is_busy: model.fault().is_none(), ..status };
    };
    let (name, is_wrong) = (words::capitalised(&tried), is_mistake(&verdict.reviewed));
    let (headline, detail) = match cost {
        Cost::Proven(0) => (tr!("{name} is best", name), tr!("Well found. That is proven.")),
        Cost::Estimated(0) => (tr!("{name} looks best", name), tr!("Well found. That is an estimate.")),
        _ if !is_wrong => (tr!("{name} looks as good as any", name), tr!("That is an estimate.")),
        _ if !verdict.is_cost_in_sight() => (tr!("{name} is not the best", name), tr!("There is a better move.")),
        _ => (tr!("{name} costs {cost}", name, cost = words::cost(cost)), tr!("There is a better move.")),
    };
    let onward = if is_wrong { Command::Retry } else { Command::NextMistake };
    Status::new(headline, with_reason(model, &detail), &[Command::ShowMe, onward, Command::PlayOn])
}

pub(crate) fn demonstration_status(model: &Model) -> Option<Status> {
    let running = model.demonstration()?;
    let ((first, caption), (game, plies)) = (running.subject()?, running.game());
    let start = &game.positions()[plies];
    let headline = tr!("If {side} plays {played}", side = start.side(), played = MoveNames::at(start).name(first));
    Some(Status { is_explaining: true, ..Status::new(headline, caption, &[Command::EndShowMe]) })
}

/// For a screen reader, which has heard the sentences and now needs the moves.
pub(crate) fn demonstration_story(model: &Model) -> Option<String> {
    let (game, plies) = model.demonstration()?.game();
    let sowing = game.moves().len().checked_sub(1).filter(|&last| last >= plies).and_then(|last| game.sowing_at(last));
    let story = sowing.and_then(|sowing| words::story(Some(&sowing.mover().translated()), &[sowing]));
    story.or_else(|| Some(demonstration_status(model)?.headline))
}

/// The move that was played and the better one, each with its value.
pub(crate) fn show_verdict(model: &Model, review: &RunningReview, scene: &mut Scene) {
    let Some(Verdict { reviewed, .. }) = model.tools().verdict(model.state()) else { return };
    let (side, ply, findings) = (reviewed.side, reviewed.ply, review.findings());
    let value = |played: Move, plies, is_best| {
        // What perfect play would make of a game is no guide to one against a low level.
        let margin = findings.margin(plies).filter(|_| review.sights()[side.index()] == Sight::Whole)?;
        Some(MoveValue { played, score: ShownScore(margin).for_south(side), is_best })
    };
    (scene.last_turn, scene.played) = (None, Some(reviewed.played));
    scene.values.extend(value(reviewed.played, ply + 1, reviewed.cost.is_some_and(Cost::is_zero)));
    if let Some(better) = reviewed.better {
        scene.values.extend(value(better, ply, true));
        let mut position = *model.position();
        let own_turn =
            findings.best_line(ply).iter().copied().take_while(|&next| {
                position.side() == side && position.play(next).map(|after| position = after).is_ok()
            });
        scene.best_turn = Some(Chain { side, moves: own_turn.collect() });
    }
}

pub fn summary_rows(model: &Model) -> Vec<SummaryRow> {
    let Some(review) = model.tools().open_review() else { return Vec::new() };
    named(model, || coached_sides(model.state()).into_iter().flat_map(|side| summary_of(model, review, side)).collect())
}

fn summary_of(model: &Model, review: &RunningReview, side: Side) -> Vec<SummaryRow> {
    let (summary, findings) = (review.summary(side), review.findings());
    let Some(Accuracy { percent, is_proven }) = summary.accuracy else { return Vec::new() };
    let title = match (model.state().is_you(side) && model.state().record().name(side).is_none(), is_proven) {
        (true, true) => tr!("Your accuracy: {percent}%", percent),
        (true, false) => tr!("Your accuracy: about {percent}%", percent),
        (false, true) => tr!("{side}’s accuracy: {percent}%", side, percent),
        (false, false) => tr!("{side}’s accuracy: about {percent}%", side, percent),
    };
    let total = if review.sights()[side.index()] == Sight::Whole { total(review, side) } else { String::new() };
    let mut rows = vec![SummaryRow::Accuracy { percent, title, total }];
    rows.extend((!summary.praise.is_empty()).then(|| SummaryRow::Heading(tr!("What Went Well"))));
    rows.extend(summary.praise.iter().map(|praise| SummaryRow::Praise { ply: praise.ply, text: praise.text.clone() }));
    rows.extend((!summary.moments.is_empty()).then(|| SummaryRow::Heading(tr!("Moments That Mattered"))));
    rows.extend(summary.moments.iter().map(|moment| {
        let explanation = Some(moment.explanation(findings)).filter(sower_coach::Explanation::is_concrete);
        let reason = explanation.map_or_else(|| moment.judgement(findings, Notation::Auto), |why| why.to_string());
        // During a retry the summary hides the reason, which would give the answer away.
        let reason = if model.tools().is_retrying() { String::new() } else { reason };
        SummaryRow::Moment { ply: moment.reviewed.ply, title: moment.title(findings, Notation::Auto), reason }
    }));
    rows
}

/// What `side`'s mistakes add up to.
fn total(review: &RunningReview, side: Side) -> String {
    let own = || review.verdicts().iter().map(|verdict| &verdict.reviewed).filter(move |made| made.side == side);
    let costs: Vec<_> = own().filter(|made| is_mistake(made)).filter_map(|made| made.cost).collect();
    let is_proven = own().all(|made| made.cost.is_some_and(Cost::is_proven));
    let stones = words::stones(costs.iter().map(|cost| cost.stones()).sum::<f64>().round() as usize);
    match (costs.len(), is_proven) {
        (0, true) => tr!("No mistakes"),
        (0, false) => tr!("No mistakes found"),
        (mistakes, true) => trn!("{n} mistake, {stones}", "{n} mistakes, {stones}", mistakes, stones),
        (mistakes, false) => trn!("{n} mistake, about {stones}", "{n} mistakes, about {stones}", mistakes, stones),
    }
}

pub fn forecast(model: &Model) -> Option<String> {
    named(model, || model.tools().analysis().map(unnamed_forecast))
}

fn unnamed_forecast(analysis: &Analysis) -> String {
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
