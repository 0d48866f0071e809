//! What the window says about the state of the game, and the buttons that it offers.

use sower_record::Cost;
use sower_rules::{Move, Outcome, Side, Sowing};

use crate::model::commands::Command;
use crate::model::tools::analysis::Analysis;
use crate::model::tools::editor::Editor;
use crate::model::tools::review::{LEAST_MISTAKE, RunningReview, is_mistake};
use crate::model::view::notation::MoveNames;
use crate::model::view::score::ShownScore;
use crate::model::view::words;
use crate::model::{Mode, Model, Phase};

const WELCOME: &str = "Pick a pit, or press its number. Press H for the rules.";
const WELCOME_TO_TWO: &str = "Two players. Pick a pit, or press T to play the computer.";
const PIE_OFFER: &str = "Sow a pit, or swap to take the other row and its store.";
/// A longer hint is written as a bare list, so that it fits.
const MOST_SPELLED_OUT: usize = 6;

#[derive(Debug, Default)]
pub(crate) struct Status {
    pub headline: String,
    pub detail: String,
    pub is_busy: bool,
    pub offers: Vec<Command>,
    /// The swap has no pit to bear its value, so its button does.
    pub swap_value: Option<ShownScore>,
}

impl Status {
    fn new(headline: impl Into<String>, detail: impl Into<String>, offers: &[Command]) -> Self {
        Self { headline: headline.into(), detail: detail.into(), offers: offers.to_vec(), ..Self::default() }
    }
}

impl Model {
    pub(crate) fn status(&self) -> Status {
        let mut status = match (self.editor(), self.open_review()) {
            (Some(editor), _) => editor_status(editor),
            (None, Some(review)) => self.review_status(review),
            (None, None) => {
                let mut status = self.play_status();
                // Until each side has had a turn, so that it is seen whoever starts.
                if self.state().history.game().turns().nth(1).is_none() {
                    status.detail = self.untold_rules().unwrap_or(status.detail);
                }
                status.offers.extend([Command::GoToEnd, Command::LookDeeper]);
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
        let fault = self.fault().map(|(_, message)| message);
        let [headline, detail] = [&status.headline, &status.detail].map(|text| Some(text.as_str()));
        let (first, second) = if self.open_review().is_some() { (headline, detail) } else { (detail, headline) };
        let comment = self.state().history.record().comment(self.state().history.cursor());
        let [south, north] = Side::BOTH.map(|side| self.position().store(side));
        let next = self.is_guiding().then(|| self.guide_rows()).into_iter().flatten().find(|row| row.to_go == 1);
        let next = next.map(|row| format!("Next, {}", self.names().name(row.played)));
        let is_deciding = self.awaits_human() && matches!(self.phase, Phase::Idle) && south + north > 0;
        let score = is_deciding.then(|| format!("South has {south}, North {north}"));
        let parts = [self.out.notice.as_deref(), fault, first, second, next.as_deref(), comment, score.as_deref()]
            .into_iter()
            .flatten()
            .filter(|part| !part.is_empty());
        let sentence =
            |part: &str| if part.ends_with(['.', '!', '…']) { part.to_owned() } else { format!("{part}.") };
        parts.map(sentence).collect::<Vec<_>>().join(" ")
    }

    fn names(&self) -> MoveNames {
        MoveNames::at(self.position())
    }

    /// What a sentence calls `side`.
    fn who(&self, side: Side) -> String {
        match self.state().players.is_one_player() {
            _ if self.state().is_you(side) => "You".to_owned(),
            _ if self.state().is_phone => "Your opponent".to_owned(),
            true => self.engine_name(&self.state().players.seat(side).engine),
            false => side.to_string(),
        }
    }

    fn story(&self) -> String {
        let history = &self.state().history;
        if history.shown().moves().last() == Some(&Move::Swap) {
            return format!(
                "{} swapped, so the rows and stores changed owners.",
                self.who(self.position().side().opponent())
            );
        }
        let turn = history.last_turn();
        let story = turn.first().and_then(|first| words::story(&self.who(first.mover()), &turn));
        let welcome = match self.state().players.is_two_player {
            _ if !self.awaits_human() || self.state().is_phone => "",
            true => WELCOME_TO_TWO,
            false => WELCOME,
        };
        let ending = words::early_end(self.state().history.record()).filter(|_| self.position().is_over());
        ending.or(story).unwrap_or_else(|| welcome.to_owned())
    }

    fn play_status(&self) -> Status {
        let (side, story) = (self.position().side(), self.story());
        let who = self.who(side);
        match &self.phase {
            Phase::Sowing { sowing, .. } => Status::new(self.sowing_headline(sowing), "", &[]),
            Phase::Marking { chosen, .. } => {
                Status::new(format!("{who} picks {}", self.names().name(*chosen)), story, &[])
            }
            Phase::Thinking { is_slow: true, .. } => {
                Status { is_busy: true, ..Status::new(format!("{who} is thinking…"), story, &[Command::MoveNow]) }
            }
            _ if self.position().is_over() => Status::new(
                self.result(),
                story,
                &[Command::Easier, Command::Rematch, Command::Harder, Command::Review],
            ),
            _ if self.games.is_human(side) => {
                let headline =
                    if self.state().is_you(side) { "Your turn".to_owned() } else { format!("{who}’s turn") };
                let story = if self.allows(Command::PieSwap) { format!("{story} {PIE_OFFER}") } else { story };
                Status::new(headline, self.advice().unwrap_or(story), &[])
            }
            _ => Status::new(format!("{who}’s turn"), story, &[Command::PlayOn]),
        }
    }

    fn sowing_headline(&self, sowing: &Sowing) -> String {
        let mover = sowing.mover();
        let (who, s) = (self.who(mover), if self.state().is_you(mover) { "" } else { "s" });
        match sowing.captured() {
            _ if sowing.is_free_turn() => format!("{who} earn{s} a free turn"),
            0 if sowing.after.is_over() => "The final sweep".to_owned(),
            0 => format!("{who} sow{s} {}", MoveNames::at(&sowing.before).name(sowing.pit.into())),
            stones => format!("{who} capture{s} {}", words::count(stones.into(), "stone")),
        }
    }

    fn result(&self) -> String {
        let end = self.position();
        match end.outcome() {
            Some(Outcome::Win(side)) => {
                let verb = if self.state().is_you(side) { "win" } else { "wins" };
                format!("{} {verb}, {} to {}", self.who(side), end.store(side), end.store(side.opponent()))
            }
            _ => format!("A draw, {} each", end.store(Side::South)),
        }
    }

    fn advice(&self) -> Option<String> {
        let analysis = self.hint()?;
        Some(match analysis.best_turn() {
            Some(chain) if chain.moves == [Move::Swap] => "Hint: swap.".to_owned(),
            Some(chain) if chain.moves.len() > MOST_SPELLED_OUT => {
                format!("Hint: sow pits {}.", self.names().joined(&chain.moves, "-"))
            }
            Some(chain) => format!("Hint: sow pit {}.", self.names().joined(&chain.moves, ", then ")),
            None => "Looking for the best turn…".to_owned(),
        })
    }

    fn review_status(&self, review: &RunningReview) -> Status {
        let Some(reviewed) = review.moves().get(self.state().history.cursor()) else {
            let headline = if self.position().is_over() { self.result() } else { "The latest position".to_owned() };
            let detail = match self.awaits_human() {
                _ if review.moves().is_empty() => "There are no moves to review yet.",
                true => "Choose a move in the list to see what it cost, or pick a pit to play on.",
                false => "Choose a move in the list to see what it cost.",
            };
            return Status::new(headline, detail, &[Command::NextMistake]);
        };
        let played =
            format!("Move {}: {} played {}", reviewed.number, reviewed.side, self.names().name(reviewed.played));
        if let Some(attempt) = self.mode.attempt() {
            return self.attempt_status(attempt);
        } else if matches!(self.mode, Mode::Retrying { .. }) {
            return Status::new(
                format!("Find {}’s best move", reviewed.side),
                format!("{played}."),
                &[Command::EndRetry],
            );
        }
        let detail = match reviewed.cost {
            None => "Its cost is not known yet.".to_owned(),
            Some(Cost::Proven(0)) => "No move was better.".to_owned(),
            Some(Cost::Estimated(0)) => "No better move has been found.".to_owned(),
            Some(cost) if !is_mistake(reviewed) => {
                format!("It may have cost {}, which is too little to call a mistake.", words::cost(cost))
            }
            Some(cost) => {
                let change = reviewed
                    .result_change
                    .map(|change| format!(" and {}", words::result_change(change, reviewed.side)));
                let better = reviewed
                    .better
                    .map(|better| format!(" {} was better.", words::capitalised(&self.names().name(better))));
                format!("It cost {}{}.{}", words::cost(cost), change.unwrap_or_default(), better.unwrap_or_default())
            }
        };
        Status::new(played, detail, &[Command::Retry, Command::NextMistake])
    }

    fn attempt_status(&self, tried: Move) -> Status {
        let name = words::capitalised(&self.names().name(tried));
        let cost = self.analyst.cost_of_attempt();
        let (headline, detail) = match cost {
            None => (format!("Checking {}…", self.names().name(tried)), ""),
            Some(Cost::Proven(0)) => (format!("{name} is best"), "Well found. That is proven."),
            Some(Cost::Estimated(0)) => (format!("{name} looks best"), "Well found. That is an estimate."),
            Some(cost) if cost.stones() < LEAST_MISTAKE => {
                (format!("{name} looks as good as any"), "That is an estimate.")
            }
            Some(cost) => (format!("{name} costs {}", words::cost(cost)), "There is a better move."),
        };
        let onward =
            if cost.is_some_and(|cost| cost.stones() < LEAST_MISTAKE) { Command::NextMistake } else { Command::Retry };
        Status {
            is_busy: cost.is_none() && self.fault().is_none(),
            ..Status::new(headline, detail, &[onward, Command::PlayOn])
        }
    }
}

fn editor_status(editor: &Editor) -> Status {
    let detail = editor.position().map_or_else(|flaw| format!("{}. {flaw}.", editor.tally()), |_| editor.tally());
    Status::new("Type the count of each pit", detail, &[])
}
