//! The board, the title and the record, as they follow from the state.

use sower_protocol::Level;
use sower_record::{EarlyEnd, Record};
use sower_rules::{Outcome, Rules, Side};
use sower_text::{OneLine, Translate, commas, tr};

use super::card::practice_scene;
use super::coaching::{demonstration_scene, show_verdict};
use crate::board::piles::Piles;
use crate::board::scene::{Chain, Scene};
use crate::game::{Deal, Document, GameState};
use crate::phase::Phase;
use crate::preferences::Orientation;
use crate::tools::Mode;
use crate::tools::analysis::Analysis;
use crate::view::house_rules;
use crate::{Model, words};

/// A name in a record may be of any length.
const MAX_NAME_CHARS: usize = 60;
const LONG_TURN: usize = 6;

pub fn rules_shown(model: &Model) -> Rules {
    let position = model.tools().practice().map_or(model.position(), |practice| practice.game().position());
    model.tools().editor().map_or(position.rules(), |editor| editor.rules)
}

/// The name of the game's file, marked while it lacks some of the game.
pub fn title(model: &Model) -> String {
    match model.state().document.as_ref().filter(|_| model.tools().practice().is_none()) {
        Some(Document { path, has_changes, .. }) => {
            format!("{}{}", if *has_changes { "• " } else { "" }, words::file_name(path))
        }
        None => "Sower".to_owned(),
    }
}

pub fn subtitle(model: &Model) -> String {
    let (rules, setup) = (rules_shown(model), model.state().setup);
    let board = if model.tools().practice().is_some() {
        String::new()
    } else if model.tools().editor().is_some() || model.state().is_set_up() {
        tr!("from a position")
    } else {
        words::size(setup.size)
    };
    let deal = match setup.deal {
        _ if model.tools().editor().is_some() || setup.lacks_fair_start() => String::new(),
        Deal::Usual => String::new(),
        Deal::Random => tr!("random start"),
        Deal::Fair => tr!("fair start"),
    };
    let parts = [words::game_name(rules), board, deal, house_rules::summary(rules)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// The computer's name and level, if `side` is its to play.
fn computer(model: &Model, state: &GameState, side: Side) -> Option<(String, Level)> {
    let seat = state.players().seat(side);
    (!state.players().is_human(side)).then(|| (model.engines().name(&seat.engine), seat.level))
}

/// Who plays `side` in a game, if that is known.
pub(super) fn player(model: &Model, state: &GameState, side: Side) -> Option<String> {
    let recorded = || Some(format!("{:.MAX_NAME_CHARS$}", OneLine(state.record().player(side)?)));
    let computer = computer(model, state, side).map(|(engine, level)| commas(&[engine, level.translated()]));
    computer.or_else(recorded).or_else(|| state.is_you(side).then(|| tr!("You")))
}

fn nameplate(model: &Model, side: Side) -> String {
    player(model, model.state(), side)
        .map_or_else(|| side.translated(), |name| format!("{} · {name}", side.translated()))
}

pub fn scene(model: &Model) -> Scene {
    if let Some(practice) = model.tools().practice() {
        return practice_scene(model, practice);
    }
    let mut scene = match model.tools().editor() {
        Some(editor) => Scene {
            names: Some(Side::BOTH.map(|side| side.translated())),
            mover: Some(editor.mover),
            is_editable: true,
            ..Scene::of(editor.piles())
        },
        None => Scene {
            names: Some(Side::BOTH.map(|side| nameplate(model, side))),
            ..model.demonstration().map_or_else(|| game_scene(model), demonstration_scene)
        },
    };
    (scene.orientation, scene.is_simple) = (model.preferences().orientation, model.preferences().simple_display);
    (scene.variant, scene.speed) = (rules_shown(model).variant, model.preferences().feel.speed);
    if model.tools().is_phone_board(model.state()) {
        (scene.orientation, scene.names) = (Orientation::SouthUpright, Some([tr!("Me"), tr!("Them")]));
    }
    if model.tools().is_guiding(model.state()) {
        // The list has the whole turn, so the board points only at the next move.
        scene.best_turn.iter_mut().for_each(|turn| turn.moves.truncate(1));
        scene.last_turn.iter_mut().for_each(|turn| drop(turn.moves.drain(..turn.moves.len() - 1)));
    }
    scene
}

fn game_scene(model: &Model) -> Scene {
    let (mut game, review) = (model.state().cursor().game(), model.tools().open_review());
    let attempt = model.tools().mode().attempt().filter(|&attempt| game.play(attempt).is_ok());
    let (plies, position) = (game.moves().len(), game.position());
    let last_turn = game.turns().last().map(|turn| Chain { side: turn.side, moves: game.moves()[turn.plies].to_vec() });
    if let Phase::Sowing { ticket, sowing } = model.phase() {
        let piles = Piles::after(&game, plies.saturating_sub(1));
        return Scene {
            sowing: Some((*ticket, *sowing.clone())),
            mover: Some(sowing.mover()),
            last_turn,
            ..Scene::of(piles)
        };
    }

    let mut scene = Scene { last_turn, ..Scene::of(Piles::after(&game, plies)) };
    let outcome = position.outcome().or(model.state().early_end().map(EarlyEnd::outcome));
    scene.mover = (outcome.is_none() && attempt.is_none()).then_some(position.side());
    if let Some(Outcome::Win(side)) = outcome {
        scene.winner = Some(side);
    }
    if model.tools().awaits_human(model.state()) {
        scene.choices = position.legal_moves().pits.iter().filter_map(|pit| game.sowing(pit).ok()).collect();
        scene.threats = sower_coach::threats(&game);
    }
    if let Phase::Marking { chosen, .. } = *model.phase() {
        scene.marked = Some(chosen);
    }
    match review {
        Some(review) if matches!(model.tools().mode(), Mode::Reviewing { .. }) => {
            show_verdict(model, review, &mut scene);
        }
        Some(_) => {}
        None => {
            scene.best_turn = model.tools().analyst().analysis().and_then(Analysis::best_turn);
            scene.values = model.tools().analysis().into_iter().flat_map(Analysis::values).collect();
        }
    }
    // Past its first few moves, a long turn would only cover the board in labels.
    if let Some(turn) = scene.best_turn.as_mut().filter(|turn| turn.moves.len() > LONG_TURN) {
        turn.moves.truncate(LONG_TURN / 2);
    }
    scene
}

/// The record as it is saved and copied.
pub fn record(model: &Model) -> Record {
    model.state().signed_record(|engine| model.engines().name(engine))
}
