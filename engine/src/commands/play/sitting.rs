//! The game in hand, who plays it, and what each order does to it.

use std::path::Path;
use std::time::Duration;

use sower_coach::explain_hint;
use sower_protocol::{Level, Limits, Notation, Options};
use sower_record::{Effort, Player, Record, Review};
use sower_rules::{BoardSize, Game, Move, Position, Side};

use super::console::{Console, say};
use super::drawing::{self, colour, paint};
use super::narration;
use super::order::{HELP, Order};
use super::storage::{self, Home};
use crate::Failure;
use crate::commands::common::{game_name, today};
use crate::commands::computer::{BestPlay, Computer};
use crate::commands::review;

/// The review that follows each game is quick. The order `review` takes its time.
const CLOSING_REVIEW: Effort = Effort::PerPosition(Duration::from_millis(50));
/// The order `i` goes round the levels up to this.
const TOP_IQ: u32 = 9;

pub(super) struct Sitting {
    console: Console,
    computer: Computer,
    level: Level,
    /// `None` when two people play.
    computers_side: Option<Side>,
    hint_time: Duration,
    record: Record,
    home: Option<Home>,
    /// What each `undo` since the last move has taken back, the latest last.
    undone: Vec<Record>,
    /// The last game with moves in it that another took the place of.
    replaced: Option<(Record, Option<Home>)>,
    /// The position as it was last drawn, unless it is to be drawn again.
    drawn: Option<Position>,
    is_plain: bool,
}

impl Sitting {
    pub(super) fn new(
        console: Console,
        options: Options,
        level: Level,
        computers_side: Option<Side>,
        hint_time: Duration,
    ) -> Result<Self, Failure> {
        Ok(Self {
            console,
            computer: Computer::new(options)?,
            level,
            computers_side,
            hint_time,
            record: Record::new(Game::new(options.start())),
            home: None,
            undone: Vec::new(),
            replaced: None,
            drawn: None,
            is_plain: false,
        })
    }

    const fn game(&self) -> &Game {
        self.record.game()
    }

    pub(super) fn greet(&self) -> Result<(), Failure> {
        say(format_args!("{}. Type a pit's number to sow it, or help.", game_name(self.game().start())))
    }

    /// Lets the computer play if it is to move, shows what has changed, and reads a line.
    pub(super) fn prompt(&mut self) -> Result<Option<String>, Failure> {
        while !self.game().position().is_over() && self.computers_side == Some(self.game().position().side()) {
            self.play_computers_turn()?;
        }
        self.draw()?;
        let position = self.game().position();
        let prompt =
            if position.is_over() { "n, undo, save or q> ".to_owned() } else { format!("{}> ", position.side()) };
        self.console.read(&prompt)
    }

    /// An order that fails has changed nothing, but for the moves of a list that came before the bad one.
    pub(super) fn obey(&mut self, order: Order) -> Result<(), Failure> {
        let side = self.game().position().side();
        match order {
            Order::Moves(moves) => self.play_typed(&moves)?,
            Order::Hint => {
                self.refuse_if_over()?;
                let BestPlay { score, line, chosen, .. } = self.find_turn(Level::Maximum(self.hint_time))?;
                say(narration::of_hint(&chosen, score))?;
                let why = explain_hint(self.game().position(), &line).text(Notation::Numbers);
                if !why.is_empty() {
                    say(why)?;
                }
            }
            Order::Undo => self.undo()?,
            Order::Redo => self.record = self.undone.pop().ok_or("there is nothing to redo")?,
            Order::NewGame { pits, stones } => self.new_game(pits, stones)?,
            Order::StepIq(step) => self.set_level(Level::Iq(match self.level {
                Level::Iq(iq) => (iq.min(TOP_IQ) + TOP_IQ - 1).saturating_add_signed(step) % TOP_IQ + 1,
                Level::Beginner | Level::Maximum(_) => {
                    if step > 0 {
                        1
                    } else {
                        TOP_IQ
                    }
                }
            }))?,
            Order::SetLevel(level) => self.set_level(level)?,
            Order::SwapSides => {
                self.refuse_if_over()?;
                self.computers_side = Some(side);
                say(format_args!("You are now {}.", side.opponent()))?;
            }
            Order::Autoplay => {
                self.refuse_if_over()?;
                while !self.game().position().is_over() && !self.console.is_interrupted() {
                    self.play_computers_turn()?;
                    self.draw()?;
                }
            }
            Order::TwoPlayers => {
                (self.computers_side, self.drawn) = (self.computers_side.xor(Some(side.opponent())), None);
                say(self
                    .computers_side
                    .map_or("Two players.".to_owned(), |side| format!("The computer plays {side}.")))?;
            }
            Order::PlainBoard => (self.is_plain, self.drawn) = (!self.is_plain, None),
            Order::Save { file, replaces } => {
                let home = storage::save(&self.signed_record(), file, replaces, self.home.as_ref())?;
                say(format_args!("Saved as {}.", storage::display_name(&self.home.insert(home).file)))?;
            }
            Order::Open(file) => self.open(&file).and_then(|()| self.greet())?,
            Order::Review => self.review(Effort::Full)?,
            Order::Rules => say(narration::of_rules(self.game().start().rules()))?,
            Order::Help => say(HELP)?,
            Order::Quit => {}
        }
        Ok(())
    }

    fn refuse_if_over(&self) -> Result<(), Failure> {
        self.game().position().end().map_or(Ok(()), |end| Err(sower_rules::IllegalMove::GameOver(end).into()))
    }

    fn play_typed(&mut self, moves: &[Move]) -> Result<(), Failure> {
        for (index, &played) in moves.iter().enumerate() {
            let position = self.game().position();
            if index > 0 && (position.is_over() || self.computers_side == Some(position.side())) {
                return Err(format!("the turn ended before {played}, which was not played").into());
            }
            self.play(played, &position.side().to_string())?;
        }
        Ok(())
    }

    fn play_computers_turn(&mut self) -> Result<(), Failure> {
        for played in self.find_turn(self.level)?.chosen {
            self.play(played, Player::SOWER)?;
        }
        Ok(())
    }

    fn play(&mut self, played: Move, name: &str) -> Result<(), Failure> {
        let (side, deed) = (self.game().position().side(), narration::of_move(self.game(), played));
        self.record.play(played)?;
        self.undone.clear();
        say(format_args!("{} {deed}.", paint(colour(side), name)))?;
        if self.game().position().is_over() {
            self.draw()?;
            say("")?;
            self.review(CLOSING_REVIEW)?;
        }
        Ok(())
    }

    fn find_turn(&mut self, level: Level) -> Result<BestPlay, Failure> {
        let game = self.game().clone();
        self.search(&game, level, &Limits { turn: true, ..level.limits() })
    }

    fn search(&mut self, game: &Game, level: Level, limits: &Limits) -> Result<BestPlay, Failure> {
        self.computer.set(level.settings())?;
        self.console.interruptibly(|control| self.computer.search(game, limits, control))
    }

    fn review(&mut self, effort: Effort) -> Result<(), Failure> {
        let mut review = Review::new(self.game().clone(), effort).numbered_from(self.record.first_turn());
        review::carry_out(&mut review, |assignment| {
            let full_strength = Level::Maximum(Duration::ZERO);
            let is_wanted = !self.console.is_interrupted();
            is_wanted.then(|| self.search(&assignment.game, full_strength, &assignment.limits)).transpose()
        })?;
        Ok(review::page::write(&mut anstream::stdout(), &self.signed_record(), &review, Notation::Numbers)?)
    }

    /// Goes back to the last position in which a person was to move.
    fn undo(&mut self) -> Result<(), Failure> {
        let earlier = &self.game().positions()[..self.game().moves().len()];
        if let Some(plies) = earlier.iter().rposition(|position| self.computers_side != Some(position.side())) {
            self.undone.push(self.record.clone());
            self.record.truncate(plies);
            return Ok(());
        }
        (self.record, self.home) = self.replaced.take().ok_or("there is no move to take back")?;
        (self.undone, self.drawn) = (Vec::new(), None);
        say("The game before this one is back.")
    }

    fn new_game(&mut self, pits: isize, stones: isize) -> Result<(), Failure> {
        let start = self.game().start();
        let usual = start.starting_size().unwrap_or_default();
        let size =
            BoardSize::new(start.width().saturating_add_signed(pits), usual.stones().saturating_add_signed(stones))?;
        self.replace(Record::new(Game::new(Position::start(start.rules(), size, Side::South))), None);
        say(format_args!("New game: {}.", game_name(self.game().start())))
    }

    /// A game that Sower played in is taken up on the same side and at the same level.
    pub(super) fn open(&mut self, file: &Path) -> Result<(), Failure> {
        let (mut record, home) = storage::open(file)?;
        for side in Side::BOTH {
            let player = |side| record.player(side).map(|name| Player::parse(name, self.hint_time));
            if let (Some(Player::Engine(Player::SOWER, level)), Some(Player::Human)) =
                (player(side), player(side.opponent()))
            {
                (self.computers_side, self.level) = (Some(side), level);
                record.set_player(side, "");
                record.set_player(side.opponent(), "");
            }
        }
        self.replace(record, Some(home));
        Ok(())
    }

    fn replace(&mut self, record: Record, home: Option<Home>) {
        let old = (std::mem::replace(&mut self.record, record), std::mem::replace(&mut self.home, home));
        let is_by_a_person = |position: &Position| self.computers_side != Some(position.side());
        if old.0.game().positions()[..old.0.game().moves().len()].iter().any(is_by_a_person) {
            self.replaced = Some(old);
        }
        (self.undone, self.drawn) = (Vec::new(), None);
    }

    fn set_level(&mut self, level: Level) -> Result<(), Failure> {
        self.level = level;
        say(format_args!("The computer now plays at {level}."))
    }

    /// The record with today's date and the players, where it names no others.
    fn signed_record(&self) -> Record {
        let mut record = self.record.clone();
        for side in Side::BOTH.into_iter().filter(|&side| self.record.player(side).is_none()) {
            let is_computer = self.computers_side == Some(side);
            let player = if is_computer { Player::Engine(Player::SOWER, self.level) } else { Player::Human };
            record.set_player(side, &player.to_string());
        }
        record.set_tag("Date", self.record.tag("Date").unwrap_or(&today()));
        record
    }

    fn draw(&mut self) -> Result<(), Failure> {
        let position = *self.game().position();
        let before = self.drawn.replace(position);
        if before == Some(position) {
            return Ok(());
        }
        let names = Side::BOTH.map(|side| match self.computers_side {
            Some(own) if own == side => format!("{side} ({})", Player::Engine(Player::SOWER, self.level)),
            Some(_) => format!("{side} (you)"),
            None => side.to_string(),
        });
        let names = names.each_ref().map(String::as_str);
        if self.is_plain {
            say(format_args!("\n{}\n", sower_session::board(&position).join("\n")))?;
        } else {
            say(format_args!("\n{}\n", drawing::board(&position, &before.unwrap_or(position), names)))?;
        }
        match position.end().zip(position.outcome()) {
            Some((end, outcome)) => say(narration::of_end(end, outcome, names)),
            None if position.legal_moves().contains(Move::Swap) => {
                say("Sow a pit, or type swap to take the other side's stones.")
            }
            None => Ok(()),
        }
    }
}
