//! The board, the title and the record, as they follow from the state.

use sower_record::Record;
use sower_rules::{Game, Outcome, Rules, Side, Sowing};
use sower_text::{OneLine, Translate, commas, tr};

use super::card::practice_scene;
use super::coaching::show_verdict;
use crate::board::piles::Piles;
use crate::board::scene::{Chain, Scene};
use crate::game::{Deal, Document, GameState};
use crate::phase::Phase;
use crate::preferences::Orientation;
use crate::tools::analysis::Analysis;
use crate::tools::demonstration::Demonstration;
use crate::view::house_rules;
use crate::{Model, words};

/// A name in a record may be of any length.
const MAX_NAME_CHARS: usize = 60;
const LONG_TURN: usize = 6;

pub fn rules_shown(model: &Model) -> Rules {
    let tools = model.tools();
    tools.editor().map_or(tools.position(model.state()).rules(), |editor| editor.rules)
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
    let (rules, setup, tools) = (rules_shown(model), model.state().setup, model.tools());
    let board = if tools.practice().is_some() {
        String::new()
    } else if tools.editor().is_some() || model.state().is_set_up() {
        tr!("from a position")
    } else {
        words::size(setup.size)
    };
    let deal = match setup.deal {
        _ if tools.editor().is_some() || setup.lacks_fair_start() => String::new(),
        Deal::Usual => String::new(),
        Deal::Random => tr!("random start"),
        Deal::Fair => tr!("fair start"),
    };
    let parts = [words::game_name(rules), board, deal, house_rules::summary(rules)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// Who plays `side` in a game, if that is known.
pub(super) fn player(model: &Model, state: &GameState, side: Side) -> Option<String> {
    if !state.players().is_human(side) {
        let seat = state.players().seat(side);
        return Some(commas(&[model.engines().name(&seat.engine), seat.level.translated()]));
    }
    let recorded = state.record().player(side).map(|name| format!("{:.MAX_NAME_CHARS$}", OneLine(name)));
    recorded.or_else(|| state.is_you(side).then(|| tr!("You")))
}

pub(super) fn nameplate(side: Side, player: Option<String>) -> String {
    player.map_or_else(|| side.translated(), |name| format!("{} · {name}", side.translated()))
}

pub fn scene(model: &Model) -> Scene {
    let (state, tools, preferences) = (model.state(), model.tools(), model.preferences());
    let orientation = preferences.orientation;
    let mut scene = match (tools.practice(), tools.editor()) {
        (Some(practice), _) => practice_scene(practice),
        (None, Some(editor)) => Scene {
            names: Some(Side::BOTH.map(|side| side.translated())),
            mover: Some(editor.mover),
            is_editable: true,
            orientation,
            ..Scene::of(editor.piles())
        },
        (None, None) => Scene {
            names: Some(Side::BOTH.map(|side| nameplate(side, player(model, state, side)))),
            orientation,
            ..model.demonstration().map_or_else(|| game_scene(model), demonstration_scene)
        },
    };
    scene.variant = rules_shown(model).variant;
    (scene.is_simple, scene.speed) = (preferences.simple_display, preferences.feel.speed);
    if tools.is_phone_board(state) {
        (scene.orientation, scene.names) = (Orientation::SouthUpright, Some([tr!("Me"), tr!("Them")]));
    }
    if tools.is_guiding(state) {
        // The list has the whole turn, so the board points only at the next move.
        scene.best_turn.iter_mut().for_each(|turn| turn.moves.truncate(1));
        scene.last_turn.iter_mut().for_each(|turn| drop(turn.moves.drain(..turn.moves.len() - 1)));
    }
    scene
}

/// The board of `game`, with the move that `phase` is marking or sowing. Its last turn has no move before `first_ply`.
pub(super) fn scene_in_phase(game: &Game, first_ply: usize, phase: &Phase) -> Scene {
    let (plies, sowing) = (game.moves().len(), phase.sowing());
    let marked = if let Phase::Marking { chosen, .. } = *phase { Some(chosen) } else { None };
    let turn = game.turns().last().filter(|_| plies > first_ply);
    Scene {
        sowing: sowing.map(|(ticket, sowing)| (ticket, sowing.clone())),
        mover: sowing.map(|(_, sowing)| sowing.mover()).or(marked.map(|_| game.position().side())),
        marked,
        last_turn: turn
            .map(|turn| Chain { side: turn.side, moves: game.moves()[turn.plies.start.max(first_ply)..].to_vec() }),
        ..Scene::of(Piles::after(game, plies.saturating_sub(sowing.is_some().into())))
    }
}

/// What each legal pit would do.
pub(super) fn choices(game: &Game) -> Vec<Sowing> {
    game.position().legal_moves().pits.iter().filter_map(|pit| game.sowing(pit).ok()).collect()
}

pub(super) fn winner(outcome: Outcome) -> Option<Side> {
    if let Outcome::Win(side) = outcome { Some(side) } else { None }
}

fn demonstration_scene(running: &Demonstration) -> Scene {
    let (game, plies) = running.game();
    scene_in_phase(game, plies, running.phase())
}

fn game_scene(model: &Model) -> Scene {
    let (state, tools) = (model.state(), model.tools());
    let mut game = state.cursor().game();
    let attempt = tools.mode().attempt().filter(|&attempt| game.play(attempt).is_ok());
    let mut scene = scene_in_phase(&game, 0, model.phase());
    if scene.sowing.is_some() {
        return scene;
    }
    let outcome = game.position().outcome().or(state.outcome());
    scene.mover = (outcome.is_none() && attempt.is_none()).then_some(game.position().side());
    scene.winner = outcome.and_then(winner);
    if tools.awaits_human(state) {
        (scene.choices, scene.threats) = (choices(&game), sower_coach::threats(&game));
    }
    match tools.open_review() {
        Some(_) if tools.is_retrying() => {}
        Some(review) => show_verdict(model, review, &mut scene),
        None => {
            scene.best_turn = tools.best_turn();
            scene.values = tools.analysis().into_iter().flat_map(Analysis::values).collect();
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
    model.engines().sign(model.state())
}
