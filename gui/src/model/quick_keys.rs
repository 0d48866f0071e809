//! The letter keys that change the game at a stroke. Children press them by accident, so a run of them can be undone.

use sower_rules::{BoardSize, MAX_PITS, MAX_STONES_PER_PIT};

use super::commands::Command;
use super::table::Terms;
use super::{Effect, Model, words};

impl Model {
    pub(super) fn quick_key(&mut self, command: Command) {
        if self.before_keys.is_none() {
            self.before_keys = Some(self.table.clone());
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
                let players = &mut self.table.players;
                players.set_level(if command == Command::NextLevel {
                    players.next_level()
                } else {
                    players.previous_level()
                });
                format!("Level: {}", players.level())
            }
            _ => {
                self.start(self.table.terms, self.table.players.clone());
                self.announce_start("New game")
            }
        };
        self.toast(change, true);
    }

    pub(super) fn undo_keys(&mut self) {
        if let Some(table) = self.before_keys.take() {
            self.effects.push(Effect::DismissToast);
            self.replace_table(table);
        }
    }

    /// A move, or any deliberate change of game, shows that the keys before it were meant.
    pub(super) fn end_run_of_keys(&mut self) {
        if self.before_keys.take().is_some() {
            self.effects.push(Effect::DismissToast);
        }
    }

    fn resize(&mut self, more_pits: isize, more_stones: isize) -> String {
        let wrapped =
            |count: usize, more: isize, most: usize| (count as isize - 1 + more).rem_euclid(most as isize) as usize + 1;
        let old = self.table.terms.size;
        let (pits, stones) =
            (wrapped(old.pits(), more_pits, MAX_PITS), wrapped(old.stones(), more_stones, MAX_STONES_PER_PIT));
        let size = BoardSize::new(pits, stones).unwrap_or(old);
        self.start(Terms { size, ..self.table.terms }, self.table.players.clone());
        self.announce_start(&format!("New game: {}", words::size(size)))
    }

    fn swap_sides(&mut self) -> String {
        let side = self.position().side();
        let is_computers_already = self.table.players.is_one_player() && self.table.players.computer == side;
        self.interrupt();
        self.return_to_play();
        self.table.players.is_autoplay = false;
        if self.table.players.is_two_player {
            self.stand_in = Some(side).filter(|_| !self.position().is_over());
            return format!("The computer takes {side}’s turn");
        }
        self.table.players.give_computer(if is_computers_already { side.opponent() } else { side });
        format!("Sides swapped: you play {}", self.table.players.computer.opponent())
    }

    fn toggle_autoplay(&mut self) -> String {
        self.stand_in = None;
        self.table.players.is_autoplay ^= true;
        if !self.table.players.is_autoplay {
            return "Autoplay off".to_owned();
        }
        self.return_to_play();
        if self.position().is_over() {
            self.start(self.table.terms, self.table.players.clone());
        }
        "Autoplay on".to_owned()
    }

    fn toggle_two_players(&mut self) -> String {
        self.stand_in = None;
        let players = &mut self.table.players;
        players.is_two_player = !players.is_two_player || players.is_autoplay;
        players.is_autoplay = false;
        if players.is_two_player {
            "Two players".to_owned()
        } else {
            format!("One player: you play {} against {}", players.computer.opponent(), players.level())
        }
    }
}
