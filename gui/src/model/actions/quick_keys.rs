//! The letter keys that change the game at a stroke. Children press them by accident, so a run of them can be undone.

use sower_rules::{BoardSize, MAX_PITS, MAX_STONES_PER_PIT};

use crate::model::commands::Command;
use crate::model::game::GameSetup;
use crate::model::view::words;
use crate::model::{Effect, Model};

impl Model {
    pub(crate) fn quick_key(&mut self, command: Command) {
        if self.before_keys.is_none() {
            self.before_keys = Some(self.state.clone());
        }
        let change = match command {
            Command::MorePits => self.resize(1, 0),
            Command::FewerPits => self.resize(-1, 0),
            Command::MoreStones => self.resize(0, 1),
            Command::FewerStones => self.resize(0, -1),
            Command::SwapSides => self.swap_sides(),
            Command::Autoplay => self.toggle_autoplay(),
            Command::TwoPlayers => self.toggle_two_players(),
            Command::NextLevel | Command::PreviousLevel => {
                let players = &mut self.state.players;
                players.set_level(if command == Command::NextLevel {
                    players.next_level()
                } else {
                    players.previous_level()
                });
                format!("Level: {}", players.level())
            }
            _ => {
                self.start(self.state.setup, self.state.players.clone());
                self.announce_start("New game")
            }
        };
        self.toast(change, true);
    }

    pub(crate) fn undo_keys(&mut self) {
        if let Some(state) = self.before_keys.take() {
            self.effects.push(Effect::DismissToast);
            self.replace_game(state);
        }
    }

    /// A move, or any deliberate change of game, shows that the keys before it were meant.
    pub(crate) fn end_run_of_keys(&mut self) {
        if self.before_keys.take().is_some() {
            self.effects.push(Effect::DismissToast);
        }
    }

    fn resize(&mut self, more_pits: isize, more_stones: isize) -> String {
        let wrapped =
            |count: usize, more: isize, most: usize| (count as isize - 1 + more).rem_euclid(most as isize) as usize + 1;
        let old = self.state.setup.size;
        let (pits, stones) =
            (wrapped(old.pits(), more_pits, MAX_PITS), wrapped(old.stones(), more_stones, MAX_STONES_PER_PIT));
        let size = BoardSize::new(pits, stones).unwrap_or(old);
        self.start(GameSetup { size, ..self.state.setup }, self.state.players.clone());
        self.announce_start(&format!("New game: {}", words::size(size)))
    }

    fn swap_sides(&mut self) -> String {
        let side = self.position().side();
        let is_computers_already = self.state.players.is_one_player() && self.state.players.computer == side;
        self.interrupt();
        self.return_to_play();
        self.state.players.is_autoplay = false;
        if self.state.players.is_two_player {
            self.stand_in = Some(side).filter(|_| !self.position().is_over());
            return format!("The computer takes {side}’s turn");
        }
        self.state.players.give_computer(if is_computers_already { side.opponent() } else { side });
        format!("Sides swapped: you play {}", self.state.players.computer.opponent())
    }

    fn toggle_autoplay(&mut self) -> String {
        self.stand_in = None;
        self.state.players.is_autoplay ^= true;
        if !self.state.players.is_autoplay {
            return "Autoplay off".to_owned();
        }
        self.return_to_play();
        if self.position().is_over() {
            self.start(self.state.setup, self.state.players.clone());
        }
        "Autoplay on".to_owned()
    }

    fn toggle_two_players(&mut self) -> String {
        self.stand_in = None;
        let players = &mut self.state.players;
        players.is_two_player = !players.is_two_player || players.is_autoplay;
        players.is_autoplay = false;
        if players.is_two_player {
            "Two players".to_owned()
        } else {
            format!("One player: you play {} against {}", players.computer.opponent(), players.level())
        }
    }
}
