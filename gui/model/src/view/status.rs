//! What the window says about the state of the game, and the buttons that it offers.

use sower_record::EarlyEnd;
use sower_rules::{Move, Outcome, Side, Sowing};
use sower_text::{Translate, tr, trn};

use crate::model::commands::Command;
use crate::model::tools::analysis::Analysis;
use crate::model::tools::editor::Editor;
use crate::model::tools::review::RunningReview;
use crate::model::view::notation::MoveNames;
use crate::model::view::score::ShownScore;
use crate::model::view::words;
use crate::model::{Model, Phase};

#[derive(Debug, Default)]
pub(crate) struct Status {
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
    pub(super) fn new(headline: impl Into<String>, detail: impl Into<String>, offers: &[Command]) -> Self {
        Self { headline: headline.into(), detail: detail.into(), offers: offers.to_vec(), ..Self::default() }
    }
}

impl Model {
    pub(crate) fn status(&self) -> Status {
        if let Some(practice) = self.practice() {
            return self.practice_status(practice);
        }
        if let Some(status) = self.demonstration_status() {
            return status;
        }
        let mut status = match (self.editor(), self.open_review()) {
            (Some(editor), _) => editor_status(editor),
            (None, Some(review)) => Status { is_explaining: true, ..self.review_status(review) },
            (None, None) => {
                let mut status = self.play_status();
                // Until each side has had a turn, so that it is seen whoever starts.
                if self.state().history.game().turns().nth(1).is_none() {
                    status.detail = self.untold_rules().unwrap_or(status.detail);
                }
                let is_in_variation = self.state().history.is_in_variation();
                status.offers.push(if is_in_variation { Command::LeaveVariation } else { Command::GoToEnd });
                status.offers.extend([Command::AcceptDraw, Command::LookDeeper, Command::FirstLesson]);
                status.offers.extend(self.state().players.is_autoplay.then_some(Command::Autoplay));
                status
            }
        };
        status.offers.extend((!matches!(self.phase, Phase::Sowing { .. })).then_some(Command::PieSwap));
        let mut values = self.analysis().into_iter().flat_map(Analysis::values);
        status.swap_value = values.find(|value| value.played == Move::Swap).map(|value| value.score);
        status.offers.retain(|&command| self.allows(command));
        status.detail = self.out.remark.clone().unwrap_or(status.detail);
        status
    }

    /// All that a screen reader should hear of what just happened, in the order that it happened.
    pub(crate) fn announcement(&self, status: &Status) -> String {
        if let Some(story) = self.demonstration_story() {
            return story;
        }
        let fault = self.fault().map(|(_, message)| message);
        if let Some(practice) = self.practice() {
            let parts = self.practice_announcement(practice, status);
            return sentences(
                self.out.notice.as_deref().into_iter().chain(fault).chain(parts.iter().map(String::as_str)),
            );
        }
        let [headline, detail] = [&status.headline, &status.detail].map(|text| Some(text.as_str()));
        let (first, second) = if self.open_review().is_some() { (headline, detail) } else { (detail, headline) };
        let comment = Some(self.state().history.note().comment.as_str()).filter(|_| !self.is_commenting());
        let [south, north] = Side::BOTH.map(|side| self.position().store(side));
        let next = self.is_guiding().then(|| self.guide_rows()).into_iter().flatten().find(|row| row.to_go == 1);
        let next = next.map(|row| tr!("Next, {next}", next = self.names().name(row.played)));
        let is_deciding = self.awaits_human() && matches!(self.phase, Phase::Idle) && south + north > 0;
        let score = is_deciding.then(|| self.score());
        let parts = [
            self.out.notice.as_deref(),
            fault,
            first,
            second,
            Some(&status.advice),
            next.as_deref(),
            comment,
            score.as_deref(),
        ]
        .into_iter()
        .flatten();
        sentences(parts)
    }

    pub(super) fn names(&self) -> MoveNames {
        MoveNames::at(self.position())
    }

    /// What a sentence calls `side`. The player, who is “you”, has sentences of their own.
    fn who(&self, side: Side) -> Option<String> {
        match self.state().players.is_one_player() {
            _ if self.state().is_you(side) || self.practice().is_some() => None,
            // Translators: It is the subject of a sentence.
            _ if self.state().is_phone => Some(tr!("Your opponent")),
            true => Some(self.engine_name(&self.state().players.seat(side).engine)),
            false => Some(side.translated()),
        }
    }

    fn story(&self) -> String {
        let history = &self.state().history;
        if history.shown().moves().last() == Some(&Move::Swap) {
            return if let Some(who) = self.who(self.position().side().opponent()) {
                tr!("{who} swapped, so the rows and stores changed owners.", who)
            } else {
                tr!("You swapped, so the rows and stores changed owners.")
            };
        }
        let turn = history.last_turn();
        let story = turn.first().and_then(|first| words::story(self.who(first.mover()).as_deref(), &turn));
        let welcome = || match self.state().players.is_two_player {
            _ if !self.awaits_human() || self.state().is_phone => String::new(),
            true => tr!("Two players. Pick a pit, or press T to play the computer."),
            false => tr!("Pick a pit, or press its number. Press H for the rules."),
        };
        let ending = words::early_end(history.record()).filter(|_| history.is_at_end_of_game());
        let ending =
            ending.or(self.games.draw_offer.map(|side| tr!("{side} offers a draw. A move declines it.", side)));
        ending.or(story).unwrap_or_else(welcome)
    }

    fn play_status(&self) -> Status {
        let (side, story) = (self.position().side(), self.story());
        let who = self.who(side).unwrap_or_else(|| side.translated());
        match &self.phase {
            Phase::Sowing { sowing, .. } => Status::new(self.sowing_headline(sowing), "", &[]),
            Phase::Marking { chosen, .. } => {
                Status::new(tr!("{who} picks {chosen}", who, chosen = self.names().name(*chosen)), story, &[])
            }
            Phase::Thinking { is_slow: true, .. } => {
                Status { is_busy: true, ..Status::new(tr!("{who} is thinking…", who), story, &[Command::MoveNow]) }
            }
            _ if self.position().is_over() && self.state().history.is_in_variation() => {
                Status::new(self.result(), story, &[])
            }
            _ if self.early_end().is_some() => {
                self.final_status(&format!("{}.", self.score()), &[Command::Rematch, Command::Review, Command::PlayOn])
            }
            _ if self.position().is_over() => {
                self.final_status(&story, &[Command::Easier, Command::Rematch, Command::Harder, Command::Review])
            }
            _ if self.games.is_human(side) => {
                let offer = tr!("Sow a pit, or swap to take the other row and its store.");
                let story = if self.allows(Command::PieSwap) { format!("{story} {offer}") } else { story };
                let headline = self.whose_turn(side);
                self.hint_status(&headline).unwrap_or_else(|| Status::new(headline, story, &[]))
            }
            _ => Status::new(self.whose_turn(side), story, &[Command::PlayOn]),
        }
    }

    /// The end of a game, with the level to play next.
    fn final_status(&self, story: &str, offers: &[Command]) -> Status {
        let (advice, suggested) = self.next_level_advice().unwrap_or((String::new(), Command::Rematch));
        let is_won = matches!(self.final_outcome(), Some(Outcome::Win(side)) if self.state().is_you(side));
        let mut status =
            Status { suggested: Some(suggested), advice, is_won, ..Status::new(self.result(), story, offers) };
        status.offers.extend((!offers.contains(&suggested)).then_some(suggested));
        status
    }

    fn whose_turn(&self, side: Side) -> String {
        match self.who(side) {
            None => tr!("Your turn"),
            Some(_) if self.state().is_phone => tr!("Your opponent’s turn"),
            Some(who) => tr!("{who}’s turn", who),
        }
    }

    pub(crate) fn sowing_headline(&self, sowing: &Sowing) -> String {
        let pit = MoveNames::at(&sowing.before).short(sowing.pit.into());
        match (self.who(sowing.mover()), sowing.captured()) {
            (None, _) if sowing.is_free_turn() => tr!("You earn a free turn"),
            (Some(who), _) if sowing.is_free_turn() => tr!("{who} earns a free turn", who),
            (_, 0) if sowing.after.is_over() => tr!("The final sweep"),
            (None, 0) => tr!("You sow pit {pit}", pit),
            (Some(who), 0) => tr!("{who} sows pit {pit}", who, pit),
            (None, stones) => trn!("You capture {n} stone", "You capture {n} stones", stones),
            (Some(who), stones) => trn!("{who} captures {n} stone", "{who} captures {n} stones", stones, who),
        }
    }

    fn score(&self) -> String {
        let [south, north] = Side::BOTH.map(|side| self.position().store(side));
        tr!("South has {south}, North {north}", south, north)
    }

    fn result(&self) -> String {
        if let Some(end) = self.early_end() {
            return match end {
                EarlyEnd::Resigned(side) if self.who(side).is_none() => tr!("You resigned"),
                EarlyEnd::OutOfTime(side) if self.who(side).is_none() => tr!("You lost on time"),
                _ => words::ending(end),
            };
        }
        let end = self.position();
        let Some(Outcome::Win(side)) = end.outcome() else {
            return tr!("A draw, {stones} each", stones = end.store(Side::South));
        };
        let (more, fewer) = (end.store(side), end.store(side.opponent()));
        if let Some(who) = self.who(side) {
            tr!("{who} wins, {more} to {fewer}", who, more, fewer)
        } else {
            tr!("You win, {more} to {fewer}", more, fewer)
        }
    }

    fn review_status(&self, review: &RunningReview) -> Status {
        self.verdict_status(review).unwrap_or_else(|| {
            let is_over = self.position().is_over() || self.early_end().is_some();
            let headline = if is_over { self.result() } else { tr!("The latest position") };
            let detail = match self.awaits_human() {
                _ if review.verdicts().is_empty() => tr!("There are no moves to review yet."),
                true => tr!("Choose a move in the list to see what it cost, or pick a pit to play on."),
                false => tr!("Choose a move in the list to see what it cost."),
            };
            Status::new(headline, detail, &[Command::NextMistake])
        })
    }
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
