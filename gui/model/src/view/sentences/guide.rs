//! The list that guides a game on a phone: the player's turn, move by move.

use std::fmt;

use sower_rules::{Move, Position, Side};
use sower_text::{commas, decimal, tr};

use crate::tools::analysis::Analysis;
use crate::words::notation::MoveNames;
use crate::{Model, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GuideRow {
    /// Its place in the turn, from 1.
    pub number: usize,
    pub played: Move,
    /// The stones in its pit by then, with which the player can check that the phone shows the same board.
    pub stones: u16,
    /// 0 once it is entered, 1 for the next move, 2 for the one after, and so on.
    pub to_go: usize,
}

/// The moves of the player's turn that are entered, and then the best way to go on.
pub fn guide_rows(model: &Model) -> Vec<GuideRow> {
    let game = model.state().cursor().game();
    let own_turn = game.turns().last().filter(|turn| turn.side == Side::South);
    let first = own_turn.map_or(game.moves().len(), |turn| turn.plies.start);
    let entered = &game.moves()[first..];
    let best = guiding_analysis(model).and_then(Analysis::best_turn).map(|turn| turn.moves).unwrap_or_default();
    let row = |position: &mut Position, (number, &played): (usize, &Move)| {
        let stones = played.pit().map_or(0, |pit| position.stones(Side::South, pit));
        *position = position.play(played).ok()?;
        Some(GuideRow { number, played, stones, to_go: number.saturating_sub(entered.len()) })
    };
    (1..).zip(entered.iter().chain(&best)).scan(game.positions()[first], row).collect()
}

/// What the best turn leads to, or what to do when there is none to show.
pub fn guide_text(model: &Model) -> String {
    let Some(score) = guiding_analysis(model).and_then(Analysis::score) else {
        return match model.position().side() {
            _ if model.position().is_over() => String::new(),
            Side::South => tr!("Looking for the best turn…"),
            Side::North => tr!("Click each pit that they play."),
        };
    };
    let by = decimal(score.stones().abs(), usize::from(!score.is_proven()));
    match score.stones() {
        ..0.0 if score.is_proven() => tr!("With best play, you lose by {by}.", by),
        0.0 if score.is_proven() => tr!("With best play, it is a draw."),
        _ if score.is_proven() => tr!("With best play, you win by {by}.", by),
        ..0.0 => tr!("You seem to trail by about {by}.", by),
        _ => tr!("You seem to lead by about {by}.", by),
    }
}

fn guiding_analysis(model: &Model) -> Option<&Analysis> {
    model.tools().analyst().analysis().filter(|_| model.position().side() == Side::South)
}

impl fmt::Display for GuideRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = match self.to_go {
            0 => tr!("entered"),
            1 => tr!("next"),
            _ => tr!("to come"),
        };
        let step = tr!("Step {number}", number = self.number);
        f.write_str(&commas(&[step, MoveNames::NUMBERS.name(self.played), words::stones(self.stones.into()), state]))
    }
}
