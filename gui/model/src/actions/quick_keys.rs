//! The letter keys that change the game at a stroke. Children press them by accident, so a run of them can be undone.

use sower_rules::{BoardSize, MAX_PITS, MAX_STONES_PER_PIT};
use sower_text::tr;

use crate::model::commands::Command;
use crate::model::game::GameSetup;
use crate::model::view::words;
use crate::model::{Effect, Model};

impl Model {
    pub(crate) fn quick_key(&mut self, command: Command) {
        if self.games.before_keys.is_none() {
            self.games.before_keys = Some(self.games.current.clone());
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
                let players = &mut self.games.current.players;
                players.set_level(if command == Command::NextLevel {
                    players.next_level()
                } else {
                    players.previous_level()
                });
                tr!("Level: {level}", level = players.level())
            }
            _ => {
                self.start_own_game();
                self.announce_start(&tr!("New game"))
            }
        };
        self.out.toast(change, true);
    }

    pub(crate) fn undo_keys(&mut self) {
        if let Some(state) = self.games.before_keys.take() {
            self.out.push(Effect::DismissToast);
            self.replace_game(state);
        }
    }

    /// A move, or any deliberate change of game, shows that the keys before it were meant.
    pub(crate) fn end_run_of_keys(&mut self) {
        if self.games.before_keys.take().is_some() {
            self.out.push(Effect::DismissToast);
        }
    }

    fn start_own_game(&mut self) {
        let (setup, players) = self.state().next_game();
        self.start(setup, players);
    }

    fn resize(&mut self, more_pits: isize, more_stones: isize) -> String {
        let wrapped =
            |count: usize, more: isize, most: usize| (count as isize - 1 + more).rem_euclid(most as isize) as usize + 1;
        let old = self.games.current.setup.size;
        let (pits, stones) =
            (wrapped(old.pits(), more_pits, MAX_PITS), wrapped(old.stones(), more_stones, MAX_STONES_PER_PIT));
        let size = BoardSize::new(pits, stones).unwrap_or(old);
        self.start(GameSetup { size, ..self.games.current.setup }, self.state().next_game().1);
        self.announce_start(&tr!("New game: {size}", size = words::size(size)))
    }

    fn swap_sides(&mut self) -> String {
        let side = self.position().side();
        let is_computers_already =
            self.games.current.players.is_one_player() && self.games.current.players.computer == side;
        self.interrupt();
        self.return_to_play();
        self.games.current.players.is_autoplay = false;
        if self.games.current.players.is_two_player {
            self.games.stand_in = Some(side).filter(|_| !self.position().is_over());
            return tr!("The computer takes {side}’s turn", side);
        }
        self.games.current.players.give_computer(if is_computers_already { side.opponent() } else { side });
        tr!("Sides swapped: you play {side}", side = self.games.current.players.computer.opponent())
    }

    fn toggle_autoplay(&mut self) -> String {
        self.games.stand_in = None;
        self.games.current.players.is_autoplay ^= true;
        if !self.games.current.players.is_autoplay {
            return tr!("Autoplay off");
        }
        if self.position().is_over() || self.early_end().is_some() {
            self.start_own_game();
        }
        self.return_to_play();
        tr!("Autoplay on")
    }

    fn toggle_two_players(&mut self) -> String {
        self.games.stand_in = None;
        let players = &mut self.games.current.players;
        players.is_two_player = !players.is_two_player || players.is_autoplay;
        players.is_autoplay = false;
        if players.is_two_player {
            tr!("Two players")
        } else {
            tr!(
                "One player: you play {side} against {level}",
                side = players.computer.opponent(),
                level = players.level()
            )
        }
    }
}
