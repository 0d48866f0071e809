//! The board, the title and the record, as they follow from the state.

use sower_protocol::Level;
use sower_record::{EarlyEnd, Player, Record};
use sower_rules::{Outcome, Rules, Side};
use sower_text::{OneLine, Translate, commas, tr};

use crate::model::game::{Deal, Document, GameState};
use crate::model::tools::analysis::Analysis;
use crate::model::view::piles::Piles;
use crate::model::view::scene::{Chain, Orientation, Scene};
use crate::model::view::{house_rules, words};
use crate::model::{Mode, Model, Phase};

/// A name in a record may be of any length.
const MAX_NAME_CHARS: usize = 60;
const LONG_TURN: usize = 6;

impl Model {
    pub(crate) fn rules_shown(&self) -> Rules {
        let position = self.practice().map_or(self.position(), |practice| practice.game.position());
        self.editor().map_or(position.rules(), |editor| editor.rules)
    }

    /// The name of the game's file, marked while it lacks some of the game.
    pub(crate) fn title(&self) -> String {
        match self.state().document.as_ref().filter(|_| self.practice().is_none()) {
            Some(Document { path, has_changes, .. }) => {
                format!("{}{}", if *has_changes { "• " } else { "" }, words::file_name(path))
            }
            None => "Sower".to_owned(),
        }
    }

    pub(crate) fn subtitle(&self) -> String {
        let (rules, setup) = (self.rules_shown(), self.state().setup);
        let board = if self.practice().is_some() {
            String::new()
        } else if self.editor().is_some() || self.state().is_set_up() {
            tr!("from a position")
        } else {
            words::size(setup.size)
        };
        let deal = match setup.deal {
            _ if self.editor().is_some() || setup.lacks_fair_start() => String::new(),
            Deal::Usual => String::new(),
            Deal::Random => tr!("random start"),
            Deal::Fair => tr!("fair start"),
        };
        let parts = [words::game_name(rules), board, deal, house_rules::summary(rules)];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
    }

    /// The computer's name and level, if `side` is its to play.
    fn computer(&self, state: &GameState, side: Side) -> Option<(String, Level)> {
        let seat = state.players.seat(side);
        (!state.players.is_human(side)).then(|| (self.engine_name(&seat.engine), seat.level))
    }

    /// Who plays `side` in a game, if that is known.
    pub(super) fn player(&self, state: &GameState, side: Side) -> Option<String> {
        let recorded = || Some(format!("{:.MAX_NAME_CHARS$}", OneLine(state.history.record().player(side)?)));
        let computer = self.computer(state, side).map(|(engine, level)| commas(&[engine, level.translated()]));
        computer.or_else(recorded).or_else(|| state.is_you(side).then(|| tr!("You")))
    }

    fn nameplate(&self, side: Side) -> String {
        self.player(self.state(), side)
            .map_or_else(|| side.translated(), |name| format!("{} · {name}", side.translated()))
    }

    /// The whole record, with the players named unless it came with names of its own, or is not ours to name.
    pub(crate) fn record(&self) -> Record {
        let mut record = self.state().history.record().clone();
        let is_as_opened =
            self.state().own_game.is_some() && self.state().document.is_some() && self.state().players.is_two_player;
        for side in Side::BOTH {
            if record.player(side).is_none() && !is_as_opened {
                let computer = self.computer(self.state(), side);
                let player = computer.as_ref().map_or(Player::Human, |(engine, level)| Player::Engine(engine, *level));
                record.set_player(side, &player.to_string());
            }
        }
        record
    }

    pub(crate) fn scene(&self) -> Scene {
        if let Some(practice) = self.practice() {
            return self.practice_scene(practice);
        }
        let mut scene = match self.editor() {
            Some(editor) => Scene {
                names: Some(Side::BOTH.map(|side| side.translated())),
                mover: Some(editor.mover),
                is_editable: true,
                ..Scene::of(editor.piles())
            },
            None => Scene {
                names: Some(Side::BOTH.map(|side| self.nameplate(side))),
                ..self.demonstration_scene().unwrap_or_else(|| self.game_scene())
            },
        };
        (scene.orientation, scene.is_simple) = (self.preferences.orientation, self.preferences.simple_display);
        (scene.variant, scene.speed) = (self.rules_shown().variant, self.preferences.feel.speed);
        if self.is_phone_board() {
            (scene.orientation, scene.names) = (Orientation::SouthUpright, Some([tr!("Me"), tr!("Them")]));
        }
        if self.is_guiding() {
            // The list has the whole turn, so the board points only at the next move.
            scene.best_turn.iter_mut().for_each(|turn| turn.moves.truncate(1));
            scene.last_turn.iter_mut().for_each(|turn| drop(turn.moves.drain(..turn.moves.len() - 1)));
        }
        scene
    }

    fn game_scene(&self) -> Scene {
        let (history, review) = (&self.state().history, self.open_review());
        let mut game = history.shown();
        let attempt = self.mode.attempt().filter(|&attempt| game.play(attempt).is_ok());
        let (plies, position) = (game.moves().len(), game.position());
        let last_turn =
            game.turns().last().map(|turn| Chain { side: turn.side, moves: game.moves()[turn.plies].to_vec() });
        if let Phase::Sowing { ticket, sowing } = &self.phase {
            let piles = Piles::after(&game, plies.saturating_sub(1));
            return Scene {
                sowing: Some((*ticket, *sowing.clone())),
                mover: Some(sowing.mover()),
                last_turn,
                ..Scene::of(piles)
            };
        }

        let mut scene = Scene { last_turn, ..Scene::of(Piles::after(&game, plies)) };
        let outcome = position.outcome().or(self.early_end().map(EarlyEnd::outcome));
        scene.mover = (outcome.is_none() && attempt.is_none()).then_some(position.side());
        if let Some(Outcome::Win(side)) = outcome {
            scene.winner = Some(side);
        }
        if self.awaits_human() {
            scene.choices = position.legal_moves().pits.iter().filter_map(|pit| game.sowing(pit).ok()).collect();
            scene.threats = sower_coach::threats(&game);
        }
        if let Phase::Marking { chosen, .. } = self.phase {
            scene.marked = Some(chosen);
        }
        match review {
            Some(review) if matches!(self.mode, Mode::Reviewing { .. }) => self.show_verdict(review, &mut scene),
            Some(_) => {}
            None => {
                scene.best_turn = self.analyst.analysis().and_then(Analysis::best_turn);
                scene.values = self.analysis().into_iter().flat_map(Analysis::values).collect();
            }
        }
        // Past its first few moves, a long turn would only cover the board in labels.
        if let Some(turn) = scene.best_turn.as_mut().filter(|turn| turn.moves.len() > LONG_TURN) {
            turn.moves.truncate(LONG_TURN / 2);
        }
        scene
    }
}
