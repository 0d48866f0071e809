//! What one player should take from a game: an accuracy, the moments that mattered, and what went well.

use sower_protocol::Notation;
use sower_record::{Cost, Review};
use sower_rules::Side;
use sower_text::{tr, trn};

use crate::turn::replay;
use crate::words::{self, Tactic, TurnNames};
use crate::{Sight, Verdict, is_mistake};

const MOMENTS: usize = 3;
/// A move's accuracy halves each time that it costs this share of all the stones, which is 4 on the usual board.
const HALVING_SHARE: f64 = 1.0 / 12.0;
/// On a tiny board that share would be less than the least that a move can cost.
const LEAST_HALVING: f64 = 2.0;
const NOTABLE_RUN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accuracy {
    /// It is 100 only if no move was a mistake.
    pub percent: u8,
    pub is_proven: bool,
}

/// Something that went well.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Praise {
    /// The first move that it speaks of.
    pub ply: usize,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// It is `None` until a move that had a choice has a cost.
    pub accuracy: Option<Accuracy>,
    /// The mistakes that mattered most, in the order of the game.
    pub moments: Vec<Verdict>,
    pub praise: Vec<Praise>,
}

impl Summary {
    pub fn of(review: &Review, side: Side, sight: Sight, notation: Notation) -> Self {
        let choices = choices(review, side, sight);
        let mut moments: Vec<_> = choices.iter().filter(|made| is_mistake(&made.reviewed)).copied().collect();
        let rank = |made: &Verdict| {
            let cost = made.reviewed.cost.map_or(0.0, Cost::stones);
            (!made.is_fine_point, made.reviewed.result_change.is_some(), made.weight, cost)
        };
        moments.sort_by(|first, second| rank(second).partial_cmp(&rank(first)).unwrap_or(std::cmp::Ordering::Equal));
        moments.truncate(MOMENTS);
        moments.sort_by_key(|made| made.reviewed.ply);
        let praise = [best_turn(review, &choices, notation), best_moves(&choices), longest_run(&choices)];
        Self { accuracy: mean_accuracy(review, &choices), moments, praise: praise.into_iter().flatten().collect() }
    }
}

/// The mean over `side`'s moves, leaving out those that were forced.
pub fn accuracy(review: &Review, side: Side) -> Option<Accuracy> {
    mean_accuracy(review, &choices(review, side, Sight::Whole))
}

/// The moves of `side` that have a cost and were not forced.
fn choices(review: &Review, side: Side, sight: Sight) -> Vec<Verdict> {
    let had_choice = |ply: usize| review.game().positions()[ply].legal_moves().len() > 1;
    let valued = review.moves().into_iter().filter(|made| made.side == side && made.cost.is_some());
    valued.filter(|made| had_choice(made.ply)).map(|made| Verdict::of(review, made, sight)).collect()
}

fn mean_accuracy(review: &Review, choices: &[Verdict]) -> Option<Accuracy> {
    let halving = (HALVING_SHARE * f64::from(review.game().start().total_stones())).max(LEAST_HALVING);
    let mistakes = choices.iter().filter(|made| is_mistake(&made.reviewed)).filter_map(|made| made.reviewed.cost);
    let lost: f64 = mistakes.map(|cost| 1.0 - (-cost.stones() / halving).exp2()).sum();
    let percent = (100.0 - 100.0 * lost / choices.len() as f64).round() as u8;
    (!choices.is_empty()).then(|| Accuracy {
        percent: if lost > 0.0 { percent.min(99) } else { percent },
        is_proven: choices.iter().all(|made| made.reviewed.cost.is_some_and(Cost::is_proven)),
    })
}

/// The turn that gained most, of those with no plain mistake in them.
fn best_turn(review: &Review, choices: &[Verdict], notation: Notation) -> Option<Praise> {
    let game = review.game();
    let sound = game.turns().filter_map(|turn| {
        let made = &choices[choices.partition_point(|made| made.reviewed.ply < turn.plies.start)..];
        let made = &made[..made.partition_point(|made| made.reviewed.ply < turn.plies.end)];
        let number = made.first().filter(|_| !made.iter().any(Verdict::is_plain_mistake))?.reviewed.number;
        let played = replay(&game.positions()[turn.plies.start], &game.moves()[turn.plies.clone()]).pop()?;
        played.is_tactical().then_some((turn.plies.start, number, played))
    });
    let (ply, number, played) = sound.max_by_key(|(ply, _, played)| (played.worth(), std::cmp::Reverse(*ply)))?;
    let (tactic, turn) = words::tactic(&played, TurnNames(notation));
    let text = match tactic {
        Tactic::Tuzdyk(_) => tr!("Move {number} made a tuzdyk with {turn}.", number, turn),
        Tactic::Captures(stones) => trn!(
            "Move {number} captured {n} stone with {turn}.",
            "Move {number} captured {n} stones with {turn}.",
            stones,
            number,
            turn
        ),
        Tactic::Stores(stones) => trn!(
            "Move {number} stored {n} stone with {turn}.",
            "Move {number} stored {n} stones with {turn}.",
            stones,
            number,
            turn
        ),
        Tactic::FreeTurns(count) => trn!(
            "Move {number} earned a free turn with {turn}.",
            "Move {number} earned {n} free turns with {turn}.",
            count,
            number,
            turn
        ),
    };
    Some(Praise { ply, text })
}

fn best_moves(choices: &[Verdict]) -> Option<Praise> {
    let best: Vec<_> = choices.iter().filter(|made| !is_mistake(&made.reviewed)).collect();
    let text = if best.len() == choices.len() {
        tr!("No choice gave anything away.")
    } else {
        let all = choices.len();
        trn!("{n} choice of {all} gave nothing away.", "{n} choices of {all} gave nothing away.", best.len(), all)
    };
    Some(Praise { ply: best.first()?.reviewed.ply, text })
}

fn longest_run(choices: &[Verdict]) -> Option<Praise> {
    let run = choices.rsplit(|made| is_mistake(&made.reviewed)).max_by_key(|run| run.len())?;
    let first = run.first().filter(|_| (NOTABLE_RUN..choices.len()).contains(&run.len()))?.reviewed;
    let text = trn!(
        "From move {number}, {n} choice in a row was right.",
        "From move {number}, {n} choices in a row were right.",
        run.len(),
        number = first.number
    );
    Some(Praise { ply: first.ply, text })
}
