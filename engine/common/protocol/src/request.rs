use std::time::Duration;

use sower_rules::Game;

use crate::{Clock, Command, Identity, Level, Limits, Notation, Setting};

/// What an engine with no `iq` option gets for a sowing at a numbered level.
const MOVETIME_WITHOUT_IQ: Duration = Duration::from_secs(1);

/// A search to be made: of which game, how far, and with which options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    game: Game,
    limits: Limits,
    /// Each option's name and value. Like any option, it stays set for later requests.
    options: Vec<(String, String)>,
}

impl Request {
    pub const fn new(game: Game, limits: Limits) -> Self {
        Self { game, limits, options: Vec::new() }
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Asks for a move at `level`.
    pub fn play(game: Game, level: Level) -> Self {
        let settings = level.settings(game.start().rules().variant);
        settings.into_iter().fold(Self::new(game, level.limits()), Self::with).with(Setting::MultiPv(1))
    }

    /// Asks for the best move within `limits`, whatever level the engine played at before.
    pub fn full_strength(game: Game, limits: Limits) -> Self {
        Self { limits, ..Self::play(game, Level::Maximum(Duration::ZERO)) }
    }

    /// Leaves it to the engine to share out its time, in place of any fixed time for the move.
    pub fn with_clocks(self, clocks: [Clock; 2]) -> Self {
        Self { limits: Limits { clocks, movetime: None, ..self.limits }, ..self }
    }

    /// Sets one of Sower's options, if the engine advertises it and allows the value.
    pub fn with(self, setting: Setting) -> Self {
        self.with_option(setting.name(), &setting.value())
    }

    /// Sets any option, if the engine advertises it and allows the value.
    pub fn with_option(mut self, name: &str, value: &str) -> Self {
        set_option(&mut self.options, name, value);
        self
    }

    /// The options that describe the board, and then those that were asked for.
    pub fn options(&self) -> impl Iterator<Item = (String, String)> {
        let start = self.game.start();
        let stones = start.starting_size().map(|size| Setting::Stones(size.stones()));
        let board = Setting::of_rules(start.rules()).chain([Setting::Pits(start.width())]).chain(stones);
        let board = board.map(|setting| (setting.name().to_owned(), setting.value()));
        board.chain(self.options.iter().cloned())
    }

    /// Sends the whole game, or only its last position if the engine can't be told a rule and so might replay the moves
    /// wrongly. Where a position can repeat, the engine needs the moves in any case.
    pub fn position_for(&self, engine: &Identity) -> Command {
        let start = self.game.start();
        let can_replay = start.rules().can_repeat() || engine.unsupported(start.rules()).is_empty();
        if can_replay {
            Command::Position { fen: Some(start.into()), moves: Notation::Auto.write_line(start, self.game.moves()) }
        } else {
            Command::Position { fen: Some(self.game.position().into()), moves: Vec::new() }
        }
    }

    /// An engine with no `iq` option gets a numbered level as a depth, and a time so that it has a deadline.
    pub fn limits_for(&self, engine: &Identity) -> Limits {
        let iq = self.options.iter().find(|(name, _)| name == "iq").and_then(|(_, value)| value.parse().ok());
        let clocks = self.limits.clocks;
        let is_unlimited = self.limits == Limits { clocks, ..Limits::default() };
        if matches!(iq, Some(1..)) && engine.option("iq").is_none() && is_unlimited {
            let movetime = (clocks == <[Clock; 2]>::default()).then_some(MOVETIME_WITHOUT_IQ);
            Limits { depth: iq, movetime, clocks, ..Limits::default() }
        } else {
            self.limits.clone()
        }
    }
}

/// Gives `name` its `value` in a list that keeps the order in which names first came.
pub fn set_option(options: &mut Vec<(String, String)>, name: &str, value: &str) {
    match options.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        Some((_, old)) => value.clone_into(old),
        None => options.push((name.to_ascii_lowercase(), value.to_owned())),
    }
}
