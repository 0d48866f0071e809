//! One move of a review, judged for the level that the game was played at.

use std::time::Duration;

use sower_protocol::{Level, Notation};
use sower_record::{Cost, MoveReview, Player, Record, ResultChange, Review};
use sower_rules::{Bounds, Move, Outcome, Position, Side};
use sower_text::{decimal, tr, trn};

use crate::turn::replay;
use crate::words::TurnNames;
use crate::{Explanation, explain_best, explain_mistake};

/// An estimate of less than this many stones is within the search's own noise, and names no better move.
pub const LEAST_MISTAKE: f64 = 1.0;
/// A mistake is in sight if it changes the lead by this many stones within the turns that the player is asked to see.
const PLAIN_SWING: i32 = 3;
/// A move that gives away this share of all the stones is a plain mistake at any level, however late the loss shows.
const GRAVE_SHARE: f64 = 1.0 / 4.0;
/// This smaller share is enough for a move that is proven to turn a win into a loss.
const FATAL_SHARE: f64 = 1.0 / 6.0;
/// No explanation looks more moves ahead than this.
const MAX_LINE: usize = 200;

/// How far ahead a player is expected to look, going by the opponent that they chose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sight {
    /// The player sees this many turns, counting from their own.
    Turns(usize),
    #[default]
    Whole,
}

impl Sight {
    /// `opponent` is `None` for a person.
    pub const fn against(opponent: Option<Level>) -> Self {
        match opponent {
            Some(Level::Beginner | Level::Iq(..=3)) => Self::Turns(2),
            Some(Level::Iq(4..=6)) => Self::Turns(4),
            Some(Level::Iq(_) | Level::Maximum(_)) | None => Self::Whole,
        }
    }

    /// The sight of `side`, going by the opponent that `record` names.
    pub fn in_record(record: &Record, side: Side) -> Self {
        Self::against(match record.player(side.opponent()).map(|name| Player::parse(name, Duration::ZERO)) {
            Some(Player::Engine(_, level)) => Some(level),
            _ => None,
        })
    }
}

pub fn is_mistake(reviewed: &MoveReview) -> bool {
    reviewed.cost.is_some_and(|cost| cost.stones() >= LEAST_MISTAKE)
}

/// What a player is told of one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// It names a better move only for a mistake, and a change of result only if that is in the player's sight.
    pub reviewed: MoveReview,
    /// A small mistake that shows only beyond the player's sight. It is mentioned, and not counted against them.
    pub is_fine_point: bool,
    /// The stones that it gave away within the player's sight.
    pub weight: f64,
}

impl Verdict {
    pub fn of(review: &Review, mut reviewed: MoveReview, sight: Sight) -> Self {
        let Some(cost) = reviewed.cost.filter(|_| is_mistake(&reviewed)) else {
            (reviewed.better, reviewed.result_change) = (None, None);
            return Self { reviewed, is_fine_point: false, weight: 0.0 };
        };
        let position = &review.game().positions()[reviewed.ply];
        let is_fatal =
            |change: ResultChange| change.is_proven && ![change.before, change.after].contains(&Outcome::Draw);
        let part = if reviewed.result_change.is_some_and(is_fatal) { FATAL_SHARE } else { GRAVE_SHARE };
        let is_grave = cost.stones() >= part * f64::from(position.total_stones());
        let (Sight::Turns(turns), false) = (sight, is_grave) else {
            return Self { reviewed, is_fine_point: false, weight: cost.stones() };
        };
        let [better, played] = lines(review, reviewed.ply).map(|line| lead_after(position, &line, turns));
        let (swing, spare) = (better - played, review.margin(reviewed.ply).map_or(0.0, |value| value.stones().abs()));
        let is_fine_point = swing < PLAIN_SWING;
        let is_seen = |_: &ResultChange| !is_fine_point && f64::from(swing) >= spare;
        reviewed.result_change = reviewed.result_change.filter(is_seen);
        Self { reviewed, is_fine_point, weight: cost.stones().min(swing.max(0).into()) }
    }

    /// Whether it is a mistake that the player could have seen.
    pub fn is_plain_mistake(&self) -> bool {
        is_mistake(&self.reviewed) && !self.is_fine_point
    }

    /// Whether the player can be shown at least half of its cost. If not, the figure would only dishearten.
    pub fn is_cost_in_sight(&self) -> bool {
        self.is_plain_mistake() && self.reviewed.cost.is_some_and(|cost| cost.stones() <= 2.0 * self.weight)
    }

    /// Why a mistake was one, or what a best move achieved. `review` is the one that it came from.
    pub fn explanation(&self, review: &Review) -> Explanation {
        let position = &review.game().positions()[self.reviewed.ply];
        let [better, played] = lines(review, self.reviewed.ply);
        match self.reviewed.cost {
            Some(_) if is_mistake(&self.reviewed) => explain_mistake(position, &better, &played),
            Some(_) => explain_best(position, &played),
            None => Explanation::default(),
        }
    }

    /// A heading such as `Move 3: South played pit 5`.
    pub fn title(&self, review: &Review, notation: Notation) -> String {
        let MoveReview { number, side, played, .. } = self.reviewed;
        let played = self.name(review, played, notation);
        tr!("Move {number}: {side} played {played}", number, side, played)
    }

    /// What it cost, which move was better, and why.
    pub fn text(&self, review: &Review, notation: Notation) -> String {
        let explanation = self.explanation(review);
        // The judgement of a fine point has already said that it is hard to see.
        let why = (explanation.is_concrete() || !self.is_fine_point).then(|| explanation.text(notation));
        format!("{} {}", self.judgement(review, notation), why.unwrap_or_default()).trim_end().to_owned()
    }

    /// What it cost, and which move was better.
    pub fn judgement(&self, review: &Review, notation: Notation) -> String {
        let MoveReview { cost, better, result_change, .. } = self.reviewed;
        let (Some(cost), Some(better)) = (cost, better) else {
            return match cost {
                None => tr!("Its cost is not known yet."),
                Some(Cost::Proven(_)) => tr!("No move was better."),
                Some(Cost::Estimated(0)) => tr!("No better move has been found."),
                Some(cost) => tr!(
                    "It may have cost about {stones} stones, which is too little to call a mistake.",
                    stones = decimal(cost.stones(), 1)
                ),
            };
        };
        let better = self.name(review, better, notation);
        let cost = match cost {
            _ if self.is_fine_point => return tr!("A fine point at this level: {better} was stronger.", better),
            _ if !self.is_cost_in_sight() => tr!("A better move was {better}.", better),
            Cost::Proven(stones) => trn!(
                "It cost {n} stone, and {better} was better.",
                "It cost {n} stones, and {better} was better.",
                stones,
                better
            ),
            Cost::Estimated(_) => {
                let stones = decimal(cost.stones(), 1);
                tr!("It cost about {stones} stones, and {better} was better.", stones, better)
            }
        };
        result_change.iter().fold(cost, |cost, &change| format!("{cost} {}", describe_change(change)))
    }

    fn name(&self, review: &Review, played: Move, notation: Notation) -> String {
        let position = &review.game().positions()[self.reviewed.ply];
        replay(position, &[played]).iter().map(|turn| TurnNames(notation).turn(turn)).collect()
    }
}

/// A phrase such as `Proven win for South, by at least 10`, if South's `bounds` prove a win for either side.
pub fn describe_sure_win(bounds: Bounds) -> Option<String> {
    let least = |side| bounds.seen_by(side, Side::South).lower.0;
    let side = Side::BOTH.into_iter().find(|&side| least(side) > 0)?;
    Some(tr!("Proven win for {side}, by at least {by}", side, by = least(side)))
}

/// A move can only make the result worse for the side that plays it, so it matters only which end is a draw.
pub fn describe_change(change: ResultChange) -> String {
    match (change.before, change.after, change.is_proven) {
        (Outcome::Draw, _, true) => tr!("It turned a draw into a loss."),
        (Outcome::Draw, _, false) => tr!("It seems to turn a draw into a loss."),
        (_, Outcome::Draw, true) => tr!("It turned a win into a draw."),
        (_, Outcome::Draw, false) => tr!("It seems to turn a win into a draw."),
        (_, _, true) => tr!("It turned a win into a loss."),
        (_, _, false) => tr!("It seems to turn a win into a loss."),
    }
}

/// The best line at `ply`, and the game's move with the best line after it.
fn lines(review: &Review, ply: usize) -> [Vec<Move>; 2] {
    [line_from(review, ply), [vec![review.game().moves()[ply]], line_from(review, ply + 1)].concat()]
}

/// The best play that `review` knows after `ply` moves. A review doesn't search forced moves, so they are put in.
pub fn line_from(review: &Review, ply: usize) -> Vec<Move> {
    let game = review.game();
    let is_forced = |&ply: &usize| game.positions()[ply].legal_moves().len() == 1;
    let forced = (ply..game.moves().len()).take(MAX_LINE).take_while(is_forced).count();
    game.moves()[ply..ply + forced].iter().chain(review.best_line(ply + forced)).copied().take(MAX_LINE).collect()
}

/// The mover's lead in the stores after the first `turns` of `line`.
fn lead_after(position: &Position, line: &[Move], turns: usize) -> i32 {
    replay(position, line).iter().take(turns).next_back().map_or(position, |turn| &turn.after).lead(position.side()).0
}
