//! The rows of the side panel's lists. Each prints as a screen reader should say it.

use std::fmt;
use std::ops::Range;

use sower_coach::Verdict;
use sower_record::{MoveReview, ReadError, Record, ReviewStage};
use sower_rules::{Position, Side};
use sower_text::{OneLine, Translate, commas, isolated, tr, trn};

use super::presentation::player;
use crate::board::piles::Piles;
use crate::board::scene::Scene;
use crate::game::GameState;
use crate::tools::review::RunningReview;
use crate::words::notation::MoveNames;
use crate::{Model, words};

/// A record may hold 20,000 moves, so a list shows only about this many rows on each side of the current one.
const REACH: usize = 100;
/// The rows that are shown move on by this many at a time, which are few enough to be made within a frame or two.
const STRIDE: usize = 20;
const MAX_TAG_CHARS: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplacedRow {
    pub index: usize,
    pub title: String,
    pub detail: String,
    /// The game and its date.
    pub kind: String,
    pub position: Position,
}

impl ReplacedRow {
    pub fn scene(&self) -> Scene {
        let piles = Piles::new(self.position.width(), |hole| self.position.stones_in(hole));
        Scene { variant: self.position.rules().variant, ..Scene::of(piles) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewRow {
    pub reviewed: MoveReview,
    pub names: MoveNames,
    /// A cost that the player was not expected to see is shown quietly.
    pub is_cost_in_sight: bool,
}

/// One of the several games in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRow {
    pub index: usize,
    pub title: String,
    pub detail: String,
}

impl GameRow {
    pub fn new(index: usize, game: Result<Record, ReadError>) -> Self {
        let short = |text: &str| format!("{:.MAX_TAG_CHARS$}", OneLine(text));
        let (title, detail) = match game {
            Ok(record) => {
                let [south, north] =
                    Side::BOTH.map(|side| record.player(side).map_or_else(|| side.translated(), short));
                let result = Some(short(&record.result())).filter(|result| result != "*");
                let tags = ["Date", "Event"].into_iter().filter_map(|name| record.tag(name).map(short));
                let game = words::game_name(record.game().start().rules());
                let facts = result.into_iter().chain(tags).chain([game, words::turns(record.game().turns().count())]);
                (format!("{south} – {north}"), facts.collect::<Vec<_>>().join(" · "))
            }
            Err(error) => (tr!("Cannot be read"), words::capitalised(&OneLine(&error.to_string()).to_string())),
        };
        Self { index, title: format!("{} {title}", isolated(format!("{}.", index + 1))), detail }
    }

    /// Whether it has every word of `search`, in any case.
    pub fn matches(&self, search: &str) -> bool {
        let text = format!("{} {}", self.title, self.detail).to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

pub(super) fn around(current: usize) -> Range<usize> {
    let first = current.saturating_sub(REACH) / STRIDE * STRIDE;
    first..first + 2 * REACH + STRIDE
}

/// The latest first.
pub fn replaced_rows(model: &Model) -> Vec<ReplacedRow> {
    let row = |(index, kept): (usize, &GameState)| {
        let game = kept.record().game();
        let title = if kept.id == model.state().id {
            let shared =
                game.moves().iter().zip(model.state().cursor().line().moves()).take_while(|(a, b)| a == b).count();
            let turns = game.turns().take_while(|turn| turn.plies.end <= shared).count();
            let index = kept.record().first_turn() + turns;
            tr!("Other line from move {number}", number = index / 2 + 1)
        } else {
            Side::BOTH.map(|side| player(model, kept, side).unwrap_or_else(|| side.translated())).join(" – ")
        };
        let [south, north] = Side::BOTH.map(|side| game.position().store(side));
        let (turns, score) = (words::turns(game.turns().count()), format!("{south}–{north}"));
        let detail = if kept.live().is_unfinished() {
            tr!("{turns}, stood at {score}", turns, score)
        } else {
            tr!("{turns}, ended {score}", turns, score)
        };
        let date = kept.record().tag("Date").or(kept.date.as_deref());
        let date = date.map(|date| format!(" · {:.MAX_TAG_CHARS$}", OneLine(date))).unwrap_or_default();
        ReplacedRow {
            kind: format!("{} {}{date}", words::game_name(kept.setup.rules), isolated(kept.setup.size.to_string())),
            position: *game.position(),
            index,
            title,
            detail,
        }
    };
    model.games().replaced().iter().enumerate().rev().map(row).collect()
}

pub fn review_rows(model: &Model) -> Vec<ReviewRow> {
    let Some(review) = model.tools().open_review() else { return Vec::new() };
    let shown = around(model.state().cursor().ply());
    // During a retry the list hides the better move, which is the answer.
    let is_secret = model.tools().is_retrying();
    let row = |verdict @ Verdict { reviewed, .. }: &Verdict| ReviewRow {
        reviewed: MoveReview { better: reviewed.better.filter(|_| !is_secret), ..*reviewed },
        names: MoveNames::new(model.position().rules(), reviewed.side),
        is_cost_in_sight: verdict.is_cost_in_sight(),
    };
    review.verdicts().iter().filter(|made| shown.contains(&made.reviewed.ply)).map(row).collect()
}

pub fn review_progress(review: &RunningReview) -> String {
    let progress = review.findings().progress();
    let proven =
        trn!("{proven} of {n} move proven", "{proven} of {n} moves proven", progress.moves, proven = progress.proven);
    match progress.stage {
        _ if progress.moves == 0 => tr!("No moves to review"),
        ReviewStage::Done if progress.proven == progress.moves => tr!("Every cost is proven"),
        ReviewStage::Done if progress.proven == 0 => tr!("Every cost is an estimate"),
        ReviewStage::Done => tr!("{proven}; ≈ marks an estimate", proven),
        _ if review.is_stopped() => tr!("Stopped: {proven}", proven),
        ReviewStage::Estimating => tr!("Estimating: {proven}", proven),
        ReviewStage::Deepening => tr!("Looking deeper: {proven}", proven),
        ReviewStage::Proving => tr!("Proving: {proven}", proven),
    }
}

impl fmt::Display for ReplacedRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { title, kind, detail, .. } = self;
        f.write_str(&tr!("Bring back: {title}, {kind}, {detail}", title, kind, detail))
    }
}

impl fmt::Display for ReviewRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MoveReview { number, side, played, cost, .. } = self.reviewed;
        let cost = cost.map_or_else(|| tr!("cost unknown"), |cost| tr!("cost {cost}", cost = words::cost(cost)));
        let played = words::side_and_moves(side, &self.names.name(played));
        f.write_str(&commas(&[tr!("Move {number}", number), played, cost]))?;
        let more = words::consequences(&self.reviewed, self.names).join(" ");
        if more.is_empty() { Ok(()) } else { write!(f, ". {more}") }
    }
}
