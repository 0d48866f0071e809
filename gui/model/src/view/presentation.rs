//! The board, the title and the record, as they follow from the state.

use std::time::Duration;

use sower_record::{Conclusion, EarlyEnd, Player};
use sower_rules::{Game, Outcome, Rules, Side, Sowing};
use sower_text::{Translate, commas, tr};

use super::card::practice_scene;
use super::coaching::show_verdict;
use super::library::file_title;
use crate::board::piles::Piles;
use crate::board::scene::{Chain, Scene};
use crate::friends::Connection;
use crate::game::{Deal, GameState};
use crate::phase::Phase;
use crate::preferences::Orientation;
use crate::tools::analysis::Analysis;
use crate::tools::demonstration::Demonstration;
use crate::view::house_rules;
use crate::{Model, words};

const LONG_TURN: usize = 6;

pub fn rules_shown(model: &Model) -> Rules {
    model.tools().rules(model.state())
}

/// The name of the game's file, if it is one of the open file's.
pub fn title(model: &Model) -> Option<String> {
    let is_in_file = model.state().source.as_ref().is_some_and(|source| source.path.is_some());
    file_title(model)
        .filter(|_| is_in_file && model.tools().practice().is_none() && model.open_file().chapter().is_some())
}

/// It is empty under the usual rules.
pub fn house_rules_in_force(model: &Model) -> String {
    words::capitalised(&house_rules::summary(rules_shown(model)))
}

pub fn subtitle(model: &Model) -> String {
    let (rules, setup, tools) = (rules_shown(model), model.state().setup, model.tools());
    let board = if tools.practice().is_some() {
        String::new()
    } else if tools.editor().is_some() || model.state().is_set_up() {
        tr!("from a position")
    } else {
        words::size(rules.variant.board(setup.size))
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
    let (seat, recorded) = (state.players().seat(side), state.record().player(side));
    let is_settled = !state.live().is_unfinished() && !state.cursor().is_playing_on();
    match recorded.map(|text| Player::parse(text, Duration::ZERO)) {
        Some(Player::Engine(name, level)) if is_settled || state.players().is_human(side) => {
            Some(commas(&[words::player_name(name), level.translated()]))
        }
        Some(Player::Named(name)) if is_settled || state.players().is_human(side) => Some(words::player_name(name)),
        _ if !state.players().is_human(side) => {
            Some(commas(&[model.engines().name(&seat.engine), seat.level.translated()]))
        }
        _ => state.is_you(side).then(|| tr!("You")),
    }
}

pub(super) fn nameplate(side: Side, player: Option<String>) -> String {
    player.map_or_else(|| side.translated(), |name| format!("{} · {name}", side.translated()))
}

pub fn scene(model: &Model) -> Scene {
    let (state, tools, preferences) = (model.state(), model.tools(), model.preferences());
    let orientation = model.orientation();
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
            own_side: state.seat(),
            ..model.demonstration().map_or_else(|| game_scene(model), demonstration_scene)
        },
    };
    scene.variant = rules_shown(model).variant;
    (scene.is_simple, scene.speed) = (preferences.simple_display, model.chosen_speed());
    if tools.is_phone_board(state) {
        (scene.orientation, scene.names) =
            (Orientation::SouthUpright, Some([tr!("Me"), friend(model).unwrap_or_else(|| tr!("Them"))]));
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
    scene.mover = (outcome.is_none() && !state.has_ended() && attempt.is_none()).then_some(game.position().side());
    scene.winner = outcome.and_then(winner);
    if tools.awaits_human(state) && model.friends().takes_move(state) {
        scene.choices = choices(&game);
        if state.unfinished_afar().is_none() {
            scene.threats = sower_coach::threats(&game);
        }
    }
    let unacknowledged = model.friends().connection().and_then(Connection::unacknowledged);
    scene.marked = scene.marked.or(unacknowledged.filter(|_| state.is_at_open_end()));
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

/// The name of the other player of a game on a phone.
fn friend(model: &Model) -> Option<String> {
    let name =
        model.tools().editor().map_or(model.state().record().name(Side::North), |editor| Some(editor.friend.trim()));
    name.filter(|name| !name.is_empty()).map(words::player_name)
}

/// How the game ended, if the moves don't show it.
pub fn ending(model: &Model) -> String {
    let record = model.state().record();
    let stated = record.conclusion().filter(|_| record.tag("Result").is_some());
    super::named(model, || stated.map(|end| words::conclusion(&end, record.outcome(), None)).unwrap_or_default())
}

/// The results that the game can be given, each with its label and the values of its `Result` and `Termination` tags.
/// The present one is first. There are none for a game that was played out.
pub fn result_choices(model: &Model) -> Vec<(String, [String; 2])> {
    let record = model.state().record();
    if record.game().position().is_over() && record.later_moves().is_empty() {
        return Vec::new();
    }
    let tags = ["Result", "Termination"].map(|name| record.tag(name).unwrap_or_default().to_owned());
    let present = Some((ending(model), tags)).filter(|(label, _)| !label.is_empty());
    let early = |end: EarlyEnd| (Conclusion::Early(end), end.outcome(), [end.result().to_owned(), end.termination()]);
    let stated = |end: EarlyEnd| {
        (Conclusion::Stated(end.result().into()), end.outcome(), [end.result().to_owned(), String::new()])
    };
    let plain = [EarlyEnd::Resigned(Side::North), EarlyEnd::Resigned(Side::South), EarlyEnd::DrawAgreed].map(stated);
    let label = |(end, outcome, tags)| (super::named(model, || words::conclusion(&end, Some(outcome), None)), tags);
    let others = [(tr!("Unfinished"), Default::default())]
        .into_iter()
        .chain(plain.into_iter().chain(EarlyEnd::all().map(early)).map(label));
    present
        .clone()
        .into_iter()
        .chain(others.filter(|other| Some(&other.0) != present.as_ref().map(|(label, _)| label)))
        .collect()
}
