//! The letter keys that change the game at a stroke. Children press them by accident, so a run of them can be undone.

use sower_catalogue::ID_LIMIT;
use sower_rules::{BoardSize, MAX_PITS, MAX_STONES_PER_PIT, with_words_of};
use sower_text::tr;

use super::Games;
use crate::game::{GameSetup, Starter};
use crate::outbox::Outbox;
use crate::{Effect, words};

#[derive(Clone, Copy, Debug)]
pub(crate) enum QuickKey {
    NewGame,
    /// A new game with so many more pits, and stones in each.
    Resize(isize, isize),
    SwapSides,
    Autoplay,
    TwoPlayers,
    NextLevel,
    PreviousLevel,
}

impl Games {
    pub(crate) fn press(&mut self, key: QuickKey, out: &mut Outbox) {
        self.before_keys.get_or_insert_with(|| self.current.clone());
        let change = match key {
            QuickKey::NewGame => {
                self.deal_own_game(out);
                self.with_starter(&tr!("New game"))
            }
            QuickKey::Resize(more_pits, more_stones) => self.resize(more_pits, more_stones, out),
            QuickKey::SwapSides => self.swap_sides(out),
            QuickKey::Autoplay => self.toggle_autoplay(out),
            QuickKey::TwoPlayers => self.toggle_two_players(),
            QuickKey::NextLevel | QuickKey::PreviousLevel => {
                let players = self.current.players_mut();
                let level =
                    if matches!(key, QuickKey::NextLevel) { players.next_level() } else { players.previous_level() };
                players.set_level(level);
                tr!("Level: {level}", level)
            }
        };
        out.toast(change, true);
    }

    pub(crate) fn has_keys_to_undo(&self) -> bool {
        self.before_keys.is_some()
    }

    pub(crate) fn undo_keys(&mut self, out: &mut Outbox) {
        let Some(mut earlier) = self.before_keys.take() else { return };
        // The computer may have moved since, and then the library has a later version of the same game.
        let later = [Some(&self.current), self.previous.as_ref()]
            .into_iter()
            .flatten()
            .find(|later| later.is_same_game(&earlier));
        let later =
            later.filter(|later| !later.live().has_same_record(earlier.live())).and_then(|later| later.kept.clone());
        let is_rewound = later.is_some() && earlier.kept.is_some();
        match later {
            Some(kept) if is_rewound => earlier.kept = Some(kept),
            Some(_) => earlier.id = self.dice.u64(..ID_LIMIT),
            None => {}
        }
        self.replace(earlier, out);
        if is_rewound {
            self.keep(out);
        }
    }

    /// A move, or any deliberate change of game, shows that the keys before it were meant.
    pub(crate) fn end_run_of_keys(&mut self, out: &mut Outbox) {
        if self.before_keys.take().is_some() {
            out.push(Effect::DismissToast);
        }
    }

    fn deal_own_game(&mut self, out: &mut Outbox) {
        self.deal_next(self.next_game(), out);
    }

    /// `news`, with who starts if a coin decided that.
    fn with_starter(&self, news: &str) -> String {
        match self.current.setup.starter {
            Starter::CoinToss => {
                let start = self.current.position();
                with_words_of(start.rules().variant, || tr!("{news}; {side} starts", news, side = start.side()))
            }
            Starter::South | Starter::North => news.to_owned(),
        }
    }

    fn resize(&mut self, more_pits: isize, more_stones: isize, out: &mut Outbox) -> String {
        let rules = self.current.setup.rules;
        if !rules.variant.spec().has_size_choice {
            return tr!("{game} is always played on this board", game = words::game_name(rules));
        }
        let wrapped =
            |count: usize, more: isize, most: usize| (count as isize - 1 + more).rem_euclid(most as isize) as usize + 1;
        let old = self.current.setup.size;
        let (pits, stones) =
            (wrapped(old.pits(), more_pits, MAX_PITS), wrapped(old.stones(), more_stones, MAX_STONES_PER_PIT));
        let size = BoardSize::new(pits, stones).unwrap_or(old);
        self.deal(GameSetup { size, ..self.current.setup }, self.next_game().1, out);
        self.with_starter(&tr!("New game: {size}", size = words::size(size)))
    }

    fn swap_sides(&mut self, out: &mut Outbox) -> String {
        let (side, is_over) = (self.current.position().side(), self.current.position().is_over());
        let is_computers_already = self.current.players().is_one_player() && self.current.players().computer == side;
        self.changes.drops_move = true;
        self.play_on(out);
        let live = self.current.live_mut();
        live.players.is_autoplay = false;
        if live.players.is_two_player {
            live.stand_in = (!is_over).then_some(side);
            return tr!("The computer takes {side}’s turn", side);
        }
        live.players.give_computer(if is_computers_already { side.opponent() } else { side });
        tr!("Sides swapped: you play {side}", side = live.players.computer.opponent())
    }

    fn toggle_autoplay(&mut self, out: &mut Outbox) -> String {
        self.current.live_mut().stand_in = None;
        self.current.players_mut().is_autoplay ^= true;
        if !self.current.players().is_autoplay {
            return tr!("Autoplay off");
        }
        if self.current.has_ended() {
            self.deal_own_game(out);
        }
        self.play_on(out);
        tr!("Autoplay on")
    }

    fn toggle_two_players(&mut self) -> String {
        self.current.live_mut().stand_in = None;
        let players = self.current.players_mut();
        players.is_two_player = !players.is_two_player || players.is_autoplay;
        players.is_autoplay = false;
        if players.is_two_player {
            tr!("Two players")
        } else {
            let (side, level) = (players.computer.opponent(), players.level());
            tr!("One player: you play {side} against {level}", side, level)
        }
    }
}
