//! A game with all that goes with it: what an undo restores and the autosave keeps.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sower_catalogue::{ID_LIMIT, Kept, Origin, is_phone_game};
use sower_live::{Clocks, EngineChoice, LiveGame, Players, Refusal, Timing, USUAL_THINKING_TIME};
use sower_record::{Afar, Conclusion, NodeId, Note, OverLimit, Record};
use sower_rules::{BoardSize, Move, Outcome, Position, Side, Sowing};

use super::{Cursor, Deal, GameSetup};
use crate::words;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is set without regard to the others")]
pub struct GameState {
    /// The id stays the same however the game is changed.
    pub id: u64,
    live: LiveGame,
    cursor: Cursor,
    pub setup: GameSetup,
    /// For a position or a record that was only opened, what the player had been playing.
    pub own_game: Option<OwnGame>,
    /// It follows a game on a phone, in which the player is South.
    pub is_phone: bool,
    /// Its moves came from a file, the clipboard or the library, and were not begun here.
    pub is_opened: bool,
    /// Its file in the library, once it has been played, set up or changed.
    pub kept: Option<Kept>,
    pub source: Option<Source>,
    /// The results of the games that it is a rematch of.
    pub series: Series,
    /// It was opened at the computer's move, which the computer makes only when it is asked to.
    is_waiting: bool,
    /// The moves after the cursor have come from a friend, and are still to be shown.
    is_catching_up: bool,
}

/// The open file that a game is part of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// Games that were pasted together have no path.
    pub path: Option<PathBuf>,
    pub origin: Option<Origin>,
}

/// The running score of games between the same players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    /// The player's, and then the friend's or the computer's.
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Series {
    pub fn games(self) -> u32 {
        self.wins[0].saturating_add(self.wins[1]).saturating_add(self.draws)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnGame {
    pub setup: GameSetup,
    pub is_two_player: bool,
}

impl GameState {
    /// The cursor starts at the end of the game.
    pub fn new(id: u64, live: LiveGame, setup: GameSetup) -> Self {
        Self { id, cursor: Cursor::at_end_of(live.record()), live, setup, ..Self::default() }
    }

    pub fn fresh(setup: GameSetup, players: Players, dice: &mut fastrand::Rng) -> Self {
        let live = LiveGame::new(setup.record(dice), players);
        Self::new(dice.u64(..ID_LIMIT), live, setup)
    }

    /// A game against our computer is taken up again, and so is one between the people who go by `names`. In any
    /// other record, nobody moves unasked.
    pub(crate) fn opened(record: Record, previous: &Self, names: &[String; 2], dice: &mut fastrand::Rng) -> Self {
        let (own_setup, mut own_players) = previous.next_game();
        own_players.names.clone_from(names);
        let taken_up =
            Players::against_sower(&record, USUAL_THINKING_TIME).or_else(|| two_friends(&record, &own_players));
        let taken_up = taken_up.filter(|_| record.afar_by_tags().is_none());
        let own_game =
            taken_up.is_none().then_some(OwnGame { setup: own_setup, is_two_player: own_players.is_two_player });
        own_players.set_humans([true; 2]);
        let start = record.game().start();
        let size = BoardSize::new(start.width(), usize::from(start.total_stones()) / (2 * start.width()));
        let size = size.or(BoardSize::new(start.width(), previous.setup.size.stones())).unwrap_or_default();
        let setup = GameSetup {
            rules: start.rules(),
            size,
            deal: Deal::Usual,
            time_control: record.time_control(),
            ..previous.setup
        };
        let (is_phone, is_opened) = (is_phone_game(&record), record.sowings() > 0);
        let live = LiveGame::new(record, taken_up.unwrap_or(own_players));
        Self { own_game, is_phone, is_opened, ..Self::new(dice.u64(..ID_LIMIT), live, setup) }
    }

    pub fn live(&self) -> &LiveGame {
        &self.live
    }

    pub fn cursor(&self) -> &Cursor {
        &self.cursor
    }

    pub fn record(&self) -> &Record {
        self.live.record()
    }

    pub fn players(&self) -> &Players {
        &self.live.players
    }

    pub fn players_mut(&mut self) -> &mut Players {
        self.is_waiting = false;
        &mut self.live.players
    }

    /// Writes the players into the record of the player's own game, and says whether that changed it.
    pub(crate) fn sign(&mut self, name_of: impl Fn(&EngineChoice) -> String) -> bool {
        self.own_game.is_none() && !self.is_autoplaying_aside() && self.live.sign(name_of)
    }

    /// Autoplay never writes into a game that was opened. It plays a variation.
    fn is_autoplaying_aside(&self) -> bool {
        self.is_opened && self.players().is_autoplay
    }

    /// How it is tied to a friend who is somewhere else, if it is.
    pub fn afar(&self) -> Option<Afar> {
        self.record().afar(self.id)
    }

    /// The player's own side in a game with a friend. Someone who only watches has none.
    pub(crate) fn seat(&self) -> Option<Side> {
        self.afar()?.seat
    }

    /// The same, only until the game ends. So long, it gets no help, and only its own players' moves.
    pub(crate) fn unfinished_afar(&self) -> Option<Afar> {
        self.afar().filter(|_| self.live.is_unfinished())
    }

    /// Takes up a `record` that has grown from this one by what a friend or their server has sent. A cursor that was at
    /// the end stays before the new moves, or before their last two turns, to catch up.
    pub(crate) fn follow(&mut self, record: Record) -> Result<(), OverLimit> {
        let (was_following, node) = (self.is_at_end_of_game() || self.is_catching_up, self.cursor.node());
        self.live.edit(|own| *own = record)?;
        let game = self.record().game();
        let recent = game.turns().collect::<Vec<_>>().iter().rev().nth(1).map_or(0, |turn| turn.plies.start);
        let ply = self.record().main_line().iter().position(|&played| played == node).unwrap_or(usize::MAX);
        self.cursor = Cursor::at_end_of(self.live.record());
        self.go_to(if was_following { ply.max(recent) } else { ply });
        self.is_catching_up = was_following && !self.cursor.is_at_end();
        Ok(())
    }

    /// Steps over the next move that is still to be shown, and gives its sowing.
    pub(crate) fn catch_up(&mut self) -> Option<Sowing> {
        let sowing = self.cursor.line().sowing_at(self.cursor.ply());
        self.go_to(self.cursor.ply() + 1);
        self.is_catching_up = !self.cursor.is_at_end();
        sowing
    }

    pub(crate) fn is_catching_up(&self) -> bool {
        self.is_catching_up
    }

    /// South's and North's names, for the sides that people with names play.
    pub fn names(&self) -> [Option<String>; 2] {
        Side::BOTH.map(|side| self.record().name(side).map(words::player_name))
    }

    /// The running score, with this game if it has ended.
    pub(crate) fn score(&self) -> Series {
        let mut score = self.series;
        let count = match self.live.outcome() {
            Some(Outcome::Win(side)) => &mut score.wins[self.players().person(side)],
            Some(Outcome::Draw) => &mut score.draws,
            None => return score,
        };
        *count = count.saturating_add(1);
        score
    }

    /// The position at the cursor.
    pub fn position(&self) -> &Position {
        self.cursor.position()
    }

    pub fn note(&self) -> &Note {
        &self.record().tree()[self.cursor.node()].note
    }

    pub(crate) fn is_at_end_of_game(&self) -> bool {
        self.record().main_line().last() == Some(&self.cursor.node())
    }

    pub(crate) fn is_in_variation(&self) -> bool {
        self.record().main_line().get(self.cursor.ply()) != Some(&self.cursor.node())
    }

    /// Whether a move at the cursor would add to the end of the game.
    pub(crate) fn is_at_open_end(&self) -> bool {
        self.is_at_end_of_game() && self.live.is_unfinished() && !self.is_autoplaying_aside()
    }

    /// Whether play goes on from the cursor, so that the computer takes its turn.
    pub(crate) fn goes_on(&self) -> bool {
        self.is_at_open_end() && !self.is_waiting || self.cursor.is_playing_on() && !self.position().is_over()
    }

    /// How the game ended, if not by the rules, the board shows that moment, and nobody has chosen to play on.
    pub(crate) fn early_end(&self) -> Option<Conclusion> {
        self.record().conclusion().filter(|_| self.is_at_end_of_game() && !self.position().is_over() && !self.goes_on())
    }

    /// Whether the game, or a variation, ends at the cursor.
    pub(crate) fn has_ended(&self) -> bool {
        self.position().is_over() || self.early_end().is_some()
    }

    /// The outcome, if the game ends at the cursor, whether on the board or early.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.position().outcome().or(self.early_end().and(self.live.outcome()))
    }

    /// The clocks as they stood at the cursor, if the game has any.
    pub fn clocks(&self) -> Option<Clocks> {
        if self.is_at_end_of_game() { self.live.clocks() } else { Clocks::recorded(self.record(), self.cursor.node()) }
    }

    /// The side to move and its time, unless the clocks have not started or the game is being looked back on.
    pub(crate) fn running_clock(&self) -> Option<(Side, Duration)> {
        let (side, is_due) =
            (self.position().side(), matches!(self.live.timing, Timing::Running(_)) && self.is_at_open_end());
        self.clocks().filter(|_| is_due).map(|clocks| (side, clocks.left(side)))
    }

    /// The next alternative to the move at the cursor. The last alternative is followed by the first.
    pub(crate) fn next_variation(&self) -> Option<NodeId> {
        let (node, tree) = (self.cursor.node(), self.record().tree());
        let siblings = &tree[tree[node].parent()?].children;
        siblings.iter().copied().cycle().skip_while(|&sibling| sibling != node).nth(1).filter(|&next| next != node)
    }

    pub(crate) fn previous_decision(&self) -> Option<usize> {
        self.live.previous_decision(self.cursor.line(), self.cursor.ply())
    }

    /// Looking elsewhere undoes a take-back, since the record has not changed yet.
    pub fn go_to(&mut self, ply: usize) {
        self.is_catching_up = false;
        self.live.take_back_to(usize::MAX);
        self.cursor.go_to(self.live.record(), ply);
    }

    pub fn select(&mut self, node: NodeId) {
        self.is_catching_up = false;
        self.live.take_back_to(usize::MAX);
        self.cursor.select(self.live.record(), node);
    }

    /// The next move then goes on with the game itself from the cursor, and starts no variation.
    pub(crate) fn take_back_to_cursor(&mut self) {
        if !self.is_in_variation() {
            self.live.take_back_to(self.cursor.ply());
        }
    }

    /// Makes play go on from the cursor: the game's after a take-back, and otherwise a variation's.
    pub(crate) fn play_on(&mut self) -> Result<(), OverLimit> {
        self.is_waiting = false;
        if self.is_autoplaying_aside() {
            self.live.take_back_to(usize::MAX);
        }
        self.live.confirm_take_back()?;
        self.cursor.end_at(self.live.record(), self.cursor.node(), !self.is_at_open_end());
        Ok(())
    }

    /// Plays at the cursor and goes there.
    pub(crate) fn play(&mut self, played: Move) -> Result<(), Refusal> {
        self.is_waiting = false;
        if self.live.is_taken_back() && !self.is_autoplaying_aside() || self.is_at_open_end() {
            self.live.play(played)?;
            self.cursor.select(self.live.record(), self.live.node());
            return Ok(());
        }
        let node = self.live.try_move(self.cursor.node(), played)?;
        // What follows a known move stays ahead only if a person moves next, since the computer may now choose another.
        if self.live.is_human(self.record().tree()[node].position.side()) {
            self.cursor.select(self.live.record(), node);
        } else {
            self.cursor.end_at(self.live.record(), node, true);
        }
        Ok(())
    }

    /// `change` is given the node at the cursor, and gives the one to go to.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Record, NodeId) -> NodeId) -> Result<(), OverLimit> {
        let (from, main_line) = (self.cursor.node(), self.record().main_line().to_vec());
        let to = self.live.edit(|record| change(record, from))?;
        if to != from || self.record().main_line() != main_line || !self.cursor.fits(self.record()) {
            self.select(to);
        }
        Ok(())
    }

    /// Use this only for changes that leave the moves, and so the cursor, alone: the clocks, offers and an early end.
    pub(crate) fn live_mut(&mut self) -> &mut LiveGame {
        &mut self.live
    }

    /// Goes back to the record and the cursor of an `earlier` state of this game.
    pub(crate) fn restore(&mut self, earlier: Self) {
        self.live.restore(earlier.live);
        self.cursor = earlier.cursor;
    }

    /// Whether `side` is the one person at the board.
    pub(crate) fn is_you(&self, side: Side) -> bool {
        if self.is_phone {
            side == Side::South
        } else if let Some(afar) = self.afar() {
            afar.seat == Some(side)
        } else {
            self.players().is_one_player() && self.players().is_human(side)
        }
    }

    /// Takes up a version of the record that was made elsewhere. The cursor follows the game only from its end, and
    /// never to the computer's move, which is for the other window to make.
    pub(crate) fn adopt(&mut self, record: Record) {
        let (was_at_end, line) =
            (self.is_at_end_of_game() || std::mem::take(&mut self.is_catching_up), self.cursor.game());
        self.live.set_record(record);
        self.cursor = Cursor::at_end_of(self.live.record());
        let is_computers = self.live.is_unfinished() && !self.live.is_human(self.position().side());
        if let Some(node) = self.record().tree().find(line.moves()).filter(|_| !was_at_end || is_computers) {
            self.select(node);
        }
    }

    /// What New Game starts. After a game that was only opened, it returns to the player's own set-up.
    pub fn next_game(&self) -> (GameSetup, Players) {
        let mut players = self.players().clone();
        players.is_two_player &= self.own_game.is_none_or(|own| own.is_two_player);
        (self.own_game.map_or(self.setup, |own| own.setup), players)
    }

    /// Makes an opened game between two people with names the player's own, so that they can play again.
    pub(crate) fn seat_its_people(&mut self) {
        let names = Side::BOTH.map(|side| self.record().name(side).map(str::to_owned));
        if let (Some(_), [Some(south), Some(north)]) = (self.own_game, names) {
            let players = &mut self.live.players;
            (players.names, players.computer, self.own_game) = ([south, north], Side::North, None);
        }
    }

    /// Whether the game began from a position of its own, and not from the one that New Game would give.
    pub(crate) fn is_set_up(&self) -> bool {
        let start = self.cursor.line().start();
        self.setup.deal == Deal::Usual && *start != Position::start(self.setup.rules, self.setup.size, start.side())
    }

    pub(crate) fn is_only_viewed(&self) -> bool {
        self.is_opened && self.kept.is_none()
    }

    /// Otherwise looking at a game of a file could change it.
    pub(crate) fn wait_if_only_viewed(&mut self) {
        self.is_waiting =
            self.is_only_viewed() && self.live.is_unfinished() && !self.live.is_human(self.live.position().side());
    }

    /// Two versions of a game that the library keeps side by side have the same id, and are not the same game.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        self.id == other.id
            && self.kept.as_ref().zip(other.kept.as_ref()).is_none_or(|(own, other)| own.name() == other.name())
    }

    /// Whether it is a new game in which nothing has happened.
    pub(crate) fn is_blank(&self) -> bool {
        self.kept.is_none() && self.source.is_none() && !self.is_opened
    }
}

/// The players of a game of two, if it names `own`'s two people, on either side, or calls both of them only human.
fn two_friends(record: &Record, own: &Players) -> Option<Players> {
    let seatings = [own.names.clone(), Default::default()].into_iter().flat_map(|names| {
        [own.computer, own.computer.opponent()].map(|computer| Players {
            computer,
            is_two_player: true,
            is_autoplay: false,
            names: names.clone(),
            seats: own.seats.clone(),
        })
    });
    let fits = |players: &Players, side| record.player(side) == Some(&players.signature(side, |_| String::new()));
    seatings.filter(|_| !is_phone_game(record)).find(|players| Side::BOTH.into_iter().all(|side| fits(players, side)))
}
