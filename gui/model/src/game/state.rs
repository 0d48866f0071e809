//! A game with all that goes with it: what an undo restores, the autosave keeps, and a new game sets aside.

use std::path::PathBuf;

use sower_live::{Clocks, EngineChoice, LiveGame, Players, Refusal, USUAL_THINKING_TIME};
use sower_record::{EarlyEnd, NodeId, Note, Origin, OverLimit, Record};
use sower_rules::{BoardSize, Move, Outcome, Position, Side};

use super::{Cursor, Deal, GameSetup};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    /// The file that it was opened from, or last saved to.
    pub document: Option<Document>,
    /// The day of its first move in the window, as in `2026.03.14`.
    pub date: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub path: PathBuf,
    /// The game's place, if the file has several.
    pub origin: Option<Origin>,
    pub has_changes: bool,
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
        Self::new(dice.u32(..).into(), live, setup)
    }

    /// A game against our computer is taken up again. In any other record, nobody moves unasked.
    pub(crate) fn opened(mut record: Record, previous: &Self, dice: &mut fastrand::Rng) -> Self {
        let (own_setup, mut own_players) = previous.next_game();
        let taken_up = Players::take_from(&mut record, USUAL_THINKING_TIME);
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
        let live = LiveGame::new(record, taken_up.unwrap_or(own_players));
        Self { own_game, ..Self::new(dice.u32(..).into(), live, setup) }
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
        &mut self.live.players
    }

    /// The whole record, with the players named unless it came with names of its own, or is not ours to name.
    pub fn signed_record(&self, name_of: impl Fn(&EngineChoice) -> String) -> Record {
        let is_as_opened = self.own_game.is_some() && self.document.is_some() && self.players().is_two_player;
        if is_as_opened { self.record().clone() } else { self.live.signed_record(name_of) }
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
        self.is_at_end_of_game() && self.live.is_unfinished()
    }

    /// Whether play goes on from the cursor, so that the computer takes its turn.
    pub(crate) fn goes_on(&self) -> bool {
        self.is_at_open_end() || self.cursor.is_playing_on() && !self.position().is_over()
    }

    /// How the game ended, if it ended early, the board shows that moment, and nobody has chosen to play on.
    pub(crate) fn early_end(&self) -> Option<EarlyEnd> {
        self.record().early_end().filter(|_| self.is_at_end_of_game() && !self.goes_on())
    }

    /// The outcome, if the game ends at the cursor, whether on the board or early.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.position().outcome().or(self.early_end().map(EarlyEnd::outcome))
    }

    /// The clocks as they stood at the cursor, if the game has any.
    pub fn clocks(&self) -> Option<Clocks> {
        if self.is_at_end_of_game() { self.live.clocks() } else { Clocks::recorded(self.record(), self.cursor.node()) }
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
        self.live.take_back_to(usize::MAX);
        self.cursor.go_to(self.live.record(), ply);
    }

    pub fn select(&mut self, node: NodeId) {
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
        self.live.confirm_take_back()?;
        self.cursor.end_at(self.live.record(), self.cursor.node(), !self.is_at_open_end());
        Ok(())
    }

    /// Plays at the cursor and goes there.
    pub(crate) fn play(&mut self, played: Move) -> Result<(), Refusal> {
        if self.live.is_taken_back() || self.is_at_open_end() {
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
        } else {
            self.players().is_one_player() && self.players().is_human(side)
        }
    }

    /// Marks its file as out of date, and dates the game if it has no date yet.
    pub(crate) fn note_change(&mut self, today: Option<&str>) {
        self.document.iter_mut().for_each(|document| document.has_changes = true);
        if self.date.is_none() && self.own_game.is_none() {
            self.date = today.map(str::to_owned);
        }
    }

    /// What New Game starts. After a game that was only opened, it returns to the player's own set-up.
    pub fn next_game(&self) -> (GameSetup, Players) {
        let mut players = self.players().clone();
        players.is_two_player &= self.own_game.is_none_or(|own| own.is_two_player);
        (self.own_game.map_or(self.setup, |own| own.setup), players)
    }

    /// Whether the game began from a position of its own, and not from the one that New Game would give.
    pub(crate) fn is_set_up(&self) -> bool {
        let start = self.cursor.line().start();
        self.setup.deal == Deal::Usual && *start != Position::start(self.setup.rules, self.setup.size, start.side())
    }

    pub(crate) fn is_worth_keeping(&self) -> bool {
        let record = self.record();
        let has_words = record.comment(0).is_some() || record.tags().any(|(name, _)| name != "TimeControl");
        self.is_set_up() || record.sowings() > 0 || has_words
    }

    /// Whether `other` is the same game, with nothing in it that this lacks.
    pub(crate) fn includes(&self, other: &Self) -> bool {
        self.id == other.id && self.record().tree().includes(other.record().tree())
    }
}
