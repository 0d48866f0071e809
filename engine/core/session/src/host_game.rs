//! The game that the host has set up, and whether it is the one that the host meant: "Setting up" in `protocol.md`.

use sower_protocol::{Options, WrittenMove, play_all};
use sower_rules::{Fen, Game};

use crate::Failure;

pub(crate) struct HostGame {
    game: Game,
    /// The last `position`, until a command has used it. A change of the rules reads it again. One that was refused
    /// never counts as used.
    unused: Option<PositionCommand>,
    /// The host asked for another game than `game`, and did not get it.
    is_refused: bool,
}

struct PositionCommand {
    fen: Option<Fen>,
    moves: Vec<WrittenMove>,
}

impl HostGame {
    pub(crate) fn new(options: &Options) -> Self {
        Self { game: Game::new(options.start()), unused: None, is_refused: false }
    }

    pub(crate) const fn game(&self) -> &Game {
        &self.game
    }

    /// The game, if a search of it would answer what the host asked.
    pub(crate) fn game_to_search(&self) -> Result<&Game, Failure> {
        if self.is_refused {
            return Err("the last position was refused, so there is none to search; send position or newgame".into());
        }
        Ok(&self.game)
    }

    pub(crate) fn set(&mut self, fen: Option<Fen>, moves: Vec<WrittenMove>, options: &Options) -> Result<(), Failure> {
        let game = options.game(fen.as_ref(), &moves);
        (self.unused, self.is_refused) = (Some(PositionCommand { fen, moves }), game.is_err());
        self.game = game?;
        Ok(())
    }

    /// Notes a `position` that no rules could make sense of.
    pub(crate) fn refuse_unreadable(&mut self) {
        (self.unused, self.is_refused) = (None, true);
    }

    /// From now on, a change of the rules starts a new game.
    pub(crate) fn mark_used(&mut self) {
        self.unused.take_if(|_| !self.is_refused);
    }

    pub(crate) fn play(&mut self, moves: &[WrittenMove]) -> Result<(), Failure> {
        play_all(&mut self.game, moves)?;
        (self.unused, self.is_refused) = (None, false);
        Ok(())
    }

    pub(crate) fn undo(&mut self) -> Result<(), Failure> {
        self.game.undo().ok_or("there is no move to take back")?;
        (self.unused, self.is_refused) = (None, false);
        Ok(())
    }

    /// Follows a change of the board's size or of the rules.
    pub(crate) fn follow(&mut self, before: &Options, options: &Options) -> Result<(), Failure> {
        let Self { unused, is_refused, .. } = std::mem::replace(self, Self::new(options));
        if before.size == options.size {
            self.is_refused = is_refused;
            if let Some(PositionCommand { fen, moves }) = unused {
                let misfit = |cause| format!("the last position does not fit the new rules: {cause}");
                self.set(fen, moves, options).map_err(misfit)?;
            }
        }
        Ok(())
    }
}
