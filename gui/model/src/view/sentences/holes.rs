//! What a screen reader says of each hole of the board.

use sower_rules::{Hole, Sowing};
use sower_text::{Translate, commas, tr, trn};

use crate::board::scene::Scene;
use crate::words::{relays, stones};

/// A hole's accessible name: its count first, and then all else that the board shows of it.
pub fn describe_hole(scene: &Scene, hole: Hole) -> String {
    let count =
        scene.sowing.as_ref().map_or(scene.piles.pile(hole).len(), |(_, sowing)| sowing.after.stones_in(hole).into());
    let mut parts = vec![hole.translated(), stones(count)];
    let Hole::Pit(side, pit) = hole else { return commas(&parts) };
    if scene.sowing.as_ref().map_or(scene.piles.is_tuzdyk(hole), |(_, sowing)| sowing.after.is_tuzdyk(hole)) {
        return commas(&[hole.translated(), tr!("{side}’s tuzdyk", side = side.opponent())]);
    }
    if scene.variant.spec().is_lettered() {
        parts.push(tr!("letter {letter}", letter = pit.letter(side)));
    }
    if scene.mover == Some(side) {
        parts.extend(scene.choice(side, pit).into_iter().flat_map(spoken_preview));
        let value = scene.values.iter().find(|value| value.played == pit.into());
        parts.extend(value.map(|value| tr!("value {value}", value = value.score.spoken())));
        if scene.best_turn.as_ref().is_some_and(|chain| chain.moves.first() == Some(&pit.into())) {
            parts.push(tr!("best move"));
        }
    }
    parts.extend(scene.threat(side, pit).and_then(|sowing| match sowing.captured() {
        _ if sowing.is_free_turn() => Some(tr!("threatens a free turn")),
        _ if sowing.new_tuzdyk().is_some() => Some(tr!("threatens a tuzdyk")),
        0 => None,
        stones => Some(tr!("threatens to capture {stones}", stones)),
    }));
    commas(&parts)
}

fn spoken_preview(sowing: &Sowing) -> impl Iterator<Item = String> + use<> {
    let hole = sowing.landing();
    let landing = match relays(sowing) {
        0 => tr!("ends in {hole}", hole),
        relays => trn!("ends in {hole} after {n} relay", "ends in {hole} after {n} relays", relays, hole),
    };
    let gain = match sowing.captured() {
        _ if sowing.is_free_turn() => Some(tr!("free turn")),
        _ if sowing.new_tuzdyk().is_some() => Some(tr!("makes a tuzdyk")),
        0 => sowing.after.is_over().then(|| tr!("ends the game")),
        stones => Some(tr!("captures {stones}", stones)),
    };
    std::iter::once(landing).chain(gain)
}
